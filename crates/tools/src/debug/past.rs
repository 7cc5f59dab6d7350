//! Going back: checkpoints, the search for where to go, and the way forward again.

use super::checkpoint::{Checkpoint, Future, Search};
use super::interrupts::{Before, Interrupts, Step};
use super::record::Record;
use super::runner::{Log, Runner};
use super::trace::Trace;
use super::watch::{Goal, Hit, Watch};
use super::{Breakpoints, Debugger, Motion, Stopped};
use tsplay_engine::assist::Session;
use tsplay_machine::video::Picture;
use tsplay_machine::{Input, Machine};
use tsplay_media::time::Tstates;

/// Frames between checkpoints. A step back runs up to twice as many.
const INTERVAL: Tstates = 20;
/// A minute's worth, at about 150 kB each.
const MOST_CHECKPOINTS: usize = 180;
/// Frames in which to look for the last instruction. They are enough to see the start of any interrupt on the way.
const RECENT_FRAMES: Tstates = 2;

impl Debugger {
    /// Forgets what came after a rewind; or everything, for another run.
    pub fn note_jump(&mut self, session: &Session, is_rewind: bool) {
        let is_past = |point: &Checkpoint| {
            point.time() <= session.machine().now() && point.session.inputs_applied() <= session.inputs_applied()
        };
        self.checkpoints.retain(|point| is_rewind && is_past(point));
        (self.future, self.follower, self.search, self.stopped) = (None, None, None, None);
        (self.has_jumped, self.watch) = (false, Watch::default());
    }

