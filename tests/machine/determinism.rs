//! The same configuration, media and timed inputs give the same state, however the run is sliced or heard.

use tsplay::{Model, Options};
use tsplay_machine::devices::{Joystick, Keys};
use tsplay_machine::{Config, Input, Machine};
use tsplay_tools::Emulator;

use super::support::{bare_2068, poke, run_to};
use crate::common::read_shared;
use crate::driver::{AtTheKeyboard, on, open, prompt, roms};

const LIVELY_2068: &str = "10 OUT 245,RND*13: OUT 246,RND*255: OUT 254,RND*31: PLOT RND*255,RND*175: PRINT INKEY$;: BEEP .002,RND*30\n\
    20 OUT 255,RND*1.6: POKE 23692,9: IF RND<.02 THEN LPRINT RND\n30 PAUSE 1: GO TO 10";
const LIVELY_TS1000: &str =
    "10 PLOT RND*63,RND*43\n20 PRINT AT 0,0;INKEY$\n30 IF RND<.1 THEN FAST\n40 IF RND<.5 THEN SLOW\n50 GOTO 10";

/// A program that uses everything, from the middle of its load if `real_tape`.
pub fn lively(model: Model, real_tape: bool) -> Emulator {
    let listing = if model.is_ts1000() { LIVELY_TS1000 } else { LIVELY_2068 };
    open(listing.as_bytes(), Options { real_tape, ..on(model) })
}

/// Plays 24 seconds with the same inputs at the same times, in slices of up to `longest` T-states.
fn play(emulator: &mut Emulator, longest: u64) {
    let (mut inputs, mut slices) = (fastrand::Rng::with_seed(7), fastrand::Rng::with_seed(longest));
    let mut time = emulator.machine().now();
    for _ in 0..60 {
        time += inputs.u64(..2_800_000);
        while emulator.machine().now() < time {
            emulator.run_until(time.min(emulator.machine().now() + slices.u64(1..=longest)));
        }
        emulator.button(Keys::at(inputs.u8(1..6), inputs.u8(..5)), inputs.bool());
        emulator.joystick(inputs.u8(..2), Joystick(inputs.u8(..32)));
    }
}

#[test]
fn slicing_and_listening_change_nothing() {
    for model in Model::ALL {
        for real_tape in [false, true] {
            let ends = [5_000_000, 70_001, 1500].map(|longest| {
                let mut emulator = lively(model, real_tape);
                emulator.set_audio((longest == 70_001).then_some(44_100), true);
                play(&mut emulator, longest);
                (emulator.save_state().unwrap(), emulator.frame().clone(), emulator.paper.to_vec())
            });
            assert!(ends[0] == ends[1] && ends[0] == ends[2], "{model:?}, real tape {real_tape}");
        }
    }
}

/// A single step can pass over nothing, so it shows what running every instruction gives.
#[track_caller]
fn assert_same_as_by_steps(mut machine: Machine, what: &str) {
    let mut stepped = machine.clone();
    for (turn, length) in [1_000_000, 30_011, 58_688, 91_003, 700_000].into_iter().enumerate() {
        let end = machine.now() + length;
        run_to(&mut machine, end);
        while stepped.now() < end {
            stepped.step();
        }
        assert_eq!(format!("{:?}", machine.save().0), format!("{:?}", stepped.save().0), "{what}");
        assert!(machine.save().1 == stepped.save().1 && machine.drawing() == stepped.drawing(), "{what}");
        assert_eq!(machine.emitted().paper, stepped.emitted().paper, "{what}");
        let keys = Input::Keys(if turn == 2 { Keys::at(1, 0) } else { Keys::NONE });
        machine.apply(&keys);
        stepped.apply(&keys);
    }
}

