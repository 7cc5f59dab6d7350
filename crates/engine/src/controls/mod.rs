//! Finds the controls that a program obeys now, by pressing each key on a copy of the machine.
//!
//! A `survey` with no key pressed finds where and how often the program reads the keys. A `trial` presses one, and
//! `motion` says what that moved. The `experiments` make trials at a few moments and gather `evidence`, and `legend`
//! reads what the program says of its keys. Then `arrows`, `customs`, `fire` and `buttons` draw the conclusions.

mod arrows;
mod atlas;
mod buttons;
mod candidate;
mod customs;
mod evidence;
mod experiments;
mod finder;
mod fire;
mod legend;
mod motion;
mod place;
mod press;
mod survey;
mod trial;

use serde::{Deserialize, Serialize};
use tsplay_machine::Machine;

pub(crate) use atlas::Atlas;
pub use finder::Finder;
pub use legend::{Mention, on_screen as keys_on_screen};
pub use place::Place;
pub(crate) use place::Rows;
pub use press::Press;

/// What sort of controls a program wants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ControlsKind {
    /// It is not reading the keys, or they are not known yet.
    #[default]
    None,
    /// It has arrows, or fire.
    Play,
    /// Some keys choose.
    Menu,
    /// Nearly any key goes on. The first of the keys is one that does.
    AnyKey,
    /// An INPUT wants a number. The keys are answers that the screen offers.
    Number,
    /// The same for a string.
    Text,
    /// It takes many keys, as a word processor does.
    Typing,
    /// BASIC wants a command.
    Command,
}

/// A key that is worth a button.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Button {
    /// What it presses, such as `CAPS+5`.
    pub key: String,
    /// What is written on that key.
    pub name: String,
    /// What it means.
    pub label: Option<String>,
    /// Where the screen offers it: x, y, width and height in a 640x240 frame.
    pub spot: Option<[u16; 4]>,
}

/// What a program obeys. Each of the five directions is a chord, or `STICK`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Controls {
    pub kind: ControlsKind,
    pub up: Option<String>,
    pub down: Option<String>,
    pub left: Option<String>,
    pub right: Option<String>,
    pub fire: Option<String>,
    /// Those of the five come first.
    pub keys: Vec<Button>,
    /// Whether it reads a joystick here.
    pub joystick: bool,
}

impl Controls {
    /// Makes all the experiments in one go.
    pub fn of(machine: &Machine) -> Self {
        Place::of(machine).controls
    }

    /// Those of the ROM's editor, if it is in charge. They need no experiment.
    pub fn of_editor(machine: &Machine) -> Option<Self> {
        buttons::of_editor(machine)
    }

    /// Whether it has two opposite arrows.
    fn steers(&self) -> bool {
        self.left.is_some() && self.right.is_some() || self.up.is_some() && self.down.is_some()
    }

    /// Up, down, left, right and fire, which is the order of a joystick's bits.
    pub fn directions(&mut self) -> [&mut Option<String>; 5] {
        [&mut self.up, &mut self.down, &mut self.left, &mut self.right, &mut self.fire]
    }
}