    /// Sets out to learn the run so far, from the last checkpoint or else from the first of `starts` that will do.
    pub fn follow<'a>(&mut self, mut starts: impl Iterator<Item = &'a Session>, session: &Session, log: &Log) {
        let mut start =
            self.checkpoints.last().filter(|point| session.inputs_since(&point.session, log).is_some()).cloned();
        if start.is_none() {
            self.checkpoints.clear();
            let earlier = starts.find(|earlier| session.inputs_since(earlier, log).is_some()).unwrap_or(session);
            start = Some(Checkpoint { session: earlier.clone(), record: Record::new(earlier.machine()) });
        }
        if let Some(Checkpoint { session, record }) = start {
            self.record = record;
            self.take_checkpoint(&session);
            self.follower = Some(session);
        }
    }

    /// Learns a little more of the run so far. Gives how far it has come in thousandths, or None when it is done.
    pub fn catch_up(&mut self, session: &Session, log: &Log) -> Option<u32> {
        let (mut follower, live) = (self.follower.take()?, session.machine());
        let logged = session.inputs_since(&follower, log);
        if logged.is_some() {
            let until = live.now().min(follower.machine().now() + INTERVAL * live.config().frame_length());
            follower.forget_keys();
            let (record, picture) = (&mut self.record, &mut Picture::default());
            Runner { session: &mut follower, record, logged, picture }.run_to(until);
            follower.machine_mut().emitted().sound.edges.clear();
            self.take_checkpoint(&follower);
            if follower.machine().now() < live.now() {
                let first = self.checkpoints.first().map_or(0, Checkpoint::time).min(until);
                self.follower = Some(follower);
                return Some((1000 * (until - first) / (live.now() - first)) as u32);
            }
        }
        // Whatever changed the machine without being logged, the past cannot be run again across it.
        if follower.machine().now() != live.now() || follower.machine().cpu() != live.cpu() {
            (self.record, self.checkpoints) = (Record::new(live), Vec::new());
            self.take_checkpoint(session);
        }
        self.note_change(live);
        None
    }

    pub(super) fn take_checkpoint(&mut self, session: &Session) {
        let machine = session.machine();
        let interval = INTERVAL * machine.config().frame_length();
        if self.checkpoints.last().is_some_and(|last| machine.now() < last.time() + interval) {
            return;
        }
        if self.checkpoints.len() == MOST_CHECKPOINTS {
            // A long wait at a report or an INPUT must not push out the statements that led to it.
            let is_idle = |three: &[Checkpoint]| {
                three[0].record.boundaries == three[2].record.boundaries && three[1].session.machine().wait().is_some()
            };
            self.checkpoints.remove(self.checkpoints.windows(3).position(is_idle).map_or(0, |index| index + 1));
        }
        let mut session = session.clone();
        session.drain_log();
        session.machine_mut().emitted().sound.edges.clear();
        session.machine_mut().emitted().sound.listen(false);
        self.checkpoints.push(Checkpoint { session, record: self.record.clone() });
    }

    /// An input in the past begins another future.
    pub fn leave_changed_future(&mut self, session: &Session) {
        self.future.take_if(|future| future.applied != session.inputs_applied() || session.is_typing());
    }

    /// Call after running. On reaching the present, the assistant takes over again.
    pub(super) fn follow_future(&mut self, session: &mut Session) {
        if let Some(future) = &mut self.future {
            future.applied = session.inputs_applied();
        }
        if let Some(future) = self.future.take_if(|future| future.end() <= session.machine().now()) {
            session.rejoin(future.present);
            self.watch.awaits_program &= session.awaits_prompt() || session.machine().wait().is_some();
        }
    }

    /// Goes back to the moment at which the program was opened, to run from there with the breakpoints set. `early`
    /// has any inputs between that moment and the start of the log.
    pub fn start_again(
        &mut self,
        origin: &Session,
        early: &Log,
        session: &mut Session,
        log: &mut Vec<(Tstates, Input)>,
    ) {
        log.splice(..0, early.iter().cloned());
        if session.inputs_since(origin, log).is_none() {
            log.drain(..early.len());
            return;
        }
        let record = Record::new(origin.machine());
        (self.checkpoints, self.follower) = (vec![Checkpoint { session: origin.clone(), record }], None);
        self.travel(origin.machine().now(), session, log);
        self.watch.awaits_program = origin.machine().wait().is_some_and(|wait| wait.is_editor());
        if !self.watch.awaits_program && self.breakpoints.is_on_instruction(session.machine()) {
            self.stopped = Some(Stopped { words: String::new(), in_code: true });
        }
    }

    /// The last checkpoint at or before a time, and the inputs since.
    fn checkpoint_for<'a>(&self, time: Tstates, session: &Session, log: &'a Log) -> Option<(Checkpoint, &'a Log)> {
        let point = self.checkpoints.iter().rfind(|point| point.time() <= time)?;
        Some((point.clone(), session.inputs_since(&point.session, log)?))
    }

    /// Goes back to a time, and cuts the log there. False if that is too long ago.
    pub fn travel(&mut self, time: Tstates, session: &mut Session, log: &mut Vec<(Tstates, Input)>) -> bool {
        self.leave_changed_future(session);
        let found = self.checkpoint_for(time, session, log).filter(|_| time <= session.machine().now());
        let Some((Checkpoint { session: mut earlier, mut record }, logged)) = found else { return false };
        earlier.forget_keys();
        let picture = &mut Picture::default();
        Runner { session: &mut earlier, record: &mut record, logged: Some(logged), picture }.run_to(time);
        earlier.drain_log();

        let applied = earlier.inputs_applied();
        let mut inputs = log.split_off(log.len() - (session.inputs_applied() - applied) as usize);
        let mut present = session.jump_to(earlier);
        if let Some(future) = self.future.take() {
            inputs.extend_from_slice(future.inputs());
            present = future.present;
        }
        self.future = Some(Future { present, inputs, applied });
        self.checkpoints.retain(|point| point.time() <= time);
        (self.record, self.watch, self.stopped) = (record, Watch::default(), None);
        self.follow_future(session);
        self.note_change(session.machine());
        true
    }

    /// Begins to look for the last place at which a motion, or any of these breakpoints, would have stopped.
    pub fn begin_search(&mut self, machine: &Machine, motion: Option<Motion>, breakpoints: Breakpoints) {
        let goal = motion.and_then(|motion| Goal::backwards(motion, machine));
        self.search = Some(Search { goal, breakpoints, end: machine.now() });
    }

    /// Looks a little further back. Gives whether it has found the place and gone there, or None to be called again.
    pub fn search(&mut self, session: &mut Session, log: &mut Vec<(Tstates, Input)>) -> Option<bool> {
        let Some(mut search) = self.search.take() else { return Some(false) };
        let by_instruction = matches!(search.goal, Some(Goal::Instruction));
        let oldest = self.checkpoints.first().map_or(search.end, Checkpoint::time);
        let reach = if by_instruction { RECENT_FRAMES * session.machine().config().frame_length() } else { 1 };
        let from = search.end.saturating_sub(reach).max(oldest);
        let Some((mut point, logged)) = self.checkpoint_for(from, session, log).filter(|_| from < search.end) else {
            return Some(false);
        };
        let start = if by_instruction { from } else { point.time() };
        point.session.forget_keys();
        let (logged, picture) = (Some(logged), &mut Picture::default());
        let mut runner = Runner { session: &mut point.session, record: &mut point.record, logged, picture };
        let hit = if by_instruction {
            runner.run_to(start);
            last_instruction(&mut runner, search.end)
        } else {
            let later = self.checkpoints.iter().find(|later| later.time() >= search.end);
            let boundaries = later.map_or(self.record.boundaries, |later| later.record.boundaries);
            last_hit(&mut runner, &search, [boundaries, self.record.boundaries], session.machine().now())
        };
        let Some(hit) = hit else {
            search.end = start;
            self.search = Some(search);
            return None;
        };
        let has_gone = self.travel(hit.time, session, log);
        if has_gone {
            self.stopped = Some(hit.stopped);
        }
        Some(has_gone)
    }
}

