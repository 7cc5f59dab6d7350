//! Runs a session from statement to statement, and keeps the record.

use super::record::{Boundary, Record};
use tsplay_engine::assist::Session;
use tsplay_machine::video::Picture;
use tsplay_machine::{Input, Machine};
use tsplay_media::time::Tstates;

/// Inputs with their times, oldest first.
pub(crate) type Log = [(Tstates, Input)];

pub(super) struct Runner<'a> {
    pub session: &'a mut Session,
    pub record: &'a mut Record,
    /// In time that has been run before: the inputs yet to come, which take the assistant's place.
    pub logged: Option<&'a Log>,
    pub picture: &'a mut Picture,
}

impl Runner<'_> {
    pub fn machine(&self) -> &Machine {
        self.session.machine()
    }

    /// Runs towards a time, and stops sooner for an input or as a statement or a report begins.
    pub fn advance(&mut self, until: Tstates) -> Option<Boundary> {
        self.apply_due_inputs();
        self.session.machine_mut().stop_at_next_statement(true);
        if let Some(logged) = self.logged {
            let machine = self.session.machine_mut();
            machine.run(logged.first().map_or(until, |&(time, _)| time.min(until)), self.picture);
            // What was printed and saved has been collected once already.
            machine.emitted().discard();
        } else {
            self.session.run_until(until, self.picture);
        }
        let has_stopped = !self.session.machine_mut().stop_at_next_statement(false);
        let boundary = has_stopped.then(|| self.record.note_boundary(self.session.machine()));
        self.apply_due_inputs();
        boundary
    }

    /// Runs to a time, heeding nothing.
    pub fn run_to(&mut self, until: Tstates) {
        self.apply_due_inputs();
        while self.machine().now() < until {
            self.advance(until);
        }
    }

    fn apply_due_inputs(&mut self) {
        while let Some([(time, input), rest @ ..]) = self.logged
            && *time <= self.machine().now()
        {
            self.session.apply(input.clone());
            self.record.note_edit(self.session.machine());
            self.logged = Some(rest);
        }
    }
}
