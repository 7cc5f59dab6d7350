//! The label mode of zmakebas.

use fastrand::Rng;
use tsplay_basic::Dialect::{Spectrum, Ts2068};
use tsplay_basic::list;

use super::{first_error, program, programs_on, warns};
use crate::common;

#[test]
fn rows_are_joined_before_they_are_numbered() {
    let table = [
        ("@top:\nprint \"AB\";\\\n  \"CD\"", "10 PRINT \"AB\";\"CD\"\n"),
        ("@a: data 1,\\  \n  2: print \"x\\\ny\"\ngo to @a", "10 DATA 1,2: PRINT \"xy\"\n12 GO TO 10\n"),
        ("# not joined\\\n@a: cls", "10 CLS\n"),
        ("@a: print 1\n@a-b: go to @a-b: go to @a-1", "10 PRINT 1\n12 GO TO 12: GO TO 10-1\n"),
        ("100 cls\n@a:\nprint\n500 go sub @b\n@b: 900 go to @a", "100 CLS\n102 PRINT\n500 GO SUB 900\n900 GO TO 102\n"),
        ("A game.\n\n```\n@a:\ngo to @a\n```\nThe end.", "10 GO TO 10\n"),
        ("@a: cls\nrem Source Code 1984\nstop", "10 CLS\n12 REM Source Code 1984\n14 STOP\n"),
    ];
    for (text, numbered) in table {
        assert_eq!(list(&program(text, Ts2068).lines, Ts2068), numbered, "{text}");
    }
}

#[test]
fn a_wrong_label_is_named() {
    let twice = first_error("@a: cls\n@a: stop", None);
    assert_eq!((twice.row, &twice.message[..]), (2, "The label @a is on an earlier line too."));
    let address = program("@a: print \"me@home\"", Ts2068);
    assert_eq!(list(&address.lines, Ts2068), "10 PRINT \"me@home\"\n");
    assert!(warns(&address, "@home"));
}

#[test]
fn seeded_listings_are_the_bytes_that_zmakebas_makes() {
    let folder = tempfile::tempdir().unwrap();
    let (source, tape) = (folder.path().join("a.bas"), folder.path().join("a.tap"));
    let mut random = Rng::with_seed(1998);
    for _ in 0..100 {
        let names = ["@a", "@A", "@a_1", "@main-loop", "@x.y", "@10"];
        let mut text = String::new();
        for name in names {
            text += &format!(
                "{}{name}:{}",
                ["", "  ", "\t"][random.usize(..3)],
                ["", " ", "\n", "\n\n"][random.usize(..4)]
            );
            for _ in 0..random.usize(1..4) {
                let label = names[random.usize(..names.len())];
                text += &match random.u8(..7) {
                    0 => format!("go to {label}\n"),
                    1 => format!("if x=1 then \\\n   go sub {label}: cls\n"),
                    2 => format!("print \"a\\\n  b\\@\";\\\n\t\"{label} \"\n"),
                    3 => format!("data 1,\\\n2,\"c\": restore {label}\n"),
                    4 => "cls\n# a comment\n".to_owned(),
                    5 => format!("rem see {label}\n"),
                    _ => "let x=1:\\\n let y=2\n\n".to_owned(),
                };
            }
        }
        std::fs::write(&source, &text).unwrap();
        assert!(common::program("zmakebas").arg("-lo").arg(&tape).arg(&source).status().unwrap().success(), "{text}");
        let theirs = programs_on(&std::fs::read(&tape).unwrap(), "a.tap").remove(0).lines;
        assert_eq!(list(&program(&text, Spectrum).lines, Spectrum), list(&theirs, Spectrum), "{text}");
    }
}
