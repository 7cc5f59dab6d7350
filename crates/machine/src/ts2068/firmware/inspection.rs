//! The 2068's and the Spectrum's BASIC, as a debugger sees it.

use super::*;
use crate::inspection::{BasicLayout, Place, RomMap, SystemVariables};

const ERR_SP: u16 = 0x5C3D;
const DEST: u16 = 0x5C4D;
const NXTLIN: u16 = 0x5C55;
const DATADD: u16 = 0x5C57;
const X_PTR: u16 = 0x5C5F;
const ARSFLAG: u16 = 0x5CC6;
const IY: u16 = 0x5C3A;

/// The line number of a direct command.
const COMMAND: u16 = 0xFFFE;
/// The high byte that marks the end of the GO SUB stack.
const NO_MORE_CALLS: u16 = 0x3E;
/// The bank-switching code in RAM, and how far below that the EXROM has it.
const COPIED: std::ops::Range<u16> = 0x6200..0x6830;
const COPIED_BY: u16 = 0x5200;

pub static BASIC_LAYOUT: BasicLayout = BasicLayout {
    line: PPC,
    statement: Some(SUBPPC),
    next_character: CH_ADD,
    next_line: NXTLIN,
    data: Some(DATADD),
    variables: VARS,
    end: STKEND,
    pointers: &[VARS, DEST, NXTLIN, DATADD, E_LINE, K_CUR, CH_ADD, X_PTR, WORKSP, STKBOT, STKEND],
    data_pointers: &[(UDG, 0), (CHARS, 256)],
};

/// Each ROM, after the address of a hook by which it is known.
static ROMS: [(u16, RomMap); 3] = [
    (0x1A45, RomMap { routines: [symbols::RESTARTS, symbols::HOME], usr: Some([0x3881, 0x3882]) }),
    (0x1B29, RomMap { routines: [symbols::RESTARTS, symbols::SPECTRUM], usr: Some([0x34BB, 0x2D2B]) }),
    (0x0111, RomMap { routines: ["", symbols::EXROM], usr: None }),
];

impl Ts2068Board {
    pub(crate) fn basic_bounds(&self, sp: u16) -> [u16; 2] {
        // The 2068 keeps its stack below the program.
        let ceiling = if sp > self.word(STKEND) { sp } else { self.word(RAMTOP) };
        [self.word(PROG), ceiling.saturating_sub(area::HEADROOM as u16)]
    }

    pub(crate) fn runs_cartridge_basic(&self) -> bool {
        !self.peripherals.observed.spectrum_basic && self.byte(ARSFLAG) & 0x80 != 0
    }

    pub(crate) fn go_subs(&self) -> Vec<Place> {
        let mut addr = self.word(ERR_SP).wrapping_add(2);
        // The editor, and INPUT around it, each put an error handler of their own below the last one's address.
        for _ in 0..2 {
            if (0x4000..COMMAND).contains(&self.word(addr)) {
                addr = self.word(addr).wrapping_add(2);
            }
        }
        let entries = (addr..u16::MAX - 2).step_by(3).map(|addr| (self.word(addr), self.byte(addr + 2)));
        entries
            .take_while(|&(line, _)| line >> 8 < NO_MORE_CALLS || line == COMMAND)
            .map(|(line, next)| Place { line: if line == COMMAND { 0 } else { line }, statement: next.wrapping_sub(1) })
            .collect()
    }

    pub(crate) fn rom_at(&self, addr: u16) -> Option<&'static RomMap> {
        let found = self.firmware.0[self.memory.bank_at(addr) as usize];
        let is_there = |site: u16| found >> (SITE_AT[usize::from(site)] - 1) & 1 != 0;
        ROMS.iter().find(|(site, _)| is_there(*site)).map(|(_, map)| map)
    }

    pub(crate) fn is_copy_of_rom(&self, addr: u16) -> bool {
        let exrom = self.memory.chunk(Bank::Exrom, 0).filter(|_| COPIED.contains(&addr));
        exrom.is_some_and(|(rom, _)| rom[usize::from(addr - COPIED_BY)] == self.read_paged(addr))
    }

    pub(crate) fn system_variables(&self) -> SystemVariables {
        let more = if self.peripherals.observed.spectrum_basic { "" } else { symbols::TS2068_VARIABLES };
        SystemVariables { iy: IY, lists: [symbols::VARIABLES, more] }
    }
}
