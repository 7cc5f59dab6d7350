//! 64K of RAM that notes every machine cycle.

use tsplay_machine::z80::{Bus, Fetch};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cycle {
    Fetch { pc: u16, ir: u16, data: u8, kind: Fetch },
    Read(u16, u8),
    Write(u16, u8),
    Idle(u16, u8),
    In(u16, u8),
    Out(u16, u8),
    IntAck { pc: u16, ir: u16 },
}

impl Cycle {
    pub fn tstates(self) -> u32 {
        match self {
            Cycle::Read(..) | Cycle::Write(..) => 3,
            Cycle::Fetch { .. } | Cycle::In(..) | Cycle::Out(..) => 4,
            Cycle::Idle(_, tstates) => tstates.into(),
            Cycle::IntAck { .. } => 6,
        }
    }
}

pub struct Flat {
    pub ram: Box<[u8; 0x10000]>,
    pub cycles: Vec<Cycle>,
    /// What every port reads; None gives the port's high byte.
    pub port_value: Option<u8>,
    /// The byte for the acknowledge cycle, while INT is low.
    pub int: Option<u8>,
    pub nmi: bool,
}

impl Flat {
    pub fn with(origin: usize, bytes: &[u8]) -> Self {
        let mut ram = Box::new([0; 0x10000]);
        ram[origin..origin + bytes.len()].copy_from_slice(bytes);
        Self { ram, cycles: Vec::new(), port_value: None, int: None, nmi: false }
    }

    pub fn tstates(&self) -> u32 {
        self.cycles.iter().map(|cycle| cycle.tstates()).sum()
    }
}

impl Bus for Flat {
    fn fetch(&mut self, pc: u16, ir: u16, kind: Fetch) -> u8 {
        let data = self.ram[pc as usize];
        self.cycles.push(Cycle::Fetch { pc, ir, data, kind });
        data
    }
    fn read(&mut self, addr: u16) -> u8 {
        self.cycles.push(Cycle::Read(addr, self.ram[addr as usize]));
        self.ram[addr as usize]
    }
    fn write(&mut self, addr: u16, value: u8) {
        self.cycles.push(Cycle::Write(addr, value));
        self.ram[addr as usize] = value;
    }
    fn idle(&mut self, addr: u16, tstates: u8) {
        self.cycles.push(Cycle::Idle(addr, tstates));
    }
    fn input(&mut self, port: u16) -> u8 {
        let value = self.port_value.unwrap_or((port >> 8) as u8);
        self.cycles.push(Cycle::In(port, value));
        value
    }
    fn output(&mut self, port: u16, value: u8) {
        self.cycles.push(Cycle::Out(port, value));
    }
    fn int_ack(&mut self, pc: u16, ir: u16) -> u8 {
        self.cycles.push(Cycle::IntAck { pc, ir });
        self.int.unwrap()
    }
    fn int(&self) -> bool {
        self.int.is_some()
    }
    fn take_nmi(&mut self) -> bool {
        std::mem::take(&mut self.nmi)
    }
}
