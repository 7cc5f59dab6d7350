//! What the proofreader finds, and how it mends it.

use fastrand::Rng;
use tsplay_basic::{Dialect, Program, compile};
use tsplay_proofreader::{Finding, Severity, StoredProgram, mended, proofread, proofread_stored};

use super::{corpus, first_error, program};
use crate::common::shared;

fn findings(text: &str) -> Vec<Finding> {
    proofread(text, None).findings
}

fn of_shared(path: &str) -> (String, Vec<Finding>) {
    let text = std::fs::read_to_string(shared(path)).unwrap();
    let found = findings(&text);
    (text, found)
}

fn lines_named(findings: &[Finding], is_counted: fn(&Finding) -> bool) -> Vec<u32> {
    let mut lines: Vec<u32> = findings.iter().filter(|it| is_counted(it)).filter_map(|it| it.line).collect();
    lines.dedup();
    lines
}

#[test]
fn pelmanisms_ocr_is_mended_in_one_pass() {
    let (text, found) = of_shared("suites/ocr/pelmanism.ocr.txt");
    let wrong = [180, 200, 280, 320, 340, 460, 490, 510, 620, 640, 900, 910, 930];
    assert_eq!(lines_named(&found, |it| it.severity == Severity::Error), wrong);
    assert_eq!(lines_named(&found, |it| it.mend.is_some()), wrong);
    let right = std::fs::read_to_string(shared("corpus/pages/pelmanism.published.bas")).unwrap();
    let code = |text: &str| {
        let listing = tsplay_basic::list(&program(text, Dialect::Ts2068).lines, Dialect::Ts2068);
        listing.lines().skip(1).map(|line| line.split('"').step_by(2).collect()).collect::<Vec<String>>()
    };
    assert_eq!(code(&mended(&text, &found)), code(&right));
    assert!(findings(&mended(&text, &found)).iter().all(|it| it.severity == Severity::Warning && it.mend.is_none()));
}

#[test]
fn each_slip_is_named_by_its_basic_line() {
    assert_eq!(lines_named(&of_shared("faults/slips.bas").1, |_| true), [30, 40, 50, 60, 70, 90]);
    let places: Vec<_> =
        of_shared("faults/four-errors.bas").1.iter().map(|it| (it.line, it.row, it.severity)).collect();
    assert_eq!(places, [1, 2, 3, 4].map(|row| (Some(row * 10), row, Severity::Error)));
}

#[test]
fn the_compiler_names_the_basic_line_too() {
    let error = first_error("# a comment\n150 PRINT \"a", None);
    assert_eq!(error.to_string(), "Line 150 (row 2, column 11): This string has no closing quote.");
    assert!(first_error("10 CLS\nPRINT\n20 CLS", None).to_string().starts_with("Row 2, column 1: "));
}

#[test]
fn what_would_fail_when_reached_is_an_error() {
    for (text, line, words) in [
        ("10 PRINT total", 10, "\"total\" is never given a value"),
        ("10 LET s=s+1", 10, "\"s\" is never given"),
        ("10 PRINT a\n20 LET a=1", 10, "before it is given"),
        ("10 NEXT k", 10, "has no FOR"),
        ("10 LET v(1)=2", 10, "has no DIM"),
        ("10 DIM v(3,3)\n20 PRINT v(2)", 20, "number of subscripts"),
        ("10 DIM v(3)\n20 PRINT v(4)", 20, "more than its DIM"),
        ("10 PRINT FN f(1)", 10, "has no DEF FN"),
        ("10 DEF FN f(x)=x\n20 PRINT FN f(\"a\")", 20, "arguments"),
        ("10 READ a", 10, "no DATA"),
        ("10 FOR i=1 TO 2: FOR j=1 TO 2: READ a: NEXT j: NEXT i\n20 DATA 1,2,3", 10, "4 items are read"),
        ("10 RESTORE 30: READ a,b\n20 DATA 1\n30 DATA 2", 10, "too little DATA"),
        ("10 READ a,b\n20 DATA 1,\"x\"", 20, "needs a number"),
        ("10 CLS\n20 RETURN", 20, "no GO SUB"),
        ("10 GO SUB 30\n20 CLS\n30 RETURN", 30, "runs into this RETURN"),
        ("# lines: as written\n20000 CLS", 20000, "go up to"),
        ("10 BORDER 9", 10, "0 to 7"),
        ("10 PRINT VAL \"1+\"", 10, "VAL cannot"),
        ("10 SCROLL\n20 PLOT 64,1", 20, "0 to 63"),
    ] {
        let found = findings(text);
        assert!(
            matches!(&found[..], [one] if one.line == Some(line) && one.message.contains(words)),
            "{text}: {found:?}"
        );
        assert_eq!(found[0].severity, Severity::Error, "{text}");
    }
}

