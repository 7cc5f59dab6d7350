//! What can be taken away as a file or a link.

use serde::Deserialize;
use tsify::{Ts, Tsify};
use tsplay_formats::TapeFormat;
use wasm_bindgen::prelude::*;

use crate::emulator::Emulator;
use crate::values::{Js, plain};

/// The kinds of tape file that the page offers to write.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum TapeFileType {
    Tap,
    Tzx,
    P,
    Wav,
}

pub fn format_of(file_type: Ts<TapeFileType>) -> Js<TapeFormat> {
    Ok(match plain(file_type)? {
        TapeFileType::Tap => TapeFormat::Tap,
        TapeFileType::Tzx => TapeFormat::Tzx,
        TapeFileType::P => TapeFormat::P,
        TapeFileType::Wav => TapeFormat::Wav,
    })
}

#[wasm_bindgen]
impl Emulator {
    /// What SAVE has recorded. A TAP has only the 2068's blocks, and a P only the TS1000's last program.
    #[wasm_bindgen(js_name = savedTape)]
    pub fn saved_tape(&self, file_type: Ts<TapeFileType>) -> Js<Vec<u8>> {
        Ok(self.player.emulator().game.session.recording.to_file(format_of(file_type)?)?)
    }

    /// The value of a `#state=` link.
    #[wasm_bindgen(js_name = packMoment)]
    pub fn pack_moment(&self) -> Js<String> {
        Ok(self.player.emulator().pack_moment()?)
    }

    #[wasm_bindgen(js_name = exportSzx)]
    pub fn export_szx(&self) -> Js<Vec<u8>> {
        Ok(self.player.emulator().game.export_szx()?)
    }

    /// What to store in place of `stored`, so that it has the machine's own changes to the disk too.
    #[wasm_bindgen(js_name = diskChangesOver)]
    pub fn disk_changes_over(&self, stored: &[u8]) -> Js<Vec<u8>> {
        Ok(self.player.emulator().game.disk_changes_over(stored)?)
    }

    #[wasm_bindgen(js_name = forgetDiskChanges)]
    pub fn forget_disk_changes(&mut self) -> Js<()> {
        Ok(self.player.command().game.set_disk_changes(&[])?)
    }

    #[wasm_bindgen(js_name = savedFilesAsTape)]
    pub fn saved_files_as_tape(&self) -> Js<Vec<u8>> {
        Ok(self.player.emulator().game.saved_files_as_tape(TapeFormat::Tap)?)
    }
}
