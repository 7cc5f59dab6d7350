//! The runs of machine cycles that instructions share.

use super::{Bus, Fetch, Pair, Running, flag};

impl Running<'_> {
    /// Gives the refresh address for an M1 cycle, and advances R.
    #[inline(always)]
    pub(super) fn refresh(&mut self) -> u16 {
        let ir = self.ir();
        self.refreshes = self.refreshes.wrapping_add(1);
        ir
    }

    #[inline(always)]
    pub(super) fn fetch_opcode<B: Bus>(&mut self, bus: &mut B) -> u8 {
        let (pc, ir) = (self.pc, self.refresh());
        self.pc = pc.wrapping_add(1);
        bus.fetch(pc, ir, Fetch::Opcode)
    }

    /// Idles with the last refresh address still on the bus.
    #[inline(always)]
    pub(super) fn idle_after_fetch<B: Bus>(&self, bus: &mut B, tstates: u8) {
        bus.idle(self.ir() & 0xFF80 | u16::from(self.refreshes.wrapping_sub(1) & 0x7F), tstates);
    }

    #[inline(always)]
    pub(super) fn operand<B: Bus>(&mut self, bus: &mut B) -> u8 {
        let pc = self.pc;
        self.pc = pc.wrapping_add(1);
        bus.read(pc)
    }

    #[inline(always)]
    pub(super) fn operand_word<B: Bus>(&mut self, bus: &mut B) -> u16 {
        let pc = self.pc;
        self.pc = pc.wrapping_add(2);
        read_word(bus, pc)
    }

    /// Idles with the address of the operand just read on the bus.
    #[inline(always)]
    pub(super) fn idle_on_operand<B: Bus>(&self, bus: &mut B, tstates: u8) {
        bus.idle(self.pc.wrapping_sub(1), tstates);
    }

    #[inline(always)]
    pub(super) fn push<B: Bus>(&mut self, bus: &mut B, value: u16) {
        let sp = self.sp.wrapping_sub(2);
        self.sp = sp;
        bus.write(sp.wrapping_add(1), (value >> 8) as u8);
        bus.write(sp, value as u8);
    }

    #[inline(always)]
    pub(super) fn pop<B: Bus>(&mut self, bus: &mut B) -> u16 {
        let sp = self.sp;
        self.sp = sp.wrapping_add(2);
        read_word(bus, sp)
    }

    /// LD rr,(nn).
    #[inline(always)]
    pub(super) fn load_word<B: Bus>(&mut self, bus: &mut B) -> u16 {
        let addr = self.operand_word(bus);
        self.wz = addr.wrapping_add(1);
        read_word(bus, addr)
    }

    /// LD (nn),rr.
    #[inline(always)]
    pub(super) fn store_word<B: Bus>(&mut self, bus: &mut B, value: u16) {
        let addr = self.operand_word(bus);
        self.wz = addr.wrapping_add(1);
        bus.write(addr, value as u8);
        bus.write(addr.wrapping_add(1), (value >> 8) as u8);
    }

    /// EX (SP),rr.
    #[inline(always)]
    pub(super) fn exchange_with_stack<B: Bus>(&mut self, bus: &mut B, pair: Pair) {
        let value = self.pop(bus);
        bus.idle(self.sp.wrapping_sub(1), 1);
        self.push(bus, self.pair(pair));
        bus.idle(self.sp, 2);
        self.set_pair(pair, value);
        self.wz = value;
    }

    /// INC or DEC of a byte in memory, by bit 0 of the opcode.
    #[inline(always)]
    pub(super) fn count_in_memory<B: Bus>(&mut self, bus: &mut B, addr: u16, opcode: u8) {
        let value = bus.read(addr);
        bus.idle(addr, 1);
        let result = if opcode & 1 == 0 { self.increment(value) } else { self.decrement(value) };
        bus.write(addr, result);
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, target: u16) {
        self.pc = target;
        self.wz = target;
    }

    #[inline(always)]
    pub(super) fn call<B: Bus>(&mut self, bus: &mut B, target: u16) {
        self.push(bus, self.pc);
        self.jump(target);
    }

    #[inline(always)]
    pub(super) fn ret<B: Bus>(&mut self, bus: &mut B) {
        let target = self.pop(bus);
        self.jump(target);
    }

    /// Tests NZ, Z, NC, C, PO, PE, P or M, by the low three bits of `field`.
    #[inline(always)]
    pub(super) fn condition(&self, field: u8) -> bool {
        let mask = [flag::Z, flag::C, flag::PV, flag::S][usize::from(field >> 1 & 3)];
        (self.f() & mask != 0) == (field & 1 != 0)
    }
}

#[inline(always)]
pub(super) fn read_word<B: Bus>(bus: &mut B, addr: u16) -> u16 {
    u16::from_le_bytes([bus.read(addr), bus.read(addr.wrapping_add(1))])
}
