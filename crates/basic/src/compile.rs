//! Text to program.

use std::ops::Range;

use super::diagnostic::{Diagnostic, Notes};
use super::directives::Directives;
use super::entry_points::saved_autostart;
use super::layout::{self, SourceLine};
use super::notation::Notation;
use super::number::Rounding;
use super::program::{LAST_LINE, Program};
use super::survey::Survey;
use super::text::{LONGEST_TEXT, Text};
use super::tokenize::{Source, Tokens, tokenize};
use super::{Dialect, labels, page};

/// What a TS1000 with 16K can load: less the system variables, a full screen and a little stack.
const ROOM_IN_16K: usize = 16384 - 125 - 793 - 100;

const OUT_OF_ORDER: &str = "This line is out of order, and was put in its place.";

/// The most that the machine can load, program and variables together.
fn room(dialect: Dialect) -> usize {
    match dialect {
        Dialect::Ts2068 => 38_652,
        Dialect::Spectrum => 41_472,
        Dialect::Ts1000 | Dialect::Ts1500 => ROOM_IN_16K + 16384,
    }
}

/// Compiles a listing, or a page that holds one. Without a dialect it works out which machine is meant.
///
/// # Errors
/// The errors in order, and then any warnings.
pub fn compile(text: &str, dialect: Option<Dialect>) -> Result<Program, Vec<Diagnostic>> {
    compile_with(text, dialect, true)
}

/// Compiles to the very bytes that a state of format 1 depends on, when a keyword against a name was part of it.
pub fn compile_as_for_format_1(text: &str, dialect: Option<Dialect>) -> Result<Program, Vec<Diagnostic>> {
    compile_with(text, dialect, false)
}

fn compile_with(text: &str, dialect: Option<Dialect>, splits_names: bool) -> Result<Program, Vec<Diagnostic>> {
    let mut notes = Notes::default();
    if text.len() > LONGEST_TEXT {
        notes.error(0, "The text is longer than the limit of 2 MB for a listing.");
        return Err(notes.locate(text));
    }
    let program = build(&Text::new(text), dialect, splits_names, &mut notes);
    if notes.failed() { Err(notes.locate(text)) } else { Ok(Program { warnings: notes.locate(text), ..program }) }
}

/// The machine that [`compile`] would take a listing to be for, even if it has errors.
pub fn detect_dialect(text: &str) -> Dialect {
    build(&Text::new(text), None, true, &mut Notes::default()).dialect
}

/// A listing that has been cut into lines.
struct Cut {
    source: Vec<SourceLine>,
    notation: Notation,
    directives: Directives,
    title: Option<String>,
}

/// One line of a listing.
pub struct MappedLine {
    pub number: u32,
    /// Its bytes in the text as given, from its number to its last character.
    pub span: Range<usize>,
    /// What it compiles to.
    pub body: Vec<u8>,
}

/// Each line as [`compile`] reads it, in the order written, whatever errors the listing has.
pub fn source_map(text: &str, dialect: Dialect) -> Vec<MappedLine> {
    let Cut { source, notation, .. } = cut(&Text::new(text), Some(dialect), true, &mut Notes::default());
    let mapped = |(index, line): (usize, &SourceLine)| {
        let last = line.body.offsets.last().copied().unwrap_or(line.offset);
        let end = last + text[last..].chars().next().map_or(0, char::len_utf8);
        MappedLine { number: line.number, span: line.offset..end, body: tokens_of(line, index, &notation).bytes }
    };
    source.iter().enumerate().map(mapped).collect()
}

fn tokens_of(line: &SourceLine, index: usize, notation: &Notation) -> Tokens {
    tokenize(&line.body.chars, notation, if index == 0 { Source::FirstLine } else { Source::Listing })
}

