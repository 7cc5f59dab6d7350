//! DCK: a cartridge for the 2068's dock.

use super::reader::Reader;
use tsplay_media::cartridge::{Bank, CHUNK, Chunk, DockCartridge};
use tsplay_media::error::{Error, Result};

/// Ten times what the machine has. One byte declares a chunk of RAM, so the file's size does not bound the work.
const MOST_CHUNKS: u8 = 240;
const BANKS: [(u8, Bank); 3] = [(0x00, Bank::Dock), (0xFE, Bank::Exrom), (0xFF, Bank::Home)];

fn bank(id: u8) -> Option<Bank> {
    BANKS.iter().find(|(known, _)| *known == id).map(|&(_, bank)| bank)
}

/// Whether the bytes begin as a cartridge does.
pub(super) fn has_header(bytes: &[u8]) -> bool {
    let Some([id, types @ ..]) = bytes.first_chunk::<9>() else { return false };
    bank(*id).is_some() && types.iter().all(|&kind| kind <= 3) && *types != [0; 8]
}

pub(crate) fn read(bytes: &[u8]) -> Result<DockCartridge> {
    let malformed =
        || Error::bad_input("The file is not a valid cartridge: its list of banks and chunks makes no sense.");
    let mut cartridge = DockCartridge::default();
    let mut reader = Reader::new(bytes);
    let mut chunks = 0;
    while !reader.rest.is_empty() {
        let bank = bank(reader.byte()).ok_or_else(malformed)?;
        for (index, &kind) in (0..).zip(reader.take(8)) {
            let bytes = match kind {
                0 => continue,
                _ if chunks == MOST_CHUNKS => return Err(malformed()),
                1 => vec![0; CHUNK],
                2 | 3 => reader.take(CHUNK as u32).to_vec(),
                _ => return Err(malformed()),
            };
            chunks += 1;
            cartridge.put(Chunk { bank, index, writable: kind != 2, bytes });
        }
    }
    if reader.cut {
        return Err(Error::bad_input("The file is cut short: the cartridge lacks some of the memory that it lists."));
    }
    if cartridge.chunks.is_empty() {
        return Err(Error::bad_input("The file is a cartridge with nothing in it."));
    }
    Ok(cartridge)
}

pub(crate) fn write(cartridge: &DockCartridge) -> Vec<u8> {
    let mut file = Vec::new();
    for (id, bank) in BANKS {
        if cartridge.chunks.iter().any(|chunk| chunk.bank == bank) {
            let chunks = || (0..8).map(|index| cartridge.chunk(bank, index));
            file.push(id);
            file.extend(chunks().map(|chunk| chunk.map_or(0, |chunk| 2 + u8::from(chunk.writable))));
            chunks().flatten().for_each(|chunk| file.extend_from_slice(&chunk.bytes));
        }
    }
    file
}
