//! Works out whose fault a mishap is, by playing it again with other answers and on another machine.

use tsplay_basic::keyword::{CLEAR, IN, OUT, PEEK, POKE, USR};
use tsplay_engine::Readers;
use tsplay_engine::assist::Session;
use tsplay_engine::game::{self, Origin};
use tsplay_engine::jobs::{Job, JobStep};
use tsplay_machine::Roms;
use tsplay_media::error::Result;

use super::action::{Action, Sense};
use super::clock::SECOND;
use super::game::Mishap;
use super::outcome::Blame;
use super::places::{NUMBERS, WORDS, giving};
use super::program::Site;
use super::search::Search;
use super::tree::{Id, ROOT};
use super::turn::Pause;
use crate::second_opinion::{Failure, SecondOpinion};

/// The work that one mishap may take, to be shortened and to be tried with other answers.
const FOR_SHORTENING: f64 = 20.0 * SECOND;
const FOR_ANSWERS: f64 = 120.0 * SECOND;
/// How many of the last guesses are suspected, and how many others are tried for each.
const MOST_SUSPECTS: usize = 4;
const MOST_ALTERNATIVES: usize = 12;
const OUT_OF_MEMORY: u8 = 4;
/// Reports J and O, which a 2068 gives for a device that it lacks.
const NO_DEVICE: [u8; 2] = [19, 24];
/// The work of a step of a second opinion.
const OPINION_COST: f64 = SECOND;

pub struct Verdict {
    /// The way to the mishap.
    pub id: Id,
    pub cause: Blame,
    /// Why that is the cause.
    pub reason: String,
    pub choice: Option<(String, String)>,
}

pub struct Judge<'a> {
    pub search: &'a mut Search,
    pub origin: &'a Origin,
    pub roms: &'a Roms,
    pub readers: Readers,
}

