//! A text that holds more than one program.

use fastrand::Rng;
use tsplay::{Model, Options};
use tsplay_basic::Dialect::{Ts1000, Ts2068};
use tsplay_basic::{Dialect, Program, compile, compile_all, lines, list};
use tsplay_tools::{Emulator, own_program};

use super::{corpus, program, warns};
use crate::driver::{AtTheKeyboard, open, roms};

fn programs(text: &str, dialect: Option<Dialect>) -> Vec<Program> {
    let parts = compile_all(text, dialect).parts.into_iter();
    parts.map(|part| part.program.unwrap_or_else(|errors| panic!("{}\nin:\n{text}", errors[0]))).collect()
}

/// The line numbers of each program, with a bar between programs.
fn numbers(text: &str) -> String {
    let of =
        |program: &Program| lines(&program.lines, program.dialect).map(|line| line.0.to_string()).collect::<Vec<_>>();
    programs(text, None).iter().map(|program| of(program).join(" ")).collect::<Vec<_>>().join(" | ")
}

/// A line for each number, and no two alike.
fn listing(numbers: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    numbers.into_iter().enumerate().map(|(index, number)| format!("{number} PRINT {index}\n")).collect()
}

#[test]
fn numbers_that_start_again_begin_another_program() {
    for written in [
        "10 20 | 10 20 30",
        "10 20 30 | 5 15 25",
        "1 10 20 | 10 20 | 1 2",
        "100 110 | 10 20",
        "10 100 110 120 | 100 110 120",
    ] {
        let text = listing(written.split(' ').filter(|&word| word != "|"));
        assert_eq!(numbers(&text), written);
        assert_eq!(numbers(&text.replace('\n', " ")), written);
    }
    let table = [
        ("10 CLS\n20 SAVE \"a\"\n15 STOP\n25 SAVE \"b\"", "10 20 | 15 25"),
        ("10 LOAD \"\"\n10 CLS\n20 STOP", "10 | 10 20"),
        ("10 PRINT 1\n\n10 PRINT 2", "10 | 10"),
        ("10 CLS\n20 STOP\n\nAnd another:\n\n10 PRINT\n100 STOP", "10 20 | 10 100"),
        ("10 CLS\n20 STOP\nAuto 20\n20 PRINT", "10 20 | 20"),
        ("10 CLS 20 STOP 30 REM end 10 PRINT 20 RUN", "10 20 30 | 10 20"),
        ("10 GO TO 100\n20 STOP\n10 CLS\n20 CLS\n100 STOP", "10 20 | 10 20 100"),
    ];
    for (text, expected) in table {
        assert_eq!(numbers(text), expected, "{text}");
    }
}

#[test]
fn lines_that_are_only_out_of_order_do_not() {
    for written in [
        "20 10 30",
        "30 10 20 40",
        "10 20 30 5 40",
        "30 40 10 20",
        "10 20 30 40 15 25",
        "10 20 30 40 20 30",
        "10 20 10 30",
    ] {
        assert!(!numbers(&listing(written.split(' '))).contains('|'), "{written}");
    }
    let table = [
        "900 PRINT\n910 RETURN\n10 GO SUB 900\n20 STOP",
        "10 CLS\n20 STOP\n1 REM a\n2 REM b",
        "10 CLS\n20 PRINT\n10 CLS\n20 PRINT\n30 STOP",
        "10 CLS\n20 CLS\n30 CLS\n40 CLS\n50 CLS\n10 PRINT\n20 GO TO 50",
    ];
    for text in table {
        assert!(!numbers(text).contains('|'), "{text}");
    }
}

#[test]
fn seeded_strays_stay_in_their_program_and_seeded_programs_stay_apart() {
    let mut random = Rng::with_seed(26);
    let rising = |random: &mut Rng| {
        let (first, step) = (random.usize(1..=10), [1, 5, 10, 100][random.usize(..4)]);
        (0..random.usize(12..40)).map(|index| first + index * step).collect::<Vec<_>>()
    };
    let joined = |numbers: &[usize]| numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    for _ in 0..500 {
        let sorted = rising(&mut random);
        let mut moved = sorted.clone();
        let stray = moved.remove(random.usize(..moved.len()));
        moved.insert(random.usize(..=moved.len()), stray);
        assert_eq!(numbers(&listing(&moved)), joined(&sorted), "{moved:?}");

        let other: Vec<usize> = (1..random.usize(3..20)).map(|index| index + sorted[0] - 1).collect();
        let both = listing(sorted.iter().chain(&other)).replacen("PRINT 0", "CLS", 1);
        assert_eq!(numbers(&both), format!("{} | {}", joined(&sorted), joined(&other)));
    }
}

