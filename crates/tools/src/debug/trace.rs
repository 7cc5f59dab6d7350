//! A line of text for each statement or instruction that runs.

use super::code::{Row, registers};
use super::{Names, Place, program};
use tsplay_machine::Machine;

/// What is traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traced {
    /// BASIC's statements, and the instructions of the program's own machine code
    Program,
    /// Only the statements
    Statements,
    /// The statements and every instruction, the ROM's too
    Instructions,
}

#[derive(Default)]
pub(crate) struct Trace {
    pub traced: Option<Traced>,
    /// The lines that have yet to be taken.
    pub text: String,
}

impl Trace {
    pub(super) fn wants_instructions(&self) -> bool {
        matches!(self.traced, Some(Traced::Program | Traced::Instructions))
    }

    /// The line for the next instruction, to be added if no interrupt comes first.
    pub(super) fn instruction(&self, machine: &Machine) -> Option<String> {
        let cpu = machine.cpu();
        let is_wanted = match self.traced? {
            Traced::Program => !machine.is_system_code(cpu.pc),
            Traced::Statements => false,
            Traced::Instructions => true,
        };
        if !is_wanted || cpu.is_held() || machine.is_showing_character() {
            return None;
        }
        let mut line = format!("{:<38}", Row::at(cpu.pc, machine, &Names::default()).to_string());
        for (name, value) in &registers(cpu)[..7] {
            line.push_str(&format!(" {name}={value:04X}"));
        }
        Some(line)
    }

    pub(super) fn statement(&mut self, place: Place, machine: &Machine) {
        let line = |_| format!("{}:{}  {}", place.line, place.statement, program::statement_text(machine, place));
        self.add(self.traced.map(line));
    }

    pub(super) fn add(&mut self, line: Option<String>) {
        if let Some(line) = line {
            self.text.push_str(&line);
            self.text.push('\n');
        }
    }
}
