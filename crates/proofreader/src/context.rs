//! What the rest of a program has, by which one line is judged.

use std::collections::{BTreeMap, BTreeSet};

use tsplay_basic::{Program, keyword, stored_variables};

use crate::draft::{Draft, MOST_FACTS};
use crate::fault::{Fault, Trouble};
use crate::line::Line;
use crate::slips::Cost;
use crate::syntax::{Event, Fact, Kind, Name, Shape};

/// A jump to here or beyond is a usual way to end a program.
pub const THE_END: u32 = 9000;
/// More faults of one kind than this are a habit.
const FEW: usize = 2;
/// Bounds the work for a name that is dimensioned again and again.
const MOST_SHAPES: usize = 16;

#[derive(Default)]
struct Tally {
    gives: i32,
    uses: i32,
    /// How many of the gives are by LET, which shows the name's type.
    lets: i32,
    /// How many of them spell it in the case that the program does not use.
    odd_gives: i32,
    /// From each DIM or DEF FN. An empty one allows any use.
    shapes: Vec<Shape>,
}

#[derive(Default)]
pub struct Context {
    names: BTreeMap<Name, Tally>,
    /// Each line's number, in order.
    pub numbers: Vec<u32>,
    /// Most lines are numbered in tens.
    is_in_tens: bool,
    pub has_small_names: bool,
    /// Nearly all names are in the one case.
    keeps_case: bool,
    /// So many lines are refused that it must have come from OCR.
    pub is_scanned: bool,
    /// Each name that OCR seems to have spelt in two ways, with the end of its other spelling.
    twins: BTreeMap<Name, u8>,
    /// It jumps to lines that are not there by habit.
    pub has_loose_jumps: bool,
    /// It has numbers that the ROM would refuse by habit, as one does whose machine code stands in for the ROM.
    pub has_own_limits: bool,
    /// It lacks so much that it must be part of another program, or have lost its saved variables.
    pub is_fragment: bool,
}

/// The ends of names that OCR mixes up.
const ALIKE: [&[u8]; 3] = [b"0oq", b"1il", b"2z"];

const KINDS: [Kind; 7] =
    [Kind::Number, Kind::String, Kind::Array, Kind::StringArray, Kind::Function, Kind::StringFunction, Kind::Loop];

/// The names of the variables that were saved with a program.
pub fn saved_names(program: &Program) -> impl Iterator<Item = (Name, String)> {
    stored_variables(&program.variables, program.dialect).flat_map(|variable| {
        let kinds: &[Kind] = match (variable.is_string(), variable.dimensions.is_empty()) {
            (true, true) => &[Kind::String],
            (true, false) => &[Kind::String, Kind::StringArray],
            (false, false) => &[Kind::Array],
            (false, true) if variable.control.is_some() => &[Kind::Number, Kind::Loop],
            (false, true) => &[Kind::Number],
        };
        kinds.iter().map(move |&kind| (Name::new(kind, variable.name.bytes()), variable.name.clone()))
    })
}

impl Context {
    pub fn new(lines: &[Line], program: &Program) -> Self {
        let mut numbers: Vec<u32> = lines.iter().map(|line| line.number).collect();
        numbers.sort_unstable();
        let is_in_tens = numbers.iter().filter(|&number| number % 10 == 0).count() * 4 >= numbers.len() * 3;
        let is_scanned = lines.iter().filter(|line| !line.draft.refusals.is_empty() && !line.is_binary()).count() > FEW;
        let mut context = Self { numbers, is_in_tens, is_scanned, ..Self::default() };
        let mut in_case = [0, 0];
        for draft in lines.iter().map(|line| &line.draft) {
            for fact in draft.facts.iter().filter(|fact| matches!(fact.event, Event::Give(..) | Event::Use(..))) {
                in_case[usize::from(draft.first_char(fact).is_ascii_lowercase())] += 1;
            }
        }
        let [capital, small] = in_case;
        context.has_small_names = small > capital || small == capital && !program.dialect.is_zx81();
        context.keeps_case = small.min(capital) * 12 < small.max(capital);
        lines.iter().for_each(|line| context.count(&line.draft, 1));
        for (name, _) in saved_names(program) {
            context.give(name, Shape::default(), 1);
            context.names.entry(name).or_default().lets += 1;
        }
        context
    }

