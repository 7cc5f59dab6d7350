//! ROMs in the place of Timex's. Each is made here, by changing one of the stock images.

use std::sync::Arc;

use tsplay::{ErrorKind, Model, Options, ReplacementRom, Status};
use tsplay_engine::player::Player;
use tsplay_tools::{Emulator, READERS, Replays};

use super::support::{code, program, tap};
use crate::common::read_rom;
use crate::driver::{AtTheKeyboard, MARK, marked_rom, on, open, roms};

/// The Spectrum's ROM has nothing from here on for a kilobyte.
const SPARE: usize = 0x3880;

fn under(name: &str, bytes: &[u8]) -> Options {
    Options { rom: Some(Arc::new(ReplacementRom::read(name, bytes).unwrap())), ..Options::default() }
}

/// A BASIC in which the CALLs at these addresses go by way of a jump, so that their routines are not known.
fn disguised(calls: &[usize]) -> Vec<u8> {
    let mut rom = read_rom("spectrum48.rom");
    for (place, &call) in calls.iter().enumerate() {
        let jump = SPARE + 3 * place;
        assert_eq!(rom[call], 0xCD);
        rom.copy_within(call..call + 3, jump);
        rom[jump] = 0xC3;
        rom[call + 1..call + 3].copy_from_slice(&(jump as u16).to_le_bytes());
    }
    rom
}

fn version_tape() -> Vec<u8> {
    tap(&[program(
        "v",
        "10 CLS : PRINT \"version \";PEEK 15610\n20 IF INKEY$=\"\" THEN GO TO 20\n30 GO TO 10",
        Some(10),
    )])
}

#[test]
fn a_home_rom_an_exrom_or_both_take_their_places() {
    let mut exrom = read_rom("ts2068-1.rom");
    exrom[0x1FFF] = 9;
    // DI; OUT (FF),80; OUT (F4),1; LD A,(1FFF); LD C,A; then both ports back, B = 0, EI and RET.
    let read = [
        0xF3, 0x3E, 0x80, 0xD3, 0xFF, 0x3E, 1, 0xD3, 0xF4, 0x3A, 0xFF, 0x1F, 0x4F, 0xAF, 0xD3, 0xF4, 0xD3, 0xFF, 0x47,
        0xFB, 0xC9,
    ];
    let listing = "10 CLEAR 39999: LOAD \"\"CODE : CLS : PRINT PEEK 15610=7;USR 40000=9";
    let tape = tap(&[program("p", listing, Some(10)), code("c", 40000, &read)]);
    let both = [marked_rom(7), exrom.clone()].concat();
    for (bytes, shown) in
        [(marked_rom(7), "10"), (exrom, "01"), (both.clone(), "11"), ([both, vec![0xFF; 0x2000]].concat(), "11")]
    {
        let mut emulator = open(&tape, under("roms/mine-0.rom", &bytes));
        emulator.run_seconds(1.0);
        assert_eq!((&*emulator.screen_text()[0], emulator.plan().rom.as_deref()), (shown, Some("mine")));
    }
}

#[test]
fn the_next_program_has_the_stock_rom_again() {
    let mut emulator = open(&version_tape(), under("mine.rom", &marked_rom(7)));
    emulator.open(Some(version_tape()), Options::default(), |_| None).unwrap();
    assert_eq!((emulator.machine().peek(MARK as u16), &emulator.plan().rom), (read_rom("ts2068-0.rom")[MARK], &None));
}

#[test]
fn tapes_load_under_a_rom_whose_routines_are_not_known() {
    let (statement, key_wait, loader) = (0x1B29, 0x15DE, 0x056C);
    for calls in [&[statement, key_wait, loader][..], &[statement], &[key_wait], &[loader]] {
        for (autostart, real_tape) in [(Some(10), false), (None, false), (None, true)] {
            let listing = "10 LOAD \"\"CODE : CLS : PRINT \"got \";PEEK 40000: INPUT a$: PRINT a$;\"!\"";
            let tape = tap(&[program("p", listing, autostart), code("c", 40000, &[42])]);
            let mut emulator = open(&tape, Options { real_tape, ..under("odd.rom", &disguised(calls)) });
            emulator.run_seconds(12.0);
            emulator.assert_shows("got 42");
            emulator.enter("hi{ENTER}", 1.0);
            emulator.assert_shows("hi!");
        }
    }
}

#[test]
fn keys_still_arrive_after_new_under_such_a_rom() {
    let mut emulator = open(&version_tape(), under("odd.rom", &disguised(&[0x1B29])));
    emulator.enter("{WAIT 5}{BREAK}{WAIT 1}a{ENTER}{WAIT 3}", 0.0);
    let before = emulator.machine().now();
    emulator.enter("p42{ENTER}", 1.0);
    assert_eq!(emulator.screen_text()[0], "42");
    assert!(emulator.machine().now() - before < 3 * emulator.game.second());
}

