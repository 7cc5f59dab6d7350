//! The ways in which play has ended badly, and the best way that is known to each.

use std::collections::{BTreeMap, BTreeSet};

use tsplay_basic::keyword::USR;
use tsplay_machine::{Machine, Wait};

use super::action::Sense;
use super::program::{Programs, Site};
use super::tree::{Id, Tree};
use super::turn::Pause;

/// Milliseconds. Noise that passes sooner may be an effect, or code that is being unpacked in the screen's memory.
const LASTING_NOISE: u64 = 8000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// With the report of this number.
    Report(u8),
    Crash,
    /// Machine code runs on, and neither reads the keys nor changes the picture.
    Hang,
    /// Machine code has ended BASIC, with no error.
    Exit,
    Noise,
}

impl Kind {
    /// Whether a sound program may do it too: play a tune for ever, or go back to BASIC. It is then a fault only if
    /// another machine does better.
    pub fn is_doubtful(self) -> bool {
        matches!(self, Self::Hang | Self::Exit)
    }
}

/// Two of one kind in one statement are taken to be the same.
pub type Mishap = (Kind, Site);

#[derive(Default)]
pub struct Mishaps {
    ways: BTreeMap<Mishap, Id>,
    /// Whether any play has gone from noise to a picture.
    noise_has_cleared: bool,
    /// The lines that wanted a tape which is not there.
    pub needs_tape: BTreeSet<u16>,
}

impl Mishaps {
    pub fn way_to(&self, mishap: Mishap) -> Id {
        self.ways[&mishap]
    }

    pub fn is_noise_in_doubt(&self) -> bool {
        !self.noise_has_cleared && !self.ways.contains_key(&(Kind::Noise, Site::default()))
    }

    /// Those that are the most likely to be the program's come first.
    pub fn all(&self, tree: &Tree) -> Vec<Mishap> {
        let real = self.ways.keys().filter(|mishap| mishap.0 != Kind::Noise || !self.noise_has_cleared);
        let mut all = Vec::from_iter(real.copied());
        all.sort_by_cached_key(|&mishap| badness(tree, self.way_to(mishap)));
        all
    }

    /// Looks at a new node. Says whether it is the best way to a mishap.
    pub fn note(&mut self, id: Id, tree: &Tree, programs: &Programs, machine: &Machine) -> bool {
        let (node, parent, statement) = (&tree[id], &tree[tree[id].parent], programs.statement(tree[id].site));
        self.noise_has_cleared |= parent.noise_since.is_some()
            && node.noise_since.is_none()
            && !machine.drawing().is_blank()
            && !node.pause.is_end();
        self.needs_tape.extend((node.pause == Pause::NoTape).then_some(node.site.line));
        let is_lasting =
            |since: u64| node.now - since >= machine.config().milliseconds(LASTING_NOISE) || node.pause == Pause::Over;
        let mishap = match (node.pause, machine.observed().report) {
            // The ROM takes a letter for a variable at every such INPUT, so one of them is enough.
            (Pause::Failed, Some(report))
                if node.is_spoilt && parent.pause == Pause::Number && node.runs.is_empty() =>
            {
                (Kind::Report(report.number), Site::default())
            }
            (Pause::Failed, Some(report)) => (Kind::Report(report.number), node.site),
            // A reset is also a way to quit.
            (Pause::Failed, None) if statement.resets => return false,
            (Pause::Failed, None) => (Kind::Crash, node.site),
            _ if node.noise_since.is_some_and(is_lasting)
                && (node.pause != Pause::Over || machine.config().model.is_ts1000()) =>
            {
                (Kind::Noise, Site::default())
            }
            (Pause::Over, report)
                if statement.has(USR)
                    && !statement.resets
                    && machine.wait() == Some(Wait::Command)
                    && report.is_none_or(|it| !it.is_break() && !programs.is_last(node.site)) =>
            {
                (Kind::Exit, node.site)
            }
            (Pause::Busy, _) if node.runs.is_empty() && parent.pause == Pause::Busy && parent.state == node.state => {
                (Kind::Hang, node.site)
            }
            _ => return false,
        };
        let id = tree
            .ancestry(id)
            .take_while(|&id| mishap.0 == Kind::Noise && tree[id].noise_since.is_some())
            .last()
            .unwrap_or(id);
        let is_best = self.ways.get(&mishap).is_none_or(|&known| badness(tree, id) < badness(tree, known));
        if is_best {
            self.ways.insert(mishap, id);
        }
        is_best
    }
}

fn badness(tree: &Tree, id: Id) -> (bool, bool, usize, u64) {
    let has_guess =
        tree.choices(id).any(|id| tree[id].sense != Sense::Offered && tree[tree[id].parent].pause.is_input());
    (tree[id].is_spoilt, has_guess, tree.choices(id).count(), tree[id].now)
}
