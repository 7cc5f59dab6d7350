//! Decides where to play next: Go-Explore (Ecoffet and others, 2021), with plans for what there is a reason to try.

use fastrand::Rng;
use tsplay_basic::keyword::{RND, USR};
use tsplay_engine::controls::Finder;
use tsplay_machine::Wait;

use super::action::{Action, Sense};
use super::clock::SECOND;
use super::game::{Game, MOST_BACK, Step};
use super::hints::Hint;
use super::novelty::Novelty;
use super::places::{Places, one_of};
use super::plans::{Plan, Plans};
use super::starts::Starts;
use super::tree::{Id, ROOT};
use super::turn::Pause;

/// The turns for which a walk goes on with nothing new, and the most work that those may take.
const WALKS: [u32; 4] = [2, 5, 12, 40];
const LONGEST_WALK: f64 = 25.0 * SECOND;
/// The share of the budget that may go by with nothing new: in machine code, in BASIC that has all been reached, and in any other.
const PATIENCE: [f64; 3] = [0.06, 0.25, 0.6];
const LEAST_PATIENCE: f64 = 40.0 * SECOND;
const FEW_STATEMENTS: usize = 12;
/// The share of the work that goes on one long game.
const DEPTH_SHARE: f64 = 0.25;
const MOST_ROUNDS: u32 = 30;
/// A statement is rare if it is run less often than once in so many turns.
const RARE: u32 = 10;
/// A step of the search for the controls, which is traced.
const FINDER_STEP_COST: f64 = 30.0;

pub struct Search {
    pub game: Game,
    pub places: Places,
    plans: Plans,
    starts: Starts,
    rng: Rng,
    /// The work that had been done when play last got further, and when anything was.
    found_at: [f64; 2],
    /// The work that may still go on finding controls.
    for_controls: f64,
    /// The work of the turns that machine code has read.
    in_machine_code: f64,
    may_deal: bool,
}

impl Search {
    pub fn new(game: Game, seed: u64, budget: f64) -> Self {
        let (places, plans, mut starts): (_, _, Starts) = Default::default();
        starts.add(ROOT, Novelty::Branch, &[]);
        Self {
            game,
            places,
            plans,
            starts,
            rng: Rng::with_seed(seed),
            found_at: [0.0; 2],
            for_controls: budget / 4.0,
            in_machine_code: 0.0,
            may_deal: false,
        }
    }

    fn work(&self) -> f64 {
        self.game.clock.work()
    }

    /// Goes on for as long as it keeps finding things, up to some work.
    pub async fn run(&mut self, budget: f64) {
        self.may_deal = self.game.session(ROOT).await.machine().wait() == Some(Wait::Command);
        let is_over = |search: &Self| {
            let [branch, anything] = search.found_at.map(|at| search.work() - at);
            let unreached = search.game.programs.unreached();
            let share = match unreached {
                ..FEW_STATEMENTS if search.in_machine_code > 0.6 * search.work() => PATIENCE[0],
                0 => PATIENCE[1],
                _ => PATIENCE[2],
            };
            let patience = (budget * share).max(LEAST_PATIENCE);
            search.work() > budget || branch > 2.0 * patience || anything > patience
        };
        let (mut tip, mut for_depth) = (ROOT, 0.0);
        while !is_over(self) {
            let (began, least) = (self.work(), if self.rng.u8(..3) == 0 { 0.0 } else { 1.0 });
            if for_depth + LONGEST_WALK < DEPTH_SHARE * began {
                tip = self.go_deeper(tip, budget).await;
                for_depth += self.work() - began + SECOND;
            } else if let Some(plan) = (self.rng.u8(..8) > 0).then(|| self.plans.take(least)).flatten() {
                self.follow(plan, budget).await;
            } else {
                let (start, turns) = (self.pick(), one_of(&mut self.rng, &WALKS).unwrap_or(1));
                let (_, has_found) = self.walk(self.starts.0[start].id, turns, budget).await;
                self.starts.0[start].spent += (SECOND + self.work() - began) / if has_found { 4.0 } else { 1.0 };
            }
            // A walk that was all known took no time, and there may be no other.
            self.game.clock.spend(2.0).await;
        }
    }

    fn pick(&mut self) -> usize {
        let work_at = |id: Id| self.places.get(&self.game.tree[id].place()).map_or(0.0, |place| place.work);
        self.starts.pick(&mut self.rng, work_at)
    }

