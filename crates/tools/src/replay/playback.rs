//! Plays a replay. A second machine runs ahead of the one that is seen, to check the hashes and to leave copies for
//! scrubbing, so nothing is shown until it is known to be right.

use std::sync::Arc;

use serde::Serialize;

use super::format::{EPOCH, Event, Script, tape_hash};
use super::rerun::{Rerun, follow};
use super::tracer::{Tracer, end_of_step, hash};
use tsplay_basic::graphic_escape;
use tsplay_engine::Readers;
use tsplay_engine::assist::Session;
use tsplay_machine::video::Picture;
use tsplay_machine::{Edit, Input, Machine};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::Tape;
use tsplay_media::time::Tstates;

/// Copies are two seconds apart, or further if there would be more than this. Each takes about 105 kB.
const MOST_COPIES: u64 = 150;
const SECONDS_TO_A_COPY: u64 = 2;
/// How far the checking runs ahead for each frame that is seen.
const FRAMES_AHEAD: u64 = 3;
/// A key stays on show for so many milliseconds.
const KEY_SHOWN: u64 = 1200;
const MOST_KEYS_SHOWN: usize = 6;

/// Where a replay has got to. Times are seconds on the machine's clock.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ReplayView {
    /// When it begins.
    pub start: f64,
    /// When it ends.
    pub end: f64,
    /// What is on show.
    pub now: f64,
    /// False once the viewer has taken over.
    pub is_watched: bool,
    /// Whether it can go no further.
    pub is_over: bool,
    /// Why, if that is before its end.
    pub fault: Option<String>,
    /// What the player has just pressed, oldest first.
    pub pressed: Vec<String>,
}

pub(crate) struct Playback {
    pub is_watched: bool,
    /// Whether the machine that is seen can go no further.
    pub is_over: bool,
    script: Script,
    has_other_tape: bool,
    events: Vec<Event>,
    ahead: Tracer,
    /// The inputs that the machine ahead has had, with their exact times.
    log: Vec<(Tstates, Input)>,
    /// The first is the start.
    copies: Vec<Session>,
    checked_until: Tstates,
    /// Set when the checking has ended.
    verdict: Option<Result<()>>,
}

impl Playback {
    /// A replay that goes astray before its first hash is refused.
    pub fn new(mut script: Script, start: &Session, own_tape: Option<&Arc<Tape>>, readers: Readers) -> Result<Self> {
        let (events, now) = (script.take_events(start.machine(), own_tape, readers)?, start.machine().now());
        let mut playback = Self {
            is_watched: true,
            is_over: false,
            has_other_tape: script.tape_hash != tape_hash(own_tape),
            script,
            events,
            ahead: Tracer::new(start.clone()),
            log: Vec::new(),
            copies: vec![start.clone()],
            checked_until: now,
            verdict: None,
        };
        while !playback.check_towards(now + 1) {}
        playback.fault().cloned().map_or(Ok(playback), Err)
    }

    fn start(&self) -> &Machine {
        self.copies[0].machine()
    }

    pub fn end(&self) -> Tstates {
        self.start().now() + self.script.length
    }

    pub fn fault(&self) -> Option<&Error> {
        self.verdict.as_ref()?.as_ref().err()
    }

    /// Checks for a few milliseconds if it must. True when the checking has reached a time, or has ended.
    pub fn check_towards(&mut self, time: Tstates) -> bool {
        if self.checked_until < time {
            self.check_until(end_of_step(self.ahead.session.machine()));
        }
        self.checked_until >= time || self.verdict.is_some()
    }

    fn check_until(&mut self, until: Tstates) {
        let (end, second) = (self.end(), Tstates::from(self.start().config().clock_hz()));
        let spacing = (self.script.length / MOST_COPIES).max(SECONDS_TO_A_COPY * second);
        while self.verdict.is_none() {
            let (now, next, hashed) = (self.ahead.now(), self.events.get(self.log.len()), self.ahead.hashes.len());
            if self.ahead.hashes.last().is_some_and(|last| Some(last) != self.script.hashes.get(hashed - 1)) {
                self.verdict = Some(Err(self.astray()));
                break;
            }
            self.checked_until = self.ahead.hashed_at;
            if let Some(event) = next.filter(|it| it.time <= now && (self.ahead.is_at_inkey || !it.awaits_inkey)) {
                self.ahead.apply(event.input.clone());
                self.log.push((now, event.input.clone()));
            } else if now >= end && next.is_none() && hash(self.ahead.session.machine()) == self.script.last_hash {
                (self.checked_until, self.verdict) = (end, Some(Ok(())));
            } else if now >= end {
                self.verdict = Some(Err(self.astray()));
            } else if now >= until {
                break;
            } else {
                if now >= self.start().now() + self.copies.len() as Tstates * spacing {
                    self.copies.push(self.ahead.session.clone());
                }
                let soonest = next.map(|event| event.time).filter(|&time| time > now);
                self.ahead.advance(soonest.unwrap_or(end).min(until));
            }
        }
    }

