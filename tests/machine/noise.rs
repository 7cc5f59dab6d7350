//! Telling a picture that is only noise.

use tsplay::{Model, Options};
use tsplay_machine::LowRam;
use tsplay_tools::Emulator;
use tsplay_tools::playtest::is_noise;

use crate::common::read_shared;
use crate::driver::{on, open};

fn shows_noise(mut emulator: Emulator, seconds: f64) -> bool {
    emulator.run_seconds(seconds);
    is_noise(emulator.machine(), emulator.frame())
}

#[test]
fn random_characters_are_noise_and_a_maze_or_a_word_square_is_not() {
    let filled = |code: &str| {
        let listing = format!("1 FAST\n10 FOR I=1 TO 704\n20 PRINT CHR$ ({code});\n30 NEXT I\n40 SLOW\n50 GOTO 50");
        shows_noise(open(listing.as_bytes(), on(Model::Ts1000)), 45.0)
    };
    assert!(filled("INT (RND*64)+128*(RND>.5)"));
    assert!(!filled("6+128*(RND>.5)") && !filled("38+INT (RND*26)"));
}

#[test]
fn random_pixels_are_noise_and_stars_or_a_dithered_picture_are_not() {
    let screen = |chance: fn(usize) -> f64| {
        let mut random = fastrand::Rng::with_seed(1);
        let mut byte = |at: usize| (0..8).fold(0, |byte, _| byte << 1 | u8::from(random.f64() < chance(at % 32)));
        let bytes: Vec<u8> = (0..6912).map(|at| if at < 6144 { byte(at) } else { 0x38 }).collect();
        shows_noise(open(&bytes, Options::named("a.scr")), 0.1)
    };
    assert!(screen(|_| 0.5));
    assert!(!screen(|_| 0.05) && !screen(|column| 0.2 + column as f64 / 50.0));
}

#[test]
fn a_game_without_its_character_board_is_noise() {
    let game = read_shared("corpus/games/missile-command.p");
    let with = |kind| shows_noise(open(&game, Options { low_ram: LowRam::named(kind), ..Options::named("a.p") }), 5.0);
    assert_eq!(["none", "plain", "chr64"].map(with), [true, true, false]);
}

#[test]
fn a_ts1000_that_has_lost_its_sync_is_noise_but_one_that_is_only_fast_is_not() {
    let fast = |code: &str, line: &str| {
        shows_noise(open(format!("1 REM {code}\n10 FAST\n20 {line}\n30 GOTO 20").as_bytes(), on(Model::Ts1000)), 3.0)
    };
    // IN A,(FE) begins a sync pulse and OUT (FF),A ends it. The other loop only counts.
    assert!(fast(r"\{219}\{254}\{211}\{255}\{24}\{250}", "RAND USR 16514"));
    assert!(!fast(r"\{3}\{24}\{253}", "RAND USR 16514") && !fast("", "LET A$=INKEY$"));
}
