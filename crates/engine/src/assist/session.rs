//! A machine together with the assistant that works it.

mod keys;
mod rerunning;

use std::sync::Arc;

use super::key_presses::KeyPresses;
use super::motor::Motor;
use super::recording::Recording;
use super::typist::Typist;
use tsplay_machine::video::{Frame, Picture};
use tsplay_machine::{Input, Machine, Stop};
use tsplay_media::saved::{self, Chunks, Saved};
use tsplay_media::tape::Tape;
use tsplay_media::time::Tstates;

/// What presses keys, types and works the tape motor for the visitor.
///
/// It is saved with the machine, so that a restored game goes on exactly as it would have.
#[derive(Clone, Debug, Default)]
pub struct Assistant {
    pub(super) presses: KeyPresses,
    pub(super) typist: Typist,
    pub(super) motor: Motor,
    /// The ROM's count of cold starts when the program began. Any more mean a crash.
    pub(super) restarts_expected: u32,
    /// Whether a key has been pressed since the tape was last wound back unasked.
    pub(super) key_pressed: bool,
}

impl Assistant {
    fn save(&self, chunks: &mut Chunks) {
        chunks.put(&self.presses.to_record());
        self.typist.save(chunks);
        chunks.put(&self.motor.to_record());
        chunks.put(&saved::Assistant { restarts_expected: self.restarts_expected, key_pressed: self.key_pressed });
    }
}

/// A running machine, with everything that steers it: a clone goes on exactly as its original does.
///
/// The assistant acts once in each frame's length of time, so slicing a run changes nothing.
#[derive(Clone)]
pub struct Session {
    machine: Machine,
    pub(super) assistant: Assistant,
    /// The program's own tape, with the block at which it was started. LOAD may be wound back to it.
    pub own_tape: Option<(Arc<Tape>, usize)>,
    /// LOAD looks here too.
    pub recording: Recording,
    /// Set while the BASIC is the visitor's own version: its length before they changed it. It steers nothing.
    pub edited_from: Option<u16>,
    /// See [`Session::missing_hardware`]. It is no part of the state.
    pub(super) wants_pico: bool,
    log: Vec<(Tstates, Input)>,
    pub(crate) inputs_applied: u64,
}

impl Session {
    /// Takes charge of a machine.
    pub fn new(machine: Machine, assistant: Assistant) -> Self {
        let (own_tape, recording, edited_from, wants_pico, log) = Default::default();
        Self { machine, assistant, own_tape, recording, edited_from, wants_pico, log, inputs_applied: 0 }
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine, for what is no part of its state. Anything else must go through [`Session::apply`].
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// Adds the chunks of the machine and of the assistant, and gives the RAM.
    pub(crate) fn save_into(&self, chunks: &mut Chunks) -> Vec<u8> {
        let ram = self.machine.save_into(chunks);
        self.assistant.save(chunks);
        self.edited_from.into_iter().for_each(|length| chunks.put(&saved::Edited(length)));
        ram
    }

    /// Takes charge of a restored machine. Any part of the assistant that cannot be read starts afresh.
    pub(crate) fn restore_from(machine: Machine, chunks: &mut Chunks) -> Self {
        let mut session = Self::new(machine, Assistant::default());
        session.restore_assistant(chunks);
        session.edited_from = chunks.take_or_drop().map(|saved::Edited(length)| length);
        session
    }

    pub fn save_assistant(&self) -> Chunks {
        let mut chunks = Chunks::default();
        self.assistant.save(&mut chunks);
        chunks
    }

    pub fn restore_assistant(&mut self, chunks: &mut Chunks) {
        let (counts, restarts) = (chunks.take_or_drop::<saved::Assistant>(), self.machine.observed().restarts);
        self.assistant = Assistant {
            presses: chunks.take_or_drop().map(KeyPresses::from_record).unwrap_or_default(),
            typist: Typist::restore(chunks),
            motor: chunks.take_or_drop().map(Motor::from_record).unwrap_or_default(),
            restarts_expected: counts.as_ref().map_or(restarts, |counts| counts.restarts_expected.min(restarts)),
            key_pressed: counts.is_some_and(|counts| counts.key_pressed),
        };
    }

    /// Gives the machine an input, and logs it.
    pub fn apply(&mut self, input: Input) {
        self.machine.apply(&input);
        self.log.push((self.machine.now(), input));
        self.inputs_applied += 1;
    }

    /// How many inputs the machine has had, whether or not they are still in the log.
    pub fn inputs_applied(&self) -> u64 {
        self.inputs_applied
    }

    /// Works the deck for the visitor, whose word overrides the automatic motor.
    pub fn work_deck(&mut self, input: Input) {
        self.assistant.motor.overrule(&input);
        self.apply(input);
    }

    /// Takes away the inputs applied since the last call, with their times.
    pub fn drain_log(&mut self) -> std::vec::Drain<'_, (Tstates, Input)> {
        self.log.drain(..)
    }

