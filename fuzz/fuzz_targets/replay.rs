//! Replays. The input also edits a real replay's game behind its checksum and its deflate.
#![no_main]

use std::sync::LazyLock;

use crc32fast::hash as crc32;
use tsplay_engine::contents::Options;
use tsplay_tools::Replays;

/// The signature and the version. The checksum and the envelope follow.
const HEAD: usize = 9;

static REPLAY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut emulator = tsplay_fuzz::emulator();
    emulator.open(Some(b"10 INPUT a$: PRINT INKEY$;: GO TO 10".to_vec()), Options::default(), |_| None).unwrap();
    emulator.type_keys("a{ENTER}b").unwrap();
    emulator.run_seconds(0.1);
    emulator.save_replay().unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(&REPLAY[..HEAD]) {
        return tsplay_fuzz::play(bytes, Options::default());
    }
    let (epoch, start, game): (u8, &[u8], &[u8]) = postcard::from_bytes(&REPLAY[HEAD + 4..]).unwrap();
    let mut game = miniz_oxide::inflate::decompress_to_vec(game).unwrap();
    for &[place, value] in bytes.as_chunks().0 {
        let at = usize::from(place & 0x7F) % game.len();
        if place < 0x80 { game[at] = value } else { game.insert(at, value) }
    }
    let body = postcard::to_allocvec(&(epoch, start, miniz_oxide::deflate::compress_to_vec(&game, 1))).unwrap();
    tsplay_fuzz::play(&[&REPLAY[..HEAD], &crc32(&body).to_le_bytes(), &body].concat(), Options::default());
});
