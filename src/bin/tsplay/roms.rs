//! Finds ROM images: in the given folder, or else in the per-user cache, which fills from the manifest's origins.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{env, fs};

use serde::Deserialize;
use tsplay::error::{Error, ErrorKind, Result};
use tsplay::machine::Roms;
use tsplay::{Emulator, Options, Rom};

use crate::atomic;

const MANIFEST: &str = include_str!("../../../roms/manifest.json");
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
pub struct RomShelf {
    folder: PathBuf,
    /// Only the cache is filled. A folder that the user names is the whole supply.
    is_cache: bool,
    /// Has the ROMs and the boots that earlier files have needed.
    pattern: Mutex<Emulator>,
    found: [OnceLock<Option<Vec<u8>>>; Rom::ALL.len()],
}

fn holds(bytes: &[u8], rom: Rom) -> bool {
    Roms::default().add(bytes).contains(&rom)
}

fn cache_folder() -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let home = || env::home_dir().unwrap_or_else(env::temp_dir).join(".cache");
    variable(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" })
        .unwrap_or_else(home)
        .join("tsplay")
        .join("roms")
}

impl RomShelf {
    /// With no folder, the cache is used.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            is_cache: folder.is_none(),
            folder: folder.unwrap_or_else(cache_folder),
            pattern: Mutex::default(),
            found: Default::default(),
        }
    }

    /// Bytes that hold the ROM, checked by hash.
    pub fn fetch(&self, rom: Rom) -> Option<Vec<u8>> {
        self.found[rom as usize].get_or_init(|| find_in(&self.folder, rom).or_else(|| self.download(rom))).clone()
    }

    /// An emulator with a file started on it.
    pub fn open(&self, bytes: Option<Vec<u8>>, options: Options) -> Result<Emulator> {
        Ok(self.open_with(|emulator| emulator.open(bytes, options, |rom| self.fetch(rom)))?.0)
    }

    /// A new emulator, once `open` has started a file on it.
    pub fn open_with<T>(&self, open: impl FnOnce(&mut Emulator) -> Result<T>) -> Result<(Emulator, T)> {
        let pattern = || self.pattern.lock().unwrap_or_else(PoisonError::into_inner);
        let mut emulator = pattern().sibling();
        emulator.preferences.rewind = false;
        let opened = open(&mut emulator)?;
        *pattern() = emulator.sibling();
        Ok((emulator, opened))
    }

    fn may_download(&self) -> bool {
        self.is_cache && env::var_os("TSPLAY_OFFLINE").is_none()
    }

    fn download(&self, rom: Rom) -> Option<Vec<u8>> {
        if !self.may_download() {
            return None;
        }
        let entry = serde_json::from_str::<Vec<Entry>>(MANIFEST)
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

    /// Adds [`RomShelf::remedy`] to an error that is about a ROM.
    pub fn with_remedy(&self, error: Error) -> Error {
        if error.kind == ErrorKind::MissingRom {
            Error::new(error.kind, format!("{error} {}", self.remedy()))
        } else {
            error
        }
    }

    /// `tsplay roms`.
    pub fn report(&self) -> Result<()> {
        let mut missing = Vec::new();
        crate::print(&format!("{}\n", self.folder.display()))?;
        for rom in Rom::ALL {
            let found = self.fetch(rom).is_some();
            crate::print(&format!("  {:<16}{}\n", rom.file_name(), if found { "ok" } else { "missing" }))?;
            missing.extend((!found).then_some(rom.file_name()));
        }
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
