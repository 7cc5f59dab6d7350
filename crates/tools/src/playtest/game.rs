//! Takes turns, and records what each has shown.

use std::collections::BTreeMap;
use std::rc::Rc;

use tsplay_basic::keyword::CLS;
use tsplay_engine::assist::Session;
use tsplay_engine::cells::{cells_of, mix};
use tsplay_machine::Machine;

use super::action::{Action, Sense};
use super::clock::Clock;
use super::hints::{Hint, Reader};
use super::novelty::{Novelty, Seen};
use super::program::{Programs, Site};
use super::prompt::Prompt;
use super::tree::{Id, Node, Tree};
use super::turn::{self, Event, Pause, Turn};

/// A hint may go back so many actions.
const MOST_BACK: usize = 12;
/// Turns of a busy program that are sat through, when actions are repeated.
const MOST_FORCED: usize = 12;
/// The work of a turn, apart from its frames.
const TURN_COST: f64 = 2.0;

/// How play has ended badly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mishap {
    /// With the report of this number.
    Report(u8),
    Crash,
    /// Machine code runs on, and neither reads the keys nor changes the picture.
    Hang,
}

/// What came of a turn.
pub struct Step {
    pub id: Id,
    pub novelty: Option<Novelty>,
    pub hints: Vec<Hint>,
    /// Whether the program looked for just that action.
    pub is_expected: bool,
}

/// All the play so far.
pub struct Game {
    pub tree: Tree,
    pub programs: Programs,
    pub seen: Seen,
    /// The best way that is known to each mishap.
    pub mishaps: BTreeMap<(Mishap, Site), Id>,
    pub clock: Rc<Clock>,
    /// Emulated seconds.
    pub seconds: f64,
}

impl Game {
    pub fn new(start: Session, clock: Rc<Clock>) -> Self {
        let (programs, seen, mishaps) = Default::default();
        Self { tree: Tree::new(start), programs, seen, mishaps, clock, seconds: 0.0 }
    }

    pub async fn session(&mut self, id: Id) -> Session {
        self.tree.session(id, &mut self.programs, &self.clock).await
    }

    /// Takes a turn, unless it has been taken before.
    pub async fn step(&mut self, from: Id, action: &Action) -> Step {
        self.clock.spend(TURN_COST).await;
        if let Some(id) = self.tree.child(from, action) {
            return Step { id, novelty: None, hints: Vec::new(), is_expected: false };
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
        let is_further = runs.keys().filter(|&&site| self.programs.note_reached(site)).count() > 0;

        let mut recent =
            Vec::from_iter(self.tree.choices(from).take(MOST_BACK - 1).map(|id| self.tree[id].action.clone()));
        recent.reverse();
        recent.extend(Some(action.clone()).filter(|it| *it != Action::GoOn));
        let (programs, dialect) = (&self.programs, machine.basic().dialect);
        let reader = Reader { programs, dialect, site: parent.site, events: &turn.events, recent: &recent };
        let (hints, is_expected) = (reader.hints(), reader.is_expected());
        let sense = action.text().filter(|_| !is_expected).map_or(Sense::Offered, |text| parent.prompt.sense_of(&text));
        // Most keys that a menu does not name are ignored, or mean "go on".
        let is_spoilt =
            parent.is_spoilt || sense == Sense::Senseless && (parent.pause.is_input() || turn.pause == Pause::Failed);
        let novelty = match is_spoilt {
            true => is_further.then_some(Novelty::Value),
            false => self.seen.note(parent.site, &turn, machine),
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
        let (state, caller) = (state(&turn, machine), machine.go_subs().first().map_or(0, |call| call.line));
        let (action, Turn { pause, site, .. }, now) = (action.clone(), turn, machine.now());
        let node =
            Node { parent: from, action, sense, is_spoilt, pause, site, caller, prompt, state, now, inputs, runs };
        let mishap = self.mishap(&node, machine);
        let id = self.tree.add(node, session);
        if let Some(mishap) = mishap {
            self.note_mishap((mishap, site), id);
        }
        Step { id, novelty, hints, is_expected }
    }

    fn mishap(&self, node: &Node, machine: &Machine) -> Option<Mishap> {
        let parent = &self.tree[node.parent];
        match (node.pause, machine.observed().report) {
            (Pause::Failed, Some(report)) => Some(Mishap::Report(report.number)),
            // A reset is also a way to quit.
            (Pause::Failed, None) if self.programs.statement(node.site).resets => None,
            (Pause::Failed, None) => Some(Mishap::Crash),
            (Pause::Busy, _) if node.runs.is_empty() && parent.pause == Pause::Busy && parent.state == node.state => {
                Some(Mishap::Hang)
            }
            _ => None,
        }
    }

    fn note_mishap(&mut self, key: (Mishap, Site), id: Id) {
        let badness = |id: Id| {
            let guesses = self.tree.choices(id).filter(|&id| {
                self.tree[id].sense != Sense::Offered && self.tree[self.tree[id].parent].pause.is_input()
            });
            (self.tree[id].is_spoilt, guesses.count().min(1), self.tree.choices(id).count(), self.tree[id].now)
        };
        if self.mishaps.get(&key).is_none_or(|&known| badness(id) < badness(known)) {
            self.mishaps.insert(key, id);
            self.tree.pin(id);
        }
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

fn state(turn: &Turn, machine: &Machine) -> u32 {
    match turn.pause {
        Pause::Unhooked(_) | Pause::Busy => {
            cells_of(machine.drawing(), true).iter().fold(0, |hash, &cell| mix(hash, cell.into()))
        }
        _ => crc32fast::hash(machine.basic().variables),
    }
}
