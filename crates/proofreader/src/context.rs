//! What the rest of a program has, by which one line is judged.

use std::collections::BTreeMap;

use tsplay_basic::{Program, keyword, stored_variables};

use crate::draft::Draft;
use crate::fault::{Fault, Trouble};
use crate::line::Line;
use crate::slips::Cost;
use crate::syntax::{Event, Kind, Name, Shape};

/// A jump to here or beyond is a usual way to end a program.
const THE_END: u32 = 9000;
/// Bounds the work for a name that is dimensioned again and again.
const MOST_SHAPES: usize = 16;

#[derive(Default)]
struct Tally {
    gives: i32,
    uses: i32,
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
}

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
        let mut context = Self { names: BTreeMap::new(), numbers, is_in_tens };
        lines.iter().for_each(|line| context.count(&line.draft, 1));
        for (name, _) in saved_names(program) {
            context.give(name, Shape::default(), 1);
        }
        context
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
            match fact.event {
                Event::Give(name, shape) => self.give(name, shape, times),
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
        let has = |test: &dyn Fn(Event) -> bool| draft.facts.iter().any(|fact| test(fact.event));
        let is_given = |name| has(&|event| matches!(event, Event::Give(given, _) if given == name));
        let is_used = |name| has(&|event| matches!(event, Event::Use(used, _) if used == name));
        for fact in &draft.facts {
            let (trouble, weight) = match fact.event {
                Event::Use(name, shape) => match self.names.get(&name).filter(|tally| tally.gives > 0) {
                    Some(tally) => match misfit(name.kind, shape, &tally.shapes).filter(|_| !is_given(name)) {
                        Some(message) => (Trouble::Fails(message), 100),
                        None => continue,
                    },
                    None if is_given(name) => continue,
                    // The more often a name is used, the likelier it is that the use is right.
                    None => match self.tally(name).1 {
                        0 if !name.is_one_letter() => (Trouble::Missing(name), 130),
                        0 => (Trouble::Missing(name), 90),
                        _ => (Trouble::Missing(name), 65),
                    },
                },
                // A call's result, and a loop's counter, are often not wanted.
                Event::Give(name, _) if name.kind != Kind::StringArray => {
                    let (gives, uses) = self.tally(name);
                    let unused = match draft.place(&fact.at).len() {
                        _ if name.kind == Kind::Loop => 75,
                        _ if name.is_one_letter() => 15,
                        ..=3 => 50,
                        _ => 95,
                    };
                    let is_spare = |event| {
                        event == Event::Meddle(keyword::USR)
                            || matches!(event, Event::Turns(counter, _) if counter.as_kind(Kind::Number) == name)
                    };
                    if uses == 0 && !is_used(name) && !has(&is_spare) {
                        (Trouble::Unused(name), unused)
                    } else {
                        // If it is used just once, the slip may as well be there.
                        cost += match uses {
                            _ if gives > 0 => 0,
                            0 => 0,
                            1 if name.kind == Kind::Loop => 0,
                            1 => unused - 55,
                            _ => -(20 + 15 * uses).min(90),
                        };
                        continue;
                    }
                }
                Event::Jump(word, Some(line)) if line > 1 && !self.has_line(line) => {
                    (Trouble::NoLine(word, line), if self.is_odd(word, line) { 85 } else { 25 })
                }
                Event::Fail(message) => (Trouble::Fails(message), 90),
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
    let is_function = matches!(kind, Kind::Function | Kind::StringFunction);
    let why = |given: &Shape| {
        let is_whole_string = kind == Kind::StringArray && used.count.saturating_add(1) == given.count;
        match () {
            _ if given.count == 0 => None,
            _ if is_function => (*given != used).then_some("These arguments are not those that its DEF FN takes."),
            _ if used.count != given.count && !is_whole_string => {
                Some("This has another number of subscripts than its DIM.")
            }
            _ => (used.values.iter().zip(given.values).any(|(&used, size)| size > 0 && used > size))
                .then_some("A subscript of this is more than its DIM allows."),
        }
    };
    shapes.iter().map(why).reduce(Option::and)?
}
