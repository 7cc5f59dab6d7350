//! A machine together with the hands that work it.

use serde::{Deserialize, Serialize};

use super::fingers::{Fingers, Touch};
use super::motor::Motor;
use super::script;
use super::typist::{Stroke, Typist};
use crate::devices::{Joystick, Keys};
use crate::error::Result;
use crate::machine::{Input, Machine};
use crate::time::Tstates;
use crate::video::Picture;

/// The state of the hands. It is saved with the machine, so that a restored game goes on exactly as it would have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Attendant {
    pub(super) fingers: Fingers,
    pub(super) typist: Typist,
    pub(super) motor: Motor,
    /// The ROM's count of cold starts when the program began. Any more mean a crash.
    pub(super) restarts_expected: u32,
    /// Whether a key has been pressed since the tape was last wound back unasked.
    pub(super) touched: bool,
}

/// A running machine. The hands act once a beat, which is a frame's length, so slicing a run changes nothing.
#[derive(Clone)]
pub struct Session {
    machine: Machine,
    pub(super) attendant: Attendant,
    log: Vec<(Tstates, Input)>,
}

impl Session {
    /// Takes charge of a machine.
    pub fn new(machine: Machine, attendant: Attendant) -> Self {
        Self { machine, attendant, log: Vec::new() }
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine, for what is no part of its state. Anything else must go through [`Session::apply`].
    pub(crate) fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// The state of the hands.
    pub fn attendant(&self) -> &Attendant {
        &self.attendant
    }

    /// Gives the machine an input, and logs it.
    pub fn apply(&mut self, input: Input) {
        self.machine.apply(&input);
        self.log.push((self.machine.now(), input));
    }

    /// Works the deck for the visitor, whose word overrides the automatic motor.
    pub fn work_deck(&mut self, input: Input) {
        self.attendant.motor.overrule(&input);
        self.apply(input);
    }

    /// Takes away the inputs applied since the last call, with their times.
    pub fn drain_log(&mut self) -> std::vec::Drain<'_, (Tstates, Input)> {
        self.log.drain(..)
    }

    /// The time of the next beat.
    pub fn next_beat(&self) -> Tstates {
        let length = self.machine.config().frame_length();
        (self.machine.now() / length + 1) * length
    }

    /// Runs to the first instruction boundary at or after `until`.
    pub fn run_until(&mut self, until: Tstates, picture: &mut Picture) {
        while self.machine.now() < until {
            let (beat, inkeys) = (self.next_beat(), self.machine.observed().inkeys);
            self.machine.run_until(beat.min(until), picture);
            if self.machine.observed().inkeys != inkeys {
                self.attendant.typist.on_inkey(&self.machine, &mut self.attendant.fingers);
                self.attendant.fingers.on_inkey(&self.machine);
                self.update_keys();
            }
            if self.machine.now() >= beat {
                picture.motion <<= 1;
                self.on_beat();
            }
        }
    }

    /// Runs to the next beat.
    pub fn run_beat(&mut self, picture: &mut Picture) {
        self.run_until(self.next_beat(), picture);
    }

    fn on_beat(&mut self) {
        let Attendant { fingers, typist, motor, .. } = &mut self.attendant;
        let deck = motor.on_beat(&self.machine);
        let edit = typist.on_beat(&self.machine, fingers, motor.is_loading());
        fingers.on_beat(&self.machine);
        [deck, edit.map(Input::Edit)].into_iter().flatten().for_each(|input| self.apply(input));
        self.update_keys();
    }

    pub(super) fn update_keys(&mut self) {
        let keys = self.attendant.fingers.keys();
        if keys != self.machine.keys() {
            self.apply(Input::Keys(keys));
        }
    }

    pub(super) fn press(&mut self, touch: Touch, keys: Keys) {
        self.attendant.touched = true;
        self.attendant.fingers.press(touch, keys, &self.machine);
        self.update_keys();
    }

    pub(super) fn lift(&mut self, touch: Touch) {
        self.attendant.fingers.lift(touch, &self.machine);
        self.update_keys();
    }

    pub(super) fn queue(&mut self, strokes: impl IntoIterator<Item = Stroke>) {
        self.attendant.touched = true;
        self.attendant.typist.queue(strokes);
    }

    /// An on-screen key or a gamepad's button. However short the press, a BASIC program takes it as one move.
    pub fn button(&mut self, keys: Keys, down: bool) {
        if down { self.press(Touch::Button(keys), keys) } else { self.lift(Touch::Button(keys)) }
    }

    /// Lets go of every key and both joysticks.
    pub fn release_all(&mut self) {
        self.attendant.fingers.lift_all();
        for stick in (0..2).filter(|&stick| self.machine.joystick(stick) != Joystick::default()).collect::<Vec<_>>() {
            self.apply(Input::Joystick(stick, Joystick::default()));
        }
    }

    /// Types text in which `{ENTER}`, `{BREAK}`, `{WAIT 2.5}` and the like are commands. Gives warnings.
    pub fn type_script(&mut self, text: &str) -> Result<Vec<String>> {
        let strokes = script::parse(text)?;
        Ok(self.type_strokes(strokes))
    }

    /// Types text as it stands. Gives warnings.
    pub fn paste(&mut self, text: &str) -> Vec<String> {
        self.type_strokes(script::plain(text).collect())
    }

    fn type_strokes(&mut self, mut strokes: Vec<Stroke>) -> Vec<String> {
        let warning = script::drop_untypable(&mut strokes, self.machine.config().model);
        self.queue(strokes);
        warning.into_iter().collect()
    }

    /// Gives a command at the next prompt.
    pub fn command(&mut self, text: String) {
        self.queue([Stroke::Command(text)]);
    }

    /// Whether keys are still waiting to be typed.
    pub fn is_typing(&self) -> bool {
        !self.attendant.typist.is_done() || self.attendant.fingers.has_taps()
    }

    /// Whether the next of them is a command, which needs the prompt.
    pub fn awaits_prompt(&self) -> bool {
        self.attendant.typist.has_command()
    }

    /// Whether a loader is listening, with or without a tape to hear.
    pub fn is_listening_to_tape(&self) -> bool {
        self.is_loading() || self.attendant.motor.hears_loader()
    }

    /// Whether a loader is listening to a moving tape.
    pub fn is_loading(&self) -> bool {
        self.attendant.motor.is_loading()
    }

    /// Whether nobody would want to watch this in real time: a loader at work, or the editor behind with its typing.
    pub fn wants_warp(&self) -> bool {
        self.is_loading() && self.machine.fast_load() || self.attendant.typist.is_waiting_for_editor(&self.machine)
    }
}
