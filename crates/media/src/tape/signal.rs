//! One description that fits every kind of tape signal, and the cursor that turns it into pulses.

use super::timing::{self, MILLISECOND};
use crate::saved::saved_as;
/// What the level does as a pulse begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edge {
    /// It changes.
    #[default]
    Toggle,
    /// It stays as it is.
    Hold,
    /// It becomes low.
    Low,
    /// It becomes high.
    High,
}

impl Edge {
    /// The edge that forces a level.
    pub fn to(high: bool) -> Self {
        if high { Self::High } else { Self::Low }
    }

    pub fn apply(self, level: bool) -> bool {
        match self {
            Self::Toggle => !level,
            Self::Hold => level,
            Self::Low => false,
            Self::High => true,
        }
    }
}

/// A stretch of one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulse {
    /// In tape clocks; see [`timing::TAPE_HZ`].
    pub length: u32,
    /// True for high.
    pub level: bool,
}

/// Pulses of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// In tape clocks.
    pub length: u32,
    /// How many.
    pub count: u16,
    /// How each of them begins.
    pub edge: Edge,
}

impl Run {
    /// What comes before a TS1000 program, so that the ROM is listening when the name starts.
    pub const TS1000_SILENCE: Self = Self { length: 1000 * MILLISECOND, count: 1, edge: Edge::Low };

    /// Takes no time, and makes the next change of level go to `high`.
    pub fn next_is(high: bool) -> Self {
        Self::level(0, !high)
    }

    /// Pulses that each begin with a change of level.
    pub fn tone(length: u32, count: u16) -> Self {
        Self { length, count, edge: Edge::Toggle }
    }

    /// One pulse at a given level.
    pub fn level(length: u32, high: bool) -> Self {
        Self { length, count: 1, edge: Edge::to(high) }
    }
}

/// The pulses that stand for one value in a stream of data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// How the first pulse begins. The others toggle.
    pub edge: Edge,
    /// In tape clocks.
    pub pulses: Vec<u32>,
}

/// Runs of pulses, then data, then a last pulse, then a pause. Any part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signal {
    /// The pilot tone and sync, or all of a block that has no data.
    pub lead: Vec<Run>,
    /// The alphabet of the data. Its size sets how many bits make a symbol.
    pub symbols: Vec<Symbol>,
    /// The data, high bit first.
    pub bytes: Vec<u8>,
    /// How many symbols of the data are played.
    pub count: u32,
    /// A pulse after the data, or 0.
    pub tail: u32,
    /// The silence at the end, in tape clocks.
    pub pause: u32,
}

/// The parts of a [`Signal`], in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd)]
pub(super) enum Part {
    #[default]
    Lead,
    Data,
    Tail,
    Pause,
    Done,
}

saved_as!(enum Part => Part { Lead, Data, Tail, Pause, Done });

/// The next pulse of a signal. `part` moves on only when its last pulse is over, so it tells what is being heard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub part: Part,
    item: u32,
    pulse: u32,
}

saved_as!(struct Place => Place { part, item, pulse });

impl Place {
    pub fn start_of(part: Part) -> Self {
        Self { part, item: 0, pulse: 0 }
    }

    fn next_item(&mut self) {
        self.item += 1;
        self.pulse = 0;
    }
}

impl Signal {
    /// Bytes after a lead, with two equal pulses for each bit.
    pub fn data(lead: Vec<Run>, [zero, one]: [u32; 2], bytes: Vec<u8>, pause: u32) -> Self {
        let symbol = |length| Symbol { edge: Edge::Toggle, pulses: vec![length; 2] };
        Self::of_bits(lead, [symbol(zero), symbol(one)], bytes, pause)
    }

    /// A block as the 2068's ROM saves it. The bytes include the flag and the checksum.
    pub fn standard(bytes: Vec<u8>, pause: u32) -> Self {
        let pilot = Run::tone(timing::PILOT, timing::pilot_count(bytes.first().copied().unwrap_or(0)));
        let lead = vec![pilot, Run::tone(timing::SYNC[0], 1), Run::tone(timing::SYNC[1], 1)];
        Self::data(lead, [timing::ZERO, timing::ONE], bytes, pause)
    }

    /// A name and a program as the TS1000's ROM saves them, between silences.
    pub fn ts1000(bytes: Vec<u8>) -> Self {
        let symbols = timing::TS1000_BURSTS.map(|bursts| {
            let mut pulses = timing::TS1000_PULSE.repeat(bursts);
            pulses[2 * bursts - 1] = timing::TS1000_GAP;
            Symbol { edge: Edge::High, pulses }
        });
        Self::of_bits(vec![Run::TS1000_SILENCE], symbols, bytes, 2000 * MILLISECOND)
    }

    /// A recording with one bit for each sample, which lasts `period` tape clocks.
    pub fn samples(period: u32, bytes: Vec<u8>, pause: u32) -> Self {
        let symbol = |edge| Symbol { edge, pulses: vec![period] };
        Self::of_bits(Vec::new(), [symbol(Edge::Low), symbol(Edge::High)], bytes, pause)
    }

