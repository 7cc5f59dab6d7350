//! Replacement ROMs.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use tsplay_engine::game::{Opening, copy};
use tsplay_engine::jobs::OpenOrder;
use tsplay_machine::ReplacementRom;
use tsplay_media::saved;
use wasm_bindgen::prelude::*;

use super::decoder::readers;
use crate::values::{Js, plain, typed};

/// A file that may hold a ROM or half of one.
#[derive(Deserialize, Tsify)]
pub struct RomFile {
    name: String,
    #[tsify(type = "Uint8Array")]
    bytes: ByteBuf,
}

/// The files of one ROM.
#[derive(Deserialize, Tsify)]
#[serde(transparent)]
pub struct RomFiles(Vec<RomFile>);

/// How a state knows its ROM.
#[derive(Serialize, Tsify)]
pub struct RomId {
    name: String,
    /// Differs between any two versions.
    key: String,
}

/// A ROM that has been read.
#[derive(Serialize, Tsify)]
pub struct ReadRom {
    id: RomId,
    /// The whole of it as one file, to keep.
    #[tsify(type = "Uint8Array")]
    file: ByteBuf,
    /// For an "open" job.
    #[tsify(type = "Uint8Array")]
    packed: ByteBuf,
}

impl From<saved::ReplacementRom> for RomId {
    fn from(saved::ReplacementRom { name, crc }: saved::ReplacementRom) -> Self {
        Self { name, key: format!("{crc:08x}") }
    }
}

#[wasm_bindgen(js_name = readRom)]
pub fn read_rom(files: Ts<RomFiles>) -> Js<Ts<ReadRom>> {
    let files: Vec<_> = plain(files)?.0.into_iter().map(|file| (file.name, file.bytes.into_vec())).collect();
    let rom = ReplacementRom::join(&files)?;
    Ok(typed(&ReadRom { id: rom.id().into(), file: ByteBuf::from(rom.bytes()), packed: copy::to_bytes(&rom).into() }))
}

/// Whether a file of the visitor's is a ROM, and not something to run.
#[wasm_bindgen(js_name = isRom)]
pub fn is_rom(name: &str, bytes: &[u8]) -> bool {
    tsplay_tools::is_replacement_rom(name, bytes)
}

/// The file in a site's `roms/` that has the ROM of this name. None if it is no such name.
#[wasm_bindgen(js_name = hostedRomFile)]
pub fn hosted_rom_file(name: &str) -> Option<String> {
    ReplacementRom::is_hosted_name(name).then(|| ReplacementRom::hosted_file(name))
}

/// Where the rest of a ROM may be, given where these bytes of it were.
#[wasm_bindgen(js_name = secondHalfOfRom)]
pub fn second_half_of_rom(location: &str, bytes: &[u8]) -> Option<String> {
    ReplacementRom::second_half(location, bytes)
}

/// The ROM that the state or the replay of an "open" job needs, if the order lacks it.
#[wasm_bindgen(js_name = wantedRom)]
pub fn wanted_rom(order: Ts<OpenOrder>, input: Option<Vec<u8>>) -> Js<Option<Ts<RomId>>> {
    let opening = Opening::new(input, plain(order)?.options(), readers())?;
    Ok(opening.wanted_rom().map(|wanted| typed(&RomId::from(wanted.clone()))))
}
