//! Finds the TS1000's programs among edges. A bit is a burst of pulses, and is a 1 if it is still going at a time
//! when a 0 would be over. That holds when pulses are lost, which counting them would not.

use super::bits::Bits;
use super::found::Found;
use crate::formats::p;
use crate::tape::{Block, Damage, PImage, ts1000_name};
use std::ops::Range;

// All in tape clocks from the first edge of a burst. A 0 lasts 3,700 and a 1 lasts 8,900; the gap is 4,700 or more.
const LONGEST_FIRST_PULSE: u64 = 1700;
const ONLY_IN_A_ONE: Range<u64> = 4900..7000;
/// When the next burst may start, after a 0 and after a 1.
const EARLIEST_NEXT: [u64; 2] = [6500, 11_000];
/// A bit that takes longer than this from start to start is a 1.
const LONGEST_ZERO: u64 = 11_200;
const LONGEST_BIT: u64 = 16_400;
/// A silence this long ends a program.
const SILENCE: u64 = 60_000;
/// Fewer edges than this are a click.
const FEWEST_EDGES: u32 = 3;

#[derive(Debug, Default)]
pub struct Decoder {
    burst: Option<Burst>,
    bits: Bits,
    start: u64,
    /// The start and the value of the last bit.
    last: (u64, bool),
    /// Bits whose burst and whose spacing disagree. There is no checksum, so this is the only sign of trouble.
    doubts: usize,
    pub found: Vec<Found>,
}

#[derive(Clone, Copy, Debug)]
struct Burst {
    start: u64,
    early_edges: u32,
    late_edges: u32,
}

impl Burst {
    fn value(&self) -> bool {
        self.late_edges >= 2
    }
}

impl Decoder {
    /// Takes an edge.
    pub fn push(&mut self, time: u64) {
        if let Some(burst) = &mut self.burst {
            let age = time - burst.start;
            let is_click = (burst.early_edges == 1 && age > LONGEST_FIRST_PULSE)
                || (burst.early_edges < FEWEST_EDGES && age > 2 * LONGEST_FIRST_PULSE);
            if !is_click && age < EARLIEST_NEXT[usize::from(burst.value())] {
                burst.early_edges += u32::from(age < ONLY_IN_A_ONE.start);
                burst.late_edges += u32::from(ONLY_IN_A_ONE.contains(&age));
                return;
            }
            self.end_burst();
        }
        self.burst = Some(Burst { start: time, early_edges: 1, late_edges: 0 });
    }

    fn end_burst(&mut self) {
        let Some(burst) = self.burst.take().filter(|burst| burst.early_edges >= FEWEST_EDGES) else { return };
        let spacing = burst.start - self.last.0;
        if spacing > SILENCE {
            self.end_program();
        }
        if self.bits.count == 0 {
            self.start = burst.start;
        } else if (spacing > LONGEST_ZERO) != self.last.1 || spacing > LONGEST_BIT {
            self.doubts += 1;
        }
        self.last = (burst.start, burst.value());
        self.bits.push(burst.value());
        // Hiss after a program can go on making bits, and must not cast doubt on it.
        if self.bits.count.is_multiple_of(8)
            && image(&self.bits.bytes).is_some_and(|(name, image)| name.len() + image.length() == self.bits.bytes.len())
        {
            self.end_program();
        }
    }

    /// Ends any program in progress.
    pub fn finish(&mut self) {
        self.end_burst();
        self.end_program();
    }

    fn end_program(&mut self) {
        let (bits, doubts) = (std::mem::take(&mut self.bits), std::mem::take(&mut self.doubts));
        if bits.count < 8 * 60 || doubts > bits.count / 8 {
            return;
        }
        // The click of the recorder starting may have added bits before the name.
        for skip in 0..8 {
            let bytes = bits.whole_bytes(skip);
            if let Some((name, image)) = image(&bytes) {
                let block: Block = p::block(name, image);
                let damage = block.damage().or((doubts > 0).then_some(Damage::Unclear));
                let end = self.last.0 + EARLIEST_NEXT[usize::from(self.last.1)];
                self.found.push(Found {
                    start: self.start,
                    end,
                    is_sound: damage.is_none(),
                    block: block.damaged(damage),
                });
                return;
            }
        }
    }
}

/// The name and the program, if the bytes look like those.
fn image(bytes: &[u8]) -> Option<(&[u8], PImage<'_>)> {
    let (name, data) = ts1000_name::split(bytes)?;
    let image = PImage::new(data)?;
    image.is_recognisable().then_some((name, image))
}