#[test]
fn a_rom_that_wants_its_commands_spelt_out_gets_them_so() {
    let mut rom = disguised(&[0x1B29, 0x15DE, 0x056C]);
    // It waits for L and then for ENTER, and loads a block of 8 bytes to 40000.
    let wait_for = |bit: u8| [0x3E, 0xBF, 0xDB, 0xFE, 0xE6, bit, 0x20, 0xF8];
    let load = [0xDD, 0x21, 0x40, 0x9C, 0x11, 8, 0, 0x3E, 0xFF, 0x37, 0xCD, 0x56, 0x05, 0x30, 0xF1, 0xF3, 0x18, 0xFE];
    let system = [&[0x31, 0x00, 0xFF][..], &wait_for(2), &wait_for(1), &load].concat();
    rom[0x3900..][..system.len()].copy_from_slice(&system);
    rom[1..4].copy_from_slice(&[0xC3, 0x00, 0x39]);
    // The interrupt routine has no system variables to use.
    rom[0x38] = 0xC9;
    let tape = tap(&[program("p", "10 REM ab", Some(10))]);
    let mut emulator = open(&tape, under("terse.rom", &rom));
    emulator.run_seconds(8.0);
    assert_eq!([40005, 40006].map(|address| emulator.machine().peek(address)), *b"ab");
}

#[test]
fn states_links_and_replays_name_their_rom_and_open_only_with_it() {
    let (tape, mine) = (version_tape(), under("mine.rom", &marked_rom(7)));
    let mut emulator = open(&tape, mine.clone());
    emulator.enter("x", 1.0);
    let (state, replay) = (emulator.save_state().unwrap(), emulator.save_replay().unwrap());
    assert!(!state.windows(64).any(|part| part == &marked_rom(7)[..64]), "the state holds the ROM");
    let message = format!(
        "This was saved under the replacement ROM \"mine\" (CRC-32 {:08x}), which is missing.",
        crc32fast::hash(&marked_rom(7))
    );
    for (file, moment) in [(state, None), (replay, None), (tape, Some(emulator.pack_moment().unwrap()))] {
        let mut restored = Emulator::new(roms());
        for wrong in [Options::default(), under("mine.rom", &marked_rom(8))] {
            let error =
                restored.open(Some(file.clone()), Options { moment: moment.clone(), ..wrong }, |_| None).unwrap_err();
            assert_eq!((error.kind, &error.message), (ErrorKind::MissingRom, &message));
        }
        restored.open(Some(file), Options { moment, ..mine.clone() }, |_| None).unwrap();
        restored.finish_replay(|_| Ok(())).unwrap();
        restored.enter("x", 1.0);
        restored.assert_shows("version 7");
        restored.restart(None, None).unwrap();
        restored.run_seconds(1.0);
        restored.assert_shows("version 7");
    }
}

#[test]
fn a_state_of_the_stock_rom_keeps_it_and_a_ts1000_has_no_use_for_one() {
    let state = open(&version_tape(), Options::default()).save_state().unwrap();
    for (file, options, why) in [
        (state, Options::default(), "a saved state settles that"),
        (b"10 PRINT 1".into(), on(Model::Ts1000), "it is for a 2068"),
    ] {
        let emulator = open(&file, Options { rom: under("mine.rom", &marked_rom(7)).rom, ..options });
        assert_eq!(emulator.plan().warnings, [format!("The choice of ROM was ignored, since {why}.")]);
        assert!(emulator.machine().replacement().is_none());
    }
}

#[test]
fn a_copy_for_another_thread_has_the_rom() {
    let mut player = Player::new(open(&version_tape(), under("mine.rom", &marked_rom(7))));
    let mut copy: Player<tsplay_tools::Tools> = Player::resume(&player.hand_over().unwrap(), READERS).unwrap();
    copy.command().enter("x", 1.0);
    copy.emulator().assert_shows("version 7");
}

#[test]
fn a_file_that_is_no_2068s_rom_is_refused_by_name() {
    let message = |bytes: &[u8]| ReplacementRom::read("a.rom", bytes).unwrap_err().message.clone();
    assert!(message(&[0; 1000]).starts_with("The ROM \"a\" has 1000 bytes."));
    assert_eq!(message(&read_rom("ts1000.rom")), "The ROM \"a\" is a TS1000's, and only a 2068's can be replaced.");
}

#[test]
fn any_files_are_read_or_refused_and_any_rom_runs() {
    let mut random = fastrand::Rng::with_seed(26);
    for round in 0..400 {
        let mut file = || {
            let length =
                *random.choice(&[0, 1, 0x2000, 0x2000, 0x3FFF, 0x4000, 0x4000, 0x6000, 0x8000, 0x10000]).unwrap();
            let name: String = (0..random.usize(..60))
                .map(|_| *random.choice(&['a', '.', '/', '-', '0', 'é', '\n']).unwrap())
                .collect();
            (name, std::iter::repeat_with(|| random.u8(..)).take(length).collect::<Vec<_>>())
        };
        let files = if round % 2 == 0 { vec![file()] } else { vec![file(), file()] };
        let reversed: Vec<_> = files.iter().rev().cloned().collect();
        let Ok(rom) = ReplacementRom::join(&files) else { continue };
        assert_eq!(ReplacementRom::join(&reversed).unwrap(), rom);
        assert_eq!(ReplacementRom::read("again.rom", rom.bytes()).unwrap().bytes(), rom.bytes());
        assert!((1..=40).contains(&rom.name().chars().count()) && !rom.name().contains(['/', '\n']));
        if round < 16 {
            let mut emulator = open(&version_tape(), Options { rom: Some(Arc::new(rom)), ..Options::default() });
            emulator.run_seconds(0.2);
            assert_ne!(emulator.activity().status, Status::Error);
        }
    }
}
