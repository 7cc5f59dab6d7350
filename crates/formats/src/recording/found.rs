//! A block that a decoder has found in a recording.

use tsplay_media::tape::Block;
use tsplay_media::tape::timing::MILLISECOND;

/// A block in one of the ROMs' formats, and when it was heard, in tape clocks.
#[derive(Debug)]
pub struct Found {
    pub start: u64,
    pub end: u64,
    /// How many signs of damage there are.
    pub faults: usize,
    pub block: Block,
}

impl Found {
    pub fn is_sound(&self) -> bool {
        self.faults == 0
    }

    /// An undamaged block beats a damaged one. Between equals, a clearly longer one wins, and then fewer faults do.
    pub fn beats(&self, other: &Self) -> bool {
        let length = |found: &Self| found.end.saturating_sub(found.start);
        let bytes = |found: &Self| found.block.signal().map_or(0, |signal| signal.bytes.len());
        match (self.is_sound(), other.is_sound()) {
            (true, true) => bytes(self) > bytes(other) + 2,
            (false, false) if length(self).abs_diff(length(other)) > u64::from(500 * MILLISECOND) => {
                length(self) > length(other)
            }
            _ => self.faults < other.faults,
        }
    }
}
