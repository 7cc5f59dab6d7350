//! What tells one version of a file on disk from another.

use std::path::Path;
use std::time::UNIX_EPOCH;
use std::{env, fs};

use tsplay_host::files::io_error;
use tsplay_media::error::Result;

/// A file is taken to be unchanged while its size and its time are.
pub fn version_of(path: &Path) -> Result<String> {
    let metadata = fs::metadata(path).map_err(|cause| io_error("read", path, cause))?;
    let changed = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Ok(format!("{} bytes at {}", metadata.len(), changed.unwrap_or_default().as_nanos()))
}

/// The version of the program that is running.
pub fn build_by_date() -> Option<String> {
    version_of(&env::current_exe().ok()?).ok()
}

/// The same, where it may be built afresh for each run.
pub fn build_by_contents() -> Option<String> {
    Some(tsplay_media::checksum::crc32(&fs::read(env::current_exe().ok()?).ok()?).to_string())
}
