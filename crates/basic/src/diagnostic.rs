//! Errors and warnings, and where in the text they point.

use std::fmt;

use serde::Serialize;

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
    /// The line of the text as given, from 1; not the BASIC line number.
    pub line: u32,
    /// From 1, in UTF-16 units.
    pub column: u32,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}, column {}: {}", self.line, self.column, self.message)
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

    /// The errors, then the warnings.
    pub fn locate(self, text: &str) -> Vec<Diagnostic> {
        let mut located = Vec::new();
        for (severity, notes) in [(Severity::Error, self.errors), (Severity::Warning, self.warnings)] {
            let (mut line, mut column, mut previous) = (1, 1, ' ');
            let mut characters = text.char_indices().peekable();
            for (offset, message) in notes {
                while let Some((at, character)) = characters.next_if(|&(at, _)| at < offset) {
                    match character {
                        '\n' if previous == '\r' => {}
                        '\n' | '\r' => (line, column) = (line + 1, 1),
                        '\u{FEFF}' if at == 0 => {}
                        _ => column += character.len_utf16() as u32,
                    }
                    previous = character;
                }
                located.push(Diagnostic { severity, message, line, column });
            }
        }
        located
    }
}

fn insert(notes: &mut Vec<(usize, String)>, offset: usize, message: &str) {
    if notes.len() < MOST_OF_EACH {
        notes.insert(notes.partition_point(|note| note.0 <= offset), (offset, message.to_owned()));
    }
}
