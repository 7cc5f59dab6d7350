//! With the real ROMs as the judge.

use fastrand::Rng;
use tsplay::{Model, Status};
use tsplay_basic::{Dialect, from_char, keywords, list, list_for_editing, variables};
use tsplay_machine::{Edit, Input};
use tsplay_tools::Emulator;

use super::program;
use crate::driver::{AtTheKeyboard, open_corpus, prompt};

fn literal(random: &mut Rng) -> String {
    let mut digits = |most: usize| (0..random.usize(1..=most)).map(|_| random.digit(10)).collect::<String>();
    let (whole, fraction, power, long) = (digits(5), digits(7), digits(1), digits(12));
    match random.u8(..8) {
        0 => whole,
        1 => long,
        2 => format!(".{fraction}"),
        3 => format!("{whole}E{power}"),
        4 => format!("{whole}.{fraction}E{}", random.i8(-28..28)),
        5 => format!("{whole}.0"),
        6 => format!("{whole}0E-1"),
        _ => format!("{whole}.{fraction}"),
    }
}

/// A line as the keys that make it: each piece is one keyword, or characters.
fn random_line(random: &mut Rng, dialect: Dialect) -> Vec<String> {
    let common = [
        "PRINT|#|;|\"TO 1\"|,|SIN|#",
        "LET|A1=|#|*|RND|+|LEN|STR$|#",
        "IF|A|<>|#|AND|NOT|B|<=|PI|THEN|GO TO|#",
        "FOR|I=|#|TO|#|STEP|-|#",
        "PRINT|AT|#|,|#|;|A$(|TO|#|)|;|INKEY$",
        "REM|1.5 PRINT \"A",
        "POKE|#|,|CODE|CHR$|USR|#",
    ];
    let later =
        ["DEF FN|f(x,a$)=|#|:|PRINT|FN|f(|BIN|101,\"\"\"\")", "BEEP|#|,|#|:|DATA|#|,|VAL$|a$|:|PRINT|INK|#|;|BIN"];
    let timex = ["ON ERR|GO TO|#|:|SOUND|#|,|STICK|(1,|FREE|)|:|ON ERR|RESET|:|DELETE|#|,|#"];
    let mut forms = common.to_vec();
    forms.extend(if dialect.is_zx81() { &["RAND|#|**|#", "UNPLOT|#|,|#"] } else { &later });
    forms.extend(timex.iter().filter(|_| dialect == Dialect::Ts2068));
    let form = forms[random.usize(..forms.len())];
    let piece = |piece: &str| match piece {
        "#" => literal(random),
        "GO TO" if dialect.is_zx81() => "GOTO".to_owned(),
        _ => piece.to_owned(),
    };
    form.split('|').map(piece).collect()
}

/// A keyword's code, from the table of spellings in the ROM itself.
fn token_in_rom(emulator: &Emulator, dialect: Dialect, word: &str) -> Option<u8> {
    let (table, codes): (u16, Vec<u8>) = match dialect {
        Dialect::Ts2068 => (0x0099, (0xA5..=0xFF).chain([0x0C, 0x7B, 0x7C, 0x7D, 0x7E, 0x7F]).collect()),
        Dialect::Spectrum => (0x0096, (0xA5..=0xFF).collect()),
        Dialect::Ts1000 | Dialect::Ts1500 => (0x0112, (0xC0..=0xFF).chain(0x40..=0x42).collect()),
    };
    let bytes: Vec<u8> = (table..table + 512).map(|address| emulator.machine().peek(address)).collect();
    let spelt = |entry: &[u8]| entry.iter().map(|code| tsplay_basic::to_char(code & 0x7F, dialect)).eq(word.chars());
    bytes.split_inclusive(|&code| code >= 0x80).zip(codes).find(|entry| spelt(entry.0)).map(|entry| entry.1)
}

/// FN's room is left as the ROM found it.
fn masked(lines: &[u8], dialect: Dialect) -> String {
    list_for_editing(&tsplay_basic::Program { lines: lines.to_vec(), ..program("1 CLS", dialect) })
}

