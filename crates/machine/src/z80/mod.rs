//! The Z80. It counts no time: an instruction is a series of [`Bus`] calls, one for each machine cycle.

pub mod accesses;
mod alu;
mod bits;
mod bus;
mod cycles;
pub mod disassemble;
mod execute;
mod extended;
mod indexed;
mod interrupt;
mod registers;
mod running;

pub use bus::{Bus, Fetch};
pub use interrupt::Next;
use registers::Held;
pub use registers::{Cpu, Pair, Previous, Reg, flag};
use running::Running;

impl Cpu {
    /// Runs one instruction, one interrupt response, one idle fetch of a HALT, or one prefix of a run of them; and
    /// then more, if [`Bus::runs_on`] says so. A board that looks at PC in between calls the three parts itself.
    pub fn step<B: Bus>(&mut self, bus: &mut B) {
        loop {
            let next = self.divert(bus);
            if let Some(opcode) = self.opcode(bus, next) {
                self.execute_apart(bus, opcode);
            }
            if !matches!(self.held, Held::Fetched(opcode) if opcode != 0xDD && opcode != 0xFD) {
                return;
            }
        }
    }

    /// The first part of a step: whatever takes the place of the instruction at PC.
    #[inline(always)]
    pub fn divert<B: Bus>(&mut self, bus: &mut B) -> Next {
        Running::new(self).divert(bus)
    }

    /// The second: the opcode to run, if there is one.
    #[inline(always)]
    pub fn opcode<B: Bus>(&mut self, bus: &mut B, next: Next) -> Option<u8> {
        match next {
            Next::Fetch => Some(Running::new(self).fetch_opcode(bus)),
            Next::Opcode(opcode) => Some(opcode),
            Next::Nothing => None,
        }
    }

    /// The third, which goes on for as long as [`Bus::runs_on`] says so. After a prefix that has no effect, it leaves
    /// the rest of the instruction for the next step, and no interrupt comes before that.
    ///
    /// Call it from a function of its own. Beside the second part, the compiler merges their fetches into a loop with
    /// two ways in, which in wasm costs a jump for each instruction.
    #[inline(always)]
    pub fn execute<B: Bus>(&mut self, bus: &mut B, mut opcode: u8) {
        let mut cpu = Running::new(self);
        while cpu.unprefixed(bus, opcode) && bus.runs_on(cpu.pc, cpu.iff1) {
            opcode = cpu.fetch_opcode(bus);
        }
    }

    /// [`Cpu::execute`], in such a function.
    #[inline(never)]
    pub fn execute_apart<B: Bus>(&mut self, bus: &mut B, opcode: u8) {
        self.execute(bus, opcode);
    }
}
