//! Saved states. The input also edits a real state behind its checksum, so that what lies past that is reached.
#![no_main]

use std::sync::LazyLock;

use crc32fast::hash as crc32;
use tsplay_engine::contents::Options;
use tsplay_machine::Model;

/// The signature and the version. The checksum and the chunks follow.
const HEAD: usize = 8;

/// For each machine, the head and the chunks of a state.
static STATES: LazyLock<[(Vec<u8>, Vec<u8>); 4]> = LazyLock::new(|| {
    Model::ALL.map(|model| {
        let mut emulator = tsplay_fuzz::emulator();
        let options = Options { machine: Some(model), manual: true, ..Options::named("count.bas") };
        emulator.open(Some(b"10 PRINT 1;\n20 GOTO 10".to_vec()), options, |_| None).unwrap();
        let file = emulator.save_state().unwrap();
        (file[..HEAD].to_vec(), file[HEAD + 4..].to_vec())
    })
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, edits)) = bytes.split_first() else { return };
    let (head, mut chunks) = STATES[usize::from(choice % 4)].clone();
    if bytes.starts_with(&head) {
        return tsplay_fuzz::play(bytes, Options::default());
    }
    // The machine's fields come before its RAM, in the first kilobyte, and the file comes after.
    for edit in edits.chunks_exact(3) {
        let offset = usize::from(u16::from_le_bytes([edit[0], edit[1] & 3]));
        let at = if edit[1] < 0xE0 { offset } else { chunks.len() - 1 - offset };
        chunks[at] = edit[2];
    }
    let file = [head, crc32(&chunks).to_le_bytes().into(), chunks].concat();
    tsplay_fuzz::play(&file, Options::default());
});
