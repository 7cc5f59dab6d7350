//! A file's name in messages.

use crate::text;
use tsplay_media::error::Error;

/// The last part of a path.
pub(crate) fn base_name(path: &str) -> &str {
    path.bytes().rposition(|c| matches!(c, b'/' | b'\\')).and_then(|slash| path.get(slash + 1..)).unwrap_or(path)
}

/// Puts the file's name into a message that begins "The file".
pub(crate) fn named(error: Error, name: &str) -> Error {
    match error.message.strip_prefix("The file") {
        Some(rest) if !name.is_empty() => Error::new(error.kind, text::note(name.as_bytes()).replace('\n', " ") + rest),
        _ => error,
    }
}
