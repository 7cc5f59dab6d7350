//! Decides where to play next: Go-Explore (Ecoffet and others, 2021), with plans for what there is a reason to try.

use std::collections::BTreeSet;

use fastrand::Rng;
use tsplay_basic::keyword::{RND, USR};
use tsplay_engine::controls::Finder;
use tsplay_machine::Wait;

use super::action::{Action, Sense};
use super::clock::SECOND;
use super::game::{Game, Step};
use super::hints::Hint;
use super::novelty::Novelty;
use super::places::{self, Places, giving, one_of, weighted};
use super::plans::{self, Plan, Plans};
use super::tree::{Id, ROOT};
use super::turn::Pause;

/// How often a walk starts from a state of each kind.
const SHARES: [(Novelty, f64); 5] = [
    (Novelty::Statement, 3.0),
    (Novelty::Branch, 2.0),
    (Novelty::Closer, 2.0),
    (Novelty::Value, 2.0),
    (Novelty::Combination, 1.0),
];
/// The turns for which a walk goes on with nothing new, and the most work that those may take.
const WALKS: [u32; 4] = [2, 5, 12, 40];
const LONGEST_WALK: f64 = 25.0 * SECOND;
/// A step of the search for the controls, which is traced.
const FINDER_STEP_COST: f64 = 30.0;

/// A state to go back to.
struct Start {
    id: Id,
    novelty: Novelty,
    /// The work that has been done from here for nothing.
    spent: f64,
}

pub struct Search {
    pub game: Game,
    pub places: Places,
    plans: Plans,
    starts: Vec<Start>,
    /// Each place with each set of choices that it has offered.
    menus: BTreeSet<((Pause, super::program::Site, u16), Vec<String>)>,
    rng: Rng,
    /// The work that had been done when a branch was last found, and when anything was.
    found_at: [f64; 2],
    /// The work that may still go on finding controls.
    for_controls: f64,
    may_deal: bool,
}

impl Search {
    pub fn new(game: Game, seed: u64, budget: f64) -> Self {
        let (places, plans, menus) = Default::default();
        let starts = vec![Start { id: ROOT, novelty: Novelty::Branch, spent: 0.0 }];
        Self {
            game,
            places,
            plans,
            starts,
            menus,
            rng: Rng::with_seed(seed),
            found_at: [0.0; 2],
            for_controls: budget / 2.0,
            may_deal: false,
        }
    }

    fn work(&self) -> f64 {
        self.game.clock.work()
    }

    /// Goes on for as long as it keeps finding things, up to some work.
    pub async fn run(&mut self, budget: f64, patience: f64) {
        self.may_deal = self.game.session(ROOT).await.machine().wait() == Some(Wait::Command);
        let is_over = |search: &Self| {
            let [branch, anything] = search.found_at.map(|at| search.work() - at);
            search.work() > budget || branch > 2.0 * patience || anything > patience
        };
        while !is_over(self) {
            let least = if self.rng.u8(..3) == 0 { 0.0 } else { 1.0 };
            match (self.rng.u8(..8) > 0).then(|| self.plans.take(least)).flatten() {
                Some(plan) => self.follow(plan, budget).await,
                None => {
                    let (start, began) = (self.pick(), self.work());
                    let turns = one_of(&mut self.rng, &WALKS).unwrap_or(1);
                    let has_found = self.walk(self.starts[start].id, turns, budget).await;
                    self.starts[start].spent += (SECOND + self.work() - began) / if has_found { 4.0 } else { 1.0 };
                    // A walk that was all known took no time, and there may be no other.
                    self.game.clock.spend(2.0).await;
                }
            }
        }
    }

    fn pick(&mut self) -> usize {
        let freshness = |start: &Start| {
            let turns = self.places.get(&self.game.tree[start.id].place()).map_or(0, |place| place.turns);
            let spent = 3.0 + start.spent / SECOND;
            1.0 / (spent * spent * f64::from(4 + turns).sqrt())
        };
        let kinds = SHARES.into_iter().filter(|share| self.starts.iter().any(|start| start.novelty == share.0));
        let kind = weighted(&mut self.rng, kinds);
        let starts = self.starts.iter().enumerate().filter(|(_, start)| Some(start.novelty) == kind);
        weighted(&mut self.rng, starts.map(|(place, start)| (place, freshness(start)))).unwrap_or(0)
    }

