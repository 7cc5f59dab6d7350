//! Fits RAM from 8K to 16K, and wires it for characters or for hi-res.

use super::super::Ts1000Board;
use super::super::memory::LOW_RAM;
use crate::z80::Cpu;
use crate::{LowRam, Model};

const COLUMNS: u16 = 32;

impl Ts1000Board {
    /// A write that no RAM and no device has taken.
    #[cold]
    pub(in super::super) fn write_to_nothing(&mut self, address: u16, value: u8) {
        // The TS1500's ROM looks for a cartridge by counting down the first byte, which reads as FF without one.
        let is_roms_probe = (self.config.model, address, value) == (Model::Ts1500, LOW_RAM.start, 0xFE);
        if address >= LOW_RAM.end {
            self.lost_writes = self.lost_writes.saturating_add(1);
        } else if address >= LOW_RAM.start && self.config.low_ram == LowRam::Auto && !is_roms_probe {
            self.memory.fit_low_ram();
            self.memory.write(address, value);
        }
    }

    /// Call before a row of characters is shown with I pointing at that RAM.
    ///
    /// A real board was wired one way or the other. The wiring shows only in the picture, so it can be chosen afresh
    /// for each row: a hi-res routine runs a row of dummy bytes that are all alike, with interrupts off.
    #[cold]
    pub(in super::super) fn wire_low_ram(&mut self, cpu: &Cpu) {
        let (first, i) = (self.high_opcode(cpu.pc), (cpu.ir() >> 8) as u8);
        if first & 0x40 != 0 {
            return;
        }
        let row = (1..COLUMNS).map(|column| self.high_opcode(cpu.pc.wrapping_add(column)));
        let is_alike = !cpu.iff1 && row.take_while(|code| code & 0x40 == 0).all(|code| (code ^ first) & 0x3F == 0);
        // A row of spaces is all alike too.
        let is_known_font = self.low_wiring != LowRam::Plain && self.low_wiring_i == i;
        self.low_wiring_i = i;
        self.low_wiring = match self.config.low_ram {
            LowRam::Auto | LowRam::None if is_alike && !is_known_font => LowRam::Plain,
            LowRam::Auto | LowRam::None | LowRam::Chr128 if i & 1 != 0 => LowRam::Chr128,
            LowRam::Plain => LowRam::Plain,
            _ => LowRam::Chr64,
        };
    }

    /// The address from which that RAM gives one line of a character. `glyph_line` is where a ROM would be read.
    #[inline(always)]
    pub(in super::super) fn low_pattern_address(&self, character: u8, ir: u16, glyph_line: u16) -> u16 {
        match self.low_wiring {
            LowRam::Chr64 => glyph_line,
            // The 64 inverse characters come second. The ULA inverts them as usual.
            LowRam::Chr128 => glyph_line | u16::from(character & 0x80) << 2,
            _ => ir,
        }
    }

    pub(in super::super) fn low_ram_title(&self) -> Option<&'static str> {
        match self.low_wiring {
            _ if !self.memory.is_ram(LOW_RAM.start) => None,
            LowRam::Chr64 => Some("RAM at 8K with 64 characters"),
            LowRam::Chr128 => Some("RAM at 8K with 128 characters"),
            _ => (self.config.memory != 56).then_some("RAM at 8K"),
        }
    }
}
