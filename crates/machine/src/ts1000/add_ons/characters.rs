//! The Quicksilva character board: RAM for 128 characters, and a switch that shows them in place of the ROM's.

use crate::expansion::{Connector, Device};
use tsplay_media::saved::{self, ChunkError, Chunks};

pub const START: u16 = 0x8400;
pub const END: u16 = 0x8800;
const SIZE: usize = (END - START) as usize;

/// The 64 inverse characters come second. The ULA inverts them as usual.
pub fn address_of(character: u8, line: u8) -> u16 {
    START | u16::from(character >> 1 & 0x40 | character & 0x3F) << 3 | u16::from(line & 7)
}

#[derive(Clone)]
pub struct CharacterBoard {
    ram: Vec<u8>,
    /// For each character, a bit for each of its lines that has been written.
    written: Vec<u8>,
    /// The owner threw the switch by hand. Here the first character to be defined does it, unless its lines are all
    /// alike: that is what a program leaves when it merely clears or tests memory.
    pub is_switched_on: bool,
}

impl CharacterBoard {
    /// A board that starts with the ROM's characters, so that a program need define only those that it changes.
    pub fn new(font: &[u8]) -> Self {
        Self { ram: [font, font].concat(), written: vec![0; SIZE / 8], is_switched_on: false }
    }

    pub fn restored(record: saved::CharacterBoard) -> Result<Self, ChunkError> {
        let saved::CharacterBoard { ram, written, is_switched_on } = record;
        let is_whole = ram.len() == SIZE && written.len() == SIZE / 8;
        is_whole.then_some(Self { ram, written, is_switched_on }).ok_or(ChunkError::Corrupt)
    }
}

impl Device for CharacterBoard {
    fn copy(&self) -> Box<dyn Device> {
        Box::new(self.clone())
    }

    fn title(&self) -> Option<&'static str> {
        self.is_switched_on.then_some("Quicksilva character board")
    }

    fn save(&self, chunks: &mut Chunks) {
        let Self { ram, written, is_switched_on } = self.clone();
        chunks.put(&saved::CharacterBoard { ram, written, is_switched_on });
    }

    fn overlays(&self, page: u8) -> bool {
        (START..END).contains(&(u16::from(page) << 8))
    }

    fn read_memory(&self, address: u16) -> Option<u8> {
        self.ram.get(usize::from(address.wrapping_sub(START))).copied()
    }

    fn write_memory(&mut self, address: u16, value: u8, _: &mut Connector) -> bool {
        let place = usize::from(address.wrapping_sub(START));
        if place < SIZE {
            self.ram[place] = value;
            self.written[place / 8] |= 1 << (place % 8);
            self.is_switched_on |= self.written[place / 8] == 0xFF && self.ram[place & !7..][..8] != [value; 8];
        }
        place < SIZE
    }
}
