//! The watch for a loop that changes nothing, which `skipping` then passes over.

use super::scld::Mode;
use tsplay_media::time::{NEVER, Tstates};

/// A page runs in real time, where a frame of such a loop takes under 1% of a core, and has a download to keep small.
const WORTH_IT: bool = cfg!(not(target_arch = "wasm32"));

/// It is no part of the state.
#[derive(Clone, Default)]
pub(super) struct WaitLoop {
    pub next_look: Tstates,
    /// While a lap is on trial and has had no other effect: each byte that it has changed, and what was there.
    pub changes: Option<Vec<(u16, u8)>>,
}

impl WaitLoop {
    /// When to look for one next.
    #[inline(always)]
    pub fn next_look(&self) -> Tstates {
        if WORTH_IT { self.next_look } else { NEVER }
    }

    /// Something has happened that could be seen or heard, or might not happen in the same way again.
    #[inline(always)]
    pub fn note_effect(&mut self) {
        if WORTH_IT {
            self.changes = None;
        }
    }

    /// A byte of HOME is about to change.
    #[inline(always)]
    pub fn note_write(&mut self, addr: u16, old: u8, mode: Mode) {
        match self.changes.as_mut().filter(|_| WORTH_IT) {
            Some(changes) if !mode.shows(addr) => changes.push((addr, old)),
            Some(_) => self.note_effect(),
            None => {}
        }
    }
}
