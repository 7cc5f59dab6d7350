//! Cartridges: the 2068's, and those of the TS1510, which is the TS1000's and TS1500's cartridge player.

use tsplay_basic::{Dialect, lines};

/// The size of a chunk.
pub const CHUNK: usize = 8192;

/// A cartridge for either family of machines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cartridge {
    /// For the 2068.
    Dock(DockCartridge),
    /// For the TS1000 and the TS1500.
    Ts1510(Ts1510Rom),
}

impl Cartridge {
    /// The cartridge, if it is for the 2068.
    pub fn dock(&self) -> Option<&DockCartridge> {
        if let Self::Dock(dock) = self { Some(dock) } else { None }
    }

    /// See [`DockCartridge::basic_lines`].
    pub fn basic_lines(&self) -> Option<Vec<u8>> {
        self.dock()?.basic_lines()
    }
}

/// One of the 2068's three address spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    /// The cartridge port.
    Dock,
    /// The extension ROM's bank.
    Exrom,
    /// The machine's own ROM and RAM.
    Home,
}

/// Eight kilobytes that a cartridge supplies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    /// Where it appears.
    pub bank: Bank,
    /// 0 to 7: its address divided by [`CHUNK`].
    pub index: u8,
    /// True for RAM.
    pub writable: bool,
    /// Always [`CHUNK`] bytes. RAM that the file only declares is zeros.
    pub bytes: Vec<u8>,
}

/// A cartridge for the 2068's dock. Chunks that it leaves out stay as they are in the machine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DockCartridge {
    /// At most one for each bank and index.
    pub chunks: Vec<Chunk>,
}

impl Chunk {
    /// The address of its first byte.
    pub fn address(&self) -> usize {
        usize::from(self.index) * CHUNK
    }
}

impl DockCartridge {
    /// Adds a chunk, in place of any at the same address.
    pub fn put(&mut self, chunk: Chunk) {
        self.chunks.retain(|old| (old.bank, old.index) != (chunk.bank, chunk.index));
        self.chunks.push(chunk);
    }

    /// The chunk at an address, if the cartridge supplies it.
    pub fn chunk(&self, bank: Bank, index: u8) -> Option<&Chunk> {
        self.chunks.iter().find(|chunk| (chunk.bank, chunk.index) == (bank, index))
    }

    /// The lines of a BASIC AROS, which run from the cartridge itself. Its header at 8000 gives their address.
    pub fn basic_lines(&self) -> Option<Vec<u8>> {
        let chunks = (4..8).map_while(|index| self.chunk(Bank::Dock, index));
        let memory: Vec<u8> = chunks.flat_map(|chunk| chunk.bytes.iter().copied()).collect();
        let [1, 2, low, high, ..] = memory[..] else { return None };
        let rest = memory.get(usize::from(u16::from_le_bytes([low, high])).checked_sub(0x8000)?..)?;
        Some(rest[..lines(rest, Dialect::Ts2068).map(|(_, body)| body.len() + 5).sum()].to_vec())
    }
}

/// The ROM of a TS1510 cartridge: one to three pieces of [`CHUNK`] bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ts1510Rom(Vec<u8>);

impl Ts1510Rom {
    /// The TS1500's ROM jumps to a cartridge that begins with this byte.
    pub const STARTS_ITSELF: u8 = 0x01;
    /// Where each piece appears.
    const ADDRESSES: [u16; 3] = [0x2000, 0x8000, 0xA000];

    /// None if there are no bytes, or too many. The last piece is filled up as a blank chip would be.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        (1..=Self::ADDRESSES.len() * CHUNK).contains(&bytes.len()).then(|| {
            let mut rom = bytes.to_vec();
            rom.resize(bytes.len().next_multiple_of(CHUNK), 0xFF);
            Self(rom)
        })
    }

    /// Its pieces, one after the other.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The address of each piece that it has.
    pub fn addresses(&self) -> &'static [u16] {
        &Self::ADDRESSES[..self.0.len() / CHUNK]
    }

    /// Whether a TS1500 goes straight into it when it is switched on.
    pub fn starts_itself(&self) -> bool {
        self.0[0] == Self::STARTS_ITSELF
    }

    /// What it has at an address, if anything.
    pub fn read(&self, address: u16) -> Option<u8> {
        let offset = address % CHUNK as u16;
        let piece = self.addresses().iter().position(|&start| start == address - offset)?;
        Some(self.0[piece * CHUNK + usize::from(offset)])
    }
}