#[test]
fn what_may_not_fail_is_a_warning() {
    for text in [
        "10 GO TO 25\n20 CLS\n30 CLS",
        "10 CLS: GO TO 1900",
        "10 FOR i=1 TO 3: PRINT i",
        "10 STOP\n20 PRINT total",
        "10 DEF FN f(x)=x+total",
        "10 ON ERR GO TO 20: PRINT total\n20 CLS",
        "10 MERGE \"\": PRINT total",
        "10 RANDOMIZE USR 60000: PRINT total",
        "10 CLS\n20 CLS\n30 CLS\n20 STOP",
    ] {
        assert!(matches!(&findings(text)[..], [Finding { severity: Severity::Warning, mend: None, .. }]), "{text}");
    }
}

#[test]
fn what_old_programs_do_on_purpose_is_let_be() {
    for text in [
        "10 RANDOMIZE USR 100: OPEN #4,\"dd\": PRINT #4: GO TO 1: PRINT #4: CIRCLE 1,2: PRINT #4: LOAD \"a.B1\"",
        "10 LOAD /\"a\"CODE: LET /P=O: FOR /1 TO 5: NEXT: SAVE /\"a\" ABS",
        "10 CAT \"a.bas\",: MOVE \"a.bin\",1,2",
        "10 LOAD *\"m\";1;\"a\" DATA v(): PRINT v(1): ERASE *\"a\"N: CLS #",
        "10 LOAD \"\" DATA a$(): PRINT a$(1,2)",
        "# variables: 610000050000\n10 PRINT a",
        "10 GO TO 30\n20 \\{205}\\{107}\\{201}\n30 REM \\{201}",
        "10 GO TO 0\\{NUMBER 20}\n20 DEF FN f(x)=x: GO TO 9999",
        "10 LET c=60000: RANDOMIZE USR c: IF c THEN STOP",
        "10 LET high score=1: PRINT HIGHSCORE",
    ] {
        assert_eq!(findings(text), [], "{text}");
    }
    for entry in std::fs::read_dir("tapes").unwrap().map(|entry| entry.unwrap().path()) {
        if entry.extension().is_some_and(|end| end == "bas") {
            assert_eq!(findings(&std::fs::read_to_string(&entry).unwrap()), [], "{entry:?}");
        }
    }
}

const SOUND: &str = "10 LET score=0: LET a$=\"go\"\r\n20 FOR i=1 TO 10\r\n30  PRINT AT i,score+1; a$;“£”\r\n\
                     40 IF INKEY$=\"\" THEN GO TO 30\r\n50 LET score=score+INT (RND*6)\r\n60 NEXT i\r\n\
                     70 DATA 1,2\r\n80 PRINT score\r\n";

#[test]
fn one_slip_gives_one_finding_and_its_mend_changes_nothing_else() {
    assert_eq!(findings(SOUND), []);
    for (right, wrong) in [
        ("LET score=0", "LT score=0"),
        ("LET score=0", "LET scroe=0"),
        ("LET a$", "LET aS"),
        ("\"go\"", "\"go"),
        ("TO 10", "TO 1O"),
        ("i=1 TO", "i=l TO"),
        ("score+1", "scoret1"),
        ("AT i,", "AT i;"),
        ("INKEY$", "INKEYS"),
        ("THEN", "TEHN"),
        ("*6)", "*6"),
        ("NEXT i", "NEXT 1"),
        ("NEXT i", "NEXT"),
        ("THEN GO TO 30", "THEN 30"),
        ("PRINT score", "PRINT sc0re"),
        ("50 LET", "5O LET"),
        ("50 LET", "S0 LET"),
        ("50 LET", "80 LET"),
        ("60 NEXT", "6 NEXT"),
        ("DATA 1", "DATA\r\n\r\n1"),
        ("TO 30", "TO\r\n\r\n30"),
    ] {
        let text = SOUND.replacen(right, wrong, 1);
        let found = findings(&text);
        assert_eq!((found.len(), &mended(&text, &found)[..]), (1, SOUND), "{wrong}: {found:?}");
    }
}

#[test]
fn a_faulty_line_swallows_no_other() {
    let is_error = |it: &Finding| it.severity == Severity::Error;
    assert_eq!(lines_named(&findings("10 IF 1 THEN 50\n20 a=1\n50 END"), is_error), [10, 20, 50]);
    let flattened = "10 CLS 20 PRINT \"b 30 GO TO 10 40 STOP";
    assert_eq!(mended(flattened, &findings(flattened)), flattened.replace('b', "b\""));
}

#[test]
fn there_is_no_mend_for_what_cannot_be_known() {
    for text in ["10 LET a=1: LET b=a*", "10 PRINT b", "10 LET cat=1: LET car=2: PRINT cat;car;cab"] {
        assert!(matches!(&findings(text)[..], [Finding { mend: None, .. }]), "{text}: {:?}", findings(text));
    }
}

