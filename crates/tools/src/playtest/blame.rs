//! Works out whose fault a mishap is, by playing it again with other answers and on another machine.

use tsplay_basic::keyword::{CLEAR, IN, LOAD, MERGE, OUT, PEEK, POKE, USR, VAL};
use tsplay_engine::Readers;
use tsplay_engine::assist::Session;
use tsplay_engine::game::{self, Origin};
use tsplay_engine::jobs::{Job, JobStep};
use tsplay_machine::{Machine, Roms};
use tsplay_media::error::Result;

use super::action::{Action, Sense};
use super::clock::SECOND;
use super::game::Game;
use super::mishap::{Kind, Mishap};
use super::noise::is_noise;
use super::outcome::Blame;
use super::places::{NUMBERS, WORDS, giving};
use super::search::Search;
use super::tree::{Id, ROOT};
use super::turn::Pause;
use crate::second_opinion::{Failure, SecondOpinion};

/// The work that one mishap may take, to be rid of a senseless answer and to be tried with other answers.
const FOR_CLEANING: f64 = 20.0 * SECOND;
const FOR_ANSWERS: f64 = 120.0 * SECOND;
/// How many of the last guesses are looked at, how many of those are suspected, and how many others are tried for each.
const MOST_GUESSES: usize = 40;
const MOST_SUSPECTS: usize = 4;
const MOST_ALTERNATIVES: usize = 12;
const SUBSCRIPT_WRONG: u8 = 3;
/// The reports of a VAL that is given no number.
const NO_NUMBER: [u8; 2] = [2, 12];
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
    pub async fn verdict(&mut self, mishap: Mishap) -> Result<Option<Verdict>> {
        self.clean(mishap).await;
        self.search.game.shorten(mishap).await;
        let (kind, id) = (mishap.0, self.search.game.mishaps.way_to(mishap));
        let verdict = |cause, reason: &str| Ok(Some(Verdict { id, cause, reason: reason.into(), choice: None }));
        if let Some(senseless) = self.last_senseless(id) {
            let (node, tree) = (&self.search.game.tree[senseless], &self.search.game.tree);
            let reason = format!("That is after {}{}.", quoted(&node.action), tree[node.parent].prompt.demand());
            return if kind.is_doubtful() { Ok(None) } else { verdict(Blame::Answer, &reason) };
        }
        let failed = self.search.game.session(id).await;
        if let Some(reason) = self.missing_device(mishap, failed.machine()) {
            return verdict(Blame::Machine, &reason);
        }
        if let Some((choice, reason)) = self.second_opinion(kind, id, failed.clone()).await? {
            return Ok(Some(Verdict { id, cause: Blame::Machine, reason, choice: Some(choice) }));
        }
        let tree = &self.search.game.tree;
        let is_after_tap = matches!(tree[tree[id].parent].pause, Pause::Unhooked(_)) && tree[id].action.frames() == 0;
        // A key at which machine code resets at once is its way to quit.
        if kind.is_doubtful() || kind == Kind::Crash && is_after_tap && failed.machine().observed().just_restarted {
            return Ok(None);
        }
        match self.blame_guess(id, mishap, failed.machine()).await {
            Some(reason) => verdict(Blame::Answer, &reason),
            None => verdict(Blame::Program, ""),
        }
    }

    fn missing_device(&self, (kind, site): Mishap, machine: &Machine) -> Option<String> {
        let polled = machine.unanswered().filter(|&(_, at)| machine.now() - at < machine.config().milliseconds(1000));
        let wants_drive = machine.disk().is_none() && self.search.game.programs.statement(site).needs_drive;
        match (kind, polled) {
            (Kind::Hang, Some((port, _))) => {
                Some(format!("It is waiting for hardware on port {port}, which TSPlay does not have."))
            }
            (Kind::Report(number), _) if NO_DEVICE.contains(&number) && machine.dos_error().is_some() => {
                Some(String::new())
            }
            (Kind::Report(number), _) if NO_DEVICE.contains(&number) => {
                Some("It uses a device that is not connected.".into())
            }
            _ => wants_drive.then(|| "It uses a disk drive that is not connected.".into()),
        }
    }

    fn last_senseless(&self, id: Id) -> Option<Id> {
        let tree = &self.search.game.tree;
        tree.choices(id).find(|&id| tree[id].is_spoilt && tree[id].sense == Sense::Senseless)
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
    async fn clean(&mut self, mishap: Mishap) {
        let (id, until) = (self.search.game.mishaps.way_to(mishap), self.search.game.clock.work() + FOR_CLEANING);
        let Some(senseless) = self.last_senseless(id) else { return };
        let (from, rest) = (self.search.game.tree[senseless].parent, self.search.game.actions_between(senseless, id));
        let others = self.alternatives(senseless).into_iter().take(3).map(|action| vec![action]);
        for first in others.chain([Vec::new()]) {
            self.search.game.repeat(from, &[first, rest.clone()].concat(), id, until).await;
        }
    }

    /// Says why, if it is the doing of an answer that the program did not ask for in so many words.
    async fn blame_guess(&mut self, id: Id, (kind, site): Mishap, failed: &Machine) -> Option<String> {
        let (Game { tree, programs, clock, .. }, statement) =
            (&self.search.game, self.search.game.programs.statement(site));
        let (until, asking) = (clock.work() + FOR_ANSWERS, |taken: Id| &tree[tree[taken].parent]);
        let is_unoffered = |&taken: &Id| {
            tree[taken].action.text().is_some_and(|text| asking(taken).prompt.sense_of(&text) != Sense::Offered)
        };
        let flows = |taken: Id| programs.may_reach(asking(taken).site, site);

        let is_misread =
            kind == Kind::Report(SUBSCRIPT_WRONG) || statement.has(VAL) && NO_NUMBER.map(Kind::Report).contains(&kind);
        let is_parsed = |&taken: &Id| {
            programs.statement(asking(taken).site).names.iter().any(|name| statement.parsed.contains(name))
        };
        let misread = tree.choices(id).find(is_parsed).filter(|taken| is_misread && is_unoffered(taken));
        let misread = misread.map(|taken| {
            format!("That is after {}, which is not in the form that the program wants.", quoted(&tree[taken].action))
        });
        let last = tree.choices(id).next().filter(|&taken| matches!(asking(taken).pause, Pause::Unhooked(_)));
        if last.is_some() && statement.has(VAL) && NO_NUMBER.map(Kind::Report).contains(&kind) {
            return Some("That is after keys that made no number.".into());
        }
        let complaint = failed.dos_error().map(|error| error.message.to_lowercase()).unwrap_or_default();
        let is_file_name = |&taken: &Id| match &tree[taken].action {
            Action::Answer(text) if complaint.contains(&format!("\"{}", text.to_lowercase())) => true,
            _ => asking(taken).pause == Pause::Text && (statement.has(LOAD) || statement.has(MERGE)) && flows(taken),
        };
        if let Some(taken) = tree.choices(id).find(is_file_name) {
            return Some(format!(
                "That is after {}, which was a guess at the name of a file.",
                quoted(&tree[taken].action)
            ));
        }

        let guesses = tree.choices(id).filter(|&taken| tree[taken].sense != Sense::Offered);
        let mut suspects = Vec::from_iter(guesses.take(MOST_GUESSES).map(|guess| (guess, flows(guess))));
        suspects.retain(|&(guess, flows)| flows || asking(guess).pause.is_input());
        suspects.sort_by_key(|&(_, flows)| !flows);
        for (guess, flows) in suspects.into_iter().take(MOST_SUSPECTS) {
            let (from, rest) = (self.search.game.tree[guess].parent, self.search.game.actions_between(guess, id));
            for other in self.alternatives(guess).into_iter().take(if flows { MOST_ALTERNATIVES } else { 3 }) {
                let end =
                    self.search.game.repeat(from, &[std::slice::from_ref(&other), &rest].concat(), id, until).await;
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
        misread
    }

    /// The choice of a machine on which the same play goes further, and a sentence that says so.
    async fn second_opinion(
        &mut self,
        kind: Kind,
        id: Id,
        failed: Session,
    ) -> Result<Option<((String, String), String)>> {
        let game = &self.search.game;
        let may_matter = match kind {
            Kind::Crash | Kind::Report(OUT_OF_MEMORY) => true,
            _ if self.origin.plan.machine.is_ts1000() => failed.machine().may_lack_memory(),
            // The two BASICs differ only in where things are, and in the last bits of a sum.
            _ => game.programs.has_used(&[USR, PEEK, POKE, IN, OUT, CLEAR]),
        };
        if !may_matter || !game::Game::new(self.origin.clone(), failed.clone()).has_rival() {
            return Ok(None);
        }
        let failure = Failure::of_play(self.origin, self.roms, failed, game.tree.inputs(ROOT, id));
        let mut opinion = SecondOpinion::new(failure, None, self.readers)?;
        loop {
            match opinion.step_to_opinion()? {
                Ok(opinion) => {
                    let better = opinion.filter(|it| !is_noise(it.game.machine(), it.game.machine().drawing()));
                    return Ok(better.map(|it| ((it.choice.0.into(), it.choice.1), it.advice)));
                }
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
