//! The sequences in braces that bas2tap reads.

use fastrand::Rng;
use tsplay_basic::Dialect::Ts2068;
use tsplay_basic::{compile, lines, list};

use super::{program, warns};

/// The bytes in the string of the first line, which is a PRINT.
fn printed(string: &str, above: &str, below: &str) -> Vec<u8> {
    let got = compile(&format!("{above}\n10 PRINT \"{string}\"\n{below}"), None).unwrap();
    let body = lines(&got.lines, Ts2068).next().unwrap().1;
    body[2..body.len() - 1].to_vec()
}

/// The blocks are those on the Spectrum's keys 1 to 8, without and with CAPS SHIFT.
const SEQUENCES: [(&str, &[u8]); 12] = [
    ("{-1}{-2}{-3}{-4}{-5}{-6}{-7}{-8}", &[0x81, 0x82, 0x83, 0x84, 0x85, 0x86, 0x87, 0x80]),
    ("{+1}{+2}{+3}{+4}{+5}{+6}{+7}{+8}", &[0x8E, 0x8D, 0x8C, 0x8B, 0x8A, 0x89, 0x88, 0x8F]),
    ("{A}{u}", &[0x90, 0xA4]),
    ("{(C)}", &[0x7F]),
    ("{CODE}{cat}", &[0xAF, 0xCF]),
    ("{0D}", &[13]),
    ("{10}{02}", &[16, 2]),
    ("{INK 2}{paper 7}{FLASH1}", &[16, 2, 17, 7, 18, 1]),
    ("{BRIGHT 1}{INVERSE 0}{OVER 1}", &[19, 1, 20, 0, 21, 1]),
    ("{AT 10, 5}", &[22, 10, 5]),
    ("{TAB 9,0}", &[23, 9, 0]),
    ("{TAB 010}", &[23, 10, 0]),
];

#[test]
fn each_sequence_is_its_bytes() {
    for (text, bytes) in SEQUENCES {
        assert_eq!(printed(text, "", "20 GOTO 10"), bytes, "{text}");
    }
    assert_eq!(printed(r"{+8}{+8}{+8}\a{V}\", "", ""), b"\x8F\x8F\x8F\\a{V}\\");
    let got = program("10 {INK 2}REM {C9}RND\n20 PRINT USR 23760", Ts2068);
    assert_eq!(lines(&got.lines, Ts2068).next().unwrap().1, b"\x10\x02\xEA\xC9RND");
    assert!(warns(&got, "bas2tap"));
}

#[test]
fn a_letter_in_braces_is_a_udg_only_if_something_shows_it() {
    assert_eq!(printed("{A}", "", "20 POKE USR \"a\",1"), [0x90]);
    assert_eq!(printed("{A}", "", "20 PRINT CODE \"{B}\""), [0x90]);
    assert_eq!(printed("{A}", "# braces: bas2tap", ""), [0x90]);
    assert_eq!(printed("{A}", "", ""), b"{A}");
    assert!(warns(&program("10 PRINT \"{A}\"", Ts2068), "# braces: bas2tap"));
}

#[test]
fn ordinary_braces_stay_braces() {
    for text in ["{}", "{hello}", "{1,2,3}", "{1} or {2}", "Press {A} or {B}", "{3D}", "{-1} {0} {x,y}", "{CAT}"] {
        assert_eq!(printed(text, "", ""), text.as_bytes());
    }
    assert_eq!(printed("{+3}{16}", "# braces: text", ""), b"{+3}{16}");
    assert_eq!(printed("{+3}\\{65}", "", ""), b"{+3}A");
    assert_eq!(printed("{-1}\\a\\b", "", ""), b"{-1}\x90\x91");
    let timex = program("10 { GO TO 20: } 7,56", Ts2068);
    assert_eq!(list(&timex.lines, Ts2068), "10 ON ERR GO TO 20: SOUND 7,56\n");
}

#[test]
fn seeded_strings_are_read_as_sequences_and_listed_as_text() {
    let mut random = Rng::with_seed(1998);
    for _ in 0..500 {
        let (mut text, mut bytes) = (String::new(), Vec::new());
        for _ in 0..random.usize(1..6) {
            let (sequence, codes) = SEQUENCES[random.usize(..SEQUENCES.len())];
            let (letter, byte) = (random.alphanumeric(), random.u8(..));
            text += &format!("{sequence}{letter}{{{byte:02x}}}");
            bytes.extend([codes, &[letter as u8, byte]].concat());
        }
        assert_eq!(printed(&text, "", ""), bytes, "{text}");
        // A program that prints those very braces must come back from its listing.
        let literal = program(&format!("# braces: text\n10 PRINT \"{text}\""), Ts2068).lines;
        assert_eq!(printed(&text, "# braces: text", ""), text.as_bytes());
        assert_eq!(program(&list(&literal, Ts2068), Ts2068).lines, literal, "{text}");
    }
}
