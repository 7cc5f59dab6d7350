//! The run loop stops and says why.

use tsplay::Model;
use tsplay_machine::video::Picture;
use tsplay_machine::{Input, Stop};

use super::support::basic;

#[test]
fn a_run_stops_for_its_time_or_for_inkey() {
    for model in Model::ALL {
        let stop_of = |listing| {
            let mut machine = basic(model, listing).machine().clone();
            machine.run(machine.now() + 3_000_000, &mut Picture::default())
        };
        let stop = stop_of("10 GOTO 10");
        assert_eq!([stop, stop_of("10 IF INKEY$=\"\" THEN GOTO 10")], [Stop::TimeReached, Stop::Inkey]);
    }
}

#[test]
fn rewinding_forgets_an_input_that_came_just_after_the_copy() {
    let mut emulator = basic(Model::Ts2068, "10 GO TO 10");
    while emulator.game.rewind_points().len() < 3 {
        emulator.run_until(emulator.machine().now() + 1000);
        if emulator.game.rewind_points().len() == 1 {
            emulator.input(Input::Seed(1));
        }
    }
    emulator.rewind_to(1);
    let before = emulator.game.log.len();
    emulator.input(Input::Seed(2));
    emulator.run_seconds(0.1);
    emulator.rewind_to(1);
    assert!(before > 0 && emulator.game.log.len() == before);
}
