//! The machine that the command chooses, and the ROM that it is given.

use serde_json::{Value, json};

use super::desk::{Desk, tap};
use super::server::{Answer, Server};
use crate::common::{read_rom, read_shared};
use crate::driver::marked_rom;

/// An array that fits only in the memory that a Spectrum has free, after a question.
const LATE: &str = "10 INPUT a: DIM a(8000): PRINT \"past\"";

fn outcome(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("run {arguments} --json"))).unwrap()
}

#[test]
fn a_run_that_fails_late_begins_again_on_the_machine_that_gets_further() {
    let desk = Desk::new();
    desk.put("late.tap", tap(&[("late", LATE)]));
    desk.put("memory.tap", read_shared("faults/late-memory.tap"));
    for (arguments, word) in [("late.tap --keys 1{ENTER}", "past"), ("memory.tap --seconds 10", "ok")] {
        let outcome = outcome(&desk, &format!("{arguments} --save-state end.tsplay"));
        assert_eq!((&outcome["machine"], &outcome["warnings"]), (&json!("spectrum"), &json!([])));
        assert_eq!(outcome["steps"][0], "It failed in play under the 2068's ROM, so the Spectrum ROM is in use.");
        assert!(desk.run("run end.tsplay").lines().any(|line| line == word), "{arguments}");
    }
}

#[test]
fn a_machine_that_is_named_is_kept_and_advice_comes_only_from_a_copy_that_did_better() {
    let desk = Desk::new();
    desk.put("late.tap", tap(&[("late", LATE)]));
    desk.put("own.tap", tap(&[("own", "10 INPUT a: POKE 23609,a: PRINT 1/(PEEK 1-PEEK 1)")]));
    let warnings = |arguments: &str| {
        let outcome = outcome(&desk, &format!("{arguments} --keys 1{{ENTER}}"));
        assert_eq!((&outcome["machine"], &outcome["status"]), (&json!("ts2068"), &json!("error")));
        outcome["warnings"].clone()
    };
    let advice = "Given the same keys, the program gets further with the Spectrum ROM. Try --machine spectrum.";
    assert_eq!(warnings("late.tap --machine ts2068"), json!([advice]));
    assert_eq!(warnings("own.tap"), json!([]));
}

#[test]
fn check_gives_the_verdict_and_the_link_of_the_machine_that_gets_further() {
    let desk = Desk::new();
    desk.put(
        "in/late.tap",
        tap(&[("late", "10 PRINT \"title\": FOR i=1 TO 7: PAUSE 60: NEXT i: DIM a(8000): PRINT \"past\"")]),
    );
    desk.run("check in --out out --seconds 10");
    assert_eq!(
        desk.rows("out", "machine status link"),
        json!([["spectrum", "finished", "http://127.0.0.1:8068/?url=late.tap&machine=spectrum"]])
    );
}

#[test]
fn a_rom_is_found_by_its_name_its_path_or_its_address_and_a_state_finds_its_own() {
    let mut desk = Desk::new();
    for name in ["ts2068-0.rom", "ts2068-1.rom"] {
        desk.put(&format!("roms/{name}"), read_rom(name));
    }
    desk.roms = desk.path("roms");
    desk.put("roms/leap-0.rom", marked_rom(7));
    desk.put("roms/leap-1.rom", read_rom("ts2068-1.rom"));
    desk.put("work/mine.rom", marked_rom(8));
    desk.put("v.tap", tap(&[("v", "10 CLS : PRINT PEEK 15610")]));
    let server =
        Server::start(
            |request| if request.path == "/web-0.rom" { Answer::ok(marked_rom(9)) } else { Answer::status(404) },
        );
    let link = "https://example.org/index.html?rom=leap --keys PRINT(PEEK(15610)){ENTER}";
    for (arguments, version) in [
        ("v.tap --rom leap --save-state leap.tsplay", "7"),
        ("v.tap --rom work/mine.rom --save-state mine.tsplay", "8"),
        (&format!("v.tap --rom {}/web-0.rom", server.address), "9"),
        (link, "7"),
        ("roms/leap-0.rom --keys PRINT(PEEK(15610)){ENTER}", "7"),
        ("leap.tsplay --keys RUN{ENTER}", "7"),
        ("mine.tsplay --rom work/mine.rom --keys RUN{ENTER}", "8"),
    ] {
        assert_eq!(desk.run(&format!("run {arguments}")).lines().next(), Some(version), "{arguments}");
    }
    for (arguments, cause) in [
        ("mine.tsplay", "under the replacement ROM \"mine\" (CRC-32 "),
        ("v.tap --rom leapc", "The ROM \"leapc\" (leapc-0.rom) is missing. Put it in "),
        ("v.tap --rom v.tap", "The ROM \"v\" has "),
    ] {
        let (status, message) = desk.fail(&format!("run {arguments}"));
        assert!(status == 1 && message.contains(cause), "{arguments}: {message}");
    }
}
