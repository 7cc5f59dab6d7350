//! Watching a replay, and taking from a game what a replay or a clip is made of.

use tsplay_engine::history::Rewind;
use tsplay_media::error::Result;
use tsplay_media::time::Tstates;

use crate::emulator::Emulator;
use crate::replay::{Excerpt, Form, MOST_HOURS, Playback, Recorder, ReplayView, Rerun};

/// What an emulator does with replays. Times are seconds on the machine's clock.
pub trait Replays: Sized {
    /// The past from a time on, or as much of it as there is.
    fn excerpt(&mut self, from: f64) -> Excerpt;

    /// The game so far, as a file that plays back when it is opened.
    fn save_replay(&mut self) -> Result<Vec<u8>> {
        Recorder::new(self.excerpt(0.0), Form::File, 0.0).finish()
    }

    /// How many seconds from the start of the game [`Replays::save_replay`] leaves out.
    fn seconds_left_out(&mut self) -> f64;

    /// Where the replay has got to, if that is what was opened. It plays as the machine runs, until an input takes over.
    fn replay_view(&self) -> Option<ReplayView>;

    /// Plays the rest of the replay, calling `each_frame`, and then takes over. It fails if the replay goes astray.
    fn finish_replay(&mut self, each_frame: impl FnMut(&mut Self) -> Result<()>) -> Result<()>;

    /// Works for a few milliseconds towards showing the replay at a time. True when it is there.
    fn seek_replay(&mut self, seconds: f64) -> bool;
}

impl Replays for Emulator {
    fn excerpt(&mut self, from: f64) -> Excerpt {
        // A TS1000's picture exists only as it is drawn, so a clip needs a few frames before its first.
        let time = self.game.time_at(from).saturating_sub(3 * self.machine().config().frame_length());
        let (lead_in, end) = match self.supervisor.watched() {
            Some(replay) => (replay.rerun(time), replay.within_checked(Tstates::MAX)),
            None => {
                let (earlier, inputs) = self.game.moment_before(time);
                (Rerun::new(earlier, inputs), self.machine().now())
            }
        };
        let (opened, present) = (self.game.origin.opened.clone(), self.game.session.clone());
        Excerpt { opened, roms: self.roms().clone(), lead_in, present, end }
    }

    fn seconds_left_out(&mut self) -> f64 {
        let (earliest, game) = (self.game.earliest_seconds(), &self.game);
        let longest = game.seconds_at(game.machine().now()) - (MOST_HOURS * 3600) as f64;
        earliest.max(longest) - game.seconds_at(game.start_time())
    }

    fn replay_view(&self) -> Option<ReplayView> {
        self.supervisor.replay.as_ref().map(|replay| replay.view(&self.game.session))
    }

    fn finish_replay(&mut self, mut each_frame: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        while self.supervisor.watched().is_some_and(|replay| !replay.is_over) {
            self.run_until(self.game.session.next_frame());
            each_frame(self)?;
        }
        let fault = self.supervisor.watched().and_then(Playback::fault).cloned();
        self.take_over();
        fault.map_or(Ok(()), Err)
    }

    fn seek_replay(&mut self, seconds: f64) -> bool {
        let time = self.game.time_at(seconds);
        let Some(replay) = &mut self.supervisor.replay else { return true };
        if !replay.check_towards(time) {
            return false;
        }
        let time = replay.within_checked(time);
        let mut session = replay.rerun(time).session;
        replay.is_watched = true;
        replay.run(&mut session, time, &mut self.picture);
        session.discard_output();
        (self.game.log, self.game.rewind) = (replay.inputs_around(&session)[0].into(), Rewind::default());
        self.game.session.jump_to(session);
        self.show_jump();
        true
    }
}
