//! `tsplay make` and `tsplay list`.

use crate::common;
use std::fs;
use std::path::Path;

use tsplay_formats::{self as formats, Media};
use tsplay_media::tape::{PImage, catalogue};

/// The exit status, standard output and standard error.
fn tsplay(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let mut command = super::binary();
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The lines, variables and autostart line of each program in a file.
fn programs(path: &Path) -> Vec<(Vec<u8>, Option<u16>)> {
    let bytes = fs::read(path).unwrap();
    let Ok(Media::Tape(tape)) = formats::read(&bytes, "") else { return Vec::new() };
    // A listing leaves out the end marker that a disk system saved.
    let tape = tsplay_engine::contents::without_end_markers(&tape).map_or(tape, |(mended, _)| mended);
    let files = catalogue(&tape).into_iter().filter(|file| file.kind.is_program());
    let saved = files.map(|file| match PImage::new(file.data).filter(|_| file.header.is_none()) {
        Some(image) => {
            let (lines, variables, autostart) = image.parts();
            assert_eq!(autostart.is_some(), file.autostart.is_some());
            ([lines, variables].concat(), autostart)
        }
        None => (file.data.to_vec(), file.autostart),
    });
    saved.collect()
}

#[test]
fn make_writes_each_format_and_list_reads_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    fs::write(here.join("a.bas"), "10 print \"hi\"\r\n20 goto 10\r\n").unwrap();
    let for_2068 = "10 PRINT \"hi\"\n20 GO TO 10\n";
    let table = [
        (&["-o", "game.tap"][..], format!("# name: game\n{for_2068}")),
        (&["-o", "a.TZX", "--name", "Other", "--line", "20"], format!("# name: Other\n# autostart: 20\n{for_2068}")),
        (&["-o", "a.p"], "# machine: ts1000\n# name: A\n10 PRINT \"HI\"\n20 GOTO 10\n".to_owned()),
    ];
    for (options, listing) in table {
        assert_eq!(tsplay(here, &[&["make", "a.bas"], options].concat()), (0, String::new(), String::new()));
        assert_eq!(tsplay(here, &["list", options[1]]), (0, listing, String::new()));
    }
}

#[test]
fn bad_input_is_one_line_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let table: [(&[u8], &str, &str); 6] = [
        (
            b"10 CLS\n20 PRINT \"a\n30 x",
            "a.tap",
            "a.bas: Line 20 (row 2, column 10): This string has no closing quote.",
        ),
        (b"", "a.tap", "is empty"),
        (&[0, 1, 2, 255], "a.tap", "is not text"),
        (b"Dear reader,", "a.tap", "no BASIC"),
        (b"10 FAST", "a.tap", "write it as .p"),
        (b"10 BEEP 1,1", "a.p", "write it as .tap"),
    ];
    for (text, output, words) in table {
        fs::write(here.join("a.bas"), text).unwrap();
        let (status, _, message) = tsplay(here, &["make", "a.bas", "-o", output]);
        assert!(status == 1 && message.contains(words) && message.lines().count() == 1, "{message}");
        assert!(!here.join(output).exists());
    }
    for options in [&["-o", "a.txt"][..], &["-o", "a.tap", "--line", "10000"], &[]] {
        assert_eq!(tsplay(here, &[&["make", "a.bas"], options].concat()).0, 2);
    }
}

#[test]
fn listing_and_making_gives_the_same_bytes_for_the_corpus() {
    let corpus = common::shared("corpus");
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let files = ["ts2068", "ts1000", "spectrum", "pages"].map(|name| fs::read_dir(corpus.join(name)).unwrap());
    let mut count = 0;
    for path in files.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        for (index, original) in programs(&path).into_iter().enumerate() {
            let (status, listing, _) =
                tsplay(here, &["list", path.to_str().unwrap(), "--program", &(index + 1).to_string()]);
            fs::write(here.join("a.bas"), listing).unwrap();
            let made = tsplay(here, &["make", "a.bas", "-o", "a.tzx"]);
            assert_eq!((status, made.0), (0, 0), "{}: {}", path.display(), made.2);
            assert!(programs(&here.join("a.tzx")) == [original], "{}, program {}", path.display(), index + 1);
            count += 1;
        }
    }
    assert!(count > 80);
}

#[test]
fn a_line_in_the_printers_buffer_is_listed_and_still_starts_the_program() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    // 1 PRINT PI at 403C, where NXTLIN at 4029 points. The file begins at 4009.
    let line = [0, 1, 3, 0, 0xF5, 0x42, 0x76];
    let mut image = PImage::build(&[], &[], None).unwrap();
    image[0x20..0x22].copy_from_slice(&[0x3C, 0x40]);
    image[0x33..0x3B].copy_from_slice(&[&line[..], &[0x76]].concat());
    fs::write(here.join("a.p"), &image).unwrap();
    let (_, listing, _) = tsplay(here, &["list", "a.p"]);
    assert!(listing.contains("# autostart: 16444\n1 PRINT PI\n"), "{listing}");
    fs::write(here.join("a.bas"), listing).unwrap();
    assert_eq!(tsplay(here, &["make", "a.bas", "-o", "b.p"]).0, 0);
    assert_eq!(fs::read(here.join("b.p")).unwrap()[0x20..], image[0x20..]);
    let roms = common::rom_folder();
    assert!(tsplay(here, &["run", "a.bas", "--roms", roms.to_str().unwrap()]).1.starts_with("3.1415927"));
}

