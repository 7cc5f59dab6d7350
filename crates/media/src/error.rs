//! The one error type: a kind for programs to act on, and one sentence for people.

use std::fmt;
use std::ops::Deref;

use crate::saved::ChunkError;

/// What went wrong, broadly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The input is damaged, or is not what it claims to be.
    BadInput,
    /// The input is valid, but is for something that TSPlay does not emulate.
    Unsupported,
    /// The input is past a stated limit.
    TooLarge,
    /// A ROM image is needed and is not there.
    MissingRom,
    /// The file needs a reader or a board that the caller has not given.
    NoReader,
    /// The file is compressed sound, and the caller has given no decoder.
    NoDecoder,
    /// The tape or disk is sound, but the program that was asked for is not on it.
    NoSuchProgram,
    /// A file could not be read or written, as on a full disk.
    Io,
}

impl ErrorKind {
    /// The name that scripts see.
    pub fn code(self) -> &'static str {
        match self {
            Self::BadInput => "bad-input",
            Self::Unsupported => "unsupported",
            Self::TooLarge => "too-large",
            Self::MissingRom => "missing-rom",
            Self::NoReader => "no-reader",
            Self::NoDecoder => "no-decoder",
            Self::NoSuchProgram => "no-such-program",
            Self::Io => "io",
        }
    }
}

/// A failure whose message names the cause in one line. It has the fields of [`ErrorDetails`].
// Boxed, since a `Result` that is cheap to pass on makes a first play 6 kB smaller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<ErrorDetails>);

impl Deref for Error {
    type Target = ErrorDetails;

    fn deref(&self) -> &ErrorDetails {
        &self.0
    }
}

/// What an [`Error`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ErrorDetails {
    /// What went wrong, broadly.
    pub kind: ErrorKind,
    /// One or two whole sentences, fit to show to a visitor.
    pub message: String,
}

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(ErrorDetails { kind, message: message.into() }))
    }

    /// See [`ErrorKind::BadInput`].
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }

    /// See [`ErrorKind::Unsupported`].
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    /// See [`ErrorKind::TooLarge`].
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    /// See [`ErrorKind::NoReader`].
    pub fn no_reader() -> Self {
        Self::new(ErrorKind::NoReader, "The file is of a kind for which no reader was given.")
    }

    /// See [`ErrorKind::Io`].
    pub fn io(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Io, message)
    }
}

impl From<ChunkError> for Error {
    fn from(error: ChunkError) -> Self {
        match error {
            ChunkError::Corrupt => Self::bad_input("The saved state is corrupt."),
            ChunkError::Newer => Self::unsupported("The saved state needs a device or a format from a newer TSPlay."),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The result of anything that reads outside input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Adds a warning about a damaged file, unless the list is already as long as anyone would read.
pub fn add_warning(warnings: &mut Vec<String>, warning: String) {
    const MOST: usize = 20;
    if warnings.len() < MOST {
        warnings.push(warning);
    } else if warnings.len() == MOST {
        warnings.push("There is more damage than is listed here.".into());
    }
}

/// Names for a sentence. Those after the first dozen are only counted.
pub fn some_of(names: &[String]) -> String {
    const MOST: usize = 12;
    match names.split_at_checked(MOST) {
        Some((named, more @ [_, ..])) => format!("{} and {} more", named.join(", "), more.len()),
        _ => names.join(", "),
    }
}
