//! What is worth doing at each place where the program reads its player.

use std::collections::BTreeMap;

use fastrand::Rng;
use tsplay_basic::keyword::{IN, STICK};
use tsplay_basic::{NUMBER, number_value, stored_variables, to_char};
use tsplay_engine::controls::{Controls, ControlsKind};
use tsplay_machine::Machine;

use super::action::{Action, Sense};
use super::program::Programs;
use super::tree::{Node, PlaceName};
use super::turn::Pause;

/// What a person might well answer, where the program does not say.
pub const NUMBERS: [&str; 12] = ["1", "2", "10", "3", "5", "100", "4", "7", "20", "50", "1000", "6"];
pub const WORDS: [&str; 10] = ["tom smith", "1", "1234", "a1", "y", "12", "n", "abcde", "2", "jane"];
/// What nobody would, each tried once at a place.
const NONSENSE: [&str; 5] = ["0", "-1", "999999", "", "x"];
const KEYS: &str = "\n1234567890abcdefghijklmnopqrstuvwxyz ";
/// The order in which the keys are tried where it is not known which are read.
const SWEEP: &str = "\n1y 23s0n45qap678omzxcdefhijkl9rbtuvwg⇧⇩⇦⇨⌫ABCDEFGHIJKLMNOPQRSTUVWXYZ?+-*/=.,:;<>#$";
const USUAL_KEYS: &str = "\n\n0123 ys";
/// Frames for which a key is held in a game, or nothing is.
const HOLDS: [u16; 8] = [0, 0, 1, 1, 20, 45, 120, 300];
const MOST_HABITS: usize = 200;
const MOST_BEST: usize = 9;

/// An action that has been worth taking, and how it has done.
struct Habit {
    action: Action,
    tries: f64,
    finds: f64,
    /// The tries that ended the game, or took long.
    losses: f64,
}

#[derive(Default)]
pub struct Place {
    habits: Vec<Habit>,
    pub turns: u32,
    /// Whether things happen here with no key pressed.
    pub is_lively: bool,
    pub has_controls: bool,
    has_secret: bool,
    /// How many of the keys have been tried in turn.
    swept: usize,
    pub work: f64,
    /// How often a key that the program did not look for has found something, or been tested against a range.
    pub blind_finds: u32,
}

pub type Places = BTreeMap<PlaceName, Place>;

/// One of some things, each as likely as its weight.
pub fn weighted<T>(rng: &mut Rng, things: impl Iterator<Item = (T, f64)> + Clone) -> Option<T> {
    let mut left = rng.f64() * things.clone().map(|it| it.1).sum::<f64>();
    things.into_iter().find_map(|(thing, weight)| {
        left -= weight;
        (left < 0.0).then_some(thing)
    })
}

/// It draws the same numbers in wasm as natively, which `Rng::choice` does not.
pub fn one_of<T: Clone>(rng: &mut Rng, things: &[T]) -> Option<T> {
    things.get(rng.u32(..things.len().max(1) as u32) as usize).cloned()
}

/// The action that gives some text at a pause.
pub fn giving(text: &str, pause: Pause) -> Option<Action> {
    let mut characters = text.chars();
    let action = match (characters.next(), characters.next()) {
        _ if pause.is_input() => Action::Answer(text.into()),
        (Some(key), None) => Action::Key(key, 0),
        _ => return None,
    };
    pause.allows(&action).then_some(action)
}

/// Answers that the prompt rules out.
pub fn nonsense(node: &Node) -> Vec<Action> {
    let outside = node.prompt.range.into_iter().flat_map(|[least, most]| [most + 1.0, least - 1.0]);
    let beyond =
        node.prompt.choices.iter().filter_map(|it| it.parse::<f64>().ok()).reduce(f64::max).map(|most| most + 1.0);
    let texts = outside.chain(beyond).map(|number| number.to_string()).chain(NONSENSE.map(String::from));
    texts
        .filter(|text| node.prompt.sense_of(text) == Sense::Senseless)
        .filter_map(|text| giving(&text, node.pause))
        .collect()
}

