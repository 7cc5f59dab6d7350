//! Files on disk, with errors that name them.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;
use tsplay_media::error::{Error, Result};

use crate::bounded;

/// The system could not do something to a file.
pub fn io_error(verb: &str, path: &Path, cause: impl Display) -> Error {
    Error::io(format!("Cannot {verb} {}: {cause}.", path.display()))
}

/// A file was read, but is not what it should be.
pub fn bad_file(verb: &str, path: &Path, cause: impl Display) -> Error {
    Error::bad_input(io_error(verb, path, cause).to_string())
}

/// A reader that has gone away, as `head` does, is no error.
pub fn ignoring_broken_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|cause| if cause.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) })
}

/// Reads a file, or standard input for `-`. One that is past the limit for its kind is refused at once.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        if path == Path::new("-") {
            return bounded::read(io::stdin(), 0, "The input");
        }
        let file = File::open(path)?;
        bounded::read(&file, file.metadata()?.len(), &path.to_string_lossy())
    };
    read().map_err(|cause| io_error("read", path, cause))?
}

/// Reads one of our own files, of any size.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|cause| io_error("read", path, cause))
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&read(path)?).map_err(|cause| bad_file("understand", path, cause))
}

/// A path as it would be on the web.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
