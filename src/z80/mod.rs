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

pub use bus::{Bus, Fetch};
pub use interrupt::Next;
use registers::Held;
pub use registers::{Cpu, Pair, Previous, Reg, flag};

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

    #[cold]
    #[inline(never)]
    fn finish_step<B: Bus>(&mut self, bus: &mut B) {
        let next = self.divert(bus);
        self.execute(bus, next);
    }
}
