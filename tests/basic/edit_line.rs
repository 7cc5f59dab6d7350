//! Lines typed letter by letter into the ROM's editor.

use tsplay_basic::Dialect::{self, Ts1000, Ts2068};
use tsplay_basic::{from_char, tokenize_edit_line};

use super::program;

fn typed(text: &str, dialect: Dialect) -> Vec<u8> {
    tokenize_edit_line(&text.chars().map(|c| from_char(c, dialect).unwrap()).collect::<Vec<_>>(), dialect, &[])
}

#[test]
fn spelt_keywords_become_tokens_and_stay_so() {
    let table: [(Dialect, &str, &[u8]); 12] = [
        (Ts2068, "print \"hi to  you\"", b"\xF5\"hi to  you\""),
        (Ts2068, "10 goto 10", b"10\xEC10"),
        (Ts2068, "10 For i=1 to 9 step 2: print int (rnd*6); pi", b"10\xEBi=1\xCC9\xCD2:\xF5\xBA(\xA5*6);\xA7"),
        (Ts2068, "if a<>b then rem print  it", b"\xFAa\xC9b\xCB\xEAprint  it"),
        (Ts2068, "1 on err reset : delete 5,9: print free", b"1\x7B\x7F:\x0C5,9:\xF5\x7E"),
        (Ts2068, "load \"\"code", b"\xEF\"\"\xAF"),
        (Ts2068, "let pi=3: print pi,len", b"\xF1pi=3:\xF5pi,len"),
        (Ts2068, "print \"\\a\";bin 11", b"\xF5\"\\a\";\xC411"),
        (Ts2068, "letter=5", b"letter=5"),
        (Ts2068, "20", b"20"),
        (Ts1000, "10 print \"a\"\"\";2**pi", b"\x1D\x1C\xF5\x0B\x26\xC0\x0B\x19\x1E\xD8\x42"),
        (Ts1000, "if ink>=a then fast", b"\xFA\x2E\x33\x30\xDC\x26\xDE\xE5"),
    ];
    for (dialect, text, bytes) in table {
        assert_eq!(typed(text, dialect), bytes, "{text}");
        assert_eq!(tokenize_edit_line(bytes, dialect, &[]), bytes, "{text}, again");
    }
}

#[test]
fn a_line_typed_with_the_authentic_keys_is_unchanged() {
    let lines: [&[u8]; 4] =
        [b"  10 \xF5 pi; rnd ;len-1;to", b"\xF1my to=stop+in1", b"\xF5\xB0\"pi\";\"\x10\x22\"", b"5\xEA print \xF5"];
    let names = program("10 LET pi=1: LET rnd=2: LET len=3", Ts2068).lines;
    for line in lines {
        assert_eq!(tokenize_edit_line(line, Ts2068, &names), line);
    }
}

#[test]
fn words_added_after_edit_are_tokenised() {
    assert_eq!(tokenize_edit_line(b"10\xF5a: goto rnd", Ts2068, &[]), b"10\xF5a:\xEC\xA5");
    let names = program("10 LET pi=3", Ts2068).lines;
    assert_eq!(tokenize_edit_line(b"20\xF5pi*rnd", Ts2068, &names), b"20\xF5pi*\xA5");
}
