//! How much input is accepted. Each limit is far above real use, and keeps time and memory in bounds.

use crate::error::{Error, Result};

/// The largest file, unpacked, that is not a WAV or a zip.
pub const IMAGE_BYTES: usize = 16 << 20;
/// The largest WAV, unpacked, and the largest zip.
pub const RECORDING_BYTES: usize = 256 << 20;
/// The most blocks on a tape.
pub const BLOCKS: usize = 65_536;

pub(super) fn check(value: u64, limit: usize, what: &str) -> Result<()> {
    if value > limit as u64 {
        return Err(Error::too_large(format!("The file has more than {limit} {what}, which is the limit.")));
    }
    Ok(())
}

pub(super) fn check_blocks(count: usize) -> Result<()> {
    check(count as u64, BLOCKS, "blocks")
}

pub(super) fn check_size(bytes: u64, limit: usize) -> Result<()> {
    if bytes > limit as u64 {
        return Err(Error::too_large(format!("The file is over {} MB, which is the limit for its kind.", limit >> 20)));
    }
    Ok(())
}
