//! Numbers with spaces in them, or in another base; and bytes in hexadecimal.

use fastrand::Rng;
use tsplay::Model;
use tsplay_basic::Dialect::{Ts1000, Ts2068};
use tsplay_basic::{Item, from_char, items, lines, number_value};
use tsplay_machine::{Edit, Input};

use super::{body, program, warns};
use crate::driver::prompt;

#[test]
fn spaces_and_other_bases() {
    let table = [
        ("BIN 1111 0000", "BIN 11110000"),
        ("bin 1 0,BIN 1 1", "BIN 10,BIN 11"),
        ("0x1F+$5c00+BIN 0xFF", "31+23552+255"),
        ("%101", "BIN 101"),
    ];
    for (text, usual) in table {
        assert_eq!(body(&format!("PRINT {text}"), Ts2068), body(&format!("PRINT {usual}"), Ts2068), "{text}");
    }
    assert_eq!(body("PRINT a0x1;\"0x1 1.5 2\": REM %1", Ts2068), b"\xF5a0x1;\"0x1 1.5 2\":\xEA%1");
    assert!(warns(&program("10 LET A=10 25", Ts1000), "the one number 1025"));
}

#[test]
fn seeded_spaces_in_a_number_are_read_as_each_rom_reads_them() {
    let mut random = Rng::with_seed(240);
    for model in Model::ALL {
        let (mut emulator, dialect, mut accepted) = (prompt(model), model.dialect(), 0);
        let value = |program: &[u8]| match items(lines(program, dialect).next()?.1, dialect)[1..] {
            [Item::Number(value)] => Some(value),
            _ => None,
        };
        for _ in 0..60 {
            let forms = ["125", "12.75", ".125", "12E10", "1.5E-11", "BIN1011"];
            let form = forms[random.usize(..forms.len() - usize::from(dialect.is_zx81()))];
            let (bin, digits) = form.strip_prefix("BIN").map_or(("", form), |digits| ("BIN ", digits));
            let spaced: String = digits.chars().map(|c| format!("{c}{}", ["", "", " "][random.usize(..3)])).collect();
            let codes = |text: &str| text.chars().map(|c| from_char(c, dialect).unwrap()).collect::<Vec<_>>();
            let keywords = &[0xF5, 0xC4][..1 + usize::from(!bin.is_empty())];
            for keyed in [codes("10"), [&codes("10"), keywords, &codes(&spaced)].concat()] {
                emulator.input(Input::Edit(Edit::Line(keyed)));
                emulator.run_seconds(0.1);
                while !emulator.machine().editor_is_idle() {
                    emulator.run_seconds(0.1);
                }
            }
            // The ROM keeps the spaces, so only the hidden number says what it read.
            let line = lines(emulator.machine().basic().program, dialect).next();
            let roms = line.map(|(_, body)| number_value(&body[body.len() - 5..], dialect));
            assert_eq!(value(&program(&format!("10 PRINT {bin}{spaced}"), dialect).lines), roms, "{model:?}: {spaced}");
            accepted += usize::from(roms.is_some());
        }
        assert!(accepted > 20, "{model:?}");
    }
}

#[test]
fn a_byte_in_hexadecimal_needs_no_other_escape_on_a_ts1000() {
    assert_eq!(body(r"REM \C9", Ts1000), [0xEA, 0xC9]);
    assert_eq!(body(r"REM \3e\c9", Ts1000), [0xEA, 0x3E, 0xC9]);
    assert_eq!(body(r"REM A\3EB\C9", Ts1000), [0xEA, 0x26, 0x3E, 0x27, 0xC9]);
    // To zmakebas this is an inverse 1 and a plain A.
    assert_eq!(body(r#"PRINT "\1A""#, Ts1000), [0xF5, 0x0B, 0x9D, 0x26, 0x0B]);
    assert!(warns(&program(r#"1 PRINT "\1A""#, Ts1000), "hexadecimal"));
}
