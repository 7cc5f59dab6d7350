//! Text as people save it gives the same program as clean text.

use tsplay_basic::Dialect::Ts2068;
use tsplay_basic::{compile, looks_like_listing};
use tsplay_formats::text::decode;

use super::{program, warns};

const CLEAN: &str = r#"10 REM a short test of what happens to a listing on its way
20 FOR i=1 TO 100 STEP 16: PRINT AT 1,i;"it's a long string, with 2 commas, in it";: NEXT i
30 IF a<=1 AND b$<>"x" THEN GO TO 160
40 DATA 1,22,333,4444,55555,1,22,333,4444,55555,1,22,333,4444,55555
160 GO SUB 10: PRINT INK 2;INT (RND*10);" - the end"
170 STOP
"#;

fn assert_same(text: &str) {
    let (clean, got) = (program(CLEAN, Ts2068), compile(text, None).unwrap_or_else(|e| panic!("{}\n{text}", e[0])));
    assert_eq!(tsplay_basic::list(&got.lines, got.dialect), CLEAN, "from:\n{text}");
    assert_eq!(got.lines, clean.lines);
}

fn word_wrapped(text: &str, width: usize, indent: &str) -> String {
    let mut wrapped = String::new();
    for line in text.lines() {
        let mut column = 0;
        for word in line.split(' ') {
            if column > 0 && column + 1 + word.len() > width {
                wrapped += &format!("\n{indent}");
                column = indent.len();
            } else if column > 0 {
                wrapped.push(' ');
                column += 1;
            }
            wrapped += word;
            column += word.len();
        }
        wrapped.push('\n');
    }
    wrapped
}

/// Cuts every row at one column, as a screen does.
fn cut(text: &str, width: usize) -> String {
    let rows = text.lines().map(|line| line.chars().collect::<Vec<_>>());
    rows.flat_map(|row| row.chunks(width).map(|part| String::from_iter(part) + "\n").collect::<Vec<_>>()).collect()
}

#[test]
fn real_programs_survive_flattening_and_wrapping() {
    let programs = super::corpus();
    let mut spoilt = Vec::new();
    for (name, original) in programs {
        let listing = tsplay_basic::list(&original.lines, original.dialect);
        let (comments, rows): (Vec<_>, Vec<_>) = listing.split_inclusive('\n').partition(|row| row.starts_with('#'));
        if comments.iter().any(|row| !row.starts_with("# fractions")) {
            continue;
        }
        let text = rows.concat();
        let forms = [
            ("flat", text.split_whitespace().collect::<Vec<_>>().join(" ")),
            ("cut at 32", cut(&text, 32)),
            ("cut at 80", cut(&text, 80)),
            ("wrapped at 40", word_wrapped(&text, 40, "")),
            ("wrapped at 72", word_wrapped(&text, 72, "     ")),
        ];
        // Machine code has runs too long to wrap, and spaces that mean something.
        let is_code = text.lines().any(|row| row.matches("\\{").count() > 150);
        for (form, text) in forms.into_iter().take(if is_code { 3 } else { 5 }) {
            let again = compile(&(comments.concat() + &text), Some(original.dialect));
            if !again.is_ok_and(|again| again.lines == original.lines) {
                spoilt.push(format!("{name}, {form}"));
            }
        }
    }
    // Each has a line that is not BASIC straight after a REM, and nothing shows where the REM ends.
    assert_eq!(spoilt, ["2068art.tap, flat", "koledy2023.tap, flat"]);
}

#[test]
fn labels_stand_for_line_numbers() {
    let labelled = "# a comment\n@top: PRINT \"\\@top\": GO SUB @sub_1\n\nGO TO @top\n@sub_1:\nRETURN\n";
    assert!(looks_like_listing(labelled));
    let numbered = "10 PRINT \"@top\": GO SUB 14\n12 GO TO 10\n14 RETURN";
    assert_eq!(program(labelled, Ts2068).lines, program(numbered, Ts2068).lines);
    let error = super::first_error("@a: CLS\nGO TO @b", None);
    assert_eq!((error.row, error.column, &error.message[..]), (2, 7, "No line has the label @b."));
}

