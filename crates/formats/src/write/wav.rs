//! A tape as a WAV file.

use super::sound::samples;
use super::{Output, too_long};
use crate::limits::RECORDING_BYTES;
use tsplay_media::error::Result;
use tsplay_media::tape::Tape;
use tsplay_media::tape::timing::TAPE_HZ;

const RATE: u64 = 44_100;
const HEADER: usize = 44;
/// Loud, with room for the overshoot that resampling a square wave brings.
const LOW: u64 = 24;
const SWING: u64 = 208;

pub(super) fn write(tape: &Tape, file: &mut Output) -> Result<()> {
    let clocks = tape.playing_order().fold(0u64, |sum, index| sum.saturating_add(tape.blocks()[index].clocks()));
    let size = (clocks / u64::from(TAPE_HZ) + 2).saturating_mul(RATE);
    if size > (RECORDING_BYTES - HEADER) as u64 {
        return Err(too_long(RECORDING_BYTES));
    }
    file.bytes.reserve_exact(size as usize + HEADER);
    file.bytes.resize(HEADER, 0);
    let samples = samples(tape.pulses(), tape.family(), RATE as u32);
    file.bytes.extend(samples.map(|high| (LOW + SWING * u64::from(high) / u64::from(TAPE_HZ)) as u8));
    // RIFF wants an even length.
    file.bytes.truncate(file.bytes.len() & !1);

    let length = (file.bytes.len() - HEADER) as u32;
    let mut header = Output::default();
    header.put(b"RIFF");
    header.numbers(&[(length + HEADER as u32 - 8, 4)]);
    header.put(b"WAVEfmt ");
    header.numbers(&[(16, 4), (1, 2), (1, 2), (RATE as u32, 4), (RATE as u32, 4), (1, 2), (8, 2)]);
    header.put(b"data");
    header.numbers(&[(length, 4)]);
    file.bytes[..HEADER].copy_from_slice(&header.bytes);
    Ok(())
}
