//! The TS1000's sound boards, character board and cartridges.

use tsplay::{Kind, Model, Options};
use tsplay_machine::Input;
use tsplay_machine::video::BLACK;
use tsplay_media::tape::PImage;
use tsplay_tools::Emulator;

use super::sound::{RATE, frequency, listen, loudness};
use super::support::basic;
use crate::common::shared;
use crate::driver::{AtTheKeyboard, on, open, open_corpus, prompt, roms};

const ZON_X: &str = "ZON-X sound box";
const QUICKSILVA: &str = "Quicksilva sound board";
const CHARACTERS: &str = "Quicksilva character board";
const PLAYER: &str = "TS1510 cartridge player";
const NONE: [&str; 0] = [];
const RET: u8 = 0xC9;

/// A listing whose machine code is in its first line.
pub fn calling(code: &[u8]) -> String {
    let escapes: String = code.iter().map(|byte| format!("\\{{{byte}}}")).collect();
    format!("1 REM {escapes}\n10 RAND USR 16514\n20 GOTO 20")
}

fn tone(period: u16) -> [(u8, u8); 4] {
    [(0, period as u8), (1, (period >> 8) as u8), (7, 62), (8, 15)]
}

fn zon_x_tone(period: u16, [select, data]: [u8; 2]) -> String {
    let writes = tone(period).map(|(register, value)| [0x3E, register, 0xD3, select, 0x3E, value, 0xD3, data]);
    calling(&[writes.as_flattened(), &[RET]].concat())
}

fn quicksilva_tone(period: u16) -> String {
    let pokes = (1..)
        .zip(tone(period))
        .map(|(line, (register, value))| format!("{line}0 POKE 32767,{register}\n{line}5 POKE 32766,{value}\n"));
    pokes.collect::<String>() + "90 GOTO 90"
}

/// Gives A, and then inverse A, a diagonal.
const DEFINING: &str = "10 FOR I=0 TO 7\n20 POKE 33792+8*38+I,2**I\n30 POKE 34304+8*38+I,2**(7-I)\n40 NEXT I\n\
    50 PRINT \"A%AB\";AT 2,0;PEEK (33792+8*38+3)\n60 GOTO 60";

fn after(model: Model, listing: &str, seconds: f64) -> Emulator {
    let mut emulator = basic(model, listing);
    emulator.run_seconds(seconds);
    emulator
}

fn cell(emulator: &Emulator, column: usize) -> Vec<u8> {
    let ink = |x: usize, y: usize| u8::from(emulator.frame().colour_at(64 + 16 * column + 2 * x, 24 + y) == BLACK);
    (0..8).map(|y| (0..8).fold(0, |byte, x| byte << 1 | ink(x, y))).collect()
}

/// The data sheet gives a tone as the chip's clock over 16 times its period, and both boards halve 3.25 MHz.
#[test]
fn a_tone_has_the_data_sheets_pitch_on_each_board() {
    for period in [40, 388] {
        let programs = [
            (zon_x_tone(period, [0xCF, 0x0F]), ZON_X),
            (zon_x_tone(period, [0xDF, 0x1F]), ZON_X),
            (zon_x_tone(period, [0xDF, 0x0F]), ZON_X),
            (quicksilva_tone(period), QUICKSILVA),
        ];
        for (listing, board) in programs {
            let emulator = after(Model::Ts1000, &listing, 2.0);
            assert_eq!(emulator.machine().add_ons(), [board]);
            let measured = frequency(&listen(emulator, RATE, false)[0], RATE);
            println!("{board}, period {period}: {measured:.2} Hz");
            assert!((measured * 16.0 * f64::from(period) / 1_625_000.0 - 1.0).abs() < 0.001, "{board}: {measured} Hz");
        }
    }
}

#[test]
fn reset_silences_a_sound_board() {
    let mut emulator = after(Model::Ts1500, &zon_x_tone(200, [0xCF, 0x0F]), 2.0);
    emulator.input(Input::Reset);
    assert!(loudness(&listen(emulator, RATE, false)[0]) < 0.001);
}

#[test]
fn the_character_board_shows_its_ram_and_the_ula_inverts_the_second_half() {
    for model in [Model::Ts1000, Model::Ts1500] {
        let emulator = after(model, DEFINING, 25.0);
        assert_eq!(emulator.machine().add_ons(), [CHARACTERS]);
        assert_eq!(cell(&emulator, 0), [1, 2, 4, 8, 16, 32, 64, 128]);
        assert_eq!(cell(&emulator, 1), [128, 64, 32, 16, 8, 4, 2, 1].map(|line: u8| !line));
        let roms_b: Vec<u8> = (0..8).map(|line| emulator.machine().peek(0x1E00 + 8 * 39 + line)).collect();
        assert_eq!((cell(&emulator, 2), &*emulator.screen_text()[2]), (roms_b, "8"));
    }
}

