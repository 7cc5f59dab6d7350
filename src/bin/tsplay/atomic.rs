//! Output files that are whole or absent, never half written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use tsplay::error::{Error, Result};

/// Names the file in a failure to read or write it.
pub fn file_error(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("Cannot {verb} {}: {cause}.", path.display()))
}

/// Writes a file. On failure, such as a full disk, any file already there is left as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// Like [`write()`], for contents that are made piece by piece.
pub fn write_with(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    let fill = |path: &Path| {
        let mut file = BufWriter::new(File::create(path)?);
        contents(&mut file)?;
        file.into_inner().map_err(io::IntoInnerError::into_error)
    };
    let old = fs::metadata(path).ok();
    // Renaming would replace a device or a pipe, such as /dev/stdout, with a plain file.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return match fill(path) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(file_error("write", path, cause)),
            _ => Ok(()),
        };
    }
    let settle = |file: File| {
        let Some(old) = old else { return Ok(()) };
        // Some file systems have no permissions to set.
        let _ = file.set_permissions(old.permissions());
        // A network disk may say only now that it is full. That is too slow to ask when there is nothing to lose.
        file.sync_data()
    };
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let draft =
        target.with_file_name(format!(".tsplay-{}-{}", std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed)));
    fill(&draft).and_then(settle).and_then(|()| fs::rename(&draft, &target)).map_err(|cause| {
        // The first failure is the one to report.
        let _ = fs::remove_file(&draft);
        file_error("write", path, cause)
    })
}
