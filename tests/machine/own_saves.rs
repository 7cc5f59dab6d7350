//! SAVE by a program's own routine, which reaches the tape only as pulses at the MIC socket.

use tsplay::Model;
use tsplay_formats::{self as formats, Media, TapeFormat};
use tsplay_machine::Input;
use tsplay_media::tape::{Block, Tape};
use tsplay_tools::Emulator;

use super::support::basic;
use crate::driver::{AtTheKeyboard, on, open, prompt};

const CODE: u16 = 40_000;
const DATA: u16 = 41_000;
const TS1000_CODE: u16 = 30_000;

fn data() -> Vec<u8> {
    (0..200_u32).map(|index| (index * index * 7 + index) as u8).collect()
}

fn call(emulator: &mut Emulator, address: u16, code: &[u8], seconds: f64) {
    emulator.input(Input::Poke(address, code.to_vec()));
    emulator.enter(&format!("PRINT USR {address}{{ENTER}}"), seconds);
}

/// Z80 code that toggles MIC after each delay in a table at `DATA`, up to a 0. A delay of n lasts 13n + 64 T-states.
fn pulse_player() -> Vec<u8> {
    let [low, high] = DATA.to_le_bytes();
    #[rustfmt::skip]
    return vec![
        0xF3, 0x21, low, high, 0x0E, 0x07, // DI; LD HL,DATA; LD C,7
        0x79, 0xEE, 0x08, 0x4F, 0xD3, 0xFE, // next: LD A,C; XOR 8; LD C,A; OUT (FE),A
        0x46, 0x23, 0x04, 0x10, 0x02, 0xFB, 0xC9, // LD B,(HL); INC HL; INC B; DJNZ wait; EI; RET
        0x10, 0xFE, 0x18, 0xEF, // wait: DJNZ wait; JR next
    ];
}

/// Plays pulses of about these lengths in T-states on a 2068.
fn play(lengths: impl IntoIterator<Item = u32>) -> Emulator {
    let mut emulator = prompt(Model::Ts2068);
    let table: Vec<u8> = lengths.into_iter().map(|length| ((length - 64) / 13) as u8).chain([0]).collect();
    emulator.input(Input::Poke(DATA, table));
    call(&mut emulator, CODE, &pulse_player(), 6.0);
    assert!(emulator.activity().report.is_some(), "the pulses have ended");
    emulator
}

fn block_pulses(bytes: &[u8], [zero, one]: [u32; 2]) -> Vec<u32> {
    let bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    [vec![2168; 3223], vec![667, 735], bits.flat_map(|bit| [if bit == 0 { zero } else { one }; 2]).collect()].concat()
}

fn tape_of(bytes: &[u8]) -> Tape {
    let Media::Tape(tape) = formats::read(bytes, "").unwrap() else { panic!("it is no tape") };
    tape
}

/// The pulses of a TZX file as Fuse's library plays it.
fn pulses_by_fuse(tzx: &[u8], name: &str) -> Vec<u32> {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let [file, pulses] = ["tzx", "txt"].map(|ending| path.with_extension(ending));
    std::fs::write(&file, tzx).unwrap();
    assert!(crate::common::program("tape2pulses").args([&file, &pulses]).status().unwrap().success());
    let length = |line: &str| line.split(':').next().unwrap().trim().parse().unwrap();
    std::fs::read_to_string(pulses).unwrap().lines().map(length).filter(|&length| length > 0).collect()
}

#[test]
fn pulses_in_the_roms_format_become_bytes_that_load_again() {
    let header = tsplay_media::tape::Header::code(b"mine", 200, 60_000);
    let file = Block::file(&header, &data());
    // The second block follows the first with no silence.
    let pulses = file.iter().flat_map(|block| block_pulses(block.rom_bytes().unwrap(), [855, 1710]));
    let mut emulator = play(pulses);
    let tap = formats::write(&Tape::new(file.to_vec()), TapeFormat::Tap).unwrap();
    assert_eq!(emulator.game.session.recording.to_file(TapeFormat::Tap).unwrap(), tap);

    emulator.enter("LOAD \"mine\" CODE{ENTER}", 3.0);
    assert_eq!((60_000..60_200).map(|address| emulator.machine().peek(address)).collect::<Vec<_>>(), data());
}

#[test]
fn a_turbo_block_with_no_checksum_keeps_its_pulses() {
    let sent = block_pulses(&data(), [400, 800]);
    let emulator = play(sent.clone());
    assert!(
        emulator.game.session.recording.to_file(TapeFormat::Tap).unwrap_err().to_string().contains("Use TZX or WAV")
    );
    let tzx = emulator.game.session.recording.to_file(TapeFormat::Tzx).unwrap();
    let ours = tape_of(&tzx).blocks()[0].signal().unwrap().pulses().map(|pulse| pulse.length).collect();
    for heard in [ours, pulses_by_fuse(&tzx, "own-turbo")] {
        // The first pulse has no edge to begin it if the key click left MIC at that level.
        let pilot = heard.iter().take_while(|&&length: &&u32| length > 2000).count();
        assert!((3222..=3223).contains(&pilot), "{pilot}");
        let sent = &sent[3223 - pilot..];
        assert!((sent.len()..sent.len() + 3).contains(&heard.len()), "{} of {}", heard.len(), sent.len());
        assert_eq!(
            sent.iter().zip(&heard).enumerate().find(|(_, (sent, heard))| sent.abs_diff(**heard) > **sent / 16),
            None
        );
    }
}