#[test]
fn other_uses_of_the_same_addresses_fit_nothing() {
    #[rustfmt::skip]
    let codes: [&[u8]; 5] = [
        // A stack at the top of 16K, on which 073E and 080F are pushed in turn.
        &[0xED, 0x73, 0x7B, 0x40, 0x31, 0x00, 0x80, 0x21, 0x3E, 0x07, 0xE5, 0xE1, 0x21, 0x0F, 0x08, 0xE5, 0xE1,
          0x21, 0x00, 0x3E, 0xE5, 0xED, 0x7B, 0x7B, 0x40, RET],
        // 8400 to 87FF cleared.
        &[0x21, 0x00, 0x84, 0x11, 0x01, 0x84, 0x01, 0xFF, 0x03, 0x36, 0x00, 0xED, 0xB0, RET],
        // The ROM copied to 8000 and up, as if there were RAM.
        &[0x21, 0x00, 0x00, 0x11, 0x00, 0x80, 0x01, 0x00, 0x10, 0xED, 0xB0, RET],
        // Data for the ZON-X's port with no register chosen, and then with one that it does not have.
        &[0xD3, 0x0F, RET],
        &[0x3E, 0x40, 0xD3, 0xCF, 0xD3, 0x0F, RET],
    ];
    for code in codes {
        let emulator = after(Model::Ts1000, &calling(code), 3.0);
        assert_eq!((emulator.machine().add_ons(), emulator.activity().line), (vec![], Some(20)), "{code:02X?}");
    }
    let mut with_ram_there = open(DEFINING.as_bytes(), Options { memory: Some(32), ..on(Model::Ts1000) });
    with_ram_there.run_seconds(25.0);
    assert_eq!((with_ram_there.machine().add_ons(), &*with_ram_there.screen_text()[2]), (vec![], "8"));
    for model in [Model::Ts1000, Model::Ts1500] {
        let mut emulator = prompt(model);
        emulator.enter("new{ENTER}", 6.0);
        assert_eq!(emulator.machine().add_ons(), NONE);
    }
}

/// Each moment is tried, from before the board's first write to after it is fitted.
#[test]
fn a_state_or_a_link_from_any_moment_goes_on_as_the_original_does() {
    for (listing, board) in [(quicksilva_tone(99), QUICKSILVA), (zon_x_tone(99, [0xCF, 0x0F]), ZON_X)]
        .into_iter()
        .chain([(DEFINING.replace("2**I", "I+1").replace("2**(7-I)", "I"), CHARACTERS)])
    {
        let mut original = basic(Model::Ts1000, &listing);
        let mut copies = Vec::new();
        while copies.len() < 2 || original.machine().add_ons().is_empty() {
            original.run_seconds(0.11);
            copies.push(open(&original.save_state().unwrap(), Options::default()));
            let moment = Some(original.pack_moment().unwrap());
            copies.push(open(listing.as_bytes(), Options { moment, ..Options::default() }));
            assert!(copies.len() < 200);
        }
        let end = original.machine().now() + 4_000_000;
        original.run_until(end);
        let stored = |emulator: &Emulator| format!("{:?}", emulator.machine().save());
        for mut copy in copies {
            copy.run_until(end);
            assert_eq!(copy.machine().add_ons(), [board]);
            assert!(stored(&copy) == stored(&original) && copy.frame() == original.frame(), "{board}");
        }
    }
}

#[test]
fn rewinding_to_before_a_board_was_used_takes_it_off_until_it_is_used_again() {
    let mut emulator = after(Model::Ts1000, &format!("1 PAUSE 90\n{}", quicksilva_tone(99)), 5.0);
    assert_eq!(emulator.machine().add_ons(), [QUICKSILVA]);
    emulator.rewind_to(0);
    assert_eq!(emulator.machine().add_ons(), NONE);
    emulator.run_seconds(5.0);
    assert!(loudness(&listen(emulator, RATE, false)[0]) > 0.03);
}

/// Which programs write to a sound board was read from their code. The two with RAM at 8K only guard against change.
#[test]
fn real_programs_get_the_boards_that_they_use_and_no_others() {
    let users = [
        ("aydemo.p", &[ZON_X][..]),
        ("asteroids.p", &[QUICKSILVA]),
        ("qs-defenda.p81", &[QUICKSILVA]),
        ("fourier.p", &["RAM at 8K"]),
        ("forty-niner.p", &["RAM at 8K"]),
    ];
    let folder = shared("corpus/ts1000");
    let mut tried = 0;
    for name in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        if [".p", ".81", ".p81", ".tzx"].iter().any(|ending| name.ends_with(ending)) {
            let mut emulator = open_corpus(&format!("ts1000/{name}"));
            emulator.preferences.rewind = false;
            emulator.enter("{WAIT 2}{ENTER}{WAIT 1}1{WAIT 1}0", 4.0);
            let expected = users.iter().find(|(user, _)| *user == name).map_or(&[][..], |(_, boards)| boards);
            assert_eq!(emulator.machine().add_ons(), expected, "{name}");
            tried += 1;
        }
    }
    assert!(tried > 20);
}