    async fn follow(&mut self, Plan { from, actions, source, .. }: Plan, budget: f64) {
        let (mut at, mut rest, mut best) = (from, &actions[..], None);
        while let Some(action) = self.game.next_of(at, &mut rest).filter(|_| self.work() < budget) {
            let step = self.step(at, action).await;
            (at, best) = (step.id, best.max(step.novelty));
        }
        // What an answer does may show only after the next question.
        let has_left = self.game.tree[at].place() != self.game.tree[from].place();
        let has_found = best >= Some(Novelty::Branch);
        let has_found = (has_found || has_left) && self.walk(at, 2, budget).await || has_found;
        self.plans.note(source, has_found);
    }

    /// Plays on by chance, until so many turns in a row have found nothing. Says whether any found a branch.
    async fn walk(&mut self, mut at: Id, turns: u32, budget: f64) -> bool {
        let (mut left, mut until, mut best) = (f64::from(turns), self.work() + LONGEST_WALK, None);
        while left > 0.0 && self.work() < until.min(budget) && !self.game.tree[at].pause.is_end() {
            let action = self.choose(at).await;
            let is_known = self.game.tree.child(at, &action).is_some();
            let mut step = self.step(at, &action).await;
            if let Some(secret) = self.secret(&step).filter(|_| self.rng.u8(..8) > 0) {
                best = best.max(step.novelty);
                step = self.step(at, &secret).await;
            }
            (at, best) = (step.id, best.max(step.novelty));
            match step.novelty {
                _ if self.game.tree[at].is_spoilt && step.novelty.is_none() => left = left.min(2.0) - 1.0,
                Some(Novelty::Branch | Novelty::Statement) => {
                    (left, until) = (f64::from(turns), self.work() + LONGEST_WALK)
                }
                Some(Novelty::Closer) => until += 2.0 * SECOND,
                Some(Novelty::Value) => left -= 0.25,
                _ if is_known && action == Action::GoOn => {}
                _ => left -= 1.0,
            }
        }
        if self.game.tree[at].pause.is_forced() {
            self.game.tree.pin(at);
        }
        best >= Some(Novelty::Branch)
    }

    /// The right answer, if the step gave a wrong one to a quiz or a guessing game.
    fn secret(&mut self, step: &Step) -> Option<Action> {
        let prompt = &self.game.tree[self.game.tree[step.id].parent].prompt;
        let is_usable = |hint: &&Hint| {
            let is_sensible = hint.actions[0]
                .text()
                .is_some_and(|text| prompt.range.is_none() || prompt.sense_of(&text) == Sense::Offered);
            let is_alone = step.hints.iter().filter(|other| other.test == hint.test).count() == 1;
            let is_only = step.hints.len() == 1 && !step.is_expected;
            hint.back == 1
                && hint.actions.len() == 1
                && hint.is_equality
                && is_sensible
                && is_alone
                && (is_only || self.plans.is_secret(hint.test))
        };
        let secrets = Vec::from_iter(step.hints.iter().filter(is_usable).map(|hint| hint.actions[0].clone()));
        let pause = self.game.tree[self.game.tree[step.id].parent].pause;
        one_of(&mut self.rng, &secrets).filter(|action| pause.allows(action))
    }

    async fn choose(&mut self, at: Id) -> Action {
        let has_chance = self.may_deal && self.game.programs.has_used(&[RND, USR]);
        if at == ROOT && has_chance && self.game.tree.child(ROOT, &Action::GoOn).is_some() {
            return Action::Deal(self.rng.u16(1..));
        }
        if self.game.tree[at].pause.is_forced() {
            return Action::GoOn;
        }
        let session = self.game.session(at).await;
        let node = &self.game.tree[at];
        let place = self.places.entry(node.place()).or_default();
        if matches!(node.pause, Pause::Unhooked(_))
            && place.turns >= 3
            && !place.has_controls
            && self.for_controls > 0.0
        {
            let mut finder = Finder::new(session.machine());
            let found = loop {
                self.for_controls -= FINDER_STEP_COST;
                self.game.clock.spend(FINDER_STEP_COST).await;
                if let Some(found) = finder.step() {
                    break found;
                }
            };
            place.has_controls = true;
            for action in place.learn_controls(&found.controls) {
                self.plans.add(Plan {
                    from: at,
                    actions: vec![action],
                    source: (node.site, u8::MAX),
                    rank: plans::OFFERED,
                });
            }
        }
        place.choose(node, session.machine(), &self.game.programs, &mut self.rng)
    }