#[test]
fn line_ends_encodings_and_typography() {
    assert_same(&CLEAN.replace('\n', "\r\n"));
    assert_same(&CLEAN.replace('\n', "\r"));
    assert_same(&CLEAN.replace('\n', "  \n\n"));
    assert_same(&format!("\u{FEFF}{}", CLEAN.replace(' ', "\u{A0}")));
    assert_same(&CLEAN.replace(";\"", ";“").replace('"', "”").replace('\'', "’").replace('-', "–").replace("<=", "≤"));
    let utf16: Vec<u8> = format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_same(&decode(&utf16).unwrap());
    assert_eq!(program("1 PRINT \"a “b”\"", Ts2068).lines, program("1 PRINT \"a \"\"b\"\"\"", Ts2068).lines);
}

#[test]
fn case_and_spelling() {
    assert_same(&CLEAN.to_lowercase());
    assert_same(&CLEAN.replace("GO TO", "GOTO").replace("GO SUB", "Gosub").replace(": ", " :").replace("T (", "T("));
}

#[test]
fn titles_prose_and_fences() {
    assert_same(&format!("My Game\n=======\nBy me, 1984.\n\n{CLEAN}"));
    assert_same(&format!("{CLEAN}\nHave fun with it.\nIf it fails, write in."));
    assert_same(&format!("# Game\n\nTry `RUN`:\n\n```\n1 RUN\n```\n\n```basic\n{CLEAN}```\n\n2 print runs were made."));
    assert_same(&format!("Line\n10 GO TO 5 is odd.\nSource Code\n{CLEAN}"));
    assert!(warns(&program(&format!("{CLEAN}Have fun."), Ts2068), "left out"));
}

#[test]
fn flattened_listings() {
    let flat = CLEAN.replace('\n', " ");
    assert_same(&flat);
    assert_same(&format!("A title {flat}"));
    assert_same(&flat.to_lowercase());
    assert_same(&word_wrapped(&flat, 120, ""));
    assert!(warns(&program(&flat, Ts2068), "run together"));

    let mention = program("10 REM see 500 PRINT it 20 PRINT \"30 STOP\" 40 STOP", Ts2068);
    assert_eq!(mention.lines, program("10 REM see 500 PRINT it\n20 PRINT \"30 STOP\"\n40 STOP", Ts2068).lines);
    assert_eq!(tsplay_basic::lines(&mention.lines, Ts2068).count(), 3);
}

#[test]
fn wrapped_lines() {
    for width in 24..80 {
        assert_same(&word_wrapped(CLEAN, width, "    "));
    }
    for width in [32, 40, 64] {
        assert_same(&cut(CLEAN, width));
    }
    assert_same(&word_wrapped(CLEAN, 50, ""));
    assert_same(&CLEAN.replace("long str", "long s\\\ntr").replace("333,4", "333,\\\n4"));
}

#[test]
fn lines_out_of_order_repeated_or_deleted() {
    let reversed: String = CLEAN.lines().rev().map(|line| format!("{line}\n")).collect();
    assert_same(&reversed);
    assert!(warns(&program(&reversed, Ts2068), "out of order"));
    let repeated = format!("30 CLS\n35 CLS\n35\n{CLEAN}");
    assert_same(&repeated);
    assert!(warns(&program(&repeated, Ts2068), "replaces an earlier line 30"));
}

#[test]
fn a_line_may_begin_with_a_colon() {
    let table = [
        ("10 PRINT 1\n20:\n30:\n40 STOP", "10 PRINT 1\n20 :\n30 :\n40 STOP\n"),
        ("10 REM a\n20:\n30 PRINT 1;\n40: CLS\n50 STOP", "10 REM a\n20 :\n30 PRINT 1;\n40 : CLS\n50 STOP\n"),
        ("10 GO TO\n20: STOP\n30 STOP", "10 GO TO 20: STOP\n30 STOP\n"),
        ("10 CLS :\\  \n  STOP", "10 CLS : STOP\n"),
    ];
    for (text, listed) in table {
        assert_eq!(tsplay_basic::list(&program(text, Ts2068).lines, Ts2068), listed);
    }
}

