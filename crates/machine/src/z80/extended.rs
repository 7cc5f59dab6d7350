//! Opcodes after ED, the block instructions among them.

use super::Pair::{BC, DE, HL};
use super::alu::{XY, flag_if, sign_zero, sign_zero_parity, subtract};
use super::execute::{direction, pair_in};
use super::flag::{C, H, N, PV, S, X, Y, Z};
use super::registers::{AT_HL, slot};
use super::{Bus, Previous, Reg, Running};

impl Running<'_> {
    #[inline(always)]
    pub(super) fn extended<B: Bus>(&mut self, bus: &mut B) {
        let opcode = self.fetch_opcode(bus);
        let field = opcode >> 3 & 7;
        match opcode {
            0xA0 | 0xA8 | 0xB0 | 0xB8 => self.block_move(bus, opcode), // LDI, LDD, LDIR, LDDR
            0xA1 | 0xA9 | 0xB1 | 0xB9 => self.block_compare(bus, opcode), // CPI, CPD, CPIR, CPDR
            // INI, IND, INIR, INDR, OUTI, OUTD, OTIR, OTDR
            0xA2 | 0xAA | 0xB2 | 0xBA | 0xA3 | 0xAB | 0xB3 | 0xBB => {
                self.idle_after_fetch(bus, 1);
                self.block_port(bus, opcode);
            }
            // LD I,A; LD R,A; LD A,I; LD A,R
            0x47 | 0x4F | 0x57 | 0x5F => {
                self.idle_after_fetch(bus, 1);
                self.move_ir(bus, opcode);
            }
            0x67 | 0x6F => self.rotate_digits(bus, opcode == 0x6F), // RRD, RLD
            0x40..=0x7F => match opcode & 7 {
                // IN r,(C)
                0 => {
                    let value = bus.input(self.pair(BC));
                    self.wz = self.pair(BC).wrapping_add(1);
                    self.set_flags(self.f() & C | sign_zero_parity(value));
                    if field != AT_HL {
                        self.main[slot(field)] = value;
                    }
                    if opcode == 0x78 {
                        bus.note_input(self.pair(BC), self.pc);
                    }
                }
                // OUT (C),r
                1 => {
                    bus.output(self.pair(BC), if field == AT_HL { 0 } else { self.main[slot(field)] });
                    self.wz = self.pair(BC).wrapping_add(1);
                }
                // SBC HL,rr and ADC HL,rr
                2 => {
                    self.idle_after_fetch(bus, 7);
                    self.carry_word(self.pair_or_sp(opcode), field & 1 == 0);
                }
                3 if field & 1 == 0 => self.store_word(bus, self.pair_or_sp(opcode)), // LD (nn),rr
                // LD rr,(nn)
                3 => {
                    let value = self.load_word(bus);
                    if opcode == 0x7B { self.sp = value } else { self.set_pair(pair_in(opcode), value) }
                }
                // NEG
                4 => {
                    let (result, flags) = subtract(0, self.a(), 0);
                    self.set_a(result);
                    self.set_flags(flags);
                }
                // RETN, RETI
                5 => {
                    self.iff1 = self.iff2;
                    self.ret(bus);
                }
                6 => self.im = (field & 3).saturating_sub(1), // IM
                _ => {}
            },
            _ => {}
        }
    }

    #[inline(always)]
    fn move_ir(&mut self, bus: &mut impl Bus, opcode: u8) {
        let (a, [i, r]) = (self.a(), self.ir().to_be_bytes());
        match opcode {
            0x47 => self.set_ir(u16::from_be_bytes([a, r])),
            0x4F => self.set_ir(u16::from_be_bytes([i, a])),
            _ => {
                self.set_a(if opcode == 0x57 { i } else { bus.read_r(r) });
                self.set_flags(self.f() & C | sign_zero(self.a()) | flag_if(self.iff2, PV));
                self.previous = Previous::ReadIr;
            }
        }
    }

    /// RLD and RRD.
    #[inline(always)]
    fn rotate_digits<B: Bus>(&mut self, bus: &mut B, left: bool) {
        let (hl, a) = (self.pair(HL), self.a());
        let value = bus.read(hl);
        bus.idle(hl, 4);
        let (stored, digit) = if left { (value << 4 | a & 15, value >> 4) } else { (a << 4 | value >> 4, value & 15) };
        bus.write(hl, stored);
        self.wz = hl.wrapping_add(1);
        self.set_a(a & 0xF0 | digit);
        self.set_flags(self.f() & C | sign_zero_parity(self.a()));
    }

    #[inline(always)]
    fn block_move<B: Bus>(&mut self, bus: &mut B, opcode: u8) {
        let value = bus.read(self.advance(HL, direction(opcode)));
        let de = self.advance(DE, direction(opcode));
        bus.write(de, value);
        bus.idle(de, 2);
        let more = self.advance(BC, -1) != 1;
        self.set_flags(self.f() & (S | Z | C) | block_xy(value.wrapping_add(self.a())) | flag_if(more, PV));
        if more && repeats(opcode) {
            self.repeat(bus, de);
        }
    }

    #[inline(always)]
    fn block_compare<B: Bus>(&mut self, bus: &mut B, opcode: u8) {
        let hl = self.advance(HL, direction(opcode));
        let (difference, flags) = subtract(self.a(), bus.read(hl), 0);
        bus.idle(hl, 5);
        self.wz = self.wz.wrapping_add_signed(direction(opcode));
        let more = self.advance(BC, -1) != 1;
        let xy = block_xy(difference.wrapping_sub(u8::from(flags & H != 0)));
        self.set_flags(self.f() & C | flags & (S | Z | H | N) | xy | flag_if(more, PV));
        if more && difference != 0 && repeats(opcode) {
            self.repeat(bus, hl);
        }
    }

    /// INI, OUTI and their relatives.
    #[inline(always)]
    fn block_port<B: Bus>(&mut self, bus: &mut B, opcode: u8) {
        let hl = self.advance(HL, direction(opcode));
        let port_before = self.advance(BC, -0x100);
        let (value, addend, last_address);
        if opcode & 1 == 0 {
            value = bus.input(port_before);
            bus.write(hl, value);
            self.wz = port_before.wrapping_add_signed(direction(opcode));
            (addend, last_address) = (self.wz as u8, hl);
        } else {
            value = bus.read(hl);
            bus.output(self.pair(BC), value);
            self.wz = self.pair(BC).wrapping_add_signed(direction(opcode));
            (addend, last_address) = (self.reg(Reg::L), self.pair(BC));
        }
        let b = self.reg(Reg::B);
        let (sum, carry) = value.overflowing_add(addend);
        let parity = sign_zero_parity(sum & 7 ^ b) & PV;
        self.set_flags(sign_zero(b) | flag_if(carry, H | C) | parity | value >> 6 & N);
        if b != 0 && repeats(opcode) {
            self.repeat(bus, last_address);
            // The repeat passes B through the adder once more, which shows in H and P/V if an interrupt comes.
            let step = if value & 0x80 == 0 { 1 } else { -1 };
            let adjusted = if carry { b.wrapping_add_signed(step) } else { b };
            let odd = !sign_zero_parity(adjusted & 7) & PV;
            self.set_flags((self.f() & !H | (b ^ adjusted) & H) ^ odd);
        }
    }

    /// Winds PC back to the prefix. Doing so leaks PC into the undocumented flags.
    #[inline(always)]
    fn repeat<B: Bus>(&mut self, bus: &mut B, last_address: u16) {
        bus.idle(last_address, 5);
        self.pc = self.pc.wrapping_sub(2);
        self.wz = self.pc.wrapping_add(1);
        self.set_flags(self.f() & !XY | (self.pc >> 8) as u8 & XY);
    }
}

fn repeats(opcode: u8) -> bool {
    opcode & 0x10 != 0
}

/// Block instructions take Y from bit 1 of a hidden sum.
fn block_xy(sum: u8) -> u8 {
    sum & X | sum << 4 & Y
}
