//! Percent escapes, and the names and values of a query.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// Brackets are escaped too, since chat apps end a link at one.
const IN_VALUE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
const IN_PATH: &AsciiSet = &IN_VALUE.remove(b'/');

/// Escapes one value of a link, or one part of a path.
pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, IN_VALUE).collect()
}

/// Escapes each part of a path, and leaves the slashes.
pub(super) fn encode_path(path: &str) -> String {
    utf8_percent_encode(path, IN_PATH).collect()
}

/// Text that is not validly encoded, such as `100% a%20b`, was never encoded, and stands as written.
pub(super) fn decode(text: &str) -> String {
    let is_escape = |rest: &str| rest.get(..2).is_some_and(|pair| pair.bytes().all(|digit| digit.is_ascii_hexdigit()));
    match percent_decode_str(text).decode_utf8() {
        Ok(decoded) if text.split('%').skip(1).all(is_escape) => decoded.into(),
        _ => text.into(),
    }
}

/// The first value of this name in a query, unless it is empty.
pub(super) fn part(query: &str, name: &str) -> Option<String> {
    let (_, value) = form_urlencoded::parse(query.as_bytes()).find(|(found, _)| found == name)?;
    (!value.is_empty()).then(|| value.into())
}
