//! A tape as PZX or CSW. Neither has loops, so blocks are written as they are played.

use super::Output;
use crate::{csw, pzx};
use tsplay_media::error::Result;
use tsplay_media::tape::timing::TAPE_HZ;
use tsplay_media::tape::{Content, Edge, Pulse, Signal, Tape};

const CSW_RATE: u32 = 44_100;

pub(super) fn write_csw(tape: &Tape, file: &mut Output) -> Result<()> {
    let mut pulses = tape.pulses().filter(|pulse| pulse.length > 0).peekable();
    let starts_high = pulses.peek().is_some_and(|pulse| pulse.level);
    let mut body = Output::default();
    let (mut clocks, mut written, mut count) = (0u128, 0, 0);
    while let Some(pulse) = pulses.next() {
        clocks += u128::from(pulse.length);
        if pulses.peek().is_none_or(|next| next.level != pulse.level) {
            // A pulse of no samples cannot be written, and leaving it out would turn the rest upside down.
            let samples = (clocks * u128::from(CSW_RATE) / u128::from(TAPE_HZ)).saturating_sub(written).max(1);
            match u8::try_from(samples) {
                Ok(short) => body.put(&[short]),
                Err(_) => body.numbers(&[(0, 1), (u32::try_from(samples).unwrap_or(u32::MAX), 4)]),
            }
            body.check_size()?;
            (written, count) = (written + samples, count + 1);
        }
    }
    file.put(csw::SIGNATURE);
    file.numbers(&[(2, 1), (0, 1), (CSW_RATE, 4), (count, 4), (1, 1), (starts_high.into(), 1), (0, 1)]);
    file.put(b"TSPlay\0\0\0\0\0\0\0\0\0\0");
    file.put(&body.bytes);
    Ok(())
}

fn chunk(file: &mut Output, tag: &[u8], body: &[u8]) -> Result<()> {
    file.put(tag);
    file.numbers(&[(body.len() as u32, 4)]);
    file.put(body);
    file.check_size()
}

pub(super) fn write_pzx(tape: &Tape, file: &mut Output) -> Result<()> {
    chunk(file, pzx::SIGNATURE, &[1, 0])?;
    // PZX states each block's first level, which only playing the tape can tell.
    let mut pulses = tape.pulses();
    for block in tape.playing_order().map(|index| &tape.blocks()[index]) {
        match block.content() {
            Content::Signal(signal) => write_signal(file, signal, &mut pulses)?,
            Content::Stop => chunk(file, b"STOP", &[0, 0])?,
            Content::Group(text) | Content::Text(text) => chunk(file, b"BRWS", text.as_bytes())?,
            _ => {}
        }
    }
    Ok(())
}

/// Takes exactly this signal's pulses from `pulses`.
fn write_signal(file: &mut Output, signal: &Signal, pulses: &mut dyn Iterator<Item = Pulse>) -> Result<()> {
    let lead: usize = signal.lead.iter().map(|run| usize::from(run.count.max(1))).sum();
    let rest = signal.pulses().count() - lead - usize::from(signal.pause > 0);
    write_pulses(file, &mut pulses.take(lead))?;
    let mut rest = pulses.take(rest).peekable();
    // A forced high is the same as a change after symbols that all end low, as the TS1000's do.
    let alternates = signal.symbols.iter().all(|symbol| symbol.edge == Edge::Toggle && !symbol.pulses.is_empty())
        || signal.symbols.iter().all(|symbol| symbol.edge == Edge::High && symbol.pulses.len() % 2 == 0);
    match (&signal.symbols[..], rest.peek()) {
        ([zero, one], Some(first)) if alternates => {
            let mut body = Output::default();
            let bits = signal.count | (pzx::HIGH * u32::from(first.level));
            body.numbers(&[(bits, 4), (signal.tail, 2), (zero.pulses.len() as u32, 1), (one.pulses.len() as u32, 1)]);
            zero.pulses.iter().chain(&one.pulses).for_each(|&length| body.numbers(&[(length, 2)]));
            body.put(&signal.bytes);
            chunk(file, b"DATA", &body.bytes)?;
            rest.for_each(drop);
        }
        _ => write_pulses(file, &mut rest)?,
    }
    pulses.take(usize::from(signal.pause > 0)).try_for_each(|pause| write_pause(file, pause))
}

fn write_pause(file: &mut Output, pause: Pulse) -> Result<()> {
    chunk(file, b"PAUS", &(pause.length.min(!pzx::HIGH) | (pzx::HIGH * u32::from(pause.level))).to_le_bytes())
}

fn write_pulses(file: &mut Output, pulses: &mut dyn Iterator<Item = Pulse>) -> Result<()> {
    let mut pulses = pulses.filter(|pulse| pulse.length > 0).peekable();
    let mut body = Output::default();
    let mut next_level = false;
    while let Some(mut pulse) = pulses.next() {
        while let Some(same) = pulses.next_if(|next| next.level == pulse.level) {
            pulse.length = pulse.length.saturating_add(same.length);
        }
        if body.bytes.is_empty() && pulses.peek().is_none() && pulse.length > 0xFFFF {
            return write_pause(file, pulse);
        }
        if pulse.level != next_level {
            body.numbers(&[(0, 2)]);
        }
        let mut count = 1;
        next_level = !pulse.level;
        while count < 0x7FFF && pulses.next_if_eq(&Pulse { level: next_level, ..pulse }).is_some() {
            (count, next_level) = (count + 1, !next_level);
        }
        let length = pulse.length.min(!pzx::HIGH);
        if count > 1 || length > 0x7FFF {
            body.numbers(&[(0x8000 | count, 2)]);
        }
        if length > 0x7FFF {
            body.numbers(&[(0x8000 | length >> 16, 2)]);
        }
        body.numbers(&[(length, 2)]);
        body.check_size()?;
    }
    if body.bytes.is_empty() { Ok(()) } else { chunk(file, b"PULS", &body.bytes) }
}
