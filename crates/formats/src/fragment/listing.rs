//! A listing in a link.

use super::base64url::{decode, encode};
use super::deflate::{deflate, inflate};
use crate::text;
use tsplay_media::error::{Error, Result};

/// The value of a `#basic=` link.
pub fn pack_text(listing: &str) -> String {
    encode(&deflate(listing.as_bytes()))
}

/// Undoes [`pack_text`]. Also takes deflate with zlib's wrapper, which is what many tools mean by the word.
pub fn unpack_text(packed: &str) -> Result<String> {
    const WHAT: &str = "The listing in the link";
    let bytes = decode(packed, WHAT)?;
    let listing = inflate(&bytes, WHAT).or_else(|error| match bytes.as_slice() {
        [0x78, _, stream @ ..] => inflate(stream, WHAT),
        _ => Err(error),
    })?;
    String::from_utf8(listing)
        .or_else(|error| text::decode(error.as_bytes()).ok_or_else(|| Error::bad_input(format!("{WHAT} is not text."))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fragment::MOST_BYTES;

    #[test]
    fn a_link_may_unpack_to_its_limit_and_no_further() {
        let unpacked = |length| unpack_text(&pack_text(&" ".repeat(length))).map(|text| text.len());
        assert_eq!(unpacked(MOST_BYTES), Ok(MOST_BYTES));
        assert_eq!(unpacked(MOST_BYTES + 1).unwrap_err().message, "The listing in the link unpacks to more than 4 MB.");
    }
}
