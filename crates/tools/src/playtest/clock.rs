//! Counts the work that has been done, and hands back to the caller every few milliseconds of it.
//!
//! The search is written as one async function, so that it reads straight through and can still be run in steps.

use std::cell::{Cell, RefCell};
use std::task::Poll;

use tsplay_engine::jobs::JobStep;

/// Work is counted in the frames of a busy 2068, and never by a real clock, so that a seed always gives the same.
pub const SECOND: f64 = 60.0;
const STEP: f64 = SECOND;

/// Shared by the search and whoever steps it.
#[derive(Default)]
pub struct Clock {
    work: Cell<f64>,
    paused_at: Cell<f64>,
    /// What the search needs, and then the answer.
    pub need: Cell<Option<JobStep>>,
    pub supplied: RefCell<Option<Vec<u8>>>,
}

impl Clock {
    pub fn work(&self) -> f64 {
        self.work.get()
    }

    pub async fn spend(&self, work: f64) {
        self.work.set(self.work() + work);
        if self.work() >= self.paused_at.get() + STEP {
            self.pause().await;
        }
    }

    pub async fn ask(&self, need: JobStep) -> Option<Vec<u8>> {
        self.need.set(Some(need));
        self.pause().await;
        self.supplied.take()
    }

    async fn pause(&self) {
        self.paused_at.set(self.work());
        let mut has_paused = false;
        std::future::poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
            .await
    }
}
