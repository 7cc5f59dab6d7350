//! The states that are worth going back to, and which of them is next.

use fastrand::Rng;

use super::clock::SECOND;
use super::novelty::Novelty;
use super::places::weighted;
use super::tree::Id;

/// How often a walk starts from a state of each kind. Those of the lesser kinds are many, and would crowd out the rest.
const SHARES: [(Novelty, f64); 5] = [
    (Novelty::Statement, 3.0),
    (Novelty::Branch, 2.0),
    (Novelty::Closer, 2.0),
    (Novelty::Value, 1.5),
    (Novelty::Combination, 0.7),
];

pub struct Start {
    pub id: Id,
    novelty: Novelty,
    /// The work that has been done from here for nothing.
    pub spent: f64,
    /// What no other state has come as close to.
    goals: Vec<u32>,
}

impl Start {
    fn is_of(&self, kind: Novelty) -> bool {
        self.novelty == kind || kind == Novelty::Closer && !self.goals.is_empty()
    }
}

#[derive(Default)]
pub struct Starts(pub Vec<Start>);

impl Starts {
    pub fn add(&mut self, id: Id, novelty: Novelty, goals: &[u32]) {
        for start in self.0.iter_mut().filter(|start| !start.goals.is_empty()) {
            start.goals.retain(|goal| !goals.contains(goal));
            if start.goals.is_empty() && start.novelty == Novelty::Closer {
                start.novelty = Novelty::Value;
            }
        }
        self.0.push(Start { id, novelty, spent: 0.0, goals: goals.into() });
    }

    /// Gives one's place in the list. `work_at` says how much has been done at the place in the program that a state is at.
    pub fn pick(&self, rng: &mut Rng, work_at: impl Fn(Id) -> f64) -> usize {
        let kind = weighted(rng, SHARES.into_iter().filter(|share| self.0.iter().any(|start| start.is_of(share.0))));
        let freshness = |start: &Start| {
            let spent = 3.0 + start.spent / SECOND;
            1.0 / (spent * spent * (5.0 + work_at(start.id) / SECOND))
        };
        let starts = self.0.iter().enumerate().filter(|(_, start)| kind.is_some_and(|kind| start.is_of(kind)));
        let weights = Vec::from_iter(starts.map(|(place, start)| (place, freshness(start))));
        weighted(rng, weights.iter().copied()).unwrap_or(0)
    }
}
