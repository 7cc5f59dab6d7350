//! What a program saves beside its disk, and what the DOS could not do.

use serde::Serialize;

use super::Game;
use tsplay_formats::{self as formats, TapeFormat};
use tsplay_machine::Input;
use tsplay_media::disk::changes;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::Tape;

/// Why a disk's DOS stopped the program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DosError {
    /// A sentence that names the file or the command.
    pub message: String,
    /// The number of a program that was asked for, and that can run if it is opened by itself.
    pub program: Option<u32>,
}

impl Game {
    /// Whether what is open is a disk image.
    pub fn has_disk(&self) -> bool {
        self.machine().disk().is_some_and(|disk| disk.is_image)
    }

    /// Why the DOS has stopped the program, if it has.
    pub fn dos_error(&self) -> Option<DosError> {
        let error = self.machine().dos_error()?;
        Some(DosError { message: error.message.clone(), program: error.program })
    }

    /// The names of the files that programs have saved beside the disk.
    pub fn saved_files(&self) -> Vec<String> {
        let saved = self.machine().disk_changes().iter().filter(|change| !change.is_erased);
        saved.map(|change| change.file.name.clone()).collect()
    }

    /// What has been saved and erased, as bytes for [`super::Opening::finish`]. Empty if nothing has.
    pub fn disk_changes(&self) -> Vec<u8> {
        let all = self.machine().disk_changes();
        if all.is_empty() { Vec::new() } else { changes::to_bytes(all) }
    }

    /// The same, on top of changes that were stored earlier.
    pub fn disk_changes_over(&self, stored: &[u8]) -> Result<Vec<u8>> {
        let mut all = if stored.is_empty() { Vec::new() } else { changes::from_bytes(stored)? };
        if let Some(disk) = self.machine().disk() {
            self.machine().disk_changes().iter().for_each(|change| changes::record(&mut all, change.clone(), disk.dos));
        }
        Ok(changes::to_bytes(&all))
    }

    /// Puts back bytes from [`Game::disk_changes`]. No bytes bring back the disk as its image has it.
    pub fn set_disk_changes(&mut self, bytes: &[u8]) -> Result<()> {
        let all = if bytes.is_empty() { Vec::new() } else { changes::from_bytes(bytes)? };
        if self.machine().disk().is_some() {
            self.session.apply(Input::DiskChanges(all.into()));
        }
        Ok(())
    }

    /// The files that have been saved beside the disk, as a tape.
    pub fn saved_files_as_tape(&self, format: TapeFormat) -> Result<Vec<u8>> {
        let saved = self.machine().disk_changes().iter().filter(|change| !change.is_erased);
        let blocks: Vec<_> = saved.flat_map(|change| change.file.blocks()).collect();
        if blocks.is_empty() {
            return Err(Error::bad_input("The program has saved nothing to the disk."));
        }
        formats::write(&Tape::new(blocks), format)
    }
}
