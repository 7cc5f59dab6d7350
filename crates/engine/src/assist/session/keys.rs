//! Pressing keys and typing text.

use super::Session;
use crate::assist::key_presses::Holder;
use crate::assist::space_bar::harmless;
use crate::assist::{Stroke, script};
use tsplay_machine::devices::{Joystick, Keys};
use tsplay_machine::{Input, Wait};
use tsplay_media::error::Result;

/// No machine has room for more characters.
const LONGEST_TEXT: usize = 50_000;

impl Session {
    pub(in crate::assist) fn update_keys(&mut self) {
        let keys = self.assistant.presses.keys();
        if keys != self.machine.keys() {
            self.apply(Input::Keys(keys));
        }
    }

    /// At a program that is being typed at, the key waits its turn. Anywhere else it goes down at once.
    pub(in crate::assist) fn press(&mut self, holder: Holder, keys: Keys) {
        let (machine, presses, typist) = (&self.machine, &mut self.assistant.presses, &mut self.assistant.typist);
        let chord = presses.chord(holder, keys, machine);
        let is_shift = chord == Keys::CAPS || chord == machine.keyboard().sign_shift;
        let waits = match chord {
            _ if presses.is_holding(holder) || machine.wait().is_some_and(Wait::is_editor) => false,
            _ if chord == Keys::CAPS | Keys::SPACE => false,
            _ if is_shift => typist.has_keys() || typist.keeps_keys() && presses.has_taps(),
            _ => typist.wants_live_key(machine, presses),
        };
        if !waits {
            return self.press_at_once(holder, keys);
        }
        presses.stand_by(holder, if is_shift { keys } else { chord }, machine);
        self.queue((!is_shift).then_some(Stroke::Live(chord)));
        self.update_keys();
    }

    pub(in crate::assist) fn press_at_once(&mut self, holder: Holder, keys: Keys) {
        self.assistant.key_pressed = true;
        self.assistant.presses.press(holder, keys, &self.machine);
        self.update_keys();
    }

    pub(in crate::assist) fn release(&mut self, holder: Holder) {
        self.assistant.presses.release(holder, &self.machine);
        self.update_keys();
    }

    pub(crate) fn queue(&mut self, strokes: impl IntoIterator<Item = Stroke>) {
        self.assistant.key_pressed = true;
        self.assistant.typist.queue(strokes);
    }

    /// An on-screen key or a gamepad's button. However short the press, a BASIC program takes it as one move.
    pub fn button(&mut self, keys: Keys, down: bool) {
        if down {
            self.press(Holder::Button(keys), harmless(keys, &self.machine))
        } else {
            self.release(Holder::Button(keys))
        }
    }

    /// Has just these keys down from now on, for a caller that does its own timing.
    pub fn hold(&mut self, keys: Keys) {
        self.assistant.key_pressed |= keys != Keys::NONE;
        self.assistant.presses.hold(harmless(keys, &self.machine), &self.machine);
        self.update_keys();
    }

    /// Lets go of every key and both joysticks.
    pub fn release_all(&mut self) {
        self.assistant.presses.release_all();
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

    fn type_strokes(&mut self, strokes: Vec<Stroke>) -> Vec<String> {
        if strokes.len() > LONGEST_TEXT {
            return vec!["Nothing was typed, since the text is longer than the limit of 50,000 characters.".into()];
        }
        let (strokes, warning) = script::fit(strokes, &self.machine);
        if !strokes.is_empty() {
            self.queue(strokes);
        }
        warning.into_iter().collect()
    }

    /// Gives a command at the next prompt.
    pub fn command(&mut self, text: String) {
        self.queue([Stroke::Command(text)]);
    }

    /// Drops the taps that were still waiting for the program to see them.
    pub(crate) fn drop_taps(&mut self) {
        self.assistant.presses.drop_taps();
        self.update_keys();
    }

    /// Drops whatever was still to be typed.
    pub fn stop_typing(&mut self) {
        self.assistant.typist.clear();
    }

    /// Whether keys are still waiting to be typed.
    pub fn is_typing(&self) -> bool {
        !self.assistant.typist.is_done() || self.assistant.presses.has_taps()
    }

    /// Whether a key that is pressed now will be kept until the program takes it.
    pub(crate) fn keeps_keys(&self) -> bool {
        self.assistant.typist.keeps_keys()
    }

    /// The same, having first looked at what the program is doing.
    pub(crate) fn is_typed_at(&mut self) -> bool {
        let is_running = !self.machine.wait().is_some_and(Wait::is_editor);
        is_running && self.assistant.typist.wants_live_key(&self.machine, &self.assistant.presses)
    }

    /// Whether the next of them is a command, which needs the prompt.
    pub fn awaits_prompt(&self) -> bool {
        self.assistant.typist.has_command()
    }
}
