//! What the page's editor is given: findings in their places, the cause of a stop, and a test of its text.

use serde_json::Value;
use tsplay::{Model, Options};
use tsplay_engine::game::copy;
use tsplay_tools::editor::{Stop, TextTest, explain, mark};
use tsplay_tools::own_program::listing_as_saved;
use tsplay_tools::playtest::Settings;
use tsplay_tools::{Emulator, READERS, Replays};

use super::support::{code, program, tap};
use crate::common::read_shared;
use crate::driver::{finish, open, prompt};

fn between(text: &str, from: usize, to: usize) -> String {
    String::from_utf16(&text.encode_utf16().collect::<Vec<_>>()[from..to]).unwrap()
}

#[test]
fn findings_and_mends_are_placed_in_utf16_units() {
    let line = "150 IF INKEYS=\"0\" THEN PRINT \"a long way\";1;2;3;4;CHRS 81";
    for before in ["", "\u{FEFF}", "# 😀 é\n10 PRINT \"▚£\"\n\n"] {
        let text = format!("{before}{line}\n");
        let findings = mark(&text, "").findings;
        assert_eq!(findings[0].place, "BASIC line 150");
        assert_eq!(between(&text, findings[0].from, findings[0].to), "INKEYS");
        let mends: Vec<_> = findings.iter().filter_map(|finding| finding.mend.as_ref()).collect();
        let [mend] = mends[..] else { panic!("a line has one mend: {mends:?}") };
        assert_eq!(between(&text, mend.from, mend.from + line.len()), line);
        let shown: String = mend.changes.iter().map(|it| format!("{}[{}>{}]", it.kept, it.old, it.new)).collect();
        assert_eq!(shown, "150 IF [INKEYS>INKEY$]=\"0…;4;[CHRS>CHR$] 81[>]");
    }
}

/// Its BASIC divides by a saved variable less a byte of its code, so it stops with report 6 only if it has both.
fn with_code_and_variables() -> Emulator {
    let listing = "Var n: Num = 7\n10 LOAD \"\"CODE\n20 PRINT n\n30 GO TO 30";
    open(&tap(&[program("game", listing, Some(10)), code("code", 40_000, &[7])]), Options::default())
}

const VERSION: &str = "10 LOAD \"\"CODE\n20 PRINT n\n30 IF INKEY$<>\"q\" THEN GO TO 30\n40 PRINT 1/(n-PEEK 40000)\n";

#[test]
fn a_version_of_a_tape_s_program_has_its_variables() {
    let original = listing_as_saved(&with_code_and_variables().game);
    assert_eq!(mark(VERSION, &original).findings, []);
    assert_ne!(mark("5 PRINT n", &original).findings, []);
    let text = format!("{VERSION}50 PRINT CHRS 81");
    let found = mark(&text, &original).findings.pop().unwrap();
    assert_eq!((found.from, found.mend.unwrap().from), (VERSION.len() + 9, VERSION.len()));
}

fn tested(emulator: &Emulator, text: &str) -> (Value, Vec<Vec<u8>>) {
    let copy = copy::to_bytes(&emulator.game.pack_present(emulator.roms()).unwrap());
    let settings = Settings { effort: 0.1, ..Settings::default() };
    let mut outputs = finish(TextTest::new(&copy, text.into(), settings, READERS).unwrap()).unwrap();
    (serde_json::from_slice(&outputs.pop().unwrap()).unwrap(), outputs)
}

#[test]
fn a_text_is_tested_as_run_would_start_it() {
    for (emulator, text, is_version) in [
        (with_code_and_variables(), VERSION, true),
        (prompt(Model::Ts2068), "10 SLOW\n20 IF INKEY$<>\"Q\" THEN GOTO 20\n40 PRINT 1/0", false),
    ] {
        let (report, replays) = tested(&emulator, text);
        let fault = &report["outcome"]["faults"][0];
        assert_eq!(report["isVersion"], is_version);
        assert_eq!((&fault["cause"], &fault["report"]["code"]), (&"program".into(), &"6".into()), "{report}");
        let mut viewer = open(&replays[0], Options::default());
        viewer.finish_replay(|_| Ok(())).unwrap();
        assert_eq!(viewer.machine().observed().report.unwrap().line, 40);
    }
}

#[test]
fn a_stop_is_put_down_only_to_a_finding_that_bears_on_it() {
    let cause = |text: &str, line, statement| explain(text, Some(Stop { line, statement })).map(|it| it.finding.line);
    let ocr = String::from_utf8(read_shared("suites/ocr/pelmanism.ocr.txt")).unwrap();
    assert_eq!(cause(&ocr, 20, 3), Some(Some(930)));
    assert_eq!(cause(&ocr, 180, 1), Some(Some(180)));
    assert_eq!(cause(&ocr, 100, 1), None);

    let unmade = explain("10 PRINT nothing\n20 PRINT \"a\n30 PRINT (1", None).unwrap();
    assert!(unmade.words.starts_with("The listing cannot be run, for a fault in BASIC line 20."), "{}", unmade.words);
    assert!(explain("10 PRINT nothing", None).is_none());
}
