//! The debugger, through its front door.

use tsplay::Model;
use tsplay_tools::debug::{Motion, Traced, Trigger, Value};
use tsplay_tools::{Debuggable, Emulator};

use crate::driver::{AtTheKeyboard, on, open};

const PROGRAM: &str = "10 LET N=0\n20 FOR I=1 TO 3\n30 GOSUB 100\n40 NEXT I\n50 PRINT AT 5,7;\"DONE\"\n60 PRINT 1/(N-6)\n\
    100 LET N=N+I\n110 RETURN";

fn stopped_at(line: u16, listing: &str, model: Model) -> Emulator {
    let mut emulator = open(listing.as_bytes(), on(model));
    emulator.debug().break_at_lines(&[line]);
    emulator.debug().start_again();
    emulator.run_seconds(8.0);
    assert_eq!(place(&mut emulator), (line, 1), "{model:?}");
    emulator.debug().break_at_lines(&[]);
    emulator
}

fn place(emulator: &mut Emulator) -> (u16, u8) {
    emulator.debug().place().map(|place| (place.line, place.statement)).unwrap()
}

fn step(emulator: &mut Emulator, motion: Motion) -> u16 {
    assert!(emulator.debug().step(motion, 600));
    place(emulator).0
}

fn back(emulator: &mut Emulator, motion: Motion) {
    emulator.debug().search_back(Some(motion));
    assert!(emulator.debug().finish_search());
}

fn carry_on(emulator: &mut Emulator) {
    emulator.debug().go(None);
    emulator.run_seconds(4.0);
}

fn machine_state(emulator: &Emulator) -> (Vec<u8>, Vec<u8>) {
    let (state, ram) = emulator.machine().save();
    (postcard::to_allocvec(&state).unwrap(), ram)
}

#[test]
fn it_steps_into_over_out_and_back_on_every_model() {
    for model in Model::ALL {
        let mut emulator = stopped_at(10, PROGRAM, model);
        assert!(emulator.variables().is_empty());
        assert_eq!([(); 3].map(|()| step(&mut emulator, Motion::Statement)), [20, 30, 100]);
        assert_eq!(emulator.debug().go_subs().iter().map(|place| place.line).collect::<Vec<_>>(), [30], "{model:?}");
        assert_eq!(step(&mut emulator, Motion::OutOfGoSub), 40);
        assert_eq!([(); 2].map(|()| step(&mut emulator, Motion::OverStatement)), [30, 40]);
        assert_eq!(emulator.variables()["n"], Value::Whole(3));

        let before = machine_state(&emulator);
        for line in [110, 100] {
            back(&mut emulator, Motion::Statement);
            assert_eq!(place(&mut emulator).0, line);
        }
        assert_eq!(emulator.variables()["n"], Value::Whole(1));
        assert_eq!([(); 2].map(|()| step(&mut emulator, Motion::Statement)), [110, 40]);
        assert!(before == machine_state(&emulator), "back and then forward, on the {model:?}");
    }
}

#[test]
fn watching_changes_nothing() {
    let listing = "10 LET K$=INKEY$\n20 PRINT AT 0,0;RND;K$\n30 GOTO 10";
    for model in Model::ALL {
        let ends = [None, Some(Traced::Statements), Some(Traced::Instructions)].map(|traced| {
            let mut emulator = open(listing.as_bytes(), on(model));
            if traced.is_some() {
                emulator.debug().break_at_lines(&[999]);
                emulator.debug().trace(traced);
            }
            emulator.enter("ab", 0.3);
            emulator.save_state().unwrap()
        });
        assert!(ends[0] == ends[1] && ends[0] == ends[2], "{model:?}");
    }
}

#[test]
fn after_an_error_it_finds_the_statement_the_variable_and_who_drew_what() {
    for model in Model::ALL {
        let mut emulator = open(PROGRAM.as_bytes(), on(model));
        emulator.run_seconds(6.0);
        assert_eq!(emulator.activity().report.unwrap().line, 60);
        assert_eq!(emulator.debug().drawn(5, 8).unwrap().place.line, 50, "{model:?}");
        let runs: Vec<_> = emulator.debug().profile().iter().map(|time| (time.line, time.runs)).collect();
        assert_eq!(runs, [(10, 1), (20, 1), (30, 3), (40, 3), (50, 1), (60, 1), (100, 3), (110, 3)], "{model:?}");
        back(&mut emulator, Motion::Statement);
        assert_eq!(place(&mut emulator).0, 60);
        emulator.debug().search_for_change("n").unwrap();
        assert!(emulator.debug().finish_search());
        assert_eq!(emulator.debug().stopped().unwrap().words, "Line 100 changes n from 3 to 6");
    }
}

#[test]
fn values_and_lines_can_be_changed_and_all_else_is_kept() {
    let listing = "10 LET A$=\"AB\"\n20 DIM B(3)\n30 LET B(2)=7\n40 PRINT A$;B(2)\n50 PRINT \"OLD\"";
    for model in Model::ALL {
        let mut emulator = stopped_at(40, listing, model);
        let mut debug = emulator.debug();
        debug.set_variable("a$", "LONGER").unwrap();
        debug.set_variable("b(3)", "-2.5").unwrap();
        debug.enter_line("5 REM THIS MOVES EVERYTHING").unwrap();
        debug.enter_line("50 PRINT B(3)").unwrap();
        assert!(debug.enter_line("60 PRIMT").is_err() && debug.set_variable("c", "1").is_err());
        carry_on(&mut emulator);
        assert_eq!(emulator.screen_text()[..2], ["LONGER7", "-2.5"], "{model:?}");
    }
}

#[test]
fn a_step_into_usr_crosses_to_machine_code_where_writes_can_be_broken_on() {
    // LD A,5; LD (40010),A; INC A; LD (40010),A; RET
    let listing = "10 FOR i=0 TO 9: READ b: POKE 40000+i,b: NEXT i: DATA 62,5,50,74,156,60,50,74,156,201\n\
        20 RANDOMIZE USR 40000\n30 STOP";
    let mut emulator = stopped_at(20, listing, Model::Ts2068);
    let pc = |emulator: &Emulator| emulator.machine().cpu().pc;
    step(&mut emulator, Motion::Statement);
    assert!(emulator.debug().stopped().unwrap().in_code && pc(&emulator) == 40_000);
    emulator.debug().load_symbols(b"total\tEQU 09C4AH\r\n").unwrap();
    assert_eq!(emulator.debug().disassemble(40_002, 40_002)[0].operand.as_deref(), Some("total"));
    emulator.debug().break_in_code(&[(Trigger::Write, "total", "a=6")]).unwrap();
    carry_on(&mut emulator);
    assert_eq!(emulator.debug().stopped().unwrap().words, "The instruction at $9C46 wrote $06 to $9C4A");
    back(&mut emulator, Motion::Instruction);
    assert_eq!((pc(&emulator), emulator.machine().peek(40_010)), (40_006, 5));
    emulator.debug().break_in_code(&[] as &[(Trigger, &str, &str)]).unwrap();
    step(&mut emulator, Motion::OutOfCall);
    assert!(pc(&emulator) < 0x4000);
    assert_eq!(step(&mut emulator, Motion::Statement), 30);
}
