//! Errors and warnings, and where in the text they point.

use std::fmt;
use std::iter::Peekable;
use std::str::CharIndices;

use serde::Serialize;

use super::layout::SourceLine;

/// More than this would not be read, and finding each one's column takes a pass over the text.
const MOST_OF_EACH: usize = 25;

/// Whether a program could still be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// No program was made.
    Error,
    /// Something was guessed, or is likely to have been lost.
    Warning,
}

/// Something to tell the author of a listing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Diagnostic {
    /// Whether a program could still be made.
    pub severity: Severity,
    /// One or two whole sentences.
    pub message: String,
    /// The BASIC line, if the place is in one.
    pub line: Option<u32>,
    /// The row of the text as given, from 1.
    pub row: u32,
    /// From 1, in UTF-16 units.
    pub column: u32,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { row, column, message, .. } = self;
        match self.line {
            Some(line) => write!(f, "Line {line} (row {row}, column {column}): {message}"),
            None => write!(f, "Row {row}, column {column}: {message}"),
        }
    }
}

/// Finds the row and column of each of some rising offsets, in one pass over the text.
pub struct Places<'a> {
    characters: Peekable<CharIndices<'a>>,
    row: u32,
    column: u32,
    previous: char,
}

impl<'a> Places<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { characters: text.char_indices().peekable(), row: 1, column: 1, previous: ' ' }
    }

    /// Both count from 1, and the column is in UTF-16 units.
    pub fn row_and_column(&mut self, offset: usize) -> (u32, u32) {
        while let Some((at, character)) = self.characters.next_if(|&(at, _)| at < offset) {
            match character {
                '\n' if self.previous == '\r' => {}
                '\n' | '\r' => (self.row, self.column) = (self.row + 1, 1),
                '\u{FEFF}' if at == 0 => {}
                _ => self.column += character.len_utf16() as u32,
            }
            self.previous = character;
        }
        (self.row, self.column)
    }
}

/// Diagnostics as they are gathered, by byte offset and in order of it.
#[derive(Clone, Default)]
pub struct Notes {
    errors: Vec<(usize, String)>,
    warnings: Vec<(usize, String)>,
}

impl Notes {
    pub fn error(&mut self, offset: usize, message: &str) {
        insert(&mut self.errors, offset, message);
    }

    /// Gives each warning once, however often it applies.
    pub fn warn(&mut self, offset: usize, message: &str) {
        if self.warnings.iter().all(|(_, earlier)| earlier != message) {
            insert(&mut self.warnings, offset, message);
        }
    }

    pub fn failed(&self) -> bool {
        !self.errors.is_empty()
    }

    /// The errors, then the warnings, each with its offset.
    pub fn into_list(self) -> impl Iterator<Item = (Severity, usize, String)> {
        let with = |severity| move |(offset, message)| (severity, offset, message);
        self.errors.into_iter().map(with(Severity::Error)).chain(self.warnings.into_iter().map(with(Severity::Warning)))
    }

    /// The errors, then the warnings. `lines` are in the order of the text.
    pub fn locate(self, text: &str, lines: &[SourceLine]) -> Vec<Diagnostic> {
        let mut places = [Places::new(text), Places::new(text)];
        let located = |(severity, offset, message)| {
            let (row, column) = places[severity as usize].row_and_column(offset);
            let above = lines[..lines.partition_point(|line| line.offset <= offset)].last();
            let line = above.filter(|line| offset <= line.last_offset()).map(|line| line.number);
            Diagnostic { severity, message, line, row, column }
        };
        self.into_list().map(located).collect()
    }
}

fn insert(notes: &mut Vec<(usize, String)>, offset: usize, message: &str) {
    if notes.len() < MOST_OF_EACH {
        notes.insert(notes.partition_point(|note| note.0 <= offset), (offset, message.to_owned()));
    }
}
