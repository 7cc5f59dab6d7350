//! What the curator should mend.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tsplay_host::atomic;
use tsplay_host::text::one_line;
use tsplay_media::error::Result;

#[derive(Debug, Serialize)]
pub struct Problem {
    /// A page or a file.
    pub place: String,
    /// `page`, `download`, `member`, `listing`, `differs`, `file` or `override`.
    pub kind: &'static str,
    pub message: String,
}

impl Problem {
    pub(super) fn new(place: &str, kind: &'static str, message: String) -> Self {
        Self { place: place.into(), kind, message }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", one_line(&self.place), one_line(&self.message))
    }
}

/// Gives the path of the form that is for people.
pub fn write(problems: &[Problem], out: &Path) -> Result<PathBuf> {
    atomic::write_with(&out.join("report.json"), &|file| Ok(serde_json::to_writer_pretty(file, problems)?))?;
    let path = out.join("report.txt");
    atomic::write_with(&path, &|file| problems.iter().try_for_each(|problem| writeln!(file, "{problem}")))?;
    Ok(path)
}
