//! The two values that BASIC is comparing, read from its calculator's stack.

use std::cmp::Ordering;

use tsplay_basic::{NUMBER, number_value};

use crate::Machine;
use crate::ts1000::AFTER_THEN;
use crate::z80::Reg;

/// The calculator's codes in every ROM run `<=`, `>=`, `<>`, `>`, `<` and `=`: from 9 for numbers, and 17 for strings.
const FOR_STRINGS: u8 = 0x10;
const UNEQUAL: u8 = 3;
const EQUAL: u8 = 6;
/// Characters of a string that are read.
const LONGEST: u16 = 64;

/// One side of a comparison.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Operand {
    Number(f64),
    /// In the machine's own codes.
    String(Vec<u8>),
}

/// A comparison that BASIC is about to make.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub operands: [Operand; 2],
    /// Whether it is `=` or `<>`.
    pub is_equality: bool,
}

impl Comparison {
    /// For an equality, any two values that differ count as `Less`.
    pub fn outcome(&self) -> Ordering {
        match self.operands[0].partial_cmp(&self.operands[1]) {
            Some(Ordering::Greater) if !self.is_equality => Ordering::Greater,
            Some(Ordering::Equal) => Ordering::Equal,
            _ => Ordering::Less,
        }
    }
}

impl Machine {
    /// Says whether each comparison is to end a run, with [`Stop::Watched`](crate::Stop::Watched).
    pub fn stop_at_comparisons(&mut self, wanted: bool) {
        self.parts().1.peripherals_mut().stops_at_comparison = wanted;
    }

    /// At such a stop, what is being compared. A TS1000 has no stop for the statement after a THEN, so it makes one of
    /// these there too, and this gives None.
    pub fn comparison(&self) -> Option<Comparison> {
        if self.config.model.is_ts1000() && self.cpu.pc == AFTER_THEN {
            return None;
        }
        let (code, end) = (self.cpu.reg(Reg::B), self.peek_word(self.basic_layout().end));
        let bytes = |start: u16, count: u16| (0..count).map(|at| self.peek(start.wrapping_add(at))).collect::<Vec<_>>();
        let operand = |depth: u16| {
            let entry = end.wrapping_sub(depth * NUMBER as u16);
            let word = |offset: u16| self.peek_word(entry.wrapping_add(offset));
            match code & FOR_STRINGS {
                0 => Operand::Number(number_value(&bytes(entry, NUMBER as u16), self.config.model.dialect())),
                _ => Operand::String(bytes(word(1), word(3).min(LONGEST))),
            }
        };
        Some(Comparison { operands: [operand(2), operand(1)], is_equality: matches!(code & 7, UNEQUAL | EQUAL) })
    }
}
