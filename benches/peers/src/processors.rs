//! A CP/M program on flat RAM, on our Z80 and on the `z80` crate's, compiled alike.

use tsplay_machine::z80::{Bus, Cpu, Fetch};
use wasm_bindgen::prelude::*;
use z80::{Z80, Z80_io};

const START: u16 = 0x100;

struct Flat {
    ram: [u8; 0x10000],
    tstates: u32,
    limit: u32,
}

impl Flat {
    fn holding(program: &[u8]) -> Box<Self> {
        let mut flat = Box::new(Self { ram: [0; 0x10000], tstates: 0, limit: 0 });
        flat.ram[START.into()..][..program.len()].copy_from_slice(program);
        // CP/M's entry is a RET here, and the word after it is the top of memory.
        flat.ram[5..8].copy_from_slice(&[0xC9, 0x00, 0xF0]);
        flat
    }
}

impl Bus for Flat {
    fn fetch(&mut self, pc: u16, _: u16, _: Fetch) -> u8 {
        self.tstates += 4;
        self.ram[usize::from(pc)]
    }
    fn read(&mut self, addr: u16) -> u8 {
        self.tstates += 3;
        self.ram[usize::from(addr)]
    }
    fn write(&mut self, addr: u16, value: u8) {
        self.tstates += 3;
        self.ram[usize::from(addr)] = value;
    }
    fn idle(&mut self, _: u16, tstates: u8) {
        self.tstates += u32::from(tstates);
    }
    fn input(&mut self, _: u16) -> u8 {
        self.tstates += 4;
        0xFF
    }
    fn output(&mut self, _: u16, _: u8) {
        self.tstates += 4;
    }
    fn int_ack(&mut self, _: u16, _: u16) -> u8 {
        0xFF
    }
    fn int(&self) -> bool {
        false
    }
    fn take_nmi(&mut self) -> bool {
        false
    }
    fn runs_on(&self, _: u16, _: bool) -> bool {
        self.tstates < self.limit
    }
}

impl Z80_io for Flat {
    fn read_byte(&self, addr: u16) -> u8 {
        self.ram[usize::from(addr)]
    }
    fn write_byte(&mut self, addr: u16, value: u8) {
        self.ram[usize::from(addr)] = value;
    }
}

#[wasm_bindgen]
pub struct OurZ80(Cpu, Box<Flat>);

#[wasm_bindgen]
impl OurZ80 {
    #[wasm_bindgen(constructor)]
    pub fn new(program: &[u8]) -> Self {
        let mut cpu = Cpu::new();
        cpu.pc = START;
        Self(cpu, Flat::holding(program))
    }

    /// Runs at least so many T-states, and gives the number run.
    pub fn run(&mut self, tstates: u32) -> u32 {
        run_ours(&mut self.0, &mut self.1, tstates)
    }
}

#[inline(never)]
fn run_ours(cpu: &mut Cpu, flat: &mut Flat, tstates: u32) -> u32 {
    (flat.tstates, flat.limit) = (0, tstates);
    while flat.tstates < tstates {
        cpu.step(flat);
    }
    flat.tstates
}

#[wasm_bindgen]
pub struct TheirZ80(Z80, Box<Flat>);

#[wasm_bindgen]
impl TheirZ80 {
    #[wasm_bindgen(constructor)]
    pub fn new(program: &[u8]) -> Self {
        let mut cpu = Z80::new();
        cpu.pc = START;
        Self(cpu, Flat::holding(program))
    }

    /// Runs at least so many T-states, and gives the number run.
    pub fn run(&mut self, tstates: u32) -> u32 {
        run_theirs(&mut self.0, &mut self.1, tstates)
    }
}

#[inline(never)]
fn run_theirs(cpu: &mut Z80, flat: &mut Flat, tstates: u32) -> u32 {
    let mut run = 0;
    while run < tstates {
        run += cpu.step(flat);
    }
    run
}