fn cut(text: &Text, dialect: Option<Dialect>, splits_names: bool, notes: &mut Notes) -> Cut {
    let directives = Directives::read(text, notes);
    let numbered = labels::number_rows(text, notes);
    let text = numbered.as_ref().unwrap_or(text);
    let page = if directives.as_written { page::Page::default() } else { page::find(text, notes) };
    let listing = text.part(page.start, page.end);
    let read = |zx81, mut notes: Notes| {
        let source = if directives.as_written {
            layout::row_by_row(text, &mut notes)
        } else {
            layout::source_lines(&listing, zx81, &mut notes)
        };
        (Survey::of(&source, zx81), source, notes)
    };
    // Where strings end depends on the machine, so one that turns out to be a TS1000 is read again.
    let given = dialect.or(directives.machine);
    let first = read(given.is_some_and(Dialect::is_zx81), notes.clone());
    let (dialect, spelling) = given.map_or_else(|| first.0.dialect(page.machine), |dialect| (dialect, None));
    let (survey, source, so_far) = if given.is_none() && dialect.is_zx81() { read(true, notes.clone()) } else { first };
    *notes = so_far;
    if let Some(offset) = spelling {
        notes.warn(offset, "This spelling suggests a TS1000. If that is wrong, add \"# machine: ts2068\" above.");
    }
    if source.is_empty() && !directives.as_written {
        notes.error(0, "There is no BASIC here: no line starts with a number and a keyword.");
    }
    if let Some(offset) = survey.lost_udgs().filter(|_| directives.machine.is_none()) {
        let message = "The program defines UDGs, yet the listing has no backslash. If its page stripped them, \
                       graphics will show as letters and punctuation.";
        notes.warn(offset, message);
    }
    let rounding = directives.rounding.unwrap_or(Rounding::of(dialect));
    let notation = Notation { splits_names, ..survey.notation(dialect, rounding) };
    Cut { source, notation, directives, title: page.title }
}

fn build(text: &Text, dialect: Option<Dialect>, splits_names: bool, notes: &mut Notes) -> Program {
    let Cut { source, notation, directives, title } = cut(text, dialect, splits_names, notes);
    let dialect = notation.dialect;
    let mut lines = assemble(&source, &notation, &directives, notes);
    lines.extend_from_slice(&directives.bytes);
    let end = source.last().map_or(0, |line| line.offset);
    check_size(lines.len() + directives.variables.len(), dialect, directives.as_written, end, notes);
    let autostart = directives.autostart.unwrap_or_else(|| {
        let hint = saved_autostart(&lines, dialect)?;
        if let Some(line) =
            source.iter().find(|line| line.number >= hint.into()).filter(|line| line.offset > source[0].offset)
        {
            notes.warn(line.offset, "The program starts here, since that is what its own SAVE asks for.");
        }
        Some(hint)
    });
    let name = directives.name.or(title);
    Program { dialect, lines, variables: directives.variables, name, autostart, warnings: Vec::new() }
}

/// Tokenises the lines and stores them as the ROM would if they were typed in this order.
fn assemble(source: &[SourceLine], notation: &Notation, directives: &Directives, notes: &mut Notes) -> Vec<u8> {
    let mut stored: Vec<(u16, Vec<u8>)> = Vec::new();
    let mut program = Vec::new();
    let mut lengths = directives.lengths.iter().peekable();
    for (index, line) in source.iter().enumerate() {
        let tokens = tokens_of(line, index, notation);
        for fault in &tokens.faults {
            let report = if fault.is_error { Notes::error } else { Notes::warn };
            report(notes, line.body.offset(fault.at), &fault.message);
        }
        if line.number > if directives.as_written { LAST_LINE.into() } else { 9999 } {
            notes.error(line.offset, "Line numbers go up to 9999.");
            continue;
        }
        let number = line.number as u16;
        let mut length = (tokens.bytes.len() + 1) as u16;
        while let Some(given) = lengths.next_if(|given| given.0 < line.offset) {
            length = given.1;
        }
        let bytes =
            [&number.to_be_bytes()[..], &length.to_le_bytes(), &tokens.bytes, &[notation.dialect.newline()]].concat();
        let empty = tokens.bytes.is_empty();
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
            let outcome = if empty { "deletes" } else { "replaces" };
            notes.warn(line.offset, &format!("This {outcome} an earlier line {}.", line.number));
            stored.remove(place);
        } else if empty {
            notes.warn(line.offset, "This line is empty, so it was left out.");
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
