//! Cuts one program's text into lines, and settles its machine and its notation.

use super::bas2tap::{self, Guess};
use super::diagnostic::Notes;
use super::directives::Directives;
use super::edition::Edition;
use super::layout::{self, SourceLine};
use super::notation::{Braces, Notation};
use super::number::Rounding;
use super::survey::Survey;
use super::text::Text;
use super::{Dialect, numerals, page};

/// What is known from outside a program's own text.
#[derive(Clone, Copy)]
pub struct Setting {
    /// The machine that the caller insists on.
    pub dialect: Option<Dialect>,
    /// The machine that the page suggests.
    pub hint: Option<Dialect>,
    pub edition: Edition,
}

/// A listing that has been cut into lines.
pub struct Cut {
    pub source: Vec<SourceLine>,
    pub notation: Notation,
    pub directives: Directives,
}

/// `text` may begin with a title or prose.
pub fn cut(text: &Text, directives: Directives, setting: Setting, notes: &mut Notes) -> Cut {
    let edition = setting.edition;
    let listing = text.part(if directives.as_written { 0 } else { page::first_line(text, notes) }, text.chars.len());
    let read = |zx81, mut notes: Notes| {
        let source = if directives.as_written {
            layout::row_by_row(&listing, &mut notes)
        } else {
            layout::source_lines(&listing, zx81, edition, &mut notes)
        };
        (Survey::of(&source, zx81), source, notes)
    };
    // Where strings end depends on the machine, so one that turns out to be a TS1000 is read again.
    let given = setting.dialect.or(directives.machine);
    let first = read(given.is_some_and(Dialect::is_zx81), notes.clone());
    let guess = if edition.is_current() { bas2tap::guess(&first.1) } else { Guess::Text };
    let is_basin = edition.is_current() && (directives.basin.is_some() || first.0.has_basin_escapes());
    let is_bas2tap = directives.braces.map_or(matches!(guess, Guess::Sequences(_)), |it| it == Braces::Bas2tap);
    let hint = if is_basin || is_bas2tap { Some(Dialect::Ts2068) } else { setting.hint };
    let (dialect, spelling) = given.map_or_else(|| first.0.dialect(hint), |dialect| (dialect, None));
    let (survey, mut source, so_far) =
        if given.is_none() && dialect.is_zx81() { read(true, notes.clone()) } else { first };
    *notes = so_far;
    if let Some(offset) = spelling {
        notes.warn(offset, "This spelling suggests a TS1000. If that is wrong, add \"# machine: ts2068\" above.");
    }
    if source.is_empty() && !directives.as_written {
        notes.error(text.offset(0), "There is no BASIC here: no line starts with a number and a keyword.");
    }
    if let Some(offset) = survey.lost_udgs().filter(|_| directives.machine.is_none() && !is_basin && !is_bas2tap) {
        let message = "The program defines UDGs, yet the listing has no backslash. If its page stripped them, \
                       graphics will show as letters and punctuation.";
        notes.warn(offset, message);
    }

    let mut notation = survey.notation(dialect, directives.rounding.unwrap_or(Rounding::of(dialect)), edition);
    if !dialect.is_zx81() {
        notation.braces = directives.braces.unwrap_or_else(|| guessed_braces(guess, notation.braces, notes));
        notation.rems_are_text = is_basin || is_bas2tap;
    }
    for line in source.iter_mut().filter(|_| edition.is_current()) {
        line.body = numerals::tidied(&line.body, dialect.is_zx81(), notes);
    }
    Cut { source, notation, directives }
}

fn guessed_braces(guess: Guess, otherwise: Braces, notes: &mut Notes) -> Braces {
    match guess {
        Guess::Sequences(offset) => {
            notes.warn(
                offset,
                "Braces were read as bas2tap reads them. If they are text, add \"# braces: text\" above.",
            );
            return Braces::Bas2tap;
        }
        Guess::Unsure(offset) => {
            notes.warn(
                offset,
                "These braces were kept as text. If they are for bas2tap, add \"# braces: bas2tap\" above.",
            );
        }
        Guess::Text => {}
    }
    otherwise
}
