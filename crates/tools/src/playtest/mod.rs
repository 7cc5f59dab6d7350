//! Plays a program unattended, to find where it fails.

mod outcome;

pub use outcome::{Blame, Fault, Outcome};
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

/// A playtest, in steps.
pub struct Playtest {}

impl Playtest {
    /// Begins at the program's start.
    pub fn new(_origin: &Origin, _roms: &Roms, _readers: Readers, _settings: Settings) -> Self {
        Self {}
    }

    /// Does a few milliseconds of the work. Gives the result, or else how far it has come or which ROM it needs.
    pub fn step(&mut self) -> Result<Result<Outcome, JobStep>> {
        Ok(Ok(Outcome::default()))
    }

    /// Answers a [`JobStep::Needs`]. None says that the ROM cannot be had.
    pub fn supply(&mut self, _rom: Option<Vec<u8>>) {}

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
