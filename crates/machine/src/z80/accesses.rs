//! What the next instruction will read and write, learnt by running a copy of the CPU that can change nothing.

use super::{Bus, Cpu, Fetch};

/// What a machine cycle does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    In,
    Out,
}

/// Calls `each` with the kind, the address and the byte of every access but the opcode fetches. A port gives FF.
pub fn foresee(cpu: &Cpu, peek: &dyn Fn(u16) -> u8, each: &mut dyn FnMut(Access, u16, u8)) {
    cpu.clone().step(&mut Probe { peek, each });
}

struct Probe<'a> {
    peek: &'a dyn Fn(u16) -> u8,
    each: &'a mut dyn FnMut(Access, u16, u8),
}

impl Bus for Probe<'_> {
    #[inline(never)]
    fn fetch(&mut self, pc: u16, _ir: u16, _kind: Fetch) -> u8 {
        (self.peek)(pc)
    }

    #[inline(never)]
    fn read(&mut self, addr: u16) -> u8 {
        let value = (self.peek)(addr);
        (self.each)(Access::Read, addr, value);
        value
    }

    #[inline(never)]
    fn write(&mut self, addr: u16, value: u8) {
        (self.each)(Access::Write, addr, value);
    }

    fn idle(&mut self, _addr: u16, _tstates: u8) {}

    fn input(&mut self, port: u16) -> u8 {
        (self.each)(Access::In, port, 0xFF);
        0xFF
    }

    fn output(&mut self, port: u16, value: u8) {
        (self.each)(Access::Out, port, value);
    }

    fn int_ack(&mut self, _pc: u16, _ir: u16) -> u8 {
        0xFF
    }

    fn int(&self) -> bool {
        false
    }

    fn take_nmi(&mut self) -> bool {
        false
    }
}
