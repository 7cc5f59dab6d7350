//! Numbers and names in a directory that may be damaged.

use crate::reader::Reader;

/// What formatting fills a sector with.
pub(super) const BLANK: u8 = 0xE5;

/// A little-endian word, with zeros for bytes that are not there.
pub(super) fn word(bytes: &[u8], at: usize) -> u16 {
    Reader::new(bytes.get(at..).unwrap_or_default()).word()
}

/// Whether a name could have been typed. Blank sectors and rubbish fail this.
pub(super) fn is_name(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|&first| first >= b' ') && !bytes.iter().all(|&byte| byte == BLANK || byte == 0xFF)
}
