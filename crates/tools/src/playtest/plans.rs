//! The actions that there is a reason to try, and which of them comes next.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::action::Action;
use super::hints::{Hint, Test};
use super::novelty::Seen;
use super::tree::Id;

const MOST_PLANS: usize = 1500;
/// The ranks of a choice that the screen offers, of a first look at a place, and of nonsense.
pub const OFFERED: f64 = 4.0;
pub const FIRST_LOOK: f64 = 5.0;
pub const NONSENSE: f64 = 0.5;

/// Some actions to take from a state.
pub struct Plan {
    pub from: Id,
    pub actions: Vec<Action>,
    /// What suggested it. Plans with the same source stand or fall together.
    pub source: Test,
    pub rank: f64,
}

#[derive(Default)]
pub struct Plans {
    waiting: Vec<Plan>,
    /// For each source, how many of its plans were tried, and how many found something.
    records: BTreeMap<Test, [f64; 2]>,
    /// What each test has wanted, and the same with the outcomes of its statement's other tests.
    wanted: BTreeMap<Test, BTreeSet<String>>,
    contexts: BTreeSet<(Test, u32, String)>,
    actions: BTreeSet<(Test, Vec<Action>)>,
}

impl Plans {
    pub fn add(&mut self, plan: Plan) {
        if self.waiting.len() < MOST_PLANS || plan.rank >= OFFERED {
            self.waiting.push(plan);
        }
    }

    /// None if nothing new could come of it.
    pub fn rank(&mut self, hint: &Hint, seen: &Seen) -> Option<f64> {
        let is_new_value = self.wanted.entry(hint.test).or_default().insert(hint.wanted.clone());
        let is_new_context = self.contexts.insert((hint.test, hint.context, hint.wanted.clone()));
        let is_new_action = self.actions.insert((hint.test, hint.actions.clone()));
        let has_seen = |outcome: &Ordering| seen.has_outcome(hint.test, *outcome);
        match hint.is_equality {
            false => (is_new_action && ![Ordering::Less, Ordering::Equal, Ordering::Greater].iter().all(has_seen))
                .then_some(2.0),
            true if (is_new_context || is_new_action) && !has_seen(&Ordering::Equal) => Some(8.0),
            true if is_new_value => Some(4.0),
            true if is_new_context => Some(3.0),
            true => is_new_action.then_some(0.8),
        }
    }

    /// Whether a test has wanted different things at different times.
    pub fn is_secret(&self, test: Test) -> bool {
        self.wanted.get(&test).is_some_and(|values| values.len() > 1)
    }

    /// The best, if there is one whose promise is at least so much. Of equals, the oldest is first.
    pub fn take(&mut self, least: f64) -> Option<Plan> {
        let promise = |plan: &Plan| {
            let [tries, finds] = self.records.get(&plan.source).copied().unwrap_or_default();
            plan.rank * (finds + 2.0) / (tries + 2.0)
        };
        let (place, best) =
            self.waiting.iter().map(promise).enumerate().rev().max_by(|one, other| one.1.total_cmp(&other.1))?;
        (best >= least).then(|| self.waiting.remove(place))
    }

    pub fn note(&mut self, source: Test, has_found: bool) {
        let [tries, finds] = self.records.entry(source).or_default();
        (*tries, *finds) = (*tries + 1.0, *finds + f64::from(u8::from(has_found)));
    }
}
