//! Puts the debugger and the player of replays in charge of an emulator.

use tsplay_engine::assist::Session;
use tsplay_engine::game::Game;
use tsplay_engine::{Control, Readers, Supervisor};
use tsplay_machine::Stop;
use tsplay_media::error::Result;
use tsplay_media::time::Tstates;

use crate::debugging::Debuggable;
use crate::emulator::{Emulator, Tools};
use crate::readers::{READERS, READERS_WITH_CODECS};
use crate::replay::{Playback, Script};

impl Supervisor for Tools {
    const READERS: Readers = READERS_WITH_CODECS;

    fn control(&self) -> Control {
        match (self.watched(), &self.debugger) {
            (Some(replay), _) => Control::Replaying { is_stopped: replay.is_over },
            (None, Some(debugger)) => Control::Debugging {
                is_stopped: (debugger.stopped.is_some() || debugger.is_searching()) && !debugger.has_jumped,
            },
            (None, None) => Control::Visitor,
        }
    }

    fn run(emulator: &mut Emulator, until: Tstates) -> Stop {
        let Emulator { supervisor, game, picture, .. } = emulator;
        if let Some(replay) = supervisor.replay.as_mut().filter(|replay| replay.is_watched) {
            replay.run(&mut game.session, until, picture);
            let stop = if replay.is_over { Stop::Watched } else { Stop::TimeReached };
            // An open debugger catches up from the log when it is next asked anything.
            supervisor.note_jump();
            stop
        } else if supervisor.debugger.is_some() {
            emulator.debug().run(until)
        } else {
            game.session.run_until(until, picture);
            Stop::TimeReached
        }
    }

    fn admit(&mut self, game: &mut Game) -> Result<()> {
        let script = game.replay.take().map(|bytes| Script::from_bytes(&bytes)).transpose()?;
        let own_tape = game.origin.opened.contents.medium.tape();
        self.replay =
            script.map(|script| Playback::new(script, &game.session, own_tape, READERS).map(Box::new)).transpose()?;
        Ok(())
    }

    fn take_over(&mut self, session: &mut Session) {
        if let Some(replay) = self.replay.as_mut().filter(|replay| replay.is_watched) {
            replay.hand_over(session);
        }
    }

    fn note_jump(&mut self) {
        self.debugger.iter_mut().for_each(|debugger| debugger.has_jumped = true);
    }
}
