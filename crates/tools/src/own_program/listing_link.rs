//! Makes a `#basic=` link of the program in memory, and tries it before it is given out.

use tsplay_basic::{lines, list_for_editing};
use tsplay_engine::Readers;
use tsplay_engine::assist::start::{Boots, Progress};
use tsplay_engine::assist::{Session, Status};
use tsplay_engine::contents::Options;
use tsplay_engine::game::Opening;
use tsplay_engine::game::copy::{self, PackedGame};
use tsplay_engine::jobs::{Job, JobStep};
use tsplay_formats::fragment::pack_text;
use tsplay_machine::Roms;
use tsplay_machine::video::Picture;
use tsplay_media::error::{Error, Result};

use super::{Kinship, in_memory, kinship, medium, original_file};

const FRAMES_IN_A_STEP: u32 = 60;
const STEPS_TRIED: u32 = 5;

/// Gives the link's value as ASCII. It fails if the lines do not work by themselves.
pub struct ListingLink {
    text: String,
    roms: Roms,
    boots: Boots,
    opening: Opening,
    trial: Option<Session>,
    steps: u32,
}

fn needs_more() -> Error {
    Error::unsupported("The lines do not run by themselves.")
}

impl ListingLink {
    /// Begins on the bytes of [`Game::pack_present`](tsplay_engine::game::Game::pack_present).
    pub fn new(copy: &[u8], readers: Readers) -> Result<Self> {
        let (game, roms) = copy::from_bytes::<PackedGame>(copy)?.unpack(readers)?;
        let (mut program, files) = (in_memory(&game), medium(&game).files());
        if kinship(&game) != Kinship::Other {
            // Any other file on its tape may be wanted later than a trial would show.
            let file = original_file(&game, &files).filter(|_| files.len() == 1).ok_or_else(needs_more)?;
            let [old, variables] = file.basic().unwrap_or_default();
            // One that starts at its first line should do so still, if a line has been added before that.
            let first = lines(old, program.dialect).next().map(|(line, _)| line);
            (program.autostart, program.variables) =
                (file.autostart.filter(|&line| Some(line) > first), variables.into());
        }
        let (text, config) = (list_for_editing(&program), game.machine().config());
        let (machine, hz, memory) = (Some(config.model), Some(config.hz), Some(config.memory));
        let (low_ram, rom) = (Some(config.low_ram), game.machine().replacement().cloned());
        let options = Options { machine, hz, memory, low_ram, rom, ..Options::default() };
        let opening = Opening::new(Some(text.clone().into_bytes()), options, readers)?;
        Ok(Self { text, roms, boots: Boots::new(readers.boards), opening, trial: None, steps: 0 })
    }
}

impl Job for ListingLink {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        let Some(session) = &mut self.trial else {
            match self.opening.step(&self.roms, &mut self.boots)? {
                Progress::Ready(opened) => self.trial = Some(opened.started(&[])),
                Progress::NeedsRom(rom) => self.opening.do_without(rom),
                Progress::Working(..) => {}
            }
            return Ok(JobStep::working(0.0));
        };
        let mut picture = Picture::default();
        (0..FRAMES_IN_A_STEP).for_each(|_| session.run_frame(&mut picture));
        if matches!(session.activity(false).status, Status::Error | Status::Crashed | Status::NeedsTape) {
            return Err(needs_more());
        }
        self.steps += 1;
        if self.steps < STEPS_TRIED {
            return Ok(JobStep::working(f64::from(self.steps) / f64::from(STEPS_TRIED)));
        }
        outputs.push(pack_text(&self.text).into_bytes());
        Ok(JobStep::done())
    }
}
