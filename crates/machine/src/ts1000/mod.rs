//! The board of the TS1000 and TS1500. The CPU makes the picture by executing the display file, and nothing here
//! knows of SLOW, FAST or hi-res.

mod add_ons;
mod bus;
mod firmware;
mod memory;
mod more_memory;
mod tv;
mod ula;
mod view;

pub(super) use firmware::{AFTER_THEN, BASIC_LAYOUT, ROM_MAP, SYSTEM_VARIABLES};

use super::peripherals::Peripherals;
use super::{BasicView, Board, Config, LowRam};
use crate::screen_text::ScreenText;
use crate::video::{Frame, Picture};
use crate::z80::{Cpu, Next};
use add_ons::Signs;
use memory::{LOW_RAM, Memory, ROM_END};
use tsplay_media::saved::{self, ChunkError, Chunks, Saved};
use tsplay_media::time::Tstates;
use tv::{Beam, Tv};
use ula::Ula;

#[derive(Clone)]
pub(super) struct Ts1000Board {
    peripherals: Peripherals,
    config: Config,
    ula: Ula,
    /// The first time at which a machine cycle may have to deal with HSYNC.
    attention_at: Tstates,
    tv: Tv,
    memory: Memory,
    signs: Signs,
    /// Whether a character board stands in for the ROM's font.
    shows_board_characters: bool,
    /// How any RAM at 8K last gave the picture, and the I register at that time.
    low_wiring: LowRam,
    low_wiring_i: u8,
    /// Writes that have found no RAM above 16K. They are no part of the state.
    lost_writes: u32,
}

impl Ts1000Board {
    pub fn new(config: Config, rom: &[u8]) -> Box<Self> {
        let memory = Memory::new(config, rom);
        let (peripherals, tv) = (Peripherals::new(config), Tv::new(Beam::new(config)));
        let (ula, signs, attention_at, shows_board_characters, lost_writes) = Default::default();
        let (low_wiring, low_wiring_i) = (config.low_ram, 0);
        Box::new(Self {
            peripherals,
            config,
            ula,
            attention_at,
            tv,
            memory,
            signs,
            shows_board_characters,
            low_wiring,
            low_wiring_i,
            lost_writes,
        })
    }

    /// Memory as the CPU sees it.
    #[inline(always)]
    fn read_memory(&self, addr: u16) -> u8 {
        match self.peripherals.read_overlay(addr) {
            Some(value) => value,
            None => self.memory.read(addr),
        }
    }

    #[inline(always)]
    fn write_memory(&mut self, addr: u16, value: u8) {
        let is_taken = self.peripherals.expansions.is_overlaid(addr) && self.peripherals.write_overlay(addr, value);
        if !is_taken && !self.memory.write(addr, value) {
            self.write_to_nothing(addr, value);
        }
    }
}

impl Board for Ts1000Board {
    fn copy(&self) -> Box<dyn Board> {
        Box::new(self.clone())
    }

    fn frame_period(&self) -> Option<Tstates> {
        self.tv.period(self.peripherals.now)
    }