/// The last hit before `now` in a stretch of time. `boundaries` has the counts at the stretch's end and at `now`.
fn last_hit(runner: &mut Runner, search: &Search, boundaries: [u64; 2], now: Tstates) -> Option<Hit> {
    let (points, mut watch, mut last) = (&search.breakpoints, Watch::default(), None::<Hit>);
    // A change to a variable shows only at the end of its statement, which may lie past the end of the stretch.
    let runs_over = !points.variables.is_empty() && runner.record.boundaries < boundaries[0];
    let last_boundary = (boundaries[0] + u64::from(runs_over)).min(boundaries[1]);
    loop {
        let is_in_stretch = runner.machine().now() < search.end && !points.code.is_empty();
        if runner.machine().now() >= now || !is_in_stretch && runner.record.boundaries >= last_boundary {
            return last;
        }
        watch.goal = search.goal;
        let hit = watch.advance(runner, now, points, &mut Trace::default());
        last = hit.filter(|hit| hit.time < now).or(last);
    }
}

/// The last instruction before `end`, leaving out interrupts that have returned.
fn last_instruction(runner: &mut Runner, end: Tstates) -> Option<Hit> {
    // For the code that was running, and for each interrupt under way: when it last arrived at an instruction.
    let (mut interrupts, mut arrivals) = (Interrupts::default(), vec![None]);
    while runner.machine().now() < end {
        let before = Before::of(runner.machine());
        runner.advance(runner.machine().now() + 1);
        let machine = runner.machine();
        let step = interrupts.note(before, machine);
        arrivals.resize(interrupts.depth() + 1, None);
        if machine.now() < end && !machine.cpu().is_held() && step != (Step::Return { ends_halt: false }) {
            arrivals[interrupts.depth()] = Some(machine.now());
        }
    }
    Some(Hit { stopped: Stopped { words: String::new(), in_code: true }, time: arrivals.into_iter().flatten().max()? })
}
