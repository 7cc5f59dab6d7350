//! Pulses against libspectrum's, and against the specifications where libspectrum has no sample.

use super::build::*;
use crate::common::read_shared;
use std::path::Path;
use tsplay_media::tape::{Family, Tape};

/// Drops pulses of no length and joins neighbours of one level, which no machine could tell apart.
pub fn audible(pulses: impl Iterator<Item = (u64, bool)>) -> Vec<(u64, bool)> {
    let mut joined: Vec<(u64, bool)> = Vec::new();
    for (length, level) in pulses.filter(|&(length, _)| length > 0) {
        match joined.last_mut() {
            Some(last) if last.1 == level => last.0 += length,
            _ => joined.push((length, level)),
        }
    }
    joined
}

pub fn ours(tape: &Tape) -> Vec<(u64, bool)> {
    audible(tape.pulses().map(|pulse| (pulse.length.into(), pulse.level)))
}

fn listed(text: &str) -> Vec<(u64, bool)> {
    text.lines()
        .map(|line| line.split_once(" : ").map(|(n, level)| (n.parse().unwrap(), level == "1")).unwrap())
        .collect()
}

/// The pulses as the tool lists them, if it can read the file.
pub fn tape2pulses(file: &Path) -> Option<Vec<(u64, bool)>> {
    let list = tempfile::NamedTempFile::new().unwrap();
    let run = crate::common::program("tape2pulses").arg(file).arg(list.path()).output().unwrap();
    run.status.success().then(|| listed(&std::fs::read_to_string(list.path()).unwrap()))
}

pub fn assert_same(ours: &[(u64, bool)], theirs: &[(u64, bool)], name: &str) {
    let [ours, theirs] = [ours, theirs].map(|pulses| audible(pulses.iter().copied()));
    let differs = (0..ours.len().max(theirs.len())).find(|&index| ours.get(index) != theirs.get(index));
    assert_eq!(differs.map(|index| (index, ours.get(index), theirs.get(index))), None, "{name}");
}

fn lengths(bytes: &[u8]) -> Vec<u32> {
    tape(bytes).pulses().map(|pulse| pulse.length).filter(|&length| length > 0).collect()
}

#[test]
fn the_libspectrum_samples_give_their_listed_pulses() {
    let names = "jump.tzx loop.tzx loop2.tzx no-pilot-gdb.tzx raw-data-block.tzx standard-tap.tap \
                 trailing-pause-block.tzx zero-tail.pzx";
    for name in names.split(' ') {
        let file = read_shared(&format!("suites/libspectrum/{name}"));
        let list = read_shared(&format!("suites/libspectrum/{name}.pulses.txt"));
        assert_same(&ours(&tape(&file)), &listed(str::from_utf8(&list).unwrap()), name);
    }
}

#[test]
fn the_corpus_gives_the_pulses_of_tape2pulses() {
    for file in corpus(&["tap", "tzx", "pzx"]) {
        let name = file.file_name().unwrap().to_str().unwrap();
        let tape = tape(&std::fs::read(&file).unwrap());
        let Some(mut theirs) = tape2pulses(&file) else {
            // These have block 19 as early versions of EightyOne wrote it, which libspectrum refuses.
            assert!(tape.family() == Family::Ts1000 && name.ends_with(".tzx"), "tape2pulses failed on {name}");
            continue;
        };
        let mut ours: Vec<_> = tape.pulses().map(|pulse| (pulse.length.into(), pulse.level)).collect();
        if tape.family() == Family::Ts1000 {
            // Unlike libspectrum's, our silences are low, and one comes before each program.
            [&mut ours, &mut theirs].into_iter().for_each(|pulses| pulses.retain(|&(length, _)| length < 1_000_000));
        }
        assert_same(&ours, &theirs, name);
    }
}

#[test]
fn every_kind_of_tzx_block_gives_the_pulses_of_tape2pulses() {
    let file = tempfile::Builder::new().suffix(".tzx").tempfile().unwrap();
    std::fs::write(&file, sample_tzx()).unwrap();

    assert_same(&ours(&tape(&sample_tzx())), &tape2pulses(file.path()).unwrap(), "the sample");
}

/// `tape2pulses` lists such a pulse at the level of the next one, so the expected value is from the specification.
#[test]
fn a_symbol_can_prolong_the_pulse_before_it() {
    let body = [&words(&[0, 0, 0, 0, 2, 0])[..], &[2, 2], &[0, 10, 0, 0, 0, 1, 20, 0, 21, 0], &[0x40]].concat();
    assert_eq!(ours(&tape(&tzx(&[sized_block(0x19, &body)]))), [(30, true), (21, false)]);
}

/// The specification lets NPP and ASP hold anything when TOTP is 0. These values also begin EightyOne's old layout.
#[test]
fn a_generalized_block_may_describe_a_pilot_that_it_lacks() {
    let body = [&words(&[0, 0, 0])[..], &[2, 2], &words(&[3, 0]), &[1, 2], &[0, 10, 0, 0, 20, 0], &[0x60]].concat();
    assert_eq!(lengths(&tzx(&[sized_block(0x19, &body)])), [10, 20, 20]);
}

#[test]
fn calls_play_each_target_and_come_back() {
    let file = tzx(&[
        block(0x26, &[3, 5, 3, 5]),
        tone(1, 1),
        block(0x23, &[5]),
        tone(2, 1),
        vec![0x27],
        tone(3, 1),
        vec![0x27],
        tone(4, 1),
    ]);
    assert_eq!(lengths(&file), [3, 2, 3, 1, 4]);
}

#[test]
fn jumps_count_the_blocks_that_carry_nothing() {
    let glue = b"ZXTape!\x1A\x01\x14".to_vec();
    let file = tzx(&[block(0x23, &[4]), vec![0x33, 1, 0, 0, 0], glue, tone(1, 1), tone(2, 1)]);
    assert_eq!(lengths(&file), [2]);
}

#[test]
fn a_select_block_names_its_choices_and_plays_on() {
    let tape = tape(&tzx(&[b"\x28\x07\x00\x01\x02\x00\x0348K".to_vec(), tone(1, 1), tone(2, 1)]));
    assert_eq!(tape.label(0), "Choice; 48K at block 3");
    assert_eq!(ours(&tape), [(1, true), (2, false)]);
}

#[test]
fn csw_lengths_are_converted_without_drift() {
    let data = [&[1; 63][..], &[0, 0x44, 0xAC, 0, 0]].concat();
    let version_1 = [&b"Compressed Square Wave\x1A\x01\x01\x44\xAC\x01\x01\0\0\0"[..], &data].concat();
    let in_tzx = tzx(&[sized_block(0x18, &[&[0, 0, 0x44, 0xAC, 0, 2, 64, 0, 0, 0][..], &zlib(&data)].concat())]);
    for file in [version_1, csw(1, &data), csw(2, &zlib(&data)), in_tzx] {
        let pulses = ours(&tape(&file));
        // 63 samples at 44.1 kHz are exactly 5,000 clocks.
        assert_eq!(pulses[..63].iter().map(|pulse| pulse.0).sum::<u64>(), 5000);
        assert_eq!((pulses[0], pulses[63]), ((79, true), (3_500_000, false)));
    }
}

#[test]
fn notes_come_from_text_and_archive_blocks() {
    assert_eq!(tape(&sample_tzx()).notes().collect::<Vec<_>>(), ["Hello", "Author: Anon"]);
    let file = read_shared("suites/libspectrum/pzx-archive-info-tags.pzx");
    assert_eq!(tape(&file).notes().collect::<Vec<_>>(), ["Title: Test Game\nAuthor: Joe Bloggs"]);
}
