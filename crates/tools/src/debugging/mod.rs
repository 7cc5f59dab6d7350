//! The debugger's front door: opening it, and moving the machine.

mod changing;
mod looking;

use std::collections::BTreeMap;

use crate::debug::variables::{self, Reference};
use crate::debug::{Breakpoints, CodeBreakpoint, Debugger, Motion, Stopped, Trigger, Value};
use crate::emulator::Emulator;
use tsplay_engine::assist::{Assistant, Session};
use tsplay_engine::contents::Kind;
use tsplay_machine::{Boards, Input, Machine, Stop};
use tsplay_media::error::Result;
use tsplay_media::time::Tstates;

/// Seconds of play that a debugger which is opened late runs through again, to learn them. With more, it begins at the
/// oldest moment that rewind has; unless BASIC has stood still ever since, as it does after an error.
const LONGEST_CATCH_UP: u64 = 3 * 60;
const LONGEST_CATCH_UP_TO_STOP: u64 = 30 * 60;

/// An emulator with its debugger open.
pub struct Debugging<'a> {
    emulator: &'a mut Emulator,
}

/// What an emulator does with its debugger.
pub trait Debuggable {
    /// Opens the debugger, if it is not open. From then on a run ends early, and no other begins, while
    /// [`Debugging::stopped`] says why.
    fn debug(&mut self) -> Debugging<'_>;

    /// Forgets the breakpoints and the past, and runs at full speed again.
    fn close_debugger(&mut self);

    /// BASIC's variables, by their names in lower case. That of an array of numbers ends in `()`.
    fn variables(&self) -> BTreeMap<String, Value>;
}

impl Debuggable for Emulator {
    fn debug(&mut self) -> Debugging<'_> {
        let is_new = self.supervisor.debugger.is_none();
        let mut debugging = Debugging { emulator: self };
        if debugging.debugger().has_jumped || is_new {
            debugging.begin(is_new);
        }
        debugging
    }

    fn close_debugger(&mut self) {
        self.supervisor.debugger = None;
    }

    fn variables(&self) -> BTreeMap<String, Value> {
        variables::values(self.machine())
    }
}

