//! How much input is accepted. Each limit is far above real use, and keeps time and memory in bounds.

use crate::rules::Rules;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Block, Tape};

/// The largest file, unpacked, that is not a recording or a zip.
pub const IMAGE_BYTES: usize = 16 << 20;
/// The largest recording, as a file and once decoded, and the largest zip.
pub const RECORDING_BYTES: usize = 256 << 20;
/// The most blocks on a tape.
pub const BLOCKS: usize = 65_536;
/// The most blocks that a tape plays, with its loops and calls unrolled.
pub const PLAYED_BLOCKS: usize = 1_000_000;
/// The most pulses that a tape plays, with its loops and calls unrolled.
pub const PULSES: usize = 300_000_000;
/// The most pulses that a tape holds as lengths, as CSW does, and not as bytes of data.
pub const STORED_PULSES: usize = 16_000_000;
/// The most members in a zip.
pub const MEMBERS: usize = 20_000;
/// The most bytes in a member's path.
pub const PATH_BYTES: usize = 1024;

fn check(value: u64, limit: usize, what: &str) -> Result<()> {
    if value > limit as u64 {
        return Err(Error::too_large(format!("The file has more than {limit} {what}, which is the limit.")));
    }
    Ok(())
}

pub(super) fn check_blocks(count: usize) -> Result<()> {
    check(count as u64, BLOCKS, "blocks")
}

/// Refuses a zip's member if so many came before it, or if its path is so long.
pub fn check_member(index: usize, path: &[u8]) -> Result<()> {
    check(index as u64 + 1, MEMBERS, "members")?;
    check(path.len() as u64, PATH_BYTES, "bytes in the path of a member")
}

pub(super) fn over_size(limit: usize) -> Error {
    Error::too_large(format!("The file holds over {} MB, which is the limit for its kind.", limit >> 20))
}

/// Refuses a size past its limit; see [`super::size_limit`].
pub fn check_size(bytes: u64, limit: usize) -> Result<()> {
    if bytes > limit as u64 { Err(over_size(limit)) } else { Ok(()) }
}

/// Counts the pulses that a file stores one by one, which unpacking can make far more than its size suggests.
#[derive(Default)]
pub(super) struct StoredPulses(u64);

impl StoredPulses {
    pub fn add(&mut self, count: u64) -> Result<()> {
        self.0 += count;
        check(self.0, STORED_PULSES, "separately stored pulses")
    }
}

/// A tape of these blocks, unless playing it would take too much.
pub(super) fn checked_tape(blocks: Vec<Block>, rules: Rules) -> Result<Tape> {
    check_blocks(blocks.len())?;
    let tape = (rules.new_tape)(blocks);
    let mut pulses = 0;
    for (played, index) in (1..).zip(tape.playing_order()) {
        pulses += tape.blocks()[index].pulse_count();
        check(played, PLAYED_BLOCKS, "blocks to play, counting its loops")?;
        check(pulses, PULSES, "pulses to play, counting its loops")?;
    }
    Ok(tape)
}
