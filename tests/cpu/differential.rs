//! Seeded random programs on our core and on the `z80` crate, compared through memory and total time.

use tsplay_machine::z80::Cpu;
use z80::{Z80, Z80_io};

use crate::flat::Flat;

struct Ram(Box<[u8; 0x10000]>);

impl Z80_io for Ram {
    fn read_byte(&self, addr: u16) -> u8 {
        self.0[addr as usize]
    }
    fn write_byte(&mut self, addr: u16, value: u8) {
        self.0[addr as usize] = value;
    }
}

/// POP AF, BC, DE, HL, IX, IY; EXX; EX AF,AF'. Twice over, this fills every register.
const POP_ALL: &[&[u8]] = &[&[0xF1], &[0xC1], &[0xD1], &[0xE1], &[0xDD, 0xE1], &[0xFD, 0xE1], &[0xD9], &[0x08]];
const PUSH_ALL: &[&[u8]] = &[&[0xF5], &[0xC5], &[0xD5], &[0xE5], &[0xDD, 0xE5], &[0xFD, 0xE5], &[0xD9], &[0x08]];

/// Leaves out ports, HALT, and what the crate is known to get wrong: undefined ED opcodes, RETI, the repeating
/// block instructions, LD A,I and LD A,R, SCF and CCF, and BIT n,(HL), which shows its faults in MEMPTR.
fn random_instruction(random: &mut fastrand::Rng) -> Vec<u8> {
    const ED: [u8; 21] = [
        0x42, 0x43, 0x44, 0x45, 0x4A, 0x4B, 0x52, 0x53, 0x5A, 0x5B, 0x62, 0x67, 0x6A, 0x6F, 0x72, 0x73, 0x7A, 0xA0,
        0xA1, 0xA8, 0xA9,
    ];
    loop {
        let (opcode, index) = (random.u8(..), [0xDD, 0xFD][random.usize(..2)]);
        let plain = ![0x37, 0x3F, 0x76, 0xCB, 0xD3, 0xDB, 0xDD, 0xED, 0xFD].contains(&opcode);
        return match random.u8(..8) {
            0..=2 if plain => vec![opcode],
            3..=4 if plain => vec![index, opcode],
            5 if opcode & 0xC7 != 0x46 => vec![0xCB, opcode],
            6 => vec![index, 0xCB, random.u8(..), opcode],
            7 => vec![0xED, ED[random.usize(..ED.len())]],
            _ => continue,
        };
    }
}

#[test]
fn random_programs_agree_with_the_z80_crate() {
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bus = Flat::with(0, &[]);
        random.fill(&mut bus.ram[..]);
        let (mut ours, mut theirs, mut ram) = (Cpu::new(), Z80::new(), Ram(bus.ram.clone()));
        (theirs.pc, theirs.sp) = (ours.pc, ours.sp);

        let both_sets = |set: &[&[u8]]| set.repeat(2).into_iter().map(<[u8]>::to_vec).collect::<Vec<_>>();
        let body = (0..200).map(|_| random_instruction(&mut random)).collect();
        for instruction in [both_sets(POP_ALL), body, both_sets(PUSH_ALL)].concat() {
            for (n, &byte) in (0..).zip(&instruction) {
                bus.ram[ours.pc.wrapping_add(n) as usize] = byte;
                ram.write_byte(ours.pc.wrapping_add(n), byte);
            }
            bus.cycles.clear();
            ours.step(&mut bus);
            let tstates = theirs.step(&mut ram);
            let context = format!("seed {seed}, {instruction:02x?}");
            assert_eq!((bus.tstates(), ours.pc, ours.sp), (tstates, theirs.pc, theirs.sp), "{context}");
        }
        assert!(bus.ram == ram.0, "memory or registers differ for seed {seed}");
    }
}
