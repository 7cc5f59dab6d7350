//! Whether a turn has got anywhere new.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use tsplay_basic::keyword::INPUT;
use tsplay_basic::{NUMBER, number_value, stored_variables};
use tsplay_engine::cells::{COLUMNS, cells_of, mix};
use tsplay_machine::{Comparison, Machine, Operand};

use super::hints::{Outcomes, Test, by_statement, outcomes};
use super::program::{Programs, Site};
use super::turn::{Pause, Turn};

/// How many values of one variable count as new: of a whole number, and of a string or an array.
const MOST_NUMBERS: usize = 48;
const MOST_OTHERS: usize = 12;
/// A variable with no more values than this is a flag, or the number of a room.
const FEW_VALUES: usize = 12;
const MOST_COMBINED: usize = 24;
/// A count of turns is followed one by one up to this.
const MOST_ROUNDS: f64 = 120.0;
/// How many times a test may come out equal in one turn, and still tell of progress.
const MOST_MATCHES: u8 = 8;
/// Machine code is told apart in stretches of so many bytes.
const STRETCH: u16 = 64;

/// What is new about a state, from the least to the most promising.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    /// Two variables have their values together for the first time.
    Combination,
    /// A variable has a new value, or the picture is roughly new.
    Value,
    /// The two sides of a test that has always gone one way are closer than ever, or a count is higher or lower.
    Closer,
    /// A jump or a test has gone a new way, or machine code has run that had not.
    Branch,
    Statement,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Statement(Site),
    Jump(Site, Site),
    Outcomes(Site, Outcomes),
    /// How many of one statement's tests have matched at once.
    Agreement(Site, u8),
    Outcome(Test, Ordering),
    Matches(Test, u8),
    Code(u16),
    Poll(u32),
    Picture(u32),
}

/// All that play has come to so far.
#[derive(Default)]
pub struct Seen {
    features: BTreeSet<Feature>,
    distances: BTreeMap<(Test, bool), f64>,
    /// By the hash of each variable's name.
    values: BTreeMap<u32, Vec<u32>>,
    /// In how many of the turns each has been given a value.
    assignments: BTreeMap<u32, u32>,
    turns: u32,
    /// Whether the last turn took a count further than ever.
    pub has_new_record: bool,
    goals: Vec<u32>,
    /// Those that are added to or taken from.
    counters: BTreeSet<u32>,
    /// The greatest and the least value of each.
    records: BTreeMap<u32, f64>,
    combinations: BTreeSet<u32>,
}

impl Seen {
    pub fn has_outcome(&self, test: Test, outcome: Ordering) -> bool {
        self.features.contains(&Feature::Outcome(test, outcome))
    }

    /// What the last turn has come closer to: a hash for each test and variable.
    pub fn goals(&self) -> &[u32] {
        &self.goals
    }

    /// Adds a turn that began in a statement, and says what was new about it.
    pub fn note(&mut self, from: Site, turn: &Turn, programs: &Programs, machine: &Machine) -> Option<Novelty> {
        let (mut best, mut last, mut matches) = (None, from, BTreeMap::new());
        let mut assigned = BTreeSet::new();
        self.goals.clear();
        self.has_new_record = false;
        for (site, comparisons) in by_statement(from, &turn.events) {
            let statement = programs.statement(site);
            if let Some(name) = statement.assigned.as_ref().filter(|&name| assigned.insert(name) && statement.counts) {
                self.counters.insert(crc32fast::hash(name.as_bytes()));
            }
            best = best.max(self.add(Feature::Statement(site), Novelty::Statement));
            best = best.max(self.add(Feature::Jump(std::mem::replace(&mut last, site), site), Novelty::Branch));
            if comparisons.len() > 1 {
                let outcomes = outcomes(&comparisons);
                best = best.max(self.add(Feature::Outcomes(site, outcomes), Novelty::Closer));
                best = best.max(self.add(Feature::Agreement(site, outcomes.matches), Novelty::Branch));
                best = best.max(self.approach_all(site, &comparisons));
            }
            for (place, comparison) in (0..=u8::MAX).zip(comparisons) {
                let (test, outcome) = ((site, place), comparison.outcome());
                let is_plain = outcome != Ordering::Equal || comparison.is_equality;
                best = best.max(
                    self.add(Feature::Outcome(test, outcome), if is_plain { Novelty::Branch } else { Novelty::Closer }),
                );
                if let [Operand::Number(left), Operand::Number(right)] = comparison.operands {
                    best = best.max(self.approach(test, left - right, comparison.is_equality));
                }
                if outcome == Ordering::Equal && comparison.is_equality {
                    let count: &mut u8 = matches.entry(test).or_default();
                    *count = MOST_MATCHES.min(*count + 1);
                }
            }
        }
        for (test, count) in matches {
            best = best.max(self.add(Feature::Matches(test, count), Novelty::Value));
        }
        for address in &turn.addresses {
            best = best.max(self.add(Feature::Code(address / STRETCH), Novelty::Value));
        }
        if let Pause::Unhooked(site) = turn.pause {
            best = best.max(self.add(Feature::Poll(site), Novelty::Branch));
            best = best.max(self.add(Feature::Picture(coarse_picture(machine)), Novelty::Value));
        }
        self.turns += 1;
        for name in assigned
            .into_iter()
            .chain(Some(programs.statement(from)).filter(|it| it.has(INPUT)).and_then(|it| it.names.last()))
        {
            *self.assignments.entry(crc32fast::hash(name.as_bytes())).or_default() += 1;
        }
        best.max(self.note_variables(machine, turn.pause))
    }

