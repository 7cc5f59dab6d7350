//! A TS1000's RAM at 8K, the characters that it can hold, and other things that hi-res games need.

use tsplay::{LowRam, Model, Options, Status};
use tsplay_machine::Input;
use tsplay_machine::video::{BLACK, PAPER_COLUMNS, PAPER_LINES};
use tsplay_tools::{Emulator, Replays};

use crate::common::read_shared;
use crate::driver::{AtTheKeyboard, on, open, open_corpus};

/// Copies the ROM's font to 8K twice, makes the top line of A and of inverse A these bytes, and points I there.
fn characters(i: u8, normal: u8, inverse: u8) -> String {
    format!(
        "10 FAST\n20 FOR N=0 TO 511\n30 POKE 8192+N,PEEK (7680+N)\n35 POKE 8704+N,PEEK (7680+N)\n40 NEXT N\n\
         50 POKE 8496,{normal}\n60 POKE 9008,{inverse}\n\
         70 POKE 30000,62\n80 POKE 30001,{i}\n90 POKE 30002,237\n100 POKE 30003,71\n110 POKE 30004,201\n\
         120 SLOW\n130 RAND USR 30000\n140 PRINT \"A\";CHR$ 166;\" \";PEEK 8496\n150 GOTO 150"
    )
}

fn run(listing: &str, options: Options) -> Emulator {
    let mut emulator =
        open(listing.as_bytes(), Options { machine: options.machine.or(Some(Model::Ts1000)), ..options });
    emulator.run_seconds(20.0);
    emulator
}

/// The top line of pixels in each of the first two cells.
fn top_line(emulator: &Emulator) -> [u8; 2] {
    let is_black = |x: usize| emulator.frame().colour_at(PAPER_COLUMNS.start * 16 + 2 * x, PAPER_LINES.start) == BLACK;
    [0, 8].map(|left| (0..8).fold(0, |byte, x| byte << 1 | u8::from(is_black(left + x))))
}

fn with(low_ram: LowRam) -> Options {
    Options { low_ram: Some(low_ram), ..Options::default() }
}

#[test]
fn characters_at_8k_are_fitted_by_themselves_on_every_machine() {
    let larger = |memory| Options { memory: Some(memory), ..Options::default() };
    for options in [Options::default(), on(Model::Ts1500), larger(48), larger(56)] {
        let emulator = run(&characters(0x20, 0xAA, 0x0F), options.clone());
        // With 64 characters the ULA inverts the same pattern.
        assert_eq!(top_line(&emulator), [0xAA, 0x55], "{options:?}");
        emulator.assert_shows(" 170");
        assert_eq!(emulator.machine().add_ons(), ["RAM at 8K with 64 characters"]);
    }
}

#[test]
fn an_odd_i_register_chooses_128_characters_unless_the_board_has_only_64() {
    let listing = characters(0x21, 0xAA, 0x0F);
    for (low_ram, line) in [(LowRam::Auto, [0xAA, 0xF0]), (LowRam::Chr128, [0xAA, 0xF0]), (LowRam::Chr64, [0xAA, 0x55])]
    {
        assert_eq!(top_line(&run(&listing, with(low_ram))), line, "{low_ram:?}");
    }
}

/// The program's own picture routine, with interrupts off, shows one row 192 times with I at 20 and R at 0.
#[test]
fn with_interrupts_off_a_row_of_dummy_bytes_is_hi_res_and_any_other_is_characters() {
    // DI; I = 20; B = 192. Each line of 207 T: XOR A; CALL the row; a delay; DJNZ. Then the ROM's margin and sync.
    let routine = [
        0xF3, 0x3E, 0x20, 0xED, 0x47, 0x06, 0xC0, 0xAF, 0xCD, 0x00, 0xF6, 0x00, 0x00, 0x00, 0xFE, 0x00, 0xFE, 0x00,
        0x10, 0xF3, 0xCD, 0x92, 0x02, 0xCD, 0x20, 0x02, 0xDD, 0x21, 0x00, 0x75, 0xC3, 0xA4, 0x02,
    ];
    for (last_column, fitted) in [(0, "RAM at 8K"), (38, "RAM at 8K with 64 characters")] {
        let mut emulator =
            run("10 POKE 8192,255\n20 IF INKEY$=\"\" THEN GOTO 20\n30 RAND USR 30464", Options::default());
        // LD R,A; 32 columns; RET. And what USR calls: LD IX, and a loop.
        let row = [&[0xED, 0x4F][..], &[0; 31], &[last_column, 0xC9]].concat();
        let start = vec![0xDD, 0x21, 0x00, 0x75, 0x18, 0xFE];
        for (address, bytes) in [(0x7500, routine.to_vec()), (0x7600, row), (0x7700, start)] {
            emulator.input(Input::Poke(address, bytes));
        }
        emulator.enter("x", 1.0);
        assert_eq!(emulator.machine().add_ons(), [fitted]);
    }
}

