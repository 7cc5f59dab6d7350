//! A keyword that was typed against a name. The expected bytes are those of the same line with its spaces.

use tsplay_basic::{Dialect, lines, tokenize_edit_line};

use super::{program, warns};

const ASSIGNED: &str = "1 LET A=1\n2 LET B=1\n3 LET HAND=1\n4 LET ATOM=2\n";

fn last_line(text: &str, dialect: Dialect) -> (Vec<u8>, bool) {
    let program = program(&format!("{ASSIGNED}10 {text}"), dialect);
    (lines(&program.lines, dialect).last().unwrap().1.to_vec(), warns(&program, "could be part of a name"))
}

#[test]
fn it_is_split_off_and_a_guess_gets_a_warning() {
    for dialect in [Dialect::Ts1000, Dialect::Ts2068] {
        for (joined, spaced, is_guess) in [
            ("IF A=BTHEN PRINT 1", "IF A=B THEN PRINT 1", false),
            ("IF A=BTHENPRINT 1", "IF A=B THEN PRINT 1", false),
            ("IF UNKNOWNTHEN STOP", "IF UNKNOWN THEN STOP", false),
            ("FOR I=ATO B", "FOR I=A TO B", false),
            ("for i=aTOb", "for i=a TO b", false),
            ("FOR I=A TOB", "FOR I=A TO B", false),
            ("FOR I=ATO10", "FOR I=A TO 10", false),
            ("FOR I=ATOM+ATO B", "FOR I=ATOM+A TO B", false),
            ("FOR I=1 TO BSTEP 2", "FOR I=1 TO B STEP 2", true),
            ("IF A=BAND B THEN STOP", "IF A=B AND B THEN STOP", true),
            ("IF A ORB THEN STOP", "IF A OR B THEN STOP", true),
            ("PRINT INTA", "PRINT INT A", true),
        ] {
            assert_eq!(last_line(joined, dialect), (last_line(spaced, dialect).0, is_guess), "{joined}");
        }
    }
}

#[test]
fn a_name_that_only_holds_a_keyword_stays_whole() {
    for (line, name) in [
        ("FOR I=ATOM TO 5", "ATOM"),
        ("IF ATHENS THEN STOP", "ATHENS"),
        ("PRINT HAND A", "HAND"),
        ("PRINT INTEREST", "INTEREST"),
        ("LET ATOB=1", "ATOB"),
    ] {
        let (bytes, is_guess) = last_line(line, Dialect::Ts2068);
        assert!(!is_guess && bytes.windows(name.len()).any(|found| found == name.as_bytes()), "{line}");
    }
}

#[test]
fn the_editor_splits_it_too() {
    assert_eq!(tokenize_edit_line(b"if a=bthen stop", Dialect::Ts2068, &[]), b"\xFAa=b\xCB\xE2");
}