    /// Plays on with one long game, since some things come only with time. Gives the state that it has got to.
    async fn go_deeper(&mut self, tip: Id, budget: f64) -> Id {
        let (end, _) = self.walk(tip, u32::MAX, budget).await;
        let tree = &mut self.game.tree;
        // Back a little from an end, or right back, so that it does not stay in a game that is lost.
        let back = if tree[end].pause.is_end() || tree[end].is_spoilt { 1 << self.rng.u8(..8) } else { 0 };
        let tip = tree.ancestry(end).filter(|&id| !tree[id].is_spoilt).nth(back).unwrap_or(ROOT);
        tree.pin(tip);
        tip
    }

    async fn follow(&mut self, Plan { from, actions, source, .. }: Plan, budget: f64) {
        let (mut at, mut rest, mut best) = (from, &actions[..], None);
        let mut is_change = false;
        while let Some(action) = self.game.next_of(at, &mut rest).filter(|_| self.work() < budget) {
            let step = self.step(at, action).await;
            (at, best) = (step.id, best.max(step.novelty));
            is_change |= step.novelty.is_some() && (self.is_rare(&step) || self.game.seen.has_new_record);
        }
        // What an answer does may show only after the next question.
        let has_left = self.game.tree[at].place() != self.game.tree[from].place();
        let mut has_found = best >= Some(Novelty::Branch);
        if has_found || has_left {
            has_found |= self.walk(at, 2, budget).await.1;
        }
        self.plans.note(source, has_found || is_change);
    }

    /// Plays on by chance, until so many turns in a row have found nothing. Gives the end, and whether any found a branch.
    async fn walk(&mut self, mut at: Id, turns: u32, budget: f64) -> (Id, bool) {
        let (mut left, mut until, mut best) = (f64::from(turns), self.work() + LONGEST_WALK, None);
        let (is_skilled, mut rounds) = (self.rng.u8(..4) > 0, MOST_ROUNDS);
        while left > 0.0 && self.work() < until.min(budget) && !self.game.tree[at].pause.is_end() {
            let action = self.choose(at).await;
            let began = self.work();
            let is_known = self.game.tree.child(at, &action).is_some();
            let mut step = self.step(at, &action).await;
            if let Some(secret) = self.secret(&step).filter(|_| is_skilled || self.rng.bool()) {
                best = best.max(step.novelty);
                step = self.step(at, &secret).await;
                // A run of right answers is worth going on with, even through rounds that have been seen.
                if let Some(rest) = rounds.checked_sub(1).filter(|_| is_skilled) {
                    (rounds, left, until) = (rest, f64::from(turns).max(4.0), self.work() + LONGEST_WALK);
                }
            }
            (at, best) = (step.id, best.max(step.novelty));
            match step.novelty {
                _ if self.game.tree[at].is_spoilt && step.novelty.is_none() => left = left.min(2.0) - 1.0,
                Some(Novelty::Branch | Novelty::Statement) => {
                    (left, until) = (f64::from(turns), self.work() + LONGEST_WALK)
                }
                Some(Novelty::Closer) if self.game.tree[at].pause == Pause::Busy => {
                    until += (self.work() - began) / 3.0
                }
                Some(Novelty::Closer) => until += self.work() - began,
                Some(Novelty::Value) => left -= 0.25,
                _ if is_known && action == Action::GoOn => {}
                // It is long work that has been done before.
                _ if self.game.tree[at].pause == Pause::Busy => left -= 3.0,
                _ => left -= 1.0,
            }
        }
        if self.game.tree[at].pause.is_forced() {
            self.game.tree.pin(at);
        }
        (at, best >= Some(Novelty::Branch))
    }

