//! Listings in the forms of other tools. The input is put inside each form, which chance alone would seldom reach.
#![no_main]

use tsplay_basic::{self as basic, Dialect};
use tsplay_engine::contents::choose_part;

/// What goes before the input, and after it.
const FORMS: [(&str, &str); 13] = [
    ("", ""),
    ("Check 0123ABCD\nAuto ", "\n10 STOP"),
    ("Var ", "\n10 STOP"),
    ("Var a: NumArray(", "\n10 STOP"),
    ("Var a: NumFOR = ", "\n10 STOP"),
    ("Var a$: StrArray(2, 3) = \"", "\"\n10 STOP"),
    ("10 PRINT \"\\{i2", "}\""),
    ("# braces: bas2tap\n10 PRINT \"{", "}\""),
    ("10 PRINT \"{+1}", "\""),
    ("10 PRINT BIN 1 ", " 1.5 E 2"),
    ("@a: GO TO @", "\n@b: RUN @a"),
    ("10 CLS\n20 SAVE \"a\"\n", "\n10 PRINT\n20 STOP"),
    ("```\n10 CLS\n```\n", "\n```\n10 STOP\n```"),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [form, machine, rest @ ..] = bytes else { return };
    let (before, after) = FORMS[usize::from(*form) % FORMS.len()];
    let text = format!("{before}{}{after}", String::from_utf8_lossy(rest));
    let dialect = Dialect::ALL.get(usize::from(machine % 8)).copied();
    _ = basic::compile(&text, dialect);
    _ = basic::compile_as_for_format_1(&text, dialect);
    let listing = basic::compile_all(&text, dialect);
    _ = choose_part(&listing, Some("2"));
    for part in &listing.parts {
        assert!(text.get(part.span.clone()).is_some());
        if let Ok(program) = &part.program {
            let again = basic::compile(&basic::list_program(program), None).unwrap();
            assert_eq!((&again.lines, &again.variables), (&program.lines, &program.variables));
        }
    }
});