    fn fitting(&self) -> Option<&'static str> {
        self.low_ram_title()
    }

    fn may_lack_memory(&self) -> bool {
        self.has_signs_of_too_little_memory()
    }

    fn peripherals(&self) -> &Peripherals {
        &self.peripherals
    }

    fn peripherals_mut(&mut self) -> &mut Peripherals {
        &mut self.peripherals
    }

    fn run(&mut self, cpu: &mut Cpu, until: Tstates) {
        (self.peripherals.limit, self.attention_at) = (until, 0);
        while self.peripherals.now < self.peripherals.limit {
            // A picture routine that leaves interrupts on would hang a real machine, whose INT is the address line A6.
            // Some were written on emulators that take INT from R alone, so after the picture we do the same.
            if cpu.iff1 && (self.ula.nmi_on || firmware::AFTER_PICTURE.contains(&cpu.pc)) {
                self.ula.address = cpu.ir().wrapping_sub(1);
            }
            let next = cpu.divert(self);
            if matches!(next, Next::Fetch) {
                if firmware::may_hook(cpu.pc) {
                    self.hook(cpu);
                } else if cpu.pc >= 0x8000 && self.run_characters(cpu) {
                    continue;
                }
            }
            if let Some(opcode) = cpu.opcode(self, next) {
                cpu.execute_apart(self, opcode);
            }
        }
    }

    fn settle(&mut self, picture: Option<&mut Picture>) {
        self.peripherals.advance_deck(self.peripherals.now);
        self.peripherals.advance_expansions();
        self.tv.hand_over(self.peripherals.now, picture);
    }

    fn reset(&mut self) {
        // Reset does not reach the ULA. The ROM's first instruction turns NMI off.
    }

    fn map_memory(&mut self) {
        self.shows_board_characters = self.has_character_board();
        let is_rom_overlaid = (0..ROM_END).step_by(256).any(|addr| self.peripherals.expansions.is_overlaid(addr));
        self.memory.plain_rom_end = if is_rom_overlaid { 0 } else { ROM_END };
    }

    fn save(&self, chunks: &mut Chunks) -> Vec<u8> {
        chunks.put(&self.ula.to_record());
        chunks.put(&self.tv.beam.to_record());
        chunks.put(&self.signs.to_record());
        if self.config.low_ram != LowRam::None {
            chunks.put(&self.config.low_ram.to_record());
        }
        self.memory.bytes[self.memory.ram.clone()].to_vec()
    }

    fn restore(&mut self, chunks: &mut Chunks, ram: &[u8]) -> Result<bool, ChunkError> {
        let (ula, beam) = (Ula::from_record(chunks.take()?), Beam::from_record(chunks.take()?));
        chunks.take_optional::<saved::LowRam>()?;
        if self.config.low_ram == LowRam::Auto && ram.len() == self.memory.ram.len() + LOW_RAM.len() {
            self.memory.fit_low_ram();
        }
        let agree =
            ula.is_at(self.peripherals.now) && beam.is_at(self.peripherals.now) && ram.len() == self.memory.ram.len();
        if agree {
            self.memory.bytes[self.memory.ram.clone()].copy_from_slice(ram);
            (self.ula, self.tv) = (ula, Tv::new(beam));
            self.restore_add_ons(chunks)?;
        }
        Ok(agree)
    }

    fn peek(&self, addr: u16) -> u8 {
        self.read_memory(addr)
    }

    fn poke(&mut self, addr: u16, value: u8) {
        self.write_memory(addr, value);
        if self.peripherals.expansions.is_overlaid(addr) {
            self.map_memory();
        }
    }

    fn drawing(&self) -> &Frame {
        self.tv.frame()
    }

    fn basic(&self) -> BasicView<'_> {
        self.basic_view()
    }

    fn screen_text(&self, _seeks_fonts: bool) -> ScreenText {
        self.display_file_text()
    }

    fn may_be_interrupted(&self, _cpu: &Cpu) -> bool {
        !self.ula.nmi_on
    }

    fn busy_until(&self, cpu: &Cpu) -> Option<Tstates> {
        // The ROM takes longer than this to get from the last line of the picture back to the program.
        (cpu.pc >= 0xC000 && !self.ula.nmi_on).then_some(self.peripherals.now + 120)
    }

    fn key_variables(&self) -> [u16; 3] {
        firmware::KEY_VARIABLES
    }

    fn is_rom_code(&self, addr: u16) -> bool {
        addr < ROM_END
    }

    fn frames_and_seed(&self) -> [u16; 2] {
        firmware::FRAMES_AND_SEED
    }
}

/// If not, the picture is in high resolution or in other characters, and the display file does not tell all.
pub(crate) fn shows_rom_characters(cpu: &Cpu) -> bool {
    cpu.ir() & 0xFE00 == memory::FONT
}
