//! Which lines can be reached, and what must happen on the way from the start.

use std::collections::BTreeSet;

use tsplay_basic::Program;
use tsplay_basic::keyword::{CLEAR, GO_SUB, GO_TO, LINE, MERGE, ON_ERR, POKE, RESTORE, RETURN, RUN, USR};

use crate::context::saved_names;
use crate::draft::MOST_FACTS;
use crate::line::Line;
use crate::syntax::{Event, Fact, Name};

/// Bounds the walk from the start.
const MOST_STEPS: usize = 5000;

/// The lines as the machine would hold them.
pub struct Flow<'a> {
    /// Each with its index in the text.
    pub lines: Vec<(usize, &'a Line)>,
    /// By index in the text: whether the line may be reached, for all that can be told.
    pub is_reached: Vec<bool>,
    /// The same, by jumps to lines that are named.
    pub is_surely_reached: Vec<bool>,
    start: usize,
}

/// What stops the program before it has had to make any choice.
pub enum Stop {
    TooEarly(Name),
    Return,
}

impl<'a> Flow<'a> {
    pub fn new(given: &'a [Line], program: &Program, as_written: bool) -> Self {
        let mut keys: Vec<u64> = (0..).zip(given).map(|(index, line)| u64::from(line.number) << 32 | index).collect();
        if !as_written {
            keys.sort_unstable();
        }
        let mut lines: Vec<(usize, &Line)> =
            keys.into_iter().map(|key| key as u32 as usize).map(|at| (at, &given[at])).collect();
        // A line that is typed again replaces the first.
        lines.dedup_by(|later, earlier| {
            let is_again =
                !as_written && later.1.number == earlier.1.number && later.1.number > 0 && later.1.has_digits();
            *earlier = if is_again { *later } else { *earlier };
            is_again
        });
        let mut flow = Self { lines, is_reached: Vec::new(), is_surely_reached: vec![false; given.len()], start: 0 };
        flow.start = program.autostart.map_or(0, |line| flow.find(line.into()));
        flow.reach();
        flow
    }

    /// The index of the line at which a jump arrives.
    pub fn find(&self, number: u32) -> usize {
        self.lines.partition_point(|line| line.1.number < number)
    }

    pub fn starts_at_top(&self) -> bool {
        self.start == 0
    }

    pub fn facts(&self) -> impl Iterator<Item = (usize, &'a Fact)> {
        self.lines.iter().flat_map(|&(index, line)| line.draft.facts.iter().map(move |fact| (index, fact)))
    }

    pub fn has(&self, test: impl Fn(Event) -> bool) -> bool {
        self.facts().any(|(_, fact)| test(fact.event))
    }

    fn reach(&mut self) {
        let saved_with = self.facts().filter_map(|(_, fact)| match fact.event {
            Event::Jump(LINE, Some(line)) => Some(self.find(line)),
            _ => None,
        });
        let mut ahead: Vec<usize> = saved_with.chain([0, self.start]).collect();
        let mut goes_anywhere = false;
        while let Some(at) = ahead.pop() {
            let Some(&(index, line)) = self.lines.get(at).filter(|line| !self.is_surely_reached[line.0]) else {
                continue;
            };
            self.is_surely_reached[index] = true;
            let mut goes_on = true;
            for fact in &line.draft.facts {
                match fact.event {
                    Event::Jump(RESTORE | LINE, _) => continue,
                    Event::Jump(_, Some(line)) if self.find(line) < self.lines.len() => ahead.push(self.find(line)),
                    // It may go anywhere, or have been meant to.
                    Event::Jump(..) | Event::Unknown => goes_anywhere = true,
                    _ => {}
                }
                goes_on &= fact.is_conditional || !matches!(fact.event, Event::Jump(GO_TO | RUN, _) | Event::Leave(_));
            }
            ahead.extend(goes_on.then_some(at + 1));
        }
        self.is_reached = self.is_surely_reached.iter().map(|&it| it || goes_anywhere).collect();
    }

    /// Follows the program from its start for as long as there is only one way to go.
    pub fn first_stop(&self, program: &Program) -> Option<(usize, &'a Fact, Stop)> {
        let mut given: BTreeSet<Name> = saved_names(program).map(|it| it.0).collect();
        let (mut place, mut calls) = ((self.start, 0), Vec::new());
        for _ in 0..MOST_STEPS {
            let &(index, line) = self.lines.get(place.0)?;
            let Some(fact) = line.draft.facts.get(place.1) else {
                place = (place.0 + 1, 0);
                continue;
            };
            place.1 += 1;
            // What stands in a DEF FN or a DATA is not worked out as the program passes.
            let is_passive = |fact: &Fact| match fact.event {
                Event::Give(name, _) => name.kind.is_function(),
                event => matches!(event, Event::Datum(_)),
            };
            match fact.event {
                Event::Give(name, _) | Event::Update(name) => drop(given.insert(name)),
                Event::Use(name, _) if fact.is_conditional || given.contains(&name) || name.kind.is_function() => {}
                Event::Use(name, _) if !line.draft.facts.iter().take(place.1 + MOST_FACTS).any(is_passive) => {
                    return Some((index, fact, Stop::TooEarly(name)));
                }
                Event::Jump(RESTORE | LINE, _) => {}
                Event::Jump(GO_TO, Some(target))
                    if fact.is_conditional && target <= line.number && calls.is_empty() =>
                {
                    // Going back can give names values only in lines that have been passed already.
                    (self.find(target) == place.0).then_some(())?;
                }
                Event::Jump(..) | Event::Leave(_) if fact.is_conditional => return None,
                Event::Jump(word @ (GO_TO | GO_SUB), Some(target)) => {
                    calls.extend((word == GO_SUB).then_some(place));
                    place = (self.find(target), 0);
                }
                Event::Leave(RETURN) if calls.is_empty() => return Some((index, fact, Stop::Return)),
                Event::Leave(RETURN) => place = calls.pop()?,
                Event::Turns(_, Some(0)) | Event::Jump(..) | Event::Leave(_) | Event::Unknown | Event::Mention(..) => {
                    return None;
                }
                Event::Meddle(word) if word != CLEAR && word != POKE => return None,
                _ => {}
            }
        }
        None
    }

    /// Whether the program may get round what would stop another, or get names from elsewhere.
    pub fn may_recover(&self) -> bool {
        self.has(|event| matches!(event, Event::Jump(ON_ERR, _) | Event::Meddle(USR | MERGE)))
    }
}
