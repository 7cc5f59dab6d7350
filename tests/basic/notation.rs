//! One line to bytes. Expected values are from the ROMs' token tables and from lines typed into the ROMs.

use tsplay_basic::Dialect::{Spectrum, Ts1000, Ts1500, Ts2068};
use tsplay_basic::{Severity, compile};

use super::{body, first_error, program, warns};

#[test]
fn a_line_has_its_number_length_tokens_and_hidden_numbers() {
    assert_eq!(program("300 GO TO 10", Ts2068).lines, b"\x01\x2C\x0A\x00\xEC10\x0E\0\0\x0A\0\0\x0D");
    assert_eq!(program("300 GOTO 10", Ts1000).lines, b"\x01\x2C\x0A\x00\xEC\x1D\x1C\x7E\x84\x20\0\0\0\x76");
}

#[test]
fn fractions_are_rounded_as_each_rom_rounds_them() {
    let table = [
        (".5", 0x80_0000_0000u64, 0x7F_7FFF_FFFFu64),
        (".1", 0x7D_4CCC_CCCD, 0x7D_4CCC_CCCC),
        (".25", 0x7F_0000_0001, 0x7E_7FFF_FFFF),
        (".9", 0x80_6666_6667, 0x80_6666_6666),
        (".01", 0x7A_23D7_0A3E, 0x7A_23D7_0A3D),
        ("65536", 0x91_0000_0000, 0x91_0000_0000),
    ];
    for (literal, timex, sinclair) in table {
        for (dialect, value) in [(Ts2068, timex), (Ts1500, timex), (Spectrum, sinclair), (Ts1000, sinclair)] {
            assert!(
                body(&format!("PRINT {literal}"), dialect).ends_with(&value.to_be_bytes()[3..]),
                "{literal} {dialect:?}"
            );
        }
    }
    assert!(body("PRINT 1e3", Ts2068).ends_with(b"\x0E\0\0\xE8\x03\0"));
    assert!(body("PRINT 1.0", Ts2068).ends_with(b"\x0E\0\0\x01\0\0"));
    assert!(body("PRINT 0", Ts1000).ends_with(b"\x7E\0\0\0\0\0"));
}

