//! The things to stop for.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::Names;
use super::condition::Condition;
use super::interrupts::Before;
use super::variables::Reference;
use tsplay_machine::Machine;
use tsplay_machine::z80::accesses::{Access, foresee};
use tsplay_machine::z80::disassemble::disassemble;
use tsplay_media::error::{Error, Result};

/// What sets off a breakpoint in machine code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Trigger {
    /// The instruction at the address is about to run.
    Run,
    /// An instruction has read the address, other than as a part of itself.
    Read,
    /// An instruction has written to it.
    Write,
    /// One has read the port. A number below 256 stands for any port with that low byte.
    In,
    /// One has written to it.
    Out,
}

#[derive(Clone)]
pub(crate) struct CodeBreakpoint {
    pub trigger: Trigger,
    pub addresses: RangeInclusive<u16>,
    condition: Condition,
}

impl CodeBreakpoint {
    /// `addresses` is one, or two with `..` between. The condition may be empty.
    pub fn parse(trigger: Trigger, addresses: &str, condition: &str, names: &Names) -> Result<Self> {
        let (first, last) = addresses.split_once("..").unwrap_or((addresses, addresses));
        let addresses = names.value_of(first)?..=names.value_of(last)?;
        if addresses.is_empty() {
            return Err(Error::bad_input("The range ends before it begins."));
        }
        Ok(Self { trigger, addresses, condition: Condition::parse(condition, names)? })
    }

    fn covers(&self, access: Access, address: u16) -> bool {
        let is_port = matches!(access, Access::In | Access::Out);
        let address = if is_port && *self.addresses.end() < 0x100 { address & 0xFF } else { address };
        self.trigger == trigger_of(access) && self.addresses.contains(&address)
    }
}

fn trigger_of(access: Access) -> Trigger {
    match access {
        Access::Read => Trigger::Read,
        Access::Write => Trigger::Write,
        Access::In => Trigger::In,
        Access::Out => Trigger::Out,
    }
}

/// An access that a breakpoint covers, with its address and its byte.
pub(super) type Covered = (Access, u16, u8);

#[derive(Clone, Default)]
pub(crate) struct Breakpoints {
    /// It stops before the first statement of each.
    pub lines: Vec<u16>,
    /// It stops after a statement that has changed one.
    pub variables: Vec<Reference>,
    pub code: Vec<CodeBreakpoint>,
}

impl Breakpoints {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.variables.is_empty() && self.code.is_empty()
    }

    /// Whether one is on the instruction that is about to run.
    pub(super) fn is_on_instruction(&self, machine: &Machine) -> bool {
        let pc = machine.cpu().pc;
        let is_here = |point: &CodeBreakpoint| point.trigger == Trigger::Run && point.addresses.contains(&pc);
        self.code.iter().any(|point| is_here(point) && point.condition.holds(machine, machine.peek(pc)))
    }

    /// Lists the covered accesses that the next instruction will make, if no interrupt comes first.
    pub(super) fn foresee(&self, machine: &Machine, covered: &mut Vec<Covered>) {
        covered.clear();
        let cpu = machine.cpu();
        if self.code.iter().all(|point| point.trigger == Trigger::Run) || machine.is_showing_character() {
            return;
        }
        let peek = |addr| machine.peek(addr);
        // After a prefix that has no effect, PC is already past the opcode.
        let start = cpu.pc.wrapping_sub(cpu.is_held().into());
        foresee(cpu, &peek, &mut |access, address, byte| {
            let is_operand =
                || access == Access::Read && address.wrapping_sub(start) < disassemble(start, &peek).length;
            if self.code.iter().any(|point| point.covers(access, address)) && !is_operand() {
                covered.push((access, address, byte));
            }
        });
    }

    /// Of accesses that have now been made, the first whose condition holds, in words.
    pub(super) fn hit_by(&self, covered: &[Covered], before: Before, machine: &Machine) -> Option<String> {
        let &(access, address, byte) = covered.iter().find(|&&(access, address, byte)| {
            self.code.iter().any(|point| point.covers(access, address) && point.condition.holds(machine, byte))
        })?;
        let what = match access {
            Access::Read => format!("read ${byte:02X} from ${address:04X}"),
            Access::Write => format!("wrote ${byte:02X} to ${address:04X}"),
            Access::In => format!("read port ${address:04X}"),
            Access::Out => format!("wrote ${byte:02X} to port ${address:04X}"),
        };
        Some(format!("The instruction at ${:04X} {what}", before.pc))
    }
}
