//! Records what a program's own SAVE routine sends to the MIC socket.
//!
//! The same signal makes the 2068's sound and the TS1000's sync, so most of what arrives is no SAVE. Pulses are
//! gathered up to a silence and sorted by length, and are kept only if they have the pattern of data.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Config;
use tsplay_media::tape::timing::{MILLISECOND, TAPE_HZ};
use tsplay_media::tape::{Block, Edge, Family, Run, Signal, Symbol};
use tsplay_media::time::Tstates;

/// How many lengths of pulse one block may have. Each pulse is stored as four bits.
const LENGTHS: usize = 16;
/// No tape holds a shorter pulse. Pseudo hi-res and the TS1000's loading stripes are full of them.
const SHORTEST_PULSE: Tstates = 60;
/// A longer pulse is a silence. The TS1000's picture has one in every frame, between two vertical syncs.
const LONGEST_PULSE: Tstates = 20_000;
/// On the 2068 a block begins with this many pulses of one of these lengths.
const PILOT_PULSES: u32 = 256;
const PILOT_LENGTHS: std::ops::Range<u64> = 500..5000;
/// Data uses at most four lengths, apart from a few strays such as the sync. Noise and chords use more.
const DATA_LENGTHS: usize = 4;
const STRAYS: u32 = 4;
/// Data changes length again within a byte or so. A note lasts longer, and the step between two notes is shorter.
const DATA_RUNS: std::ops::RangeInclusive<u32> = 3..=18;
/// Three megabytes, which is 48K at the TS1000's own slow speed.
const MOST_PULSES: u32 = 6 << 20;
const CHUNK_BYTES: usize = 4096;

/// The pulses of about one length.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Length {
    first: Tstates,
    total: Tstates,
    count: u32,
}

impl Length {
    /// Contention, and the work between two bytes, stretch a pulse a little.
    fn suits(&self, length: Tstates) -> bool {
        self.count == 0 || self.first.abs_diff(length) <= self.first / 16
    }
}

/// The pulses since the last silence.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Pulses {
    /// In the order in which they first came, so the first is any pilot tone's.
    lengths: [Length; LENGTHS],
    count: u32,
    /// The last two pulses, as places in `lengths`. A pulse is compared with the last of the same level.
    recent: [u8; 2],
    changed_at: u32,
    data_runs: u32,
    /// Full chunks are shared, so that rewind's copies of a machine stay small during a long SAVE.
    full_chunks: Vec<Arc<[u8]>>,
    chunk: Vec<u8>,
}

impl Pulses {
    /// False if there is no room for the pulse.
    fn push(&mut self, length: Tstates) -> bool {
        let place = self.lengths.iter().position(|known| known.suits(length));
        let Some(place) = place.filter(|_| self.count < MOST_PULSES) else { return false };
        let Length { first, total, count } = &mut self.lengths[place];
        if *count == 0 {
            *first = length;
        }
        (*total, *count) = (*total + length, *count + 1);

        let (place, half) = (place as u8, self.count as usize % 2);
        if std::mem::replace(&mut self.recent[half], place) != place {
            self.data_runs += u32::from(self.changed_at > 0 && DATA_RUNS.contains(&(self.count - self.changed_at)));
            self.changed_at = self.count;
        }
        if half == 1 {
            self.chunk.push(self.recent[0] << 4 | place);
            if self.chunk.len() == CHUNK_BYTES {
                self.full_chunks.push(std::mem::take(&mut self.chunk).into());
            }
        }
        self.count += 1;
        true
    }

    fn is_data(&self, has_pilot: bool) -> bool {
        let [pilot, ..] = self.lengths;
        let mut data = self.lengths;
        if has_pilot {
            data[0] = Length::default();
        }
        let (count, total) = data.iter().fold((0, 0), |sum, length| (sum.0 + length.count, sum.1 + length.total));
        let mut strays = count;
        for _ in 0..DATA_LENGTHS {
            strays -= data.iter_mut().max_by_key(|length| length.count).map_or(0, |most| std::mem::take(most).count);
        }
        let is_varied = if has_pilot {
            count >= 32 && self.data_runs > 0 && total < pilot.first * Tstates::from(count)
        } else {
            // With no pilot tone to go by, it takes more to tell data from a picture's sync.
            count >= 512 && self.data_runs >= count / 64
        };
        is_varied && strays <= STRAYS + count / 50
    }

