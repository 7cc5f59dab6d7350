//! Which keys a program listens to: read from its BASIC, and found by experiment in its machine code.

use serde::{Deserialize, Serialize};

use tsplay_basic::{KeyUse, key_use};
use tsplay_machine::devices::Keys;
use tsplay_machine::{Input, Machine, Model};
use tsplay_media::checksum::crc32;
use tsplay_media::time::Tstates;

/// More keys than this are a keyboard, and no use as buttons.
const MOST_KEYS: usize = 14;
/// Frames watched in one survey, and the most port reads that are tested in it.
const SURVEY_FRAMES: u64 = 4;
const MOST_TESTS: usize = 12;
/// Instructions after a read within which a key must change the program's course.
const TEST_STEPS: usize = 12;
/// More than an interrupt and two instructions can take, however they are delayed.
const LONGEST_STEP: Tstates = 1000;
/// Common sets of up, down, left and right.
const ARROW_SETS: [[char; 4]; 4] =
    [['7', '6', '5', '8'], ['q', 'a', 'o', 'p'], ['w', 's', 'a', 'd'], ['9', '8', '6', '7']];

/// A key worth a button.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HintedKey {
    /// What to write on it.
    pub label: String,
    /// What it presses, as [`Keys::parse`] reads it.
    pub chord: String,
}

/// The chords that arrow keys or a gamepad should press.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "the names say it all")]
pub struct ArrowChords {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub up: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub down: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fire: Option<String>,
}

/// What a program listens to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct KeyHints {
    /// In the order in which to show them.
    pub keys: Vec<HintedKey>,
    /// Directions, where they can be told.
    pub arrows: ArrowChords,
    /// `timex` or `kempston`.
    #[cfg_attr(target_arch = "wasm32", tsify(type = r#""timex" | "kempston" | undefined"#))]
    pub joystick: Option<&'static str>,
    /// Whether it uses RND and never RANDOMIZE, so that every start deals the same.
    pub shuffle: bool,
}

/// Remembers what has been found, since machine code shows only the keys that it is testing now.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HintFinder {
    /// The checksum of the BASIC program, and what it uses.
    #[serde(skip)]
    basic: Option<(u32, KeyUse)>,
    polled: Vec<Keys>,
    /// Port reads that have been tested: the address after the IN, and the port.
    tested: Vec<(u16, u16)>,
    last_survey: u64,
}

impl HintFinder {
    /// The hints so far. Once an emulated second it also experiments on a copy of the machine.
    pub fn hints(&mut self, machine: &Machine) -> KeyHints {
        let (view, model, observed) = (machine.basic(), machine.config().model, machine.observed());
        if machine.wait().is_none() && machine.now().abs_diff(self.last_survey) >= machine.config().milliseconds(1000) {
            self.last_survey = machine.now();
            self.survey(machine.clone());
        }
        let checksum = crc32(view.program);
        self.basic.take_if(|(known, _)| *known != checksum);
        let (_, usage) = self.basic.get_or_insert_with(|| (checksum, key_use(view.program, view.dialect)));

        // With caps lock on, a plain key already gives a capital.
        let shifted = |key| usage.capitals.contains(&key) && !view.caps_lock;
        let keyboard = &model.board().keyboard;
        let chord = |key: char| keyboard.chord_for(if shifted(key) { key } else { key.to_ascii_lowercase() });
        let mut keys: Vec<_> = usage.keys.iter().filter_map(|&key| Some((label(key), chord(key)?))).collect();
        let read_by_in = usage.matrix.iter().map(|&(row, column)| Keys::at(row, column));
        let polled = self.polled.iter().copied().filter(|_| self.polled.len() <= MOST_KEYS);
        let direct: Vec<_> = read_by_in.chain(polled).collect();
        for &key in &direct {
            if !keys.iter().any(|&(_, known)| known == key) {
                keys.push((matrix_label(key, model), key));
            }
        }

        let named = &usage.arrows;
        let mut arrows = [named.up, named.down, named.left, named.right, named.fire].map(|key| key.and_then(chord));
        if arrows == [None; 5] {
            arrows = guess_arrows(&direct);
        }
        let [up, down, left, right, fire] = arrows.map(|keys| keys.map(|keys| keys.names().join("+")));
        KeyHints {
            keys: keys.into_iter().map(|(label, keys)| HintedKey { label, chord: keys.names().join("+") }).collect(),
            arrows: ArrowChords { up, down, left, right, fire },
            joystick: (usage.stick || observed.read_joystick)
                .then_some("timex")
                .or((model.joystick_ports().kempston && (usage.kempston || observed.read_kempston))
                    .then_some("kempston")),
            shuffle: usage.rnd && !usage.randomize,
        }
    }

    /// Finds the program's own reads of the keyboard, and tries each key of the half-row on each.
    fn survey(&mut self, machine: Machine) {
        let end = machine.now() + SURVEY_FRAMES * machine.config().frame_length();
        let (mut ahead, mut behind) = (machine.clone(), machine);
        let mut tests = 0;
        while tests < MOST_TESTS && self.polled.len() <= MOST_KEYS && ahead.run_to_key_read(end) {
            let read = (ahead.cpu().pc, ahead.observed().last_port);
            let rows = !(read.1 >> 8) as u8;
            if ahead.is_firmware(read.0) || rows.count_ones() != 1 || self.tested.contains(&read) {
                continue;
            }
            run_to_last_step(&mut behind, ahead.now());
            let unpressed = course(&behind, Keys::NONE);
            for key in (0..5).map(|column| Keys::at(rows.trailing_zeros() as u8, column)) {
                if !self.polled.contains(&key) && course(&behind, key) != unpressed {
                    self.polled.push(key);
                }
            }
            self.tested.push(read);
            tests += 1;
        }
    }
}

/// Stops before the instruction that ends at `time`.
fn run_to_last_step(machine: &mut Machine, time: Tstates) {
    while machine.run_to_key_read(time.saturating_sub(LONGEST_STEP)) {}
    let (mut scout, mut start) = (machine.clone(), machine.now());
    while scout.now() < time {
        start = scout.now();
        scout.step();
    }
    while machine.run_to_key_read(start) {}
}

fn course(machine: &Machine, keys: Keys) -> [u16; TEST_STEPS] {
    let mut copy = machine.clone();
    copy.apply(&Input::Keys(keys));
    std::array::from_fn(|_| {
        copy.step();
        copy.cpu().pc
    })
}

fn guess_arrows(keys: &[Keys]) -> [Option<Keys>; 5] {
    let used = |key: char| Keys::bearing(key).filter(|key| keys.contains(key));
    let Some([up, down, left, right]) =
        ARROW_SETS.iter().map(|set| set.map(used)).find(|set| set[2].and(set[3]).is_some())
    else {
        return [None; 5];
    };
    [up, down, left, right, used('0').or(keys.contains(&Keys::SPACE).then_some(Keys::SPACE)).or(used('m'))]
}

fn label(key: char) -> String {
    match key {
        '\n' => "ENTER".into(),
        ' ' => "SPACE".into(),
        _ => key.into(),
    }
}

fn matrix_label(key: Keys, model: Model) -> String {
    match key {
        Keys::SYMBOL => model.board().keyboard.symbol_label.into(),
        Keys::CAPS => "SHIFT".into(),
        _ => key.names().concat(),
    }
}
