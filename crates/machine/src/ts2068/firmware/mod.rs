//! Addresses in the 2068's and the Spectrum's ROMs, and the hooks on them.
//!
//! A hook fires only where the ROM that is paged in holds the stock routine. So a patched ROM keeps the hooks for
//! the routines that it leaves alone, and other code at the same address gets none.

pub(super) mod area;
mod editor;
mod inspection;
mod loader;
mod symbols;

pub(crate) use inspection::BASIC_LAYOUT;

use super::Ts2068Board;
use super::hooks::{Hook, SITE_AT, SITES};
use super::system_variables::*;
use crate::z80::{Cpu, Pair, Reg};
use crate::{Report, Stop, Wait};
use tsplay_media::cartridge::Bank;

const FONT: u16 = 0x3D00;

pub(super) const FRAMES_AND_SEED: [u16; 2] = [FRAMES, SEED];

impl Ts2068Board {
    /// Call before the instruction at an address for which [`may_hook`] is true.
    #[inline(never)]
    pub(super) fn hook(&mut self, cpu: &mut Cpu) {
        let place = usize::from(SITE_AT[usize::from(cpu.pc)]) - 1;
        if self.firmware.0[self.memory.bank_at(cpu.pc) as usize] >> place & 1 == 0
            || self.peripherals.read_overlay(cpu.pc).is_some()
        {
            return;
        }
        let (now, hook) = (self.peripherals.now, SITES[place].hook);
        if !matches!(hook, Hook::KeyWait { .. }) {
            self.wait_loop.note_effect();
        }
        if let Some(extension) = self.extension
            && matches!(hook, Hook::Statement | Hook::Interface)
            && extension(self, cpu)
        {
            return;
        }
        match hook {
            Hook::Start => self.peripherals.observed.note_restart(cpu.reg(Reg::A) == 0, now),
            Hook::Statement if self.byte(FLAGS) & RUNNING != 0 => {
                self.peripherals.observed.note_statement(now);
                self.peripherals.offer_statement_stop();
            }
            Hook::Statement | Hook::Interface => {}
            Hook::Report => {
                let (line, statement) = (self.running_line().unwrap_or(0), self.byte(SUBPPC));
                self.peripherals.observed.note_report(Report { number: cpu.reg(Reg::A), line, statement }, now);
                self.peripherals.offer_statement_stop();
            }
            Hook::Inkey => {
                self.peripherals.observed.note_inkey(self.word(CH_ADD), now);
                self.peripherals.stop_for(Stop::Inkey);
            }
            Hook::Pause => self.peripherals.observed.note_wait(Wait::of_pause(cpu.pair(Pair::BC)), now),
            Hook::SavePrompt => self.peripherals.observed.note_wait(Wait::Key, now),
            Hook::Comparison => self.peripherals.offer_comparison_stop(),
            Hook::KeyWait { editor, spectrum } => {
                self.peripherals.observed.spectrum_basic = spectrum;
                if self.word(cpu.sp) == editor {
                    self.serve_editor(cpu);
                } else {
                    self.peripherals.observed.note_wait(Wait::Key, now);
                }
            }
            Hook::Load { exit } => self.load_block(cpu, exit),
            Hook::Save { exit } => self.save_block(cpu, exit),
        }
    }

    /// The address of the ROM's font, and of the one that the program has chosen.
    pub(super) fn fonts(&self) -> [u16; 2] {
        [FONT, self.word(CHARS).wrapping_add(256)]
    }

    pub(super) fn running_line(&self) -> Option<u16> {
        Some(self.word(PPC)).filter(|&line| line < 0x8000)
    }

    pub(super) fn byte(&self, addr: u16) -> u8 {
        self.memory.home[usize::from(addr)]
    }

    pub(super) fn word(&self, addr: u16) -> u16 {
        u16::from_le_bytes([self.byte(addr), self.byte(addr.wrapping_add(1))])
    }

    pub(super) fn set_word(&mut self, addr: u16, value: u16) {
        self.write_guarded(addr, value as u8);
        self.write_guarded(addr.wrapping_add(1), (value >> 8) as u8);
    }
}
