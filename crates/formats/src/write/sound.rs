//! Pulses as samples, for a WAV file or for a sound card.

use tsplay_media::tape::timing::{MILLISECOND, TAPE_HZ};
use tsplay_media::tape::{Family, Pulse};

/// Silence at each end, since players often lose the first and last moments of a sound.
pub const MARGIN: Pulse = Pulse { length: 250 * MILLISECOND, level: false };

/// Each sample is the mean level over its time, from 0 to [`TAPE_HZ`], so that edges keep their places between samples.
pub fn samples(pulses: impl Iterator<Item = Pulse>, family: Family, rate: u32) -> impl Iterator<Item = u32> {
    let mut pulses = [MARGIN].into_iter().chain(with_last_edge(pulses, family)).chain([MARGIN]);
    // What is left of the present pulse, where a whole sample is `TAPE_HZ`.
    let (mut left, mut level) = (0_u64, false);
    std::iter::from_fn(move || {
        let (mut room, mut high) = (TAPE_HZ, 0);
        while room > 0 {
            if left == 0 {
                let pulse = pulses.next()?;
                (left, level) = (u64::from(pulse.length) * u64::from(rate), pulse.level);
            }
            let part = left.min(room.into()) as u32;
            left -= u64::from(part);
            room -= part;
            high += part * u32::from(level);
        }
        Some(high)
    })
}

/// A 2068's loader can time the last pulse only if an edge ends it.
fn with_last_edge(pulses: impl Iterator<Item = Pulse>, family: Family) -> impl Iterator<Item = Pulse> {
    let mut pulses = pulses.filter(|pulse| pulse.length > 0).fuse();
    let mut is_high = false;
    std::iter::from_fn(move || {
        let edge = (!is_high && family != Family::Ts1000).then_some(Pulse { length: MILLISECOND, level: true });
        pulses.next().or(edge).inspect(|pulse| is_high = pulse.level)
    })
}