impl Debugging<'_> {
    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        self.emulator.machine()
    }

    fn debugger(&mut self) -> &mut Debugger {
        self.parts().0
    }

    fn parts(&mut self) -> (&mut Debugger, &mut Session, &mut Vec<(Tstates, Input)>) {
        let Emulator { supervisor, game, .. } = &mut *self.emulator;
        game.take_log();
        (supervisor.debugger.get_or_insert_default(), &mut game.session, &mut game.log)
    }

    fn begin(&mut self, is_new: bool) {
        let (second, emulator) = (self.emulator.game.second(), &mut *self.emulator);
        let (game, debugger) = (&emulator.game, emulator.supervisor.debugger.get_or_insert_default());
        let (origin, points, machine) = (&game.origin.opened.session, game.rewind.points(), game.session.machine());
        let has_stood_still = points.first().is_none_or(|point| {
            point.machine().observed().statements == machine.observed().statements && machine.wait().is_some()
        });
        let longest = second * if has_stood_still { LONGEST_CATCH_UP_TO_STOP } else { LONGEST_CATCH_UP };
        let is_near = machine.now().checked_sub(origin.machine().now()).is_some_and(|time| time < longest);
        let (is_restart, is_urgent) =
            (!is_new && points.is_empty() && emulator.supervisor.replay.is_none(), !debugger.breakpoints.is_empty());
        debugger.note_jump(&game.session, !is_restart);
        debugger.follow(is_near.then_some(origin).into_iter().chain(points), &game.session, &game.log);
        if is_urgent && is_restart {
            self.start_again();
        }
        if is_urgent {
            self.finish_catching_up();
        }
    }

    pub(crate) fn run(&mut self, until: Tstates) -> Stop {
        let Emulator { supervisor, game, picture, .. } = &mut *self.emulator;
        let debugger = supervisor.debugger.get_or_insert_default();
        let was_running = debugger.stopped.is_none();
        let stop = debugger.run(&mut game.session, until, picture);
        if was_running {
            self.show_stop();
        }
        stop
    }

    fn show_stop(&mut self) {
        if let Some(stopped) = self.stopped() {
            self.show_picture(stopped.in_code);
        }
    }

    /// Makes the emulator's frame show display memory as it is now; or with `at_beam`, what the beam has drawn.
    pub fn show_picture(&mut self, at_beam: bool) {
        let frame = if at_beam { self.machine().picture_at_beam() } else { self.machine().picture_in_memory() };
        self.emulator.picture.show(&frame);
    }

    /// Learns a few milliseconds' more of what ran before the debugger was opened. Gives how far it has come in
    /// thousandths, or None when it knows it all. Whatever needs that knowledge does the rest by itself.
    pub fn catch_up(&mut self) -> Option<u32> {
        let (debugger, session, log) = self.parts();
        debugger.catch_up(session, log)
    }

    fn finish_catching_up(&mut self) {
        while self.catch_up().is_some() {}
    }

    /// Goes back to before the program's first statement, which opening it has already run. The run that follows is the
    /// same as before, and is watched. It does nothing to a game that came from a saved state.
    pub fn start_again(&mut self) {
        self.emulator.take_over();
        let opened = self.emulator.game.origin.opened.clone();
        let (machine, mut early) = (opened.session.machine(), Vec::new());
        // A cartridge that starts itself has done so unseen, with no input but the setting for tapes.
        let has_started_itself = machine.cartridge().is_some() && opened.session.inputs_applied() == 1;
        let switched_on = machine.twin(Boards::ALL, self.emulator.roms());
        let origin = match switched_on {
            Ok(cold) if has_started_itself && self.emulator.plan().kind == Kind::Cartridge => {
                early.push((machine.now(), Input::FastLoad(machine.fast_load())));
                Session::new(cold, Assistant::default())
            }
            _ => opened.session.clone(),
        };
        let (debugger, session, log) = self.parts();
        debugger.start_again(&origin, &early, session, log);
        self.note_travel();
    }

    fn note_travel(&mut self) {
        let now = self.machine().now();
        self.emulator.game.rewind.forget_after(now);
        self.show_stop();
    }

    /// Why the machine is being held, if it is.
    pub fn stopped(&mut self) -> Option<Stopped> {
        self.debugger().stopped.clone()
    }

    /// Whether the machine has gone back, and has yet to reach the time that it went back from.
    pub fn is_in_past(&mut self) -> bool {
        let (debugger, session, _) = self.parts();
        debugger.leave_changed_future(session);
        debugger.is_in_past()
    }

    /// After going back: runs forward to the time that it went back from, or to a breakpoint on the way.
    pub fn run_to_present(&mut self) {
        while let Some(end) = self.debugger().present().filter(|_| self.stopped().is_none()) {
            self.emulator.advance(end.max(self.machine().now() + 1), None);
        }
    }

    /// Lets the next runs go on until a breakpoint, or until they have made a motion.
    pub fn go(&mut self, motion: Option<Motion>) {
        self.emulator.take_over();
        if motion.is_some() {
            self.finish_catching_up();
        }
        let (debugger, session, _) = self.parts();
        debugger.go(session.machine(), motion);
    }

    /// Begins a motion, and runs in silence for as long as it lasts, up to so many frames. Says whether it is over.
    pub fn step(&mut self, motion: Motion, frames: u64) -> bool {
        self.go(Some(motion));
        let end = self.machine().now() + frames * self.machine().config().frame_length();
        while self.is_moving() && self.machine().now() < end {
            self.emulator.advance(self.emulator.game.session.next_frame(), None);
        }
        self.stopped().is_some()
    }

    /// Whether a motion is still under way, as it is all through an INPUT.
    pub fn is_moving(&mut self) -> bool {
        self.debugger().is_moving()
    }

    /// Begins to search backwards for the end of a motion, or with None, for a breakpoint.
    pub fn search_back(&mut self, motion: Option<Motion>) {
        self.emulator.take_over();
        self.finish_catching_up();
        let (debugger, session, _) = self.parts();
        let breakpoints = if motion.is_some() { Breakpoints::default() } else { debugger.breakpoints.clone() };
        debugger.begin_search(session.machine(), motion, breakpoints);
    }

    /// Begins to search backwards for the statement that last changed a variable.
    pub fn search_for_change(&mut self, name: &str) -> Result<()> {
        self.emulator.take_over();
        let breakpoints = Breakpoints { variables: vec![Reference::parse(name)?], ..Breakpoints::default() };
        self.finish_catching_up();
        let (debugger, session, _) = self.parts();
        debugger.begin_search(session.machine(), None, breakpoints);
        Ok(())
    }

    /// Searches for a few milliseconds. Gives whether it has found the place and gone there, or None to be called again.
    pub fn search(&mut self) -> Option<bool> {
        let (debugger, session, log) = self.parts();
        debugger.search(session, log).inspect(|_| self.note_travel())
    }

    /// Whether a search has begun and not ended.
    pub fn is_searching(&mut self) -> bool {
        self.debugger().is_searching()
    }

    /// Searches to the end.
    pub fn finish_search(&mut self) -> bool {
        loop {
            if let Some(has_gone) = self.search() {
                return has_gone;
            }
        }
    }

    /// Goes back to a time at which a statement began. False if that is too long ago.
    pub fn go_back_to(&mut self, time: Tstates) -> bool {
        self.emulator.take_over();
        self.finish_catching_up();
        let (debugger, session, log) = self.parts();
        let has_gone = debugger.travel(time, session, log);
        if has_gone {
            debugger.stopped = Some(Stopped::default());
            self.note_travel();
        }
        has_gone
    }

    fn change_breakpoints(&mut self, change: impl FnOnce(&mut Breakpoints)) {
        change(&mut self.debugger().breakpoints);
        if !self.debugger().breakpoints.is_empty() {
            self.finish_catching_up();
        }
        let (debugger, session, _) = self.parts();
        debugger.note_change(session.machine());
    }

    /// Stops before each of these lines, and no others.
    pub fn break_at_lines(&mut self, lines: &[u16]) {
        self.change_breakpoints(|breakpoints| breakpoints.lines = lines.into());
    }

    /// Stops after a statement that changes one of these: `n`, `a$`, `a()` or `a(2,3)`.
    pub fn break_on_changes(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        let variables = names.iter().map(|name| Reference::parse(name.as_ref())).collect::<Result<_>>()?;
        self.change_breakpoints(|breakpoints| breakpoints.variables = variables);
        Ok(())
    }

    /// Sets the breakpoints in machine code. Each has an address or a range such as `$4000..$57FF`, and a condition
    /// such as `a=5 and (hl)>$7F`, which may be empty. Gives the first address of each.
    pub fn break_in_code(&mut self, points: &[(Trigger, impl AsRef<str>, impl AsRef<str>)]) -> Result<Vec<u16>> {
        let code: Vec<_> = self.with_names(|_, names| {
            let parsed =
                points.iter().map(|(on, at, when)| CodeBreakpoint::parse(*on, at.as_ref(), when.as_ref(), names));
            parsed.collect::<Result<_>>()
        })?;
        let addresses = code.iter().map(|point| *point.addresses.start()).collect();
        self.change_breakpoints(|breakpoints| breakpoints.code = code);
        Ok(addresses)
    }
}
