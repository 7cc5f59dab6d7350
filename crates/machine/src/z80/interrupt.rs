//! What can happen between instructions: NMI, INT and HALT.

use super::cycles::read_word;
use super::registers::Held;
use super::{Bus, Fetch, Previous, Reg, Running, flag};

/// What is left of a step once interrupts have been dealt with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The instruction at PC.
    Fetch,
    /// An opcode that is already at hand: from the bus in mode 0, or after an idle prefix.
    Opcode(u8),
    /// Nothing.
    Nothing,
}

impl Running<'_> {
    #[inline(always)]
    pub(super) fn divert<B: Bus>(&mut self, bus: &mut B) -> Next {
        if self.is_held() { self.step_while_held(bus) } else { self.interrupt(bus) }
    }

    #[inline(always)]
    fn interrupt<B: Bus>(&mut self, bus: &mut B) -> Next {
        if bus.take_nmi() {
            self.respond_to_nmi(bus);
            Next::Nothing
        } else if bus.int() && self.iff1 && self.previous != Previous::EnabledInterrupts {
            self.respond_to_int(bus)
        } else {
            Next::Fetch
        }
    }

    #[inline(never)]
    fn step_while_held<B: Bus>(&mut self, bus: &mut B) -> Next {
        if let Held::Fetched(opcode) = self.held {
            self.held = Held::No;
            return Next::Opcode(opcode);
        }
        match self.interrupt(bus) {
            Next::Fetch => {
                bus.fetch(self.pc, self.refresh(), Fetch::Halted);
                Next::Nothing
            }
            next => next,
        }
    }

    #[inline(never)]
    fn respond_to_nmi<B: Bus>(&mut self, bus: &mut B) {
        (self.held, self.previous, self.iff1) = (Held::No, Previous::Plain, false);
        let ir = self.refresh();
        bus.fetch(self.pc, ir, Fetch::NmiAck);
        bus.idle(ir, 1);
        self.call(bus, 0x0066);
    }

    #[inline(never)]
    fn respond_to_int<B: Bus>(&mut self, bus: &mut B) -> Next {
        if self.previous == Previous::ReadIr {
            // An NMOS Z80 clears IFF2 before LD A,I has finished copying it.
            self.main[Reg::F as usize] &= !flag::PV;
        }
        (self.held, self.previous, self.iff1, self.iff2) = (Held::No, Previous::Plain, false, false);
        let ir = self.refresh();
        let data = bus.int_ack(self.pc, ir);
        if self.im == 0 {
            return Next::Opcode(data);
        }
        bus.idle(ir, 1);
        self.push(bus, self.pc);
        let target = if self.im == 1 { 0x0038 } else { read_word(bus, ir & 0xFF00 | u16::from(data)) };
        self.jump(target);
        Next::Nothing
    }
}
