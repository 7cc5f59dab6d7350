//! Offers to skip the time in which a program only computes. A job looks ahead on a copy, and skipping is a warp.

use tsplay_media::time::Tstates;

use super::view::PlayEvent;
use crate::emulator::{Control, Emulator, Supervisor};
use crate::game::copy;
use crate::jobs::Wait;

/// Most copies show at once that there is no wait, so they are not made more often than this.
const MS_BETWEEN_LOOKS: u64 = 500;

#[derive(Default)]
pub(super) struct Skipper {
    /// What is known of the future of the last copy.
    wait: Option<Wait>,
    next_look: Tstates,
    is_wanted: bool,
}

impl Skipper {
    /// Asks for a look ahead, if the program may be only computing and its future is not known.
    pub fn look<S: Supervisor>(&mut self, emulator: &Emulator<S>) -> Option<PlayEvent> {
        let (game, now) = (&emulator.game, emulator.machine().now());
        if self.wait.take_if(|wait| !wait.is_future_of(&game.session)).is_some() {
            self.is_wanted = false;
        }
        let has_been_read = self.ahead(emulator).is_some_and(|wait| now >= wait.read_by);
        self.is_wanted |= emulator.preferences.skip_waits && has_been_read;
        let listens = game.machine().wait().is_some() || emulator.is_recent(game.machine().observed().inkey_at);
        if self.wait.is_some() || now < self.next_look || listens || !emulator.is_still() || !is_free(emulator) {
            return None;
        }
        self.wait = Some(Wait::unknown(&game.session));
        self.next_look = now + game.machine().config().milliseconds(MS_BETWEEN_LOOKS);
        let copy = copy::to_bytes(&game.pack_present(emulator.roms()).ok()?);
        Some(PlayEvent::MayWait { copy: copy.into() })
    }

    /// An answer about an earlier copy is dropped.
    pub fn note(&mut self, found: Wait) {
        self.wait.iter_mut().filter(|wait| wait.is_about_same_copy(&found)).for_each(|wait| *wait = found);
    }

    pub fn skip(&mut self) {
        self.is_wanted = self.wait.is_some();
    }

    fn ahead<S: Supervisor>(&self, emulator: &Emulator<S>) -> Option<&Wait> {
        let session = &emulator.game.session;
        let lasts = |wait: &&Wait| wait.is_future_of(session) && session.machine().now() < wait.until;
        self.wait.as_ref().filter(lasts).filter(|_| is_free(emulator))
    }

    pub fn is_offered<S: Supervisor>(&self, emulator: &Emulator<S>) -> bool {
        let next_second = emulator.machine().now() + emulator.game.second();
        !self.is_wanted && self.ahead(emulator).is_some_and(|wait| next_second <= wait.until)
    }

    pub fn is_skipping<S: Supervisor>(&self, emulator: &Emulator<S>) -> bool {
        self.is_wanted && self.ahead(emulator).is_some()
    }
}

fn is_free<S: Supervisor>(emulator: &Emulator<S>) -> bool {
    let is_played =
        matches!(emulator.supervisor.control(), Control::Visitor | Control::Debugging { is_stopped: false });
    emulator.is_on && is_played && !emulator.game.session.is_typing()
}