    /// Bytes after a lead, with any pulses for a 0 and for a 1.
    pub fn of_bits(lead: Vec<Run>, symbols: [Symbol; 2], bytes: Vec<u8>, pause: u32) -> Self {
        let count = u32::try_from(bytes.len() as u64 * 8).unwrap_or(u32::MAX);
        Self { lead, symbols: symbols.into(), bytes, count, tail: 0, pause }
    }

    /// How many bits choose among so many symbols.
    pub fn bits_for(symbols: usize) -> u32 {
        symbols.next_power_of_two().trailing_zeros()
    }

    /// The length of each pulse of a 0 and of a 1, if a bit is two equal pulses.
    pub fn bit_lengths(&self) -> Option<[u32; 2]> {
        let length = |symbol: &Symbol| match symbol.pulses[..] {
            [first, second] if first == second && symbol.edge == Edge::Toggle => Some(first),
            _ => None,
        };
        let [zero, one] = &self.symbols[..] else { return None };
        Some([length(zero)?, length(one)?])
    }

    /// The length of a sample, if this is a recording with one bit for each.
    pub fn sample_period(&self) -> Option<u32> {
        let [low, high] = &self.symbols[..] else { return None };
        let sampled = low.edge == Edge::Low && high.edge == Edge::High && low.pulses == high.pulses;
        (sampled && low.pulses.len() == 1).then(|| low.pulses[0])
    }

    /// The pulses, after a low level.
    pub fn pulses(&self) -> impl Iterator<Item = Pulse> {
        let (mut place, mut level) = (Place::default(), false);
        std::iter::from_fn(move || {
            let (length, edge) = self.next(&mut place, Edge::Toggle)?;
            level = edge.apply(level);
            Some(Pulse { length, level })
        })
    }

    /// The whole bytes that are played, if each symbol is one bit.
    pub(super) fn whole_bytes(&self) -> &[u8] {
        &self.bytes[..self.bytes.len().min(self.count as usize / 8)]
    }

    /// Which symbol comes at this index of the data.
    fn value(&self, index: u32) -> usize {
        let bits = u64::from(Self::bits_for(self.symbols.len()).min(8));
        let first = u64::from(index) * bits;
        let byte = |offset| u32::from(self.bytes.get((first / 8) as usize + offset).copied().unwrap_or(0));
        (((byte(0) << 8 | byte(1)) << (first % 8) & 0xFFFF) >> (16 - bits)) as usize
    }

    /// The length in tape clocks, and the number of pulses.
    pub(super) fn measure(&self) -> (u64, u64) {
        let mut uses = vec![0u64; self.symbols.len()];
        let mut counted = 0;
        if let [zeros, ones] = &mut uses[..] {
            counted = self.whole_bytes().len() as u32 * 8;
            *ones = self.whole_bytes().iter().map(|byte| u64::from(byte.count_ones())).sum();
            *zeros = u64::from(counted) - *ones;
        }
        for index in counted..self.count {
            if let Some(uses) = uses.get_mut(self.value(index)) {
                *uses += 1;
            }
        }
        let (mut clocks, mut pulses) = (u64::from(self.tail) + u64::from(self.pause), 0);
        for run in &self.lead {
            clocks = clocks.saturating_add(u64::from(run.length) * u64::from(run.count));
            pulses += u64::from(run.count);
        }
        for (symbol, uses) in self.symbols.iter().zip(uses) {
            clocks = clocks.saturating_add(uses * symbol.pulses.iter().map(|&length| u64::from(length)).sum::<u64>());
            pulses += uses * symbol.pulses.len().max(1) as u64;
        }
        (clocks, pulses)
    }

    /// The next pulse's length and edge. Each call does a bounded amount of work, so an empty run or symbol comes
    /// out as a pulse of no length. `rest` is how the pause begins.
    pub(super) fn next(&self, place: &mut Place, rest: Edge) -> Option<(u32, Edge)> {
        const NOTHING: Option<(u32, Edge)> = Some((0, Edge::Hold));
        if place.part == Part::Lead {
            if let Some(run) = self.lead.get(place.item as usize) {
                place.pulse = place.pulse.saturating_add(1);
                if place.pulse >= u32::from(run.count) {
                    place.next_item();
                }
                return if run.count == 0 { NOTHING } else { Some((run.length, run.edge)) };
            }
            *place = Place::start_of(Part::Data);
        }
        if place.part == Part::Data {
            if place.item < self.count {
                let index = place.pulse as usize;
                let symbol = self.symbols.get(self.value(place.item)).filter(|symbol| index < symbol.pulses.len());
                let Some(symbol) = symbol else {
                    place.next_item();
                    return NOTHING;
                };
                place.pulse += 1;
                if index + 1 == symbol.pulses.len() {
                    place.next_item();
                }
                return Some((symbol.pulses[index], if index == 0 { symbol.edge } else { Edge::Toggle }));
            }
            *place = Place::start_of(Part::Tail);
            if self.tail > 0 {
                return Some((self.tail, Edge::Toggle));
            }
        }
        let pause_is_due = place.part < Part::Done && self.pause > 0;
        *place = Place::start_of(Part::Done);
        pause_is_due.then_some((self.pause, rest))
    }
}
