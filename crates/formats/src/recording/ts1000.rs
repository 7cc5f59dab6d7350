//! Finds the TS1000's programs among bursts of pulses: a short burst is a 0, and a long one is a 1.

use super::bits::Bits;
use super::found::Found;
use crate::p;
use crate::rules::IsPacked;
use std::ops::Range;
use tsplay_media::tape::{Block, Damage, PImage, ts1000_name};

// All in tape clocks. A 0 lasts 3,700 and a 1 lasts 8,900; the gap after either is 4,700 or more.
/// A shorter break is a lost pulse, and a shorter burst is a click.
const SHORTEST_GAP: u64 = 1500;
const SHORTEST_BURST: u64 = 1500;
const LONGEST_ZERO: u64 = 6300;
/// The time from the start of a 0, and of a 1, to the start of the next bit.
const SPACINGS: [Range<u64>; 2] = [6000..11_300, 11_300..17_500];
/// A silence this long ends a program.
const SILENCE: u64 = 60_000;
/// The system variables alone take more.
const FEWEST_BITS: usize = 8 * 50;

#[derive(Debug, Default)]
pub struct Decoder {
    burst: Range<u64>,
    bits: Bits,
    start: u64,
    last_burst: Range<u64>,
    /// Bits whose length and whose spacing disagree. There is no checksum, so this is the only sign of trouble.
    doubts: usize,
    pub is_packed: IsPacked,
    pub found: Vec<Found>,
    /// Where there were good bits that made no program.
    pub unread: Vec<Range<u64>>,
}

fn value(burst: &Range<u64>) -> bool {
    burst.end - burst.start > LONGEST_ZERO
}

impl Decoder {
    /// Takes a burst, or a piece of one.
    pub fn push(&mut self, piece: Range<u64>) {
        if self.burst.is_empty() || piece.start - self.burst.end > SHORTEST_GAP {
            self.end_burst();
            self.burst.start = piece.start;
        }
        self.burst.end = piece.end;
    }

    fn end_burst(&mut self) {
        let burst = std::mem::take(&mut self.burst);
        if burst.end - burst.start < SHORTEST_BURST {
            return;
        }
        if burst.start - self.last_burst.end > SILENCE {
            self.end_program();
        }
        if self.bits.count == 0 {
            self.start = burst.start;
        } else if !SPACINGS[usize::from(value(&self.last_burst))].contains(&(burst.start - self.last_burst.start)) {
            // A click before the name is dealt with at the end.
            self.doubts += usize::from(self.bits.count >= 8);
        }
        self.bits.push(value(&burst));
        self.last_burst = burst;
        // Hiss after a program can go on making bits, and must not cast doubt on it.
        let is_whole = |(name, image): (&[u8], PImage)| name.len() + image.length() == self.bits.bytes.len();
        if self.bits.count.is_multiple_of(8) && image(&self.bits.bytes, None).is_some_and(is_whole) {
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
        if bits.count < FEWEST_BITS || doubts > bits.count / 8 {
            return;
        }
        let (start, end) = (self.start, self.last_burst.end);
        // The click of the recorder starting may have added bits before the name.
        // Bits that are out of step pass more easily for a packed program, so that is the second round.
        for attempt in 0..16 {
            let bytes = bits.whole_bytes(attempt % 8);
            if let Some((name, image)) = image(&bytes, self.is_packed.filter(|_| attempt >= 8)) {
                let block: Block = p::block(name, image);
                let damage = block.damage().or((doubts > 0).then_some(Damage::Unclear));
                self.found.push(Found {
                    start,
                    end,
                    faults: doubts + usize::from(damage.is_some()),
                    block: block.damaged(damage),
                });
                return;
            }
        }
        self.unread.push(start..end);
    }
}

/// The name and the program, if the bytes look like those.
fn image(bytes: &[u8], is_packed: IsPacked) -> Option<(&[u8], PImage<'_>)> {
    let (name, data) = ts1000_name::split(bytes)?;
    let image = PImage::new(data)?;
    (image.is_recognisable() || is_packed.is_some_and(|test| test(&image))).then_some((name, image))
}
