//! The CPU while it runs instructions.

use std::ops::{Deref, DerefMut};

use super::{Cpu, Pair, Previous, Reg};

/// A [`Cpu`] with its PC taken out, so that the compiler can keep that in a register of the host: every instruction
/// waits for it. That holds only while all that takes `&mut Running` is inlined.
pub(super) struct Running<'a> {
    cpu: &'a mut Cpu,
    pub pc: u16,
}

impl<'a> Running<'a> {
    #[inline(always)]
    pub fn new(cpu: &'a mut Cpu) -> Self {
        Self { pc: cpu.pc, cpu }
    }

    #[inline(always)]
    pub fn set_a(&mut self, value: u8) {
        self.set_reg(Reg::A, value);
    }

    #[inline(always)]
    pub fn set_flags(&mut self, flags: u8) {
        self.set_reg(Reg::F, flags);
        self.previous = Previous::SetFlags;
    }

    /// Adds to a pair, and gives what it held before.
    #[inline(always)]
    pub fn advance(&mut self, pair: Pair, by: i16) -> u16 {
        let before = self.pair(pair);
        self.set_pair(pair, before.wrapping_add_signed(by));
        before
    }
}

impl Drop for Running<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.cpu.pc = self.pc;
    }
}

impl Deref for Running<'_> {
    type Target = Cpu;

    #[inline(always)]
    fn deref(&self) -> &Cpu {
        self.cpu
    }
}

impl DerefMut for Running<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Cpu {
        self.cpu
    }
}
