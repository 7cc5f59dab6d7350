//! The TS1000's board. Frame lengths are from a clock-stepped simulation of the circuit, and not from a real machine.

use tsplay::{Model, Options, Status};
use tsplay_machine::Input;
use tsplay_machine::video::{BLACK, WHITE};
use tsplay_media::tape::PImage;
use tsplay_tools::Emulator;

use super::support::basic;
use crate::common::{read_rom, read_shared};
use crate::driver::{AtTheKeyboard, on, open, prompt, roms};

fn at_prompt(options: Options) -> Emulator {
    let mut emulator = Emulator::new(roms());
    emulator.open(None, options, |_| None).unwrap();
    emulator
}

#[test]
fn an_idle_frame_has_the_length_that_the_circuit_gives() {
    for model in [Model::Ts1000, Model::Ts1500] {
        for (hz, slow, fast) in [(60, 54_234, 54_227), (50, 64_170, 64_163)] {
            let mut emulator = at_prompt(Options { hz: Some(hz), ..on(model) });
            for _ in 0..20 {
                emulator.run_seconds(0.05);
                assert_eq!(emulator.machine().frame_period(), Some(slow), "{model:?} in SLOW at {hz} Hz");
            }
            emulator.enter("fast{ENTER}", 2.0);
            assert_eq!(emulator.machine().frame_period(), Some(fast), "{model:?} in FAST at {hz} Hz");
        }
    }
}

#[test]
fn the_picture_is_the_roms_font_in_its_place_at_both_rates() {
    let rom = read_rom("ts1000.rom");
    let glyph_of_a = &rom[0x1E00 + 8 * 0x26..][..8];
    for hz in [60, 50] {
        let listing = b"10 PRINT \"A\";AT 21,31;\"%A\"\n20 GOTO 20";
        let mut emulator = open(listing, Options { hz: Some(hz), ..on(Model::Ts1000) });
        emulator.run_seconds(3.0);
        let cell = |column: usize, row: usize| -> Vec<u8> {
            let ink = |x: usize, y: usize| {
                u8::from(emulator.frame().colour_at(64 + 16 * column + 2 * x, 24 + 8 * row + y) == BLACK)
            };
            (0..8).map(|y| (0..8).fold(0, |byte, x| byte << 1 | ink(x, y))).collect()
        };
        assert_eq!(cell(0, 0), glyph_of_a);
        assert_eq!(cell(31, 21), glyph_of_a.iter().map(|row| !row).collect::<Vec<_>>());
        assert_eq!(emulator.frame().colour_at(0, 0), WHITE);
    }
}

#[test]
fn fast_has_no_picture_until_the_program_waits() {
    let mut emulator = basic(Model::Ts1000, "10 FAST\n20 PRINT \"HI\"\n30 FOR I=1 TO 900\n40 NEXT I\n50 INPUT A");
    emulator.run_seconds(1.5);
    assert!(emulator.frame().is_blank() && emulator.machine().frame_period().is_none());
    emulator.run_seconds(10.0);
    assert!(!emulator.frame().is_blank());
    assert_eq!(emulator.activity().status, Status::Waiting);
}

#[test]
fn a_wrx_driver_shows_the_bytes_at_i_and_r() {
    let mut emulator = prompt(Model::Ts1000);
    // NMI off; I = 60; then for ever: R = FE, so that it is 80 as the eight NOPs run above 32K; and back.
    let driver = [0xD3, 0xFD, 0x3E, 0x60, 0xED, 0x47, 0x21, 0x20, 0xD0, 0x3E, 0xFF, 0xED, 0x4F, 0xE9];
    emulator.input(Input::Poke(0x5000, driver.to_vec()));
    emulator.input(Input::Poke(0x5020, [&[0; 8][..], &[0xC3, 0x49, 0x50]].concat()));
    emulator.input(Input::Poke(0x5049, vec![0xC3, 0x09, 0x50]));
    emulator.input(Input::Poke(0x6080, vec![0xFF; 8]));
    emulator.enter("rand usr 20480{ENTER}", 3.0);
    let line: String =
        (0..320).map(|x| if emulator.frame().colour_at(2 * x, 100) == BLACK { '#' } else { ' ' }).collect();
    assert!(line.contains(&format!(" {} ", "#".repeat(64))), "{line}");
}

#[test]
fn each_size_of_memory_gives_its_ramtop_and_its_mirrors() {
    for (memory, ramtop) in [(1, 0x4400), (2, 0x4800), (16, 0x8000), (32, 0xC000), (48, 0xFF00)] {
        let mut emulator = at_prompt(Options { memory: Some(memory), ..on(Model::Ts1000) });
        emulator.enter("print peek 16388+256*peek 16389{ENTER}", 3.0);
        emulator.assert_shows(&ramtop.to_string());
        assert_eq!(emulator.machine().peek(0x2000), emulator.machine().peek(0));
        assert_eq!(emulator.machine().peek(0xC005) == emulator.machine().peek(0x4005), memory < 48);
    }
    assert_eq!(prompt(Model::Ts1500).machine().peek(0x2000), 0xFF);
}

#[test]
fn a_program_gets_the_memory_that_it_needs_or_is_told_how_much() {
    let file = read_shared("corpus/ts1000/fourier.p");
    assert_eq!(open(&file, Options::default()).plan().memory, 32);
    let refusal = Emulator::default().open(Some(file), Options { memory: Some(16), ..Options::default() }, |_| None);
    assert_eq!(refusal.unwrap_err().message, "The program needs 21K of memory, and this machine has 16K.");
}

#[test]
fn a_program_that_works_only_at_50_hz_gets_it() {
    // MARGIN is 55 at 50 Hz and 31 at 60.
    let compiled = tsplay_basic::compile(
        "10 IF PEEK 16424<>55 THEN RAND USR 0\n20 PRINT \"EUROPE\"",
        Some(Model::Ts1000.dialect()),
    );
    let file = PImage::build(&compiled.unwrap().lines, &[], Some(10)).unwrap();
    let mut emulator = open(&file, Options::default());
    emulator.run_seconds(2.0);
    emulator.assert_shows("EUROPE");
    assert!(emulator.plan().steps.iter().any(|step| step.contains("so it runs at 50 Hz")));
}

#[test]
fn tags_in_the_name_choose_within_the_family() {
    let file = read_shared("corpus/ts1000/hello.p");
    let choice = |name| {
        let emulator = open(&file, Options::named(name));
        (emulator.plan().machine, emulator.plan().hz)
    };
    assert_eq!(choice("Hello (1983)(US)(TS1500).zip/h.p"), (Model::Ts1500, 60));
    assert_eq!(choice("Hello (ZX81).p"), (Model::Ts1000, 50));
    assert_eq!(choice("Hello (TS2068).tap"), (Model::Ts1000, 60));
}
