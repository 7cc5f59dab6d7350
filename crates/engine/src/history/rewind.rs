//! Whole copies of the machine, twice a second. At about 105 kB each a minute takes 13 MB, so no deltas are needed.

use crate::assist::Session;
use tsplay_media::time::Tstates;

/// Frames between copies.
const INTERVAL: u32 = 30;
/// A little over a minute's worth.
const MOST: usize = 124;

/// The last minute of play.
#[derive(Default)]
pub struct Rewind {
    points: Vec<Session>,
    frames: u32,
}

impl Rewind {
    /// Carries on from these copies, oldest first.
    pub fn of(points: Vec<Session>) -> Self {
        Self { points, frames: 0 }
    }

    /// Call after each frame that the visitor has seen.
    pub fn on_frame(&mut self, session: &Session) {
        if self.frames == 0 {
            if self.points.len() == MOST {
                self.points.remove(0);
            }
            self.points.push(session.clone());
        }
        self.frames = (self.frames + 1) % INTERVAL;
    }

    /// The copies, oldest first.
    pub fn points(&self) -> &[Session] {
        &self.points
    }

    /// Forgets the copies from after a time.
    pub fn forget_after(&mut self, time: Tstates) {
        self.points.retain(|point| point.machine().now() <= time);
    }

    /// Gives a copy back, and forgets those after it.
    pub fn go_back(&mut self, index: usize) -> Option<Session> {
        let session = self.points.get(index)?.clone();
        self.points.truncate(index + 1);
        self.frames = 1;
        Some(session)
    }
}