impl Judge<'_> {
    /// None if it is no fault after all.
    pub async fn verdict(&mut self, key: (Mishap, Site)) -> Result<Option<Verdict>> {
        self.clean(key).await;
        self.shorten(key).await;
        let (mishap, site) = key;
        let id = self.search.game.mishaps[&key];
        let verdict = |cause, reason: &str| Ok(Some(Verdict { id, cause, reason: reason.into(), choice: None }));
        if let Some(senseless) = self.last_senseless(id) {
            let (node, tree) = (&self.search.game.tree[senseless], &self.search.game.tree);
            let reason = format!("That is after {}{}.", quoted(&node.action), tree[node.parent].prompt.demand());
            return if mishap == Mishap::Hang { Ok(None) } else { verdict(Blame::Answer, &reason) };
        }
        let failed = self.search.game.session(id).await;
        let lacks_device = matches!(mishap, Mishap::Report(number) if NO_DEVICE.contains(&number));
        if failed.machine().disk().is_none() && (lacks_device || self.search.game.programs.statement(site).needs_drive)
        {
            return verdict(Blame::Machine, "It uses a disk drive or another device that is not connected.");
        }
        if let Some((choice, reason)) = self.second_opinion(mishap, id, failed.clone()).await? {
            return Ok(Some(Verdict { id, cause: Blame::Machine, reason, choice: Some(choice) }));
        }
        let tree = &self.search.game.tree;
        match mishap {
            // It may only be playing a tune, or showing its last screen.
            Mishap::Hang => return Ok(None),
            // A key of machine code that resets at once is its way to quit.
            Mishap::Crash
                if matches!(tree[tree[id].parent].pause, Pause::Unhooked(_))
                    && tree[id].action.frames() == 0
                    && failed.machine().observed().just_restarted =>
            {
                return Ok(None);
            }
            _ => {}
        }
        match self.blame_guess(id, site).await {
            Some(reason) => verdict(Blame::Answer, &reason),
            None => verdict(Blame::Program, ""),
        }
    }

    fn last_senseless(&self, id: Id) -> Option<Id> {
        let tree = &self.search.game.tree;
        tree.choices(id).find(|&id| tree[id].is_spoilt && tree[id].sense == Sense::Senseless)
    }

    /// The actions that came after one node on the way to another.
    fn actions_between(&self, from: Id, to: Id) -> Vec<Action> {
        let tree = &self.search.game.tree;
        let later = Vec::from_iter(tree.choices(to).take_while(|&id| id > from));
        later.iter().rev().map(|&id| tree[id].action.clone()).collect()
    }

    /// Takes some actions, and sits through what follows for about as long as it took to come to a mishap.
    async fn repeat(&mut self, mut at: Id, mut actions: &[Action], mishap: Id, until: f64) -> Id {
        let game = &mut self.search.game;
        while let Some(action) = game.next_of(at, &mut actions).filter(|_| game.clock.work() < until) {
            at = game.step(at, action).await.id;
        }
        for _ in 0..game.tree.ancestry(mishap).take_while(|&id| game.tree[id].action == Action::GoOn).count() {
            if game.tree[at].pause.is_forced() && game.clock.work() < until {
                at = game.step(at, &Action::GoOn).await.id;
            }
        }
        at
    }

    /// Sensible actions for the place of one that was taken.
    fn alternatives(&self, taken: Id) -> Vec<Action> {
        let tree = &self.search.game.tree;
        let (parent, mut actions) = (&tree[tree[taken].parent], Vec::new());
        let usual = if parent.pause == Pause::Text { &WORDS[..] } else { &NUMBERS[..] };
        let texts = parent.prompt.offers().into_iter().chain(parent.prompt.examples.iter().cloned());
        let texts = texts.chain(usual.iter().take(6).chain(&["1986", "0.5"]).map(|&text| text.into()));
        let known = self.search.places.get(&parent.place()).into_iter().flat_map(|place| place.known_actions().take(4));
        for action in known.cloned().chain(texts.filter_map(|text| giving(&text, parent.pause))) {
            let is_sensible = action.text().is_some_and(|text| parent.prompt.sense_of(&text) != Sense::Senseless);
            if is_sensible && action != tree[taken].action && !actions.contains(&action) {
                actions.push(action);
            }
        }
        actions.truncate(MOST_ALTERNATIVES);
        actions
    }

    /// Looks for a way to the same mishap that has no senseless answer.
    async fn clean(&mut self, key: (Mishap, Site)) {
        let (id, until) = (self.search.game.mishaps[&key], self.search.game.clock.work() + FOR_SHORTENING);
        let Some(senseless) = self.last_senseless(id) else { return };
        let (from, rest) = (self.search.game.tree[senseless].parent, self.actions_between(senseless, id));
        let others = self.alternatives(senseless).into_iter().take(3).map(|action| vec![action]);
        for first in others.chain([Vec::new()]) {
            self.repeat(from, &[first, rest.clone()].concat(), id, until).await;
        }
    }

    /// Leaves out stretches of play that come back to where they began, the longest first.
    async fn shorten(&mut self, key: (Mishap, Site)) {
        let (until, mut tried) = (self.search.game.clock.work() + FOR_SHORTENING, Vec::new());
        while self.search.game.clock.work() < until {
            let (tree, id) = (&self.search.game.tree, self.search.game.mishaps[&key]);
            let turns = Vec::from_iter(tree.choices(id).map(|id| tree[id].parent).take(60));
            let pairs =
                (0..turns.len()).flat_map(|later| (later + 1..turns.len()).map(move |earlier| (earlier, later)));
            let loops = pairs.map(|(earlier, later)| (earlier - later, turns[earlier], turns[later]));
            let is_untried = |it: &(usize, Id, Id)| tree[it.1].place() == tree[it.2].place() && !tried.contains(it);
            let Some(longest @ (_, earlier, later)) = loops.filter(is_untried).max() else { return };
            tried.push(longest);
            self.repeat(earlier, &self.actions_between(later, id), id, until).await;
        }
    }

    /// Says why, if it is the doing of an answer that the program did not ask for in so many words.
    async fn blame_guess(&mut self, id: Id, site: Site) -> Option<String> {
        let (game, until) = (&self.search.game, self.search.game.clock.work() + FOR_ANSWERS);
        let asked_at = |guess: Id| game.tree[game.tree[guess].parent].site;
        let guesses = game.tree.choices(id).filter(|&guess| game.tree[guess].sense != Sense::Offered);
        let mut suspects =
            Vec::from_iter(guesses.take(40).map(|guess| (guess, game.programs.may_reach(asked_at(guess), site))));
        suspects.retain(|&(guess, flows)| flows || game.tree[game.tree[guess].parent].pause.is_input());
        suspects.sort_by_key(|&(_, flows)| !flows);
        let parsed = &game.programs.statement(site).parsed;
        let is_parsed = |&&(guess, _): &&(Id, bool)| {
            game.programs.statement(asked_at(guess)).names.iter().any(|name| parsed.contains(name))
        };
        let unparsed = suspects.iter().find(is_parsed).map(|&(guess, _)| quoted(&game.tree[guess].action));

        for (guess, flows) in suspects.into_iter().take(MOST_SUSPECTS) {
            let (from, rest) = (self.search.game.tree[guess].parent, self.actions_between(guess, id));
            for other in self.alternatives(guess).into_iter().take(if flows { MOST_ALTERNATIVES } else { 3 }) {
                let end = self.repeat(from, &[std::slice::from_ref(&other), &rest].concat(), id, until).await;
                let tree = &self.search.game.tree;
                let runs = |end: Id| {
                    tree.ancestry(end)
                        .take_while(|&id| id > from)
                        .filter_map(|id| tree[id].runs.get(&site))
                        .sum::<u32>()
                };
                let is_past = end != from
                    && (tree[end].pause != Pause::Failed || tree[end].site != site)
                    && runs(end) >= runs(id);
                // Any other answer shifts the dice, so one that has no bearing on the statement proves nothing.
                let is_asked_for = tree.child(from, &other).is_some_and(|id| tree[id].sense == Sense::Offered);
                if is_past && (flows || is_asked_for) {
                    let (given, other) = (quoted(&tree[guess].action), quoted(&other));
                    return Some(format!("That is after {given}, which was a guess. It goes on after {other}."));
                }
            }
        }
        unparsed.map(|given| format!("That is after {given}, which is not in the form that the program wants."))
    }

    /// The choice of a machine on which the same play goes further, and a sentence that says so.
    async fn second_opinion(
        &mut self,
        mishap: Mishap,
        id: Id,
        failed: Session,
    ) -> Result<Option<((String, String), String)>> {
        let (game, plan) = (&self.search.game, &self.origin.plan);
        let may_matter = match mishap {
            Mishap::Report(number) => {
                number == OUT_OF_MEMORY || game.programs.has_used(&[USR, PEEK, POKE, IN, OUT, CLEAR])
            }
            _ => true,
        };
        let has_rival = game::Game::new(self.origin.clone(), failed.clone()).has_rival();
        if !may_matter
            || !has_rival
            || plan.machine.is_ts1000()
                && !failed.machine().may_lack_memory()
                && mishap != Mishap::Report(OUT_OF_MEMORY)
                && mishap != Mishap::Crash
        {
            return Ok(None);
        }
        let failure = Failure::of_play(self.origin, self.roms, failed, game.tree.inputs(ROOT, id));
        let mut opinion = SecondOpinion::new(failure, None, self.readers)?;
        loop {
            match opinion.step_to_opinion()? {
                Ok(opinion) => return Ok(opinion.map(|it| ((it.choice.0.into(), it.choice.1), it.advice))),
                Err(need @ JobStep::Needs { .. }) => opinion.supply(game.clock.ask(need).await),
                Err(_) => game.clock.spend(OPINION_COST).await,
            }
        }
    }
}

fn quoted(action: &Action) -> String {
    match action {
        Action::Answer(text) if text.is_empty() => "an empty answer".into(),
        Action::Answer(text) => format!("the answer \"{text}\""),
        _ => format!("the key {}", action.script().trim_matches(['{', '}']).to_uppercase()),
    }
}
