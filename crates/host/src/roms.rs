//! Finds ROM images: in the given folder, or else in the per-user cache, which fills from the manifest's origins.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs};

use serde::Deserialize;
use tsplay_machine::{Rom, Roms};
use tsplay_media::error::{Error, ErrorKind, Result};

use crate::atomic;

/// An origin that does not answer is given up in seconds.
const PATIENCE: Duration = Duration::from_secs(4);

#[derive(Deserialize)]
struct Entry {
    name: String,
    size: usize,
    origins: Vec<Origin>,
}

#[derive(Deserialize)]
struct Origin {
    url: String,
    /// Where the image starts, in a file that holds several.
    #[serde(default)]
    offset: usize,
}

/// Looks for each ROM at most once, and can be shared between threads.
pub struct RomFolder {
    folder: PathBuf,
    /// Only the cache is filled. A folder that the user names is the whole supply.
    is_cache: bool,
    /// The text of `roms/manifest.json`.
    manifest: &'static str,
    found: [OnceLock<Option<Vec<u8>>>; Rom::ALL.len()],
}

fn holds(bytes: &[u8], rom: Rom) -> bool {
    Roms::default().add(bytes).contains(&rom)
}

/// The site's build shares it, so it is `~/.cache` on a Mac too, where `dirs` would give `~/Library/Caches`.
fn cache_folder() -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let home = || env::home_dir().unwrap_or_else(env::temp_dir).join(".cache");
    variable(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" })
        .unwrap_or_else(home)
        .join("tsplay")
        .join("roms")
}

impl RomFolder {
    /// With no folder, the cache is used.
    pub fn new(folder: Option<PathBuf>, manifest: &'static str) -> Self {
        Self {
            is_cache: folder.is_none(),
            folder: folder.unwrap_or_else(cache_folder),
            manifest,
            found: Default::default(),
        }
    }

    /// Bytes that hold the ROM, checked by hash.
    pub fn fetch(&self, rom: Rom) -> Option<Vec<u8>> {
        self.found[rom as usize].get_or_init(|| find_in(&self.folder, rom).or_else(|| self.download(rom))).clone()
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    fn may_download(&self) -> bool {
        self.is_cache && env::var_os("TSPLAY_OFFLINE").is_none()
    }

    fn download(&self, rom: Rom) -> Option<Vec<u8>> {
        if !self.may_download() {
            return None;
        }
        let entry = serde_json::from_str::<Vec<Entry>>(self.manifest)
            .ok()?
            .into_iter()
            .find(|entry| entry.name == rom.file_name())?;
        let agent: ureq::Agent = ureq::Agent::config_builder().timeout_global(Some(PATIENCE)).build().into();
        let image = entry.origins.iter().find_map(|origin| {
            let file = agent.get(&origin.url).call().ok()?.body_mut().read_to_vec().ok()?;
            Some(file.get(origin.offset..)?.get(..entry.size)?.to_vec()).filter(|image| holds(image, rom))
        })?;
        // A cache that cannot be written only means another download next time.
        let _ = fs::create_dir_all(&self.folder).map(|()| atomic::write(&self.folder.join(rom.file_name()), &image));
        Some(image)
    }

    /// How to supply a ROM.
    pub fn remedy(&self) -> String {
        format!("Put it in {}, or name its folder with --roms or TSPLAY_ROMS.", self.folder.display())
    }

    /// Adds [`RomFolder::remedy`] to an error that is about a ROM.
    pub fn with_remedy(&self, error: Error) -> Error {
        if error.kind == ErrorKind::MissingRom {
            Error::new(error.kind, format!("{error} {}", self.remedy()))
        } else {
            error
        }
    }

    /// Fetches every ROM. The error names those that cannot be had.
    pub fn fetch_all(&self) -> Result<()> {
        let missing: Vec<_> =
            Rom::ALL.into_iter().filter(|&rom| self.fetch(rom).is_none()).map(Rom::file_name).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let why = if self.may_download() { "No origin could supply them." } else { "No download was tried." };
        Err(Error::bad_input(format!("Put {} in {}. {why}", missing.join(", "), self.folder.display())))
    }
}

/// The file of the usual name, or else any of the right size: images go by many names.
fn find_in(folder: &Path, rom: Rom) -> Option<Vec<u8>> {
    let others = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_rom_sized =
        |path: &PathBuf| fs::metadata(path).is_ok_and(|file| matches!(file.len(), 0x2000 | 0x4000 | 0x6000));
    let mut candidates = std::iter::once(folder.join(rom.file_name())).chain(others).filter(is_rom_sized);
    candidates.find_map(|path| fs::read(path).ok().filter(|bytes| holds(bytes, rom)))
}
