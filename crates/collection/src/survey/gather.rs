//! From the arguments to the files to check.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use tsplay_engine::link::Link;
use tsplay_formats::{limits, members, text};
use tsplay_host::files::{io_error, read_input, with_slashes};
use tsplay_media::error::Result;

use super::archive_item::ArchiveItem;
use super::source::{Place, Source};

/// Every file, once, in order of name. Nothing under `out` is included.
pub fn gather(arguments: &[PathBuf], out: &Path) -> Result<Vec<Source>> {
    let mut walk = Walk { sources: Vec::new(), seen: fs::canonicalize(out).into_iter().collect() };
    for path in arguments {
        let given = path.to_string_lossy();
        if let Some(item) = ArchiveItem::at(&given) {
            walk.sources.extend(item.sources()?);
        } else if Link::is_address(&given) {
            walk.sources.push(Source::new(given.into(), Place::Web));
        } else if fs::metadata(path).map_err(|cause| io_error("read", path, cause))?.is_dir() {
            walk.folder(path, path)?;
        } else if let Some(addresses) = addresses_in(path) {
            walk.sources.extend(addresses.into_iter().map(|name| Source::new(name, Place::Web)));
        } else {
            walk.file(path, path.parent().unwrap_or(path), false);
        }
    }
    walk.sources.sort_by(|a, b| a.name.cmp(&b.name));
    walk.sources.dedup_by(|a, b| a.name == b.name);
    Ok(walk.sources)
}

/// The lines of a text file that starts with an address, but for blank ones and `#` comments.
fn addresses_in(path: &Path) -> Option<Vec<String>> {
    fs::metadata(path).ok().filter(|found| found.len() <= limits::IMAGE_BYTES as u64)?;
    let text = text::decode(&read_input(path).ok()?)?;
    // A spreadsheet saves a column with a heading, and quotes any address that has a comma.
    let lines = text.split(['\r', '\n']).map(|line| line.trim().trim_matches('"'));
    let lines: Vec<String> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(Into::into).collect();
    match &lines[..] {
        [first, ..] if Link::is_address(first) => Some(lines),
        [_heading, rest @ ..] if !rest.is_empty() && rest.iter().all(|line| Link::is_address(line)) => {
            Some(rest.into())
        }
        _ => None,
    }
}

/// By hand, since `walkdir` gives no path for a link to a folder that cannot be read, and that must get a row.
struct Walk {
    sources: Vec<Source>,
    /// Folders not to enter again, since a link can lead back to one.
    seen: HashSet<PathBuf>,
}

impl Walk {
    fn folder(&mut self, folder: &Path, root: &Path) -> Result<()> {
        let unreadable = |cause| io_error("read", folder, cause);
        if !self.seen.insert(fs::canonicalize(folder).map_err(unreadable)?) {
            return Ok(());
        }
        let mut paths: Vec<PathBuf> =
            fs::read_dir(folder).map_err(unreadable)?.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // A folder that cannot be read gets its own row, as such a file does.
            let is_file = match path.is_dir() {
                true => !members::is_document(&format!("{name}/x")) && self.folder(&path, root).is_err(),
                false => !members::is_document(&name) && (path.is_file() || !path.exists()),
            };
            if is_file {
                self.file(&path, root, true);
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, root: &Path, was_found: bool) {
        let relative = with_slashes(path.strip_prefix(root).unwrap_or(path));
        self.sources.push(Source::new(with_slashes(path), Place::Disk { path: path.into(), relative, was_found }));
    }
}
