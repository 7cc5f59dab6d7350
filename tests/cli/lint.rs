//! `tsplay lint`, and the findings that `make` and `run` tell of.

use super::desk::{Desk, tap};
use crate::common;
use crate::formats::make_zip::zip;
use serde_json::{Value, json};
use std::fs;
use tsplay_formats::{TapeFormat, write};
use tsplay_media::tape::{Block, Header, Tape};

const SLIP: &str = "10 PRINT \"£\"\n20 G0 TO 10\n";
/// It compiles, as what is on a tape must have done.
const WRONG_NEXT: &str = "10 FOR i=1 TO 2: PRINT i: NEXT l";

/// The exit status, standard output and standard error.
fn lint(desk: &Desk, arguments: &str) -> (i32, String, String) {
    let output = desk.command(&format!("lint {arguments}")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn findings(desk: &Desk, arguments: &str, fields: &str) -> Value {
    let all: Vec<Value> = serde_json::from_str(&lint(desk, &format!("{arguments} --json")).1).unwrap();
    all.iter().map(|found| fields.split(' ').map(|field| found[field].clone()).collect::<Value>()).collect()
}

#[test]
fn a_finding_has_its_line_its_place_and_its_mend_and_only_an_error_fails() {
    let desk = Desk::new();
    desk.put("a.bas", SLIP);
    desk.put("b.bas", "10 GO TO 1900\n");
    assert_eq!(
        findings(&desk, "a.bas b.bas", "file line row column severity fix"),
        json!([["a.bas", 20, 2, 4, "error", "20 GO TO 10"], ["b.bas", 10, 1, 10, "warning", null]])
    );
    let (status, text, _) = lint(&desk, "a.bas");
    assert!(text.starts_with("a.bas: Line 20, column 4: error: "), "{text}");
    assert!(text.contains("| 20 G0 TO 10\n          |    ^^\n  mend    | 20 GO TO 10\n"), "{text}");
    assert!(text.ends_with("1 error and 0 warnings in 1 program. --fix would mend 1.\n"), "{text}");
    assert_eq!((status, lint(&desk, "b.bas").0), (1, 0));
}

#[test]
fn every_program_of_a_zip_is_read_and_a_bad_file_hides_nothing() {
    let desk = Desk::new();
    let club = tap(&[("good", "10 CLS"), ("bad\x1B[2J", WRONG_NEXT)]);
    let hostile = format!("5 REM {}\n10 PRNT \"\x1B[2J\"\n", "x".repeat(200));
    desk.put("a.zip", zip(&[("a.tap", &[7; 99]), ("club.tap", &club), ("x.bas", hostile.as_bytes())]));
    desk.put("b.zip", zip(&[("club.tap", &club), ("slip.bas", SLIP.as_bytes())]));
    let both = json!([["club.tap", 2, 10], ["slip.bas", 1, 20]]);
    assert_eq!(findings(&desk, "gone.bas b.zip", "member number line"), both);
    assert_eq!(findings(&desk, "b.zip --member slip.bas", "member line"), json!([["slip.bas", 20]]));
    assert_eq!(findings(&desk, "b.zip --program good", "line"), json!([]));
    let (status, text, told) = lint(&desk, "a.zip");
    assert!(status == 1 && text.contains("NEXT l") && told.contains("a.zip#a.tap"), "{text}{told}");
    assert!(!(text + &told).contains('\x1B'));
}

#[test]
fn a_mended_copy_keeps_the_rest_of_the_file_and_its_encoding() {
    let desk = Desk::new();
    let page = format!("---\ntitle: Café\n---\n\nProse.\n\n```\n{SLIP}```\n").replace('\n', "\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.chars().map(|c| c as u8).chain([0x1A]).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (number, encode) in encodings.iter().enumerate() {
        desk.put(&format!("in/{number}.md"), encode(&page));
        let text = desk.run(&format!("lint in/{number}.md --fix"));
        assert!(text.starts_with("- 20 G0 TO 10\n+ 20 GO TO 10\nWrote ") && text.contains("0 errors"), "{text}");
        assert_eq!(fs::read(desk.path(&format!("in/{number}.md"))).unwrap(), encode(&page));
        assert_eq!(fs::read(desk.path(&format!("in/{number}.fixed.md"))).unwrap(), encode(&page.replace("G0", "GO")));
    }
}

#[test]
fn fix_never_writes_over_an_input_nor_a_file_that_was_not_named() {
    let desk = Desk::new();
    [("a.bas", SLIP), ("b.bas", SLIP), ("a.fixed.bas", "mine")]
        .into_iter()
        .for_each(|(name, text)| desk.put(name, text));
    for _ in 0..2 {
        assert!(desk.run("lint a.bas --fix").contains("Wrote a.fixed-2.bas"));
    }
    for refused in ["a.bas --fix -o ./a.bas", "a.bas b.bas --fix -o c.bas", "a.bas --fix -o c.tap"] {
        assert_eq!(lint(&desk, refused).0, 1);
    }
    assert_eq!([desk.text("a.bas"), desk.text("a.fixed.bas")], [SLIP, "mine"]);
    assert!(!desk.path("c.bas").exists() && !desk.path("c.tap").exists());
    assert!(desk.run("lint a.bas --fix -o a.fixed.bas").contains("in place of the file that was there"));
}

#[test]
fn a_mended_tape_runs_with_its_other_files() {
    let desk = Desk::new();
    let code = write(&Tape::new(Block::file(&Header::code(b"c", 1, 40000), &[77]).into()), TapeFormat::Tap).unwrap();
    desk.put("a.tap", [tap(&[("a", &format!("5 LOAD \"\"CODE\n{WRONG_NEXT}\n20 PRINT PEEK 40000"))]), code].concat());
    assert!(!desk.run("run a.tap").contains("77"));
    desk.run("lint a.tap --fix");
    assert!(desk.run("run a.fixed.tap").contains("2\n77"));
    desk.run("lint a.tap --fix -o a.bas");
    assert!(desk.text("a.bas").contains("# autostart: 1") && desk.text("a.bas").contains("NEXT i"));

    desk.put("b.bas", "10 FOR I=1 TO 2\n20 NEXT L\n30 PRINT \"DONE\"");
    desk.run("make b.bas -o b.p --line 10");
    desk.run("lint b.p --fix");
    assert!(desk.run("run b.fixed.p").contains("DONE"));
}

#[test]
fn make_and_run_tell_of_the_findings() {
    let desk = Desk::new();
    desk.put("a.txt", common::read_shared("suites/ocr/pelmanism.ocr.txt"));
    let (status, told) = desk.fail("make a.txt -o a.tap");
    assert!(status == 0 && desk.path("a.tap").exists());
    for line in [180, 200, 280, 340, 620, 930] {
        assert!(told.contains(&format!("warning: Line {line} ")), "{line} in {told}");
    }
    desk.put("four.bas", common::read_shared("faults/four-errors.bas"));
    let (status, told) = desk.fail("make four.bas -o four.tap");
    assert!(status == 1 && [10, 20, 30, 40].iter().all(|line| told.contains(&format!("Line {line} "))), "{told}");

    desk.put("b.bas", format!("{WRONG_NEXT}\n20 PRINT zebra"));
    let (status, told) = desk.fail("run b.bas");
    assert!(status == 0 && told.contains("NEXT l has no FOR") && !told.contains("zebra"), "{told}");
}