    /// Tells what the program does by habit, from the faults that it still has. `is_mended` is of OCR's slips.
    pub fn take_stock(&mut self, lines: &[Line], is_mended: bool) {
        let (mut loose, mut lost_routines, mut failures, mut calls, mut merges) =
            (BTreeSet::new(), BTreeSet::new(), 0, false, false);
        for fact in lines.iter().flat_map(|line| &line.draft.facts) {
            match fact.event {
                Event::Jump(word, Some(line @ 2..)) if word != keyword::RESTORE && !self.has_line(line) => {
                    loose.insert(line);
                    lost_routines.extend((word == keyword::GO_SUB && self.is_past_end(line)).then_some(line));
                }
                Event::Fail(_) => failures += 1,
                Event::Meddle(keyword::USR) => calls = true,
                Event::Meddle(keyword::MERGE) => merges = true,
                _ => {}
            }
        }
        // OCR makes such names as `l` and `pt1` again and again.
        let is_misread = |name: &Name| {
            !name.is_one_letter() || [b'i', b'l', b'o'].into_iter().any(|it| *name == Name::new(Kind::Number, [it]))
        };
        let is_lost = |(name, tally): &(&Name, &Tally)| {
            tally.gives == 0 && tally.uses > FEW as i32 && (is_mended || !is_misread(name))
        };
        let lost_names = self.names.iter().filter(is_lost).count();
        self.has_loose_jumps = loose.len() > FEW || merges;
        self.has_own_limits = calls && failures > FEW;
        self.is_fragment = lost_names > FEW || lost_routines.len() > FEW;
        self.twins = if self.is_scanned { self.find_twins() } else { BTreeMap::new() };
    }

    /// Two such names are one if either is of no use by itself.
    fn find_twins(&self) -> BTreeMap<Name, u8> {
        let mut twins = BTreeMap::new();
        for (&name, tally) in self.names.iter().filter(|it| (it.1.gives > 0) != (it.1.uses > 0)) {
            let Some(own) = name.ending().filter(|_| self.first_of_series(name).is_none()) else { continue };
            for &end in ALIKE.into_iter().filter(|ends| ends.contains(&own)).flatten().filter(|&&end| end != own) {
                let (gives, uses) = self.tally(name.with_ending(end));
                // OCR makes a letter of a 1 far oftener than the other way round, so that can be mended.
                let is_plain = end == b'1' && gives > 0 && uses > 0;
                let fills_need = if tally.gives > 0 { uses > 0 } else { gives > 0 };
                if fills_need && !is_plain {
                    twins.insert(name, end);
                    twins.insert(name.with_ending(end), own);
                }
            }
        }
        twins
    }

    /// What OCR has made a name such as `bi` of, in a program that has a `b2`.
    pub fn first_of_series(&self, name: Name) -> Option<Name> {
        let is_like = self.is_scanned && matches!(name.ending(), Some(b'i' | b'l'));
        (is_like && self.tally(name.with_ending(b'2')) != (0, 0) && self.tally(name.with_ending(b'j')) == (0, 0))
            .then(|| name.with_ending(b'1'))
    }

    /// Whether a name has another spelling, and its case does not show it to be the wrong one.
    fn is_twin(&self, name: Name, draft: &Draft, fact: &Fact) -> bool {
        let is_usual = |end: &char| end.is_ascii_digit() || end.is_ascii_lowercase() == self.has_small_names;
        self.twins.contains_key(&name) && draft.chars[draft.place(&fact.at)].last().is_some_and(is_usual)
    }

    /// Whether it is one such as `b1`, which other lines still have as `bi`.
    fn is_misread_elsewhere(&self, name: Name) -> bool {
        let is_there = |other: Name| self.first_of_series(other).is_some() && self.tally(other) != (0, 0);
        name.ending() == Some(b'1') && [b'i', b'l'].into_iter().any(|end| is_there(name.with_ending(end)))
    }

    /// Whether it is one such as `z2`, in a program that has a `z1` or a `z3`.
    pub fn is_in_series(&self, name: Name) -> bool {
        let is_given = |end: u8| end.is_ascii_digit() && self.tally(name.with_ending(end)).0 > 0;
        name.ending().is_some_and(|end| end.is_ascii_digit() && (is_given(end - 1) || is_given(end + 1)))
    }

    /// Whether any name is used and never given a value. What is only mentioned may be no name at all.
    pub fn lacks_names(&self, lines: &[Line]) -> bool {
        let mut facts = lines.iter().flat_map(|line| &line.draft.facts);
        facts
            .any(|fact| matches!(fact.event, Event::Use(name, _) if name.kind != Kind::Loop && self.tally(name).0 == 0))
    }

    /// Whether a name has a letter in the wrong case that OCR gives for a digit or a sign.
    fn is_in_odd_case(&self, draft: &Draft, fact: &Fact) -> bool {
        let odd = if self.has_small_names { ['I', 'O', 'B'] } else { ['l', 'o', 't'] };
        let is_usual = |other: &Fact| {
            let first = draft.first_char(other);
            !matches!(other.event, Event::Give(..) | Event::Use(..))
                || odd.contains(&first)
                || first.is_ascii_lowercase() == self.has_small_names
        };
        let is_letter = matches!(fact.event, Event::Give(name, _) | Event::Use(name, _) if name.is_one_letter() && name.kind == Kind::Number);
        self.keeps_case
            && is_letter
            && odd.contains(&draft.first_char(fact))
            && draft.facts.iter().take(MOST_FACTS).all(is_usual)
    }

