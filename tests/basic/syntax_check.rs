//! The proofreader refuses the lines that each ROM's editor refuses, and no others.

use fastrand::Rng;
use tsplay::Model;
use tsplay_basic::{Dialect, compile, from_char, lines};
use tsplay_machine::{Edit, Input};
use tsplay_proofreader::{Severity, proofread};
use tsplay_tools::Emulator;

use crate::driver::prompt;

/// Sound lines, as the pieces that are changed at random.
const FOR_ALL: [&str; 14] = [
    "PRINT AT 1 , n ; \"a\" ; TAB 3 ; a$ ( 1 TO 2 ) , ab",
    "LET ab = INT ( RND * 6 ) + v ( 1 , n )",
    "LET a$ ( 2 ) = CHR$ 65 + STR$ n + ( \"x\" AND n > 1 )",
    "IF a$ = \"\" OR NOT n THEN GO_TO 10",
    "IF INKEY$ <> a$ ( TO 2 ) THEN PRINT - n",
    "FOR n = 1 TO LEN a$ STEP - 1",
    "NEXT n",
    "DIM a$ ( 3 , n )",
    "INPUT v ( n )",
    "POKE USR 5 , CODE \"ab\" ( 1 )",
    "PLOT n , PI / VAL a$",
    "SAVE a$",
    "RUN 10",
    "LIST n",
];
const IN_COLOUR: [&str; 11] = [
    "INPUT \"a\" ; ( n ; a$ ) , LINE a$ ' n",
    "PRINT # 2 ; INK 1 ; SCREEN$ ( 1 , 2 ) ( 1 ) ' ATTR ( 1 , n ) : CLS",
    "DEF_FN f ( n , a$ ) = n ^ FN f ( 1 , \"a\" )",
    "READ n , a$ ( 1 ) : DATA 1 , \"a\" : RESTORE",
    "CIRCLE INK 1 ; n , n , 3 : DRAW 1 , 2 , 3",
    "SAVE \"a\" CODE 1 , 2 : LOAD a$ DATA v ( )",
    "SAVE \"a\" LINE 10 : VERIFY \"a\" SCREEN$",
    "LOAD \"a\" CODE 1 : MERGE a$",
    "BEEP 1 , n : OUT 1 , IN 2",
    "CLEAR n : BORDER POINT ( 1 , 2 ) : RANDOMIZE",
    "LET a$ = VAL$ a$ + INKEY$ # 1",
];
const TIMEX: [&str; 3] =
    ["ON_ERR GO_TO 10 : ON_ERR RESET", "SOUND 1 , 2 ; n , STICK ( 1 , 2 )", "DELETE 1 , FREE : ON_ERR CONTINUE"];

fn random_line(random: &mut Rng, dialect: Dialect) -> String {
    let mut forms = FOR_ALL.to_vec();
    forms.extend(IN_COLOUR.iter().filter(|_| !dialect.is_zx81()));
    forms.extend(TIMEX.iter().filter(|_| dialect == Dialect::Ts2068));
    let all: Vec<&str> = forms.iter().flat_map(|form| form.split(' ')).collect();
    let mut pieces: Vec<&str> = forms[random.usize(..forms.len())].split(' ').collect();
    for _ in 0..random.usize(..3) {
        let (at, other) = (random.usize(..pieces.len()), all[random.usize(..all.len())]);
        match random.u8(..4) {
            0 if pieces.len() > 1 => drop(pieces.remove(at)),
            1 => pieces.insert(at, other),
            2 => pieces.truncate(at + 1),
            _ => pieces[at] = other,
        }
    }
    pieces.join(" ").replace('_', " ")
}

/// A line's bytes as they are before the editor has taken it.
fn without_values(body: &[u8], dialect: Dialect) -> Vec<u8> {
    let mut bytes = body.iter().copied();
    let next = || {
        bytes.next().and_then(|byte| {
            if byte == dialect.number_mark() { bytes.nth(4).and(Some(None)) } else { Some(Some(byte)) }
        })
    };
    std::iter::from_fn(next).flatten().collect()
}

/// What only a disk system would take, and what the ROM takes for the start of another number or line number.
fn is_beyond_the_rom(line: &str) -> bool {
    let statements = line.split(" : ").flat_map(|part| part.split("THEN "));
    let is_for_disks = |statement: &str| {
        let words: Vec<&str> = statement.split(' ').filter(|word| !["GO", "DEF", "ON"].contains(word)).collect();
        matches!(
            words[..],
            ["NEXT"]
                | ["NEXT", ":"]
                | [_, "*" | "/", ..]
                | ["LOAD" | "SAVE" | "MERGE" | "VERIFY" | "CLS" | "CLEAR", "#", ..]
        )
    };
    let has_split_number =
        line.as_bytes().windows(3).any(|it| it[0].is_ascii_digit() && it[1] == b' ' && it[2].is_ascii_digit());
    statements.into_iter().any(is_for_disks) || has_split_number || line.starts_with(|c: char| c.is_ascii_digit())
}

/// Enters line 10, and gives whether the program has it then.
fn enter(emulator: &mut Emulator, body: &[u8]) -> bool {
    let dialect = emulator.machine().config().model.dialect();
    let number = "10".chars().filter_map(|digit| from_char(digit, dialect));
    emulator.input(Input::Edit(Edit::Line(number.chain(body.iter().copied()).collect())));
    emulator.run_seconds(0.1);
    for _ in 0..50 {
        if !emulator.machine().editor_is_idle() {
            emulator.run_seconds(0.1);
        }
    }
    !emulator.machine().basic().program.is_empty()
}

fn agrees_with_each_rom(count: usize) {
    let mut differences = Vec::new();
    for model in [Model::Ts2068, Model::Spectrum, Model::Ts1000] {
        let (mut emulator, dialect, mut random) = (prompt(model), model.dialect(), Rng::with_seed(1983));
        let mut refused = 0;
        for line in (0..count).map(|_| random_line(&mut random, dialect)).filter(|line| !is_beyond_the_rom(line)) {
            let text = format!("# lines: as written\n10 {line}");
            let Ok(program) = compile(&text, Some(dialect)) else { continue };
            // The USR leaves nothing an error but the syntax.
            let findings = proofread(&format!("{text}\n20 PRINT USR 0"), Some(dialect)).findings;
            let error = findings.iter().find(|finding| finding.severity == Severity::Error);
            let body = without_values(lines(&program.lines, dialect).next().unwrap().1, dialect);
            let mut is_taken = enter(&mut emulator, &body);
            // Some line before it may have left the editor in a bad way.
            if is_taken != error.is_none() {
                emulator = prompt(model);
                is_taken = enter(&mut emulator, &body);
            }
            enter(&mut emulator, &[]);
            refused += usize::from(!is_taken);
            if is_taken != error.is_none() {
                differences.push(format!("{model:?}: {line}: {:?}", error.map(|it| &it.message)));
            }
        }
        assert!((count / 5..count * 4 / 5).contains(&refused), "{model:?} refused {refused}");
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn a_few_lines() {
    agrees_with_each_rom(150);
}

#[test]
#[ignore = "it takes a minute"]
fn thousands_of_lines() {
    agrees_with_each_rom(2000);
}
