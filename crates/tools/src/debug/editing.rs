//! Changes to a running BASIC program, as the pokes that make them. Those that move memory are safe only as a
//! statement begins, when no register and nothing on the stack points into it.

use std::ops::Range;

use super::Place;
use super::moving::moved_to;
use super::program::{HEADER, layout};
use super::variables::Reference;
use tsplay_basic::{self as basic, Dialect, statements};
use tsplay_basic::{number_bytes, string_bytes};
use tsplay_machine::{Input, Machine};
use tsplay_media::error::{Error, Result};

/// Pokes, in order.
pub(crate) struct Change {
    pub pokes: Vec<Input>,
    pub moves_memory: bool,
}

impl Change {
    fn set_word(&mut self, address: u16, value: usize) {
        self.pokes.push(Input::Poke(address, (value as u16).to_le_bytes().into()));
    }

    /// Puts bytes in the place of others, and moves the rest of BASIC's memory and its pointers to suit.
    fn splice(machine: &Machine, old: Range<usize>, new: &[u8]) -> Result<Self> {
        let mut change = Self { pokes: Vec::new(), moves_memory: old.len() != new.len() };
        let mut bytes = new.to_vec();
        if change.moves_memory {
            let layout = machine.basic_layout();
            let end = usize::from(machine.peek_word(layout.end)).max(old.end);
            if new.len() > old.len() && end + new.len() - old.len() > usize::from(machine.basic_bounds()[1]) {
                return Err(Error::too_large("There is no room for that in the machine's memory."));
            }
            bytes.extend((old.end..end).map(|address| machine.peek(address as u16)));
            let pointers = layout.pointers.iter().map(|&pointer| (pointer, 0));
            for (pointer, below) in pointers.chain(layout.data_pointers.iter().copied()) {
                let value = usize::from(machine.peek_word(pointer));
                if (old.end..=end).contains(&(value + usize::from(below))) {
                    change.set_word(pointer, value + new.len() - old.len());
                }
            }
        }
        change.pokes.push(Input::Poke(old.start as u16, bytes));
        Ok(change)
    }
}

/// Gives a variable or an element a value, as LET would.
pub(crate) fn set_variable(machine: &Machine, name: &str, text: &str) -> Result<Change> {
    let missing = || Error::bad_input(format!("There is no variable {name}."));
    let (variable, range) = Reference::parse(name)?.find(machine).ok_or_else(missing)?;
    let (dialect, start) = (machine.basic().dialect, usize::from(machine.peek_word(machine.basic_layout().variables)));
    let old = start + range.start..start + range.end;
    if range.len() > variable.element_length() {
        return Err(Error::bad_input(format!("{name} is an array. Choose one of its elements.")));
    }
    if !variable.is_string() {
        let not_a_number = || Error::bad_input(format!("\"{text}\" is not a number that the machine can hold."));
        return Change::splice(machine, old, &number_bytes(text, dialect).ok_or_else(not_a_number)?);
    }
    let mut bytes = string_bytes(text, dialect)
        .map_err(|character| Error::bad_input(format!("The machine has no character \"{character}\".")))?;
    if !variable.dimensions.is_empty() {
        bytes.resize(range.len(), basic::from_char(' ', dialect).unwrap_or(0));
        return Change::splice(machine, old, &bytes);
    }
    let length = u16::try_from(bytes.len()).unwrap_or(u16::MAX).to_le_bytes();
    Change::splice(machine, old.start - length.len()..old.end, &[&length[..], &bytes].concat())
}

fn compile(text: &str, dialect: Dialect) -> Result<Vec<u8>> {
    let first = |faults: Vec<basic::Diagnostic>| faults.into_iter().next().map_or(String::new(), |fault| fault.message);
    basic::compile(text, Some(dialect)).map(|program| program.lines).map_err(|faults| Error::bad_input(first(faults)))
}

