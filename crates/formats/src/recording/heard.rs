//! Listens to edges for the blocks of either family, and puts a tape together from what was heard.

use super::found::Found;
use super::{ts1000, ts2068};
use crate::rules::IsPacked;
use std::ops::Range;
use tsplay_media::tape::timing::MILLISECOND;
use tsplay_media::tape::{Block, Family, Run, Signal};

/// A pulse shorter than this is a glitch. The fastest loaders use about 200.
const GLITCH: u64 = 110;
/// Pairs of pulses in this range may be data.
const DATA_PAIRS: Range<u64> = 300..3700;
/// Longer pairs, up to this, are a pilot tone or the gap after a TS1000 bit, and say nothing either way.
const LONGEST_PAIR: u64 = 7500;
/// So many pulses in a row that each match a neighbour do not happen in noise.
const STEADY: u32 = 64;
const STEADY_PULSES_PER_MARK: u32 = 96;
const LONGEST_IN_A_BURST: u64 = 800;
const LONGEST_PAUSE: u64 = 20_000 * MILLISECOND as u64;

#[derive(Debug, Default)]
pub struct Listener {
    /// The family of the [`super::edges::Setting`] that made the edges. With none, they are exact, and both are tried.
    family: Option<Family>,
    ts2068: ts2068::Decoder,
    ts1000: ts1000::Decoder,
    /// An edge is held back until the next shows that it was no glitch.
    pending: Option<u64>,
    /// The last three edges, newest first.
    recent: [u64; 3],
    level: bool,
    streak: u32,
    steady_pulses: u32,
    marks: Vec<u64>,
}

/// What one or more hearings of a recording came to.
#[derive(Debug, Default)]
pub struct Heard {
    /// In order of time, and never overlapping.
    pub found: Vec<Found>,
    /// Times at which there was steady signal, whether or not it was understood.
    marks: Vec<u64>,
}

impl Listener {
    pub fn new(family: Option<Family>, is_packed: IsPacked) -> Self {
        let mut listener = Self { family, ..Self::default() };
        listener.ts1000.is_packed = is_packed;
        listener
    }

    /// Takes an edge. Times must not go back.
    pub fn push(&mut self, time: u64) {
        match self.pending.replace(time) {
            Some(pending) if time - pending < GLITCH => self.pending = None,
            Some(pending) => self.accept(pending),
            None => {}
        }
    }

    fn accept(&mut self, time: u64) {
        let [last, second, third] = self.recent;
        self.recent = [time, last, second];
        if self.family != Some(Family::Ts1000) {
            self.ts2068.push(u32::try_from(time - last).unwrap_or(u32::MAX), time);
        }
        self.level = !self.level;
        let is_burst = match self.family {
            Some(family) => family == Family::Ts1000 && !self.level,
            None => time - last < LONGEST_IN_A_BURST,
        };
        if is_burst {
            self.ts1000.push(last..time);
        }
        let pair = time - second;
        if (DATA_PAIRS.end..LONGEST_PAIR).contains(&pair) {
            return;
        }
        let alike = |a: u64, b: u64| a.abs_diff(b) <= a / 5;
        let is_steady = DATA_PAIRS.contains(&pair)
            && (alike(time - last, last - second)
                || alike(last - second, second - third)
                || alike(time - last, second - third));
        self.streak = if is_steady { self.streak.saturating_add(1) } else { 0 };
        self.steady_pulses += u32::from(self.streak >= STEADY);
        if self.steady_pulses == STEADY_PULSES_PER_MARK {
            self.steady_pulses = 0;
            self.marks.push(time);
        }
    }

    pub fn finish(mut self) -> Heard {
        if let Some(pending) = self.pending {
            self.accept(pending);
        }
        self.ts2068.push(u32::MAX, self.recent[0] + u64::from(u32::MAX));
        self.ts2068.end_block();
        self.ts1000.finish();
        let mut heard = Heard { found: self.ts2068.found, marks: self.marks };
        let third = |times: &Range<u64>| (times.end - times.start) / 3;
        let marks = self
            .ts1000
            .unread
            .iter()
            .flat_map(|times| [times.start + third(times), times.end - third(times)])
            .collect();
        heard.merge(Heard { found: self.ts1000.found, marks });
        heard
    }
}

