//! Memory captures: what the button on an Oliger or a Larken interface saves. Neither maker published where the
//! registers go, so the places here were worked out from real captures.

use super::file::DiskFile;
use crate::snapshot::Registers;
use crate::tape::whole_lines;

/// Oliger saves the top 512 bytes of the interface's own RAM, and all of the computer's.
pub const OLIGER_START: u16 = 0x3E00;
pub const OLIGER_LENGTH: u16 = 0xC200;
const OLIGER_REGISTERS: u16 = 0x3EE8;
/// Zero if a SAVE command made the capture, and not the button.
const OLIGER_BY_BUTTON: u16 = 0x3F0B;
const OLIGER_VIDEO_MODE: u16 = 0x3F0D;
const OLIGER_IN_IM_2: u16 = 0x3F0E;
const OLIGER_R: u16 = 0x3F0F;

/// Larken puts the registers at the end of the pixels, and saves from just before them up to RAMTOP.
pub const LARKEN_START: u16 = 0x57DA;
const LARKEN_REGISTERS: u16 = 0x57E5;
const ATTRIBUTES: u16 = 0x5800;

const RAM: u16 = 0x4000;
const SYSTEM_VARIABLES_END: u16 = 0x5CB6;
const BASIC_IY: u16 = 0x5C3A;
const VARS: u16 = 0x5C4B;
const CHANS: u16 = 0x5C4F;
const PROG: u16 = 0x5C53;
const E_LINE: u16 = 0x5C59;
/// What CHANS holds on a 2068, without and with the second display file; and on a Spectrum.
const TIMEX_CHANNELS: [u16; 2] = [0x6840, 0x7B00];
const SPECTRUM_CHANNELS: u16 = SYSTEM_VARIABLES_END;

/// A capture's bytes, by their addresses.
#[derive(Clone, Copy)]
pub struct Capture<'a> {
    start: u16,
    bytes: &'a [u8],
}

pub fn is_larken(address: u16, length: usize) -> bool {
    address == LARKEN_START && length > usize::from(SYSTEM_VARIABLES_END - LARKEN_START)
}

/// Where bytes belong, if they are a capture of a known kind. Tools do not all put the address in the header.
pub fn start_of(bytes: &[u8], claimed_length: usize, claimed_start: u16) -> Option<u16> {
    let larken = Capture { start: LARKEN_START, bytes };
    let has_larken_mark = larken.word(LARKEN_REGISTERS + 22) == LARKEN_REGISTERS;
    if claimed_length == usize::from(OLIGER_LENGTH) {
        Some(OLIGER_START)
    } else {
        is_larken(if has_larken_mark { LARKEN_START } else { claimed_start }, claimed_length).then_some(LARKEN_START)
    }
}

/// Nearly every program leaves IY as BASIC set it.
pub fn has_oliger_registers(bytes: &[u8]) -> bool {
    Capture { start: OLIGER_START, bytes }.word(OLIGER_REGISTERS + 2) == BASIC_IY
}

/// How many of two tracks look like the first two of an Oliger capture. `first_length` is that of a whole track.
pub fn oliger_evidence(first: &[u8], second: &[u8], first_length: u16) -> usize {
    let channels = Capture { start: OLIGER_START + first_length, bytes: second }.word(CHANS);
    usize::from(has_oliger_registers(first)) + usize::from([TIMEX_CHANNELS[0], SPECTRUM_CHANNELS].contains(&channels))
}

/// Settles a capture's address, and finds the BASIC in it.
pub fn examine(file: &mut DiskFile) {
    let Some(start) = start_of(&file.data, file.length, file.parameters[0]) else {
        file.damage = file.damage.or(Some("was captured by an interface that TSPlay does not know"));
        return;
    };
    file.parameters = [start, DiskFile::NONE];
    let capture = Capture { start, bytes: &file.data };
    let [mut lines, mut variables, end] = [PROG, VARS, E_LINE].map(|pointer| capture.word(pointer));
    if lines == 0 && file.damage.is_some() && capture.from(TIMEX_CHANNELS[0] + 4).starts_with(b"K") {
        // The pointers are lost, but the keyboard's channel is where a 2068 has it, and so the lines follow.
        (lines, variables) = (0x6856, u16::MAX);
    }
    let claimed = usize::from(variables.saturating_sub(lines));
    let found = capture.from(lines);
    let length = whole_lines(&found[..claimed.min(found.len())], 0x0D).len();
    let has_variables = length == claimed && file.damage.is_none();
    let total = length + if has_variables { usize::from(end.saturating_sub(variables).saturating_sub(1)) } else { 0 };
    let offset = file.data.len() - found.len();
    file.basic = (offset..offset + total.min(found.len()), length);
}