#[test]
fn only_numbered_basic_looks_like_a_listing() {
    for text in [CLEAN, "1 cls", "10 PRNT \"a\"", "Title 10 CLS 20 STOP"] {
        assert!(looks_like_listing(text), "{text}");
    }
    for text in ["", "404 Not Found", "Type LOAD and press ENTER.\n1. Press play\n2 players can join."] {
        assert!(!looks_like_listing(text), "{text}");
    }
}

#[test]
fn no_text_causes_a_panic() {
    let pieces = [
        "10 ",
        "20",
        "\n",
        "\r",
        " ",
        "\"",
        "“",
        "\\",
        "\\{",
        "}",
        "{",
        "%",
        "#",
        "REM ",
        "PRINT ",
        "VAL ",
        "BIN ",
        "DEF FN ",
        "(",
        ")",
        ":",
        "1e",
        "99999999999",
        ".",
        "-",
        "a",
        "$",
        "é",
        "😀",
        "---",
        "title:",
        "```",
        "Source Code",
        "NUMBER ",
        "0x",
        "[UDG-",
        "# bytes: ",
        "# length: 1",
        "2Ah",
        "THEN",
        "GO",
        "…",
        "\u{E0EA}",
        "SAVE a$ LINE 1",
        "Auto ",
        "Var a$: Str = ",
        "Var ab: Num",
        "Array(1) = ",
        "\\#0",
        "\\{a1",
        "{+1}",
        "{INK ",
        "@a:",
        "GO TO @a",
        "\n10 CLS\n20 RUN\n",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(..16)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        for dialect in [None, Some(tsplay_basic::Dialect::Ts1000)] {
            if let Err(errors) = compile(&text, dialect) {
                assert!(errors[0].row as usize <= text.matches(['\n', '\r']).count() + 1, "{text:?}");
            }
            let spans = tsplay_basic::highlight(&text, dialect.unwrap_or(Ts2068));
            assert_eq!(spans.iter().map(|span| &span.text[..]).collect::<String>(), text);
        }
    }
}

/// A search from each piece to the end of such a text would take hours.
#[test]
fn a_listing_at_the_limit_is_read_whatever_it_repeats() {
    const LIMIT: usize = 2 << 20;
    let indented = " ".repeat(LIMIT / 2) + "x ";
    let table = [
        ("10 CLS 20 CLS 30 PRINT ", "1", "too big"),
        ("10 PRINT ", "THENCLS", "too big"),
        ("10 PRINT ", "THEN ", "must start with a keyword"),
        ("10 PRINT ", "\\{ 1 \\{1}", "not an escape"),
        ("10 PRINT VAL \"", "1PI", "no closing quote"),
        ("10 PRINT \"", "\\\\\\\n", "no closing quote"),
        ("@a: CLS\nPRINT ", "@a-", "too big"),
        ("10 PRINT \"", "{A}", "no closing quote"),
        ("10 PRINT BIN ", "1 ", "too big"),
        ("10 PRINT ", "\\{i1", "not an escape"),
        (&indented, "Source Code ", "no BASIC"),
    ];
    for (start, piece, fault) in table {
        let text = format!("{start}{}", piece.repeat((LIMIT - start.len()) / piece.len()));
        let errors = compile(&text, Some(Ts2068)).unwrap_err();
        assert!(errors.iter().any(|error| error.message.contains(fault)), "{piece}: {}", errors[0]);
    }
    let padded = |size: usize| compile(&format!("10 STOP{}", " ".repeat(size - 7)), None);
    assert!(padded(LIMIT).is_ok() && padded(LIMIT + 1).unwrap_err()[0].message.contains("limit of 2 MB"));
}
