//! Loads a tape into a copy of the machine, to learn when a real one would not be listening.
//!
//! A tape image seldom has the gaps that its cassette had, and only running a loader shows whether it asks a question.

use std::collections::BTreeMap;
use std::sync::Arc;

use tsplay_engine::assist::start::Boots;
use tsplay_engine::assist::{Session, Status};
use tsplay_engine::game::Game;
use tsplay_machine::video::Picture;
use tsplay_machine::{Input, Roms};
use tsplay_media::error::Result;
use tsplay_media::tape::Tape;

use super::steps::Target;
use crate::READERS;

const FRAMES_IN_A_STEP: u32 = 20;
/// A machine that is busy for longer than this gets a stop.
const LONGEST_WAIT_MS: u64 = 20_000;
/// A pilot tone covers a wait that is shorter than this.
const SHORTEST_WAIT_MS: u64 = 400;
/// How long a TS1000's editor may take over a line, during which it seems to be waiting.
const EDITOR_MS: u64 = 2000;
/// A TS1000 has no pilot tone, and knows the start of a program by the silence before it.
const TS1000_SILENCE_MS: u64 = 2000;
/// A PAUSE is a fifth longer on a machine made for 50 Hz.
const WAIT_PERCENT: u64 = 125;
/// How far the tape may run into a block after its loader has stopped listening.
const OVERRUN_MS: u64 = 500;
/// How long the ROM may take to show that it has passed over the last file, and still wants one.
const LAST_LOOK_MS: u64 = 1000;
/// No loader of its own takes longer to fill 48K, and the ROM's is instant here.
const LONGEST_REHEARSAL_MS: u64 = 10 * 60_000;

/// What a block needs before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    Milliseconds(u64),
    Stop,
}

/// What was learnt.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    /// The blocks before this were loaded. Of the rest nothing is known.
    pub reached: usize,
    pub gaps: BTreeMap<usize, Gap>,
}

pub(super) struct Rehearsal {
    session: Session,
    picture: Picture,
    tape: Arc<Tape>,
    /// Where other programs begin.
    programs: Vec<usize>,
    /// What is typed when the machine first comes back to its prompt.
    start: Option<String>,
    findings: Findings,
    /// For how long no loader has listened, since the last block or the last key.
    idle_ms: u64,
    total_ms: u64,
    has_begun: bool,
}

impl Rehearsal {
    pub fn new(tape: Arc<Tape>, programs: Vec<usize>, target: &Target, game: &Game, roms: &Roms) -> Result<Self> {
        let cartridge = game.origin.opened.side_cartridge.as_ref();
        let (mut session, _) = Boots::new(READERS.boards).boot(game.machine().config(), roms, cartridge, true)?;
        session.apply(Input::Tape(Some(tape.clone())));
        target.load.iter().for_each(|load| session.command(load.clone()));
        let (picture, findings, idle_ms, total_ms, has_begun) = Default::default();
        let start = target.start.clone();
        Ok(Self { session, picture, tape, programs, start, findings, idle_ms, total_ms, has_begun })
    }

    pub fn step(&mut self) -> Option<Findings> {
        self.session.drain_log();
        (0..FRAMES_IN_A_STEP).any(|_| !self.frame()).then(|| self.findings.clone())
    }

    /// The next block with something to load that the deck has not yet begun.
    fn next_block(&self) -> usize {
        let (blocks, (block, thousandths)) = (self.tape.blocks(), self.session.machine().deck().position());
        let played_ms = blocks.get(block).map_or(0, |block| block.duration_ms() * u64::from(thousandths) / 1000);
        let from = block + usize::from(played_ms > OVERRUN_MS || thousandths == 1000);
        (from..blocks.len()).find(|&index| blocks[index].is_payload()).unwrap_or(blocks.len())
    }

    /// Gives whether there is more to learn.
    fn frame(&mut self) -> bool {
        self.session.run_frame(&mut self.picture);
        let frame_ms = 1000_u64.div_ceil(self.session.machine().config().hz.into());
        let (next, status) = (self.next_block(), self.session.status(false));
        if status == Status::NeedsTape || next < self.findings.reached {
            // It may have passed over other programs, in search of a file that is not here.
            self.findings.reached = self.findings.reached.min(self.programs.first().copied().unwrap_or(usize::MAX));
            return false;
        }
        if next > self.findings.reached {
            self.has_begun = self.tape.blocks()[..next].iter().any(|block| block.is_payload());
            let least = if self.session.machine().config().model.is_ts1000() { TS1000_SILENCE_MS } else { 0 };
            if self.idle_ms + least > SHORTEST_WAIT_MS {
                let gap = Gap::Milliseconds(self.idle_ms * WAIT_PERCENT / 100 + least);
                self.findings.gaps.entry(self.findings.reached).or_insert(gap);
            }
            (self.findings.reached, self.idle_ms) = (next, 0);
        }
        let is_at_end = next == self.tape.blocks().len();
        self.total_ms += frame_ms;
        self.idle_ms += if self.session.is_loading() && !is_at_end { 0 } else { frame_ms };
        if is_at_end || self.total_ms > LONGEST_REHEARSAL_MS {
            return is_at_end && self.idle_ms < LAST_LOOK_MS;
        }
        let is_stopped = status != Status::Running && !self.session.is_typing() && self.idle_ms > EDITOR_MS;
        !(is_stopped || self.idle_ms > LONGEST_WAIT_MS) || self.prod(next, status)
    }

    /// Does what its owner would do to make it go on, once for each block. Gives whether there was something to try.
    fn prod(&mut self, next: usize, status: Status) -> bool {
        let is_again = self.findings.gaps.insert(next, Gap::Stop).is_some();
        self.idle_ms = 0;
        match status {
            _ if is_again || !self.has_begun => false,
            Status::Finished => self.start.take().map(|command| self.session.command(command)).is_some(),
            Status::Running | Status::Waiting if !self.programs.contains(&next) => {
                self.session.type_script("{ENTER}").is_ok()
            }
            _ => false,
        }
    }
}
