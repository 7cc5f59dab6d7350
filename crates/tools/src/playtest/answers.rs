//! Whether a mishap is the doing of an answer, and not of the program.

use tsplay_basic::keyword::{INPUT, LOAD, MERGE, TO, VAL};
use tsplay_machine::Machine;

use super::action::{Action, Sense};
use super::clock::SECOND;
use super::game::Game;
use super::mishap::{Kind, Mishap};
use super::places::{NUMBERS, WORDS, giving};
use super::program::Site;
use super::search::Search;
use super::tree::Id;
use super::turn::Pause;

/// The work that one mishap may take, to be rid of a senseless answer and to be tried with other answers.
const FOR_CLEANING: f64 = 20.0 * SECOND;
const FOR_ANSWERS: f64 = 120.0 * SECOND;
/// How many of the last guesses are looked at, how many of those are suspected, and how many others are tried for each.
const MOST_GUESSES: usize = 40;
const MOST_SUSPECTS: usize = 4;
const MOST_ALTERNATIVES: usize = 12;
/// The reports that a value can cause: 3, 5, 6, A, B and K.
const BAD_VALUE: [u8; 6] = [3, 5, 6, 10, 11, 20];
/// The reports of a VAL that is given no number.
const NO_NUMBER: [u8; 2] = [2, 12];

impl Search {
    /// Says why, if there is a senseless answer on the way to a node.
    pub fn blame_nonsense(&self, id: Id) -> Option<String> {
        let (senseless, tree) = (self.last_senseless(id)?, &self.game.tree);
        Some(format!(
            "That is after {}{}.",
            quoted(&tree[senseless].action),
            tree[tree[senseless].parent].prompt.demand()
        ))
    }

    fn last_senseless(&self, id: Id) -> Option<Id> {
        let tree = &self.game.tree;
        tree.choices(id).find(|&id| tree[id].is_spoilt && tree[id].sense == Sense::Senseless)
    }

