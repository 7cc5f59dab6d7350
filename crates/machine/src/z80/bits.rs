//! Opcodes after CB: shifts, BIT, RES and SET.

use super::alu::{XY, sign_zero_parity};
use super::registers::{AT_HL, slot};
use super::{Bus, Pair, Running, flag};

impl Running<'_> {
    #[inline(always)]
    pub(super) fn bit_instruction<B: Bus>(&mut self, bus: &mut B) {
        let opcode = self.fetch_opcode(bus);
        if opcode & 7 == AT_HL {
            self.bits_in_memory(bus, opcode, self.pair(Pair::HL));
        } else {
            let value = self.main[slot(opcode)];
            if let Some(result) = self.bits(opcode, value, value) {
                self.main[slot(opcode)] = result;
            }
        }
    }

    /// Gives what was written, unless the instruction was BIT.
    #[inline(always)]
    pub(super) fn bits_in_memory<B: Bus>(&mut self, bus: &mut B, opcode: u8, addr: u16) -> Option<u8> {
        let value = bus.read(addr);
        bus.idle(addr, 1);
        let result = self.bits(opcode, value, (self.wz >> 8) as u8)?;
        bus.write(addr, result);
        Some(result)
    }

    /// BIT gives no result, and takes its undocumented flags from `leaked`.
    #[inline(always)]
    fn bits(&mut self, opcode: u8, value: u8, leaked: u8) -> Option<u8> {
        let mask = 1 << (opcode >> 3 & 7);
        match opcode >> 6 {
            // RLC, RRC, RL, RR, SLA, SRA, SLL, SRL
            0 => {
                let (result, carry) = self.shifted(opcode >> 3, value);
                self.set_flags(sign_zero_parity(result) | carry);
                Some(result)
            }
            // BIT
            1 => {
                self.set_flags(self.f() & flag::C | sign_zero_parity(value & mask) & !XY | leaked & XY | flag::H);
                None
            }
            2 => Some(value & !mask), // RES
            _ => Some(value | mask),  // SET
        }
    }
}
