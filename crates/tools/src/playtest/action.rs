//! What a player can do in one turn, and how that is written.

use tsplay_engine::controls::Press;
use tsplay_machine::Machine;
use tsplay_machine::devices::Keys;

/// Times are in frames.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// Lets the program go on, at "scroll?", at a STOP, or when it has been busy for long.
    GoOn,
    /// Starts it with another number for the clock and for RND, as another visit would.
    Deal(u16),
    Wait(u16),
    /// Holds the keys that give a character. With no time it is a tap.
    Key(char, u16),
    /// The same for a chord, as [`Keys::parse`] reads it.
    Chord(String, u16),
    /// The same for some switches of the joysticks.
    Stick(u8, u16),
    /// The whole answer to an INPUT.
    Answer(String),
}

/// How much sense an action makes, from most to least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sense {
    /// The screen offers it, or the program looks for just that.
    #[default]
    Offered,
    /// The program does not say what it takes.
    Guess,
    /// It is not what the program asked for.
    Senseless,
}

impl Action {
    pub fn keys(&self, machine: &Machine) -> Keys {
        match self {
            Self::Key(character, _) => match Press::giving(*character, machine) {
                Press::Key(keys, _) => keys,
                Press::Stick(_) => Keys::NONE,
            },
            Self::Chord(chord, _) => Keys::parse(chord).unwrap_or_default(),
            _ => Keys::NONE,
        }
    }

    pub fn frames(&self) -> u16 {
        match *self {
            Self::Wait(frames) | Self::Key(_, frames) | Self::Chord(_, frames) | Self::Stick(_, frames) => frames,
            _ => 0,
        }
    }

    pub fn lasting(&self, time: u16) -> Self {
        let mut action = self.clone();
        if let Self::Wait(frames) | Self::Key(_, frames) | Self::Chord(_, frames) | Self::Stick(_, frames) = &mut action
        {
            *frames = time;
        }
        action
    }

    /// What the program is given, as text.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Key(character, _) => Some(character.to_string()),
            Self::Answer(text) => Some(text.clone()),
            _ => None,
        }
    }

    /// In the form of `--keys`, which has none for a joystick, or for how long a key is held.
    pub fn script(&self) -> String {
        let spelt = |text: &str| text.replace('{', "{{}").replace('\n', "{ENTER}");
        match self {
            Self::GoOn | Self::Deal(_) | Self::Stick(..) => String::new(),
            Self::Wait(frames) => format!("{{WAIT {:.1}}}", f64::from(*frames).max(6.0) / 60.0),
            Self::Key(' ', _) => "{SPACE}".into(),
            Self::Key(character, _) => spelt(&character.to_string()),
            Self::Chord(chord, _) if chord.len() == 1 => chord.to_ascii_lowercase(),
            Self::Chord(chord, _) => format!("{{{chord}}}"),
            Self::Answer(text) => spelt(text) + "{ENTER}",
        }
    }
}