    /// Sensible actions for the place of one that was taken.
    fn alternatives(&self, taken: Id) -> Vec<Action> {
        let tree = &self.game.tree;
        let (parent, mut actions) = (&tree[tree[taken].parent], Vec::new());
        let usual = if parent.pause == Pause::Text { &WORDS[..] } else { &NUMBERS[..] };
        let texts = parent.prompt.offers().into_iter().chain(parent.prompt.suggestions.iter().cloned());
        let texts = texts.chain(usual.iter().take(6).chain(&["1986", "0.5"]).map(|&text| text.into()));
        let known = self.places.get(&parent.place()).into_iter().flat_map(|place| place.known_actions().take(4));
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
    pub async fn clean(&mut self, mishap: Mishap) {
        let (id, until) = (self.game.mishaps.way_to(mishap), self.game.clock.work() + FOR_CLEANING);
        let Some(senseless) = self.last_senseless(id) else { return };
        let (from, rest) = (self.game.tree[senseless].parent, self.game.actions_between(senseless, id));
        let others = self.alternatives(senseless).into_iter().take(3).map(|action| vec![action]);
        for first in others.chain([Vec::new()]) {
            self.game.repeat(from, &[first, rest.clone()].concat(), id, until).await;
        }
    }

    /// Says why, if it is the doing of an answer that the program did not ask for in so many words.
    pub async fn blame_guess(&mut self, id: Id, mishap: Mishap, failed: &Machine) -> Option<String> {
        if let Some(reason) = self.blame_name(id, mishap, failed) {
            return Some(reason);
        }
        let (Game { tree, programs, clock, .. }, site) = (&self.game, mishap.1);
        let (until, asking) = (clock.work() + FOR_ANSWERS, |taken: Id| &tree[tree[taken].parent]);
        let guesses = tree.choices(id).filter(|&taken| tree[taken].sense != Sense::Offered).take(MOST_GUESSES);
        let flows = |guess: Id| programs.may_reach(asking(guess).site, site, &programs.statement(site).names);
        let mut suspects = Vec::from_iter(guesses.map(|guess| (guess, flows(guess))));
        // In a game any key is fair, and another would nearly always have gone differently.
        let is_menu = |guess: Id| {
            asking(guess).place() != tree[guess].place()
                && self.places.get(&asking(guess).place()).is_none_or(|place| !place.is_lively)
        };
        suspects.retain(|&(guess, flows)| asking(guess).pause.is_input() || flows && is_menu(guess));
        suspects.sort_by_key(|&(_, flows)| !flows);
        let mut fails_anyway = false;
        for (guess, flows) in suspects.into_iter().take(MOST_SUSPECTS) {
            for other in self.alternatives(guess).into_iter().take(if flows { MOST_ALTERNATIVES } else { 3 }) {
                let (is_past, fails) = self.try_instead(site, id, (guess, &other), until).await;
                fails_anyway |= fails;
                // Any other answer shifts the dice, so one that has no bearing on the statement proves nothing.
                let tree = &self.game.tree;
                let is_asked_for =
                    tree.child(tree[guess].parent, &other).is_some_and(|id| tree[id].sense == Sense::Offered);
                if is_past && (flows || is_asked_for) {
                    let (given, other) = (quoted(&tree[guess].action), quoted(&other));
                    return Some(format!(
                        "That is after {given}, which was a guess. It gets past there after {other}."
                    ));
                }
            }
        }
        self.blame_form(id, mishap, fails_anyway)
    }

    /// Takes the way to a stop with another action in the place of one. Says whether that gets past the statement as
    /// often as it was run, and whether it stops there too.
    async fn try_instead(&mut self, site: Site, stop: Id, (taken, other): (Id, &Action), until: f64) -> (bool, bool) {
        let (from, rest) = (self.game.tree[taken].parent, self.game.actions_between(taken, stop));
        let end = self.game.repeat(from, &[std::slice::from_ref(other), &rest].concat(), stop, until).await;
        let tree = &self.game.tree;
        let runs = |end: Id| {
            tree.ancestry(end).take_while(|&id| id > from).filter_map(|id| tree[id].runs.get(&site)).sum::<u32>()
        };
        let fails = tree[end].pause == Pause::Failed && tree[end].site == site;
        (end != from && runs(end) >= runs(stop) + u32::from(fails), fails)
    }

    /// For a file that is not there.
    fn blame_name(&self, id: Id, (_, site): Mishap, failed: &Machine) -> Option<String> {
        let (Game { tree, programs, .. }, statement) = (&self.game, self.game.programs.statement(site));
        let complaint = failed.dos_error().map(|error| error.message.to_lowercase()).unwrap_or_default();
        let loads = statement.has(LOAD) || statement.has(MERGE);
        let taken = tree.choices(id).find(|&taken| match (&tree[taken].action, &tree[tree[taken].parent]) {
            (Action::Answer(text), _) if complaint.contains(&format!("\"{}", text.to_lowercase())) => true,
            (_, asking) => {
                asking.pause == Pause::Text && loads && programs.may_reach(asking.site, site, &statement.names)
            }
        })?;
        Some(format!("That is after {}, which was a guess at the name of a file.", quoted(&tree[taken].action)))
    }

    /// For a statement that works on an answer, where no answer has ever got past it, or no other has stopped it.
    fn blame_form(&self, id: Id, (kind, site): Mishap, fails_anyway: bool) -> Option<String> {
        let (Game { tree, programs, .. }, statement) = (&self.game, self.game.programs.statement(site));
        let Kind::Report(report) = kind else { return None };
        let is_no_number = statement.has(VAL) && NO_NUMBER.contains(&report);
        let last = &tree[tree[tree.choices(id).next()?].parent];
        if is_no_number && matches!(last.pause, Pause::Unhooked(_)) {
            return Some("That is after keys that made no number.".into());
        }
        let is_suspect = |&taken: &Id| {
            let (asking, text) = (&tree[tree[taken].parent], tree[taken].action.text().unwrap_or_default());
            // A range on the screen is not all that is wanted of an answer that is cut in pieces.
            let is_named = asking.prompt.sense_of(&text) == Sense::Offered
                && !(statement.has(TO) && asking.prompt.range.is_some());
            let is_guess = tree[taken].sense != Sense::Offered || is_no_number && !is_named;
            // One that few answers come to, such as a win, is not there to read them.
            let is_usual = is_no_number || 8 * programs.turns_of(site) > programs.turns_of(asking.site);
            is_guess
                && is_usual
                && asking.pause.is_input()
                && programs.may_reach(asking.site, site, &statement.operands)
        };
        let is_in_doubt = is_no_number
            || BAD_VALUE.contains(&report) && !(programs.has_passed(site) && fails_anyway) && !statement.has(INPUT);
        let taken = tree.choices(id).find(is_suspect).filter(|_| is_in_doubt)?;
        Some(format!("That is after {}, which was a guess at what the program wants.", quoted(&tree[taken].action)))
    }
}

fn quoted(action: &Action) -> String {
    match action {
        Action::Answer(text) if text.is_empty() => "an empty answer".into(),
        Action::Answer(text) => format!("the answer \"{text}\""),
        _ => format!("the key {}", action.script().trim_matches(['{', '}']).to_uppercase()),
    }
}
