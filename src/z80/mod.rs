//! The Z80. It counts no time: an instruction is a series of [`Bus`] calls, one for each machine cycle.

mod alu;
mod bits;
mod bus;
mod cycles;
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
    /// Runs one instruction, one interrupt response, one idle fetch of a HALT, or one prefix of a run of them.
    #[inline(always)]
    pub fn step<B: Bus>(&mut self, bus: &mut B) {
        let next = self.divert(bus);
        self.execute(bus, next);
        if matches!(self.held, Held::Fetched(opcode) if opcode != 0xDD && opcode != 0xFD) {
            self.finish_step(bus);
        }
    }

    /// The first half of [`Cpu::step`]: whatever takes the place of the instruction at PC.
    #[inline(always)]
    pub fn divert<B: Bus>(&mut self, bus: &mut B) -> Next {
        Running::new(self).divert(bus)
    }

    /// The second half, for a board that looks at PC in between. It goes on to the next instruction for as long as
    /// [`Bus::runs_on`] says so. After a prefix that has no effect, it leaves the rest of the instruction for the next
    /// step, and no interrupt comes before that.
    #[inline(always)]
    pub fn execute<B: Bus>(&mut self, bus: &mut B, next: Next) {
        let mut cpu = Running::new(self);
        let mut opcode = match next {
            Next::Fetch => cpu.fetch_opcode(bus),
            Next::Opcode(opcode) => opcode,
            Next::Nothing => return,
        };
        while cpu.unprefixed(bus, opcode) && bus.runs_on(cpu.pc, cpu.iff1) {
            opcode = cpu.fetch_opcode(bus);
        }
    }

    #[cold]
    #[inline(never)]
    fn finish_step<B: Bus>(&mut self, bus: &mut B) {
        let next = self.divert(bus);
        self.execute(bus, next);
    }
}
