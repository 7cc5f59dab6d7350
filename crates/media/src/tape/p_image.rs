//! What the TS1000 saves: its memory from the middle of the system variables to the end of the BASIC variables.

use crate::error::{Error, Result};

const RAM: usize = 0x4000;
const START: usize = 0x4009;
const D_FILE: usize = 0x400C;
const DF_CC: usize = 0x400E;
const VARS: usize = 0x4010;
const E_LINE: usize = 0x4014;
const CH_ADD: usize = 0x4016;
const STKBOT: usize = 0x401A;
const STKEND: usize = 0x401C;
const MEM: usize = 0x401F;
const DF_SZ: usize = 0x4022;
const LAST_K: usize = 0x4025;
const NXTLIN: usize = 0x4029;
const FRAMES: usize = 0x4034;
const PR_CC: usize = 0x4038;
const S_POSN: usize = 0x4039;
const CDFLAG: usize = 0x403B;
const PRBUFF: usize = 0x403C;
const MEMBOT: usize = 0x405D;
const PROGRAM: usize = 0x407D;
/// The printer's buffer and the calculator's memory, where some machine code keeps the line that starts it.
const BUFFERS: std::ops::Range<usize> = PRBUFF..PROGRAM;

const NEWLINE: u8 = 0x76;
const END_OF_VARIABLES: u8 = 0x80;
/// Room for the machine stack while the ROM loads.
const STACK: usize = 32;

/// A view of the bytes of a `.p` file. Bytes past E_LINE are usual, and are ignored.
#[derive(Clone, Copy, Debug)]
pub struct PImage<'a> {
    bytes: &'a [u8],
}

