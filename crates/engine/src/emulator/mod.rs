//! One game at a time, with its picture, sound and printout.

pub mod endless_wait;
mod input;
mod printed;
mod question;
mod running;
mod supervisor;
mod switching;
mod type_ahead;

use endless_wait::EndlessWait;
pub use printed::Printed;
use serde::{Deserialize, Serialize};
pub use supervisor::{Control, Supervisor};
pub use switching::Cause;
use tsplay_machine::audio::Mixer;
use tsplay_machine::devices::DotRow;
use tsplay_machine::video::{Frame, Picture};
use tsplay_machine::{Machine, Roms};
use tsplay_media::disk::DiskChange;
use tsplay_media::error::Result;
use tsplay_media::time::Tstates;

use crate::assist::start::Boots;
use crate::assist::{Activity, EditWatcher, Session, Status};
use crate::contents::{Kind, Plan};
use crate::game::Game;
use crate::readers::Readers;

/// How the visitor likes things. None of it reaches the machine's state.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Preferences {
    /// 1 is the real machine's, and infinity is as fast as the host can go.
    pub speed: f64,
    /// Stops FLASH, and hides loading stripes.
    pub reduced_motion: bool,
    /// Whether the editor takes single-key keywords, and not words spelt out.
    pub keyword_entry: bool,
    /// Whether the last minute is kept, which takes about 13 MB.
    pub rewind: bool,
    /// Whether a wait is skipped unasked, once the screen has been read.
    pub skip_waits: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { speed: 1.0, reduced_motion: false, keyword_entry: false, rewind: true, skip_waits: false }
    }
}

/// What has happened since a player last asked.
#[derive(Default)]
pub(crate) struct News {
    pub started: Option<Cause>,
    pub has_jumped: bool,
    pub has_saved: bool,
    /// Files that were saved to the disk or erased, each as it last was.
    pub written: Vec<DiskChange>,
    pub has_begun_printing: bool,
    /// For each time that the visitor's own BASIC has gone, the last moment that had it.
    pub rescued: Vec<Session>,
}

impl News {
    pub fn is_empty(&self) -> bool {
        let has_any = self.has_jumped || self.has_saved || self.has_begun_printing;
        !has_any && self.started.is_none() && self.rescued.is_empty()
    }
}

/// A television, a computer, a tape recorder and a printer. It starts switched off.
pub struct Emulator<S = ()> {
    /// Takes effect from the next frame.
    pub preferences: Preferences,
    /// What is being played.
    pub game: Game,
    /// What is on the television.
    pub picture: Picture,
    /// Everything that the 2040 has printed.
    pub paper: Vec<DotRow>,
    /// Everything that a full-size printer has been sent.
    pub printed: Printed,
    /// Whether the program is waiting for hardware that is not here.
    pub endless_wait: EndlessWait,
    /// Whatever runs the machine in the visitor's place.
    pub supervisor: S,
    pub(crate) readers: Readers,
    pub(crate) roms: Roms,
    boots: Boots,
    pub(crate) is_on: bool,
    edit_watcher: EditWatcher,
    question: Option<question::Question>,
    pub(crate) type_ahead: type_ahead::TypeAhead,
    /// The sample rate, and whether the sound is in stereo.
    pub(crate) audio_format: Option<(u32, bool)>,
    mixer: Option<Mixer>,
    pub(crate) news: News,
}

impl<S: Supervisor> Default for Emulator<S> {
    fn default() -> Self {
        Self::new(Roms::default())
    }
}

impl<S: Supervisor> Emulator<S> {
    /// One that already has these ROMs, and reads all that its supervisor knows.
    pub fn new(roms: Roms) -> Self {
        Self::with_readers(roms, S::READERS)
    }

    /// The same, with other readers.
    pub fn with_readers(roms: Roms, readers: Readers) -> Self {
        Self {
            preferences: Preferences::default(),
            game: Game::nothing(readers.boards),
            picture: Picture::default(),
            paper: Vec::new(),
            printed: Printed::default(),
            endless_wait: EndlessWait::default(),
            supervisor: S::default(),
            readers,
            roms,
            boots: Boots::new(readers.boards),
            is_on: false,
            edit_watcher: EditWatcher::default(),
            question: None,
            type_ahead: Default::default(),
            audio_format: None,
            mixer: None,
            news: News::default(),
        }
    }

    /// Another, switched off, that shares this one's ROMs and need not repeat the boots that it has made.
    pub fn sibling(&self) -> Self {
        Self { boots: self.boots.clone(), ..Self::with_readers(self.roms.clone(), self.readers) }
    }

    /// The ROMs at hand.
    pub fn roms(&self) -> &Roms {
        &self.roms
    }

    /// What is open, and how it was started.
    pub fn plan(&self) -> &Plan {
        &self.game.origin.plan
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        self.game.machine()
    }

    /// The newest whole frame.
    pub fn frame(&self) -> &Frame {
        &self.picture.frame
    }

    /// The screen as 24 rows of text, in whatever font the program has.
    pub fn screen_text(&self) -> Vec<String> {
        self.machine().read_screen().rows()
    }

    /// A file that [`Emulator::open`] restores, with the program inside it.
    pub fn save_state(&self) -> Result<Vec<u8>> {
        self.game.save_state()
    }

    /// The value of a `#state=` link.
    pub fn pack_moment(&self) -> Result<String> {
        self.game.pack_moment(&self.roms)
    }

    /// What the machine is doing.
    pub fn activity(&self) -> Activity {
        let observed = self.machine().observed();
        let still = self.is_still() && (!self.is_recent(observed.statement_at) || self.is_recent(observed.inkey_at));
        let activity = self.game.session.activity(still && self.machine().frame_period().is_some());
        let (status, words) = match self.supervisor.control() {
            _ if !self.is_on => (Status::NoProgram, "Switched off"),
            Control::Replaying { is_stopped: true } if matches!(activity.status, Status::Error | Status::Crashed) => {
                return activity;
            }
            Control::Replaying { .. } => (activity.status, "Showing a replay"),
            Control::Debugging { is_stopped: true } => (activity.status, "Stopped in the debugger"),
            _ if self.game.origin.opened.contents.plan.kind == Kind::Screen => (Status::Finished, "Showing a picture"),
            _ if self.endless_wait.is_hung => (activity.status, "Waiting for missing hardware"),
            _ => return activity,
        };
        Activity { status, words: words.into(), ..activity }
    }

    /// FLASH or a blinking cursor changes the picture four times in 64 frames.
    pub(crate) fn is_still(&self) -> bool {
        self.picture.motion.count_ones() <= 4
    }

    pub(crate) fn is_recent(&self, time: Option<Tstates>) -> bool {
        time.is_some_and(|time| self.machine().now().saturating_sub(time) < self.game.second())
    }
}
