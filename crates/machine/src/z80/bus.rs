//! What the CPU asks of the board around it.

/// Why the CPU is running an M1 cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fetch {
    /// For an opcode or a prefix.
    Opcode,
    /// To keep refresh going during HALT. The byte is ignored.
    Halted,
    /// To begin the response to an NMI. The byte is ignored.
    NmiAck,
}

/// One call for each machine cycle. The board owns the clock, and each call advances it.
pub trait Bus {
    /// A whole M1 cycle of 4 T: the read at `pc`, then refresh at `ir`, which is I:R before R advances.
    fn fetch(&mut self, pc: u16, ir: u16, kind: Fetch) -> u8;
    /// A memory read of 3 T.
    fn read(&mut self, addr: u16) -> u8;
    /// A memory write of 3 T.
    fn write(&mut self, addr: u16, value: u8);
    /// Internal T-states, during which `addr` stays on the bus with no request.
    fn idle(&mut self, addr: u16, tstates: u8);
    /// A port read of 4 T.
    fn input(&mut self, port: u16) -> u8;
    /// Follows a read into A, which is how programs read the keys. `pc` is the next instruction's. It is no machine cycle.
    #[inline(always)]
    fn note_input(&mut self, _port: u16, _pc: u16) {}
    /// A port write of 4 T.
    fn output(&mut self, port: u16, value: u8);
    /// The 6 T that acknowledge an interrupt. Gives the byte on the data bus.
    fn int_ack(&mut self, pc: u16, ir: u16) -> u8;
    /// Whether INT was low in the last T-state.
    fn int(&self) -> bool;
    /// Whether NMI has fallen since this last said so.
    fn take_nmi(&mut self) -> bool;
    /// What `LD A,R` gives. It is no machine cycle, and only an experiment gives anything but R.
    #[inline(always)]
    fn read_r(&mut self, r: u8) -> u8 {
        r
    }
    /// Whether the instruction at `pc` may follow the last at once, with no look at INT or NMI. It is only for speed.
    #[inline(always)]
    fn runs_on(&self, _pc: u16, _iff1: bool) -> bool {
        false
    }
}
