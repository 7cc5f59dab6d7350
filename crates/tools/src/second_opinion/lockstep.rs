//! Plays one game's inputs on a second machine.
//!
//! The two ROMs take different times over a statement, so an input's time on the clock would soon mean nothing. The
//! machines go from one statement or INKEY$ to the next together, and an input keeps its time within that stretch.

use std::cmp::Ordering;

use tsplay_engine::assist::{Session, Status};
use tsplay_machine::video::Picture;
use tsplay_machine::{Input, Machine, Stop};
use tsplay_media::time::Tstates;

/// Frames' worth of the first machine's time in one step.
const STEP: u64 = 30;
/// Frames for which the second machine may lag in one stretch, beyond twice the first's time.
const LAG: u64 = 120;
/// Frames for which it must then go on without failing.
const SURVIVAL: u32 = 180;

pub(super) struct Lockstep {
    first: Session,
    /// Those yet to come, the next one last.
    inputs: Vec<(Tstates, Input)>,
    failed_at: Tstates,
    /// An error lies in one statement, so a run that has gone another way proves nothing about it.
    is_error: bool,
    second: Session,
    /// The second machine has come to the end of this stretch before the first.
    is_waiting: bool,
    /// When the stretch began on the first machine, and what to add to its clock to get the second's.
    began: Tstates,
    offset: Tstates,
    has_strayed: bool,
    /// Whether the two have met at a statement yet. A load from pulses may leave one a few ahead.
    has_met: bool,
    picture: Picture,
}

/// Runs towards a time. Says whether it came to the end of a stretch.
fn run(session: &mut Session, until: Tstates, picture: &mut Picture) -> bool {
    let machine = session.machine_mut();
    machine.stop_at_next_statement(true);
    let stop = machine.run(until, picture);
    machine.stop_at_next_statement(false);
    stop != Stop::TimeReached
}

/// Where BASIC is, and whether that is at an INKEY$.
fn place(machine: &Machine) -> impl PartialEq + use<> {
    (
        machine.beginning_statement(),
        machine.observed().inkey_at > machine.observed().statement_at,
        machine.observed().report,
    )
}

impl Lockstep {
    /// `inputs` took `first` to `failed`.
    pub fn new(first: &Session, inputs: &[(Tstates, Input)], failed: &Session, second: &Session) -> Self {
        let (began, mut second) = (first.machine().now(), second.clone());
        second.forget_keys();
        Self {
            first: first.clone(),
            inputs: inputs.iter().rev().cloned().collect(),
            failed_at: failed.machine().now(),
            is_error: failed.status(false) == Status::Error,
            offset: second.machine().now().wrapping_sub(began),
            second,
            is_waiting: false,
            began,
            has_strayed: false,
            has_met: false,
            picture: Picture::default(),
        }
    }

    /// Once it is known: the second machine just past the failure, or None if it gets no further.
    pub fn step(&mut self) -> Option<Option<Session>> {
        let frame = self.first.machine().config().frame_length();
        let pause = self.failed_at.min(self.first.machine().now() + STEP * frame);
        while self.first.machine().now() < pause {
            while let Some((_, input)) = self.inputs.pop_if(|(time, _)| *time <= self.first.machine().now()) {
                self.give(input, frame);
            }
            let until = self.inputs.last().map_or(pause, |&(time, _)| time.min(pause));
            if run(&mut self.first, until, &mut self.picture) && !self.has_strayed {
                let lasted = self.first.machine().now() - self.began;
                self.follow(lasted + LAG * frame);
                if self.is_error && self.first.status(false) == Status::Error && self.is_last_report() {
                    return Some(self.verdict());
                }
                self.meet();
            } else {
                self.follow(0);
            }
            if self.is_error && self.has_strayed {
                return Some(None);
            }
        }
        self.first.discard_output();
        self.second.discard_output();
        (pause == self.failed_at).then(|| self.verdict())
    }

    /// The visitor may have gone on after an earlier error.
    fn is_last_report(&self) -> bool {
        !self.inputs.iter().any(|(_, input)| matches!(input, Input::Edit(_)))
    }

    fn give(&mut self, input: Input, frame: Tstates) {
        // The editor takes one thing at a time.
        for _ in 0..LAG {
            if matches!(input, Input::Edit(_)) && !self.is_waiting && !self.second.machine().editor_is_idle() {
                self.offset = self.offset.wrapping_add(frame);
                self.follow(0);
            }
        }
        self.first.apply(input.clone());
        self.second.apply(input);
    }

    /// Runs the second machine to the first's time and so much more, but not past the end of the stretch.
    fn follow(&mut self, more: Tstates) {
        let until = self.first.machine().now().wrapping_add(self.offset) + more;
        while !self.is_waiting && self.second.machine().now() < until {
            self.is_waiting = run(&mut self.second, until, &mut self.picture) && !self.has_strayed;
        }
    }

    /// Until the two have met: whether the first has begun more statements than the second. Two TS1000s begin level,
    /// and their counts differ by the commands that claimed the memory.
    fn lead(&self) -> Ordering {
        let [ours, theirs] = [&self.first, &self.second].map(|session| session.machine().observed().statements);
        if self.has_met || self.first.machine().config().model.is_ts1000() {
            Ordering::Equal
        } else {
            ours.cmp(&theirs)
        }
    }

    /// Call at the end of the first machine's stretch.
    fn meet(&mut self) {
        while self.is_waiting && self.lead().is_gt() {
            self.is_waiting = false;
            self.follow(LAG * self.first.machine().config().frame_length());
        }
        let (first, second) = (self.first.machine(), self.second.machine());
        let (agree, is_early) = (self.is_waiting && place(first) == place(second), self.lead().is_lt());
        (self.began, self.offset) = (first.now(), second.now().wrapping_sub(first.now()));
        // RANDOMIZE goes by a clock that the two do not share.
        if agree && first.seed() != second.seed() {
            self.second.apply(Input::Seed(self.first.machine().seed()));
        }
        (self.has_met, self.has_strayed) = (self.has_met || agree, !agree && !is_early);
        self.is_waiting &= is_early && !agree;
    }

    fn verdict(&mut self) -> Option<Session> {
        self.second.discard_output();
        let (mut ahead, wanted_memory) = (self.second.clone(), self.first.machine().may_lack_memory());
        let reads = ahead.machine().observed().port_reads;
        for _ in 0..SURVIVAL {
            ahead.run_frame(&mut self.picture);
            let has_failed = matches!(ahead.status(false), Status::Crashed | Status::Error | Status::NoProgram);
            if has_failed {
                return None;
            }
        }
        let is_alive = ahead.machine().observed().port_reads != reads && !self.picture.frame.is_blank();
        let is_past = match self.is_error {
            true => self.has_met && (self.is_waiting || is_alive),
            false => is_alive && !(wanted_memory && ahead.machine().may_lack_memory()),
        };
        is_past.then(|| self.second.clone())
    }
}
