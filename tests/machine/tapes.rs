//! Loading and saving: by trap and from pulses, and the faults that other emulators have had.

use tsplay::{Model, Options, Rom, Status};
use tsplay_engine::assist::start::{Boots, Progress};
use tsplay_engine::game::Opening;
use tsplay_engine::player::Player;
use tsplay_formats::{self as formats, TapeFormat};
use tsplay_machine::Input;
use tsplay_media::cartridge::Bank;
use tsplay_media::tape::{Block, Tape};
use tsplay_tools::{Emulator, READERS};

use super::support::{basic, chunk, code, dck, program, tap};
use crate::common::read_shared;
use crate::driver::{AtTheKeyboard, on, open, prompt, roms};

#[test]
fn traps_and_pulses_leave_the_same_program_and_picture() {
    let cases = [
        ("pages/pelmanism.tap", Model::Ts2068),
        ("pages/pelmanism.tap", Model::Spectrum),
        ("ts2068/thief.tap", Model::Ts2068),
        ("ts1000/hello.p", Model::Ts1000),
        ("ts1000/frogging.p", Model::Ts1500),
    ];
    for (path, model) in cases {
        let file = read_shared(&format!("corpus/{path}"));
        let [instant, real] = [false, true].map(|real_tape| {
            let mut emulator = open(&file, Options { real_tape, ..on(model) });
            emulator.run_seconds(30.0);
            emulator
        });
        assert!(
            real.machine().observed().port_reads > instant.machine().observed().port_reads + 100_000,
            "{path} came from pulses"
        );
        assert_eq!(instant.machine().basic().program, real.machine().basic().program, "{path}");
        assert!(instant.frame() == real.frame(), "{path}:\n{}\n{}", instant.text(), real.text());
    }
}

#[test]
fn the_trap_leaves_the_registers_that_the_rom_would() {
    // Calls the Spectrum's loader for five bytes with flag 99, then stores AF, BC, DE, HL and IX.
    let caller = [
        0xDD, 0x21, 0x00, 0x90, 0x11, 5, 0, 0x3E, 99, 0x37, 0xCD, 0x56, 0x05, 0xED, 0x53, 0x10, 0x90, 0x22, 0x12, 0x90,
        0xDD, 0x22, 0x14, 0x90, 0xF5, 0xE1, 0x22, 0x16, 0x90, 0xC9,
    ];
    for block in [Block::with_flag(99, b"hello"), Block::standard([&[99][..], b"hello", &[0]].concat())] {
        let tape = tap(&[
            program("a", "10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR 32768", Some(10)),
            code("b", 0x8000, &caller),
            vec![block],
        ]);
        let results = [false, true].map(|real_tape| {
            let mut emulator = open(&tape, Options { real_tape, ..on(Model::Spectrum) });
            emulator.run_seconds(2.0);
            (0x9000..0x9018).map(|addr| emulator.machine().peek(addr)).collect::<Vec<_>>()
        });
        assert_eq!(results[0], results[1]);
        assert!(results[0].starts_with(b"hello"));
    }
}

#[test]
fn the_trap_does_not_fire_in_a_cartridges_own_code() {
    // An LROS that runs straight through both load traps and both save traps, with the flags that they look for.
    let mut rom = vec![0x00, 0x01, 0x05, 0x00, 0xFE, 0xF3, 0x11, 17, 0, 0xAF];
    rom.resize(0x600, 0);
    rom.extend([0x3E, 2, 0xD3, 0xFE, 0x18, 0xFE]);
    let cartridge = dck(vec![chunk(Bank::Dock, 0, false, &rom)]);
    let options = Options { cartridge: Some(cartridge), ..Options::default() };
    let mut emulator = open(&tap(&[program("a", "10 STOP", None)]), options);
    emulator.run_seconds(1.0);
    assert_eq!((emulator.frame().colour_at(0, 0), emulator.machine().deck().position()), (2, (0, 0)));
    assert!(emulator.game.session.recording.tape().is_none());
}