    /// The time of the next frame.
    pub fn next_frame(&self) -> Tstates {
        self.machine.next_frame()
    }

    /// Runs to the first instruction boundary at or after `until`.
    pub fn run_until(&mut self, until: Tstates, picture: &mut Picture) {
        while self.machine.now() < until && self.run_to_stop(until, picture) != Stop::Statement {}
    }

    /// The same, but only as far as the next frame, or the machine's first stop.
    pub fn run_to_stop(&mut self, until: Tstates, picture: &mut Picture) -> Stop {
        let frame = self.next_frame();
        let stop = self.machine.run_assisted(frame.min(until), picture);
        self.record_saved_blocks();
        if stop == Stop::Inkey {
            self.assistant.typist.on_inkey(&self.machine, &mut self.assistant.presses);
            self.assistant.presses.on_inkey(&self.machine);
            self.update_keys();
        }
        if stop == Stop::KeyRead
            && let Some(bits) = self.machine.better_idle_bits()
        {
            self.apply(Input::IdleBits(bits));
        }
        if stop == Stop::PrinterCheck {
            self.apply(Input::AERCO);
        }
        if self.machine.now() >= frame {
            picture.motion <<= 1;
            self.on_frame();
        }
        stop
    }

    /// Runs to the next frame.
    pub fn run_frame(&mut self, picture: &mut Picture) {
        self.run_until(self.next_frame(), picture);
    }

    fn on_frame(&mut self) {
        let Assistant { presses, typist, motor, .. } = &mut self.assistant;
        let deck = motor.on_frame(&self.machine);
        let typed = typist.on_frame(&self.machine, presses, motor.is_loading());
        presses.on_frame(&self.machine, typist.has_keys());
        [deck, typed].into_iter().flatten().for_each(|input| self.apply(input));
        self.update_keys();
        self.watch_for_pico(&[]);
        self.fit_printer();
        self.find_wanted_file();
    }

    /// Adds to the recording whatever the machine has saved since the last call.
    pub fn record_saved_blocks(&mut self) {
        let saved = std::mem::take(&mut self.machine.emitted().saved);
        if !saved.is_empty() {
            let blocks = tsplay_formats::read_saved_pulses(&saved);
            self.watch_for_pico(&blocks);
            self.recording.add(&blocks);
        }
    }

    /// Goes to another moment, and gives back this one. What SAVE has recorded is never taken back.
    pub fn jump_to(&mut self, mut other: Session) -> Session {
        other.recording = self.recording.clone();
        // A moment that was run again from the log has had the edit, but was not watched.
        if other.machine.basic().program == self.machine.basic().program {
            other.edited_from = self.edited_from;
        }
        std::mem::replace(self, other)
    }

    /// The picture of a session that is not running.
    pub fn still(&self) -> Frame {
        // A TS1000's picture exists only as it is drawn, so one that has been restored has none yet.
        if !self.machine.config().model.board().cpu_draws_picture {
            return self.machine.drawing().clone();
        }
        let (mut ahead, mut picture) = (self.clone(), Picture::default());
        (0..3).for_each(|_| ahead.run_frame(&mut picture));
        ahead.machine.drawing().clone()
    }

    /// Whether a loader is listening, with or without a tape to hear.
    pub fn is_listening_to_tape(&self) -> bool {
        self.is_loading() || self.assistant.motor.hears_loader()
    }

    /// Whether a loader is listening to a moving tape.
    pub fn is_loading(&self) -> bool {
        self.assistant.motor.is_loading()
    }

    /// Whether nobody would want to watch this in real time: a loader at work, or a program behind with its typing.
    pub fn wants_warp(&self) -> bool {
        self.is_loading() && self.machine.fast_load() || self.assistant.typist.is_behind(&self.machine)
    }
}
