//! A text as the compiler reads it, faults and all, for a proofreader to work on.

use std::ops::Range;

pub use super::assemble::{EMPTY_LINE, NUMBER_TOO_HIGH, OUT_OF_ORDER, typed_again};
use super::assemble::{complete, store};
pub use super::charset::{is_skipped, parameters, text_char};
use super::diagnostic::Notes;
pub use super::diagnostic::Places;
pub use super::layout::SourceLine;
use super::notation::Notation;
pub use super::program::LAST_LINE;
use super::sections::{self, Section};
pub use super::text::{LONGEST_TEXT, TOO_LONG, Text};
use super::tokenize::{self, Source};
pub use super::tokenize::{Fault, NO_COLON, NO_KEYWORD, NO_OPERATOR, NO_QUOTE, NOT_CLOSED, NOT_OPENED, STRAY_SIGN};
pub use super::unknown::message as fault_message;
pub use super::wrapping::{LEFT_OUT, NO_NUMBER};
use super::{Dialect, Program, Severity};

/// One program of a text.
pub struct Reading {
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// In the order written.
    pub lines: Vec<(SourceLine, Traced)>,
    /// What the compiler says, and at which offset, but for what it says of a line's words or of its number.
    pub notes: Vec<(Severity, usize, String)>,
    /// What could be made of it.
    pub program: Program,
    /// Each row is one line, and lines are neither sorted nor replaced.
    pub as_written: bool,
    pub tokenizer: LineTokenizer,
}

/// What a line compiles to.
pub struct Traced {
    pub bytes: Vec<u8>,
    /// For each byte, the index at which its word, number or string starts. A last hidden number has none.
    pub origins: Vec<u32>,
    /// Less any warnings about syntax, which are only hints at what a parser can tell for sure.
    pub faults: Vec<Fault>,
}

/// Tokenises lines in the notation of one program.
pub struct LineTokenizer(Notation);

impl LineTokenizer {
    /// `body` is in plain forms, and has no line number.
    pub fn trace(&self, body: &[char], is_first: bool) -> Traced {
        let source = if is_first { Source::FirstLine } else { Source::Listing };
        let (mut tokens, origins) = tokenize::trace(body, &self.0, source);
        let hints = [NO_OPERATOR, NO_COLON, NOT_OPENED, NOT_CLOSED, STRAY_SIGN];
        tokens.faults.retain(|fault| !hints.contains(&&fault.message[..]));
        Traced { bytes: tokens.bytes, origins, faults: tokens.faults }
    }
}

/// Each program of a text, and the index of the main one.
pub fn read(text: &str, dialect: Option<Dialect>) -> (Vec<Reading>, usize) {
    let sections = sections::read(text, dialect);
    let reading = |Section { cut, mut notes, span, .. }| {
        let tokenizer = LineTokenizer(cut.notation.clone());
        let trace = |(index, line): (usize, &SourceLine)| tokenizer.trace(&line.body.chars, index == 0);
        let traced: Vec<Traced> = cut.source.iter().enumerate().map(trace).collect();
        let stored = store(&cut, &mut |index, _| traced[index].bytes.clone(), &mut Notes::default());
        let program = complete(&cut, stored, &mut notes);
        let lines = cut.source.into_iter().zip(traced).collect();
        Reading {
            span,
            lines,
            notes: notes.into_list().collect(),
            program,
            as_written: cut.directives.as_written,
            tokenizer,
        }
    };
    (sections.all.into_iter().map(reading).collect(), sections.main)
}
