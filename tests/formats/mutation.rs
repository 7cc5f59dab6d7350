//! Spoilt files must give a value or a message. A panic or a hang fails the test.

use super::build::*;
use std::sync::Arc;
use tsplay_formats::{FileReader, Media, TapeFormat, read, szx, write};
use tsplay_media::tape::{Block, Deck, Tape, catalogue};
use tsplay_tools::READERS_WITH_CODECS;

fn exercise_tape(tape: Tape) {
    catalogue(&tape);
    (0..tape.blocks().len().min(50)).for_each(|index| assert!(!tape.label(index).is_empty()));
    if tape.playing_order().map(|index| tape.blocks()[index].pulse_count()).sum::<u64>() < 50_000 {
        for format in [TapeFormat::Tap, TapeFormat::Tzx, TapeFormat::P81, TapeFormat::Pzx, TapeFormat::Csw] {
            let _ = write(&tape, format);
        }
    }
    let mut deck = Deck::new(3_528_000);
    deck.insert(Arc::new(tape));
    for turn in 0..4 {
        deck.play(turn * 300_000);
        deck.advance((turn + 1) * 300_000, |_, _| {});
        assert!(deck.position().1 <= 1000);
        deck.skip_block();
    }
}

/// Whether the file was accepted.
fn exercise(media: tsplay_media::error::Result<Media>) -> bool {
    match media {
        Ok(Media::Tape(tape)) => exercise_tape(tape),
        Ok(Media::Recording(recording)) => {
            return exercise(recording.with_decoder(READERS_WITH_CODECS.decoder).finish().map(Media::Tape));
        }
        Ok(Media::Zip(zip)) => return exercise(zip.choose(FileReader::ALL).map(|(_, media)| media)),
        Ok(Media::Snapshot(snapshot)) => assert_eq!(snapshot.ram.len(), 0xC000),
        Ok(_) => {}
        Err(error) => {
            assert!(error.message.ends_with('.') && !error.message.contains('\n'), "{error}");
            return false;
        }
    }
    true
}

pub fn mutate(original: &[u8], rounds: u64) {
    assert!(exercise(read(original, "a")));
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bytes = original.to_vec();
        for _ in 0..random.usize(1..4) {
            // Headers are where a wrong byte does the most harm.
            let reach = if random.bool() { 80 } else { usize::MAX };
            let at = random.usize(..bytes.len().min(reach));
            let end = bytes.len().min(at + random.usize(1..5));
            match random.u8(..6) {
                0 => bytes.truncate(at + 1),
                1 => bytes[at..end].fill(0xFF),
                2 => bytes[at..end].fill(0),
                3 => bytes.insert(at, random.u8(..)),
                _ => bytes[at] = random.u8(..),
            }
        }
        is_common(&bytes, "a");
        exercise(read(bytes, "a"));
    }
}

#[test]
fn tapes() {
    let short = Tape::new(vec![Block::with_flag(0xFF, &[1, 2, 3])]);
    mutate(&sample_tzx(), 3000);
    mutate(&write(&tape(&sample_tzx()), TapeFormat::Pzx).unwrap(), 1000);
    mutate(&write(&sample_1000(), TapeFormat::Tzx).unwrap(), 1000);
    mutate(&write(&short, TapeFormat::Csw).unwrap(), 500);
    mutate(&csw(2, &zlib(&noise(1, 500))), 500);
    for file in [sample_tap(), sample_p(), write(&sample_1000(), TapeFormat::P81).unwrap()] {
        mutate(&file, 500);
    }
}

#[test]
fn recordings() {
    let short =
        tape(&tzx(&[[block(0x11, &[2168, 667, 735, 855, 1710, 600]), data_fields(&[0xFF, 1, 0xFE], 1)].concat()]));
    mutate(&write(&short, TapeFormat::Wav).unwrap(), 300);
}

#[test]
fn archives() {
    mutate(&zip(&[("a/b.tap", &sample_tap()), ("c.txt", b"Hello"), ("d.p", &sample_p())]), 2000);
    mutate(&gzip(&sample_tzx()), 1000);
}

#[test]
fn cartridges_and_snapshots() {
    mutate(&[&[0, 1, 0, 0, 0, 2, 0, 0, 0][..], &[7; 8192]].concat(), 300);
    mutate(&[&[1, 0, 0x20, 0x21][..], &noise(4, 8188)].concat(), 300);
    mutate(&szx::write(&super::snapshots::sample()), 500);
    for file in corpus(&["z80", "sna"]).into_iter().filter(|file| !file.ends_with("basic-128k.z80")) {
        mutate(&std::fs::read(file).unwrap(), 200);
    }
}
