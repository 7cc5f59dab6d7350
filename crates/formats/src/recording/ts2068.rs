//! Finds the 2068's blocks among edges. Pulses are timed in pairs, so polarity and lopsided waves do not matter.

use super::bits::Bits;
use super::found::Found;
use tsplay_media::tape::timing::{ONE, PILOT, SYNC, ZERO, pilot_count};
use tsplay_media::tape::{Block, Damage, Header, Run, Signal, checksum};

/// Each steady pulse adds one to the trust in a pilot tone, and each stray one takes some away.
const TRUSTED: u32 = 128;
const MOST_TRUST: u32 = 512;
const STRAY_PENALTY: u32 = 24;
/// So many bits in a row of impossible length end a block.
const MOST_STRIKES: usize = 3;
/// Bits whose lengths are on average further than this from the ROM's are a turbo loader's.
const MOST_MISFIT: f32 = 0.13;

/// The lengths of a 0 and a 1, relative to the pilot's.
const BITS: [f32; 2] = [ZERO as f32 / PILOT as f32, ONE as f32 / PILOT as f32];

#[derive(Debug, Default)]
pub struct Decoder {
    previous: f32,
    /// The length of two pilot pulses at the tape's present speed.
    pilot: f32,
    trust: u32,
    pilot_start: u64,
    data: Option<Data>,
    /// The length of block that the last header announced.
    expected: Option<usize>,
    pub found: Vec<Found>,
}

#[derive(Debug, Default)]
struct Data {
    bits: Bits,
    first_half: Option<f32>,
    /// The pilot's pair as it was heard, before the speed was followed through the data.
    pilot: f32,
    /// The total length and the number of the 0 bits and of the 1 bits.
    totals: [(f64, u32); 2],
    misfit: f32,
    strikes: usize,
    end: u64,
}

impl Decoder {
    /// Takes a pulse that ends at `time`.
    pub fn push(&mut self, length: u32, time: u64) {
        let length = length as f32;
        let pair = length + std::mem::replace(&mut self.previous, length);
        match &mut self.data {
            None => self.seek(pair, time),
            Some(data) => match data.first_half.take() {
                None if length > 2.0 * self.pilot => self.end_block(),
                None => data.first_half = Some(length),
                Some(first) => self.take_bit(first, length, time),
            },
        }
    }

    fn seek(&mut self, pair: f32, time: u64) {
        if (pair - self.pilot).abs() < 0.15 * self.pilot && (2600.0..7000.0).contains(&pair) {
            self.pilot += (pair - self.pilot) / 16.0;
            self.trust = (self.trust + 1).min(MOST_TRUST);
        } else if self.trust >= TRUSTED && pair < 0.5 * self.pilot {
            self.data = Some(Data { pilot: self.pilot, end: time, ..Data::default() });
        } else {
            self.trust = if pair > 8.0 * self.pilot { 0 } else { self.trust.saturating_sub(STRAY_PENALTY) };
            if self.trust == 0 {
                (self.pilot, self.pilot_start) = (pair.min(7000.0), time.saturating_sub(pair.min(7000.0) as u64));
            }
        }
    }

    fn take_bit(&mut self, first: f32, second: f32, time: u64) {
        let Some(data) = &mut self.data else { return };
        // The last pulse of a block may run on into the silence.
        let is_last = second > 2.0 * self.pilot;
        let pair = if is_last { 2.0 * first } else { first + second };
        let bit = pair > self.pilot * (BITS[0] + BITS[1]) / 2.0;
        data.bits.push(bit);
        if (0.2 * self.pilot..0.92 * self.pilot).contains(&pair) {
            let error = pair / (self.pilot * BITS[usize::from(bit)]) - 1.0;
            let total = &mut data.totals[usize::from(bit)];
            *total = (total.0 + f64::from(pair), total.1 + 1);
            (data.misfit, data.strikes) = (data.misfit + error.abs(), 0);
            data.end = if is_last { time.saturating_sub(second as u64) + first as u64 } else { time };
            self.pilot = (self.pilot * (1.0 + error / 128.0)).max(0.85 * data.pilot).min(1.15 * data.pilot);
        } else {
            data.strikes += 1;
        }
        // What follows a block with no pause, such as a turbo loader's pilot tone, can pass for more bits.
        let is_complete = self.expected.is_some_and(|length| data.bits.count == 8 * length)
            && data.bits.bytes[0] == 0xFF
            && checksum(&data.bits.bytes) == 0;
        // A click in the pilot tone looks like a sync, but the tone goes on.
        let is_false_start = data.strikes > 0 && data.bits.count <= 2;
        if is_last || is_false_start || data.strikes == MOST_STRIKES || is_complete {
            data.strikes *= usize::from(!is_complete);
            self.end_block();
        }
    }

    /// Ends any block in progress.
    pub fn end_block(&mut self) {
        let Some(mut data) = self.data.take() else { return };
        data.bits.count -= data.strikes;
        self.pilot = data.pilot;
        if data.bits.count < 16 {
            self.trust = self.trust.saturating_sub(STRAY_PENALTY);
            return;
        }
        self.trust = 0;
        let start = std::mem::replace(&mut self.pilot_start, data.end);
        let expected = self.expected.take();
        if data.misfit > MOST_MISFIT * data.bits.count as f32 {
            return;
        }
        let mut bytes = data.bits.whole_bytes(0);
        // Noise after a header can pass for a byte or two more.
        if matches!(bytes.len(), 20 | 21) && Header::from_block(&bytes[..19]).is_some() && checksum(&bytes[..19]) == 0 {
            bytes.truncate(19);
        }
        self.expected = Header::from_block(&bytes).map(|header| usize::from(header.length) + 2);
        let is_short = bytes[0] == 0xFF && expected.is_some_and(|length| bytes.len() < length);
        let is_sound = checksum(&bytes) == 0 && !is_short;
        let block = Block::from(data.signal(bytes)).damaged(is_short.then_some(Damage::Cut));
        // A turbo block whose bits all fall on one side of the ROM's threshold would add up by accident.
        if data.totals.iter().all(|&(_, count)| count > 0) && (block.rom_bytes().is_some() || is_sound) {
            self.found.push(Found { start, end: data.end, faults: (!is_sound).into(), block });
        }
    }
}

impl Data {
    /// The standard signal if that is what was saved, whatever the tape's speed. Otherwise the lengths as heard.
    fn signal(&self, bytes: Vec<u8>) -> Signal {
        let pilot = self.pilot / 2.0;
        let heard = self.totals.map(|(length, count)| (length / f64::from(2 * count.max(1))) as f32);
        let is_near = |heard: f32, wanted: f32, margin: f32| (heard - wanted).abs() <= margin * wanted;
        if is_near(pilot, PILOT as f32, 0.15) && (0..2).all(|bit| is_near(heard[bit], pilot * BITS[bit], 0.08)) {
            return Signal::standard(bytes, 0);
        }
        let [first, second] = SYNC.map(|length| Run::tone(length * pilot as u32 / PILOT, 1));
        let lead = vec![Run::tone(pilot as u32, pilot_count(bytes[0])), first, second];
        Signal::data(lead, heard.map(|length| length as u32), bytes, 0)
    }
}