/// The Spectrum's loader with its own jumps and calls moved to 8556.
fn loader_in_ram() -> Vec<u8> {
    let mut copy = roms().get(Rom::Spectrum).unwrap()[0x053F..0x0605].to_vec();
    for place in 0..copy.len() - 2 {
        if matches!(copy[place], 0xCD | 0xD2 | 0x21) && copy[place + 2] == 0x05 {
            copy[place + 2] = 0x85;
        }
    }
    [&[0xDD, 0x21, 0x00, 0x90, 0x11, 5, 0, 0x3E, 0xFF, 0x37, 0xC3, 0x56, 0x85][..], &copy].concat()
}

#[test]
fn a_loader_in_ram_is_heard_and_warp_ends_with_it_although_tape_remains() {
    let loader = loader_in_ram();
    let listing = "10 CLEAR 32767: LOAD \"\"CODE : PAUSE 0: RANDOMIZE USR 34098: PRINT CHR$ PEEK 36868\n\
        20 PAUSE 600: PRINT \"timed\": POKE 40000,219: POKE 40001,254: POKE 40002,254: POKE 40003,31: POKE 40004,62: POKE 40005,0: POKE 40006,40: POKE 40007,248: RANDOMIZE USR 40000";
    let tape = tap(&[
        program("a", listing, Some(10)),
        code("b", 34098, &loader),
        vec![Block::with_flag(0xFF, b"hellQ")],
        code("spare", 0, &[1; 999]),
    ]);
    let mut emulator = open(&tape, Options::default());
    emulator.type_keys("a").unwrap();
    let mut player = Player::new(emulator);
    let (mut refreshes, mut warped, mut loaded_at) = (0_u32, 0, None);
    while !player.emulator().text().contains("timed") {
        refreshes += 1;
        assert!(refreshes < 2000, "{}", player.emulator().text());
        player.tick(f64::from(refreshes) * 1000.0 / 60.0, 0.0, 0.0);
        warped += (0..1000).take_while(|_| player.warp()).count();
        loaded_at = loaded_at.or(player.emulator().text().contains('Q').then_some(refreshes));
    }
    let emulator = player.command();
    assert!(warped > 100 && loaded_at.unwrap() < 60, "{warped} frames of warp, loaded at {loaded_at:?}");
    assert!((refreshes - loaded_at.unwrap()).abs_diff(600) <= 3, "PAUSE 600 ran in real time");
    // The program now waits for a key in a tight loop on the same port, which is no loader.
    let position = emulator.machine().deck().position();
    emulator.run_seconds(5.0);
    assert_eq!((emulator.machine().deck().position(), position.0), (position, 4));
}

#[test]
fn a_loader_that_listens_only_now_and_then_does_not_hold_up_the_start() {
    let tape = read_shared("corpus/spectrum/head-over-heels.tzx");
    // Its second program never gets in step with the tape unless the first has run.
    let options = Options { program: Some("2".into()), hz: Some(60), ..on(Model::Spectrum) };
    let mut opening = Opening::new(Some(tape), options, READERS).unwrap();
    let (roms, mut boots) = (roms(), Boots::default());
    // A step is an emulated second, and the tape lasts about five minutes.
    assert!((0..1000).any(|_| matches!(opening.step(&roms, &mut boots), Ok(Progress::Ready(_)))));
}

#[test]
fn a_tape_that_never_ends_is_given_up() {
    // A pilot tone, and a jump back to it.
    let tape = b"ZXTape!\x1A\x01\x14\x12\x78\x08\xFF\x0F\x23\xFF\xFF";
    let mut emulator = open(tape, Options::default());
    (0..3).for_each(|_| emulator.run_seconds(1.0));
    assert_eq!(emulator.machine().now() / 3_528_000 / 60, 10);
}

#[test]
fn a_program_that_saves_without_end_keeps_its_newest_blocks() {
    // LD IX,0; LD DE,length; LD A,FF; CALL SA-BYTES; JR back. The limits are 512 blocks and 4 MB.
    for (length, kept) in [(1, 512), (65_000, 64)] {
        let [low, high] = u16::to_le_bytes(length);
        let mut emulator = prompt(Model::Spectrum);
        let saver = vec![0xDD, 0x21, 0, 0, 0x11, low, high, 0x3E, 0xFF, 0xCD, 0xC2, 0x04, 0x18, 0xF2];
        emulator.input(Input::Poke(40_000, saver));
        emulator.enter("randomize usr 40000{ENTER}", 0.2);
        assert_eq!(emulator.game.session.recording.tape().unwrap().blocks().len(), kept);
    }
}

