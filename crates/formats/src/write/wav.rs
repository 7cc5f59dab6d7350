//! A tape as sound.

use super::{Output, too_long};
use crate::limits::RECORDING_BYTES;
use tsplay_media::error::Result;
use tsplay_media::tape::timing::{MILLISECOND, TAPE_HZ};
use tsplay_media::tape::{Family, Pulse, Tape};

const RATE: u64 = 44_100;
const HEADER: usize = 44;
/// Loud, with room for the overshoot that resampling a square wave brings.
const LOW: u64 = 24;
const SWING: u64 = 208;
/// Players often lose the first and last moments of a sound.
const MARGIN: Pulse = Pulse { length: 250 * MILLISECOND, level: false };

pub(super) fn write(tape: &Tape, file: &mut Output) -> Result<()> {
    let clocks = tape.playing_order().fold(0u64, |sum, index| sum.saturating_add(tape.blocks()[index].clocks()));
    let size = (clocks / u64::from(TAPE_HZ) + 2).saturating_mul(RATE);
    if size > (RECORDING_BYTES - HEADER) as u64 {
        return Err(too_long(RECORDING_BYTES));
    }
    file.bytes.reserve_exact(size as usize + HEADER);
    file.bytes.resize(HEADER, 0);
    let mut sampler = Sampler { bytes: &mut file.bytes, filled: 0, high: 0 };
    sampler.push(MARGIN);
    let mut last = MARGIN;
    for pulse in tape.pulses().filter(|pulse| pulse.length > 0) {
        sampler.push(pulse);
        last = pulse;
    }
    // A loader can time the last pulse only if an edge ends it.
    if !last.level && tape.family() != Family::Ts1000 {
        sampler.push(Pulse { length: MILLISECOND, level: true });
    }
    sampler.push(MARGIN);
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

/// Makes each sample the mean level over its time, so that edges keep their places between samples.
struct Sampler<'a> {
    bytes: &'a mut Vec<u8>,
    /// How much of the current sample has passed, and how much of that was high. A whole sample is [`TAPE_HZ`].
    filled: u64,
    high: u64,
}

impl Sampler<'_> {
    fn push(&mut self, pulse: Pulse) {
        let whole = u64::from(TAPE_HZ);
        let mut left = u64::from(pulse.length) * RATE;
        while left > 0 {
            let part = left.min(whole - self.filled);
            left -= part;
            self.filled += part;
            self.high += part * u64::from(pulse.level);
            if self.filled == whole {
                self.bytes.push((LOW + SWING * self.high / whole) as u8);
                (self.filled, self.high) = (0, 0);
            }
        }
    }
}
