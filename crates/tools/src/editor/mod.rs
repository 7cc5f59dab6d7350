//! The proofreader and the playtester, as a page's editor uses them. Each job's result is JSON.

mod changes;
mod explanation;
mod proof;
mod text_test;

pub use changes::Change;
pub use explanation::{Explanation, Stop, explain};
pub use proof::{MarkedFinding, MarkedMend, MarkedText, mark};
use serde::Serialize;
pub use text_test::{TestReport, TextTest};
use tsplay_engine::jobs::{Job, JobStep};
use tsplay_media::error::Result;

/// Work that cannot be cut into steps, as a job, so that it can be done on another thread.
pub struct AtOnce<F>(pub F);

impl<T: Serialize, F: FnMut() -> T> Job for AtOnce<F> {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        outputs.push(json(&self.0()));
        Ok(JobStep::done())
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    // Writing plain data to a Vec cannot fail.
    serde_json::to_vec(value).unwrap_or_default()
}