#[test]
fn the_listings_of_real_programs_come_apart_again() {
    let mut all = Vec::new();
    for (name, Program { lines: bytes, dialect, .. }) in corpus() {
        let text = list(&bytes, dialect);
        if !text.contains("# lines") && lines(&bytes, dialect).count() > 1 {
            let rows: String = text.split_inclusive('\n').filter(|row| !row.starts_with('#')).collect();
            all.push((name, program(&rows, dialect), rows));
        }
    }
    let mut tried = 0;
    for ((name, first, above), (other, second, below)) in all.iter().zip(&all[1..]) {
        let dialect = first.dialect;
        let [old, new] = [first, second].map(|program| lines(&program.lines, dialect).collect::<Vec<_>>());
        // Nothing could show where the second begins if its numbers carry on, or if it repeats the first.
        if dialect == second.dialect && new[0].0 <= old[old.len() - 1].0 && new[0] != old[0] {
            let got = programs(&format!("{above}{below}"), Some(dialect));
            assert!(got.iter().map(|it| &it.lines).eq([&first.lines, &second.lines]), "{name}, then {other}");
            tried += 1;
        }
    }
    assert!(tried > 70, "{tried}");
}

#[test]
fn each_program_has_its_own_name_start_and_variables() {
    let text = "# fractions: nearest\n# name: one\n# autostart: 20\n10 CLS\n20 STOP\n# variables: 610000010000\n\
                Auto 10\nVar b: Num = 2\n10 PRINT .25\n20 SAVE \"data\" CODE 1,1: SAVE \"two\"\n10 FAST\n20 SLOW";
    let facts = |it: Program| (it.name.unwrap(), it.autostart, it.variables, it.dialect);
    let all = programs(text, None);
    assert!(all[1].lines.starts_with(&program("# fractions: nearest\n10 PRINT .25", Ts2068).lines));
    let expected = [
        ("one".to_owned(), Some(20), vec![0x61, 0, 0, 1, 0, 0], Ts2068),
        ("two".to_owned(), Some(10), vec![0x62, 0, 0, 2, 0, 0], Ts2068),
        ("part 3".to_owned(), None, vec![], Ts1000),
    ];
    assert_eq!(all.into_iter().map(facts).collect::<Vec<_>>(), expected);
    assert!(warns(&compile(text, None).unwrap(), "Of the 3 here"));
}

const PAGE: &str = "# Small\n```\n10 PRINT \"SHORT\"\n```\n## Big\n```basic\n10 PRINT \"LONG\"\n20 STOP\n30 STOP\n```\n\
                    ## Faulty\n```\n10 PRINT \"\n```\n## Old\n```\n10 SLOW\n20 PRINT \"OLD\"\n```\n40 CLS\n";

fn choosing(program: Option<&str>) -> Options {
    Options { program: program.map(Into::into), ..Options::named("page.md") }
}

#[test]
fn each_fenced_listing_can_be_chosen_and_the_longest_starts() {
    let table = [
        (None, 2, "LONG", Model::Ts2068),
        (Some("1"), 1, "SHORT", Model::Ts2068),
        (Some("old"), 4, "OLD", Model::Ts1000),
    ];
    for (wanted, number, shows, model) in table {
        let mut emulator = open(PAGE.as_bytes(), choosing(wanted));
        emulator.run_seconds(1.0);
        let restored = open(&emulator.save_state().unwrap(), Options::default());
        for emulator in [&emulator, &restored] {
            emulator.assert_shows(shows);
            let plan = emulator.plan();
            let names: Vec<_> = plan.programs.iter().map(|program| program.name.to_lowercase()).collect();
            assert_eq!(
                (plan.program, plan.machine, names.join(" ")),
                (Some(number), model, "small big faulty old".into())
            );
            let mut edited = open(own_program::text_for_editing(&emulator.game).as_bytes(), Options::default());
            edited.run_seconds(1.0);
            edited.assert_shows(shows);
        }
        let warnings = emulator.plan().warnings.join("\n");
        assert!(
            warnings.contains("Program 3 has an error. Line 10 (row 13")
                && warnings.contains("outside the page's listing")
        );
    }
    let error = Emulator::new(roms()).open(Some(PAGE.into()), choosing(Some("3")), |_| None).unwrap_err();
    assert_eq!(error.to_string(), "Line 10 (row 13, column 10): This string has no closing quote.");
}

#[test]
fn one_program_can_load_the_next() {
    let mut emulator =
        open(b"10 CLS\n20 LOAD \"two\"\n10 PRINT \"SECOND\": STOP\n20 SAVE \"two\" LINE 10", Options::default());
    emulator.run_seconds(2.0);
    emulator.assert_shows("SECOND");
}

#[test]
fn endless_programs_are_cut_short_with_a_warning() {
    for piece in ["10 PRINT 1\n20 STOP\n10 PRINT 2\n20 CLS\n", "```\n10 CLS\n```\n"] {
        let all = programs(&piece.repeat(5000), None);
        assert!(all.len() == 200 && warns(&all[199], "more than 200 programs"));
    }
}
