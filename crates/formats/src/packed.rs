//! Deflated data, and gzip.

use std::io::Read;

use flate2::bufread::{DeflateDecoder, MultiGzDecoder};
use miniz_oxide::inflate::{self, TINFLStatus};

use crate::limits;
use crate::size_limit::size_limit;
use tsplay_media::error::{Error, Result};

/// Deflate cannot shrink anything by more than this.
const BEST_RATIO: u64 = 1032;

pub(super) fn damaged() -> Error {
    Error::bad_input("The file is damaged or cut short: its packed data does not unpack.")
}

/// Whether the data unpacks to exactly the size of `output`.
pub(super) fn inflate_into(output: &mut [u8], packed: &[u8], is_zlib: bool) -> bool {
    inflate::decompress_slice_iter_to_slice(output, std::iter::once(packed), is_zlib, false) == Ok(output.len())
}

/// Unpacks zlib data of unknown size, keeping what there is of a damaged stream. The flag is true if it was whole.
pub(super) fn inflate_zlib(packed: &[u8]) -> Result<(Vec<u8>, bool)> {
    match inflate::decompress_to_vec_zlib_with_limit(packed, limits::IMAGE_BYTES) {
        Ok(bytes) => Ok((bytes, true)),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(limits::over_size(limits::IMAGE_BYTES)),
        Err(error) => Ok((error.output, false)),
    }
}

/// Unpacks a member of a zip, whose size and CRC are stated.
pub(super) fn unpack(packed: &[u8], is_deflated: bool, size: u64, crc: u32) -> Result<Vec<u8>> {
    let source: &mut dyn Read = if is_deflated { &mut DeflateDecoder::new(packed) } else { &mut &packed[..] };
    let bytes = read_stated(source, size, packed.len())?;
    if crc32fast::hash(&bytes) == crc { Ok(bytes) } else { Err(damaged()) }
}

/// Adds the stated size to `work`, since a failure can take as long as a success.
pub(super) fn gunzip(bytes: &[u8], work: &mut u64) -> Result<Vec<u8>> {
    let size = u64::from(u32::from_le_bytes(*bytes.last_chunk().ok_or_else(damaged)?));
    // In a cut file the last bytes are not the size, and usually look like a huge one.
    if size > bytes.len() as u64 * BEST_RATIO {
        return Err(damaged());
    }
    *work += size;
    read_stated(&mut MultiGzDecoder::new(bytes), size, bytes.len())
}

/// Reads exactly `size` bytes. A size past the limit for the file's kind is refused before any real work.
fn read_stated(source: &mut dyn Read, size: u64, packed_length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let start = source.take(12).read_to_end(&mut bytes);
    limits::check_size(size, size_limit(&bytes))?;
    if start.is_err() || size > packed_length as u64 * BEST_RATIO {
        return Err(damaged());
    }
    // Asking for one byte more shows a file that is longer than it says, and has gzip's own CRC checked.
    let rest = (size as usize + 1).saturating_sub(bytes.len());
    bytes.reserve_exact(rest);
    source.take(rest as u64).read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() as u64 == size { Ok(bytes) } else { Err(damaged()) }
}
