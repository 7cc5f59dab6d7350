//! Machine code and registers, for showing.

use std::fmt;

use serde::Serialize;

use super::Names;
use tsplay_machine::Machine;
use tsplay_machine::z80::disassemble::{Operand, disassemble};
use tsplay_machine::z80::{Cpu, Pair};

/// A smaller number is more likely a count than an address.
const LOWEST_NAMED_WORD: u16 = 0x100;

/// An instruction in memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Row {
    /// Where it begins.
    pub address: u16,
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// The name of its address.
    pub label: Option<String>,
    /// In Zilog's mnemonics, with numbers in hex.
    pub text: String,
    /// The name of the address that it uses.
    pub operand: Option<String>,
}

impl Row {
    pub(crate) fn at(address: u16, machine: &Machine, names: &Names) -> Self {
        let instruction = disassemble(address, &|addr| machine.peek(addr));
        let operand = match instruction.operand {
            Some(Operand::Address(address) | Operand::Word(address @ LOWEST_NAMED_WORD..)) => Some(address),
            Some(Operand::FromIy(offset)) if machine.cpu().pair(Pair::IY) == names.iy => {
                Some(names.iy.wrapping_add_signed(offset.into()))
            }
            _ => None,
        };
        Self {
            address,
            bytes: (0..instruction.length).map(|offset| machine.peek(address.wrapping_add(offset))).collect(),
            label: names.name_of(address),
            text: instruction.text,
            operand: operand.and_then(|address| names.name_of(address)),
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bytes: String = self.bytes.iter().map(|byte| format!("{byte:02X} ")).collect();
        write!(out, "{:04X}  {bytes:<13}", self.address)?;
        match (&self.label, &self.operand) {
            (None, None) => write!(out, "{}", self.text),
            (None, Some(operand)) => write!(out, "{:<20}; {operand}", self.text),
            (Some(label), None) => write!(out, "{:<20}; {label}:", self.text),
            (Some(label), Some(operand)) => write!(out, "{:<20}; {label}: {operand}", self.text),
        }
    }
}

/// The instructions from an address to the top of memory.
pub(crate) fn rows<'a>(from: u16, machine: &'a Machine, names: &'a Names) -> impl Iterator<Item = Row> + 'a {
    let next = |row: &Row| Some(Row::at(row.address.checked_add(row.bytes.len() as u16)?, machine, names));
    std::iter::successors(Some(Row::at(from, machine, names)), next)
}

/// Where to begin so that up to `count` instructions lead to an address. Code cannot be read backwards, so this is
/// the longest reading that arrives there.
pub(crate) fn lead_in(address: u16, count: usize, machine: &Machine) -> u16 {
    let reading = |start: u16| {
        let starts: Vec<u16> =
            rows(start, machine, &Names::default()).map(|row| row.address).take_while(|&at| at <= address).collect();
        (starts.last() == Some(&address)).then(|| starts[starts.len().saturating_sub(count + 1)])
    };
    (address.saturating_sub(4 * count as u16)..address).find_map(reading).unwrap_or(address)
}

/// The 16-bit registers by name.
pub(crate) fn registers(cpu: &Cpu) -> [(&'static str, u16); 13] {
    let [af, bc, de, hl] = cpu.alternates();
    [
        ("AF", cpu.af()),
        ("BC", cpu.pair(Pair::BC)),
        ("DE", cpu.pair(Pair::DE)),
        ("HL", cpu.pair(Pair::HL)),
        ("IX", cpu.pair(Pair::IX)),
        ("IY", cpu.pair(Pair::IY)),
        ("SP", cpu.sp),
        ("PC", cpu.pc),
        ("AF'", af),
        ("BC'", bc),
        ("DE'", de),
        ("HL'", hl),
        ("IR", cpu.ir()),
    ]
}

/// One of those, or one half of the main four or of IR.
pub(super) fn register(registers: &[(&str, u16)], name: &str) -> Option<u16> {
    registers.iter().find_map(|&(pair, value)| match pair {
        _ if pair.eq_ignore_ascii_case(name) => Some(value),
        "AF" | "BC" | "DE" | "HL" | "IR" if pair[..1].eq_ignore_ascii_case(name) => Some(value >> 8),
        "AF" | "BC" | "DE" | "HL" | "IR" if pair[1..].eq_ignore_ascii_case(name) => Some(value & 0xFF),
        _ => None,
    })
}
