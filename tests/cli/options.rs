//! No option is ignored in silence.

use super::desk::{Desk, club, hello};

/// A cartridge that is one chunk of RAM.
const CARTRIDGE: [u8; 9] = [0, 0, 0, 0, 0, 1, 0, 0, 0];

#[test]
fn an_option_that_cannot_apply_is_named_and_the_rest_works() {
    let desk = Desk::new();
    desk.put("a.tap", hello());
    desk.put("club.tap", club());
    desk.put("a.dck", CARTRIDGE);
    desk.put("a.bas", "10 PRINT 1");
    desk.run("run a.tap --seconds 0 --save-state a.tsplay");
    let link = "https://example.org/index.html?machine=ts2068";
    for (arguments, warning) in [
        ("run a.tap --member b.tap", "The member \"b.tap\" was ignored, since the file is not a zip."),
        ("run a.tap#b.tap", "The member \"b.tap\" was ignored"),
        ("run a.tap --cart a.dck#b.dck", "The member \"b.dck\" was ignored"),
        ("run a.tap --memory 16", "The choice of memory was ignored"),
        ("run a.tap --low-ram chr64", "The choice of RAM at 8K was ignored"),
        (
            &format!("run {link}&lowram=lots"),
            "The link's lowram=lots was ignored: use auto, none, plain, chr64, chr128.",
        ),
        (&format!("run {link}&rom=leap"), "TSPlay has no \"leap\" ROM, so the standard one is used."),
        ("run a.dck --program 2", "The choice of program was ignored"),
        ("run a.dck --cart a.dck", "The choice of cartridge was ignored"),
        ("run a.tsplay --machine spectrum", "The choice of machine was ignored, since a saved state"),
        ("run a.tsplay --hz 50", "The choice of frame rate was ignored"),
        ("run a.tsplay --member a.tap", "The choice of member was ignored"),
        (&format!("run {link}&file=a.tap"), "The link's file was ignored"),
        (&format!("run {link}&turbo=no"), "The link's turbo=no was ignored: use 0, 1."),
        (&format!("run {link}&line=ten"), "The link's line=ten was ignored"),
        ("list a.tap --member b.tap", "The member \"b.tap\" was ignored"),
        ("list a.tap --hz 50", "--hz was ignored"),
        ("convert a.tap b.tzx --machine spectrum", "--machine was ignored"),
        ("convert a.bas b.tzx --member b.tap", "The member \"b.tap\" was ignored"),
        ("make a.bas -o a.p --name game", "--name was ignored"),
    ] {
        let (status, message) = desk.fail(arguments);
        assert!(status == 0 && message.matches("warning").count() == 1, "{arguments}: {message}");
        assert!(message.contains(warning), "{arguments}: {message}");
    }
    assert_eq!(desk.run("info a.tap --member b.tap --memory 16").matches("was ignored").count(), 2);
    for arguments in [
        "run a.tap --memory 48 --hz 50 --cart a.dck --program hello",
        "run a.bas --machine ts1000 --memory 2",
        "run a.tsplay --machine ts2068",
        "list club.tap --program 2 --machine spectrum",
    ] {
        assert_eq!(desk.fail(arguments), (0, String::new()), "{arguments}");
    }
}
