//! Tells interrupts from instructions, so that stepping can pass over them. A TS1000 has one every 207 T-states.

use tsplay_machine::Machine;
use tsplay_media::time::Tstates;

/// An interrupt that has not returned after about four frames never will.
const LONGEST: Tstates = 250_000;

/// The CPU before a step.
#[derive(Clone, Copy)]
pub(super) struct Before {
    pub pc: u16,
    pub sp: u16,
    pub is_halted: bool,
    time: Tstates,
}

impl Before {
    pub fn of(machine: &Machine) -> Self {
        let cpu = machine.cpu();
        Self { pc: cpu.pc, sp: cpu.sp, is_halted: cpu.halted(), time: machine.now() }
    }
}

/// What a step was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Instruction,
    Interrupt,
    /// The last instruction of an interrupt.
    Return {
        ends_halt: bool,
    },
}

/// How far the stack has shrunk.
pub(super) fn popped(sp: u16, since: u16) -> i16 {
    sp.wrapping_sub(since) as i16
}

/// The interrupts that are under way, outermost first.
#[derive(Default)]
pub(super) struct Interrupts(Vec<Before>);

impl Interrupts {
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn note(&mut self, before: Before, machine: &Machine) -> Step {
        let cpu = machine.cpu();
        // Only an interrupt pushes the address that the CPU was at, unless a PUSH happens to.
        let has_pushed_pc = popped(cpu.sp, before.sp) == -2 && machine.peek_word(cpu.sp) == before.pc;
        if has_pushed_pc && !matches!(cpu.pc.wrapping_sub(before.pc), 1 | 2) {
            self.0.push(before);
            return Step::Interrupt;
        }
        // The TS1000's display routine drops its return addresses.
        let is_over = |entry: &mut Before| popped(cpu.sp, entry.sp) >= 0 || machine.now() - entry.time > LONGEST;
        while let Some(entry) = self.0.pop_if(is_over) {
            if (entry.pc, entry.sp) == (cpu.pc, cpu.sp) {
                return Step::Return { ends_halt: entry.is_halted };
            }
        }
        Step::Instruction
    }
}
