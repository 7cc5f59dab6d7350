//! The HOME, DOCK and EXROM banks, and the paging between them.

use std::sync::Arc;

use tsplay_media::cartridge::DockCartridge;
use tsplay_media::cartridge::{Bank, CHUNK};

pub(super) const BANKS: [Bank; 3] = [Bank::Home, Bank::Dock, Bank::Exrom];

/// Shared between clones of a machine until one of them writes.
#[derive(Clone)]
struct Page {
    bytes: Arc<[u8; CHUNK]>,
    writable: bool,
}

impl Page {
    fn new(bytes: &[u8], writable: bool) -> Option<Self> {
        Some(Self { bytes: Arc::new(bytes.try_into().ok()?), writable })
    }
}

#[derive(Clone)]
pub(super) struct Memory {
    /// Port F4: a bit for each chunk that is taken away from HOME.
    away: u8,
    exrom_chosen: bool,
    /// A bit for each chunk of HOME that is RAM.
    home_ram: u8,
    /// The DOCK's chunks, then the EXROM's.
    pages: [[Option<Page>; 8]; 2],
    /// One flat array, since nearly every program stays in this bank and can then skip the page tables.
    pub home: [u8; 0x10000],
}

impl Memory {
    pub fn new(rom: &[u8], exrom: &[u8], cartridge: Option<&DockCartridge>) -> Self {
        let mut memory =
            Self { away: 0, exrom_chosen: false, home_ram: 0xFC, pages: Default::default(), home: [0; 0x10000] };
        memory.home[..rom.len()].copy_from_slice(rom);
        // The EXROM's chip ignores the top three address lines.
        memory.pages[1].fill(Page::new(exrom, false));
        for chunk in cartridge.iter().flat_map(|cartridge| &cartridge.chunks) {
            let (index, page) = (usize::from(chunk.index & 7), Page::new(&chunk.bytes, chunk.writable));
            match (chunk.bank, page) {
                (Bank::Home, Some(page)) => {
                    memory.home[index * CHUNK..][..CHUNK].copy_from_slice(&*page.bytes);
                    memory.home_ram = memory.home_ram & !(1 << index) | u8::from(page.writable) << index;
                }
                (bank, page) => memory.pages[usize::from(bank == Bank::Exrom)][index] = page,
            }
        }
        memory
    }

    pub fn page(&mut self, port_f4: u8, exrom_chosen: bool) {
        (self.away, self.exrom_chosen) = (port_f4, exrom_chosen);
    }

    /// Does nothing if a cartridge is there.
    pub fn copy_first_chunk_to_dock(&mut self) {
        self.pages[0][0] = self.pages[0][0].take().or(Page::new(&self.home[..CHUNK], false));
    }

    pub fn port_f4(&self) -> u8 {
        self.away
    }

    /// The bank in which the CPU finds an address.
    pub fn bank_at(&self, addr: u16) -> Bank {
        match (self.away >> (addr >> 13) & 1 != 0, self.exrom_chosen) {
            (false, _) => Bank::Home,
            (true, false) => Bank::Dock,
            (true, true) => Bank::Exrom,
        }
    }

    /// A chunk's bytes, and whether they are RAM.
    pub fn chunk(&self, bank: Bank, index: usize) -> Option<(&[u8], bool)> {
        if bank == Bank::Home {
            return Some((&self.home[index * CHUNK..][..CHUNK], self.home_ram >> index & 1 != 0));
        }
        self.pages[usize::from(bank == Bank::Exrom)][index].as_ref().map(|page| (&page.bytes[..], page.writable))
    }

    #[inline(always)]
    pub fn is_home_ram(&self, chunk: usize) -> bool {
        (self.home_ram & !self.away) >> chunk & 1 != 0
    }

    pub fn chunk_0_is_empty_dock(&self) -> bool {
        self.bank_at(0) == Bank::Dock && self.pages[0][0].is_none()
    }

    pub fn read(&self, addr: u16) -> u8 {
        let (chunk, offset) = (usize::from(addr) / CHUNK, usize::from(addr) % CHUNK);
        if self.away >> chunk & 1 == 0 {
            return self.home[usize::from(addr)];
        }
        self.pages[usize::from(self.exrom_chosen)][chunk].as_ref().map_or(0xFF, |page| page.bytes[offset])
    }

    /// A write anywhere but to HOME RAM.
    pub fn write_paged(&mut self, addr: u16, value: u8) {
        let (chunk, offset) = (usize::from(addr) / CHUNK, usize::from(addr) % CHUNK);
        if self.away >> chunk & 1 != 0
            && let Some(Page { bytes, writable: true }) = &mut self.pages[usize::from(self.exrom_chosen)][chunk]
        {
            Arc::make_mut(bytes)[offset] = value;
        }
    }

    /// Every chunk of RAM: HOME's, the DOCK's, then the EXROM's.
    pub fn ram(&self) -> Vec<u8> {
        let mut ram = Vec::new();
        for place in 0..8 * BANKS.len() {
            if let Some((bytes, true)) = self.chunk(BANKS[place / 8], place % 8) {
                ram.extend_from_slice(bytes);
            }
        }
        ram
    }

    /// Undoes [`Memory::ram`]. False if the length is not the same.
    pub fn set_ram(&mut self, ram: &[u8]) -> bool {
        if ram.len() != self.ram().len() {
            return false;
        }
        let (home_ram, (home, _)) = (self.home_ram, self.home.as_chunks_mut());
        let home = (0..).zip(home).filter(|(index, _)| home_ram >> index & 1 != 0).map(|(_, chunk)| chunk);
        let pages = self.pages.as_flattened_mut().iter_mut().flatten().filter(|page| page.writable);
        for (chunk, bytes) in home.chain(pages.map(|page| Arc::make_mut(&mut page.bytes))).zip(ram.as_chunks().0) {
            *chunk = *bytes;
        }
        true
    }
}
