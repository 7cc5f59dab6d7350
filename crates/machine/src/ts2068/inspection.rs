//! The 2068's picture and chips, as a debugger sees them.

use super::Ts2068Board;
use super::contention::LINE;
use super::scld::Mode;
use crate::inspection::{Chips, TEXT_COLUMNS};
use crate::video::{Frame, PAPER_COLUMNS, PAPER_LINES};
use tsplay_media::cartridge::{Bank, CHUNK};

/// Pixels of a frame that the beam crosses in a T-state.
const PIXELS: i32 = 4;

impl Ts2068Board {
    pub(crate) fn display_strips(&self, each: &mut dyn FnMut(usize, &[u8])) {
        let (mode, mut last_second) = (Mode::of(self.port_ff), 0);
        for y in 0..PAPER_LINES.len() {
            let [first, second] = mode.addresses(y);
            each(y / 8, &self.memory.home[first..first + TEXT_COLUMNS]);
            if second != std::mem::replace(&mut last_second, second) {
                each(y / 8, &self.memory.home[second..second + TEXT_COLUMNS]);
            }
        }
    }

    pub(crate) fn picture_in_memory(&self) -> Frame {
        let mut scld = self.scld.clone();
        scld.repaint(&self.memory.home);
        scld.frame().clone()
    }

    pub(crate) fn picture_at_beam(&self) -> Frame {
        let mut scld = self.scld.clone();
        scld.catch_up(self.peripherals.now, &self.memory.home);
        scld.frame().clone()
    }

    pub(crate) fn beam(&self) -> [i32; 2] {
        let line = LINE as i32;
        let corner =
            self.first_pixel as i32 - PAPER_LINES.start as i32 * line - PAPER_COLUMNS.start as i32 * 16 / PIXELS;
        let since = (self.peripherals.now - self.frame_start) as i32 - corner;
        [since.rem_euclid(line) * PIXELS, since.div_euclid(line)]
    }

    pub(crate) fn chips(&self) -> Chips {
        let describe = |index: usize| {
            let bank = self.memory.bank_at((index * CHUNK) as u16);
            let name = match bank {
                Bank::Home => "HOME",
                Bank::Dock => "DOCK",
                Bank::Exrom => "EXROM",
            };
            [name, self.memory.chunk(bank, index).map_or("empty", |(_, is_ram)| if is_ram { "RAM" } else { "ROM" })]
        };
        let (ay_selected, ay) = self.ay.registers();
        let ports = vec![("F4", self.memory.port_f4()), ("FF", self.port_ff), ("FE", self.port_fe)];
        Chips { banks: (0..8).map(describe).collect(), ports, ay_selected, ay: ay.into() }
    }
}
