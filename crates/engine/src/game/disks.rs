//! What a program saves beside its disk, and what the DOS could not do.

use serde::Serialize;

use super::Game;
use tsplay_formats::{self as formats, TapeFormat};
use tsplay_machine::Input;
use tsplay_media::disk::{DiskChange, DiskFile};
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

    /// Brings back the disk as its image has it.
    pub fn forget_disk_changes(&mut self) {
        if self.machine().disk().is_some() {
            self.session.apply(Input::DiskChanges([].into()));
        }
    }

    /// The files that have been saved beside the disk, as a tape.
    pub fn saved_files_as_tape(&self, format: TapeFormat) -> Result<Vec<u8>> {
        disk_files_as_tape(self.machine().disk_changes(), format)
    }
}

/// The files that some changes saved, as a tape.
pub fn disk_files_as_tape(changes: &[DiskChange], format: TapeFormat) -> Result<Vec<u8>> {
    let saved = changes.iter().filter(|change| !change.is_erased);
    let blocks: Vec<_> =
        saved.flat_map(|change| DiskFile::clone(&change.file).without_end_markers().blocks()).collect();
    if blocks.is_empty() {
        return Err(Error::bad_input("The program has saved nothing to the disk."));
    }
    formats::write(&Tape::new(blocks), format)
}