/// As Timex's cartridges do, it copies a program to RAM and returns to the ROM as if LOAD had just ended.
fn cartridge(size: usize) -> Vec<u8> {
    let listing = "10 PRINT \"CART \";PEEK 8192;\" \";PEEK 32768;\" \";PEEK 49151\n20 GOTO 20";
    let lines = tsplay_basic::compile(listing, Some(Model::Ts1000.dialect())).unwrap().lines;
    let image = PImage::build(&lines, &[], Some(10)).unwrap();
    let [low, high] = (image.len() as u16).to_le_bytes();
    #[rustfmt::skip]
    let mut rom = vec![
        0x01, low, high, 0xD3, 0xFD,                      // LD BC,length; NMI off
        0x21, 0x40, 0x20, 0x11, 0x09, 0x40, 0xED, 0xB0,   // copy from 2040 to 4009
        0x31, 0xFE, 0x7F, 0x21, 0x76, 0x06, 0xE5,         // a stack with BASIC's return address,
        0xED, 0x73, 0x02, 0x40, 0x21, 0xFF, 0x80,         // for ERR_SP too
        0x22, 0x00, 0x40, 0x3E, 0x1E, 0xED, 0x47,         // ERR_NR, FLAGS and I
        0xED, 0x56, 0xFD, 0x21, 0x00, 0x40, 0xC3, 0x07, 0x02,
    ];
    rom.resize(0x40, 0);
    rom.extend(image);
    rom.resize(0x2000, 0xFF);
    rom.extend([22; 0x2000].into_iter().chain([33; 0x2000]));
    rom[..size].to_vec()
}

#[test]
fn a_cartridge_starts_on_either_machine_with_each_8k_in_its_place() {
    for (size, text) in [(0x2000, "CART 1 255 255"), (0x4000, "CART 1 22 255"), (0x6000, "CART 1 22 33")] {
        let mut emulator = open(&cartridge(size), Options::default());
        emulator.run_seconds(3.0);
        emulator.assert_shows(text);
        let plan = emulator.plan();
        assert_eq!(
            (plan.kind, plan.machine, emulator.machine().add_ons()),
            (Kind::Cartridge, Model::Ts1500, vec![PLAYER])
        );
    }
    let mut emulator = open(&cartridge(0x6000), on(Model::Ts1000));
    emulator.run_seconds(3.0);
    emulator.assert_shows("CART 1 22 33");
    assert!(emulator.plan().steps.contains(&"Started the cartridge with RAND USR 8192.".into()));
}

#[test]
fn the_common_readers_leave_a_cartridge_to_the_full_ones() {
    let mut small = tsplay_engine::Emulator::<()>::new(roms());
    let error = small.open(Some(cartridge(0x4000)), Options::default(), |_| None).unwrap_err();
    assert_eq!(error.kind, tsplay::ErrorKind::NoReader);
}

#[test]
fn a_cartridge_is_in_states_and_links_by_itself_and_beside_a_tape() {
    let listing = b"# machine: ts1000\n10 POKE 8193,9\n20 PRINT PEEK 8192;\" \";PEEK 8193\n30 GOTO 30";
    let beside = Options { cartridge: Some(vec![201; 0x2000]), ..Options::default() };
    for (file, options, text) in [(&cartridge(0x4000)[..], Options::default(), "CART"), (listing, beside, "201 201")] {
        let mut original = open(file, options.clone());
        original.run_seconds(3.0);
        let link = Options { moment: Some(original.pack_moment().unwrap()), ..options };
        for mut copy in [open(&original.save_state().unwrap(), Options::default()), open(file, link)] {
            copy.assert_shows(text);
            assert_eq!(
                (copy.machine().add_ons(), copy.machine().peek(0x2000)),
                (vec![PLAYER], original.machine().peek(0x2000))
            );
            copy.restart(None, None).unwrap();
            copy.run_seconds(3.0);
            copy.assert_shows(text);
        }
    }
}

#[test]
fn a_cartridge_for_the_other_machine_and_other_roms_are_refused_by_name() {
    let (roms, system_rom) = (roms(), crate::common::read_rom("ts1000.rom"));
    let refusal =
        |bytes: Option<Vec<u8>>, options| Emulator::new(roms.clone()).open(bytes, options, |_| None).unwrap_err();
    assert_eq!(
        refusal(Some(cartridge(0x2000)), on(Model::Ts2068)).message,
        "A TS1510 cartridge does not fit the TS2068."
    );
    assert!(refusal(None, Options { cartridge: Some(system_rom), ..Options::default() }).message.contains("ROM image"));
    let bare_2068_basic = [&[1, 2, 8, 0x80][..], &[0xEE; 0x1FFC]].concat();
    for bytes in [bare_2068_basic, [cartridge(0x6000), vec![0xEE; 0x2000]].concat()] {
        assert!(refusal(Some(bytes), Options::named("a.rom")).message.contains("is not a tape, cartridge"));
    }
}
