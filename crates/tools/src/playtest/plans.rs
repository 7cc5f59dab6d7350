//! The actions that there is a reason to try, and which of them comes next.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use tsplay_basic::keyword::{IN, STICK};

use super::action::Action;
use super::game::{Game, MOST_BACK, Step};
use super::hints::{Hint, Outcomes, Test};
use super::novelty::Seen;
use super::places::{WORDS, giving, nonsense};
use super::tree::{Id, Node, PlaceName};
use super::turn::Pause;

const MOST_PLANS: usize = 1500;
/// The ranks of a choice that the screen offers, of a first look at a place, of another round, of a habit, and of nonsense.
const OFFERED: f64 = 4.0;
const FIRST_LOOK: f64 = 5.0;
const ROUND: f64 = 10.0;
const HABIT: f64 = 3.0;
const NONSENSE: f64 = 0.5;
/// A place whose screen is different each time is no menu.
const MOST_MENUS: usize = 12;
const MOST_WISHES: usize = 4;
/// These stand for a test's place in its statement, in the sources of plans that come from no test.
const FROM_SCREEN: u8 = u8::MAX;
const FROM_ROUND: u8 = u8::MAX - 3;
const FROM_HABIT: u8 = u8::MAX - 2;
const FROM_NONSENSE: u8 = u8::MAX - 1;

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
    contexts: BTreeSet<(Test, Outcomes, String)>,
    actions: BTreeSet<(Test, Vec<Action>)>,
    /// The most of its statement's other tests that have matched while each one has not.
    most_matches: BTreeMap<Test, u8>,
    /// For each place, the actions that have come closest to what each test wants.
    wishes: BTreeMap<PlaceName, BTreeMap<Test, Vec<Action>>>,
    /// Each set of choices that a place has offered.
    menus: BTreeMap<PlaceName, BTreeSet<Vec<String>>>,
}

impl Plans {
    pub fn add_hints(&mut self, step: &Step, game: &mut Game) {
        let earlier = Vec::from_iter(game.tree.choices(step.id).take(MOST_BACK).map(|id| game.tree[id].parent));
        for hint in &step.hints {
            let is_usable =
                |node: &Node| node.pause.allows(&hint.actions[0]) && (!node.is_spoilt || step.novelty.is_some());
            if let Some(&from) = earlier.get(hint.back - 1).filter(|&&from| is_usable(&game.tree[from]))
                && let Some(rank) = self.rank(hint, &game.seen)
            {
                if hint.is_equality && hint.back == 1 && self.most_matches[&hint.test] == hint.context.matches {
                    self.wishes.entry(game.tree[from].place()).or_default().insert(hint.test, hint.actions.clone());
                }
                self.add(Plan { from, actions: hint.actions.clone(), source: hint.test, rank });
                game.tree.pin(from);
            }
        }
    }

    /// Where a place or its menu is new, plans to try all that it offers.
    pub fn add_offers(&mut self, from: Id, Game { tree, programs, .. }: &mut Game) {
        let (node, offers) = (&tree[from], tree[from].prompt.offers());
        if node.is_spoilt || node.pause.is_end() || node.pause.is_forced() {
            return;
        }
        let menus = self.menus.entry(node.place()).or_default();
        let is_first = menus.is_empty();
        if menus.len() >= MOST_MENUS || !menus.insert(offers.clone()) {
            return;
        }
        // A first look shows best what an action is compared with.
        let actions = match node.pause {
            Pause::Text if offers.is_empty() && !node.prompt.is_numeric => vec![Action::Answer(WORDS[0].into())],
            Pause::Poll(_) | Pause::Unhooked(_) => vec![Action::Wait(10), Action::Wait(30)],
            _ => Vec::new(),
        };
        if is_first {
            self.add(Plan { from, actions, source: (node.site, FROM_SCREEN), rank: FIRST_LOOK });
            let switches =
                (0..5).filter(|_| programs.statement(node.site).has(STICK) || programs.statement(node.site).has(IN));
            self.add_controls(from, node, switches.map(|switch| Action::Stick(1 << switch, 0)).collect());
            self.add_each(from, nonsense(node), (node.site, FROM_NONSENSE), NONSENSE);
        }
        self.add_controls(from, node, offers.iter().filter_map(|text| giving(text, node.pause)).collect());
        tree.pin(from);
    }