    /// Takes a turn, and learns from it.
    async fn step(&mut self, from: Id, action: &Action) -> Step {
        let (is_known, began) = (self.game.tree.child(from, action).is_some(), self.work());
        let step = self.game.step(from, action).await;
        if is_known {
            return step;
        }
        let (work, tree) = (self.work(), &self.game.tree);
        let (parent, node, has_found) = (&tree[from], &tree[step.id], step.novelty >= Some(Novelty::Branch));
        let place = self.places.entry(parent.place()).or_default();
        if step.is_expected || has_found && !matches!(action, Action::Wait(_)) && place.turns > 0 {
            place.learn(action);
        }
        let waited = (work - began - f64::from(action.frames())) / LONGEST_WALK;
        place.note(
            action,
            step.novelty >= Some(Novelty::Closer),
            if node.pause.is_end() { 1.0 } else { waited.clamp(0.0, 0.8) },
        );
        place.is_lively |=
            matches!(action, Action::Wait(_)) && node.state != parent.state && node.place() == parent.place();

        if let Some(novelty) = step.novelty {
            self.found_at = [if has_found { work } else { self.found_at[0] }, work];
            // The state before an end is the one to try again.
            let id = if node.pause.is_end() { from } else { step.id };
            self.starts.push(Start {
                id,
                novelty: if id == from { novelty.min(Novelty::Value) } else { novelty },
                spent: 0.0,
            });
            self.game.tree.pin(id);
        }
        self.plan_for_hints(&step);
        self.plan_for_prompt(step.id);
        step
    }

    fn plan_for_hints(&mut self, step: &Step) {
        let earlier = Vec::from_iter(self.game.tree.choices(step.id).take(12).map(|id| self.game.tree[id].parent));
        for hint in &step.hints {
            let Some(&from) =
                earlier.get(hint.back - 1).filter(|&&from| self.game.tree[from].pause.allows(&hint.actions[0]))
            else {
                continue;
            };
            if self.game.tree[from].is_spoilt && step.novelty.is_none() {
                continue;
            }
            if let Some(rank) = self.plans.rank(hint, &self.game.seen) {
                self.plans.add(Plan { from, actions: hint.actions.clone(), source: hint.test, rank });
                self.game.tree.pin(from);
            }
        }
    }

    /// Where a place or its menu is new, plans to try all that it offers.
    fn plan_for_prompt(&mut self, from: Id) {
        let node = &self.game.tree[from];
        let offers = node.prompt.offers();
        let known = self.menus.range((node.place(), Vec::new())..).take_while(|menu| menu.0 == node.place()).count();
        if node.is_spoilt
            || node.pause.is_end()
            || node.pause.is_forced()
            || known >= 12
            || !self.menus.insert((node.place(), offers.clone()))
        {
            return;
        }
        let mut add = |action: Action, rank: f64| {
            self.plans.add(Plan {
                from,
                actions: vec![action],
                source: (node.site, u8::MAX - u8::from(rank == plans::NONSENSE)),
                rank,
            })
        };
        if known == 0 {
            // An answer that could be nothing else shows best what it is compared with.
            let probe = match node.pause {
                Pause::Text if offers.is_empty() && !node.prompt.is_numeric => {
                    Some(Action::Answer(places::WORDS[0].into()))
                }
                Pause::Poll(_) | Pause::Unhooked(_) => Some(Action::Wait(30)),
                _ => None,
            };
            probe.into_iter().for_each(|action| add(action, plans::FIRST_LOOK));
            places::nonsense(node).into_iter().for_each(|action| add(action, plans::NONSENSE));
        }
        offers.iter().filter_map(|text| giving(text, node.pause)).for_each(|action| add(action, plans::OFFERED));
        self.game.tree.pin(from);
    }
}
