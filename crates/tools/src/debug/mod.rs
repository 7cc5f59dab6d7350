//! The debugger, which [`Debuggable::debug`](crate::Debuggable::debug) gives. It only watches: whatever it changes in a
//! machine is an ordinary poke.
//!
//! The machine stops for it as each BASIC statement begins, and otherwise runs at full speed. It runs an instruction
//! at a time only while machine code is being stepped, traced or broken on. To go back, it takes a checkpoint and runs
//! forward again with the logged inputs.

mod breakpoints;
mod checkpoint;
pub(crate) mod code;
mod condition;
pub(crate) mod editing;
mod interrupts;
pub(crate) mod moving;
mod past;
pub(crate) mod program;
mod record;
mod runner;
mod symbols;
mod trace;
pub(crate) mod variables;
pub(crate) mod views;
mod watch;

pub use breakpoints::Trigger;
pub(crate) use breakpoints::{Breakpoints, CodeBreakpoint};
pub use code::Row;
pub use record::{Drawn, LineTime};
pub(crate) use symbols::{Names, Symbols};
pub use trace::Traced;
pub use variables::Value;
pub use views::{CodeView, LineView, VariableView};
pub use watch::{Motion, Stopped};

use checkpoint::{Checkpoint, Future, Search};
use record::Record;
use runner::Runner;
use trace::Trace;
use tsplay_engine::assist::Session;
pub use tsplay_machine::inspection::Place;
use tsplay_machine::video::Picture;
use tsplay_machine::{Machine, Stop};
use tsplay_media::time::Tstates;
use watch::{Goal, Watch};

/// What is being watched, and what has been seen.
#[derive(Default)]
pub(crate) struct Debugger {
    pub breakpoints: Breakpoints,
    pub symbols: Symbols,
    /// The machine does not run while this is set.
    pub stopped: Option<Stopped>,
    /// The session has been replaced from outside, so what is known here is out of date.
    pub has_jumped: bool,
    pub record: Record,
    pub trace: Trace,
    watch: Watch,
    /// Oldest first.
    checkpoints: Vec<Checkpoint>,
    /// After going back: the way to where the machine had got to.
    future: Option<Future>,
    /// A copy that is running through the time before the debugger was opened, to fill in the record.
    follower: Option<Session>,
    search: Option<Search>,
}

impl Debugger {
    /// Whether the machine is repeating time that it has already been through.
    pub fn is_in_past(&self) -> bool {
        self.future.is_some()
    }

    /// The time that the machine has gone back from.
    pub fn present(&self) -> Option<Tstates> {
        self.future.as_ref().map(Future::end)
    }

    /// Runs until a time, or until there is a reason to stop.
    pub fn run(&mut self, session: &mut Session, until: Tstates, picture: &mut Picture) -> Stop {
        if self.follower.is_some() {
            session.run_until(until, picture);
            return Stop::TimeReached;
        }
        // The machine waits for a search, which looks back from where it is.
        if self.search.is_some() {
            return Stop::Watched;
        }
        self.leave_changed_future(session);
        while self.stopped.is_none() && session.machine().now() < until {
            let end = self.future.as_ref().map_or(until, |future| future.end().min(until));
            let logged = self.future.as_ref().map(Future::inputs);
            let mut runner = Runner { session, record: &mut self.record, logged, picture };
            let hit = self.watch.run(&mut runner, end, &self.breakpoints, &mut self.trace);
            self.stopped = hit.map(|hit| hit.stopped);
            self.follow_future(session);
            self.take_checkpoint(session);
        }
        if self.stopped.is_none() {
            return Stop::TimeReached;
        }
        self.watch.goal = None;
        Stop::Watched
    }

    /// Lets the machine run until it has made a motion, or with None, until a breakpoint.
    pub fn go(&mut self, machine: &Machine, motion: Option<Motion>) {
        (self.stopped, self.search) = (None, None);
        self.watch.aim(motion.and_then(|motion| Goal::forwards(motion, machine)));
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Whether a motion is still under way.
    pub fn is_moving(&self) -> bool {
        self.watch.goal.is_some()
    }

    /// Call when the breakpoints or the machine's memory have been changed.
    pub fn note_change(&mut self, machine: &Machine) {
        self.watch.read_values(machine, &self.breakpoints);
        self.record.note_edit(machine);
    }
}
