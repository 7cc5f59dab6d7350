//! The variables of a program, and a block that is stored in pieces.
#![no_main]

use tsplay_media::end_marker::without_end_markers;
use tsplay_media::tape::{Block, Header, Signal, Tape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(variables) = without_end_markers(bytes) {
        assert!(variables.len() < bytes.len() && without_end_markers(&variables).is_none());
    }
    let Ok(length) = u16::try_from(bytes.len()) else { return };
    let mut blocks = Block::file(&Header::program(b"fuzz", length, None, 0), bytes).to_vec();
    tsplay_engine::contents::without_end_markers(&Tape::new(blocks.clone()));

    // The first byte of each piece says how many bits it lacks, and whether it has a pilot tone and a pause.
    for piece in bytes.split(|&byte| byte == 0xFF) {
        let Some((&shape, data)) = piece.split_first() else { continue };
        let mut signal = Signal::standard(data.into(), u32::from(shape & 0x10));
        signal.count = signal.count.saturating_sub((shape & 7).into());
        if shape & 8 == 0 {
            signal.lead.clear();
        }
        blocks.push(signal.into());
    }
    let pulses = |tape: Tape| tape.blocks().iter().map(Block::pulse_count).sum::<u64>();
    assert_eq!(pulses(Tape::joining(blocks.clone())), pulses(Tape::new(blocks)));
});