#[test]
fn music_and_noise_at_the_mic_socket_are_no_save() {
    let note = |length: u32, pulses: usize| vec![length; pulses];
    let mut seed = 1_u32;
    let noise = (0..3000).map(|_| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        300 * (1 + (seed >> 24).trailing_zeros().min(8))
    });
    for sound in [
        [note(2168, 3000)].concat(),
        [note(2168, 600), note(855, 400), note(1710, 300), note(855, 400)].concat(),
        [note(2168, 600), (300..2000).rev().collect()].concat(),
        [note(3000, 600), noise.collect()].concat(),
        [note(855, 8), note(1710, 8)].concat().repeat(200),
    ] {
        let emulator = play(sound);
        assert!(emulator.game.session.recording.tape().is_none());
    }
}

/// Z80 code that sends so many bytes from an address through the TS1000 ROM's routine for one byte, which is not trapped.
fn ts1000_saver(parts: &[(u16, u16)]) -> Vec<u8> {
    let send = |&(start, length): &(u16, u16)| {
        let ([start_low, start_high], [low, high]) = (start.to_le_bytes(), length.to_le_bytes());
        #[rustfmt::skip]
        return [
            0x21, start_low, start_high, 0x01, low, high, // LD HL,start; LD BC,length
            0xC5, 0xCD, 0x1E, 0x03, 0xC1, // next: PUSH BC; CALL 031E; POP BC
            0x23, 0x0B, 0x78, 0xB1, 0x20, 0xF5, // INC HL; DEC BC; LD A,B; OR C; JR NZ,next
        ];
    };
    // CALL SET-FAST, and a delay for the last frame to end. Afterwards, JP SLOW/FAST.
    let start = vec![0xCD, 0xE7, 0x02, 0x01, 0x00, 0x10, 0x0B, 0x78, 0xB1, 0x20, 0xFB];
    [start, parts.iter().flat_map(send).collect(), vec![0xC3, 0x07, 0x02]].concat()
}

#[test]
fn a_ts1000_program_sent_byte_by_byte_loads_again() {
    let mut original = basic(Model::Ts1000, "10 PRINT \"BACK AGAIN\"\n20 STOP\n30 SAVE \"A\"\n40 RUN");
    original.enter("GOTO 30{ENTER}", 2.0);
    let image = original.game.session.recording.to_file(TapeFormat::P).unwrap();

    let mut emulator = prompt(Model::Ts1000);
    const NAME: u8 = 0xA6;
    emulator.input(Input::Poke(25_000, [&[NAME], &image[..]].concat()));
    call(&mut emulator, TS1000_CODE, &ts1000_saver(&[(25_000, 1 + image.len() as u16)]), 35.0);
    assert_eq!(emulator.game.session.recording.to_file(TapeFormat::P).unwrap(), image);
    let mut again = open(&emulator.game.session.recording.to_file(TapeFormat::Tzx).unwrap(), on(Model::Ts1000));
    again.run_seconds(2.0);
    again.assert_shows("BACK AGAIN");
}

#[test]
fn ts1000_data_that_is_no_program_keeps_its_pulses() {
    let mut emulator = prompt(Model::Ts1000);
    emulator.input(Input::Poke(25_000, data()));
    call(&mut emulator, TS1000_CODE, &ts1000_saver(&[(25_000, 200)]), 9.0);
    let tzx = emulator.game.session.recording.to_file(TapeFormat::Tzx).unwrap();
    let pulses = pulses_by_fuse(&tzx, "own-ts1000");
    // Between two gaps, four waves are a 0 and nine are a 1.
    let bursts = pulses.split(|&length| length > 2000).filter(|burst| burst.len() > 4);
    let bits: Vec<u8> = bursts.map(|burst| u8::from(burst.len() > 12)).collect();
    let bytes: Vec<u8> = bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit)).collect();
    assert_eq!(bytes, data());
}

#[test]
fn a_rom_save_at_real_speed_is_recorded_once() {
    for (model, blocks, seconds) in [(Model::Ts2068, 2, 12.0), (Model::Ts1000, 1, 40.0)] {
        let mut emulator = basic(model, "10 PRINT \"SAVED\"");
        emulator.input(Input::FastLoad(false));
        emulator.enter("SAVE \"A\"{ENTER}{WAIT 1}{ENTER}", seconds);
        assert!(emulator.activity().editor.is_some(), "the SAVE has ended");
        assert_eq!(emulator.game.session.recording.tape().unwrap().blocks().len(), blocks, "{model:?}");
    }
}

#[test]
fn the_ts1000s_pictures_and_real_programs_music_are_no_save() {
    for path in [
        "ts1000/forty-niner.p",
        "ts1000/tetrishr.p",
        "ts1000/wrx1k1.p",
        "ts1000/flicker.p",
        "ts1000/zx-printer-example.p",
        "spectrum/cc12beep.tap",
        "spectrum/monty.sna",
    ] {
        let mut emulator = crate::driver::open_corpus(path);
        emulator.run_seconds(10.0);
        assert!(emulator.game.session.recording.tape().is_none(), "{path}");
    }
}
