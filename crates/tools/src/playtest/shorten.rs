//! Plays the way to a mishap again with changes, and looks for a shorter one.

use super::action::Action;
use super::clock::SECOND;
use super::game::Game;
use super::mishap::Mishap;
use super::tree::{Id, ROOT};

/// The work that one mishap may take.
const BUDGET: f64 = 60.0 * SECOND;
/// How many of the last actions are tried.
const MOST_ACTIONS: usize = 60;
/// Long stretches seldom go, and are slow to try.
const MOST_LONG_CUTS: usize = 3;

impl Game {
    /// The actions that came after one node on the way to another.
    pub fn actions_between(&self, from: Id, to: Id) -> Vec<Action> {
        let tree = &self.tree;
        let later = Vec::from_iter(tree.choices(to).take_while(|&id| id > from));
        later.iter().rev().map(|&id| tree[id].action.clone()).collect()
    }

    /// Takes some actions, and sits through what follows for about as long as it took to come to a mishap.
    pub async fn repeat(&mut self, mut at: Id, mut actions: &[Action], mishap: Id, until: f64) -> Id {
        while let Some(action) = self.next_of(at, &mut actions).filter(|_| self.clock.work() < until) {
            at = self.step(at, action).await.id;
        }
        for _ in 0..self.tree.ancestry(mishap).take_while(|&id| self.tree[id].action == Action::GoOn).count() {
            if self.tree[at].pause.is_forced() && self.clock.work() < until {
                at = self.step(at, &Action::GoOn).await.id;
            }
        }
        at
    }

    /// Leaves out play that came back to where it began. Whatever still leads to the mishap is noted as a better way.
    pub async fn shorten(&mut self, mishap: Mishap) {
        let (until, id) = (self.clock.work() + BUDGET, self.mishaps.way_to(mishap));
        let mut busy = Vec::from_iter(
            self.tree.choices(id).filter(|&turn| !self.is_idle(turn)).map(|turn| self.tree[turn].action.clone()),
        );
        busy.reverse();
        self.repeat(ROOT, &busy, id, until - BUDGET / 2.0).await;

        let (mut tried, mut long_cuts) = (Vec::new(), 0);
        while self.clock.work() < until {
            let (tree, id) = (&self.tree, self.mishaps.way_to(mishap));
            let states = Vec::from_iter(tree.choices(id).map(|turn| tree[turn].parent).take(MOST_ACTIONS));
            let pairs =
                (0..states.len()).flat_map(|later| (later + 1..states.len()).map(move |earlier| (earlier, later)));
            // A cut is known by how many actions follow it, which no earlier cut changes.
            let cuts = pairs.filter(|&(earlier, later)| {
                tree[states[earlier]].place() == tree[states[later]].place() && !tried.contains(&(earlier, later))
            });
            let cut = match long_cuts < MOST_LONG_CUTS {
                true => cuts.max_by_key(|(earlier, later)| earlier - later),
                false => cuts.min_by_key(|&(earlier, later)| (earlier - later, later)),
            };
            let Some((earlier, later)) = cut else { return };
            self.repeat(states[earlier], &self.actions_between(states[later], id), id, until).await;
            tried.extend((self.mishaps.way_to(mishap) == id).then_some((earlier, later)));
            long_cuts += 1;
        }
    }

    /// Whether a turn ended where it began, and ran only what many there do.
    fn is_idle(&self, turn: Id) -> bool {
        let node = &self.tree[turn];
        let usual = self.programs.turns_of(node.site);
        node.place() == self.tree[node.parent].place()
            && node.runs.keys().all(|&site| 6 * self.programs.turns_of(site) > usual)
    }
}
