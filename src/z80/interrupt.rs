//! What can happen between instructions: NMI, INT and HALT.

use super::cycles::read_word;
use super::registers::Held;
use super::{Bus, Cpu, Fetch, Pair, Previous, Reg, flag};

impl Cpu {
    /// Takes the step if it is anything but the instruction at PC, and says whether it did.
    #[inline(always)]
    pub fn divert<B: Bus>(&mut self, bus: &mut B) -> bool {
        match self.held {
            Held::No => self.interrupt(bus),
            _ => {
                self.step_while_held(bus);
                true
            }
        }
    }

    #[inline(always)]
    fn interrupt<B: Bus>(&mut self, bus: &mut B) -> bool {
        if bus.take_nmi() {
            self.respond_to_nmi(bus);
        } else if bus.int() && self.iff1 && self.previous != Previous::EnabledInterrupts {
            self.respond_to_int(bus);
        } else {
            return false;
        }
        true
    }

    #[inline(never)]
    fn step_while_held<B: Bus>(&mut self, bus: &mut B) {
        if self.halted() {
            if !self.interrupt(bus) {
                bus.fetch(self.pc, self.refresh(), Fetch::Halted);
            }
        } else {
            let index = if std::mem::take(&mut self.held) == Held::PrefixIx { Pair::IX } else { Pair::IY };
            if let Some((opcode, ir)) = self.indexed(bus, index) {
                self.dispatch_rare(bus, opcode, ir);
            }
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
    fn respond_to_int<B: Bus>(&mut self, bus: &mut B) {
        if self.previous == Previous::ReadIr {
            // An NMOS Z80 clears IFF2 before LD A,I has finished copying it.
            self.set_reg(Reg::F, self.f() & !flag::PV);
        }
        (self.held, self.previous, self.iff1, self.iff2) = (Held::No, Previous::Plain, false, false);
        let ir = self.refresh();
        let data = bus.int_ack(self.pc, ir);
        if self.im == 0 {
            return self.dispatch_rare(bus, data, ir);
        }
        bus.idle(ir, 1);
        self.push(bus, self.pc);
        let target = if self.im == 1 { 0x0038 } else { read_word(bus, ir & 0xFF00 | u16::from(data)) };
        self.jump(target);
    }

    /// Runs an opcode that came by an odd road. One copy serves every board, since speed does not matter here.
    #[inline(never)]
    fn dispatch_rare(&mut self, mut bus: &mut dyn Bus, opcode: u8, ir: u16) {
        if let Some(index) = self.dispatch(&mut bus, opcode, ir, Previous::Plain) {
            self.held = if index == Pair::IX { Held::PrefixIx } else { Held::PrefixIy };
        }
    }
}
