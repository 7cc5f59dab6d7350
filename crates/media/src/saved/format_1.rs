//! Format 1, which had the whole machine in one chunk. Version 1 of each record is the type that it held there.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::*;

const START: u8 = b'S';
const NAME: u8 = b'N';
const FILE: u8 = b'F';
const CARTRIDGE: u8 = b'C';
const OTHER_TAPE: u8 = b'T';
const MACHINE: u8 = b'M';
const HELPERS: u8 = b'H';
const RAM: u8 = b'R';
const DIFFERENCE: u8 = b'D';

#[derive(Deserialize)]
struct Machine {
    config: Config,
    now: u64,
    cpu: Cpu,
    chips: Chips,
    nmi: bool,
    keys: Keyboard,
    joysticks: Joysticks,
    deck: Deck,
    fast_load: bool,
    printer: Printer,
    pending_edit: Option<Edit>,
    observed: Observed,
}

#[derive(Deserialize)]
enum Chips {
    Ts2068(Scld, Ay),
    Ts1000(Ula, Beam),
}

/// What format 1 has in place of [`Program`] and [`Contents`]. Those can be made from it only beside the opened file.
pub struct Rest {
    /// The program's number on its tape.
    pub number: Option<u32>,
    pub manual: bool,
    pub ram: Ram,
}

pub enum Ram {
    Whole(Vec<u8>),
    /// In a link: the checksum of a dictionary, and the difference from it.
    Difference(u32, Delta),
}

fn decode<T: DeserializeOwned>(bytes: Option<Vec<u8>>) -> Result<T, ChunkError> {
    bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()).ok_or(ChunkError::Corrupt)
}

/// Turns the body of a state into the chunks of today's format, as far as it can be.
pub fn upgrade(body: Vec<u8>) -> Result<(Chunks, Rest), ChunkError> {
    let mut old: Vec<(u8, Vec<u8>)> = decode(Some(body))?;
    let mut take = |tag| old.iter_mut().find(|chunk| chunk.0 == tag).map(|chunk| std::mem::take(&mut chunk.1));
    let (machine, helpers): (Machine, Helpers) = (decode(take(MACHINE))?, decode(take(HELPERS))?);

    let mut chunks = Chunks::default();
    chunks.put(&Board { config: machine.config, now: machine.now, nmi: machine.nmi, fast_load: machine.fast_load });
    chunks.put(&machine.cpu);
    match machine.chips {
        Chips::Ts2068(scld, ay) => {
            chunks.put(&scld);
            chunks.put(&ay);
        }
        Chips::Ts1000(ula, beam) => {
            chunks.put(&ula);
            chunks.put(&beam);
        }
    }
    chunks.put(&machine.keys);
    chunks.put(&machine.joysticks);
    chunks.put(&machine.deck);
    chunks.put(&machine.printer);
    chunks.put(&machine.observed);
    if let Some(edit) = machine.pending_edit {
        chunks.put(&edit);
    }
    helpers.put_in(&mut chunks);
    if let Some(name) = take(NAME) {
        chunks.put(&File { name: String::from_utf8_lossy(&name).into(), bytes: take(FILE).unwrap_or_default() });
    }
    if let Some(cartridge) = take(CARTRIDGE) {
        chunks.put(&Cartridge(cartridge));
    }
    if let Some(tape) = take(OTHER_TAPE) {
        chunks.put(&OtherTape(tape));
    }

    let (number, manual) = decode(take(START))?;
    let ram = match take(RAM) {
        Some(ram) => Ram::Whole(ram),
        None => decode(take(DIFFERENCE)).map(|(checksum, delta)| Ram::Difference(checksum, delta))?,
    };
    Ok((chunks, Rest { number, manual, ram }))
}
