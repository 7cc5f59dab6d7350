//! Listings as BASin saves them.

use fastrand::Rng;
use tsplay::{Model, Options};
use tsplay_basic::Dialect::{Ts1000, Ts2068};
use tsplay_basic::{compile, list, looks_like_listing};

use super::{body, first_error, program, warns};
use crate::driver::{AtTheKeyboard, on, open};

#[test]
fn each_escape_is_its_bytes() {
    let table: [(&str, &[u8]); 9] = [
        (r"\{i2}\{p7}\{f1}\{b0}\{o1}", &[16, 2, 17, 7, 18, 1, 19, 0, 21, 1]),
        (r"\{vi}\{vn}\{v8}", &[20, 1, 20, 0, 20, 8]),
        (r"\{a21,30i9}", &[22, 21, 30, 16, 9]),
        (r"\{t5}\#000", &[23, 5, 0]),
        (r"\{P1I6}", &[17, 1, 16, 6]),
        (
            r"\{i0i1i2i3i4i5i6i7p0p1p2p3p4p5p6p7}",
            &[
                16, 0, 16, 1, 16, 2, 16, 3, 16, 4, 16, 5, 16, 6, 16, 7, 17, 0, 17, 1, 17, 2, 17, 3, 17, 4, 17, 5, 17,
                6, 17, 7,
            ],
        ),
        (r"\#0651\#255", b"A1\xFF"),
        (r"\`\*\@\\", b"`\x7F@\\"),
        (r"\#034", b"\""),
    ];
    for (text, bytes) in table {
        assert_eq!(body(&format!("PRINT \"{text}\""), Ts2068), [b"\xF5\"", bytes, b"\""].concat(), "{text}");
    }
    assert_eq!(body(r"\#017\#001REM \{vi} GO TO 1.5 2", Ts2068), b"\x11\x01\xEA\x14\x01 GO TO 1.5 2");
    assert_eq!(compile("10 PRINT \"\\{i2}A\"\n20 GOTO 10", None).unwrap().dialect, Ts2068);
}

