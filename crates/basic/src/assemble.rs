//! A program's lines, from text to the bytes that the machine holds.

use super::cut::Cut;
use super::diagnostic::Notes;
use super::entry_points::saved_autostart;
use super::layout::SourceLine;
use super::notation::Notation;
use super::program::{LAST_LINE, Program};
use super::tokenize::{Source, Tokens, tokenize};
use super::{Dialect, unknown};

/// What a TS1000 with 16K can load: less the system variables, a full screen and a little stack.
const ROOM_IN_16K: usize = 16384 - 125 - 793 - 100;

pub const OUT_OF_ORDER: &str = "This line is out of order, and was put in its place.";
pub const NUMBER_TOO_HIGH: &str = "Line numbers go up to 9999.";
pub const EMPTY_LINE: &str = "This line is empty, so it was left out.";

/// The most that the machine can load, program and variables together.
fn room(dialect: Dialect) -> usize {
    match dialect {
        Dialect::Ts2068 => 38_652,
        Dialect::Spectrum => 41_472,
        Dialect::Ts1000 | Dialect::Ts1500 => ROOM_IN_16K + 16384,
    }
}

/// What to say of a line whose number an earlier one has.
pub fn typed_again(number: u32, is_empty: bool) -> String {
    format!("This {} an earlier line {number}.", if is_empty { "deletes" } else { "replaces" })
}

pub fn tokens_of(line: &SourceLine, index: usize, notation: &Notation) -> Tokens {
    tokenize(&line.body.chars, notation, if index == 0 { Source::FirstLine } else { Source::Listing })
}

pub fn assemble(cut: &Cut, notes: &mut Notes) -> Program {
    let mut body = |index: usize, notes: &mut Notes| {
        let line = &cut.source[index];
        let tokens = tokens_of(line, index, &cut.notation);
        for fault in &tokens.faults {
            let report = if fault.is_error { Notes::error } else { Notes::warn };
            report(notes, line.body.offset(fault.at), &unknown::message(fault, &line.body.chars));
        }
        tokens.bytes
    };
    let lines = store(cut, &mut body, notes);
    complete(cut, lines, notes)
}

/// Adds to the stored lines whatever else a program has.
pub fn complete(Cut { source, notation, directives }: &Cut, mut lines: Vec<u8>, notes: &mut Notes) -> Program {
    let dialect = notation.dialect;
    lines.extend_from_slice(&directives.bytes);
    let (mut variables, mut autostart) = (directives.variables.clone(), directives.autostart);
    if let Some(header) = &directives.basin {
        if dialect.is_zx81() && !header.variables.is_empty() {
            notes.error(header.offset, &format!("The {} cannot hold the variables of a Spectrum.", dialect.title()));
        }
        let numbers: Vec<u32> = source.iter().map(|line| line.number).collect();
        autostart = autostart.or_else(|| header.autostart(&numbers, notes).map(Some));
        variables.extend(&header.variables);
    }
    let end = source.last().map_or(0, |line| line.offset);
    check_size(lines.len() + variables.len(), dialect, directives.as_written, end, notes);
    let autostart = autostart.unwrap_or_else(|| {
        let hint = saved_autostart(&lines, dialect)?;
        if let Some(line) =
            source.iter().find(|line| line.number >= hint.into()).filter(|line| line.offset > source[0].offset)
        {
            notes.warn(line.offset, "The program starts here, since that is what its own SAVE asks for.");
        }
        Some(hint)
    });
    Program { dialect, lines, variables, name: directives.name.clone(), autostart, warnings: Vec::new() }
}

/// Stores the lines as the ROM would if they were typed in this order. `body` tokenises the one at an index.
pub fn store(cut: &Cut, body: &mut dyn FnMut(usize, &mut Notes) -> Vec<u8>, notes: &mut Notes) -> Vec<u8> {
    let Cut { source, notation, directives } = cut;
    let mut stored: Vec<(u16, Vec<u8>)> = Vec::new();
    let mut program = Vec::new();
    let mut lengths = directives.lengths.iter().peekable();
    for (index, line) in source.iter().enumerate() {
        let body = body(index, notes);
        if line.number > if directives.as_written { LAST_LINE.into() } else { 9999 } {
            notes.error(line.offset, NUMBER_TOO_HIGH);
            continue;
        }
        let number = line.number as u16;
        let mut length = (body.len() + 1) as u16;
        while let Some(given) = lengths.next_if(|given| given.0 < line.offset) {
            length = given.1;
        }
        let bytes = [&number.to_be_bytes()[..], &length.to_le_bytes(), &body, &[notation.dialect.newline()]].concat();
        let empty = body.is_empty();
        // Protected programs have several lines numbered 0, and the editor can replace none of them.
        if directives.as_written || (number == 0 && !empty) {
            if !stored.is_empty() {
                notes.warn(line.offset, OUT_OF_ORDER);
            }
            program.extend(bytes);
            continue;
        }
        let place = stored.partition_point(|other| other.0 < number);
        if stored.get(place).is_some_and(|other| other.0 == number) {
            notes.warn(line.offset, &typed_again(line.number, empty));
            stored.remove(place);
        } else if empty {
            notes.warn(line.offset, EMPTY_LINE);
        } else if place < stored.len() {
            notes.warn(line.offset, OUT_OF_ORDER);
        }
        if !empty {
            stored.insert(place, (number, bytes));
        }
    }
    program.extend(stored.into_iter().flat_map(|line| line.1));
    program
}

fn check_size(size: usize, dialect: Dialect, as_written: bool, offset: usize, notes: &mut Notes) {
    let too_big = |room: usize, machine: &str| {
        format!(
            "The program is {} bytes too big for {machine}: it takes {size}, and there is room for {room}.",
            size - room
        )
    };
    if size > room(dialect) {
        // What came off a tape may be listed and made again, though this machine could not load it.
        let report = if as_written && size <= usize::from(u16::MAX) { Notes::warn } else { Notes::error };
        report(notes, offset, &too_big(room(dialect), &format!("the {}", dialect.title())));
    } else if dialect.is_zx81() && size > ROOM_IN_16K {
        notes.warn(offset, &too_big(ROOM_IN_16K, "16K of memory"));
    }
}