#[test]
fn list_finds_basic_wherever_it_is() {
    let corpus = common::shared("corpus");
    let listed = |arguments: &[&str]| tsplay(&corpus, &[&["list"], arguments].concat());
    for name in ["ts2068/hello-aros.dck", "ts2068/ts2068-basic.z80", "pages/pelmanism.page.md", "ts1000/stocks.wav"] {
        let (status, listing, _) = listed(&[name]);
        assert!(status == 0 && (listing.contains(" PRINT ") || listing.contains(" REM ")), "{name}: {listing}");
    }
    assert!(listed(&["ts2068/xadom.tap"]).2.contains("--program"));
    for (arguments, words) in
        [(&["ts2068/pinball.dck"][..], "no BASIC"), (&["pages/pitcher.tap", "--program", "2"], "1 \"pitcher\"")]
    {
        let (status, _, message) = listed(arguments);
        assert!(status == 1 && message.contains(words), "{message}");
    }
}

#[test]
fn the_archives_pages_run_from_the_command_line() {
    let pages = common::shared("corpus/pages");
    let table = [
        ("pelmanism.page.md", "", "PRESS ANY KEY"),
        ("pelmanism.published.bas", "", "PRESS ANY KEY"),
        ("pitcher.page.txt", "", "comes into bat"),
        ("pitcher.published.bas", "", "comes into bat"),
        ("banners.published.bas", "A{ENTER}{WAIT 30}", "BANNERS"),
    ];
    for (name, keys, shows) in table {
        let (status, screen, warnings) = tsplay(&pages, &["run", name, "--keys", keys]);
        assert!(status == 0 && screen.contains(shows) && warnings.contains("warning: Line"), "{name}: {screen}");
    }
}

#[test]
fn listings_of_other_tools_run_as_their_authors_meant() {
    let faults = common::shared("faults");
    let table = [
        ("label-continued.bas", "ABCD\n"),
        ("two-colons.bas", "a\nb\n"),
        ("bin-spaces.bas", "240\n"),
        ("basin-header.bas", "7hi\n"),
        ("basin-escapes.bas", "redA\n"),
        ("bas2tap-braces.bas", "▝▄A\n"),
        ("two-programs.bas", "FIRST\n"),
    ];
    for (name, shows) in table {
        let (status, screen, _) = tsplay(&faults, &["run", name]);
        assert!(status == 0 && screen.starts_with(shows), "{name}: {screen}");
    }
}

#[test]
fn every_command_can_choose_among_the_programs_of_a_listing() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let (first, second) = ("10 PRINT \"FIRST\"\n20 STOP\n", "10 PRINT \"SECOND\"\n20 STOP\n30 SAVE \"GAME\"\n");
    fs::write(here.join("game.bas"), [first, second].concat()).unwrap();
    let roms = common::rom_folder();
    let ask = |arguments: &str| {
        let arguments: Vec<_> = arguments.split(' ').chain(["--roms", roms.to_str().unwrap()]).collect();
        let (status, output, remarks) = tsplay(here, &arguments);
        assert_eq!(status, 0, "{remarks}");
        (output, remarks)
    };
    assert!(ask("info game.bas").0.contains("* 1 part 1\n    2 GAME"));
    // The name is also the file's, which would do for a file with only one program.
    assert!(ask("run game.bas --program game").0.starts_with("SECOND"));
    let (listed, remark) = ask("list game.bas");
    assert!(listed.ends_with(first) && remark.contains("the first of 2 programs"));
    assert_eq!(ask("list game.bas --program 2").0, format!("# name: GAME\n{second}"));

    for command in ["make game.bas -o", "convert game.bas"] {
        assert!(
            ask(&format!("{command} all.tap")).1.contains("Line 10 (row 3, column 1): The line numbers start again")
        );
        assert!(!ask(&format!("{command} one.tap --program 2")).1.contains("ignored"));
        assert_eq!(programs(&here.join("all.tap"))[1..], programs(&here.join("one.tap")));
        assert!(ask("list one.tap").0.ends_with(second) && ask("list all.tap").0.ends_with(first));
        assert!(ask(&format!("{command} one.p")).1.contains("the first of 2 programs"));
    }
    ask("check game.bas --out report");
    let report = fs::read_to_string(here.join("report/report.json")).unwrap();
    assert!(report.contains("FIRST") && report.contains("SECOND"));
    assert!(tsplay(here, &["make", "game.bas", "-o", "a.tap", "--program", "3"]).2.contains("2 \"GAME\""));
}
