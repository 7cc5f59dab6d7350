//! Takes turns, and records what each has shown.

use std::collections::BTreeMap;
use std::rc::Rc;

use tsplay_basic::keyword::CLS;
use tsplay_engine::assist::Session;
use tsplay_engine::cells::{cells_of, mix};
use tsplay_machine::Machine;

use super::action::{Action, Sense};
use super::clock::Clock;
use super::hints::{Hint, Reader, WordLists};
use super::mishap::Mishaps;
use super::noise::is_noise;
use super::novelty::{Novelty, Seen};
use super::program::Programs;
use super::prompt::Prompt;
use super::tree::{Id, Node, Tree};
use super::turn::{self, Event, Pause, Turn};

/// A hint may go back so many actions.
pub const MOST_BACK: usize = 12;
/// Turns of a busy program that are sat through, when actions are repeated.
const MOST_FORCED: usize = 12;
/// The work of a turn, apart from its frames.
const TURN_COST: f64 = 2.0;

/// What came of a turn.
pub struct Step {
    pub id: Id,
    pub novelty: Option<Novelty>,
    pub hints: Vec<Hint>,
    /// Whether the program looked for just that action.
    pub is_expected: bool,
    /// In how many turns the least usual of its statements has been run.
    pub rarest: u32,
}

/// All the play so far.
pub struct Game {
    pub tree: Tree,
    pub programs: Programs,
    pub seen: Seen,
    pub mishaps: Mishaps,
    word_lists: WordLists,
    pub clock: Rc<Clock>,
    /// Emulated seconds.
    pub seconds: f64,
}

impl Game {
    pub fn new(start: Session, clock: Rc<Clock>) -> Self {
        let (programs, seen, mishaps, word_lists) = Default::default();
        Self { tree: Tree::new(start), programs, seen, mishaps, word_lists, clock, seconds: 0.0 }
    }

    pub async fn session(&mut self, id: Id) -> Session {
        self.tree.session(id, &mut self.programs, &self.clock).await
    }

    /// Takes a turn, unless it has been taken before.
    pub async fn step(&mut self, from: Id, action: &Action) -> Step {
        self.clock.spend(TURN_COST).await;
        if let Some(id) = self.tree.child(from, action) {
            return Step { id, novelty: None, hints: Vec::new(), is_expected: false, rarest: u32::MAX };
        }
        let (mut session, parent) = (self.session(from).await, &self.tree[from]);
        let turn = turn::take(&mut session, (parent.pause, parent.site), action, &mut self.programs, &self.clock).await;
        let (inputs, machine) = (session.drain_log().collect(), session.machine());
        self.seconds += (machine.now() - parent.now) as f64 / f64::from(machine.config().clock_hz());

        let mut runs = BTreeMap::new();
        for event in &turn.events {
            if let &Event::Statement(site) = event {
                *runs.entry(site).or_default() += 1;
            }
        }
        let rarest = runs.keys().map(|&site| self.programs.note_reached(site)).min().unwrap_or(u32::MAX);
        let is_further = rarest == 1;

        let mut recent =
            Vec::from_iter(self.tree.choices(from).take(MOST_BACK - 1).map(|id| self.tree[id].action.clone()));
        recent.reverse();
        recent.extend(Some(action.clone()).filter(|it| *it != Action::GoOn));
        let (programs, dialect) = (&self.programs, machine.basic().dialect);
        let reader = Reader { programs, dialect, site: parent.site, events: &turn.events, recent: &recent };
        let (hints, is_expected) = (reader.hints(&mut self.word_lists), reader.is_expected());
        let sense = match action.text().map(|text| parent.prompt.sense_of(&text)) {
            Some(Sense::Guess) if reader.is_within_bounds() => Sense::Offered,
            sense => sense.filter(|_| !is_expected).unwrap_or_default(),
        };
        // Most keys that a menu does not name are ignored, or mean "go on".
        let is_spoilt =
            parent.is_spoilt || sense == Sense::Senseless && (parent.pause.is_input() || turn.pause == Pause::Failed);
        let novelty = match is_spoilt {
            true => is_further.then_some(Novelty::Value),
            false => self.seen.note(parent.site, &turn, programs, machine),
        };

        let is_same_screen = turn.pause == parent.pause
            && !turn.pause.is_input()
            && !is_further
            && !runs.keys().any(|&site| programs.statement(site).has(CLS));
        let prompt = match turn.pause {
            Pause::Poll(_) if is_same_screen => parent.prompt.clone(),
            pause if pause.is_end() || pause.is_forced() => Rc::default(),
            pause => Rc::new(Prompt::read(machine, pause)),
        };
        let (state, caller) = (state(turn.pause, machine), machine.go_subs().first().map_or(0, |call| call.line));
        let (action, Turn { pause, site, .. }, now) = (action.clone(), turn, machine.now());
        let is_worth_a_look = novelty.is_some() || pause == Pause::Busy || parent.noise_since.is_some();
        let noise_since =
            (is_worth_a_look && is_noise(machine, machine.drawing())).then(|| parent.noise_since.unwrap_or(now));
        // Play must go on, to see whether the noise passes.
        let novelty =
            novelty.max((noise_since.is_some() && self.mishaps.is_noise_in_doubt()).then_some(Novelty::Closer));
        let id = self.tree.add(Node {
            parent: from,
            action,
            sense,
            is_spoilt,
            pause,
            site,
            caller,
            prompt,
            state,
            noise_since,
            now,
            inputs,
            runs,
        });
        let is_mishap = self.mishaps.note(id, &self.tree, &self.programs, machine);
        self.tree.remember(id, session);
        if is_mishap {
            self.tree.pin(id);
        }
        Step { id, novelty, hints, is_expected, rarest }
    }

    /// What to do next at a node, of some actions that were meant for a slightly different game. Any that do not suit
    /// are left out.
    pub fn next_of<'a>(&self, at: Id, actions: &mut &'a [Action]) -> Option<&'a Action> {
        let pause = self.tree[at].pause;
        while let [action, rest @ ..] = actions {
            if pause.is_forced() && !pause.allows(action) {
                let waited = self.tree.ancestry(at).take_while(|&id| self.tree[id].pause.is_forced()).count();
                return (waited < MOST_FORCED).then_some(&Action::GoOn);
            }
            *actions = rest;
            if pause.allows(action) {
                return Some(action);
            }
        }
        None
    }
}

fn state(pause: Pause, machine: &Machine) -> u32 {
    // Machine code that hangs may still count in its variables.
    let variables = if pause == Pause::Busy { 0 } else { crc32fast::hash(machine.basic().variables) };
    cells_of(machine.drawing(), true).iter().fold(variables, |hash, &cell| mix(hash, cell.into()))
}
