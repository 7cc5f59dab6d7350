//! Whole copies of the machine, twice a second. At about 105 kB each a minute takes 13 MB, so no deltas are needed.

use crate::assist::Session;

/// Beats between copies.
const INTERVAL: u32 = 30;
/// A little over a minute's worth.
const MOST: usize = 124;

/// The last minute of play.
#[derive(Default)]
pub struct Rewind {
    points: Vec<Session>,
    beats: u32,
}

impl Rewind {
    /// Call after each beat that the visitor has seen.
    pub fn on_beat(&mut self, session: &Session) {
        if self.beats == 0 {
            if self.points.len() == MOST {
                self.points.remove(0);
            }
            self.points.push(session.clone());
        }
        self.beats = (self.beats + 1) % INTERVAL;
    }

    /// The copies, oldest first.
    pub fn points(&self) -> &[Session] {
        &self.points
    }

    /// Gives a copy back, and forgets those after it.
    pub fn go_back(&mut self, index: usize) -> Option<Session> {
        let session = self.points.get(index)?.clone();
        self.points.truncate(index + 1);
        self.beats = 1;
        Some(session)
    }
}
