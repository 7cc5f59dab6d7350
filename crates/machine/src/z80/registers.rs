//! Everything that the CPU remembers, hidden latches included.

use serde::{Deserialize, Serialize};

use tsplay_media::saved::saved_as;

/// The bits of F.
pub mod flag {
    /// Carry.
    pub const C: u8 = 0x01;
    /// The last operation subtracted.
    pub const N: u8 = 0x02;
    /// Parity or overflow.
    pub const PV: u8 = 0x04;
    /// Undocumented bit 3.
    pub const X: u8 = 0x08;
    /// Half carry.
    pub const H: u8 = 0x10;
    /// Undocumented bit 5.
    pub const Y: u8 = 0x20;
    /// Zero.
    pub const Z: u8 = 0x40;
    /// Sign.
    pub const S: u8 = 0x80;
}

/// An 8-bit register. Low halves come first, so that a pair is one little-endian load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are Zilog's")]
pub enum Reg {
    C,
    B,
    E,
    D,
    L,
    H,
    A,
    F,
}

/// A 16-bit register that is also two 8-bit ones, by the place of its low half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are Zilog's")]
pub enum Pair {
    BC = 0,
    DE = 2,
    HL = 4,
    IX = 8,
    IY = 10,
}

/// What the last instruction leaves behind for the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Previous {
    /// Nothing.
    #[default]
    Plain,
    /// It computed the flags, so the Q latch holds F.
    SetFlags,
    /// LD A,I or LD A,R: it computed the flags, and an interrupt now clears P/V.
    ReadIr,
    /// EI: INT waits for one more instruction.
    EnabledInterrupts,
}

saved_as!(enum Previous => Previous { Plain, SetFlags, ReadIr, EnabledInterrupts });

/// Why the next step cannot simply fetch an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Held {
    #[default]
    No,
    Halted,
    /// After a DD or FD prefix came this opcode, which ignores it or is another prefix. Running it as a step of its own
    /// keeps the interpreter free of loops, and memory full of prefixes still gives control back.
    Fetched(u8),
}

saved_as!(enum Held => Held { No, Halted, Fetched(value) });

/// The CPU's whole state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cpu {
    pub(super) main: [u8; 12],
    /// BC', DE', HL' and AF', laid out as the main set.
    pub(super) alternate: [u8; 8],
    /// The program counter. During HALT it is past the HALT.
    pub pc: u16,
    /// The stack pointer.
    pub sp: u16,
    /// MEMPTR, the hidden address latch.
    pub wz: u16,
    /// I and bit 7 of R, which counting leaves alone.
    ir_fixed: u16,
    /// Its low seven bits are those of R.
    pub refreshes: u8,
    /// The interrupt mode, 0 to 2.
    pub im: u8,
    /// Whether INT is accepted.
    pub iff1: bool,
    /// The copy of `iff1` that survives an NMI.
    pub iff2: bool,
    /// What the last instruction left behind.
    pub previous: Previous,
    pub(super) held: Held,
}

saved_as!(struct Cpu => Cpu { main, alternate, pc, sp, wz, ir_fixed, refreshes, im, iff1, iff2, previous, held });

impl Cpu {
    /// A CPU just after power-on.
    pub fn new() -> Self {
        let mut cpu = Self { sp: 0xFFFF, ..Self::default() };
        cpu.set_af(0xFFFF);
        cpu
    }

    /// Reads an 8-bit register.
    #[inline(always)]
    pub fn reg(&self, reg: Reg) -> u8 {
        self.main[reg as usize]
    }

    /// Writes an 8-bit register.
    #[inline(always)]
    pub fn set_reg(&mut self, reg: Reg, value: u8) {
        self.main[reg as usize] = value;
    }

    /// Reads a pair.
    #[inline(always)]
    pub fn pair(&self, pair: Pair) -> u16 {
        u16::from_le_bytes([self.main[pair as usize], self.main[pair as usize + 1]])
    }

    /// Writes a pair.
    #[inline(always)]
    pub fn set_pair(&mut self, pair: Pair, value: u16) {
        [self.main[pair as usize], self.main[pair as usize + 1]] = value.to_le_bytes();
    }

    /// Reads AF.
    #[inline(always)]
    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.a(), self.f()])
    }

    /// Writes AF.
    #[inline(always)]
    pub fn set_af(&mut self, value: u16) {
        [self.main[Reg::A as usize], self.main[Reg::F as usize]] = value.to_be_bytes();
    }

    /// Reads AF', BC', DE' and HL'.
    pub fn alternates(&self) -> [u16; 4] {
        let [c, b, e, d, l, h, a, f] = self.alternate;
        [[a, f], [b, c], [d, e], [h, l]].map(u16::from_be_bytes)
    }

    /// Writes AF', BC', DE' and HL'.
    pub fn set_alternates(&mut self, values: [u16; 4]) {
        let [[a, f], [b, c], [d, e], [h, l]] = values.map(u16::to_be_bytes);
        self.alternate = [c, b, e, d, l, h, a, f];
    }

    /// Reads I and R as the refresh address.
    #[inline(always)]
    pub fn ir(&self) -> u16 {
        self.ir_fixed | u16::from(self.refreshes & 0x7F)
    }

    /// Writes I and R.
    #[inline(always)]
    pub fn set_ir(&mut self, value: u16) {
        self.ir_fixed = value & 0xFF80;
        self.refreshes = value as u8 & 0x7F;
    }

    /// Whether the CPU is waiting in a HALT.
    #[inline(always)]
    pub fn halted(&self) -> bool {
        matches!(self.held, Held::Halted)
    }

    /// Whether [`Cpu::divert`] has work to do even with no interrupt: in a HALT, or after an idle prefix.
    #[inline(always)]
    pub fn is_held(&self) -> bool {
        !matches!(self.held, Held::No)
    }

    /// Enters or leaves HALT.
    pub fn set_halted(&mut self, halted: bool) {
        self.held = if halted { Held::Halted } else { Held::No };
    }

    /// Advances R as `count` NOPs would, for a board that passes over a HALT or a run of NOPs by itself.
    #[inline(always)]
    pub fn skip_refreshes(&mut self, count: u64) {
        self.previous = Previous::Plain;
        self.refreshes = self.refreshes.wrapping_add(count as u8);
    }

    /// Whether two states differ in nothing but the count in R.
    pub fn is_like(&self, other: &Self) -> bool {
        *self == Self { refreshes: self.refreshes, ..other.clone() }
    }

    /// The Q latch: F if the last instruction computed it, or else 0.
    pub fn q(&self) -> u8 {
        self.q_after(self.previous)
    }

    #[inline(always)]
    pub(super) fn q_after(&self, previous: Previous) -> u8 {
        if matches!(previous, Previous::SetFlags | Previous::ReadIr) { self.f() } else { 0 }
    }

    #[inline(always)]
    pub(super) fn a(&self) -> u8 {
        self.reg(Reg::A)
    }

    #[inline(always)]
    pub(super) fn f(&self) -> u8 {
        self.reg(Reg::F)
    }
}

/// The place in `main` of the register that the low three bits of `field` name in an opcode. 6, for (HL), gives F.
#[inline(always)]
pub(super) fn slot(field: u8) -> usize {
    usize::from((field & 7) ^ 1)
}

/// The value of a register field that means memory at HL.
pub(super) const AT_HL: u8 = 6;
