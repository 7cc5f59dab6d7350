//! A tape cut into the parts that play without a stop, and their sound.

use std::ops::Range;
use std::sync::Arc;

use tsplay_formats::sound::{MARGIN, samples};
use tsplay_media::tape::timing::{MILLISECOND, TAPE_HZ};
use tsplay_media::tape::{Block, Content, Deck, Pulse, Signal, Tape, catalogue};

use super::programs::title;
use super::rehearsal::{Findings, Gap};

/// A real machine wants all the level that a headphone socket has, and the samples are not resampled on the way.
const LEVEL: f32 = 0.95;
/// Nobody should have to wait through a longer pause at the end of a part.
const LAST_PAUSE: u32 = 1000 * MILLISECOND;

pub(super) struct Parts {
    /// They stay on one tape, with a stop after each, since the level of a pause depends on the tape's family.
    tape: Arc<Tape>,
    ranges: Vec<Range<usize>>,
}

pub(super) fn is_stop(block: &Block) -> bool {
    *block.content() == Content::Stop
}

fn is_pause(block: &Block) -> bool {
    !block.is_payload() && block.pulse_count() == 0
}

impl Parts {
    /// There is a stop wherever the tape or the rehearsal has one, and before each file that the rehearsal did not reach.
    pub fn new(tape: &Tape, findings: &Findings) -> Self {
        let payload_from = |first: usize| (first..tape.blocks().len()).find(|&index| tape.blocks()[index].is_payload());
        let mut gaps = findings.gaps.clone();
        let files = catalogue(tape).into_iter().filter_map(|file| payload_from(file.block));
        gaps.extend(files.filter(|&block| block >= findings.reached).map(|block| (block, Gap::Stop)));

        let mut blocks = Vec::new();
        for (index, block) in tape.blocks().iter().enumerate() {
            blocks.push(block.clone());
            // A gap goes before any pilot tone that is stored apart from its block.
            match block.is_payload().then(|| gaps.get(&payload_from(index + 1)?)).flatten() {
                Some(Gap::Stop) => blocks.push(Block::new(Content::Stop)),
                Some(&Gap::Milliseconds(time)) => {
                    blocks.push(Signal { pause: time as u32 * MILLISECOND, ..Signal::default() }.into());
                }
                None => {}
            }
        }
        let (mut joined, mut ranges) = (Vec::new(), Vec::new());
        for part in blocks.split(is_stop).filter(|part| part.iter().any(Block::is_payload)) {
            let start = joined.len();
            joined.extend(trimmed(part));
            ranges.push(start..joined.len());
            joined.push(Block::new(Content::Stop));
        }
        Self { tape: Arc::new(Tape::new(joined)), ranges }
    }

    pub fn count(&self) -> usize {
        self.ranges.len()
    }

    pub fn tape_of(&self, part: usize) -> Tape {
        self.tape.part(self.ranges[part].clone())
    }

    pub fn sound(&self, part: usize, rate: u32) -> impl Iterator<Item = f32> + use<> {
        let mut deck = Deck::new(TAPE_HZ);
        deck.insert(self.tape.clone());
        deck.seek(self.ranges.get(part).map_or(usize::MAX, |range| range.start));
        deck.play(0);
        let pulses = std::iter::from_fn(move || {
            let now = Some(deck.next_edge()).filter(|_| deck.is_playing())?;
            deck.advance(now, |_, _| {});
            deck.is_playing().then(|| Pulse { length: (deck.next_edge() - now) as u32, level: deck.level() })
        });
        samples(pulses, self.tape.family(), rate).map(|high| LEVEL * (2.0 * high as f32 / TAPE_HZ as f32 - 1.0))
    }
}

/// Without the silence at its ends.
fn trimmed(part: &[Block]) -> Vec<Block> {
    let mut blocks: Vec<_> = part.iter().skip_while(|block| is_pause(block)).cloned().collect();
    while blocks.pop_if(|block| is_pause(block)).is_some() {}
    if let Some(last) = blocks.last_mut()
        && let Some(signal) = last.signal()
    {
        *last = Signal { pause: signal.pause.min(LAST_PAUSE), ..signal.clone() }.into();
    }
    blocks
}

/// Its first file, and how many more there are.
pub(super) fn label(part: &Tape) -> String {
    match &catalogue(part)[..] {
        [] => "Data for its own loader".into(),
        [only] => title(only),
        [first, rest @ ..] => format!("{} and {} more", title(first), rest.len()),
    }
}

pub(super) fn seconds(part: &Tape) -> f64 {
    let clocks: f64 = part.blocks().iter().map(|block| block.clocks() as f64).sum();
    (clocks + 2.0 * f64::from(MARGIN.length)) / f64::from(TAPE_HZ)
}
