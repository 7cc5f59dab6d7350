//! ROM, RAM and the mirrors that partial address decoding makes of them.

use std::ops::Range;

use crate::{Config, LowRam, Model};

/// Where the ROM has its 64 characters.
pub(super) const FONT: u16 = 0x1E00;
pub(super) const ROM_END: u16 = 0x2000;
pub(super) const LOW_RAM: Range<u16> = ROM_END..0x4000;
const OWN: u16 = 0xFFFF;

#[derive(Clone)]
pub(super) struct Memory {
    /// For each 8K, the address lines that are decoded.
    masks: [u16; 8],
    /// Where the RAM is in `bytes`.
    pub ram: Range<usize>,
    /// [`ROM_END`], or 0 while a device overlays any of the ROM.
    pub plain_rom_end: u16,
    pub bytes: [u8; 0x10000],
}

impl Memory {
    pub fn new(config: Config, rom: &[u8]) -> Self {
        const ROM: u16 = 0x1FFF;
        let size = usize::from(config.memory) * 1024;
        let has_low_ram = config.memory == 56 || !matches!(config.low_ram, LowRam::Auto | LowRam::None);
        let ram = if has_low_ram { 0x2000 } else { 0x4000 }..0x4000 + size.min(0xC000);
        // Where the TS1000 shows its ROM again, the TS1500 has nothing.
        let spare = if config.model == Model::Ts1500 { OWN } else { ROM };
        let first_16k = 0x4000 | (size.min(0x4000) - 1) as u16;
        let masks = std::array::from_fn(|chunk| match chunk {
            2 | 3 => first_16k,
            _ if ram.contains(&(chunk << 13)) => OWN,
            6 | 7 => first_16k,
            _ => spare,
        });
        let mut bytes = [0xFF; 0x10000];
        bytes[..rom.len()].copy_from_slice(rom);
        bytes[ram.clone()].fill(0);
        Self { masks, ram, plain_rom_end: ROM_END, bytes }
    }

    /// It starts with what was read there before, so that a stray write changes only its own byte.
    pub fn fit_low_ram(&mut self) {
        let start = self.place(LOW_RAM.start);
        self.bytes.copy_within(start..start + LOW_RAM.len(), LOW_RAM.start.into());
        (self.masks[1], self.ram.start) = (OWN, LOW_RAM.start.into());
    }

    pub fn font(&self) -> &[u8] {
        &self.bytes[usize::from(FONT)..][..64 * 8]
    }

    /// Most reads are of the ROM, which needs no decoding.
    #[inline(always)]
    pub fn rom_byte(&self, addr: u16) -> Option<u8> {
        if addr < self.plain_rom_end { Some(self.bytes[addr as usize]) } else { None }
    }

    #[inline(always)]
    fn place(&self, addr: u16) -> usize {
        usize::from(addr & self.masks[usize::from(addr >> 13)])
    }

    #[inline(always)]
    pub fn read(&self, addr: u16) -> u8 {
        self.bytes[self.place(addr)]
    }

    #[inline(always)]
    pub fn is_ram(&self, addr: u16) -> bool {
        self.place(addr).wrapping_sub(self.ram.start) < self.ram.end - self.ram.start
    }

    /// False if no RAM is there.
    #[inline(always)]
    pub fn write(&mut self, addr: u16, value: u8) -> bool {
        let is_ram = self.is_ram(addr);
        if is_ram {
            self.bytes[self.place(addr)] = value;
        }
        is_ram
    }
}
