//! Where a mended copy goes. It is never the input, and never a file that the user has not named.

use std::fs;
use std::path::{Path, PathBuf};

use tsplay_engine::link::Link;
use tsplay_formats::members::stem_and_extension;
use tsplay_host::{Input, atomic};
use tsplay_media::error::{Error, Result};

use super::sources::{Body, Source};

pub struct Destination {
    pub path: PathBuf,
    pub has_replaced: bool,
}

impl Destination {
    /// With no `output`, it is the first of NAME.fixed.EXT, NAME.fixed-2.EXT and so on that is free or has these bytes.
    pub fn choose(
        source: &Source,
        extension: &str,
        output: Option<&Path>,
        bytes: &[u8],
        inputs: &[Input],
    ) -> Result<Self> {
        let is_input = |path: &Path| {
            let real = fs::canonicalize(path).ok();
            real.is_some() && inputs.iter().any(|input| fs::canonicalize(path_of(&input.location)).ok() == real)
        };
        let has_these_bytes = |path: &Path| path.is_file() && fs::read(path).is_ok_and(|old| old == bytes);
        if let Some(path) = output {
            if is_input(path) {
                let message = format!("{} is an input, and --fix never changes one. Name a new file.", path.display());
                return Err(Error::bad_input(message));
            }
            return Ok(Self { path: path.into(), has_replaced: path.is_file() && !has_these_bytes(path) });
        }
        let folder = if Link::is_address(&source.file) { None } else { path_of(&source.file).parent() };
        let (stem, mut count) = (stem(source), 1);
        loop {
            let suffix = if count == 1 { String::new() } else { format!("-{count}") };
            let path = folder.unwrap_or(Path::new("")).join(format!("{stem}.fixed{suffix}.{}", plain(extension)));
            if path.symlink_metadata().is_err() || has_these_bytes(&path) && !is_input(&path) {
                return Ok(Self { path, has_replaced: false });
            }
            count += 1;
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        atomic::write(&self.path, bytes)
    }
}

/// The file on disk, without any `#member`.
fn path_of(location: &str) -> &Path {
    let zips = location.match_indices('#').map(|(at, _)| &location[..at]);
    Path::new([location].into_iter().chain(zips).find(|path| Path::new(path).is_file()).unwrap_or(location))
}

fn stem(source: &Source) -> String {
    let own = stem_and_extension(source.name.rsplit(['/', '\\']).next().unwrap_or_default()).0;
    let own = if own.is_empty() { "listing".into() } else { plain(own) };
    match &source.body {
        Body::Stored { tape: None, programs } if programs[0].is_one_of_many => format!("{own}-{}", programs[0].number),
        _ => own,
    }
}

/// A name from a zip or a server, made safe on any system.
fn plain(name: &str) -> String {
    name.replace(|c: char| c.is_control() || "/\\:*?\"<>|".contains(c), "_")
}
