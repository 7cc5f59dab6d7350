//! Any bytes, run as machine code on each machine.
#![no_main]

use std::cell::RefCell;

use tsplay_engine::contents::Options;
use tsplay_machine::{Input, Model};
use tsplay_tools::Emulator;

/// RAM on every machine, and clear of what BASIC uses there.
const ADDRESS: u16 = 30_000;

thread_local! {
    /// Starting is slow, so each is started once, in a program that waits for a flag and then calls the code.
    /// It prints first, or each restart would run on in search of something to show.
    static EMULATORS: RefCell<[Emulator; 4]> = RefCell::new(Model::ALL.map(|model| {
        let mut emulator = tsplay_fuzz::emulator();
        let listing = format!("5 PRINT 1\n10 IF PEEK {}=0 THEN GOTO 10\n20 LET A=USR {ADDRESS}", ADDRESS - 1);
        let options = Options { machine: Some(model), ..Options::named("call.bas") };
        emulator.open(Some(listing.into_bytes()), options, |_| None).unwrap();
        emulator
    }));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, code)) = bytes.split_first() else { return };
    EMULATORS.with_borrow_mut(|emulators| {
        let emulator = &mut emulators[usize::from(choice % 4)];
        emulator.restart(None, None).unwrap();
        emulator.input(Input::Poke(ADDRESS - 1, [&[1], &code[..code.len().min(2000)]].concat()));
        // A TS1000 takes some frames to get through the two lines.
        emulator.run_until(emulator.machine().now() + 600_000);
        tsplay_fuzz::run(emulator);
    });
});