    fn add(&mut self, feature: Feature, novelty: Novelty) -> Option<Novelty> {
        self.features.insert(feature).then_some(novelty)
    }

    /// For a test that has never gone the other way.
    fn approach(&mut self, test: Test, difference: f64, is_equality: bool) -> Option<Novelty> {
        let beyond = if is_equality { Ordering::Equal } else { 0_f64.partial_cmp(&difference)? };
        (difference != 0.0 && !self.has_outcome(test, beyond)).then(|| self.note_distance(test, difference))?
    }

    /// For a statement that wants several numbers at once, such as the two of a place on the screen.
    fn approach_all(&mut self, site: Site, comparisons: &[&Comparison]) -> Option<Novelty> {
        let distance = |comparison: &&Comparison| match comparison.operands {
            [Operand::Number(left), Operand::Number(right)] if comparison.is_equality => Some((left - right).abs()),
            _ => None,
        };
        self.note_distance((site, u8::MAX), comparisons.iter().map(distance).sum::<Option<f64>>()?)
    }

    fn note_distance(&mut self, (site, place): Test, difference: f64) -> Option<Novelty> {
        let best = self.distances.entry(((site, place), difference > 0.0)).or_insert(f64::INFINITY);
        // A clock comes a little closer with every turn.
        if difference.abs() >= *best * if *best > MOST_ROUNDS { 0.9 } else { 1.0 } {
            return None;
        }
        *best = difference.abs();
        self.goals
            .push(mix(site.line.into(), u32::from_le_bytes([site.statement, place, (difference > 0.0).into(), 0])));
        Some(Novelty::Closer)
    }

    fn note_variables(&mut self, machine: &Machine, pause: Pause) -> Option<Novelty> {
        let (view, mut best, mut few) = (machine.basic(), None, Vec::new());
        for variable in stored_variables(view.variables, view.dialect) {
            let (name, bytes) = (
                crc32fast::hash(variable.name.to_ascii_lowercase().as_bytes()),
                &view.variables[variable.value.clone()],
            );
            let is_number = bytes.len() == NUMBER && !variable.is_string();
            let (value, most) = match is_number {
                true => (rough(number_value(bytes, view.dialect)), MOST_NUMBERS),
                false => (crc32fast::hash(bytes), MOST_OTHERS),
            };
            // One that is set in most turns is only for working in. Any other may be a score, or the number of a round.
            let is_lasting = 3 * self.assignments.get(&name).copied().unwrap_or(0) < self.turns + 3;
            if is_number
                && (is_lasting || self.counters.contains(&name) || pause == Pause::Busy && variable.control.is_some())
            {
                for (goal, sign) in [(name, 1.0), (!name, -1.0)] {
                    let number = sign * number_value(bytes, view.dialect);
                    let record = self.records.entry(goal).or_insert(number);
                    // A FOR loop has an end, however far off. Any other count may only be a clock.
                    let is_exact = variable.control.is_some() || !pause.is_poll() && record.abs() < MOST_ROUNDS;
                    let step = if is_exact { 1.0 } else { 1.0_f64.max(record.abs() / 16.0) };
                    if number >= *record + step {
                        (*record, best) = (number, best.max(Some(Novelty::Closer)));
                        self.goals.push(goal);
                        self.has_new_record = true;
                    }
                }
            }
            let values = self.values.entry(mix(name, variable.dimensions.len() as u32)).or_default();
            if values.len() < most && !values.contains(&value) {
                values.push(value);
                best = Some(if is_number { Novelty::Value } else { Novelty::Combination }).max(best);
            }
            if (2..FEW_VALUES).contains(&values.len()) && is_lasting && few.len() < MOST_COMBINED {
                few.push(mix(name, value));
            }
        }
        for (place, &one) in few.iter().enumerate() {
            for &other in &few[..place] {
                if self.combinations.insert(mix(one, other)) {
                    best = best.max(Some(Novelty::Combination));
                }
            }
        }
        best
    }
}

/// Small whole numbers stay as they are. Others keep only their sign and size.
fn rough(number: f64) -> u32 {
    match number.abs() <= 32.0 {
        true => number.floor() as i32 as u32,
        false => (number.to_bits() >> 51) as u32,
    }
}

/// How full each of twelve parts of the picture is.
fn coarse_picture(machine: &Machine) -> u32 {
    let (cells, mut filled) = (cells_of(machine.drawing(), false), [0_u32; 12]);
    for (place, &cell) in cells.iter().enumerate() {
        filled[place / COLUMNS / 8 * 4 + place % COLUMNS / 8] += u32::from(cell != 0);
    }
    filled.iter().fold(0, |hash, count| mix(hash, count.div_ceil(16)))
}