#[test]
fn save_new_and_load_work_on_every_machine_at_both_speeds() {
    for model in Model::ALL {
        for fast in [true, false] {
            let mut emulator = prompt(model);
            emulator.input(Input::FastLoad(fast));
            let any_key = if model.is_ts1000() { "" } else { "{WAIT 1}{ENTER}" };
            for word in ["ONE", "TWO"] {
                emulator.enter(&format!("10 print \"IT IS {word}\"{{ENTER}}save \"{word}\"{{ENTER}}{any_key}"), 45.0);
            }
            let download = emulator.game.session.recording.to_file(TapeFormat::Tzx).unwrap();
            emulator.enter("new{ENTER}{WAIT 6}load \"ONE\"{ENTER}{WAIT 1}run{ENTER}", 3.0);
            emulator.assert_shows("IT IS ONE");
            let mut reloaded = open(&download, Options { program: Some("2".into()), ..on(model) });
            reloaded.run_seconds(3.0);
            reloaded.assert_shows("IT IS TWO");
        }
    }
}

#[test]
fn changing_the_tape_does_not_reset_a_program_that_waits_for_data() {
    let mut writer = basic(Model::Ts2068, "10 DIM a(3): LET a(2)=42: SAVE \"d\" DATA a()");
    writer.enter("a", 3.0);
    let mut emulator = basic(Model::Ts2068, "10 LET k=5: LOAD \"\" DATA a(): PRINT a(2)+k");
    emulator.run_seconds(2.0);
    assert_eq!(emulator.activity().status, Status::NeedsTape);
    emulator.insert(writer.game.session.recording.to_file(TapeFormat::Wav).unwrap());
    emulator.run_seconds(2.0);
    emulator.assert_shows("47");
}

#[test]
fn a_named_part_is_found_by_winding_back_but_a_loader_never_loads_itself() {
    let tape = tap(&[
        code("level", 40000, &[7]),
        program("game", "10 LOAD \"level\"CODE : PRINT \"got \";PEEK 40000", Some(10)),
    ]);
    let mut emulator = open(&tape, Options::default());
    emulator.run_seconds(2.0);
    emulator.assert_shows("got 7");
    let mut emulator = open(&tap(&[program("game", "10 LOAD \"game\"", Some(10))]), Options::default());
    emulator.run_seconds(5.0);
    assert_eq!(emulator.activity().status, Status::NeedsTape);
    assert!(emulator.plan().notice.as_ref().unwrap().contains("not on this tape"));
}

#[test]
fn real_speed_gives_stripes_sound_and_words_and_stop_is_obeyed() {
    let tape = Tape::new([program("first", "10 LOAD \"\"CODE", Some(10)), code("second", 40000, &[0; 500])].concat());
    let file = formats::write(&tape, TapeFormat::Tzx).unwrap();
    let mut emulator = open(&file, Options { real_tape: true, ..Options::default() });
    let later =
        |emulator: &mut Emulator, seconds: u64| emulator.run_until(emulator.machine().now() + seconds * 3_528_000);
    emulator.set_audio(Some(48_000), false);
    later(&mut emulator, 3);
    let border = |emulator: &Emulator| {
        (0..240).map(|y| emulator.frame().colour_at(0, y)).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(border(&emulator), [2, 5].into());
    assert!(!emulator.game.session.wants_warp() && emulator.audio().iter().any(|&sample| sample > 0.02));
    assert_eq!(emulator.activity().words, "Loading first, 1 of 2");
    emulator.preferences.reduced_motion = true;
    emulator.run_until(emulator.machine().now().next_multiple_of(58_688) + 58_688);
    assert_eq!(border(&emulator), [0].into());

    emulator.input(Input::Stop);
    let position = emulator.machine().deck().position();
    later(&mut emulator, 2);
    assert_eq!(emulator.machine().deck().position(), position);
    emulator.input(Input::Seek(0));
    emulator.run_seconds(2.0);
    assert_eq!(emulator.activity().words, "Finished: 0 OK, line 10");
}
