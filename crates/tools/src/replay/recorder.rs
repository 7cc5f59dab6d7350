//! Makes a replay by running the game again from its log. So play itself pays nothing for replays, and one that would
//! not reach the present is never made.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::excerpt::Excerpt;
use super::format::{AT_INKEY, AT_ONCE, EXACTLY, MOST_HOURS, Script, tape_hash};
use super::rerun::Rerun;
use super::tracer::{Tracer, end_of_step, hash};
use crate::READERS;
use tsplay_engine::assist::start::Opened;
use tsplay_engine::history::{Action, SavedState};
use tsplay_machine::video::Picture;
use tsplay_machine::{Input, Roms};
use tsplay_media::error::{Error, Result};
use tsplay_media::time::Tstates;

/// What a replay is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A file that holds the program too.
    File,
    /// The value of a `#replay=` link, as ASCII.
    Link,
}

/// A replay that is being made. The game may go on meanwhile.
pub struct Recorder {
    form: Form,
    opened: Arc<Opened>,
    roms: Roms,
    /// Goes as far as the replay's start, and stays there.
    lead_in: Rerun,
    tracer: Option<Tracer>,
    times: [Tstates; 3],
    script: Script,
    /// Each action's place in the game's list, by its bytes.
    known: BTreeMap<Vec<u8>, u32>,
    last_frame: Tstates,
}

impl Recorder {
    /// Begins a replay from a time on the machine's clock, in seconds, until the present.
    pub fn new(excerpt: Excerpt, form: Form, from: f64) -> Self {
        let from = excerpt.time_at(from);
        let Excerpt { opened, roms, lead_in, present, .. } = excerpt;
        let (end, second) = (present.machine().now(), Tstates::from(present.machine().config().clock_hz()));
        let times = [lead_in.now(), from.max(end.saturating_sub(MOST_HOURS * 3600 * second)).min(end), end];
        let script =
            Script { last_hash: hash(present.machine()), assistant: present.save_assistant(), ..Script::default() };
        Self { form, opened, roms, lead_in, tracer: None, times, script, known: BTreeMap::new(), last_frame: 0 }
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let ([first, _, end], now) = (self.times, self.tracer.as_ref().map_or(self.lead_in.now(), Tracer::now));
        (now - first) as f64 / (end - first + 1) as f64
    }

    /// Does a few milliseconds of the work, and gives the replay after the last.
    pub fn step(&mut self) -> Result<Option<Vec<u8>>> {
        let ([_, from, end], machine) = (self.times, self.lead_in.session.machine());
        let frame_length = machine.config().frame_length();
        if machine.now() < from {
            self.lead_in.run_to(from.min(end_of_step(machine)), &mut Picture::default());
            return Ok(None);
        }
        let mut tracer = self.tracer.take().unwrap_or_else(|| {
            self.last_frame = machine.now() / frame_length;
            Tracer::new(self.lead_in.session.clone())
        });
        let until = end.min(end_of_step(tracer.session.machine()));
        // A step ends where a frame begins, so that it cannot hide an INKEY$ from the next.
        let until = if until < end { until - until % frame_length } else { end };
        while let Some((time, input)) = self.lead_in.rest().get(self.script.count()).cloned()
            && time <= until
        {
            self.record(&mut tracer, time, &input)?;
        }
        tracer.run_to(until);
        let replay = (tracer.now() >= end && until == end).then(|| self.write(&tracer)).transpose();
        self.tracer = Some(tracer);
        replay
    }

    /// Does all of the work.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        loop {
            if let Some(replay) = self.step()? {
                return Ok(replay);
            }
        }
    }

    fn record(&mut self, tracer: &mut Tracer, time: Tstates, input: &Input) -> Result<()> {
        let frame_length = tracer.session.machine().config().frame_length();
        let (frame, offset) = (time / frame_length, time % frame_length);
        tracer.run_to(time - offset);
        let is_at_once = tracer.now() == time;
        while tracer.now() < time && !tracer.is_at_inkey {
            tracer.advance(time);
        }
        let place = match tracer.now() == time && tracer.is_at_inkey {
            _ if is_at_once => AT_ONCE,
            true => AT_INKEY,
            false => EXACTLY + offset as u32,
        };
        tracer.run_to(time);

        let own_tape = self.opened.contents.medium.tape();
        let action = Action::of(input, own_tape)?;
        let count = self.script.actions.len() as u32;
        let choice = *self.known.entry(postcard::to_allocvec(&action).unwrap_or_default()).or_insert(count);
        self.script.actions.extend((choice == count).then_some(action));
        self.script.push(frame.saturating_sub(std::mem::replace(&mut self.last_frame, frame)) as u32, place, choice);
        // The input is given as a viewer will get it.
        tracer.apply(Action::of(input, own_tape)?.into_input(own_tape, READERS)?);
        Ok(())
    }

    fn write(&mut self, tracer: &Tracer) -> Result<Vec<u8>> {
        if hash(tracer.session.machine()) != self.script.last_hash {
            return Err(Error::unsupported("This game does not play back as it went. Try starting the replay later."));
        }
        let (script, start) = (&mut self.script, &self.lead_in.session);
        (script.length, script.hashes) = (tracer.now() - start.machine().now(), tracer.hashes.clone());
        script.tape_hash = tape_hash(self.opened.contents.medium.tape());
        match self.form {
            Form::File => script.to_file(&SavedState::to_file(&self.opened, start)?),
            Form::Link => {
                script.to_link(&SavedState::to_link(&self.opened, start, &self.roms)?).map(String::into_bytes)
            }
        }
    }
}
