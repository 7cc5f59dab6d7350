//! Files and links, to take away and to bring in.

use serde::Deserialize;
use tsify::{Ts, Tsify};
use tsplay_engine::assist::tape_file;
use tsplay_engine::game::disk_files_as_tape;
use tsplay_engine::player::Mapping;
use tsplay_formats::{TapeFormat, read_tzx, work_file};
use tsplay_media::disk::changes;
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
    /// Takes what a "tape" job has made. Gives warnings.
    #[wasm_bindgen(js_name = insertTape)]
    pub fn insert_tape(&mut self, tzx: &[u8]) -> Js<Vec<String>> {
        Ok(self.player.command().insert_tape(tzx)?.into_iter().collect())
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

    #[wasm_bindgen(js_name = forgetDiskChanges)]
    pub fn forget_disk_changes(&mut self) {
        self.player.command().game.forget_disk_changes();
    }
}

/// The joined files of "saved" events, as one tape. A TAP has only the 2068's, and a P only the TS1000's last.
#[wasm_bindgen(js_name = savedTape)]
pub fn saved_tape(joined: &[u8], is_on_disk: bool, file_type: Ts<TapeFileType>) -> Js<Vec<u8>> {
    let format = format_of(file_type)?;
    if is_on_disk {
        return Ok(disk_files_as_tape(&changes::from_bytes(joined)?, format)?);
    }
    Ok(tape_file(read_tzx(joined)?.blocks(), format)?)
}

/// The value of a link's `keys=`.
#[wasm_bindgen(js_name = formatMapping)]
pub fn format_mapping(mapping: Ts<Mapping>) -> Js<String> {
    Ok(plain(mapping)?.format())
}

#[wasm_bindgen(js_name = workHeader)]
pub fn work_header() -> Vec<u8> {
    work_file::header()
}

#[wasm_bindgen(js_name = packWorkPart)]
pub fn pack_work_part(bytes: &[u8]) -> Vec<u8> {
    work_file::pack_part(bytes)
}

/// Gives the parts of a file that begins with `workHeader`.
#[wasm_bindgen]
pub struct WorkReader(work_file::Reader);

#[wasm_bindgen]
impl WorkReader {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Js<WorkReader> {
        Ok(Self(work_file::Reader::new(file)?))
    }

    pub fn part(&mut self) -> Js<Vec<u8>> {
        Ok(self.0.next_part()?)
    }
}