#[test]
fn what_is_named_is_obeyed() {
    let listing = characters(0x20, 0xAA, 0x0F);
    let none = run(&listing, with(LowRam::None));
    // The ROM shows through, and has this at 0130.
    none.assert_shows(&format!(" {}", none.machine().peek(0x0130)));
    assert!(none.machine().add_ons().is_empty());
    let plain = run(&listing, with(LowRam::Plain));
    plain.assert_shows(" 170");
    assert_ne!(top_line(&plain), [0xAA, 0x55]);
    assert_eq!(plain.machine().add_ons(), ["RAM at 8K"]);
    let warnings =
        &open(b"10 PRINT 1", Options { machine: Some(Model::Ts2068), ..with(LowRam::Plain) }).game.origin.plan.warnings;
    assert_eq!(warnings, &["The choice of RAM at 8K was ignored, since it is for a TS1000."]);
}

#[test]
fn a_machine_that_never_writes_there_has_nothing_fitted() {
    let emulator = run("10 PRINT PEEK 8192;\" \";PEEK 0", Options::default());
    emulator.assert_shows("211 211");
    assert!(emulator.machine().add_ons().is_empty());
}

#[test]
fn states_and_replays_keep_the_ram_whether_it_is_fitted_yet_or_not() {
    let listing = format!("5 IF INKEY$=\"\" THEN GOTO 5\n{}", characters(0x21, 0xAA, 0x0F));
    let mut emulator = run(&listing, Options::default());
    let before = emulator.save_state().unwrap();
    emulator.enter("x", 20.0);
    for (file, keys) in [(before, "x"), (emulator.save_state().unwrap(), ""), (emulator.save_replay().unwrap(), "")] {
        let mut restored = open(&file, Options::default());
        restored.finish_replay(|_| Ok(())).unwrap();
        restored.enter(keys, 20.0);
        assert_eq!(top_line(&restored), [0xAA, 0xF0]);
    }
}

#[test]
fn the_listing_with_its_own_characters_shows_stripes() {
    let mut emulator = open(&read_shared("faults/udg-8k.bas"), Options::default());
    emulator.run_seconds(10.0);
    assert_eq!(top_line(&emulator), [0xAA, 0xAA]);
    emulator.assert_shows("B 170");
}

#[test]
fn real_games_get_what_they_need() {
    for (name, fitted) in [
        ("qs-invaders.p", "RAM at 8K with 128 characters"),
        ("aeroporto.p", "RAM at 8K with 64 characters"),
        ("missile-command.p", "RAM at 8K with 64 characters"),
    ] {
        let mut emulator = open_corpus(&format!("games/{name}"));
        emulator.run_seconds(5.0);
        assert!(emulator.machine().add_ons().contains(&fitted), "{name}");
    }
    // One makes a very short sync, and the other leaves interrupts on after its picture.
    for (name, memory) in [("hero.81", 48), ("jb-racing.p", 16)] {
        let mut emulator = open_corpus(&format!("games/{name}"));
        emulator.run_seconds(5.0);
        assert_eq!((emulator.plan().memory, &emulator.plan().notice), (memory, &None), "{name}");
        let (picture, lines) = (emulator.frame().clone(), emulator.machine().frame_period().unwrap() / 207);
        assert!((240..330).contains(&lines) && !picture.is_blank(), "{name}: {lines}");
        emulator.run_seconds(0.1);
        assert!(picture.lines[..100] == emulator.frame().lines[..100], "{name} rolls");
    }
}

#[test]
fn a_program_that_asks_for_more_memory_gets_it() {
    for complaint in ["NOT ENOUGH MEMORY", "32K NEEDED", "FIT MORE RAM."] {
        let listing =
            format!("10 IF PEEK 16389<192 THEN GOTO 40\n20 PRINT \"PLAYING\"\n30 GOTO 30\n40 PRINT \"{complaint}\"");
        let emulator = run(&listing, Options::default());
        emulator.assert_shows("PLAYING");
        assert_eq!(emulator.plan().change.as_deref(), Some("It did not work with 16K of memory, so it has 48K."));
        let named = run(&listing, Options { memory: Some(16), ..Options::default() });
        assert_eq!(named.activity().status, Status::Finished);
    }
}

#[test]
fn one_that_only_speaks_of_memory_keeps_what_it_has() {
    for title in ["MEMORY GAME", "16K RAM", "PROGRAM"] {
        let emulator = run(&format!("10 PRINT \"{title}\"\n20 GOTO 20"), Options::default());
        assert_eq!((emulator.plan().memory, &emulator.plan().change), (16, &None), "{title}");
    }
}
