//! Interrupts and HALT, which neither suite covers. Times are from Zilog's user manual.

use tsplay_machine::z80::{Cpu, Fetch, Pair, Reg, flag};

use crate::flat::{Cycle, Flat};

fn ready(im: u8, program: &[u8]) -> (Cpu, Flat) {
    let mut cpu = Cpu::new();
    (cpu.pc, cpu.sp, cpu.im, cpu.iff1, cpu.iff2) = (0x1234, 0x8000, im, true, true);
    cpu.set_ir(0x5681);
    (cpu, Flat::with(0x1234, program))
}

const PUSH_PC: [Cycle; 3] = [Cycle::Idle(0x5681, 1), Cycle::Write(0x7FFF, 0x12), Cycle::Write(0x7FFE, 0x34)];

#[test]
fn each_mode_takes_its_time_and_reaches_its_handler() {
    for (im, data, tstates, handler) in
        [(0, 0xFF, 13, 0x38), (0, 0xD7, 13, 0x10), (1, 0xD7, 13, 0x38), (2, 0xFF, 19, 0xBEEF)]
    {
        let (mut cpu, mut bus) = ready(im, &[]);
        (bus.ram[0x56FF], bus.ram[0x5700], bus.int) = (0xEF, 0xBE, Some(data));
        cpu.step(&mut bus);
        assert_eq!((bus.tstates(), cpu.pc, cpu.wz, cpu.ir()), (tstates, handler, handler, 0x5682), "IM {im}");
        assert_eq!(bus.cycles[0], Cycle::IntAck { pc: 0x1234, ir: 0x5681 });
        assert_eq!(bus.cycles[1..4], PUSH_PC);
        assert!(!cpu.iff1 && !cpu.iff2);
    }
}

#[test]
fn nmi_beats_int_and_retn_restores_iff1() {
    let (mut cpu, mut bus) = ready(1, &[]);
    (bus.ram[0x66], bus.ram[0x67], bus.nmi, bus.int) = (0xED, 0x45, true, Some(0xFF));
    cpu.step(&mut bus);
    assert_eq!((bus.tstates(), cpu.pc, cpu.iff1, cpu.iff2), (11, 0x66, false, true));
    assert_eq!(bus.cycles[0], Cycle::Fetch { pc: 0x1234, ir: 0x5681, data: 0, kind: Fetch::NmiAck });
    assert_eq!(bus.cycles[1..], PUSH_PC);
    cpu.step(&mut bus);
    assert_eq!((cpu.pc, cpu.iff1), (0x1234, true));
}

#[test]
fn int_waits_for_the_instruction_after_ei() {
    let (mut cpu, mut bus) = ready(1, &[0xFB, 0xFB, 0x00]);
    (cpu.iff1, bus.int) = (false, Some(0xFF));
    let trail = [(); 4].map(|()| {
        cpu.step(&mut bus);
        cpu.pc
    });
    assert_eq!(trail, [0x1235, 0x1236, 0x1237, 0x38]);
}

#[test]
fn halt_refreshes_until_an_interrupt_and_returns_past_itself() {
    let (mut cpu, mut bus) = ready(1, &[0x76, 0x3C]);
    (0..3).for_each(|_| cpu.step(&mut bus));
    assert_eq!(bus.cycles[2], Cycle::Fetch { pc: 0x1235, ir: 0x5683, data: 0x3C, kind: Fetch::Halted });
    assert_eq!(cpu.reg(Reg::A), 0xFF);
    bus.int = Some(0xFF);
    cpu.step(&mut bus);
    assert_eq!((cpu.halted(), cpu.pc, bus.ram[0x7FFE]), (false, 0x38, 0x35));
}

#[test]
fn no_interrupt_comes_inside_a_run_of_prefixes_and_the_last_one_counts() {
    let (mut cpu, mut bus) = ready(1, &[0xDD, 0xDD, 0xFD, 0x21, 0xCD, 0xAB]);
    cpu.step(&mut bus);
    (bus.int, bus.nmi) = (Some(0xFF), true);
    (0..2).for_each(|_| cpu.step(&mut bus));
    assert_eq!((bus.tstates(), cpu.pair(Pair::IX), cpu.pair(Pair::IY)), (22, 0, 0xABCD));
}

#[test]
fn an_interrupt_after_ld_a_i_clears_the_copy_of_iff2() {
    let (mut cpu, mut bus) = ready(1, &[0xED, 0x57]);
    cpu.step(&mut bus);
    assert_ne!(cpu.reg(Reg::F) & flag::PV, 0);
    bus.int = Some(0xFF);
    cpu.step(&mut bus);
    assert_eq!(cpu.reg(Reg::F) & flag::PV, 0);
}