impl Place {
    pub fn learn(&mut self, action: &Action) {
        let action = action.lasting(0);
        let is_stale = self.has_secret && action.text().is_some_and(|text| text.parse::<f64>().is_ok());
        if !is_stale && self.habits.len() < MOST_HABITS && self.habits.iter().all(|habit| habit.action != action) {
            self.habits.push(Habit { action, tries: 0.0, finds: 0.0, losses: 0.0 });
        }
    }

    /// For a question whose right answer changes, so that no number is worth remembering.
    pub fn forget_numbers(&mut self) {
        self.has_secret = true;
        self.habits.retain(|habit| habit.action.text().is_none_or(|text| text.parse::<f64>().is_err()));
    }

    pub fn known_actions(&self) -> impl Iterator<Item = &Action> {
        self.habits.iter().map(|habit| &habit.action)
    }

    /// The few actions that have most often done something, or all of them if there are only a few.
    pub fn best_actions(&self) -> Vec<Action> {
        let rate = |habit: &Habit| habit.finds / (habit.tries + 1.0);
        let mut best =
            Vec::from_iter(self.habits.iter().filter(|habit| rate(habit) > 0.15 || self.habits.len() <= MOST_BEST));
        best.sort_by(|one, other| rate(other).total_cmp(&rate(one)));
        best.iter().take(MOST_BEST).map(|habit| habit.action.clone()).collect()
    }

    pub fn learn_controls(&mut self, controls: &Controls) -> Vec<Action> {
        let chords = controls
            .keys
            .iter()
            .filter(|button| button.key != "STICK")
            .map(|button| Action::Chord(button.key.clone(), 0));
        let switches = (0..5).filter(|_| controls.joystick).map(|switch| Action::Stick(1 << switch, 0));
        let actions = Vec::from_iter(chords.chain(switches));
        actions.iter().for_each(|action| self.learn(action));
        (self.has_controls, self.is_lively) = (true, self.is_lively || controls.kind == ControlsKind::Play);
        actions
    }

    /// `gain` and `loss` are from 0 to 1.
    pub fn note(&mut self, action: &Action, gain: f64, loss: f64) {
        self.turns += 1;
        let action = action.lasting(0);
        if let Some(habit) = self.habits.iter_mut().find(|habit| habit.action == action) {
            habit.tries += 1.0;
            habit.finds += gain;
            habit.losses += loss;
        }
    }

    /// A sensible action, by chance.
    pub fn choose(&mut self, node: &Node, machine: &Machine, programs: &Programs, rng: &mut Rng) -> Action {
        // Machine code's comparisons are not seen, and nor are those of a key that is used in a sum.
        let is_blind = matches!(node.pause, Pause::Unhooked(_)) || !node.pause.is_input() && self.blind_finds > 1;
        if let Some(key) =
            SWEEP.chars().nth(self.swept).filter(|_| is_blind && rng.u8(..4) < if self.is_lively { 1 } else { 3 })
        {
            self.swept += 1;
            return Action::Key(key, 0);
        }
        // Where any key will do, one that has been pressed before leads to a state that is known already.
        if node.pause == Pause::AnyKey
            && self.habits.is_empty()
            && node.prompt.choices.len() < 2
            && self.turns > 3
            && rng.u8(..4) > 0
        {
            return Action::Key('\n', 0);
        }
        let weight = |Habit { tries, finds, losses, .. }: &Habit| {
            (0.05 + (2.0 * finds + 0.4) / (tries + 1.0)) * (1.05 - losses / (tries + 0.5))
        };
        let is_sensible = |action: &Action| {
            !node.pause.is_input() || action.text().is_some_and(|text| node.prompt.sense_of(&text) != Sense::Senseless)
        };
        let habits =
            self.habits.iter().filter(|habit| is_sensible(&habit.action)).map(|habit| (&habit.action, weight(habit)));
        let guesses = if self.habits.len() > 3 { 0.15 } else { 0.4 };
        let habit = weighted(rng, habits).filter(|_| rng.f64() > guesses).cloned();
        let mut tries = (0..8).filter_map(|_| guess(node, machine, programs, rng));
        let action = habit.or_else(|| tries.find(is_sensible));
        let action = action
            .or_else(|| giving(node.prompt.offers().first()?, node.pause))
            .or(giving("1", node.pause))
            .unwrap_or(Action::GoOn);
        let hold = one_of(rng, &HOLDS).unwrap_or(0);
        match node.pause {
            Pause::Poll(_) | Pause::Unhooked(_) if self.is_lively && rng.u8(..6) == 0 => Action::Wait(hold.max(20)),
            // A menu may have a clock or a moving title.
            Pause::Poll(_) | Pause::Unhooked(_) if self.is_lively && (node.prompt.choices.len() < 2 || rng.bool()) => {
                action.lasting(hold)
            }
            // One key mostly moves a cursor by one step.
            Pause::Poll(_) | Pause::Unhooked(_) if rng.u8(..16) == 0 => action.lasting(hold),
            _ => action,
        }
    }
}

