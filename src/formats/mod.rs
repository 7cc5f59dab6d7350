//! File formats: bytes to values and back.
//!
//! [`read`] knows a file by its content, never by its extension.

pub mod dck;
mod foreign;
pub mod limits;
pub mod p;
mod reader;
mod screen;
pub mod snapshot;
mod tap;
pub mod text;

pub use dck::Cartridge;
pub use screen::Screen;
pub use snapshot::Snapshot;

use crate::error::{Error, Result};
use crate::tape::Tape;

/// What a file holds.
#[derive(Debug)]
pub enum Media {
    /// A tape image, or a TS1000 program.
    Tape(Tape),
    /// A 2068 cartridge.
    Cartridge(Cartridge),
    /// A picture.
    Screen(Screen),
    /// Any text, which may be a BASIC listing.
    Text(String),
}

/// How well bytes fit a format that has no signature.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    None,
    /// It would be a damaged or unusual file, so every other reading comes first.
    Possible,
    Sure,
}

/// Reads any file. `name` goes into messages, and gives a `.p` file its tape name.
pub fn read(bytes: &[u8], name: &str) -> Result<Media> {
    let name = base_name(name);
    read_unsigned(bytes, name).map_err(|error| named(error, name))
}

/// The last part of a path.
fn base_name(path: &str) -> &str {
    path.bytes().rposition(|c| matches!(c, b'/' | b'\\')).map_or(path, |slash| &path[slash + 1..])
}

/// Puts the file's name into a message that begins "The file".
fn named(error: Error, name: &str) -> Error {
    match error.message.strip_prefix("The file") {
        Some(rest) if !name.is_empty() => Error::new(error.kind, text::note(name.as_bytes()).replace('\n', " ") + rest),
        _ => error,
    }
}

/// Formats without a signature, from the hardest to mistake to the easiest.
fn read_unsigned(bytes: &[u8], name: &str) -> Result<Media> {
    if bytes.is_empty() {
        return Err(Error::bad_input("The file is empty."));
    }
    if let Some(refusal) = foreign::by_signature(bytes) {
        return Err(refusal);
    }
    limits::check_size(bytes.len() as u64, limits::IMAGE_BYTES)?;
    let (as_tap, as_p) = (tap::likeness(bytes), p::likeness(bytes));
    if as_tap == Likeness::Sure {
        return tap::read(bytes).map(Media::Tape);
    }
    let as_cartridge = match dck::has_header(bytes).then(|| Cartridge::parse(bytes)) {
        Some(Ok(cartridge)) => return Ok(Media::Cartridge(cartridge)),
        other => other.and_then(Result::err),
    };
    if as_p == Likeness::Sure {
        return p::read(bytes, name).map(Media::Tape);
    }
    let screen = Screen::parse(bytes);
    // Pixels can pass for letters, but a picture has no lines.
    if let Some(text) = text::decode(bytes).filter(|text| screen.is_none() || text.contains(['\n', '\r'])) {
        if text::is_web_page(&text) {
            return Err(Error::bad_input("The file is a web page, not a program. The server may have sent an error."));
        }
        return Ok(Media::Text(text));
    }
    match screen {
        Some(screen) => Ok(Media::Screen(screen)),
        None if as_tap == Likeness::Possible => tap::read(bytes).map(Media::Tape),
        None if as_p == Likeness::Possible => p::read(bytes, name).map(Media::Tape),
        None => Err(as_cartridge.or_else(|| foreign::by_shape(bytes)).unwrap_or_else(|| {
            Error::bad_input("The file is not a tape, cartridge, snapshot, screen or listing that TSPlay knows.")
        })),
    }
}
