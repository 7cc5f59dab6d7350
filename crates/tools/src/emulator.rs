//! The engine's emulator, with a debugger and a player of replays.

use crate::debug::Debugger;
use crate::replay::Playback;

/// An emulator that opens every file, and has [`Debuggable`](crate::Debuggable) and [`Replays`](crate::Replays).
pub type Emulator = tsplay_engine::Emulator<Tools>;

/// The debugger if it is open, and the replay if that is what was opened.
#[derive(Default)]
pub struct Tools {
    pub(crate) debugger: Option<Box<Debugger>>,
    pub(crate) replay: Option<Box<Playback>>,
}

impl Tools {
    /// The replay, until the viewer takes over from it.
    pub(crate) fn watched(&self) -> Option<&Playback> {
        self.replay.as_deref().filter(|replay| replay.is_watched)
    }
}
