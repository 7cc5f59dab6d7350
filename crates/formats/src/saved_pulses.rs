//! Finds bytes in the pulses that a program's own SAVE routine made.

use super::recording::find_blocks;
use tsplay_media::tape::Block;

/// A TS1000's picture may add a few pulses as it comes back.
const STRAY_PULSES: u64 = 16;

/// The same tape, with bytes in place of pulses wherever those are in a ROM's format and nothing would be lost.
pub fn read_saved_pulses(blocks: &[Block]) -> Vec<Block> {
    blocks.iter().flat_map(|block| as_bytes(block).unwrap_or_else(|| vec![block.clone()])).collect()
}

fn as_bytes(block: &Block) -> Option<Vec<Block>> {
    let signal = block.signal().filter(|signal| signal.symbols.len() > 2)?;
    let found = find_blocks(signal.clone(), None);
    let has_bytes = |each: &Block| each.signal().is_some_and(|signal| signal.symbols.len() == 2);
    // The TS1000's decoder stops at the end of the program, and a routine may have saved more after that.
    let is_whole =
        |each: &Block| each.ts1000_program().is_none() || each.pulse_count() + STRAY_PULSES >= block.pulse_count();
    found.iter().all(|each| has_bytes(each) && is_whole(each)).then_some(found)
}
