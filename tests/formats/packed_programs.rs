//! TS1000 programs that keep code in their system variables, pass for a TAP, or are joined end to end.

use super::build::*;
use tsplay_formats::{TapeFormat, read, write};
use tsplay_media::tape::{Block, Family, Header, PImage, Tape, catalogue};

/// The places of VERSN, E_PPC, D_FILE, DF_CC, VARS, DEST, STKBOT, STKEND, MEM and NXTLIN, with their lengths.
const SPARE: [(usize, usize); 10] =
    [(0, 1), (1, 2), (3, 2), (5, 2), (7, 2), (9, 2), (17, 2), (19, 2), (22, 2), (32, 2)];

fn programs(bytes: &[u8]) -> Vec<Vec<u8>> {
    is_common(bytes, "a");
    let tape = tape(bytes);
    assert_eq!((tape.family(), tape.warnings()), (Family::Ts1000, &[][..]));
    catalogue(&tape).iter().map(|file| file.data.to_vec()).collect()
}

/// Everything is overwritten but for E_LINE and one of STKEND, MEM and NXTLIN.
fn packed(seed: u64) -> Vec<u8> {
    let (mut image, mut random) = (sample_p(), fastrand::Rng::with_seed(seed));
    let kept = SPARE[random.usize(7..SPARE.len())];
    for (at, length) in SPARE.into_iter().filter(|&field| field != kept) {
        image[at..at + length].fill_with(|| random.u8(1..));
    }
    image
}

#[test]
fn a_program_is_known_whatever_it_keeps_in_its_spare_variables() {
    for seed in 0..500 {
        let image = packed(seed);
        let t81 = [format!("EO81{:\0<32}{:\0<16}", "one", image.len()).as_bytes(), &image].concat();
        for file in [image.clone(), [&image[..], &[0; 9]].concat(), [&[0x26, 0xA7], &image[..]].concat(), t81] {
            assert!(programs(&file) == [image.clone()], "seed {seed}");
        }
    }
}

#[test]
fn a_packed_program_is_found_in_a_recording() {
    let original = Tape::new(vec![Block::ts1000(&[0xA6], &packed(1))]);
    assert!(!PImage::new(&packed(1)).unwrap().is_recognisable());
    for format in [TapeFormat::Wav, TapeFormat::Csw, TapeFormat::Tzx] {
        assert_eq!(programs(&write(&original, format).unwrap()), [packed(1)]);
    }
}

#[test]
fn a_header_that_lies_in_a_program_does_not_make_it_a_tap() {
    let header = Block::with_flag(0, &Header::code(b"chance", 1, 0).to_bytes());
    for version in [0, 1, 0xFF] {
        let mut image = PImage::build(&[&[0, 1, 0xF4, 1, 0xEA][..], &[0; 498], &[0x76]].concat(), &[], None).unwrap();
        // As a TAP's length, these two bytes lead into the REM.
        image[..2].copy_from_slice(&[version, 1]);
        image[258 + usize::from(version)..][..21].copy_from_slice(&[&[19, 0], header.rom_bytes().unwrap()].concat());
        assert!(programs(&image) == [image]);
    }
}

#[test]
fn programs_that_were_joined_end_to_end_are_all_on_the_tape() {
    let all = [sample_p(), packed(2), sample_p()];
    assert!(programs(&all.concat()) == all);
    assert!(programs(&all.clone().map(|image| [vec![0xA6], image].concat()).concat()) == all);
}

#[test]
fn other_bytes_are_not_taken_for_a_packed_program() {
    let alike = (0x40..0x50).map(|byte| [&[1][..], &vec![byte; 6000]].concat());
    let cut = (0..200).map(|seed| packed(seed)[..700].to_vec());
    let read_as_tape = |bytes: &Vec<u8>| read(bytes, "").is_ok_and(|media| kind(&media) == "tape");
    assert_eq!(alike.chain((0..2000).map(|seed| noise(seed, 20_000))).filter(read_as_tape).count(), 0);
    assert!(cut.filter(read_as_tape).all(|bytes| !tape(&bytes).warnings().is_empty()));
}
