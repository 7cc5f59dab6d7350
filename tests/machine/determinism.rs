//! The same configuration, media and timed inputs give the same state, however the run is sliced or heard.

use tsplay::devices::{Joystick, Keys};
use tsplay::machine::{Config, Input, Machine};
use tsplay::{Emulator, Model, Options};

use crate::driver::{AtTheKeyboard, on, open, roms};
use crate::support::{poke, run_to};

const LIVELY_2068: &str = "10 OUT 245,RND*13: OUT 246,RND*255: OUT 254,RND*31: PLOT RND*255,RND*175: PRINT INKEY$;: BEEP .002,RND*30\n\
    20 OUT 255,RND*1.6: POKE 23692,9: IF RND<.02 THEN LPRINT RND\n30 PAUSE 1: GO TO 10";
const LIVELY_TS1000: &str =
    "10 PLOT RND*63,RND*43\n20 PRINT AT 0,0;INKEY$\n30 IF RND<.1 THEN FAST\n40 IF RND<.5 THEN SLOW\n50 GOTO 10";

/// A program that uses everything, from the middle of its load if `real_tape`.
pub fn lively(model: Model, real_tape: bool) -> Option<Emulator> {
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
                let mut emulator = lively(model, real_tape)?;
                emulator.set_audio((longest == 70_001).then_some(44_100), true);
                play(&mut emulator, longest);
                Some((emulator.save_state().unwrap(), emulator.frame().clone(), emulator.paper().to_vec()))
            });
            assert!(ends[0] == ends[1] && ends[0] == ends[2], "{model:?}, real tape {real_tape}");
        }
    }
}

#[test]
fn the_input_log_replays_on_a_bare_machine() {
    for model in [Model::Ts2068, Model::Ts1000] {
        let Some(mut emulator) = lively(model, true) else { return };
        emulator.run_until(emulator.machine().now() + 1);
        let (mut replay, logged) = (emulator.machine().clone(), emulator.input_log().len());
        play(&mut emulator, 100_000);
        emulator.enter("{BREAK}print 6*7{ENTER}", 3.0);
        emulator.assert_shows("42");
        for (time, input) in emulator.input_log().iter().skip(logged) {
            run_to(&mut replay, *time);
            replay.apply(input);
        }
        run_to(&mut replay, emulator.machine().now());
        assert_eq!(format!("{:?}", replay.save()), format!("{:?}", emulator.machine().save()));
    }
}

#[test]
fn random_bytes_as_code_neither_panic_nor_hang() {
    let Some(roms) = roms() else { return };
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