/// The program with a line typed in, as at the prompt: a number by itself removes its line.
pub(crate) fn with_line(machine: &Machine, text: &str) -> Result<Vec<u8>> {
    let view = machine.basic();
    let mut area = view.program.to_vec();
    let mut put = |number: u16, line: &[u8]| {
        let lines: Vec<_> = layout(&area, view.dialect).collect();
        let end = lines.last().map_or(0, |(_, range)| range.end);
        let old = match lines.into_iter().find(|&(other, _)| other >= number) {
            Some((other, range)) => range.start..if other == number { range.end } else { range.start },
            None => end..end,
        };
        area.splice(old, line.iter().copied());
    };
    match text.trim().parse() {
        Ok(number) => put(number, &[]),
        Err(_) if !text.trim_start().starts_with(|first: char| first.is_ascii_digit()) => {
            return Err(Error::bad_input("Begin the line with its number."));
        }
        Err(_) => {
            let typed = compile(text, view.dialect)?;
            layout(&typed, view.dialect).for_each(|(number, range)| put(number, &typed[range]));
        }
    }
    Ok(area)
}

/// A whole listing as a program for this machine.
pub(crate) fn whole(machine: &Machine, text: &str) -> Result<Vec<u8>> {
    compile(text, machine.basic().dialect)
}

/// Replaces the program as a statement is about to run, so that it goes on from the same place with the same DATA next.
pub(crate) fn set_program(machine: &Machine, place: Place, new: &[u8]) -> Result<Change> {
    if machine.runs_cartridge_basic() {
        return Err(Error::unsupported("This program runs from a cartridge, which cannot be changed."));
    }
    let (view, pointers, start) = (machine.basic(), machine.basic_layout(), usize::from(machine.basic_bounds()[0]));
    let lines: Vec<_> = layout(new, view.dialect).collect();
    let Some(last) = lines.last() else {
        return Err(Error::bad_input("That would leave no program to carry on with."));
    };
    let mut change = Change::splice(machine, start..start + view.program.len(), new)?;

    for &(pointer, below) in pointers.data_pointers {
        let offset = (usize::from(machine.peek_word(pointer)) + usize::from(below)).checked_sub(start);
        if let Some(moved) = offset.and_then(|offset| moved_to(offset, view.program, new, view.dialect)) {
            change.set_word(pointer, start + moved - usize::from(below));
        }
    }

    let (number, range) = lines.iter().find(|(number, _)| *number >= place.line).unwrap_or(last);
    let statement = if *number == place.line { usize::from(place.statement) } else { 1 };
    let starts = statements::starts(body(new, range), view.dialect);
    // With no such statement any more, it goes on from the end of the line.
    let offset = starts.get(statement.saturating_sub(1)).filter(|_| *number >= place.line);
    change.set_word(pointers.next_character, start + offset.map_or(range.end - 1, |at| range.start + HEADER + at));
    change.set_word(pointers.next_line, start + range.end);
    change.set_word(pointers.line, usize::from(*number));
    change
        .pokes
        .extend(pointers.statement.map(|address| Input::Poke(address, vec![(statement as u8).wrapping_sub(1)])));

    if let Some(pointer) = pointers.data
        && let Some(old) = usize::from(machine.peek_word(pointer)).checked_sub(start)
        && let Some(after) = data_place(old, view.program, new, view.dialect)
    {
        change.set_word(pointer, start + after - 1);
    }
    Ok(change)
}

fn body<'a>(area: &'a [u8], line: &Range<usize>) -> &'a [u8] {
    &area[line.start + HEADER..line.end - 1]
}

/// The offset just after the byte of `new` that stands where `offset` did in `old`: the same separator of the same line.
fn data_place(offset: usize, old: &[u8], new: &[u8], dialect: Dialect) -> Option<usize> {
    let (number, range) = layout(old, dialect).find(|(_, range)| range.contains(&offset))?;
    let count =
        statements::separators(body(old, &range), dialect).iter().position(|at| range.start + HEADER + at >= offset);
    let Some((found, range)) = layout(new, dialect).take_while(|&(other, _)| other <= number).last() else {
        return Some(0);
    };
    let separators = statements::separators(body(new, &range), dialect);
    let same = count.filter(|_| found == number).and_then(|count| separators.get(count));
    Some(same.map_or(range.end, |at| range.start + HEADER + at + 1))
}
