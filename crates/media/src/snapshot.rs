//! A moment of a machine, as other emulators save it.

use crate::cartridge::DockCartridge;

/// The size of [`Snapshot::ram`].
pub const RAM_BYTES: usize = 0xC000;

/// The machine that a snapshot was taken on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Model {
    /// A 16K or 48K ZX Spectrum.
    #[default]
    Spectrum48,
    /// The Timex Computer 2048: a Spectrum ROM with the Timex video modes.
    Tc2048,
    /// The Timex Computer 2068: the 2068 at 50 Hz.
    Tc2068,
    /// The Timex Sinclair 2068.
    Ts2068,
}

/// The state of the Z80. Names ending in `_alt` are the alternate set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are the registers' own names")]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub memptr: u16,
    pub i: u8,
    pub r: u8,
    /// 0, 1 or 2.
    pub im: u8,
    pub iff1: bool,
    pub iff2: bool,
    /// Waiting in HALT, with `pc` at the instruction after it.
    pub halted: bool,
    /// The last instruction was EI.
    pub after_ei: bool,
    /// The last instruction set the flags, so Q equals F.
    pub flags_changed: bool,
}

/// The sound chip's registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AyRegisters {
    /// 0 to 15.
    pub selected: u8,
    /// As last written.
    pub values: [u8; 16],
}

/// What SZX, `.z80` and SNA files hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// The machine that it was taken on.
    pub model: Model,
    /// The Z80.
    pub registers: Registers,
    /// Addresses 4000 to FFFF of the HOME bank: [`RAM_BYTES`] bytes.
    pub ram: Vec<u8>,
    /// 0 to 7.
    pub border: u8,
    /// T-states since the frame's interrupt. A file can claim more than a frame.
    pub tstates: u32,
    /// The Timex paging port.
    pub port_f4: u8,
    /// The Timex video and control port.
    pub port_ff: u8,
    /// The sound chip, if the file has it.
    pub ay: Option<AyRegisters>,
    /// Memory in the DOCK and EXROM banks. Only SZX has it.
    pub cartridge: DockCartridge,
    /// A ROM in place of the model's own: 16K for HOME, then 8K of EXROM on a 2068. Only SZX has it.
    pub rom: Option<Vec<u8>>,
    /// A sentence for each thing in its file that is not restored.
    pub warnings: Vec<String>,
}

impl Snapshot {
    /// One with all of its RAM and registers at zero.
    pub fn blank(model: Model) -> Self {
        Self { model, ram: vec![0; RAM_BYTES], ..Self::default() }
    }

    /// The byte at an address, unless that is in ROM.
    pub fn peek(&self, address: u16) -> Option<u8> {
        self.ram.get(usize::from(address).checked_sub(0x4000)?).copied()
    }
}
