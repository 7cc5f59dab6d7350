//! Each program, played to its end.

use tsplay::{Model, Status};
use tsplay_basic::variables;
use tsplay_tools::Emulator;

use super::listing;
use crate::driver::{AtTheKeyboard, on, open};

const BOTH_ROMS: [Model; 2] = [Model::Ts2068, Model::Spectrum];

fn start(name: &str, model: Model) -> Emulator {
    let mut emulator = open(listing(name).as_bytes(), on(model));
    emulator.set_audio(Some(48_000), false);
    emulator
}

/// Runs a frame at a time until something is so.
#[track_caller]
fn run_until(emulator: &mut Emulator, done: impl Fn(&Emulator) -> bool) {
    for _ in 0..60 * 120 {
        if done(emulator) {
            return;
        }
        emulator.run_seconds(1.0 / 60.0);
        assert_eq!(emulator.activity().report, None);
    }
    panic!("it never happened:\n{}", emulator.text());
}

fn numbers(emulator: &Emulator, name: &str) -> Vec<f64> {
    let view = emulator.machine().basic();
    let found = variables(view.variables, view.dialect).into_iter().find(|variable| variable.name == name);
    found.map_or(Vec::new(), |found| found.value.split([',', ' ']).filter_map(|word| word.parse().ok()).collect())
}

fn number(emulator: &Emulator, name: &str) -> f64 {
    numbers(emulator, name).first().copied().unwrap_or(f64::NAN)
}

fn has_sounded(emulator: &Emulator) -> bool {
    emulator.audio().iter().any(|sample| sample.abs() > 0.05)
}

fn at_line(line: u16) -> impl Fn(&Emulator) -> bool {
    move |emulator| emulator.activity().line == Some(line)
}

fn turn_card(pairs: &mut Emulator, card: usize) {
    let steps = (card + 24 - (number(pairs, "n") as usize - 1)) % 24;
    pairs.enter(&format!("{}{}0", "6".repeat(steps / 6), "8".repeat(steps % 6)), 0.2);
    run_until(pairs, at_line(320));
}

#[test]
fn pairs_for_two_passes_the_turn_on_a_miss_and_names_the_winner() {
    for model in BOTH_ROMS {
        let mut pairs = start("pairs", model);
        pairs.enter("2", 4.0);
        pairs.assert_shows("Player 1: pick two cards");
        let deck = numbers(&pairs, "d(24)");
        turn_card(&mut pairs, 0);
        turn_card(&mut pairs, deck.iter().position(|&face| face != deck[0]).unwrap());
        pairs.assert_shows("Player 2: pick two cards");
        for face in 1..=12 {
            let cards: Vec<_> = (0..24).filter(|&card| deck[card] == f64::from(face)).collect();
            assert_eq!(cards.len(), 2);
            cards.into_iter().for_each(|card| turn_card(&mut pairs, card));
        }
        pairs.assert_shows("Player 2 wins!");
        assert_eq!(numbers(&pairs, "s(2)"), [0.0, 12.0]);
        assert!(has_sounded(&pairs));
        pairs.enter("0", 3.0);
        pairs.assert_shows("Two players");
    }
}

#[test]
fn the_2068_wins_at_pairs_against_someone_who_always_misses() {
    let mut pairs = start("pairs", Model::Ts2068);
    pairs.set_audio(None, false);
    pairs.enter("1", 4.0);
    while pairs.text().contains("Your turn") {
        let deck = numbers(&pairs, "d(24)");
        let left: Vec<_> = (0..24).filter(|&card| deck[card] != 0.0).collect();
        turn_card(&mut pairs, left[0]);
        turn_card(&mut pairs, left.iter().copied().find(|&card| deck[card] != deck[left[0]]).unwrap_or(left[1]));
    }
    pairs.assert_shows("The 2068 wins!");
}

