//! The three bits of the keyboard port that no key reaches.
//!
//! They read as 0 on a 2068, as A0 on most Spectrums and as E0 on the earliest. A program that compares the whole byte
//! works with only one of those. So the first time that each place in a program reads the port, copies go on from
//! there with each key in turn. The right bits are those with which the program tells the most keys apart.

use super::Ts2068Board;
use super::system_variables::{CH_ADD, SUBPPC};
use crate::Stop;
use crate::board::Board;
use crate::profile::ts2068::PROFILE;
use crate::z80::{Cpu, Reg};
use tsplay_media::checksum::crc32;

pub(super) const TIMEX: u8 = 0x00;
pub(super) const SPECTRUM: u8 = 0xA0;
const EARLY_SPECTRUM: u8 = 0xE0;
const NO_KEY: u8 = 0x1F;
/// Where the PC is after the read that BASIC's IN makes, in the 2068's ROM and in the Spectrum's.
const AFTER_BASICS_IN: [u16; 2] = [0x3869, 0x34AA];
/// How far a copy is followed: so many instructions of machine code, or statements of BASIC within so many frames.
const INSTRUCTIONS: u32 = 48;
const STATEMENTS: u32 = 12;
const FRAMES: u64 = 8;
const SCREEN: std::ops::Range<usize> = 0x4000..0x5B00;

impl Ts2068Board {
    /// Call after `IN A` has read the keyboard port. Stops the run if the place is new.
    #[inline(never)]
    pub(super) fn note_key_read(&mut self, pc: u16) {
        let place = match pc {
            _ if pc >= PROFILE.rom_end => pc,
            _ if pc == AFTER_BASICS_IN[0] || pc == AFTER_BASICS_IN[1] => self.word(CH_ADD),
            _ => return,
        };
        let (word, bit) = (&mut self.key_reads_seen[usize::from(place >> 5) % 32], 1 << (place & 31));
        if *word & bit == 0 && !self.peripherals.deck.is_playing() {
            *word |= bit;
            self.peripherals.stop_for(Stop::KeyRead);
            self.quiet_until = 0;
        }
    }

    /// Takes effect from the read that has just been made, if the last instruction was one.
    pub(super) fn set_idle_bits(&mut self, cpu: &mut Cpu, bits: u8) {
        let code = [2, 1].map(|back| self.read_paged(cpu.pc.wrapping_sub(back)));
        if matches!(code, [0xDB, _] | [0xED, 0x78]) {
            cpu.set_reg(Reg::A, cpu.reg(Reg::A) ^ self.idle_bits ^ bits);
        }
        self.idle_bits = bits;
    }

    pub(super) fn idle_bits_title(&self) -> Option<&'static str> {
        match self.idle_bits {
            bits if bits == self.own_idle_bits() => None,
            TIMEX => Some("A 2068's keyboard port"),
            SPECTRUM => Some("A Spectrum's keyboard port"),
            _ => Some("An early Spectrum's keyboard port"),
        }
    }

    pub(super) fn own_idle_bits(&self) -> u8 {
        if self.spectrum_ports { SPECTRUM } else { TIMEX }
    }

    /// Call at a [`Stop::KeyRead`].
    pub(super) fn find_idle_bits(&mut self, cpu: &Cpu) -> Option<u8> {
        let own = self.keys_told_apart(cpu, self.idle_bits);
        let mut best = (own, None);
        for bits in [SPECTRUM, EARLY_SPECTRUM, TIMEX] {
            let count = if bits == self.idle_bits { own } else { self.keys_told_apart(cpu, bits) };
            if count > best.0 {
                best = (count, Some(bits));
            }
            // The first place that cares settles it, since a change for a later one would make this one deaf.
            if count != own {
                self.key_reads_seen = [u32::MAX; 32];
            }
        }
        best.1
    }

    /// How many of the five keys lead somewhere else than no key does.
    fn keys_told_apart(&self, cpu: &Cpu, bits: u8) -> usize {
        let idle = self.sequel(cpu, bits, NO_KEY);
        (0..5).filter(|key| self.sequel(cpu, bits, NO_KEY ^ 1 << key) != idle).count()
    }

    /// A hash of the way that the program takes, and of what it draws, if this one read has found these keys.
    fn sequel(&self, cpu: &Cpu, bits: u8, keys: u8) -> u32 {
        let (mut board, mut cpu, mut way) = (Box::new(self.clone()), cpu.clone(), 0_u32);
        let (is_basic, end) = (cpu.pc < PROFILE.rom_end, self.peripherals.now + FRAMES * self.frame_length);
        (board.idle_bits, board.peripherals.stops_at_key_read) = (bits, false);
        cpu.set_reg(Reg::A, bits | keys);
        let mut steps = if is_basic { STATEMENTS } else { INSTRUCTIONS };
        while steps > 0 && board.peripherals.now < end {
            board.peripherals.stops_at_statement = true;
            board.run(&mut cpu, if is_basic { end } else { board.peripherals.now + 1 });
            board.settle(None);
            if board.peripherals.stop.take() == Some(Stop::Statement) || !is_basic {
                let line = board.running_line().unwrap_or(0) ^ u16::from(board.byte(SUBPPC)) << 10;
                (way, steps) = (way.wrapping_mul(31).wrapping_add((cpu.pc ^ line).into()), steps - 1);
            }
        }
        // One that was cut short has got a little further with some values than with others.
        if steps > 0 { way } else { way ^ crc32(&board.memory.home[SCREEN]) }
    }
}