#[test]
fn what_is_not_understood_is_named() {
    let table = [
        (r#"10 PRINT "\{i2x3}""#, r"\{i2x3} is not an escape"),
        (r#"10 PRINT "\{a1}""#, r"\{a1} is not an escape"),
        (r#"10 PLAY "abc""#, "PLAY is a keyword of the 128K"),
        ("10 CLS\n20 PRNT a", "\"PRNT\" is not one"),
    ];
    for (text, words) in table {
        assert!(first_error(text, None).message.contains(words), "{text}");
    }
    let table = [
        ("Var k: Num = seven", "k was left out, since \"seven\" is not a number"),
        ("Var k: Int = 7", "\"Int\" is not Num"),
        ("Var k: NumArray(3) = 1, 2", "2 values for 3 places"),
        ("Var k: NumArray(0) = 1", "dimensions"),
        ("Var k$: StrArray(2) = \"abc\"", "3 characters for 2 places"),
        ("Var k: NumFOR = 1, 2", "a limit"),
        ("Var ab$: Str = \"\"", "more than one letter"),
        ("Var 1: Num = 1", "its name"),
        ("Var k$: Str = \"\\{z}\"", "\\{z}"),
        ("Var k Num 7", "BASin's Auto or Var"),
        ("Auto ten", "BASin's Auto or Var"),
        ("Auto 500", "ends before line 500"),
        ("5 BORDR 1", "no keyword after its number"),
        ("BORDER 1", "no line number"),
    ];
    for (row, words) in table {
        let got = program(&format!("{row}\n10 STOP"), Ts2068);
        assert!(warns(&got, words) && got.variables.is_empty() && got.autostart.is_none(), "{row}: {got:?}");
    }
    assert!(first_error("Var k: Num = 7\n10 STOP", Some(Ts1000)).message.contains("variables of a Spectrum"));
}

#[test]
fn the_header_gives_the_start() {
    let start = |header: &str, more: &str| {
        let got = compile(&format!("{header}\r\n\r\n  10 CLS :\\\r\n     STOP\r\n  20 STOP\r\n{more}"), None).unwrap();
        assert!(list(&got.lines, Ts2068).starts_with("10 CLS : STOP\n20 STOP\n") && got.warnings.is_empty());
        got.autostart
    };
    assert_eq!(start("Check 0123ABCD\r\nAuto 20", ""), Some(20));
    assert_eq!(start("auto 0", ""), Some(0));
    assert_eq!(start("", "Auto 20"), Some(20));
    // This is how BASin writes that there is none.
    assert_eq!(start("Auto 8224", "9000 STOP"), None);
    assert_eq!(start("Auto 8224", "8224 STOP"), Some(8224));

    let labelled = "Auto 20\nSTOP\n@go: GO TO @go";
    assert!(looks_like_listing(labelled));
    assert_eq!(list(&program(labelled, Ts2068).lines, Ts2068), "10 STOP\n20 GO TO 20\n");
}

#[test]
fn a_program_starts_with_its_variables() {
    let text = "Auto 20\nVar k: Num = -.25\nVar n$: Str = \"\\#065\"b\"\nVar f: NumFOR = 1, 3, 1, 30, 2\n\
                Var w$: StrArray(2, 2) = \"ab\", \"c\"\n\
                10 PRINT \"wrong\"\n20 PRINT k;n$;w$(2);\"/\";: NEXT f\n30 STOP : PRINT f;: NEXT f";
    let mut emulator = open(text.as_bytes(), Options::default());
    emulator.run_seconds(1.0);
    assert_eq!(emulator.screen_text()[0].trim_end(), "-0.25A\"bc /23");
}

/// A statement that makes a variable, and the row that BASin would write for it.
fn random_variable(random: &mut Rng, letter: char, line: usize) -> (String, String) {
    let number = |random: &mut Rng| match random.u8(..3) {
        0 => random.i32(-65535..=65535).to_string(),
        1 => random.i32(..).to_string(),
        _ => format!("{}.5", random.i16(..)),
    };
    let codes: Vec<u8> = (0..6).map(|_| random.u8(..)).collect();
    let written =
        |&code: &u8| if matches!(code, b' '..=b'Z') { char::from(code).into() } else { format!("\\#{code:03}") };
    let text: String = codes.iter().map(written).collect();
    let sum = |codes: &[u8]| codes.iter().map(|code| format!("CHR$ {code}")).collect::<Vec<_>>().join("+");
    let (a, b, c) = (number(random), number(random), number(random));
    match random.u8(..6) {
        0 => (format!("LET {letter}={a}"), format!("{letter}: Num = {a}")),
        1 => (format!("LET {letter}X9y={a}"), format!("{letter}x9y: Num = {a}")),
        2 => (format!("LET {letter}$={}", sum(&codes)), format!("{letter}$: Str = \"{text}\"")),
        3 => (
            format!("DIM {letter}(2,2): LET {letter}(1,2)={a}: LET {letter}(2,1)={b}"),
            format!("{letter}: NumArray(2, 2) = 0, {a}, {b}, 0"),
        ),
        4 => (
            format!("DIM {letter}$(2,3): LET {letter}$(1)={}: LET {letter}$(2)={}", sum(&codes[..3]), sum(&codes[3..])),
            format!("{letter}$: StrArray(2, 3) = \"{text}\""),
        ),
        _ => (format!("FOR {letter}={a} TO {a} STEP {c}"), format!("{letter}: NumFOR = {a}, {a}, {c}, {line}, 2")),
    }
}

#[test]
fn seeded_variables_are_the_bytes_that_the_rom_makes() {
    let mut random = Rng::with_seed(2004);
    for _ in 0..10 {
        let (mut statements, mut header) = (String::new(), String::new());
        for (line, letter) in (1..).zip('a'..='z') {
            let (statement, row) = random_variable(&mut random, letter, line);
            statements += &format!("{line} {statement}\n");
            header += &format!("Var {row}\n");
        }
        let mut emulator = open(statements.as_bytes(), on(Model::Ts2068));
        emulator.run_seconds(2.0);
        emulator.assert_shows("0 OK");
        let ours = program(&format!("{header}10 STOP"), Ts2068);
        assert_eq!(ours.variables, emulator.machine().basic().variables, "{header}");
        assert_eq!(ours.warnings, []);
    }
}