/// Plays a game, swinging at strikes when the ball gets to `swing_at`. Gives both scores.
fn play_baseball(model: Model, swing_at: f64) -> (f64, f64) {
    let mut game = start("baseball", model);
    game.enter("0", 1.0);
    assert!(has_sounded(&game));
    game.set_audio(None, false);
    let is_over = |game: &Emulator| game.text().contains("play again");
    let key = tsplay_machine::devices::Keys::parse("0").unwrap();
    while !is_over(&game) {
        run_until(&mut game, |game| is_over(game) || (at_line(50)(game) && number(game, "x") < 100.0));
        run_until(&mut game, |game| is_over(game) || number(game, "x") >= swing_at.min(204.0));
        game.button(key, !is_over(&game) && number(&game, "wide") == 0.0 && swing_at < 204.0);
        game.run_seconds(0.1);
        game.button(key, false);
    }
    assert_eq!(number(&game, "inning"), 3.0);
    (number(&game, "you"), number(&game, "them"))
}

#[test]
fn baseball_rewards_timing() {
    for model in BOTH_ROMS {
        let (you, them) = play_baseball(model, 160.0);
        assert!(you > them, "{you} to {them}");
    }
    for swing_at in [110.0, f64::INFINITY] {
        let (you, them) = play_baseball(Model::Ts2068, swing_at);
        assert!(you == 0.0 && them > 0.0, "{you} to {them}");
    }
}

/// The most colours in any one character cell of the paper.
fn most_colours_in_a_cell(emulator: &Emulator) -> u32 {
    let colours = |cell: usize| {
        let (left, top) = (64 + cell % 32 * 16, 24 + cell / 32 * 8);
        (0..128).fold(0u16, |seen, dot| seen | 1 << emulator.frame().colour_at(left + dot % 16, top + dot / 16))
    };
    (0..768).map(|cell| colours(cell).count_ones()).max().unwrap()
}

#[test]
fn the_demo_shows_both_modes_with_music_and_gives_basic_back() {
    for model in BOTH_ROMS {
        let mut demo = start("demo", model);
        demo.run_seconds(3.0);
        let program = demo.machine().basic().program.to_vec();
        assert!(most_colours_in_a_cell(&demo) > 2 && has_sounded(&demo));
        run_until(&mut demo, |demo| demo.text().contains("64 columns of text"));
        demo.enter("1", 2.0);
        demo.assert_shows("8x1 color");
        assert_eq!(demo.activity().status, Status::Running);

        demo.enter("{BREAK}", 2.0);
        assert_eq!(demo.activity().status, Status::Finished);
        assert_eq!(demo.machine().basic().program, program);
        demo.clear_audio();
        demo.enter("print 6*7{ENTER}", 1.0);
        demo.assert_shows("42");
        assert!(demo.audio().iter().rev().take(20_000).all(|sample| sample.abs() < 0.01), "the music goes on");
    }
}

#[test]
fn cups_is_played_until_broke_and_gives_the_tally() {
    for model in [Model::Ts1000, Model::Ts1500] {
        let mut cups = start("cups", model);
        for refused in ["", "101", "X", "1.2.3"] {
            cups.enter(&format!("{refused}{{ENTER}}"), 4.0);
            cups.assert_shows("BET ANY SUM UP TO $100");
        }
        for (bet, right, purse) in [("12.50", true, "$112.5"), ("$2.5", false, "$110"), ("110", false, "$0")] {
            cups.enter(&format!("{bet}{{ENTER}}"), 0.0);
            run_until(&mut cups, |cups| cups.text().contains("WHICH CUP"));
            let pea = number(&cups, "PEA") as u8;
            cups.enter(&(if right { pea } else { pea % 3 + 1 }).to_string(), 3.0);
            cups.assert_shows(purse);
        }
        run_until(&mut cups, |cups| cups.text().contains("PLAY AGAIN"));
        let tally: Vec<_> = cups.screen_text()[6..14].join(" ").split_whitespace().map(str::to_owned).collect();
        assert_eq!(tally.join(" "), "▒▒ YOU ARE BROKE ▒▒ ATTEMPTS 3 CORRECT GUESSES 1 PERCENTAGE 33.3");
        cups.enter("y", 5.0);
        cups.assert_shows("$100");
    }
}