    fn astray(&self) -> Error {
        let seconds = (self.checked_until - self.start().now()) / Tstates::from(self.start().config().clock_hz());
        let cause = match self.script.epoch {
            _ if self.has_other_tape => "its tape has been changed since it was made",
            EPOCH => "the machine no longer does what it did for the player",
            _ => "it was made by a version of TSPlay with different timing",
        };
        Error::bad_input(format!("The replay goes astray after {}:{:02}: {cause}.", seconds / 60, seconds % 60))
    }

    /// The inputs that a session of this replay has had, and those that it has yet to have.
    pub fn inputs_around(&self, session: &Session) -> [&[(Tstates, Input)]; 2] {
        let count = session.inputs_applied().saturating_sub(self.copies[0].inputs_applied()) as usize;
        self.log.split_at(count.min(self.log.len())).into()
    }

    /// Runs the machine that is seen, as far as it may go.
    pub fn run(&mut self, session: &mut Session, until: Tstates, picture: &mut Picture) {
        self.check_until(self.ahead.now() + FRAMES_AHEAD * self.start().config().frame_length());
        while !self.check_towards(until) {}
        follow(session, self.inputs_around(session)[1], until.min(self.checked_until), picture);
        self.is_over = self.verdict.is_some() && session.machine().now() >= self.checked_until;
    }

    /// The nearest time that has been checked.
    pub fn within_checked(&self, time: Tstates) -> Tstates {
        time.clamp(self.start().now(), self.checked_until)
    }

    /// The way to a time that has been checked.
    pub fn rerun(&self, time: Tstates) -> Rerun {
        let copy = self.copies.iter().rfind(|copy| copy.machine().now() <= time).unwrap_or(&self.copies[0]);
        Rerun::new(copy, self.inputs_around(copy)[1])
    }

    /// Leaves the machine to the viewer.
    pub fn hand_over(&mut self, session: &mut Session) {
        if session.machine().now() == self.end() {
            session.restore_assistant(&mut self.script.assistant.clone());
        }
        session.release_all();
        (self.is_watched, self.is_over) = (false, false);
    }

    pub fn view(&self, session: &Session) -> ReplayView {
        let machine = session.machine();
        let seconds = |time: Tstates| time as f64 / f64::from(machine.config().clock_hz());
        let since = machine.now().saturating_sub(machine.config().milliseconds(KEY_SHOWN));
        let lately = self.inputs_around(session)[0].iter().rev().take_while(|(time, _)| *time >= since);
        let mut pressed: Vec<_> = lately.filter_map(|(_, input)| name(input, machine)).take(MOST_KEYS_SHOWN).collect();
        pressed.reverse();
        ReplayView {
            start: seconds(self.start().now()),
            end: seconds(self.end()),
            now: seconds(machine.now()),
            is_watched: self.is_watched,
            is_over: self.is_over,
            fault: self.fault().filter(|_| self.is_over).map(|fault| fault.message.clone()),
            pressed,
        }
    }
}

fn name(input: &Input, machine: &Machine) -> Option<String> {
    let name = match input {
        Input::Keys(keys) => keys.names().join("+"),
        Input::Joystick(_, stick) => {
            "↑↓←→●".chars().enumerate().filter(|(bit, _)| stick.0 >> bit & 1 != 0).map(|(_, sign)| sign).collect()
        }
        Input::Edit(Edit::Insert(code)) => graphic_escape(*code, machine.basic().dialect)?.replace(' ', "SPACE"),
        Input::Edit(Edit::Enter | Edit::Line(_)) => "ENTER".into(),
        Input::Edit(Edit::Delete) => "DELETE".into(),
        _ => return None,
    };
    Some(name).filter(|name| !name.is_empty())
}
