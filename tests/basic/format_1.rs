//! States of format 1 need each listing to compile as it did then, misreadings and all.

use tsplay_basic::Dialect::{Ts1000, Ts2068};
use tsplay_basic::compile_as_for_format_1;

use super::program;

#[test]
fn no_later_rule_changes_the_bytes() {
    // Each text, and one that says plainly how it was read then.
    let table = [
        ("@top:\nprint \"AB\";\\\n  \"CD\"", "10 PRINT \"AB\";12\"CD\"", Ts2068),
        ("10 PRINT BIN 1111 0000", "10 PRINT BIN 1111\\{NUMBER 15}0000", Ts2068),
        ("Auto 20\nVar k: Num = 7\n10 STOP\n20 STOP", "10 STOP\n20 STOP", Ts2068),
        ("# braces: bas2tap\n10 PRINT \"{+3}{A}\"", "# braces: text\n10 PRINT \"{+3}{A}\"", Ts2068),
        ("10 PRINT \"{1}\"", "10 PRINT \"\\{1}\"", Ts2068),
        ("10 PRINT \"\\#065\"", "10 PRINT \"\\\\#065\"", Ts2068),
        ("10 PRINT 1\n20 PRINT 2\n10 PRINT 3\n15 PRINT 4", "10 PRINT 3\n15 PRINT 4\n20 PRINT 2", Ts2068),
        ("10 REM a\n20:\n30 STOP", "10 REM a 20:\n30 STOP", Ts2068),
        ("1 REM \\C9", "1 REM %C9", Ts1000),
    ];
    for (text, plainly, dialect) in table {
        let (old, meant) = (compile_as_for_format_1(text, Some(dialect)).unwrap(), program(plainly, dialect));
        assert_eq!((&old.lines, &old.variables, old.autostart), (&meant.lines, &meant.variables, None), "{text}");
        let new = program(text, dialect);
        assert_ne!((new.lines, new.variables), (old.lines, old.variables), "{text}");
    }
}
