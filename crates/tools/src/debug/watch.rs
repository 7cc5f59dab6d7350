//! Decides, at each statement or instruction, whether to stop.

use serde::{Deserialize, Serialize};

use super::Breakpoints;
use super::breakpoints::Covered;
use super::interrupts::{Before, Interrupts, Step, popped};
use super::record::Boundary;
use super::runner::Runner;
use super::trace::Trace;
use tsplay_machine::Machine;
use tsplay_machine::z80::disassemble::disassemble;
use tsplay_media::time::Tstates;

/// How far to go, forwards or backwards. A breakpoint ends any motion sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Motion {
    /// One statement. Forwards, it stops sooner at the first instruction that a USR calls.
    Statement,
    /// One statement, with all that it calls.
    OverStatement,
    /// Out of the subroutine that GO SUB called.
    OutOfGoSub,
    /// To the beginning of a line.
    Line(u16),
    /// One instruction, and any interrupt on the way. The return from USR leads on to the next statement.
    Instruction,
    /// One instruction, with all that it calls or repeats. Backwards it is one instruction.
    OverInstruction,
    /// Until the routine returns. Backwards it is one instruction.
    OutOfCall,
}

/// Why the debugger holds the machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Stopped {
    /// A sentence with no full stop. It is empty at the end of a motion.
    pub words: String,
    /// Whether it stopped for an instruction, and not for a statement.
    pub in_code: bool,
}

/// A reason to stop.
pub(super) struct Hit {
    pub stopped: Stopped,
    /// Where it would stop if it were going backwards: for a change, before the statement or instruction that made it.
    pub time: Tstates,
}

impl Hit {
    fn new(words: impl Into<String>, in_code: bool, time: Tstates) -> Self {
        Self { stopped: Stopped { words: words.into(), in_code }, time }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// A statement inside at most so many GO SUBs.
    Statement {
        deepest: usize,
        enters_usr: bool,
    },
    Line(u16),
    Instruction,
    /// A return that leaves the stack no deeper than `sp`, or an arrival at `next` with such a stack.
    Return {
        sp: u16,
        next: Option<u16>,
    },
}

impl Goal {
    pub fn forwards(motion: Motion, machine: &Machine) -> Option<Self> {
        let (cpu, depth) = (machine.cpu(), machine.go_subs().len());
        Some(match motion {
            Motion::Statement => Self::Statement { deepest: usize::MAX, enters_usr: true },
            Motion::OverStatement => Self::Statement { deepest: depth, enters_usr: false },
            Motion::OutOfGoSub => Self::Statement { deepest: depth.checked_sub(1)?, enters_usr: false },
            Motion::Line(line) => Self::Line(line),
            Motion::Instruction => Self::Instruction,
            Motion::OverInstruction => {
                let instruction = disassemble(cpu.pc, &|addr| machine.peek(addr));
                let word = instruction.text.split(' ').next().unwrap_or_default();
                let goes_on = "CALL RST DJNZ LDIR LDDR CPIR CPDR INIR INDR OTIR OTDR".split(' ').any(|one| one == word);
                let next = Some(cpu.pc.wrapping_add(instruction.length));
                if goes_on && !cpu.is_held() { Self::Return { sp: cpu.sp, next } } else { Self::Instruction }
            }
            Motion::OutOfCall => Self::Return { sp: cpu.sp.wrapping_add(1), next: None },
        })
    }

    pub fn backwards(motion: Motion, machine: &Machine) -> Option<Self> {
        Self::forwards(motion, machine).map(|goal| match goal {
            Self::Statement { deepest, .. } => Self::Statement { deepest, enters_usr: false },
            Self::Return { .. } => Self::Instruction,
            goal => goal,
        })
    }

    pub fn needs_instructions(self) -> bool {
        !matches!(self, Self::Statement { enters_usr: false, .. } | Self::Line(_))
    }
}

#[derive(Default)]
pub(super) struct Watch {
    pub goal: Option<Goal>,
    /// Instructions are passed over until the program's first statement.
    pub awaits_program: bool,
    /// The bytes of each watched variable at the last boundary. It is empty until they are known.
    values: Vec<Option<Vec<u8>>>,
    interrupts: Interrupts,
    covered: Vec<Covered>,
}

impl Watch {
    pub fn aim(&mut self, goal: Option<Goal>) {
        (self.goal, self.interrupts) = (goal, Interrupts::default());
    }

    pub fn read_values(&mut self, machine: &Machine, breakpoints: &Breakpoints) {
        self.values = breakpoints.variables.iter().map(|variable| variable.bytes(machine).map(Vec::from)).collect();
    }

    /// Runs until a time, or until there is a reason to stop.
    pub fn run(&mut self, runner: &mut Runner, until: Tstates, points: &Breakpoints, trace: &mut Trace) -> Option<Hit> {
        while runner.machine().now() < until {
            let hit = self.advance(runner, until, points, trace);
            if hit.is_some() {
                return hit;
            }
        }
        None
    }