impl Heard {
    /// Adds another hearing, keeping the better reading of each block.
    pub fn merge(&mut self, other: Self) {
        let mut old = std::mem::take(&mut self.found).into_iter().peekable();
        let mut new = other.found.into_iter().peekable();
        loop {
            let next_new = new.peek().map_or(u64::MAX, |found| found.start);
            let Some(next) = old.next_if(|found| found.start <= next_new).or_else(|| new.next()) else { break };
            match self.found.last_mut().filter(|last| next.start < last.end) {
                Some(last) if next.beats(last) => *last = next,
                Some(_) => {}
                None => self.found.push(next),
            }
        }
        if other.marks.len() > self.marks.len() {
            self.marks = other.marks;
        }
    }

    /// How much steady signal there was.
    pub fn steadiness(&self) -> usize {
        self.marks.len()
    }

    /// Whose tape it is, once an undamaged block has shown that.
    pub fn family(&self) -> Option<Family> {
        let block = &self.found.iter().find(|found| found.is_sound())?.block;
        Some(if block.ts1000_program().is_some() { Family::Ts1000 } else { Family::Ts2068 })
    }

    /// The times before, between and after the blocks.
    fn gap(&self, index: usize) -> Range<u64> {
        let start = index.checked_sub(1).map_or(0, |before| self.found[before].end);
        start..self.found.get(index).map_or(u64::MAX, |found| found.start).max(start)
    }

    fn has_signal(&self, gap: &Range<u64>) -> bool {
        let before = |time| self.marks.partition_point(|&mark| mark <= time);
        before(gap.end) - before(gap.start) >= 2
    }

    /// Whether every block is undamaged and nothing else was heard.
    pub fn is_perfect(&self) -> bool {
        let all_sound = !self.found.is_empty() && self.found.iter().all(Found::is_sound);
        all_sound && !(0..=self.found.len()).any(|index| self.has_signal(&self.gap(index)))
    }

    /// The blocks, with pieces of `whole` wherever there is signal between them.
    pub fn assemble(&self, whole: &Signal) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut cutter = Cutter { whole, run: 0, time: 0, level: false };
        for index in 0..=self.found.len() {
            let gap = self.gap(index);
            let is_kept = self.has_signal(&gap);
            if let Some(Found { block, .. }) = index.checked_sub(1).map(|before| &self.found[before]) {
                let step = u64::from(50 * MILLISECOND);
                let pause = match gap.end {
                    _ if is_kept => 0,
                    u64::MAX => 20 * step,
                    end => ((end - gap.start).min(LONGEST_PAUSE) + step / 2) / step * step,
                };
                let paused = block.signal().map(|signal| Signal { pause: pause as u32, ..signal.clone() });
                blocks.extend(paused.map(|signal| Block::from(signal).damaged(block.damage())));
            }
            if is_kept {
                blocks.push(cutter.cut(gap).into());
            }
        }
        blocks
    }
}

/// Cuts pieces, in order of time, out of a signal that is all samples or all single pulses.
struct Cutter<'a> {
    whole: &'a Signal,
    run: usize,
    time: u64,
    level: bool,
}

impl Cutter<'_> {
    fn cut(&mut self, times: Range<u64>) -> Signal {
        let pause = if times.end == u64::MAX { self.whole.pause } else { 0 };
        if let Some(period) = self.whole.sample_period() {
            let bytes = &self.whole.bytes;
            let byte = |time: u64| time.div_ceil(8 * u64::from(period.max(1))).min(bytes.len() as u64) as usize;
            return Signal::samples(period, bytes[byte(times.start)..byte(times.end)].to_vec(), pause);
        }
        let mut lead = Vec::new();
        while let Some(run) = self.whole.lead.get(self.run).filter(|_| self.time < times.end) {
            self.level = run.edge.apply(self.level);
            if self.time >= times.start {
                lead.push(if lead.is_empty() { Run::level(run.length, self.level) } else { *run });
            }
            (self.run, self.time) = (self.run + 1, self.time + u64::from(run.length));
        }
        Signal { lead, pause, ..Signal::default() }
    }
}