#[test]
fn a_sound_program_gets_no_mend() {
    for text in [
        "10 GO SUB VAL \"8100\"",
        "10 IF lfeed=1 THEN STOP",
        "10 LET t$=\"a\": PRINT t$: LET x$=y$: PRINT x$",
        "10 LET z1=1: PRINT z1: PRINT CHR$ z2",
        "10 LET c=1: PRINT c\n20 PRINT mc\n30 PRINT output\n40 PRINT other",
        "10 LET g=0: LET q=0\n20 PRINT q;q;q;q",
        "10 FOR i=1 TO 2: NEXT i\n20 FOR j=1 TO 2",
        "10 LET y4=1: PRINT y4\n20 LET y3=y3+1",
    ] {
        let lines = program(text, Dialect::Ts2068).lines;
        let stored = StoredProgram { lines: &lines, variables: &[], dialect: Dialect::Ts2068, autostart: None };
        for found in [findings(text), proofread_stored(stored).1.findings] {
            assert!(found.iter().all(|it| it.mend.is_none()), "{text}: {found:?}");
        }
    }
}

#[test]
fn the_corpus_gets_one_mend_for_a_line_that_the_rom_would_refuse() {
    let mut mends = Vec::new();
    for (name, Program { lines, variables, dialect, autostart, .. }) in corpus() {
        let (text, proof) =
            proofread_stored(StoredProgram { lines: &lines, variables: &variables, dialect, autostart });
        let found = proof.findings.into_iter().chain(findings(&text));
        mends.extend(found.filter(|it| it.mend.is_some()).map(|it| (name.clone(), it.line)));
    }
    mends.dedup();
    assert_eq!(mends, [("hitch-h.p".to_owned(), Some(6837))]);
}

/// Enough of OCR's slips to show where a text came from.
const SCANNED: &str = "1 PRINT CHRS 65;1O\n2 G0 TO 3\n3 PAUSE 5O\n4 PAUSE 6O\n";

#[test]
fn a_scan_is_suspected_of_more() {
    for (wrong, right) in [
        ("10 LET n=2: IF n>0O THEN PRINT n+l1", "10 LET n=2: IF n>0 THEN PRINT n+1"),
        ("10 LET bi=1: LET b2=2\n20 PRINT b1;b2", "10 LET b1=1: LET b2=2\n20 PRINT b1;b2"),
    ] {
        let text = format!("{SCANNED}{wrong}");
        let made = mended(&text, &findings(&text));
        assert!(made.ends_with(right), "{made}");
    }
    let found = findings(&format!("{SCANNED}10 INPUT al\n20 PRINT a1"));
    let twins: Vec<_> =
        found.iter().filter(|it| it.message.contains("one name")).map(|it| (it.line, &it.mend)).collect();
    assert_eq!(twins, [(Some(10), &None), (Some(20), &None)], "{found:?}");
}

#[test]
fn a_stored_program_is_mended_with_its_variables_and_its_start() {
    let lines = program("10 STOP\n20 PRINT at1;a", Dialect::Ts2068).lines;
    let variables = [0x61, 0, 0, 5, 0, 0];
    let stored = StoredProgram { lines: &lines, variables: &variables, dialect: Dialect::Ts2068, autostart: Some(20) };
    let (text, proof) = proofread_stored(stored);
    assert!(matches!(&proof.findings[..], [Finding { line: Some(20), severity: Severity::Error, .. }]));
    let made = compile(&mended(&text, &proof.findings), None).unwrap();
    assert_eq!((&made.variables[..], made.autostart), (&variables[..], Some(20)));
}

#[test]
fn a_flood_of_faults_is_cut_short_and_says_so() {
    let found = findings(&(1..3000).map(|line| format!("{line} PRINT ,)(\n")).collect::<String>());
    assert!(found.len() <= 1000 && found.last().unwrap().message.contains("left out"));
}

#[test]
fn any_damage_is_survived() {
    let mut random = Rng::with_seed(28);
    let pieces = [
        "\"", "\n", "\n\n", " ", ":", "(", ")", "\\", "\\{14}", "1", "O", "é", "π", "“", "\u{200B}", "REM ", "VAL \"",
        "@a", "99999",
    ];
    for round in 0..300 {
        let mut chars: Vec<char> = SOUND.chars().collect();
        for _ in 0..random.usize(1..10) {
            let at = random.usize(..chars.len() - 3);
            chars.splice(at..at + random.usize(..3), pieces[random.usize(..pieces.len())].chars());
        }
        let (text, dialect) = (String::from_iter(chars), Dialect::ALL[round % 4]);
        let found = proofread(&text, Some(dialect)).findings;
        mended(&text, &found);
        let has_error = found.iter().any(|it| it.severity == Severity::Error);
        assert!(has_error || compile(&text, Some(dialect)).is_ok(), "{text}");
        assert!(found.is_sorted_by_key(|it| (it.row, it.column)), "{text}");
    }
}