    /// Whether a name such as `aS` is likelier to be a string's.
    fn is_misread_string(&self, name: Name, draft: &Draft, fact: &Fact) -> bool {
        name.as_misread_string().is_some_and(|string| {
            let spelling = &draft.chars[draft.place(&fact.at)];
            // Its own gives have been counted for the string too.
            let (gives, uses) = self.tally(string);
            let is_wanted = gives <= self.tally(name).0 && uses > 0;
            spelling.last() == Some(&'S')
                && (spelling[0].is_ascii_lowercase() || is_wanted || self.is_scanned)
                && self.names.get(&name).is_none_or(|tally| tally.lets == 0)
                && !draft.is_let(name)
        })
    }

    fn give(&mut self, name: Name, shape: Shape, times: i32) {
        let tally = self.names.entry(name).or_default();
        tally.gives += times;
        if times < 0 {
            tally.shapes.iter().position(|&other| other == shape).map(|index| tally.shapes.swap_remove(index));
        } else if !matches!(name.kind, Kind::Number | Kind::String | Kind::Loop) {
            tally.shapes.truncate(MOST_SHAPES);
            tally.shapes.push(if tally.shapes.len() < MOST_SHAPES { shape } else { Shape::default() });
        }
    }

    /// Counts a line in, or with -1, out.
    pub fn count(&mut self, draft: &Draft, times: i32) {
        for fact in &draft.facts {
            // The line that gives a string its value may be misread just as those that use it are.
            if let Event::Give(name, _) | Event::Mention(name, true) = fact.event
                && let Some(string) = name.as_misread_string()
                && draft.chars[draft.place(&fact.at)].last() == Some(&'S')
                && !draft.is_let(name)
            {
                for kind in [Kind::String, Kind::StringArray] {
                    self.give(string.as_kind(kind), Shape::default(), times);
                }
            }
            match fact.event {
                Event::Give(name, shape) => {
                    self.give(name, shape, times);
                    let (is_odd, is_let) =
                        (self.is_in_odd_case(draft, fact), name.as_misread_string().is_some() && draft.is_let(name));
                    let tally = self.names.entry(name).or_default();
                    tally.odd_gives += times * i32::from(is_odd);
                    tally.lets += times * i32::from(is_let);
                }
                Event::Use(name, _) => {
                    self.names.entry(name).or_default().uses += times;
                    if name.kind == Kind::StringArray {
                        self.names.entry(name.as_kind(Kind::String)).or_default().uses += times;
                    }
                }
                Event::Mention(name, may_give) => {
                    for name in
                        KINDS.map(|kind| name.as_kind(kind)).into_iter().take(if name.is_one_letter() { 7 } else { 1 })
                    {
                        if may_give {
                            self.give(name, Shape::default(), times);
                        }
                        self.names.entry(name).or_default().uses += times;
                    }
                }
                _ => {}
            }
        }
    }

    /// How often the name is given a value, and how often it is used.
    pub fn tally(&self, name: Name) -> (i32, i32) {
        self.names.get(&name).map_or((0, 0), |tally| (tally.gives, tally.uses))
    }

    pub fn has_line(&self, number: u32) -> bool {
        self.numbers.binary_search(&number).is_ok()
    }

    pub fn is_past_end(&self, number: u32) -> bool {
        self.numbers.last().is_none_or(|&last| number > last)
    }

    /// Whether a line that is not there has a number such as the author would never have chosen.
    pub fn is_odd(&self, word: u8, number: u32) -> bool {
        match self.is_past_end(number) {
            true => word == keyword::GO_SUB || number < THE_END && !number.is_multiple_of(1000),
            false => self.is_in_tens && !number.is_multiple_of(5),
        }
    }

