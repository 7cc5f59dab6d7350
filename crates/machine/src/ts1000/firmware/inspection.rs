//! The TS1000's BASIC and display file, as a debugger sees them.

use super::*;
use crate::inspection::{BasicLayout, Place, RomMap, SystemVariables, TEXT_COLUMNS, TEXT_ROWS};
use crate::video::{BLACK, Cell, Frame, PAPER_COLUMNS, PAPER_LINES, WHITE};

const ERR_SP: u16 = 0x4002;
const DF_CC: u16 = 0x400E;
const DEST: u16 = 0x4012;
const X_PTR: u16 = 0x4018;
const NXTLIN: u16 = 0x4029;
const FONT: u16 = 0x1E00;

/// What a direct command leaves on the GO SUB stack, and the high byte that marks that stack's end.
const AFTER_COMMAND: u16 = 0xFFFF;
const NO_MORE_CALLS: u16 = 0x3E;

pub static BASIC_LAYOUT: BasicLayout = BasicLayout {
    line: PPC,
    statement: None,
    next_character: CH_ADD,
    next_line: NXTLIN,
    data: None,
    variables: VARS,
    end: STKEND,
    pointers: &[D_FILE, DF_CC, VARS, DEST, E_LINE, CH_ADD, X_PTR, STKBOT, STKEND, NXTLIN],
    data_pointers: &[],
};

pub static ROM_MAP: RomMap = RomMap { routines: [symbols::ROUTINES, ""], usr: Some([0x1ACD, 0x1520]) };

pub const SYSTEM_VARIABLES: SystemVariables = SystemVariables { iy: ERR_NR, lists: [symbols::VARIABLES, ""] };

impl Ts1000Board {
    pub(crate) fn basic_bounds(&self, sp: u16) -> [u16; 2] {
        [PROGRAM, sp.saturating_sub(HEADROOM as u16)]
    }

    pub(crate) fn go_subs(&self) -> Vec<Place> {
        let entries = (self.word(ERR_SP).wrapping_add(2)..u16::MAX).step_by(2).map(|addr| self.word(addr));
        entries
            .take_while(|&next| next >> 8 < NO_MORE_CALLS || next == AFTER_COMMAND)
            .map(|next| Place { line: if next == AFTER_COMMAND { 0 } else { next.wrapping_sub(1) }, statement: 1 })
            .collect()
    }

    pub(crate) fn display_strips(&self, each: &mut dyn FnMut(usize, &[u8])) {
        let mut addr = self.word(D_FILE);
        for row in 0..TEXT_ROWS {
            let (mut strip, mut column) = ([0; TEXT_COLUMNS], 0);
            addr = addr.wrapping_add(1);
            while column < TEXT_COLUMNS && self.memory.read(addr) != ENTER {
                (strip[column], column, addr) = (self.memory.read(addr), column + 1, addr.wrapping_add(1));
            }
            each(row, &strip);
        }
    }

    /// It is drawn even in FAST. A program with a font or a display routine of its own keeps its last frame.
    pub(crate) fn picture_in_memory(&self, cpu: &Cpu) -> Frame {
        let mut frame = self.tv.frame().clone();
        if cpu.ir() & 0xFE00 != FONT {
            return frame;
        }
        let blank = Cell::fine(0, BLACK, WHITE);
        frame.lines.iter_mut().for_each(|line| line.fill(blank));
        self.display_strips(&mut |row, codes| {
            for (y, line) in (0..8).zip(&mut frame.lines[PAPER_LINES.start + 8 * row..]) {
                for (cell, &code) in line[PAPER_COLUMNS].iter_mut().zip(codes) {
                    let pattern = self.memory.read(FONT + u16::from(code & 0x3F) * 8 + y);
                    *cell = blank.with_coarse(if code & 0x80 == 0 { pattern } else { !pattern });
                }
            }
        });
        frame
    }

    pub(crate) fn beam(&self) -> [i32; 2] {
        self.tv.beam_at(self.peripherals.now)
    }
}
