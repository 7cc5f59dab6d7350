//! Tells how a restored machine goes on. The fixtures hold what the builds that wrote them gave.

use crc32fast::hash as crc32;
use tsplay_machine::video::Picture;
use tsplay_machine::z80::Pair;
use tsplay_tools::Emulator;

/// A line for each thing that a state decides: at once, a moment later, and after any load has had time to end.
pub fn describe(emulator: &mut Emulator) -> Vec<String> {
    let plan = emulator.plan();
    let what = (plan.machine.name(), plan.hz, plan.memory, &plan.title, plan.program, plan.cartridge);
    let mut lines = vec![format!("{what:?}"), sound(emulator)];
    let start = emulator.machine().now();
    for later in [0, 300_000, 70_000_000] {
        emulator.run_until(start + later);
        let (machine, cpu) = (emulator.machine(), emulator.machine().cpu());
        let pairs = [Pair::BC, Pair::DE, Pair::HL, Pair::IX, Pair::IY].map(|pair| cpu.pair(pair));
        let others = [cpu.af(), cpu.pc, cpu.sp, cpu.wz, cpu.ir(), cpu.im.into(), cpu.iff1.into(), cpu.iff2.into()];
        lines.push(format!("at {}: {pairs:04X?} {:04X?} {others:04X?}", machine.now(), cpu.alternates()));
        let (ram, paper) = (crc32(&machine.save().1), crc32(emulator.paper.as_flattened()));
        let (activity, deck) = (emulator.activity(), machine.deck());
        let counts = [machine.observed().statements, machine.observed().port_reads, machine.observed().inkeys];
        lines.push(format!("RAM {ram:08X}, paper {paper:08X}, keys {:?}, counts {counts:?}", activity.keys_down));
        lines.push(format!("{}; tape at {:?}, playing {}", activity.words, deck.position(), deck.is_playing()));
    }
    lines.extend(emulator.screen_text().into_iter().filter(|row| !row.is_empty()));
    lines
}

fn sound(emulator: &Emulator) -> String {
    let mut machine = emulator.machine().clone();
    machine.emitted().sound.listen(true);
    let (end, mut picture) = (machine.now() + 500_000, Picture::default());
    while machine.now() < end {
        machine.run_until(end, &mut picture);
    }
    let edges = &machine.emitted().sound.edges;
    let sum: u64 = edges.iter().map(|edge| edge.time % 65_521 * (1 + u64::from(edge.level))).sum();
    format!("{} edges of sound, summing to {sum}", edges.len())
}