    /// A symbol for each length, and a symbol of data for each pulse.
    fn to_signal(&self, clock_hz: u32) -> Signal {
        let symbol = |length: &Length| {
            let clocks = length.total / Tstates::from(length.count.max(1)) * Tstates::from(TAPE_HZ);
            Symbol { edge: Edge::Toggle, pulses: vec![(clocks / Tstates::from(clock_hz)).max(1) as u32] }
        };
        let mut bytes = Vec::new();
        for chunk in &self.full_chunks {
            bytes.extend_from_slice(chunk);
        }
        bytes.extend_from_slice(&self.chunk);
        if self.count % 2 == 1 {
            bytes.push(self.recent[0] << 4);
        }
        let symbols = self.lengths.iter().map(symbol).collect();
        Signal { lead: Vec::new(), symbols, bytes, count: self.count, tail: 0, pause: 1000 * MILLISECOND }
    }
}

/// A saved state leaves it out, as it does the recording. An exact copy has it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mic {
    clock_hz: u32,
    /// The TS1000's format has no pilot tone.
    needs_pilot: bool,
    pub level: bool,
    last_edge: Tstates,
    /// The length of the tone that may become a pilot, and its pulses so far. Until it does, nothing is stored.
    tone: (Tstates, u32),
    /// Edges that the ROM has yet to play of a block that is already recorded, and the BASIC statement that saves it.
    from_rom: (u64, u32),
    pulses: Option<Box<Pulses>>,
}

impl Mic {
    pub fn new(config: Config) -> Self {
        let (clock_hz, needs_pilot) = (config.clock_hz(), config.model.board().tapes == Family::Ts2068);
        Self { clock_hz, needs_pilot, level: false, last_edge: 0, tone: (0, 0), from_rom: (0, 0), pulses: None }
    }

    /// Passes over the ROM's playing of this block, unless BREAK ends the statement first.
    pub fn pass_over(&mut self, block: &Block, statement: u32) {
        self.from_rom = (block.pulse_count(), statement);
    }

    /// The level has changed.
    #[inline(never)]
    pub fn edge(&mut self, now: Tstates, statement: u32, saved: &mut Vec<Block>) {
        let length = now.saturating_sub(std::mem::replace(&mut self.last_edge, now));
        self.level = !self.level;
        if self.from_rom.0 > 0 && self.from_rom.1 == statement {
            self.from_rom.0 -= 1;
            return self.finish(saved);
        }
        if !(SHORTEST_PULSE..=LONGEST_PULSE).contains(&length) {
            return self.finish(saved);
        }
        match &mut self.pulses {
            Some(pulses) => {
                let has_room = pulses.push(length);
                if !has_room {
                    self.finish(saved);
                }
            }
            None if self.needs_pilot => self.await_pilot(length),
            // The TS1000 can tell high from low, so its blocks begin with a high pulse.
            None if !self.level => self.begin(length, 1),
            None => {}
        }
    }

    /// Ends a block that a silence has followed.
    pub fn settle(&mut self, now: Tstates, saved: &mut Vec<Block>) {
        if self.pulses.is_some() && now.saturating_sub(self.last_edge) > LONGEST_PULSE {
            self.finish(saved);
        }
    }

    fn await_pilot(&mut self, length: Tstates) {
        let (tone, count) = self.tone;
        self.tone = if tone.abs_diff(length) <= tone / 16 { (tone, count + 1) } else { (length, 1) };
        if self.tone.1 == PILOT_PULSES {
            self.tone = (0, 0);
            if PILOT_LENGTHS.contains(&length) {
                self.begin(length, PILOT_PULSES);
            }
        }
    }

    fn begin(&mut self, length: Tstates, count: u32) {
        let pulses = self.pulses.insert(Box::default());
        for _ in 0..count {
            pulses.push(length);
        }
    }

    /// Ends any block.
    pub fn finish(&mut self, saved: &mut Vec<Block>) {
        self.tone = (0, 0);
        if let Some(pulses) = self.pulses.take().filter(|pulses| pulses.is_data(self.needs_pilot)) {
            let mut signal = pulses.to_signal(self.clock_hz);
            if !self.needs_pilot {
                signal.lead.push(Run::TS1000_SILENCE);
            }
            saved.push(signal.into());
        }
    }
}
