//! Opcodes after DD and FD, which put IX or IY in the place of HL.

use super::execute::direction;
use super::registers::{AT_HL, Held, slot};
use super::{Bus, Pair, Previous, Running};

impl Running<'_> {
    /// Fetches and runs what follows the prefix.
    #[inline(always)]
    pub(super) fn indexed<B: Bus>(&mut self, bus: &mut B, index: Pair, previous: Previous) {
        let opcode = self.fetch_opcode(bus);
        let (target, source) = (opcode >> 3 & 7, opcode & 7);
        // H and L mean the halves of the index register, unless the other operand is in memory.
        let half = |field: u8| if field >> 1 == 2 { index as usize + (slot(field) & 1) } else { slot(field) };
        match opcode {
            // Shifts, BIT, RES and SET on (IX+d)
            0xCB => {
                let addr = self.displaced(bus, index);
                let opcode = self.operand(bus);
                self.idle_on_operand(bus, 2);
                if let Some(result) = self.bits_in_memory(bus, opcode, addr)
                    && opcode & 7 != AT_HL
                {
                    self.main[slot(opcode)] = result;
                }
            }
            // ADD IX,rr
            0x09 | 0x19 | 0x29 | 0x39 => {
                self.idle_after_fetch(bus, 7);
                self.add_word(index, if opcode == 0x29 { self.pair(index) } else { self.pair_or_sp(opcode) });
            }
            // LD IX,nn; LD IX,(nn); POP IX
            0x21 | 0x2A | 0xE1 => {
                let value = match opcode {
                    0x21 => self.operand_word(bus),
                    0x2A => self.load_word(bus),
                    _ => self.pop(bus),
                };
                self.set_pair(index, value);
            }
            0x22 => self.store_word(bus, self.pair(index)), // LD (nn),IX
            0x23 | 0x2B => self.count_pair(bus, index, direction(opcode)), // INC IX, DEC IX
            0x24 | 0x2C => self.main[half(target)] = self.increment(self.main[half(target)]), // INC IXH, INC IXL
            0x25 | 0x2D => self.main[half(target)] = self.decrement(self.main[half(target)]), // DEC IXH, DEC IXL
            0x26 | 0x2E => self.main[half(target)] = self.operand(bus), // LD IXH,n; LD IXL,n
            // INC (IX+d), DEC (IX+d)
            0x34 | 0x35 => {
                let addr = self.indexed_address(bus, index);
                self.count_in_memory(bus, addr, opcode);
            }
            // LD (IX+d),n
            0x36 => {
                let addr = self.displaced(bus, index);
                let value = self.operand(bus);
                self.idle_on_operand(bus, 2);
                bus.write(addr, value);
            }
            0x76 => self.held = Held::Fetched(opcode), // HALT
            // LD (IX+d),r
            0x70..=0x77 => {
                let addr = self.indexed_address(bus, index);
                bus.write(addr, self.main[slot(source)]);
            }
            // LD r, ADD, ADC, SUB, SBC, AND, XOR, OR and CP with (IX+d), IXH or IXL
            0x40..=0xBF => {
                let (value, destination) = if source == AT_HL {
                    let addr = self.indexed_address(bus, index);
                    (bus.read(addr), slot(target))
                } else {
                    (self.main[half(source)], half(target))
                };
                if opcode < 0x80 { self.main[destination] = value } else { self.accumulate(target, value) }
            }
            0xE3 => self.exchange_with_stack(bus, index), // EX (SP),IX
            // PUSH IX
            0xE5 => {
                self.idle_after_fetch(bus, 1);
                self.push(bus, self.pair(index));
            }
            0xE9 => self.pc = self.pair(index), // JP (IX)
            // LD SP,IX
            0xF9 => {
                self.idle_after_fetch(bus, 2);
                self.sp = self.pair(index);
            }
            // An idle prefix leaves Q as it was.
            _ => (self.held, self.previous) = (Held::Fetched(opcode), previous),
        }
    }

    #[inline(always)]
    fn displaced<B: Bus>(&mut self, bus: &mut B, index: Pair) -> u16 {
        let offset = self.operand(bus) as i8;
        self.wz = self.pair(index).wrapping_add_signed(offset.into());
        self.wz
    }

    #[inline(always)]
    fn indexed_address<B: Bus>(&mut self, bus: &mut B, index: Pair) -> u16 {
        let addr = self.displaced(bus, index);
        self.idle_on_operand(bus, 5);
        addr
    }
}
