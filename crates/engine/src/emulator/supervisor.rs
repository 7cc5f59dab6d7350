//! How a debugger or a replay is handed to an emulator, which knows neither.

use tsplay_machine::Stop;
use tsplay_media::error::Result;
use tsplay_media::time::Tstates;

use super::Emulator;
use crate::assist::Session;
use crate::game::Game;
use crate::readers::Readers;

/// Who is in charge of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// The visitor.
    Visitor,
    /// The visitor, with a debugger watching.
    Debugging {
        /// Whether it holds the machine still.
        is_stopped: bool,
    },
    /// A replay, until the visitor presses something.
    Replaying {
        /// Whether it can go no further.
        is_stopped: bool,
    },
}

impl Control {
    /// Whether a run would get nowhere.
    pub fn is_stopped(self) -> bool {
        matches!(self, Self::Debugging { is_stopped: true } | Self::Replaying { is_stopped: true })
    }
}

/// Something that may run the machine in its own way. `()` never does.
pub trait Supervisor: Default + Sized {
    /// For the files that it can play.
    const READERS: Readers = Readers::COMMON;

    /// Who is in charge now.
    fn control(&self) -> Control {
        Control::Visitor
    }

    /// Runs towards a time within the present frame.
    fn run(emulator: &mut Emulator<Self>, until: Tstates) -> Stop {
        emulator.game.session.run_until(until, &mut emulator.picture);
        Stop::TimeReached
    }

    /// Sees a game that is about to be played. If it fails, nothing changes.
    fn admit(&mut self, _game: &mut Game) -> Result<()> {
        Ok(())
    }

    /// The visitor wants the machine.
    fn take_over(&mut self, _session: &mut Session) {}

    /// The session has been replaced by another moment.
    fn note_jump(&mut self) {}
}

impl Supervisor for () {}
