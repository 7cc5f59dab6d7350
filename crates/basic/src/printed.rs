//! Finds a running program's lines in the listings that a page prints.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::compile::{MappedLine, source_map};
use super::span::SpanKind;
use super::writer::{Purpose, write_line};
use super::{Dialect, program};

/// Where a line is printed. Offsets count UTF-16 units, as a page does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PrintedSpan {
    /// Which of the listings.
    pub listing: usize,
    /// Where the line's number starts.
    pub start: usize,
    /// Just past its last character.
    pub end: usize,
}

struct PrintedLine {
    number: u32,
    essence: String,
    span: PrintedSpan,
}

/// The listings of one page.
#[derive(Default)]
pub struct PrintedListings {
    texts: Vec<String>,
    /// What `listings` were read as.
    dialect: Option<Dialect>,
    listings: Vec<Vec<PrintedLine>>,
    /// The program area that `spans` were found for.
    program: Vec<u8>,
    spans: BTreeMap<u32, PrintedSpan>,
}

impl PrintedListings {
    /// Of two that hold as much of a program, the earlier is preferred.
    pub fn new(texts: Vec<String>) -> Self {
        Self { texts, ..Self::default() }
    }

    /// Where a line of this program area is printed. Only a line that reads the same counts, and only in a listing
    /// of which most lines do, since any two programs may share a `NEXT i`.
    pub fn find(&mut self, program: &[u8], dialect: Dialect, number: u16) -> Option<PrintedSpan> {
        let is_new = self.dialect.replace(dialect) != Some(dialect);
        if is_new {
            self.listings =
                self.texts.iter().enumerate().flat_map(|(index, text)| read(text, index, dialect)).collect();
        }
        if is_new || self.program != program {
            self.program = program.to_vec();
            self.spans = self.matches(dialect);
        }
        self.spans.get(&number.into()).copied()
    }

    fn matches(&self, dialect: Dialect) -> BTreeMap<u32, PrintedSpan> {
        let stored: BTreeMap<u32, String> = program::lines(&self.program, dialect)
            .map(|(number, body)| (number.into(), essence(body, dialect)))
            .collect();
        let mut found: Vec<Vec<&PrintedLine>> = Vec::new();
        for lines in &self.listings {
            let same: Vec<_> = lines.iter().filter(|line| stored.get(&line.number) == Some(&line.essence)).collect();
            if same.len() * 2 > lines.len() {
                found.push(same);
            }
        }
        found.sort_by_key(|same| Reverse(same.len()));
        // A later entry replaces an earlier one, so the fullest listing goes last.
        found.iter().rev().flatten().map(|line| (line.number, line.span)).collect()
    }
}

/// The lines of each program in a text.
fn read(text: &str, listing: usize, dialect: Dialect) -> Vec<Vec<PrintedLine>> {
    let starts: Vec<usize> = text.char_indices().flat_map(|(at, c)| std::iter::repeat_n(at, c.len_utf16())).collect();
    let units = |offset: usize| starts.partition_point(|&at| at < offset);
    let printed = |line: MappedLine| PrintedLine {
        number: line.number,
        essence: essence(&line.body, dialect),
        span: PrintedSpan { listing, start: units(line.span.start), end: units(line.span.end) },
    };
    source_map(text, dialect).into_iter().map(|program| program.into_iter().map(printed).collect()).collect()
}

/// A line's text without what pages lose: spaces, colour codes, hidden numbers and the backslashes of graphics.
fn essence(body: &[u8], dialect: Dialect) -> String {
    let mut essence = String::new();
    write_line(body, dialect, Purpose::Reading, &mut |kind, text, _| {
        if kind != SpanKind::Escape {
            essence.extend(text.chars().filter(|c| !matches!(c, ' ' | '\\')).map(|c| if c == '©' { '*' } else { c }));
        }
    });
    essence
}
