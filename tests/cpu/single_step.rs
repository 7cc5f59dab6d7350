//! SingleStepTests: the state after one instruction, and the address, data and pins of each of its T-states.

use std::io::{BufRead, BufReader};

use serde::Deserialize;
use tsplay_machine::z80::{Cpu, Pair, Previous, Reg};

use crate::common::shared;
use crate::flat::{Cycle, Flat};

#[derive(Debug, Deserialize, PartialEq)]
struct State {
    a: u8,
    f: u8,
    b: u8,
    c: u8,
    d: u8,
    e: u8,
    h: u8,
    l: u8,
    i: u8,
    r: u8,
    pc: u16,
    sp: u16,
    ix: u16,
    iy: u16,
    wz: u16,
    af_: u16,
    bc_: u16,
    de_: u16,
    hl_: u16,
    q: u8,
    p: u8,
    ei: u8,
    im: u8,
    iff1: u8,
    iff2: u8,
    ram: Vec<(u16, u8)>,
}

#[derive(Deserialize)]
struct Case<'a> {
    name: &'a str,
    initial: State,
    #[serde(rename = "final")]
    expected: State,
    #[serde(borrow)]
    cycles: Vec<(u16, Option<u8>, &'a str)>,
    #[serde(default)]
    ports: Vec<(u16, u8, char)>,
}

fn cpu_in(s: &State) -> Cpu {
    let mut cpu = Cpu::new();
    cpu.set_af(u16::from_be_bytes([s.a, s.f]));
    for (reg, value) in [(Reg::B, s.b), (Reg::C, s.c), (Reg::D, s.d), (Reg::E, s.e), (Reg::H, s.h), (Reg::L, s.l)] {
        cpu.set_reg(reg, value);
    }
    cpu.set_pair(Pair::IX, s.ix);
    cpu.set_pair(Pair::IY, s.iy);
    cpu.set_alternates([s.af_, s.bc_, s.de_, s.hl_]);
    cpu.set_ir(u16::from_be_bytes([s.i, s.r]));
    (cpu.pc, cpu.sp, cpu.wz, cpu.im, cpu.iff1, cpu.iff2) = (s.pc, s.sp, s.wz, s.im, s.iff1 == 1, s.iff2 == 1);
    // The initial `ei` and `p` matter only to an interrupt, and the suite has none.
    assert!(s.q == 0 || s.q == s.f, "Q can only hold F or 0");
    cpu.previous = if s.q == 0 { Previous::Plain } else { Previous::SetFlags };
    cpu
}

fn state_of(cpu: &Cpu, ram: Vec<(u16, u8)>) -> State {
    let [a, f, b, c, d, e, h, l] = [Reg::A, Reg::F, Reg::B, Reg::C, Reg::D, Reg::E, Reg::H, Reg::L].map(|r| cpu.reg(r));
    let [af_, bc_, de_, hl_] = cpu.alternates();
    let [i, r] = cpu.ir().to_be_bytes();
    let [ix, iy, pc, sp, wz] = [cpu.pair(Pair::IX), cpu.pair(Pair::IY), cpu.pc, cpu.sp, cpu.wz];
    let [p, ei] = [Previous::ReadIr, Previous::EnabledInterrupts].map(|kind| u8::from(cpu.previous == kind));
    let [q, im, iff1, iff2] = [cpu.q(), cpu.im, cpu.iff1.into(), cpu.iff2.into()];
    State { a, f, b, c, d, e, h, l, i, r, pc, sp, ix, iy, wz, af_, bc_, de_, hl_, q, p, ei, im, iff1, iff2, ram }
}

fn tstates_of(cycle: Cycle) -> Vec<(u16, Option<u8>, &'static str)> {
    let quiet = |addr| (addr, None, "----");
    match cycle {
        Cycle::Fetch { pc, ir, data, .. } => vec![quiet(pc), (pc, None, "r-m-"), (ir, Some(data), "----"), quiet(ir)],
        Cycle::Read(addr, data) => vec![quiet(addr), (addr, None, "r-m-"), (addr, Some(data), "----")],
        Cycle::Write(addr, data) => vec![quiet(addr), (addr, Some(data), "-wm-"), quiet(addr)],
        Cycle::Idle(addr, tstates) => vec![quiet(addr); tstates.into()],
        Cycle::In(port, data) => vec![quiet(port), quiet(port), (port, None, "r--i"), (port, Some(data), "----")],
        Cycle::Out(port, data) => vec![quiet(port), quiet(port), (port, Some(data), "-w-i"), quiet(port)],
        Cycle::IntAck { .. } => unreachable!("nothing asserts INT"),
    }
}

fn check(case: &Case, bus: &mut Flat) -> Result<(), String> {
    let mut cpu = cpu_in(&case.initial);
    case.initial.ram.iter().for_each(|&(addr, value)| bus.ram[addr as usize] = value);
    bus.port_value = case.ports.first().map(|port| port.1);
    bus.cycles.clear();
    cpu.step(bus);

    let ram = case.expected.ram.iter().map(|&(addr, _)| (addr, std::mem::take(&mut bus.ram[addr as usize])));
    let state = state_of(&cpu, ram.collect());
    let tstates: Vec<_> = bus.cycles.iter().flat_map(|&cycle| tstates_of(cycle)).collect();
    if state != case.expected {
        Err(format!("{}\n  got {state:x?}\n  not {:x?}", case.name, case.expected))
    } else if tstates != case.cycles {
        Err(format!("{}\n  got {tstates:x?}\n  not {:x?}", case.name, case.cycles))
    } else {
        Ok(())
    }
}

#[test]
fn every_case_matches_in_state_and_on_the_bus() {
    let chosen = std::env::var_os("Z80_CASES").map(std::path::PathBuf::from);
    let path = chosen.clone().unwrap_or_else(|| shared("suites/singlestep-z80/first100.jsonl.gz"));
    let mut file = BufReader::new(std::fs::File::open(path).unwrap());
    let zipped = file.fill_buf().unwrap().starts_with(&[0x1F, 0x8B]);
    let text: Box<dyn BufRead> =
        if zipped { Box::new(BufReader::new(flate2::bufread::MultiGzDecoder::new(file))) } else { Box::new(file) };

    let mut bus = Flat::with(0, &[]);
    let lines = text.lines().map(Result::unwrap).filter(|line| !line.trim().is_empty());
    let results: Vec<_> = lines.map(|line| check(&serde_json::from_str(&line).unwrap(), &mut bus)).collect();
    let failures: Vec<_> = results.iter().filter_map(|result| result.clone().err()).collect();
    println!("{} of {} cases pass", results.len() - failures.len(), results.len());
    assert!(
        failures.is_empty(),
        "{} cases fail, first:\n{}",
        failures.len(),
        failures[..failures.len().min(5)].join("\n")
    );
    assert!(if chosen.is_some() { !results.is_empty() } else { results.len() == 160_400 });
}
