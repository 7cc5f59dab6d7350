//! Output files that are whole or absent, never half written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tsplay_media::error::Result;

use crate::files::{ignoring_broken_pipe, io_error};

/// Writes a file. On failure, such as a full disk, any file already there is left as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, &|file| file.write_all(bytes))
}

/// Writes a file's contents piece by piece.
pub type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Like [`write()`], for contents that need not be in memory all at once.
pub fn write_with(path: &Path, contents: Contents) -> Result<()> {
    let written = match fs::metadata(path) {
        // Renaming would replace a device or a pipe, such as /dev/stdout, with a plain file.
        Ok(old) if !old.is_file() => ignoring_broken_pipe(File::create(path).and_then(|file| fill(&file, contents))),
        old => replace(path, old.ok(), contents),
    };
    written.map_err(|cause| io_error("write", path, cause))
}

fn replace(path: &Path, old: Option<fs::Metadata>, contents: Contents) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = target.parent().unwrap_or(&target);
    // Made as any new file is, where tempfile's own would be private to the user.
    let draft = tempfile::Builder::new().prefix(".tsplay-").make_in(folder, |path| File::create_new(path))?;
    fill(draft.as_file(), contents)?;
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
        // A network disk may say only now that it is full. That is too slow to ask when there is nothing to lose.
        draft.as_file().sync_data()?;
    }
    draft.persist(&target)?;
    Ok(())
}

fn fill(file: &File, contents: Contents) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    contents(&mut file)?;
    file.flush()
}
