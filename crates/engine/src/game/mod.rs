//! One program in play: what it was opened from, where it has got to, and its past.

pub mod copy;
mod disks;
mod label;
mod offers;
mod opening;
mod unused_options;

use std::sync::Arc;

pub use disks::{DosError, disk_files_as_tape};
pub use label::{Label, fingerprint};
pub use offers::TapeChoice;
pub use opening::Opening;
use tsplay_formats::szx;
use tsplay_machine::{Boards, Input, Machine, Roms};
use tsplay_media::error::Result;
use tsplay_media::time::Tstates;

use crate::assist::Session;
use crate::assist::start::Opened;
use crate::contents::{Options, Plan};
use crate::history::{Rewind, SavedState};

const MOST_LOGGED: usize = 1 << 16;

/// Inputs with their times, oldest first.
pub type Log = [(Tstates, Input)];

/// What a game was opened from.
#[derive(Clone)]
pub struct Origin {
    /// The file, and the machine as it was about to start.
    pub opened: Arc<Opened>,
    /// For a restored state, which has no start yet: the options with which to look for one on Restart.
    unplanned: Option<Options>,
    /// How it was started.
    pub plan: Plan,
    /// What a page calls it.
    pub label: Label,
}

impl Origin {
    /// For a program whose start is known.
    pub fn new(opened: Arc<Opened>, plan: Plan, label: Label) -> Self {
        Self { opened, unplanned: None, plan, label }
    }
}

/// A program, and where it has got to.
pub struct Game {
    /// What it was opened from.
    pub origin: Origin,
    /// The present.
    pub session: Session,
    /// The inputs so far. At least the newest 32,768 are kept; call [`Game::take_log`] first.
    pub log: Vec<(Tstates, Input)>,
    /// The last minute.
    pub rewind: Rewind,
    /// For a replay that has just been opened: what the supervisor is to play.
    pub replay: Option<Vec<u8>>,
    /// The moment from which the log runs.
    start: Session,
    /// The time that scripts have waited for loads.
    pub(crate) loaded: Tstates,
}

impl Game {
    /// One that goes on from a session, with no past.
    pub fn new(origin: Origin, session: Session) -> Self {
        let (start, rewind) = (session.clone(), Rewind::default());
        Self { origin, session, log: Vec::new(), rewind, replay: None, start, loaded: 0 }
    }

    /// No program, and a machine that is switched off.
    pub(crate) fn nothing(boards: Boards) -> Self {
        let opened = Arc::new(Opened::nothing(boards));
        let (plan, session) = (opened.contents.plan.clone(), opened.session.clone());
        Self::new(Origin::new(opened, plan, Label::default()), session)
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        self.session.machine()
    }

    /// T-states in a second.
    pub fn second(&self) -> Tstates {
        self.machine().config().clock_hz().into()
    }

    /// A time on the machine's clock, in seconds.
    pub fn seconds_at(&self, time: Tstates) -> f64 {
        time as f64 / self.second() as f64
    }

    /// Undoes [`Game::seconds_at`].
    pub fn time_at(&self, seconds: f64) -> Tstates {
        (seconds * self.second() as f64).round() as Tstates
    }

    /// Whether the deck holds some other tape than the program's own.
    pub fn has_other_tape(&self) -> bool {
        let own = self.origin.opened.contents.medium.tape().map(Arc::as_ptr);
        self.machine().deck().tape().is_some_and(|tape| Some(Arc::as_ptr(tape)) != own)
    }

    /// When the visitor first saw it.
    pub fn start_time(&self) -> Tstates {
        self.start.machine().now()
    }

    /// Brings the log up to date.
    pub fn take_log(&mut self) {
        self.log.extend(self.session.drain_log());
        if self.log.len() > MOST_LOGGED {
            self.log.drain(..MOST_LOGGED / 2);
        }
    }

    /// The nearest copy before a time, or else the oldest that the log reaches back to; and the inputs since then.
    pub fn moment_before(&mut self, time: Tstates) -> (&Session, &Log) {
        self.take_log();
        // Before the fast-forward the screen is blank, and the state is smaller. But a disk's saved files arrive in
        // that time, and a replay should begin with them in place.
        let opened = Some(&self.origin.opened.session).filter(|_| self.machine().disk().is_none());
        let copies = opened.into_iter().chain([&self.start]).chain(self.rewind.points());
        let mut copies = copies.filter_map(|copy| Some((copy, self.session.inputs_since(copy, &self.log)?)));
        let oldest = copies.next();
        copies.rfind(|(copy, _)| copy.machine().now() <= time).or(oldest).unwrap_or((&self.session, &[]))
    }

    /// The time in seconds from which the game can be replayed: when it started, or when a state was last restored.
    pub fn earliest_seconds(&mut self) -> f64 {
        let time = self.moment_before(0).0.machine().now();
        self.seconds_at(time)
    }

    /// How many seconds ago each moment that rewind has was, oldest first.
    pub fn rewind_points(&self) -> Vec<f64> {
        let now = self.machine().now();
        self.rewind.points().iter().map(|point| self.seconds_at(now - point.machine().now())).collect()
    }

    /// Goes back to one of those moments, and forgets the later ones.
    pub(crate) fn rewind_to(&mut self, index: usize) {
        if let Some(session) = self.rewind.go_back(index) {
            self.go_back_to(session);
        }
    }

    /// The same for any earlier moment of this game.
    pub(crate) fn go_back_to(&mut self, mut session: Session) {
        self.rewind.forget_after(session.machine().now());
        self.take_log();
        session.drain_log();
        // An input at the very time of the copy may have come before it or after, so times cannot tell.
        let undone = self.session.inputs_applied() - session.inputs_applied();
        self.log.truncate(self.log.len().saturating_sub(undone as usize));
        self.session.jump_to(session);
        // The keys that were down then are not down now.
        self.session.release_all();
    }

    /// A state's file, with the program inside it.
    pub fn save_state(&self) -> Result<Vec<u8>> {
        SavedState::to_file(&self.origin.opened, &self.session)
    }

    /// The value of a `#state=` link: this moment, less whatever the opened file can supply.
    pub fn pack_moment(&self, roms: &Roms) -> Result<String> {
        SavedState::to_link(&self.origin.opened, &self.session, roms)
    }

    /// A snapshot that other emulators can open.
    pub fn export_szx(&self) -> Result<Vec<u8>> {
        Ok(szx::write(&self.machine().to_snapshot()?))
    }
}