#[test]
fn passing_over_a_wait_loop_changes_nothing() {
    const XOR_TWICE: [u8; 6] = [0x7E, 0x2F, 0x77, 0x2F, 0x77, 0x00];
    let bodies: [(&str, &[u8]); 10] = [
        ("nothing", &[]),
        ("a wait for a key", &[0xAF, 0xDB, 0xFE, 0x1F, 0x38, 0x01, 0x04]),
        ("the stack", &[0xE5, 0xE1, 0xC5, 0xC1]),
        ("a count in memory", &[0x34, 0xAF]),
        ("a byte changed and put back", &XOR_TWICE),
        ("the same on the screen", &[&[0x21, 0x10, 0x59][..], &XOR_TWICE].concat()),
        ("the border", &[0x3E, 1, 0xD3, 0xFE, 0x3E, 2, 0xD3, 0xFE]),
        ("a look at R", &[0xED, 0x5F, 0x20, 0x01, 0x04, 0xAF]),
        ("a write to R", &[0xED, 0x4F, 0x00]),
        ("the printer", &[0xDB, 0xFB, 0xAF]),
    ];
    for (what, body) in bodies {
        for page in [0x70, 0x90] {
            // LD SP; LD HL; the printer's motor on; IM 1; EI; JP to the loop. The interrupt counts in E.
            let mut rom = vec![0x31, 0xF0, page, 0x21, 0x80, page, 0xAF, 0xD3, 0xFB, 0xED, 0x56, 0xFB, 0xC3, 0, page];
            rom.resize(0x38, 0);
            rom.extend([0xF5, 0x1C, 0xF1, 0xFB, 0xC9]);
            let mut machine = bare_2068(&rom, Vec::new());
            poke(&mut machine, u16::from(page) << 8, &[body, &[0x18, !(body.len() as u8 + 1)]].concat());
            assert_same_as_by_steps(machine, what);
        }
    }
    for model in Model::ALL {
        assert_same_as_by_steps(prompt(model).machine().clone(), model.name());
    }
}

#[test]
fn going_ahead_with_the_trial_ends_where_a_run_does() {
    let game = read_shared("corpus/ts2068/crossfire.tap");
    let lively = [LIVELY_2068, LIVELY_TS1000].map(|listing| listing.replace("INKEY$", "1").into_bytes());
    let mut booted = prompt(Model::Ts2068);
    for (file, model) in [(&game, Model::Ts2068), (&lively[0], Model::Ts2068), (&lively[1], Model::Ts1000)] {
        let (mut plain, mut ahead) = (open(file, on(model)), booted.sibling());
        plain.run_seconds(4.5);
        let left = ahead.open_ahead(file.clone(), on(model), |_| None, 4.5, |_| {}).unwrap();
        assert!(left < 2.0, "{left}");
        ahead.run_seconds(left);
        let all = |it: &Emulator| {
            (it.save_state().unwrap(), it.frame().clone(), it.paper.to_vec(), it.activity().words, it.game.log.len())
        };
        assert!(all(&plain) == all(&ahead), "{model:?}");
        booted = ahead;
    }
}

#[test]
fn the_input_log_replays_on_a_bare_machine() {
    for model in [Model::Ts2068, Model::Ts1000] {
        let mut emulator = lively(model, true);
        emulator.run_until(emulator.machine().now() + 1);
        let (mut replay, logged) = (emulator.machine().clone(), emulator.game.log.len());
        play(&mut emulator, 100_000);
        emulator.enter("{BREAK}print 6*7{ENTER}", 3.0);
        emulator.assert_shows("42");
        for (time, input) in emulator.game.log.iter().skip(logged) {
            run_to(&mut replay, *time);
            replay.apply(input);
        }
        run_to(&mut replay, emulator.machine().now());
        assert_eq!(format!("{:?}", replay.save()), format!("{:?}", emulator.machine().save()));
    }
}

#[test]
fn random_bytes_as_code_neither_panic_nor_hang() {
    let roms = roms();
    for seed in 0..40 {
        let (mut random, model) = (fastrand::Rng::with_seed(seed), Model::ALL[seed as usize % 4]);
        let mut machine = Machine::new(Config::new(model), &roms, None).unwrap();
        for round in 1..=40 {
            let mut bytes = vec![[0xDD, 0xFD, 0xED, 0x76][random.usize(..4)]; 0xC000];
            random.fill(&mut bytes[..if round % 8 == 0 { 0x100 } else { 0xC000 }]);
            // The stack is now random too, so the ROM's next RET goes anywhere.
            poke(&mut machine, 0x4000, &bytes);
            machine.apply(&[Input::Nmi, Input::Reset, Input::Play][random.usize(..3)]);
            run_to(&mut machine, round * 100_000);
            assert!(machine.now() < round * 100_000 + 100);
            assert_eq!(machine.screen_text().len(), 24);
            assert!(machine.basic().program.len() < 0x10000);
        }
    }
}