    /// The right answer, if the step gave a wrong one to a quiz or a guessing game.
    fn secret(&mut self, step: &Step) -> Option<Action> {
        let asked = &self.game.tree[self.game.tree[step.id].parent];
        let direct = Vec::from_iter(step.hints.iter().filter(|hint| hint.back == 1 && hint.actions.len() == 1));
        let given =
            Vec::from_iter(self.game.tree.choices(step.id).take(MOST_BACK).map(|turn| &self.game.tree[turn].action));
        let is_usable = |hint: &&&Hint| {
            let text = hint.actions[0].text().filter(|_| hint.is_equality && asked.pause.allows(&hint.actions[0]));
            let is_sensible =
                text.is_some_and(|text| asked.prompt.range.is_none() || asked.prompt.sense_of(&text) == Sense::Offered);
            let is_alone = direct.iter().all(|other| other.test != hint.test || other.actions == hint.actions);
            let is_only = direct.iter().all(|other| other.actions == hint.actions) && !step.is_expected;
            // A word is guessed by its letters, of which each is given once.
            let is_new_letter = hint.wanted.len() == 1 && !step.is_expected && !given.contains(&&hint.actions[0]);
            is_sensible && (is_alone || is_new_letter) && (is_only || self.plans.is_secret(hint.test))
        };
        let secret = one_of(&mut self.rng, &Vec::from_iter(direct.iter().filter(is_usable)))?;
        if self.plans.is_secret(secret.test) && asked.pause.is_input() {
            self.places.entry(asked.place()).or_default().forget_numbers();
        }
        Some(secret.actions[0].clone())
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
        let is_due = matches!(node.pause, Pause::Unhooked(_)) && place.turns >= if place.is_lively { 8 } else { 60 };
        if is_due && !place.has_controls && self.for_controls > 0.0 {
            let (mut finder, mut work) = (Finder::new(session.machine()), 0.0);
            let found = loop {
                work += FINDER_STEP_COST;
                self.game.clock.spend(FINDER_STEP_COST).await;
                if let Some(found) = finder.step() {
                    break found;
                }
            };
            (self.for_controls, self.found_at) = (self.for_controls - work, self.found_at.map(|at| at + work));
            self.in_machine_code += work;
            self.plans.add_controls(at, node, place.learn_controls(&found.controls));
        }
        // A few tries for one that has not been taken from here.
        let mut draw = || place.choose(node, session.machine(), &self.game.programs, &mut self.rng);
        (0..3).map(|_| draw()).find(|action| self.game.tree.child(at, action).is_none()).unwrap_or_else(draw)
    }

    fn is_rare(&self, step: &Step) -> bool {
        let place = self.places.get(&self.game.tree[self.game.tree[step.id].parent].place());
        place.is_some_and(|place| step.rarest.saturating_mul(RARE) < place.turns)
    }

    /// Takes a turn, and learns from it.
    async fn step(&mut self, from: Id, action: &Action) -> Step {
        let (is_known, began) = (self.game.tree.child(from, action).is_some(), self.work());
        let step = self.game.step(from, action).await;
        if is_known {
            return step;
        }
        let (work, is_rare, tree) = (self.work(), self.is_rare(&step), &self.game.tree);
        let (parent, node, has_found) = (&tree[from], &tree[step.id], step.novelty >= Some(Novelty::Branch));
        let place = self.places.entry(parent.place()).or_default();
        // Whatever comes first finds something.
        let is_lucky =
            (has_found || is_rare && node.pause.is_input()) && !matches!(action, Action::Wait(_)) && place.turns > 0;
        if step.is_expected || is_lucky {
            place.learn(action);
        }
        place.blind_finds +=
            u32::from(is_lucky && !step.is_expected || step.hints.iter().any(|hint| !hint.is_equality));
        place.work += work - began;
        let waited = (work - began - f64::from(action.frames())) / LONGEST_WALK;
        let gain = if step.novelty >= Some(Novelty::Closer) { 1.0 } else { 0.5 * f64::from(u8::from(is_rare)) };
        place.note(action, gain, if node.pause.is_end() { 1.0 } else { waited.clamp(0.0, 0.8) });
        if matches!(parent.pause, Pause::Unhooked(_)) {
            self.in_machine_code += work - began;
        }
        // The first wait may only clear away the last key.
        let has_waited = matches!((&parent.action, action), (Action::Wait(_), Action::Wait(_)));
        place.is_lively |= has_waited && node.state != parent.state && node.pause.is_poll();

        if let Some(novelty) = step.novelty {
            self.found_at = [if novelty >= Novelty::Closer { work } else { self.found_at[0] }, work];
            // The state before an end is the one to try again.
            let id = if node.pause.is_end() { from } else { step.id };
            let goals = if node.is_spoilt || id == from { &[] } else { self.game.seen.goals() };
            self.starts.add(id, if id == from { novelty.min(Novelty::Value) } else { novelty }, goals);
            if let Some(place) =
                self.places.get(&node.place()).filter(|place| !place.is_lively && !node.is_spoilt && id != from)
            {
                self.plans.add_habits(id, &self.game, place.best_actions(), is_rare || novelty >= Novelty::Branch);
            }
            if self.game.seen.has_new_record && !node.is_spoilt && id != from {
                self.plans.add_round(id, &self.game);
            }
            self.game.tree.pin(id);
        }
        self.plans.add_hints(&step, &mut self.game);
        self.plans.add_offers(step.id, &mut self.game);
        step
    }
}
