//! Opcodes with no prefix.

use super::Pair::{BC, DE, HL, IX, IY};
use super::alu::{ADC, ADD, AND, CP, OR, SBC, SUB, XOR};
use super::registers::{Held, slot};
use super::{Bus, Pair, Previous, Reg, Running, flag};

impl Running<'_> {
    /// False if it leaves the CPU held. That is a constant in most arms, so the loop around it need not look.
    #[inline(always)]
    pub(super) fn unprefixed<B: Bus>(&mut self, bus: &mut B, opcode: u8) -> bool {
        let previous = std::mem::take(&mut self.previous);
        match opcode {
            // NOP
            0x00 => {}
            // HALT
            0x76 => {
                self.held = Held::Halted;
                return false;
            }
            0xF3 => (self.iff1, self.iff2) = (false, false), // DI
            0xFB => (self.iff1, self.iff2, self.previous) = (true, true, Previous::EnabledInterrupts), // EI

            // 8-bit loads
            // LD r,(HL)
            0x46 | 0x4E | 0x56 | 0x5E | 0x66 | 0x6E | 0x7E => self.main[slot(opcode >> 3)] = bus.read(self.pair(HL)),
            0x70..=0x75 | 0x77 => bus.write(self.pair(HL), self.main[slot(opcode)]), // LD (HL),r
            // LD r,r
            0x40 | 0x41 | 0x42 | 0x43 | 0x44 | 0x45 | 0x47 | 0x48 | 0x49 | 0x4A | 0x4B | 0x4C | 0x4D | 0x4F | 0x50
            | 0x51 | 0x52 | 0x53 | 0x54 | 0x55 | 0x57 | 0x58 | 0x59 | 0x5A | 0x5B | 0x5C | 0x5D | 0x5F | 0x60
            | 0x61 | 0x62 | 0x63 | 0x64 | 0x65 | 0x67 | 0x68 | 0x69 | 0x6A | 0x6B | 0x6C | 0x6D | 0x6F | 0x78
            | 0x79 | 0x7A | 0x7B | 0x7C | 0x7D | 0x7F => self.main[slot(opcode >> 3)] = self.main[slot(opcode)],
            // LD r,n
            0x06 | 0x0E | 0x16 | 0x1E | 0x26 | 0x2E | 0x3E => self.main[slot(opcode >> 3)] = self.operand(bus),
            // LD (HL),n
            0x36 => {
                let value = self.operand(bus);
                bus.write(self.pair(HL), value);
            }
            0x02 => self.store_a(bus, self.pair(BC)), // LD (BC),A
            0x12 => self.store_a(bus, self.pair(DE)), // LD (DE),A
            // LD (nn),A
            0x32 => {
                let addr = self.operand_word(bus);
                self.store_a(bus, addr);
            }
            0x0A => self.load_a(bus, self.pair(BC)), // LD A,(BC)
            0x1A => self.load_a(bus, self.pair(DE)), // LD A,(DE)
            // LD A,(nn)
            0x3A => {
                let addr = self.operand_word(bus);
                self.load_a(bus, addr);
            }

            // 16-bit loads and exchanges
            // LD rr,nn
            0x01 | 0x11 | 0x21 => {
                let value = self.operand_word(bus);
                self.set_pair(pair_in(opcode), value);
            }
            0x31 => self.sp = self.operand_word(bus),    // LD SP,nn
            0x22 => self.store_word(bus, self.pair(HL)), // LD (nn),HL
            // LD HL,(nn)
            0x2A => {
                let value = self.load_word(bus);
                self.set_pair(HL, value);
            }
            // LD SP,HL
            0xF9 => {
                self.idle_after_fetch(bus, 2);
                self.sp = self.pair(HL);
            }
            // POP rr
            0xC1 | 0xD1 | 0xE1 => {
                let value = self.pop(bus);
                self.set_pair(pair_in(opcode), value);
            }
            // POP AF
            0xF1 => {
                let value = self.pop(bus);
                self.set_af(value);
            }
            // PUSH rr
            0xC5 | 0xD5 | 0xE5 => {
                self.idle_after_fetch(bus, 1);
                self.push(bus, self.pair(pair_in(opcode)));
            }
            // PUSH AF
            0xF5 => {
                self.idle_after_fetch(bus, 1);
                self.push(bus, self.af());
            }
            0x08 => self.exchange_alternate(Reg::A as usize), // EX AF,AF'
            // EXX
            0xD9 => {
                self.exchange_alternate(BC as usize);
                self.exchange_alternate(DE as usize);
                self.exchange_alternate(HL as usize);
            }
            // EX DE,HL
            0xEB => {
                let (de, hl) = (self.pair(DE), self.pair(HL));
                self.set_pair(DE, hl);
                self.set_pair(HL, de);
            }
            0xE3 => self.exchange_with_stack(bus, HL), // EX (SP),HL

            // 8-bit arithmetic. An arm for each operation spares a second jump.
            0x80 | 0x81 | 0x82 | 0x83 | 0x84 | 0x85 | 0x87 => self.accumulate(ADD, self.main[slot(opcode)]),
            0x88 | 0x89 | 0x8A | 0x8B | 0x8C | 0x8D | 0x8F => self.accumulate(ADC, self.main[slot(opcode)]),
            0x90 | 0x91 | 0x92 | 0x93 | 0x94 | 0x95 | 0x97 => self.accumulate(SUB, self.main[slot(opcode)]),
            0x98 | 0x99 | 0x9A | 0x9B | 0x9C | 0x9D | 0x9F => self.accumulate(SBC, self.main[slot(opcode)]),
            0xA0 | 0xA1 | 0xA2 | 0xA3 | 0xA4 | 0xA5 | 0xA7 => self.accumulate(AND, self.main[slot(opcode)]),
            0xA8 | 0xA9 | 0xAA | 0xAB | 0xAC | 0xAD | 0xAF => self.accumulate(XOR, self.main[slot(opcode)]),
            0xB0 | 0xB1 | 0xB2 | 0xB3 | 0xB4 | 0xB5 | 0xB7 => self.accumulate(OR, self.main[slot(opcode)]),
            0xB8 | 0xB9 | 0xBA | 0xBB | 0xBC | 0xBD | 0xBF => self.accumulate(CP, self.main[slot(opcode)]),
            // ADD, ADC, SUB, SBC, AND, XOR, OR and CP with (HL)
            0x86 | 0x8E | 0x96 | 0x9E | 0xA6 | 0xAE | 0xB6 | 0xBE => {
                self.accumulate(opcode >> 3, bus.read(self.pair(HL)))
            }
            // ADD, ADC, SUB, SBC, XOR and OR with n
            0xC6 | 0xCE | 0xD6 | 0xDE | 0xEE | 0xF6 => self.accumulate_operand(bus, opcode >> 3),
            0xE6 => self.accumulate_operand(bus, AND),
            0xFE => self.accumulate_operand(bus, CP),
            // INC r
            0x04 | 0x0C | 0x14 | 0x1C | 0x24 | 0x2C | 0x3C => {
                self.main[slot(opcode >> 3)] = self.increment(self.main[slot(opcode >> 3)]);
            }
            // DEC r
            0x05 | 0x0D | 0x15 | 0x1D | 0x25 | 0x2D | 0x3D => {
                self.main[slot(opcode >> 3)] = self.decrement(self.main[slot(opcode >> 3)]);
            }
            0x34 | 0x35 => self.count_in_memory(bus, self.pair(HL), opcode), // INC (HL), DEC (HL)
            0x07 => self.rotate_a(0),                                        // RLCA
            0x0F => self.rotate_a(1),                                        // RRCA
            0x17 => self.rotate_a(2),                                        // RLA
            0x1F => self.rotate_a(3),                                        // RRA
            0x27 => self.decimal_adjust(),                                   // DAA
            0x2F => self.complement(),                                       // CPL
            0x37 => self.set_carry(flag::C, self.q_after(previous)),         // SCF
            // CCF
            0x3F => self.set_carry(if self.f() & flag::C == 0 { flag::C } else { flag::H }, self.q_after(previous)),

            // 16-bit arithmetic
            0x03 => self.count_pair(bus, BC, 1),  // INC BC
            0x13 => self.count_pair(bus, DE, 1),  // INC DE
            0x23 => self.count_pair(bus, HL, 1),  // INC HL
            0x0B => self.count_pair(bus, BC, -1), // DEC BC
            0x1B => self.count_pair(bus, DE, -1), // DEC DE
            0x2B => self.count_pair(bus, HL, -1), // DEC HL
            // INC SP, DEC SP
            0x33 | 0x3B => {
                self.idle_after_fetch(bus, 2);
                self.sp = self.sp.wrapping_add_signed(direction(opcode));
            }
            // ADD HL,rr
            0x09 | 0x19 | 0x29 | 0x39 => {
                self.idle_after_fetch(bus, 7);
                self.add_word(HL, self.pair_or_sp(opcode));
            }

            // Jumps
            // DJNZ
            0x10 => {
                self.idle_after_fetch(bus, 1);
                let b = self.reg(Reg::B).wrapping_sub(1);
                self.set_reg(Reg::B, b);
                self.jump_relative(bus, b != 0);
            }
            0x18 => self.jump_relative(bus, true),              // JR
            0x20 => self.jump_relative(bus, self.condition(0)), // JR NZ
            0x28 => self.jump_relative(bus, self.condition(1)), // JR Z
            0x30 => self.jump_relative(bus, self.condition(2)), // JR NC
            0x38 => self.jump_relative(bus, self.condition(3)), // JR C
            // JP nn
            0xC3 => {
                let target = self.operand_word(bus);
                self.jump(target);
            }
            // JP cc,nn
            0xC2 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => {
                self.wz = self.operand_word(bus);
                if self.condition(opcode >> 3) {
                    self.pc = self.wz;
                }
            }
            0xE9 => self.pc = self.pair(HL),      // JP (HL)
            0xCD => self.call_operand(bus, true), // CALL nn
            // CALL cc,nn
            0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => {
                self.call_operand(bus, self.condition(opcode >> 3))
            }
            // RST
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => {
                self.idle_after_fetch(bus, 1);
                self.call(bus, u16::from(opcode & 0x38));
            }
            0xC9 => self.ret(bus), // RET
            // RET cc
            0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xE0 | 0xE8 | 0xF0 | 0xF8 => {
                self.idle_after_fetch(bus, 1);
                if self.condition(opcode >> 3) {
                    self.ret(bus);
                }
            }

            // Ports
            // OUT (n),A
            0xD3 => {
                let (a, low) = (self.a(), self.operand(bus));
                bus.output(u16::from_be_bytes([a, low]), a);
                self.wz = u16::from_be_bytes([a, low.wrapping_add(1)]);
            }
            // IN A,(n)
            0xDB => {
                let port = u16::from_be_bytes([self.a(), self.operand(bus)]);
                self.set_a(bus.input(port));
                bus.note_input(port, self.pc);
                self.wz = port.wrapping_add(1);
            }

            // Prefixes
            0xCB => self.bit_instruction(bus),
            0xED => self.extended(bus),
            0xDD | 0xFD => {
                self.indexed(bus, if opcode == 0xDD { IX } else { IY }, previous);
                return !self.is_held();
            }
        }
        true
    }

    /// BC, DE, HL or SP, by bits 4 and 5 of an opcode.
    #[inline(always)]
    pub(super) fn pair_or_sp(&self, opcode: u8) -> u16 {
        if opcode & 0x30 == 0x30 { self.sp } else { self.pair(pair_in(opcode)) }
    }

    #[inline(always)]
    fn exchange_alternate(&mut self, low: usize) {
        let main = [self.main[low], self.main[low + 1]];
        [self.main[low], self.main[low + 1]] = [self.alternate[low], self.alternate[low + 1]];
        [self.alternate[low], self.alternate[low + 1]] = main;
    }

    #[inline(always)]
    fn accumulate_operand<B: Bus>(&mut self, bus: &mut B, operation: u8) {
        let value = self.operand(bus);
        self.accumulate(operation, value);
    }

    #[inline(always)]
    pub(super) fn count_pair<B: Bus>(&mut self, bus: &mut B, pair: Pair, by: i16) {
        self.idle_after_fetch(bus, 2);
        self.advance(pair, by);
    }

    #[inline(always)]
    fn load_a<B: Bus>(&mut self, bus: &mut B, addr: u16) {
        self.set_a(bus.read(addr));
        self.wz = addr.wrapping_add(1);
    }

    #[inline(always)]
    fn store_a<B: Bus>(&mut self, bus: &mut B, addr: u16) {
        bus.write(addr, self.a());
        self.wz = u16::from_be_bytes([self.a(), addr.wrapping_add(1) as u8]);
    }

    #[inline(always)]
    fn jump_relative<B: Bus>(&mut self, bus: &mut B, taken: bool) {
        let offset = self.operand(bus) as i8;
        if taken {
            self.idle_on_operand(bus, 5);
            self.jump(self.pc.wrapping_add_signed(offset.into()));
        }
    }

    #[inline(always)]
    fn call_operand<B: Bus>(&mut self, bus: &mut B, taken: bool) {
        self.wz = self.operand_word(bus);
        if taken {
            self.idle_on_operand(bus, 1);
            self.call(bus, self.wz);
        }
    }
}

/// BC, DE or HL, by bits 4 and 5 of an opcode.
#[inline(always)]
pub(super) fn pair_in(opcode: u8) -> Pair {
    match opcode & 0x30 {
        0x00 => BC,
        0x10 => DE,
        _ => HL,
    }
}

/// Up or down, by bit 3 of an opcode.
#[inline(always)]
pub(super) fn direction(opcode: u8) -> i16 {
    if opcode & 0x08 == 0 { 1 } else { -1 }
}
