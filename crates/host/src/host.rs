//! Starts programs.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use tsplay_engine::contents::Options;
use tsplay_media::error::Result;
use tsplay_tools::Emulator;

use crate::reporter::Reporter;
use crate::roms::RomFolder;

/// What every command works with. It can be shared between threads.
pub struct Host {
    pub roms: RomFolder,
    pub reporter: Box<dyn Reporter>,
    /// Has the ROMs and the boots that earlier files have needed.
    pattern: Mutex<Emulator>,
}

impl Host {
    pub fn new(roms: RomFolder, reporter: Box<dyn Reporter>) -> Self {
        Self { roms, reporter, pattern: Mutex::default() }
    }

    /// An emulator with a file started on it.
    pub fn open(&self, bytes: Option<Vec<u8>>, options: Options) -> Result<Emulator> {
        Ok(self.open_with(|emulator| emulator.open(bytes, options, |rom| self.roms.fetch(rom)))?.0)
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

    /// Reports each.
    pub fn warn(&self, warnings: impl IntoIterator<Item: Display>) {
        warnings.into_iter().for_each(|warning| self.reporter.warn(&warning.to_string()));
    }
}