#[test]
fn the_2068s_notations() {
    let table: [(&str, &[u8]); 23] = [
        ("PRINT BIN 101", b"\xF5\xC4101\x0E\0\0\x05\0\0"),
        ("PRINT BIN ,a12", b"\xF5\xC4\x0E\0\0\0\0\0,a12"),
        ("DEF FN h(x,a$)=x", b"\xCEh(x\x0E\0\0\0\0\0,a$\x0E\0\0\0\0\0)=x"),
        (r"DEF FN h(x\{14}\{0}\{0}\{0}\{0}\{0})=x", b"\xCEh(x\x0E\0\0\0\0\0)=x"),
        ("deffn f()=pi", b"\xCEf()=\xA7"),
        ("ON ERR RESET : DELETE a,b: PRINT FREE", b"\x7B\x7F:\x0Ca,b:\xF5\x7E"),
        (r"{GO TO a: IF |(a,b) THEN }a,~: \*", b"\x7B\xECa:\xFA\x7C(a,b)\xCB\x7Da,\x7E:\x7F"),
        ("onerr continue: sound a,stick (a,b)", b"\x7B\xE8:\x7Da,\x7C(a,b)"),
        (r#"PRINT "\a\U\*\\\@`£©↑[UDG-B]""#, b"\xF5\"\x90\xA4\x7F\\@``\x7F^\x91\""),
        (r#"PRINT "\  \ '\' \:.▀▙""#, b"\xF5\"\x80\x81\x82\x8E\x83\x8E\""),
        (r#"PRINT "\{65}\{0x41}\{010}\{0}""#, b"\xF5\"AA\x08\0\""),
        (r#"PRINT "\{INK 2}\{AT 1,2}\{TAB 5}\{COMMA}""#, b"\xF5\"\x10\x02\x16\x01\x02\x17\x05\0\x06\""),
        (r"GO TO 0\{NUMBER 21184}", b"\xEC0\x0E\0\0\xC0\x52\0"),
        (r"GO TO 0\{NUMBER 0x8F25800000}", b"\xEC0\x0E\x8F\x25\x80\0\0"),
        (r"\{16}\{2}PRINT \{34}\{49}", b"\x10\x02\xF5\"1"),
        (r#"PRINT "a""b PRINT 1""#, b"\xF5\"a\"\"b PRINT 1\""),
        (r#"PRINT VAL "(PEEK 1+ PEEK a)<>PI";"PI""#, b"\xF5\xB0\"(\xBE1+\xBEa)\xC9\xA7\";\"PI\""),
        ("LET prem=a: REM  go to: PRINT 1", b"\xF1prem=a:\xEA go to: PRINT 1"),
        (r"REM \{1}USR USR a OR \ \ b\'", b"\xEA\x01\xC0\xC0a\xC5\x80\x80b\x82"),
        ("PRINT VAL$ a$;a$( TO b);INKEY$", b"\xF5\xAEa$;a$(\xCCb);\xA6"),
        ("open#a,b$: randomise: gosub a", b"\xD3a,b$:\xF9:\xEDa"),
        ("SAVE a$ LINE a: LOAD a$CODE : LOAD a$ SCREEN$", b"\xF8a$\xCAa:\xEFa$\xAF:\xEFa$\xAA"),
        ("IF a < = b then print chr$ a;rnd", b"\xFAa\xC7b\xCB\xF5\xC2a;\xA5"),
    ];
    for (text, bytes) in table {
        assert_eq!(body(text, Ts2068), bytes, "{text}");
    }
}

#[test]
fn variables_may_be_spelt_like_keywords() {
    let table: [(&str, &[u8]); 6] = [
        ("LET to=free+str: PRINT to;in", b"\xF1to=free+str:\xF5to;in"),
        ("let len=len a$: print len-a,len", b"\xF1len=\xB1a$:\xF5len-a,len"),
        ("LET pi=PI: PRINT pi", b"\xF1pi=\xA7:\xF5pi"),
        ("let ink=a: print ink ink;list", b"\xF1ink=a:\xF5\xD9ink;list"),
        ("LET at1=total: PRINT at1,point2", b"\xF1at1=total:\xF5at1,point2"),
        ("LET high score=my total", b"\xF1highscore=mytotal"),
    ];
    for (text, bytes) in table {
        assert_eq!(body(text, Ts2068), bytes, "{text}");
    }
    assert_eq!(body("LET LINE=IN+FREE", Ts1000), b"\xF1\x31\x2E\x33\x2A\x14\x2E\x33\x15\x2B\x37\x2A\x2A");
}

#[test]
fn the_ts1000s_notations() {
    let table: [(&str, &[u8]); 9] = [
        (r##"PRINT "%A%3% %"#%#""""##, b"\xF5\x0B\xA6\x9F\x80\x8B\x0C\x8C\xC0\x0B"),
        (r#"PRINT "\##\,,\~~\@@\;;\!!\"""#, b"\xF5\x0B\x08\x09\x0A\x88\x89\x8A\xC0\x0B"),
        (r#"PRINT "aB\3\a\::\\\@`""#, b"\xF5\x0B\xA6\x27\x9F\xA6\x80\x0C\x8C\xC0\x0B"),
        (r#"PRINT "\!:\!.\!'\|:\|.\|'\{42}""#, b"\xF5\x0B\x08\x09\x0A\x88\x89\x8A\x2A\x0B"),
        (r#"PRINT "\' \ '\:'\.:\ .▘▒£""#, b"\xF5\x0B\x01\x02\x07\x81\x87\x01\x08\x0C\x0B"),
        (r#"PRINT A**B;"**";RND"#, b"\xF5\x26\xD8\x27\x19\x0B\x17\x17\x0B\x19\x40"),
        (r"REM \2A\0C\76", b"\xEA\x2A\x0C\x76"),
        ("REM 2Ah 0Ch", b"\xEA\x2A\x0C"),
        ("print \"hi\"", b"\xF5\x0B\x2D\x2E\x0B"),
    ];
    for (text, bytes) in table {
        assert_eq!(body(text, Ts1000), bytes, "{text}");
    }
    let called = program("1 REM Y TAN \n2 RAND USR 16514", Ts1000);
    assert_eq!(called.lines[4..9], *b"\xEA\x3E\x00\xC9\x76");
    assert!(warns(&called, "single bytes"));
}

#[test]
fn the_machine_is_told_from_the_text() {
    let table = [
        ("10 PRINT \"HI\"", Ts2068),
        ("10 print \"hi\"\n20 goto 10", Ts2068),
        ("10 BEEP 1,1\n20 GOTO 10", Ts2068),
        ("10 CLS : GOTO 10", Ts2068),
        ("10 PRINT \"100%\"\n20 GO TO 10", Ts2068),
        ("10 PRINT \"HI\"\n20 GOTO 10", Ts1000),
        ("10 PRINT \"50% OFF\"\n20 GOTO 10", Ts2068),
        ("10 PRINT \"HI!\"\n20 GOTO 10", Ts2068),
        ("10 fast\n20 print 2", Ts1000),
        ("10 PRINT 2**3", Ts1000),
        ("10 PRINT \"%H%I\"", Ts1000),
        ("# machine: ts1500\n10 PRINT 1", Ts1500),
        ("---\ntitle: \"A\"\nslug: \"ts-1000\"\n---\n10 PRINT 1", Ts1000),
        ("---\ntitle: \"A\"\nslug: \"ts-2068\"\n---\n10 GOTO 10", Ts2068),
    ];
    for (text, dialect) in table {
        assert_eq!(compile(text, None).unwrap().dialect, dialect, "{text}");
    }
    assert!(warns(&compile("10 GOTO 10", None).unwrap(), "suggests a TS1000"));
}

#[test]
fn errors_name_their_cause_line_and_column() {
    let table = [
        ("10 CLS\r\n20 PRINT \"oops\r\n30 STOP", Ts2068, (2, 10), "no closing quote"),
        ("10 CLS\n20 a=1", Ts2068, (2, 4), "Is LET missing"),
        ("10 IF a THEN 10", Ts2068, (1, 14), "Is GO TO missing"),
        ("10 PRNT \"a\"", Ts2068, (1, 4), "start with a keyword"),
        ("10 PRINT \"😀\";1e99", Ts2068, (1, 15), "too big"),
        ("10 PRINT \"\\{256}\"", Ts2068, (1, 11), "not an escape"),
        ("10 CLS \u{1B}", Ts2068, (1, 8), "control character 27"),
        ("10 CLS\n10000 CLS", Ts2068, (2, 1), "up to 9999"),
        ("10 CLS\nPRINT 1\n20 CLS", Ts2068, (2, 1), "no line number"),
        ("10 SOUND 1,2", Spectrum, (1, 4), "Spectrum has no SOUND"),
        ("10 SCROLL", Ts2068, (1, 4), "TS2068 has no SCROLL"),
        ("10 CLS : CLS", Ts1000, (1, 8), "one statement"),
        ("Just some prose.", Ts2068, (1, 1), "no BASIC"),
    ];
    for (text, dialect, place, words) in table {
        let error = first_error(text, Some(dialect));
        assert_eq!((error.severity, (error.row, error.column)), (Severity::Error, place), "{text}: {error}");
        assert!(error.message.contains(words), "{text}: {error}");
    }
}

#[test]
fn guesses_and_losses_are_warnings() {
    let table = [
        ("10 PRINT \"é\"", "question mark"),
        ("10 IF a&lt;b THEN STOP", "means nothing"),
        ("10 PRINT (1", "never closed"),
        ("10 PRINT 1 2", "missing"),
        ("10 PRINT \"{16}{2}a\"", "lost its backslash"),
        ("10 POKE USR \"a\",1: PRINT \"a\"", "no backslash"),
        ("10 FORI=1TO9", "split"),
        ("10 CLS\n20 STOP\n30 SAVE \"a\" LINE 20", "starts here"),
    ];
    for (text, words) in table {
        assert!(warns(&program(text, Ts2068), words), "{text}");
    }
    assert_eq!(body("FORI=1TO9", Ts2068), body("FOR I=1 TO 9", Ts2068));
}

#[test]
fn a_program_that_is_too_big_says_by_how_much() {
    // Each line takes 1000 bytes: 4 of header, REM, the text and the end.
    let text = |count| (1..=count).map(|number| format!("{number} REM {}\n", "X".repeat(994))).collect::<String>();
    assert!(program(&text(38), Ts2068).warnings.is_empty());
    assert!(first_error(&text(39), Some(Ts2068)).message.contains("348 bytes too big"));
    assert!(first_error(&text(3000), None).message.contains("limit of 2 MB"));
    assert!(warns(&program(&text(16), Ts1000), "too big for 16K"));
    assert!(first_error(&text(33), Some(Ts1000)).message.contains("too big for the TS1000"));
}

#[test]
fn a_name_may_end_in_a_joining_word() {
    assert_eq!(body("LET my to=a", Ts2068), b"\xF1myto=a");
}
