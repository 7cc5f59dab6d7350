//! What the debugger keeps so that it can go back, and forward again.

use super::breakpoints::Breakpoints;
use super::record::Record;
use super::runner::Log;
use super::watch::Goal;
use tsplay_engine::assist::Session;
use tsplay_machine::Input;
use tsplay_media::time::Tstates;

#[derive(Clone)]
pub(super) struct Checkpoint {
    pub session: Session,
    pub record: Record,
}

impl Checkpoint {
    pub fn time(&self) -> Tstates {
        self.session.machine().now()
    }
}

pub(super) struct Future {
    pub present: Session,
    pub inputs: Vec<(Tstates, Input)>,
    /// How many inputs the machine had had when it last ran.
    pub applied: u64,
}

impl Future {
    pub fn end(&self) -> Tstates {
        self.present.machine().now()
    }

    /// Those yet to come.
    pub fn inputs(&self) -> &Log {
        &self.inputs[self.inputs.len() - (self.present.inputs_applied() - self.applied) as usize..]
    }
}

/// A search backwards, which has found nothing after `end`.
pub(super) struct Search {
    pub goal: Option<Goal>,
    pub breakpoints: Breakpoints,
    pub end: Tstates,
}
