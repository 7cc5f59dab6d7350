//! Plays a program unattended, to find where it fails.

mod action;
mod answers;
mod blame;
mod clock;
mod evidence;
mod game;
mod hints;
mod mishap;
mod noise;
mod novelty;
mod outcome;
mod places;
mod plans;
mod program;
mod prompt;
mod search;
mod shorten;
mod starts;
mod tree;
mod turn;

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use blame::{Judge, Verdict};
use clock::{Clock, SECOND};
use game::Game;
use mishap::Kind;
pub use noise::is_noise;
pub use outcome::{Blame, Fault, Outcome};
use program::Coverage;
use search::Search;
use tsplay_engine::Readers;
use tsplay_engine::game::Origin;
use tsplay_engine::jobs::{JobStep, Need};
use tsplay_machine::{Rom, Roms};
use tsplay_media::error::Result;

/// How to play.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The same seed gives the same result.
    pub seed: u64,
    /// How long to go on, where 1 is a few seconds of a computer's time.
    pub effort: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 1, effort: 1.0 }
    }
}

/// The most work that the search may take at an effort of 1. The verdicts may take half as much again.
const BUDGET: f64 = 1500.0 * SECOND;
/// More would not be read.
const MOST_FAULTS: usize = 20;
const MOST_OF_ANSWERS: usize = 6;

/// A playtest, in steps.
pub struct Playtest {
    play: Pin<Box<dyn Future<Output = Result<Outcome>>>>,
    clock: Rc<Clock>,
    budget: f64,
}

impl Playtest {
    /// Begins at the program's start.
    pub fn new(origin: &Origin, roms: &Roms, readers: Readers, settings: Settings) -> Self {
        let clock = Rc::new(Clock::default());
        let play = Box::pin(play(origin.clone(), roms.clone(), readers, settings, clock.clone()));
        Self { play, clock, budget: BUDGET * settings.effort }
    }

    /// Does a few milliseconds of the work. Gives the result, or else how far it has come or which ROM it needs.
    pub fn step(&mut self) -> Result<Result<Outcome, JobStep>> {
        match self.play.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => outcome.map(Ok),
            Poll::Pending => {
                let progress = || JobStep::working((self.clock.work() / self.budget).min(0.99));
                Ok(Err(self.clock.need.take().unwrap_or_else(progress)))
            }
        }
    }

    /// Answers a [`JobStep::Needs`]. None says that the ROM cannot be had.
    pub fn supply(&mut self, rom: Option<Vec<u8>>) {
        self.clock.supplied.replace(rom);
    }

    /// Does every step, calling `fetch_rom` for each ROM that is lacking.
    pub fn run(mut self, mut fetch_rom: impl FnMut(Rom) -> Option<Vec<u8>>) -> Result<Outcome> {
        loop {
            match self.step()? {
                Ok(outcome) => return Ok(outcome),
                Err(JobStep::Needs { what: Need::Rom, key }) => {
                    self.supply(Rom::ALL.into_iter().find(|rom| rom.file_name() == key).and_then(&mut fetch_rom))
                }
                Err(_) => {}
            }
        }
    }
}

async fn play(origin: Origin, roms: Roms, readers: Readers, settings: Settings, clock: Rc<Clock>) -> Result<Outcome> {
    let budget = BUDGET * settings.effort;
    let mut search = Search::new(Game::new(origin.opened.session.clone(), clock), settings.seed, budget);
    search.run(budget).await;

    let (mut outcome, mut of_answers) = (Outcome::default(), 0);
    for mishap in search.game.mishaps.all(&search.game.tree) {
        let is_spoilt = search.game.tree[search.game.mishaps.way_to(mishap)].is_spoilt;
        let is_late = search.game.clock.work() > 1.5 * budget && outcome.faults.len() > of_answers;
        if is_late || outcome.faults.len() >= MOST_FAULTS || is_spoilt && of_answers >= MOST_OF_ANSWERS {
            outcome.left_out += 1;
            continue;
        }
        let verdict = Judge { search: &mut search, origin: &origin, roms: &roms, readers }.verdict(mishap).await?;
        match verdict {
            Some(Verdict { cause: Blame::Answer, .. }) if of_answers >= MOST_OF_ANSWERS => outcome.left_out += 1,
            Some(verdict) => {
                of_answers += usize::from(verdict.cause == Blame::Answer);
                outcome.noise |= mishap.0 == Kind::Noise && verdict.cause != Blame::Answer;
                outcome.faults.push(evidence::fault(&mut search.game, mishap.0, verdict, &origin, &roms).await?);
            }
            None => {}
        }
    }
    outcome.faults.sort_by(|one, other| one.cause.cmp(&other.cause).then(one.seconds.total_cmp(&other.seconds)));
    let Coverage { statements, reached, unreached } = search.game.programs.coverage();
    let needs_tape = search.game.mishaps.needs_tape.into_iter().collect();
    Ok(Outcome { statements, reached, unreached, needs_tape, seconds: search.game.seconds.round(), ..outcome })
}
