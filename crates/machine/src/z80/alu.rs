//! Arithmetic, logic and their flags.

use super::flag::{C, H, N, PV, S, X, Y, Z};
use super::{Pair, Running};

/// The two undocumented flags, which mostly copy a result.
pub(super) const XY: u8 = X | Y;

static SIGN_ZERO_PARITY: [u8; 256] = {
    let mut table = [0; 256];
    let mut value = 0;
    while value < 256 {
        let even = (value as u8).count_ones().is_multiple_of(2);
        table[value] = sign_zero(value as u8) | if even { PV } else { 0 };
        value += 1;
    }
    table
};

/// S, Z and the undocumented flags of a result.
#[inline(always)]
pub(super) const fn sign_zero(value: u8) -> u8 {
    value & (S | XY) | if value == 0 { Z } else { 0 }
}

/// As [`sign_zero`], with parity.
#[inline(always)]
pub(super) fn sign_zero_parity(value: u8) -> u8 {
    SIGN_ZERO_PARITY[usize::from(value)]
}

#[inline(always)]
pub(super) fn flag_if(condition: bool, flag: u8) -> u8 {
    if condition { flag } else { 0 }
}

#[inline(always)]
fn add(a: u8, value: u8, carry: u8) -> (u8, u8) {
    let wide = u32::from(a) + u32::from(value) + u32::from(carry);
    let result = wide as u8;
    let overflow = ((a ^ result) & (value ^ result)) >> 5 & PV;
    (result, sign_zero(result) | (a ^ value ^ result) & H | overflow | (wide >> 8) as u8)
}

#[inline(always)]
pub(super) fn subtract(a: u8, value: u8, carry: u8) -> (u8, u8) {
    let wide = u32::from(a).wrapping_sub(u32::from(value) + u32::from(carry));
    let result = wide as u8;
    let overflow = ((a ^ value) & (a ^ result)) >> 5 & PV;
    (result, sign_zero(result) | (a ^ value ^ result) & H | overflow | N | (wide >> 31) as u8)
}

#[inline(always)]
fn add_or_subtract(subtracting: bool, a: u8, value: u8, carry: u8) -> (u8, u8) {
    if subtracting { subtract(a, value, carry) } else { add(a, value, carry) }
}

// The operations on A, numbered as in bits 3 to 5 of their opcodes.
pub(super) const ADD: u8 = 0;
pub(super) const ADC: u8 = 1;
pub(super) const SUB: u8 = 2;
pub(super) const SBC: u8 = 3;
pub(super) const AND: u8 = 4;
pub(super) const XOR: u8 = 5;
pub(super) const OR: u8 = 6;
pub(super) const CP: u8 = 7;

impl Running<'_> {
    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP, by the low three bits of `operation`.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, operation: u8, value: u8) {
        let (a, carry) = (self.a(), self.f() & C);
        let (result, flags) = match operation & 7 {
            ADD => add(a, value, 0),
            ADC => add(a, value, carry),
            SUB => subtract(a, value, 0),
            SBC => subtract(a, value, carry),
            AND => (a & value, sign_zero_parity(a & value) | H),
            XOR => (a ^ value, sign_zero_parity(a ^ value)),
            OR => (a | value, sign_zero_parity(a | value)),
            _ => (a, subtract(a, value, 0).1 & !XY | value & XY), // CP
        };
        self.set_a(result);
        self.set_flags(flags);
    }

    #[inline(always)]
    pub(super) fn increment(&mut self, value: u8) -> u8 {
        let result = value.wrapping_add(1);
        self.set_flags(self.f() & C | sign_zero(result) | (value ^ result) & H | flag_if(result == 0x80, PV));
        result
    }

    #[inline(always)]
    pub(super) fn decrement(&mut self, value: u8) -> u8 {
        let result = value.wrapping_sub(1);
        self.set_flags(self.f() & C | sign_zero(result) | (value ^ result) & H | flag_if(result == 0x7F, PV) | N);
        result
    }

    /// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL, by the low three bits of `operation`. Gives the result and the carry.
    #[inline(always)]
    pub(super) fn shifted(&self, operation: u8, value: u8) -> (u8, u8) {
        let carry = self.f() & C;
        match operation & 7 {
            0 => (value.rotate_left(1), value >> 7),
            1 => (value.rotate_right(1), value & 1),
            2 => (value << 1 | carry, value >> 7),
            3 => (value >> 1 | carry << 7, value & 1),
            4 => (value << 1, value >> 7),
            5 => (value >> 1 | value & 0x80, value & 1),
            6 => (value << 1 | 1, value >> 7),
            _ => (value >> 1, value & 1),
        }
    }

    /// RLCA, RRCA, RLA or RRA.
    #[inline(always)]
    pub(super) fn rotate_a(&mut self, operation: u8) {
        let (result, carry) = self.shifted(operation, self.a());
        self.set_a(result);
        self.set_flags(self.f() & (S | Z | PV) | result & XY | carry);
    }

    #[inline(always)]
    pub(super) fn add_word(&mut self, pair: Pair, value: u16) {
        let before = self.pair(pair);
        let (result, carry) = before.overflowing_add(value);
        self.wz = before.wrapping_add(1);
        self.set_pair(pair, result);
        let half = ((before ^ value ^ result) >> 8) as u8 & H;
        self.set_flags(self.f() & (S | Z | PV) | (result >> 8) as u8 & XY | half | u8::from(carry));
    }

    /// ADC HL or SBC HL: two 8-bit operations, with Z taken over both.
    #[inline(always)]
    pub(super) fn carry_word(&mut self, value: u16, subtracting: bool) {
        let hl = self.pair(Pair::HL);
        let (low, low_flags) = add_or_subtract(subtracting, hl as u8, value as u8, self.f() & C);
        let (high, flags) = add_or_subtract(subtracting, (hl >> 8) as u8, (value >> 8) as u8, low_flags & C);
        self.wz = hl.wrapping_add(1);
        self.set_pair(Pair::HL, u16::from_le_bytes([low, high]));
        self.set_flags(flags & (low_flags | !Z));
    }

    #[inline(always)]
    pub(super) fn decimal_adjust(&mut self) {
        let (a, f) = (self.a(), self.f());
        let carry = f & C != 0 || a > 0x99;
        let correction = flag_if(f & H != 0 || a & 0x0F > 9, 0x06) | flag_if(carry, 0x60);
        let result = if f & N == 0 { a.wrapping_add(correction) } else { a.wrapping_sub(correction) };
        self.set_a(result);
        self.set_flags(sign_zero_parity(result) | (a ^ result) & H | f & N | u8::from(carry));
    }

    #[inline(always)]
    pub(super) fn complement(&mut self) {
        self.set_a(!self.a());
        self.set_flags(self.f() & !XY | self.a() & XY | H | N);
    }

    /// SCF and CCF, whose undocumented flags depend on the Q latch.
    #[inline(always)]
    pub(super) fn set_carry(&mut self, carry_and_half: u8, q: u8) {
        self.set_flags(self.f() & (S | Z | PV) | (q ^ self.f() | self.a()) & XY | carry_and_half);
    }
}
