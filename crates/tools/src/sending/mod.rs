//! Sending a program to a real machine, as the sound of a tape.
//!
//! [`Programs`] lists what there is to send. A [`Preparation`] of one rehearses its load, and gives a [`Sending`]: the
//! steps for its owner, and the sound of each part.

mod keys;
mod parts;
mod programs;
mod rehearsal;
mod steps;

use std::sync::Arc;

pub use programs::{Programs, SendingOffer};
use serde::Serialize;
pub use steps::SendingStep;
use tsplay_engine::game::{Game, disk_files_as_tape};
use tsplay_formats::{TapeFormat, limits, read_tzx};
use tsplay_machine::{Model, Roms};
use tsplay_media::disk::changes;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Block, Tape, catalogue};

use parts::Parts;
use rehearsal::{Findings, Rehearsal};
use steps::Target;

/// What to tell the owner of the real machine.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SendingGuide {
    /// The parts, with a stop after each.
    pub parts: Vec<SendingPart>,
    /// Why it may load and yet not work.
    pub caution: Option<String>,
    /// What to try if a load fails.
    pub remedies: Vec<String>,
    /// The place among [`Programs`] of the one that follows on the tape.
    pub next: Option<usize>,
}

/// A stretch of tape that plays without a stop.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SendingPart {
    /// What is in it.
    pub label: String,
    /// How long it plays.
    pub seconds: f64,
    /// What to do, in order.
    pub steps: Vec<SendingStep>,
}

/// A program that is ready to send.
pub struct Sending {
    /// What to tell the owner.
    pub guide: SendingGuide,
    parts: Parts,
}

impl Sending {
    /// The samples of one part, between -1 and 1. They are made as they are taken.
    pub fn sound(&self, part: usize, rate: u32) -> impl Iterator<Item = f32> + use<> {
        self.parts.sound(part, rate)
    }
}

/// A program that follows on the tape: its first block, and its place among [`Programs`].
type Later = (usize, usize);

/// Finds out how a tape is to be sent, in steps of a few milliseconds.
pub struct Preparation {
    /// It begins with the program, and has no loops or jumps.
    tape: Arc<Tape>,
    target: Target,
    later: Vec<Later>,
    rehearsal: Option<Rehearsal>,
    caution: Option<&'static str>,
}

impl Preparation {
    /// For the bytes of a [`SavedFile`](tsplay_engine::contents::SavedFile).
    pub fn of_saved(bytes: &[u8], is_on_disk: bool, game: &Game, roms: &Roms) -> Result<Self> {
        let copied =
            is_on_disk.then(|| disk_files_as_tape(&changes::from_bytes(bytes)?, TapeFormat::Tzx)).transpose()?;
        Self::new(&read_tzx(copied.as_deref().unwrap_or(bytes))?, &[], game, roms)
    }

    fn new(tape: &Tape, later: &[Later], game: &Game, roms: &Roms) -> Result<Self> {
        let (tape, later) = unrolled(tape, later)?;
        let files = catalogue(&tape);
        let running = game.machine().config().model;
        let model = Model::for_tapes(tape.family()).filter(|model| model.is_ts1000() != running.is_ts1000());
        let target = Target::new(model.unwrap_or(running), files.first(), game);

        // A lone file has no place for a stop.
        let blocks_in_file = if files.iter().any(|file| file.header.is_some()) { 2 } else { 1 };
        let is_one_file = tape.blocks().iter().filter(|block| block.is_payload()).count() <= blocks_in_file;
        let is_rehearsed = model.is_none() && !is_one_file;
        let programs = later.iter().map(|&(block, _)| block).collect();
        let rehearsal =
            is_rehearsed.then(|| Rehearsal::new(tape.clone(), programs, &target, game, roms)).transpose()?;
        Ok(Self { tape, target, later, rehearsal, caution: None })
    }

    /// Does some of the work, and gives the result once there is no more.
    pub fn step(&mut self) -> Option<Sending> {
        let findings = self.rehearsal.as_mut().map_or_else(|| Some(Findings::default()), Rehearsal::step)?;
        let next = self.later.iter().find(|&&(block, _)| block >= findings.reached.max(1));
        let end = next.map_or(self.tape.blocks().len(), |&(block, _)| block);
        let whole = self.tape.part(0..end);
        let (parts, files) = (Parts::new(&whole, &findings), catalogue(&whole));
        let count = parts.count();
        let described = (0..count).map(|place| {
            let tape = parts.tape_of(place);
            let steps = self.target.steps(place, count, catalogue(&tape).first(), &files);
            SendingPart { label: parts::label(&tape), seconds: parts::seconds(&tape), steps }
        });
        let (remedies, next) = (self.target.remedies(), next.map(|&(_, place)| place));
        let caution = self.caution.map(String::from);
        Some(Sending { guide: SendingGuide { parts: described.collect(), caution, remedies, next }, parts })
    }
}

/// The blocks in the order in which they are played, and where those that were marked have gone.
fn unrolled(tape: &Tape, marks: &[Later]) -> Result<(Arc<Tape>, Vec<Later>)> {
    let (mut blocks, mut moved, mut bytes) = (Vec::<Block>::new(), Vec::new(), 0);
    for index in tape.playing_order() {
        let block = &tape.blocks()[index];
        if let Ok(mark) = marks.binary_search_by_key(&index, |&(block, _)| block) {
            moved.push((blocks.len(), marks[mark].1));
        }
        if block.signal().is_some() || parts::is_stop(block) {
            bytes += block.signal().map_or(0, |signal| signal.bytes.len() + signal.lead.len());
            blocks.push(block.clone());
        }
        if blocks.len() > limits::BLOCKS || bytes > limits::IMAGE_BYTES {
            return Err(Error::too_large("With its loops unrolled, the tape is too long to send."));
        }
    }
    if !blocks.iter().any(Block::is_payload) {
        return Err(Error::bad_input("The tape has nothing on it."));
    }
    Ok((Arc::new(Tape::new(blocks)), moved))
}