impl<'a> Capture<'a> {
    pub fn of(file: &'a DiskFile) -> Self {
        Self { start: file.parameters[0], bytes: &file.data }
    }

    fn from(self, address: u16) -> &'a [u8] {
        address.checked_sub(self.start).and_then(|offset| self.bytes.get(offset.into()..)).unwrap_or_default()
    }

    fn word(self, address: u16) -> u16 {
        let byte = |offset: usize| self.from(address).get(offset).copied().unwrap_or(0);
        u16::from_le_bytes([byte(0), byte(1)])
    }

    fn byte(self, address: u16) -> u8 {
        self.word(address) as u8
    }

    fn is_oliger(self) -> bool {
        self.start == OLIGER_START
    }

    /// The first address of the computer's memory that it holds, and the bytes from there.
    pub fn memory(self) -> (u16, &'a [u8]) {
        let start = if self.is_oliger() { RAM } else { ATTRIBUTES };
        (start, self.from(start))
    }

    /// Whether it was made under the Spectrum's ROM.
    pub fn is_spectrum(self) -> bool {
        /// The start of the code that a 2068 keeps above its stack, for a game that has overwritten CHANS.
        const BANK_SWITCHER: (u16, [u8; 6]) = (0x6200, [0xDD, 0x21, 0, 0, 0xDD, 0x39]);
        match self.word(CHANS) {
            SPECTRUM_CHANNELS => true,
            channels => {
                !TIMEX_CHANNELS.contains(&channels) && !self.from(BANK_SWITCHER.0).starts_with(&BANK_SWITCHER.1)
            }
        }
    }

    /// The low six bits of port FF.
    pub fn video_mode(self) -> u8 {
        if self.is_oliger() { self.byte(OLIGER_VIDEO_MODE) & 0x3F } else { 0 }
    }

    /// None if a command made the capture, so that BASIC goes on from the statement after it.
    pub fn registers(self) -> Option<Registers> {
        if self.is_oliger() { self.oliger_registers() } else { Some(self.larken_registers()) }
    }

    fn words<const N: usize>(self, address: u16) -> [u16; N] {
        std::array::from_fn(|index| self.word(address + 2 * index as u16))
    }

    /// The stack has an address in the interface's ROM on top, and the program's under it.
    fn oliger_registers(self) -> Option<Registers> {
        let [i_and_iff, iy, ix, bc_alt, de_alt, af_alt, af, bc, de, hl, hl_alt, sp] = self.words(OLIGER_REGISTERS);
        let [iff, i] = i_and_iff.to_le_bytes();
        let (pc, sp) = (self.word(sp.wrapping_add(2)), sp.wrapping_add(4));
        let (r, im, iff1) = (self.byte(OLIGER_R), if self.byte(OLIGER_IN_IM_2) == 0 { 1 } else { 2 }, iff != 0);
        let others = Registers { i, r, im, iff1, iff2: iff1, ..Registers::default() };
        let registers = Registers { af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, ..others };
        (self.byte(OLIGER_BY_BUTTON) != 0).then_some(registers)
    }

    /// The interrupt mode is not known to be saved. Mode 2 needs a table in RAM, and so an I that points there.
    fn larken_registers(self) -> Registers {
        let [af_alt, bc_alt, de_alt, hl_alt, af, bc, de, hl, ix, iy, i, _, sp, flag] = self.words(LARKEN_REGISTERS);
        let (i, pc, sp) = ((i >> 8) as u8, self.word(sp), sp.wrapping_add(2));
        let im = if i >= 0x80 { 2 } else { 1 };
        let iff1 = flag as u8 != 0 || im == 2 || iy == BASIC_IY;
        let others = Registers { i, im, iff1, iff2: iff1, ..Registers::default() };
        Registers { af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, ..others }
    }
}
