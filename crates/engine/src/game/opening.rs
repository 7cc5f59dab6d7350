//! From a file or a saved state to a game, and from a game to its fresh start.

use std::sync::Arc;

use tsplay_formats::state::StoredState;
use tsplay_machine::{Input, Rom, Roms};
use tsplay_media::error::Result;
use tsplay_media::saved;

use super::unused_options::GivenOptions;
use super::{Game, Label, Origin};
use crate::assist::start::CachedStart;
use crate::assist::start::{Boots, Checkpoint, Launcher, Opened, Progress};
use crate::contents::{Kind, Options};
use crate::history::Restorer;
use crate::readers::{Moment, Readers};

/// A file that is being opened, in steps of a few milliseconds.
pub struct Opening {
    readers: Readers,
    work: Work,
    clock: Option<u16>,
    given: GivenOptions,
}

enum Work {
    Launching(Box<Launcher>),
    /// With the inputs that follow, for a replay.
    Restoring(Box<Restorer>, Option<Vec<u8>>),
}

impl Opening {
    /// Begins on a file; or with none, on a machine at its prompt.
    pub fn new(mut bytes: Option<Vec<u8>>, mut options: Options, readers: Readers) -> Result<Self> {
        let (clock, link) = (options.clock, options.moment.take());
        let file = bytes.take_if(|bytes| StoredState::is_file(bytes));
        let given = if link.is_some() { GivenOptions::default() } else { GivenOptions::of(&options) };
        let work = match file.as_deref().map(Moment::File).or(link.as_deref().map(Moment::Link)) {
            None => Work::Launching(Box::new(Launcher::new(readers, bytes, options)?)),
            Some(moment) => {
                let (state, replay) = (readers.moment)(moment)?;
                Work::Restoring(Box::new(Restorer::new(readers, state, bytes, options)?), replay)
            }
        };
        Ok(Self { readers, work, clock, given })
    }

    /// Skips the search for a start, given what [`Opening::cached_start`] said of the same file and options in this build.
    pub fn use_cached_start(&mut self, cached: u32) {
        if let Work::Launching(launcher) = &mut self.work {
            launcher.cached_start = CachedStart::unpack(cached);
        }
    }

    /// Once it is ready: a number that says how the tape was started, if that is worth keeping.
    pub fn cached_start(&self) -> Option<u32> {
        match &self.work {
            Work::Launching(launcher) => launcher.cached_start.map(CachedStart::pack),
            Work::Restoring(..) => None,
        }
    }

    /// The replacement ROM that a state needs, if the options did not bring it.
    pub fn wanted_rom(&self) -> Option<&saved::ReplacementRom> {
        let Work::Restoring(restorer, _) = &self.work else { return None };
        let is_given =
            |wanted: &&saved::ReplacementRom| restorer.options.rom.iter().any(|rom| rom.id().crc == wanted.crc);
        restorer.rom.as_ref().filter(|wanted| !is_given(wanted))
    }

    /// Says that a ROM need not be asked for again.
    pub fn do_without(&mut self, rom: Rom) {
        match &mut self.work {
            Work::Launching(launcher) => launcher.do_without(rom),
            Work::Restoring(restorer, _) => restorer.do_without(rom),
        }
    }

    /// Does a few milliseconds of the work. Give what is ready to [`Opening::finish`].
    pub fn step(&mut self, roms: &Roms, boots: &mut Boots) -> Result<Progress> {
        match &mut self.work {
            Work::Launching(launcher) => launcher.step(roms, boots),
            Work::Restoring(restorer, _) => restorer.step(roms),
        }
    }

    /// Does every step, calling `fetch_rom` for each ROM that is lacking.
    pub fn run(
        &mut self,
        roms: &mut Roms,
        boots: &mut Boots,
        mut fetch_rom: impl FnMut(Rom) -> Option<Vec<u8>>,
    ) -> Result<Opened> {
        loop {
            match self.step(roms, boots)? {
                Progress::Working(..) => {}
                Progress::NeedsRom(rom) => {
                    roms.add(&fetch_rom(rom).unwrap_or_default());
                    self.do_without(rom);
                }
                Progress::Ready(opened) => return Ok(*opened),
            }
        }
    }

    /// Moments of the program's future, if it is left alone, that are known from its trial.
    pub(crate) fn take_checkpoints(&mut self) -> Vec<Checkpoint> {
        match &mut self.work {
            Work::Launching(launcher) if self.clock.is_none() => launcher.take_checkpoints(),
            _ => Vec::new(),
        }
    }

    /// The game. A disk has `disk_changes`, which are the bytes of the [`SavedFile`](crate::contents::SavedFile)s of
    /// earlier games, joined with the oldest first.
    pub fn finish(&mut self, opened: Opened, disk_changes: &[u8]) -> Result<Game> {
        let mut plan = opened.contents.plan.clone();
        let readers = self.readers;
        // A state has files of its own, and what has been saved since goes over them.
        let own = Some(opened.session.machine());
        let disk_changes = (!disk_changes.is_empty()).then(|| readers.disk_changes(own, disk_changes)).transpose()?;
        let (session, unplanned, replay) = match &mut self.work {
            Work::Launching(_) => {
                (opened.started_with(disk_changes, self.clock.map(Input::Clock).as_slice()), None, None)
            }
            Work::Restoring(restorer, replay) => {
                let step = if replay.is_some() { "Opened a replay." } else { "Restored a saved moment." };
                (plan.kind, plan.steps, plan.notice) = (Kind::State, vec![step.into()], None);
                let mut session = opened.session.clone();
                if replay.is_none() {
                    // The keys that were down then are not down now.
                    session.release_all();
                    disk_changes.into_iter().for_each(|input| session.apply(input));
                }
                (session, Some(std::mem::take(&mut restorer.options)), replay.take())
            }
        };
        self.given.warn_of_unused(&mut plan);
        let origin = Origin { opened: Arc::new(opened), unplanned, plan, label: Label::default() };
        Ok(Game { replay, ..Game::new(origin, session) })
    }
}

impl Game {
    /// After a restored state, the file has yet to be compiled and tried. This is the search that does so.
    pub fn search_for_start(&self, readers: Readers) -> Option<Result<Opening>> {
        let (options, source) = (self.origin.unplanned.clone()?, &self.origin.opened.contents.source);
        Some(Opening::new((!source.is_empty()).then(|| source.to_vec()), options, readers))
    }

    /// Whether a restart needs [`Game::search_for_start`] first.
    pub fn lacks_start(&self) -> bool {
        self.origin.unplanned.is_some()
    }

    /// The same program afresh, with a number for the ROM's frame counter and perhaps one for RND's seed.
    /// `found` is what the search for a start gave, if there was one.
    pub fn restarted(&self, found: Option<Opened>, clock: Option<u16>, seed: Option<u16>) -> Result<Game> {
        let opened = found.map_or_else(|| self.origin.opened.clone(), Arc::new);
        let chance: Vec<_> = clock.map(Input::Clock).into_iter().chain(seed.map(Input::Seed)).collect();
        let changes = self.machine().disk_changes();
        let disk_changes = (!changes.is_empty()).then(|| Input::DiskChanges(changes.into()));
        let session = opened.started_with(disk_changes, &chance);
        Ok(Game::new(Origin { opened, unplanned: None, ..self.origin.clone() }, session))
    }
}