    pub fn add_controls(&mut self, from: Id, node: &Node, actions: Vec<Action>) {
        self.add_each(from, actions, (node.site, FROM_SCREEN), OFFERED);
    }

    /// For a new state at a known place, as when an adventurer has come to another room: what has done something there
    /// before, and what the IFs that have never been true want.
    pub fn add_habits(&mut self, from: Id, game: &Game, mut actions: Vec<Action>, has_changed: bool) {
        let (node, share) = (&game.tree[from], if has_changed { 1.0 } else { 0.4 });
        let wishes =
            self.wishes.get(&node.place()).into_iter().flatten().filter(|wish| game.programs.is_untaken(wish.0.0));
        let mut wishes =
            Vec::from_iter(wishes.map(|(test, actions)| (self.most_matches[test], *test, actions.clone())));
        wishes.sort_by_key(|wish| std::cmp::Reverse(wish.0));
        for (_, (site, _), actions) in wishes.into_iter().take(MOST_WISHES) {
            self.add(Plan { from, actions, source: (site, FROM_HABIT), rank: share * OFFERED });
        }
        let offers = Vec::from_iter(
            node.prompt.offers().iter().filter_map(|text| giving(text, node.pause)).filter(|it| !actions.contains(it)),
        );
        actions.extend(Some(offers).filter(|offers| offers.len() <= MOST_WISHES).into_iter().flatten());
        self.add_each(from, actions, (node.site, FROM_HABIT), share * HABIT);
    }

    /// For a state with a count that is higher than ever: all that was done since play was last at this place, again.
    pub fn add_round(&mut self, from: Id, game: &Game) {
        let (tree, node) = (&game.tree, &game.tree[from]);
        let mut states = tree.choices(from).take(MOST_BACK).map(|turn| tree[turn].parent);
        if let Some(start) = states.find(|&state| tree[state].place() == node.place()) {
            let actions = game.actions_between(start, from);
            let actions = if node.pause.is_poll() { [actions.clone(), actions].concat() } else { actions };
            self.add(Plan { from, actions, source: (node.site, FROM_ROUND), rank: ROUND });
        }
    }

    fn add_each(&mut self, from: Id, actions: impl IntoIterator<Item = Action>, source: Test, rank: f64) {
        actions.into_iter().for_each(|action| self.add(Plan { from, actions: vec![action], source, rank }));
    }

    fn add(&mut self, plan: Plan) {
        if !plan.actions.is_empty() && (self.waiting.len() < MOST_PLANS || plan.rank >= OFFERED) {
            self.waiting.push(plan);
        }
    }

    /// None if nothing new could come of it.
    fn rank(&mut self, hint: &Hint, seen: &Seen) -> Option<f64> {
        let is_new_value = self.wanted.entry(hint.test).or_default().insert(hint.wanted.clone());
        let is_new_context = self.contexts.insert((hint.test, hint.context, hint.wanted.clone()));
        let is_new_action = self.actions.insert((hint.test, hint.actions.clone()));
        let most = self.most_matches.entry(hint.test).or_default();
        *most = hint.context.matches.max(*most);
        let is_closest = *most > 0 && hint.context.matches == *most;
        let has_seen = |outcome: &Ordering| seen.has_outcome(hint.test, *outcome);
        match hint.is_equality {
            false => (is_new_action && ![Ordering::Less, Ordering::Equal, Ordering::Greater].iter().all(has_seen))
                .then_some(2.0),
            true if is_new_context && is_closest => Some(16.0),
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