fn guess(node: &Node, machine: &Machine, programs: &Programs, rng: &mut Rng) -> Option<Action> {
    let (prompt, statement) = (&node.prompt, programs.statement(node.site));
    let key = |keys: &str, rng: &mut Rng| one_of(rng, keys.as_bytes()).map(|key| char::from(key).to_string());
    let text = match (node.pause, rng.u8(..10), prompt.range) {
        (_, 0..5, Some([least, most])) => Some((least + rng.f64() * (most - least)).round().to_string()),
        (_, 0..6, _) if !prompt.choices.is_empty() => one_of(rng, &prompt.choices),
        (_, 0..5, _) if !prompt.suggestions.is_empty() => one_of(rng, &prompt.suggestions),
        (Pause::Number | Pause::Text, 9, _) => one_of(rng, &values(machine)),
        (Pause::Number, ..) => one_of(rng, &NUMBERS).map(String::from),
        (Pause::Text, ..) if prompt.is_numeric => one_of(rng, &NUMBERS).map(String::from),
        (Pause::Text, 6, _) => one_of(rng, &programs.words).map(|word| word.trim().into()),
        (Pause::Text, 7, _) => one_of(rng, &programs.words)
            .zip(one_of(rng, &programs.words))
            .map(|(verb, noun)| format!("{} {}", verb.trim(), noun.trim())),
        (Pause::Text, 8, _) => key(&KEYS[1..], rng),
        (Pause::Text, ..) => one_of(rng, &WORDS).map(String::from),
        (_, 0..5, _) if statement.has(STICK) || statement.has(IN) && rng.bool() => {
            return Some(Action::Stick(1 << rng.u8(..5), 0));
        }
        (Pause::Unhooked(_), 0..3, _) if machine.observed().read_joystick || machine.observed().read_kempston => {
            return Some(Action::Stick(1 << rng.u8(..5), 0));
        }
        (_, 0..7, _) => key(KEYS, rng),
        _ => key(USUAL_KEYS, rng),
    };
    giving(&text?, node.pause)
}

/// Those of the program's variables, among which is any secret that it keeps.
fn values(machine: &Machine) -> Vec<String> {
    let view = machine.basic();
    let plain = stored_variables(view.variables, view.dialect).filter(|variable| variable.dimensions.is_empty());
    let text = plain.map(|variable| match &view.variables[variable.value.clone()] {
        bytes if variable.is_string() => {
            bytes.iter().take(2 * NUMBER * 3).map(|&code| to_char(code, view.dialect)).collect()
        }
        bytes => number_value(bytes, view.dialect).round().to_string(),
    });
    text.filter(|text: &String| {
        (1..20).contains(&text.trim().len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ')
    })
    .collect()
}
