//! Listing and then making gives the same bytes.

use fastrand::Rng;
use tsplay_basic::{Dialect, Program, compile, list, list_for_editing, list_program};

use super::{corpus, program};

fn assert_comes_back(original: &Program, name: &str) {
    let text = list_program(original);
    let again = compile(&text, None).unwrap_or_else(|errors| panic!("{name}: {}\n{text}", errors[0]));
    assert!(Program { warnings: Vec::new(), ..again } == *original, "{name}:\n{text}");
}

#[test]
fn every_program_of_the_corpus() {
    let programs = corpus();
    assert!(programs.len() > 80);
    for (name, program) in &programs {
        assert_comes_back(program, name);
        // Escaping every byte would also come back, so see that the listing is still BASIC.
        let text = list(&program.lines, program.dialect);
        let rows: Vec<_> = text.lines().filter_map(|row| row.split_once(' ')).filter(|row| row.0 != "#").collect();
        let unreadable = rows.iter().filter(|row| row.1.starts_with("\\{2")).count();
        assert!(unreadable <= 1 + rows.len() / 20, "{name}:\n{text}");
    }
}

fn random_line(random: &mut Rng, dialect: Dialect) -> Vec<u8> {
    let likely: &[u8] = if dialect.is_zx81() {
        b"\x0B\x0B\x00\x00\x1C\x1D\x1B\x2A\x35\x2E\x17\x17\x13\x14\x10\x11\xEA\xF5\xF1\xC5\xDE\x7E\x76\xC0\x80"
    } else {
        b"\"\"  019.eEPIto<>=():$\\`{}#\xEA\xF5\xF1\xB0\xC4\xCE\xCB\x0E\x0D\x10"
    };
    (0..random.usize(..24))
        .map(|_| if random.u8(..4) == 0 { random.u8(..) } else { likely[random.usize(..likely.len())] })
        .collect()
}

#[test]
fn seeded_programs_however_odd() {
    let mut random = Rng::with_seed(2068);
    for round in 0..4000 {
        let dialect = Dialect::ALL[round % 4];
        let mut lines = Vec::new();
        for index in 0..random.u16(1..5) {
            let body = random_line(&mut random, dialect);
            let number = if random.u8(..10) == 0 { random.u16(..17000) } else { index * 10 };
            let length = if random.u8(..20) == 0 { random.u16(..) } else { body.len() as u16 + 1 };
            let end = if dialect.is_zx81() { 0x76 } else { 0x0D };
            lines.extend([&number.to_be_bytes()[..], &length.to_le_bytes(), &body, &[end]].concat());
        }
        let variables = (0..random.usize(..3) * 40).map(|_| random.u8(..)).collect();
        let (name, autostart) =
            (random.bool().then(|| "my game".to_owned()), random.bool().then(|| random.u16(..9999)));
        assert_comes_back(&Program { dialect, lines, variables, name, autostart, warnings: Vec::new() }, "seeded");
    }
}

#[test]
fn escapes_appear_only_where_they_are_needed() {
    let texts = [
        (Dialect::Ts2068, "10 LET free=1: PRINT free;FREE;\"\\a\\::\\{16}\\{2} a \\{32}b\""),
        (Dialect::Ts2068, "10 DEF FN a(x)=VAL \"PEEK 1\"+BIN 11+BIN : GO TO 0\\{NUMBER 0x0000050000}"),
        (Dialect::Ts2068, "10 ON ERR GO TO 5: REM see\\{32}20 PRINT it"),
        (Dialect::Ts2068, "# fractions: sinclair\n10 PRINT .5,.25"),
        (Dialect::Ts2068, "# lines: as written\n20 CLS\n# length: 65535\n10 STOP\n5\n# bytes: FF00"),
        (Dialect::Ts1000, "10 IF A**2<>1 THEN PRINT \"%A\\##\"\"£\";INKEY$"),
    ];
    for (dialect, text) in texts {
        assert_eq!(list(&program(text, dialect).lines, dialect), format!("{text}\n"));
    }
}

#[test]
fn text_for_editing_has_plain_spaces_and_no_leftover_arguments() {
    let ran = program(r#"10 DEF FN a(x\{NUMBER 7})=x+1: PRINT "a   \' ": REM  b"#, Dialect::Ts2068);
    assert_eq!(list_for_editing(&ran), "10 DEF FN a(x)=x+1: PRINT \"a   \\' \": REM  b\n");
}

#[test]
fn an_empty_program_is_a_blank_page_to_edit() {
    assert_eq!(list_for_editing(&Program { lines: Vec::new(), ..program("1 CLS", Dialect::Ts2068) }), "");
}
