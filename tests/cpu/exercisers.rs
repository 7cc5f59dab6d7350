//! Programs whose checksums come from real Z80s. They take minutes, so `npm run test:slow` runs them.

use tsplay_machine::z80::{Cpu, Pair, Reg};

use crate::common::read_shared;
use crate::flat::Flat;

/// Runs until PC is 0, handing each step to `service` first. Gives what that printed.
fn run(mut bus: Flat, start: u16, service: impl Fn(&Cpu, &Flat, &mut String)) -> String {
    let mut cpu = Cpu::new();
    // The stack's first word is 0, so a final RET ends the run too.
    (cpu.pc, cpu.sp) = (start, 0x7FF0);
    let mut printed = String::new();
    while cpu.pc != 0 {
        service(&cpu, &bus, &mut printed);
        bus.cycles.clear();
        cpu.step(&mut bus);
    }
    printed
}

#[test]
#[ignore = "slow"]
fn zexall() {
    let program = read_shared("suites/zex/zexall.com");
    let mut bus = Flat::with(0x100, &program);
    // CP/M's entry is a RET here, and the word after it is the top of memory.
    bus.ram[5..8].copy_from_slice(&[0xC9, 0x00, 0xF0]);
    let printed = run(bus, 0x100, |cpu, bus, printed| match (cpu.pc, cpu.reg(Reg::C)) {
        (5, 2) => printed.push(cpu.reg(Reg::E).into()),
        (5, 9) => {
            let text = bus.ram[cpu.pair(Pair::DE) as usize..].iter().take_while(|&&byte| byte != b'$');
            printed.extend(text.map(|&byte| char::from(byte)));
        }
        _ => {}
    });
    assert_eq!(printed.matches("  OK").count(), 67, "{printed}");
}

fn z80test(name: &str) {
    let tape = read_shared(&format!("suites/z80test/{name}.tap"));
    // The code is the last of four blocks, after its length and flag and before its checksum.
    let last = (0..3).fold(0, |at, _| at + 2 + usize::from(u16::from_le_bytes([tape[at], tape[at + 1]])));
    let mut bus = Flat::with(0x8000, &tape[last + 3..tape.len() - 1]);
    // RETs stand in for the Spectrum's routines that print a character and open a channel.
    (bus.ram[0x10], bus.ram[0x1601], bus.port_value) = (0xC9, 0xC9, Some(0xBF));
    let printed = run(bus, 0x8000, |cpu, _, printed| {
        if cpu.pc == 0x10 {
            printed.push(cpu.reg(Reg::A).into());
        }
    });
    assert!(printed.contains("all tests passed"), "{}", printed.replace('\r', "\n"));
}

#[test]
#[ignore = "slow"]
fn z80full() {
    z80test("z80full");
}

#[test]
#[ignore = "slow"]
fn z80ccf() {
    z80test("z80ccf");
}

#[test]
#[ignore = "slow"]
fn z80memptr() {
    z80test("z80memptr");
}
