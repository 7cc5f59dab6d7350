//! Reads a file or a download no further than the limit for its kind.

use std::io::{self, Read};

use tsplay_formats::state::StoredState;
use tsplay_formats::{self as formats, limits};
use tsplay_media::error::{Error, ErrorKind, Result};

/// Enough for any signature.
const START: u64 = 16;

/// All of `reader`, whose `size` is 0 if it is not known. The inner error means that it is too large.
pub fn read(mut reader: impl Read, size: u64, name: &str) -> io::Result<Result<Vec<u8>>> {
    let mut bytes = Vec::new();
    reader.by_ref().take(START).read_to_end(&mut bytes)?;
    // A saved state may hold a tape of the largest size, and another in the deck.
    let limit = if StoredState::is_file(&bytes) { limits::RECORDING_BYTES } else { formats::size_limit(&bytes) } as u64;
    if size <= limit {
        bytes.reserve_exact(size as usize);
        reader.take(limit).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) <= limit {
        return Ok(Ok(bytes));
    }
    // Of an MP3, say, its size is not the thing to know.
    bytes.truncate(START as usize);
    let foreign = formats::read(bytes, name).err().filter(|error| error.kind == ErrorKind::Unsupported);
    let too_large = || Error::too_large(format!("{name} is larger than the limit of {} MB.", limit >> 20));
    Ok(Err(foreign.unwrap_or_else(too_large)))
}