    /// Runs one instruction if instructions matter, and otherwise up to one statement.
    pub fn advance(
        &mut self,
        runner: &mut Runner,
        until: Tstates,
        points: &Breakpoints,
        trace: &mut Trace,
    ) -> Option<Hit> {
        let by_instruction =
            !points.code.is_empty() || self.goal.is_some_and(Goal::needs_instructions) || trace.wants_instructions();
        if !by_instruction || self.awaits_program {
            let boundary = runner.advance(until)?;
            return self.at_boundary(&boundary, runner.machine(), points, trace);
        }
        let (before, time) = (Before::of(runner.machine()), runner.machine().now());
        let traced = trace.instruction(runner.machine());
        points.foresee(runner.machine(), &mut self.covered);
        let boundary = runner.advance(time + 1);
        let machine = runner.machine();
        let step = self.interrupts.note(before, machine);
        let mut access = None;
        if step != Step::Interrupt {
            trace.add(traced);
            access = points.hit_by(&self.covered, before, machine).map(|words| Hit::new(words, true, time));
        }
        let statement = boundary.and_then(|boundary| self.at_boundary(&boundary, machine, points, trace));
        access.or_else(|| self.after_step(step, before, machine, points)).or(statement)
    }

    fn after_step(&mut self, step: Step, before: Before, machine: &Machine, points: &Breakpoints) -> Option<Hit> {
        let cpu = machine.cpu();
        // An instruction that an interrupt put off has been arrived at once already.
        if cpu.is_held() || step == (Step::Return { ends_halt: false }) {
            return None;
        }
        let hit = |words: &str| Some(Hit::new(words, true, machine.now()));
        let is_repeating = cpu.pc == before.pc && machine.peek(cpu.pc) == 0xED;
        if !is_repeating && points.is_on_instruction(machine) {
            return hit(&format!("Breakpoint at ${:04X}", cpu.pc));
        }
        let goal = self.goal.filter(|_| self.interrupts.depth() == 0)?;
        let has_returned = step == Step::Instruction
            && popped(cpu.sp, before.sp) == 2
            && machine.peek_word(before.sp) == cpu.pc
            && !matches!(cpu.pc.wrapping_sub(before.pc), 1 | 2 if machine.peek(before.pc) != 0xC9);
        let usr = |addr| machine.rom_at(addr).and_then(|rom| rom.usr);
        let is_reached = match goal {
            Goal::Statement { enters_usr, .. } => {
                let has_entered = enters_usr && usr(before.pc).is_some_and(|[entry, _]| entry == before.pc);
                return if has_entered { hit("USR has called this") } else { None };
            }
            Goal::Line(_) => return None,
            Goal::Instruction => true,
            Goal::Return { sp, next } => popped(cpu.sp, sp) >= 0 && (has_returned || next == Some(cpu.pc)),
        };
        if is_reached && has_returned && usr(cpu.pc).is_some_and(|[_, exit]| exit == cpu.pc) {
            self.goal = Some(Goal::Statement { deepest: usize::MAX, enters_usr: true });
            return None;
        }
        if is_reached { hit("") } else { None }
    }

    fn at_boundary(
        &mut self,
        boundary: &Boundary,
        machine: &Machine,
        points: &Breakpoints,
        trace: &mut Trace,
    ) -> Option<Hit> {
        let change = self.change(boundary, machine, points);
        let Some(begun) = boundary.begun else {
            // The machine runs on, to show the report.
            if machine.observed().report.is_some() && matches!(self.goal, Some(Goal::Statement { .. })) {
                self.goal = None;
            }
            return change;
        };
        self.awaits_program = false;
        trace.statement(begun.place, machine);
        let begins = |line: u16| begun.place.line == line && begun.place.statement == 1;
        let is_reached = match self.goal {
            Some(Goal::Statement { deepest, .. }) => deepest == usize::MAX || machine.go_subs().len() <= deepest,
            Some(Goal::Line(line)) => begins(line),
            _ => false,
        };
        let words = match points.lines.iter().find(|&&line| begins(line)) {
            Some(line) => Some(format!("Breakpoint at line {line}")),
            None => is_reached.then(String::new),
        };
        change.or(words.map(|words| Hit::new(words, false, begun.time)))
    }

    fn change(&mut self, boundary: &Boundary, machine: &Machine, points: &Breakpoints) -> Option<Hit> {
        let is_same = |(variable, old): (&super::variables::Reference, &Option<Vec<u8>>)| {
            variable.bytes(machine) == old.as_deref()
        };
        let changed = points.variables.iter().zip(&self.values).position(|pair| !is_same(pair));
        let hit = changed.zip(boundary.ended).map(|(index, ended)| {
            let change = points.variables[index].describe_change(self.values[index].as_deref(), machine);
            Hit::new(format!("Line {} {change}", ended.place.line), false, ended.time)
        });
        if changed.is_some() || self.values.len() != points.variables.len() {
            self.read_values(machine, points);
        }
        hit
    }
}