impl<'a> PImage<'a> {
    /// The view, if the system variables are there and E_LINE lies beyond them.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        Some(Self { bytes }).filter(|image| bytes.len() >= PRBUFF - START && image.word(E_LINE) >= PRBUFF)
    }

    fn word(&self, address: usize) -> usize {
        usize::from(u16::from_le_bytes([self.bytes[address - START], self.bytes[address - START + 1]]))
    }

    /// As much of the memory between two addresses as is there.
    fn memory(&self, from: usize, to: usize) -> &'a [u8] {
        let offset = |address: usize| address.saturating_sub(START).min(self.bytes.len());
        self.bytes.get(offset(from)..offset(to)).unwrap_or_default()
    }

    /// How many bytes the ROM loads.
    pub fn length(&self) -> usize {
        self.word(E_LINE) - START
    }

    /// The bytes that the ROM loads.
    pub fn bytes(&self) -> &'a [u8] {
        self.memory(START, self.word(E_LINE))
    }

    /// Whether the bytes end before E_LINE.
    pub fn is_cut(&self) -> bool {
        self.bytes.len() < self.length()
    }

    /// Whether program, display file and variables lie as the ROM keeps them. Tightly packed 1K programs differ.
    pub fn is_orderly(&self) -> bool {
        let (display, variables) = (self.word(D_FILE), self.word(VARS));
        PROGRAM <= display
            && display < variables
            && variables < self.word(E_LINE)
            && (self.word(MEM) == MEMBOT
                || (!self.is_cut() && self.memory(display, variables).first() == Some(&NEWLINE)))
    }

    /// Whether the bytes are orderly, or else are whole and keep the little that even a packed program must.
    pub fn is_recognisable(&self) -> bool {
        let holds_display = (RAM..=self.word(E_LINE)).contains(&(self.word(D_FILE) & 0x7FFF));
        self.is_orderly() || (self.bytes[0] == 0 && holds_display && !self.is_cut())
    }

    /// How many signs of a saved program it has, if it is whole. A packed one may lack any of them, since it keeps code
    /// in the system variables that it can do without. Other bytes seldom have two.
    pub fn signs(&self) -> usize {
        const FIRST_COMMAND: u8 = 0xE1;
        let next = self.word(NXTLIN);
        let signs = [
            self.is_recognisable(),
            self.bytes.len() == self.length(),
            self.word(MEM) == MEMBOT,
            // Bytes that are all alike would give every pointer one value.
            self.word(STKEND) == self.word(E_LINE) && self.word(D_FILE) != self.word(E_LINE),
            next > START && matches!(self.memory(next, next + 5), [0..0x40, _, _, _, FIRST_COMMAND..=0xFF]),
            self.length() < 0x800 && self.bytes().last() == Some(&END_OF_VARIABLES),
        ];
        signs.into_iter().filter(|&is_there| is_there && !self.is_cut()).count()
    }

    /// The bytes of RAM that it takes to load the program. Running it may take more.
    pub fn ram_needed(&self) -> usize {
        self.word(E_LINE) - RAM + STACK
    }

    /// The BASIC lines.
    pub fn program(&self) -> &'a [u8] {
        self.memory(PROGRAM, self.word(D_FILE))
    }

    /// The saved variables, without their end marker.
    pub fn variables(&self) -> &'a [u8] {
        self.memory(self.word(VARS), self.word(E_LINE) - 1)
    }

    /// Where the variables start in the bytes.
    pub fn variables_offset(&self) -> usize {
        self.word(VARS).saturating_sub(START)
    }

    /// Whether RUN would erase something.
    pub fn has_variables(&self) -> bool {
        self.variables().first().is_some_and(|&first| first != END_OF_VARIABLES)
    }

    /// The line at which the program starts itself.
    pub fn autostart(&self) -> Option<u16> {
        let next = self.word(NXTLIN);
        match *self.memory(next, next + 2) {
            [high @ 0..0x40, low] => Some(u16::from_be_bytes([high, low])),
            _ => None,
        }
    }

    /// The lines, variables and start from which [`PImage::build`] makes the same program again.
    pub fn parts(&self) -> (&'a [u8], &'a [u8], Option<u16>) {
        let next = self.word(NXTLIN);
        if !BUFFERS.contains(&next) || self.autostart().is_none() {
            (self.program(), self.variables(), self.autostart())
        } else if self.is_orderly() {
            (self.memory(next, self.word(D_FILE)), self.variables(), Some(next as u16))
        } else {
            (self.memory(next, self.word(E_LINE) - 1), &[], Some(next as u16))
        }
    }

    /// Makes a `.p` file from BASIC lines and variables (without their end marker). It starts itself at the first
    /// line from `autostart` on. The display file is full if that fits in 16K, and collapsed otherwise.
    ///
    /// An `autostart` from 16444 to 16508 is too high for a line, and is the address at which the lines begin.
    pub fn build(program: &[u8], variables: &[u8], autostart: Option<u16>) -> Result<Vec<u8>> {
        const FULL_DISPLAY: usize = 1 + 24 * 33;
        let early = autostart.map(usize::from).filter(|address| BUFFERS.contains(address));
        let origin = early.unwrap_or(PROGRAM);
        let display = PROGRAM.max(origin + program.len());
        let width = if display + FULL_DISPLAY + variables.len() + 2 * STACK < RAM + 0x4000 { 32 } else { 0 };
        let vars = display + 1 + 24 * (width + 1);
        let end = vars + variables.len() + 1;
        // The display is run as code at its address plus 32K, so it has to lie below C000.
        if vars > 0xC000 || end + STACK > 0xFFFF {
            return Err(Error::too_large("The program is too big for a TS1000, even with the largest memory."));
        }
        let mut bytes = vec![0; PROGRAM - START];
        let next_line = early.or(autostart.map(|line| PROGRAM + offset_of_line(program, line))).unwrap_or(display);
        let words = [
            (D_FILE, display),
            (DF_CC, display + 1),
            (VARS, vars),
            (E_LINE, end),
            (CH_ADD, next_line - 1),
            (STKBOT, end),
            (STKEND, end),
            (MEM, MEMBOT),
            (LAST_K, 0xFFFF),
            (NXTLIN, next_line),
            (FRAMES, 0xFFFF),
            (S_POSN, 0x1821),
        ];
        for (address, value) in words {
            bytes[address - START..][..2].copy_from_slice(&(value as u16).to_le_bytes());
        }
        for (address, value) in [(DF_SZ, 2), (PR_CC, 0xBC), (CDFLAG, 0x40), (MEMBOT - 1, NEWLINE)] {
            bytes[address - START] = value;
        }
        bytes.resize(display - START, 0);
        bytes[origin - START..][..program.len()].copy_from_slice(program);
        bytes.push(NEWLINE);
        for _ in 0..24 {
            bytes.resize(bytes.len() + width, 0);
            bytes.push(NEWLINE);
        }
        bytes.extend_from_slice(variables);
        bytes.push(END_OF_VARIABLES);
        Ok(bytes)
    }
}

/// Where the first line from `wanted` on starts, or the end of the program.
fn offset_of_line(program: &[u8], wanted: u16) -> usize {
    let mut offset = 0;
    while let Some(&[high, low, length_low, length_high]) = program.get(offset..offset + 4) {
        if u16::from_be_bytes([high, low]) >= wanted {
            return offset;
        }
        offset += 4 + usize::from(u16::from_le_bytes([length_low, length_high]));
    }
    program.len()
}
