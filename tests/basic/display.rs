//! Listings, variables and characters as they are shown.

use tsplay_basic::Dialect::{self, Spectrum, Ts1000, Ts2068};
use tsplay_basic::SpanKind::{Comment, Escape, Glyph, Keyword, Number, String as Quoted, Text};
use tsplay_basic::{Span, SpanKind, from_char, highlight, keywords, spans, to_char, variables};

use super::{body, program};

fn kinds(spans: &[Span]) -> Vec<(SpanKind, &str)> {
    spans.iter().filter(|span| span.text != " ").map(|span| (span.kind, &span.text[..])).collect()
}

#[test]
fn a_listing_draws_udgs_and_blocks() {
    let udgs: Vec<u8> = (0..168).collect();
    let listed = spans(&program(r#"5 PRINT .5;"\b\'.\{16}\{2}  ": REM x"#, Spectrum).lines, Ts2068, &udgs).remove(0);
    let expected = [
        (Keyword, "PRINT"),
        (Number, ".5"),
        (Text, ";"),
        (Quoted, "\""),
        (Glyph, r"\b"),
        (Glyph, r"\'."),
        (Escape, r"\{16}\{2}"),
        (Quoted, "  \""),
        (Text, ": "),
        (Keyword, "REM"),
        (Comment, " x"),
    ];
    assert_eq!((listed.number, kinds(&listed.spans)), (5, expected.to_vec()));
    let pictures: Vec<_> = listed.spans.iter().filter_map(|span| span.rows).collect();
    assert_eq!(pictures, [[8, 9, 10, 11, 12, 13, 14, 15], [0xF0, 0xF0, 0xF0, 0xF0, 15, 15, 15, 15]]);
}

#[test]
fn the_ts1000s_graphics_are_drawn_as_its_font_has_them() {
    let rom = crate::common::read_rom("ts1000.rom");
    for code in (1..=10).chain(0x80..=0x8A) {
        let listed = spans(&[0, 1, 3, 0, 0xEA, code, 0x76], Ts1000, &[]).remove(0);
        let font = &rom[0x1E00 + usize::from(code & 0x3F) * 8..][..8];
        let expected: Vec<u8> = font.iter().map(|row| if code >= 0x80 { !row } else { *row }).collect();
        assert_eq!(listed.spans.last().unwrap().rows.unwrap()[..], expected, "{code:02X}");
    }
}

#[test]
fn source_is_highlighted_past_an_error() {
    let expected = [
        (Number, "10"),
        (Text, " x="),
        (Number, "1"),
        (Text, ": "),
        (Keyword, "print"),
        (Quoted, "“a"),
        (Escape, r"\a"),
    ];
    assert_eq!(kinds(&highlight(r"10 x=1: print “a\a", Ts2068)), expected);
    assert_eq!(kinds(&highlight("# name: a", Ts2068)), [(Comment, "# name: a")]);
}

#[test]
fn each_machine_has_its_own_keywords() {
    let has = |dialect, word| keywords(dialect).contains(&word);
    assert!(has(Ts2068, "ON ERR") && !has(Spectrum, "ON ERR") && has(Spectrum, "GO TO"));
    assert!(has(Ts1000, "GOTO") && has(Ts1000, "UNPLOT") && !has(Ts1000, "BEEP"));
}

#[test]
fn characters_go_both_ways() {
    for (dialect, codes) in [(Ts2068, 0x20..0x80), (Ts2068, 0x81..0x90), (Ts1000, 0..0x40), (Ts1000, 0x80..0x8B)] {
        codes.for_each(|code| assert_eq!(from_char(to_char(code, dialect), dialect), Some(code)));
    }
    assert_eq!([0x60, 0x7F, 0x83].map(|code| to_char(code, Ts2068)), ['£', '©', '▀']);
    assert_eq!([0x01, 0x87, 0xA6].map(|code| to_char(code, Ts1000)), ['▘', '▗', 'A']);
    assert_eq!(['a', '”', '!', '\n'].map(|c| from_char(c, Ts1000)), [Some(0x26), Some(0x0B), None, Some(0x76)]);
}

fn shown(bytes: &[u8], dialect: Dialect) -> Vec<String> {
    variables(bytes, dialect).iter().map(|variable| format!("{}={}", variable.name, variable.value)).collect()
}

#[test]
fn every_kind_of_variable() {
    let area = [
        &b"\x61\0\xFF\xFB\xFF\0"[..],
        b"\xA8i\xB2\x81\x40\0\0\0",
        b"\xE9\0\0\x01\0\0\0\0\x09\0\0\0\0\x02\0\0\x0A\0\x02",
        b"\x42\x03\0hi\x90",
        b"\x83\x0D\0\x01\x02\0\0\0\x07\0\0\0\0\x08\0\0",
        b"\xC4\x09\0\x02\x02\0\x02\0abcd",
        b"\x80",
    ]
    .concat();
    let expected = ["a=-5", "hi2=1.5", "i=1 (TO 9 STEP 2)", r#"b$="hi\a""#, "c(2)=7, 8", r#"d$(2,2)="ab", "cd""#];
    assert_eq!(shown(&area, Ts2068), expected);
    (0..area.len()).for_each(|length| assert!(shown(&area[..length], Ts2068).len() <= expected.len()));
    assert_eq!(shown(b"\x66\x84\x20\0\0\0\x46\x01\0\x3F\x80", Ts1000), ["A=10", "A$=\"Z\""]);
    assert!(shown(&[&b"\x41\xE8\x03"[..], &[b'x'; 1000]].concat(), Ts2068)[0].ends_with("x…"));
}

#[test]
fn numbers_print_as_basic_prints_them() {
    for literal in ["0", "100", "0.5", ".001", "3.1415927", "12345678", "1E+8", "1.2345679E+20", "1E-6", ".00001"] {
        let line = body(&format!("PRINT {literal}"), Ts2068);
        assert_eq!(shown(&[b"a", &line[line.len() - 5..]].concat(), Ts2068), [format!("a={literal}")]);
    }
}
