//! Deflated data, and gzip.

use super::limits;
use super::reader::Reader;
use crate::checksum::crc32;
use crate::error::{Error, Result};
use miniz_oxide::inflate::{self, TINFLStatus};

pub(super) const GZIP: &[u8] = b"\x1F\x8B\x08";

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

/// Unpacks a file whose size and CRC are stated. A size past the limit for its kind is refused before any work.
pub(super) fn unpack(packed: &[u8], is_deflated: bool, size: u64, crc: u32) -> Result<Vec<u8>> {
    let mut start = [0; 12];
    if is_deflated {
        inflate_into(&mut start, packed, false);
    }
    limits::check_size(size, super::size_limit(if is_deflated { &start } else { packed }))?;
    if size > packed.len() as u64 * BEST_RATIO {
        return Err(damaged());
    }
    let mut bytes = if is_deflated { vec![0; size as usize] } else { packed.to_vec() };
    let whole = !is_deflated || size == 0 || inflate_into(&mut bytes, packed, false);
    if whole && bytes.len() as u64 == size && crc32(&bytes) == crc { Ok(bytes) } else { Err(damaged()) }
}

/// Adds the stated size to `work`, since a failure can take as long as a success.
pub(super) fn gunzip(bytes: &[u8], work: &mut u64) -> Result<Vec<u8>> {
    let (body, trailer) = bytes.split_last_chunk::<8>().ok_or_else(damaged)?;
    let mut reader = Reader::new(body);
    let flags = reader.take(10).get(3).copied().unwrap_or(0);
    if flags & 0x04 != 0 {
        reader.counted(2);
    }
    for name_or_comment in [0x08, 0x10] {
        while flags & name_or_comment != 0 && reader.byte() != 0 {}
    }
    if flags & 0x02 != 0 {
        reader.word();
    }
    let mut trailer = Reader::new(trailer);
    let (crc, size) = (trailer.number(4), u64::from(trailer.number(4)));
    // In a cut file the last bytes are not the size, and usually look like a huge one.
    if size > reader.rest.len() as u64 * BEST_RATIO {
        return Err(damaged());
    }
    *work += size;
    unpack(reader.rest, true, size, crc)
}