    /// What is doubtful in a line that is sound BASIC, and how unlikely the line is for that. A line that has not been
    /// counted out gets the same faults, at another cost.
    pub fn doubts(&self, draft: &Draft) -> (Vec<Fault>, Cost) {
        let (mut faults, mut cost) = (Vec::new(), 0);
        let has = |test: &dyn Fn(Event) -> bool| draft.facts.iter().take(MOST_FACTS).any(|fact| test(fact.event));
        let is_given = |name| has(&|event| matches!(event, Event::Give(given, _) if given == name));
        let is_used = |name| has(&|event| matches!(event, Event::Use(used, _) if used == name));
        for (index, fact) in draft.facts.iter().enumerate() {
            let (trouble, weight) = match fact.event {
                Event::Use(name, _) | Event::Give(name, _) | Event::Update(name)
                    if self.first_of_series(name).is_some() =>
                {
                    (Trouble::Odd, 75)
                }
                Event::Use(name, _) | Event::Give(name, _) if self.is_misread_elsewhere(name) => continue,
                Event::Use(name, _) | Event::Give(name, _) if self.is_twin(name, draft, fact) => {
                    let end = char::from(self.twins[&name]);
                    (Trouble::Twin(if self.has_small_names { end } else { end.to_ascii_uppercase() }), 0)
                }
                Event::Use(name, _) | Event::Give(name, _)
                    if self.is_misread_string(name, draft, fact) && (self.tally(name).0 > 0 || is_given(name)) =>
                {
                    (Trouble::Odd, 75)
                }
                Event::Use(name, shape) => match self.names.get(&name).filter(|tally| tally.gives > 0) {
                    Some(tally) if tally.odd_gives == 0 && self.is_in_odd_case(draft, fact) && !is_given(name) => {
                        (Trouble::Odd, 45)
                    }
                    Some(tally) => match misfit(name.kind, shape, &tally.shapes).filter(|_| !is_given(name)) {
                        Some(message) => (Trouble::Fails(message), 100),
                        None => continue,
                    },
                    None if is_given(name) => continue,
                    // The more often a name is used, the likelier it is that the use is right.
                    None => match self.tally(name).1 {
                        0 if !name.is_one_letter() => (Trouble::Missing(name), if self.is_fragment { 80 } else { 140 }),
                        _ if self.is_fragment => (Trouble::Missing(name), if name.is_one_letter() { 10 } else { 45 }),
                        0 => (Trouble::Missing(name), 90),
                        _ => (Trouble::Missing(name), if name.is_one_letter() { 50 } else { 56 }),
                    },
                },
                // A call's result, and a loop's counter, are often not wanted.
                Event::Give(name, _)
                    if !matches!(name.kind, Kind::StringArray | Kind::Function | Kind::StringFunction) =>
                {
                    let (gives, uses) = self.tally(name);
                    let unused = match draft.place(&fact.at).len() {
                        _ if name.kind == Kind::Loop => 75,
                        _ if name.is_one_letter() => 15,
                        ..=2 => 40,
                        3 => 50,
                        _ => 90,
                    };
                    let is_spare = |event| {
                        event == Event::Meddle(keyword::USR)
                            || matches!(event, Event::Turns(counter, _) if counter.as_kind(Kind::Number) == name)
                    };
                    if uses == 0 && !is_used(name) && !has(&is_spare) {
                        (Trouble::Unused(name), unused)
                    } else {
                        // If it is used just once, the slip may as well be there.
                        let mut earlier = draft.facts[..index].iter().take(MOST_FACTS);
                        cost += match uses {
                            _ if gives > 0
                                || earlier.any(|it| matches!(it.event, Event::Give(given, _) if given == name)) =>
                            {
                                0
                            }
                            0 => 0,
                            1 if name.kind == Kind::Loop => 0,
                            1 => unused - 55,
                            _ => -(20 + 15 * uses).min(90),
                        };
                        continue;
                    }
                }
                Event::Jump(word, Some(line)) if line > 1 && !self.has_line(line) => (
                    Trouble::NoLine(word, line),
                    if self.is_odd(word, line) && !self.has_loose_jumps { 65 } else { 10 },
                ),
                Event::One
                    if self.tally(Name::new(Kind::Number, [if self.has_small_names { b'l' } else { b'i' }])).0 > 0 =>
                {
                    (Trouble::One, 45)
                }
                Event::Fail(message) if !self.has_own_limits => (Trouble::Fails(message), 80),
                _ => continue,
            };
            faults.push(Fault { at: draft.place(&fact.at), trouble });
            cost += weight;
        }
        (faults, cost)
    }
}

/// Why a use fits none of a name's DIMs or DEF FNs.
fn misfit(kind: Kind, used: Shape, shapes: &[Shape]) -> Option<&'static str> {
    let why = |given: &Shape| {
        let is_whole_string = kind == Kind::StringArray && used.count.saturating_add(1) == given.count;
        match () {
            _ if given.count == 0 => None,
            _ if kind.is_function() => {
                (*given != used).then_some("These arguments are not those that its DEF FN takes.")
            }
            _ if used.count != given.count && !is_whole_string => {
                Some("This has another number of subscripts than its DIM.")
            }
            _ => (used.values.iter().zip(given.values).any(|(&used, size)| size > 0 && used > size))
                .then_some("A subscript of this is more than its DIM allows."),
        }
    };
    shapes.iter().map(why).reduce(Option::and)?
}
