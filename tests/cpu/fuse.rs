//! Fuse's cases, which mark every point at which contention may delay the CPU.
//!
//! Where Fuse and SingleStepTests disagree, SingleStepTests wins. Each such place is named here.

use tsplay_machine::z80::{Cpu, Pair, flag};

use crate::common::read_shared;
use crate::flat::{Cycle, Flat};

/// These stop a block instruction between two repeats. Fuse predates the finding that a repeat copies PC into
/// flag bits 3 and 5, and for ports also changes H and P/V and sets MEMPTR to PC + 1.
const STOPPED_IN_MID_REPEAT: [&str; 5] = ["edb2_1", "edb3_1", "edb9_2", "edba_1", "edbb_1"];

/// Fuse holds PC on the HALT itself; the chip has already moved past it.
const HALT: &str = "76";

fn hex(word: &str) -> u16 {
    u16::from_str_radix(word, 16).unwrap()
}

fn cpu_in(pairs: &str, rest: &str) -> (Cpu, u32) {
    let pairs: Vec<_> = pairs.split_whitespace().map(hex).collect();
    let rest: Vec<_> = rest.split_whitespace().collect();
    let mut cpu = Cpu::new();
    cpu.set_af(pairs[0]);
    for (pair, place) in [(Pair::BC, 1), (Pair::DE, 2), (Pair::HL, 3), (Pair::IX, 8), (Pair::IY, 9)] {
        cpu.set_pair(pair, pairs[place]);
    }
    cpu.set_alternates(pairs[4..8].try_into().unwrap());
    (cpu.sp, cpu.pc, cpu.wz) = (pairs[10], pairs[11], pairs[12]);
    cpu.set_ir(hex(rest[0]) << 8 | hex(rest[1]));
    (cpu.iff1, cpu.iff2, cpu.im) = (rest[2] == "1", rest[3] == "1", hex(rest[4]) as u8);
    cpu.set_halted(rest[5] == "1");
    (cpu, rest[6].parse().unwrap())
}

fn fill(ram: &mut [u8], runs: &[&str]) {
    for run in runs {
        let words: Vec<_> = run.split_whitespace().take_while(|&word| word != "-1").map(hex).collect();
        if let Some((&start, bytes)) = words.split_first() {
            (0..).zip(bytes).for_each(|(n, &byte)| ram[start.wrapping_add(n) as usize] = byte as u8);
        }
    }
}

/// The events that Fuse would list, with the 48K Spectrum's rules for ports.
fn events(cycles: &[Cycle]) -> Vec<String> {
    let mut events = Vec::new();
    let (mut now, mut refresh) = (0, None);
    for (place, &cycle) in cycles.iter().enumerate() {
        let end = now + cycle.tstates();
        match cycle {
            Cycle::Read(addr, _) if is_untaken_branch(cycles, place) => events.push(format!("{now} MC {addr:04x}")),
            Cycle::Fetch { pc: addr, data, .. } | Cycle::Read(addr, data) | Cycle::Write(addr, data) => {
                let kind = if matches!(cycle, Cycle::Write(..)) { "MW" } else { "MR" };
                events.extend([format!("{now} MC {addr:04x}"), format!("{end} {kind} {addr:04x} {data:02x}")]);
            }
            // Fuse shows R after it has advanced, and the chip before, so R is left out of the comparison.
            Cycle::Idle(addr, _) if refresh == Some(addr) => {
                events.extend((now..end).map(|t| format!("{t} MC {:02x}", addr >> 8)));
            }
            Cycle::Idle(addr, _) => events.extend((now..end).map(|t| format!("{t} MC {addr:04x}"))),
            Cycle::In(port, data) | Cycle::Out(port, data) => {
                let contention = |t| format!("{t} PC {port:04x}");
                let kind = if matches!(cycle, Cycle::In(..)) { "PR" } else { "PW" };
                let high = port & 0xC000 == 0x4000;
                events.extend(high.then(|| contention(now)));
                events.push(format!("{} {kind} {port:04x} {data:02x}", now + 1));
                let later = if port & 1 == 0 { 1 } else { 3 * u32::from(high) };
                events.extend((1..=later).map(|t| contention(now + t)));
            }
            Cycle::IntAck { .. } => unreachable!("nothing asserts INT"),
        }
        refresh = if let Cycle::Fetch { ir, .. } = cycle { Some(ir) } else { None };
        now = end;
    }
    events
}

/// The chip reads the operand of a JR or DJNZ that it does not take. Fuse only marks the contention point.
fn is_untaken_branch(cycles: &[Cycle], place: usize) -> bool {
    let mut before = cycles[..place].iter().rev().filter(|cycle| !matches!(cycle, Cycle::Idle(..)));
    let branch = matches!(before.next(), Some(Cycle::Fetch { data: 0x10 | 0x20 | 0x28 | 0x30 | 0x38, .. }));
    branch && !matches!(cycles.get(place + 1), Some(Cycle::Idle(..)))
}

fn check(input: &[&str], output: &[&str]) -> Result<(), String> {
    let name = input[0];
    assert_eq!(name, output[0]);
    let (mut cpu, duration) = cpu_in(input[1], input[2]);
    let mut bus = Flat::with(0, &[]);
    fill(&mut bus.ram[..], &input[3..]);
    let mut expected_ram = bus.ram.clone();
    while bus.tstates() < duration {
        cpu.step(&mut bus);
    }

    let count = output[1..].iter().take_while(|line| line.starts_with(' ')).count();
    let (mut expected, end) = cpu_in(output[count + 1], output[count + 2]);
    fill(&mut expected_ram[..], &output[count + 3..]);
    expected.previous = cpu.previous;
    if name == HALT {
        expected.pc += 1;
    }
    if STOPPED_IN_MID_REPEAT.contains(&name) {
        assert_ne!(cpu, expected, "{name} needs no exception");
        let disputed = u16::from(flag::X | flag::Y | flag::H | flag::PV);
        expected.set_af(expected.af() & !disputed | cpu.af() & disputed);
        expected.wz = expected.pc + 1;
    }

    let (got, listed) = (events(&bus.cycles), &output[1..=count]);
    let same_events = got.len() == count && got.iter().zip(listed).all(|(got, line)| line.trim().starts_with(got));
    if same_events && cpu == expected && bus.tstates() == end && bus.ram == expected_ram {
        return Ok(());
    }
    Err(format!("{name}\n  got {cpu:x?} {got:?}\n  not {expected:x?} {listed:?}"))
}

#[test]
fn every_case_matches_with_its_contention_points() {
    let read = |name| String::from_utf8(read_shared(&format!("suites/fuse-z80/{name}"))).unwrap();
    let (inputs, outputs) = (read("tests.in"), read("tests.expected"));
    let cases = || inputs.trim().split("\n\n").zip(outputs.trim().split("\n\n"));
    let failures: Vec<_> = cases()
        .filter_map(|(input, output)| {
            check(&input.lines().collect::<Vec<_>>(), &output.lines().collect::<Vec<_>>()).err()
        })
        .collect();
    assert!(failures.is_empty(), "{} cases fail:\n{}", failures.len(), failures.join("\n"));
    assert_eq!(cases().count(), 1356);
}