#[test]
fn lines_entered_in_each_roms_editor_are_our_bytes() {
    for model in Model::ALL {
        let (mut emulator, dialect) = (prompt(model), model.dialect());
        let mut random = Rng::with_seed(1983);
        for _ in 0..150 {
            let pieces = random_line(&mut random, dialect);
            let codes = |piece: &String| match token_in_rom(&emulator, dialect, piece) {
                Some(token) => vec![token],
                None => piece.chars().map(|character| from_char(character, dialect).unwrap()).collect(),
            };
            let keyed: Vec<u8> = ["10".to_owned()].iter().chain(&pieces).flat_map(codes).collect();
            emulator.input(Input::Edit(Edit::Line(keyed)));
            emulator.run_seconds(0.1);
            while !emulator.machine().editor_is_idle() {
                emulator.run_seconds(0.1);
            }
            let text = format!("10 {}", pieces.join(" "));
            let (ours, roms) = (program(&text, dialect).lines, emulator.machine().basic().program);
            assert_eq!(masked(&ours, dialect), masked(roms, dialect), "{model:?}");
            assert!(ours == roms || text.contains("DEF FN"), "{model:?}: {text}");
        }
    }
}

#[test]
fn every_keyword_has_the_roms_spelling_and_code() {
    for model in Model::ALL {
        let (emulator, dialect) = (prompt(model), model.dialect());
        for word in keywords(dialect) {
            let token = token_in_rom(&emulator, dialect, word).unwrap_or_else(|| panic!("{model:?} has no {word}"));
            let line = [0, 1, 2, 0, token, if dialect.is_zx81() { 0x76 } else { 0x0D }];
            assert_eq!(tsplay_basic::spans(&line, dialect, &[])[0].spans[0].text, word);
        }
    }
}

#[test]
fn lines_typed_letter_by_letter_are_our_bytes() {
    for model in Model::ALL {
        let (mut emulator, dialect) = (prompt(model), model.dialect());
        let text = "10 let len=int (rnd*6.5)\n20 if len<>2 then goto 10\n30 print at 1,len;\"to\";val \"sqr 4\"\n";
        emulator.enter(&text.replace('\n', "{ENTER}"), 3.0);
        assert_eq!(list(emulator.machine().basic().program, dialect), list(&program(text, dialect).lines, dialect));
    }
}

#[test]
fn variables_are_shown_as_print_shows_them() {
    let mut emulator = prompt(Model::Ts2068);
    let mut random = Rng::with_seed(7);
    for _ in 0..60 {
        emulator.enter(&format!("cls: let a=-{}: print a{{ENTER}}", literal(&mut random)), 1.0);
        let shown = variables(emulator.machine().basic().variables, Dialect::Ts2068).remove(0).value;
        // The ROM's own last digit is not always the nearest.
        let printed = emulator.screen_text().remove(0);
        let [ours, roms] = [&shown, &printed].map(|text| text.parse::<f64>().unwrap());
        assert!((ours - roms).abs() <= roms.abs() * 1.1e-7, "{shown} for {printed}");
        assert_eq!((shown.find('.'), shown.split('E').nth(1)), (printed.find('.'), printed.split('E').nth(1)));
    }
}

#[test]
fn pelmanisms_page_runs_as_it_is() {
    for name in ["pelmanism.page.md", "pelmanism.published.bas"] {
        let mut emulator = open_corpus(&format!("pages/{name}"));
        emulator.run_seconds(3.0);
        emulator.assert_shows("PRESS ANY KEY");
        emulator.enter("x80", 1.0);
        let card = emulator.screen_text()[3].chars().nth(4).unwrap();
        assert!(card != ' ' && emulator.activity().report.is_none(), "{}", emulator.text());
    }
}

#[test]
fn pitchers_page_gets_through_a_whole_innings() {
    for name in ["pitcher.page.txt", "pitcher.published.bas"] {
        let mut emulator = open_corpus(&format!("pages/{name}"));
        let mut seen = String::new();
        // The second innings starts once both sides are out.
        for _ in 0..400 {
            emulator.enter("u{ENTER}", 1.0);
            assert_eq!(emulator.activity().report, None);
            seen += &emulator.text();
            if seen.split_once("The computer team is out!").is_some_and(|(_, after)| after.contains("Your innings")) {
                break;
            }
        }
        let (first, second) = seen.split_once("The computer team is out!").unwrap();
        assert!(first.contains("At the end of innings 1") && second.contains("Your innings"));
    }
}

#[test]
fn banners_prints() {
    let mut emulator = open_corpus("pages/banners.published.bas");
    emulator.enter("HI{ENTER}", 60.0);
    emulator.assert_shows("BANNERS");
    assert_eq!(emulator.activity().status, Status::Waiting);
    assert!(emulator.paper.iter().flatten().any(|&dots| dots == 0xFF));
}
