//! The proofreader's findings for each program of a file, in the form in which the commands show and store them.

use std::fmt;

use serde::{Deserialize, Serialize};
use tsplay_basic::{Diagnostic, Dialect, Listing, Program};
use tsplay_proofreader::{Finding, Severity, StoredProgram, proofread, proofread_stored};

/// How many characters of a row are quoted before a fault, of it, and after it.
const QUOTED: usize = 48;
const ERROR: &str = "error";

/// A finding that can be shown without its text. docs/proofreading.md describes the fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    pub line: Option<u32>,
    pub row: u32,
    pub column: u32,
    pub severity: String,
    pub message: String,
    pub fix: Option<String>,
    /// What the row has before the fault, the fault, and what follows it.
    pub excerpt: [String; 3],
}

impl Remark {
    pub fn is_error(&self) -> bool {
        self.severity == ERROR
    }

    /// The BASIC line and the column; or outside any line, the row of the text.
    pub fn place(&self) -> String {
        match self.line {
            Some(line) => format!("Line {line}, column {}", self.column),
            None => format!("Row {} of the text, column {}", self.row, self.column),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // As the compiler words its own.
        let (line, row, column, message) = (self.line, self.row, self.column, self.message.clone());
        Diagnostic { severity: tsplay_basic::Severity::Warning, message, line, row, column }.fmt(f)
    }
}

/// A text, and what was found in it.
pub struct Proofread {
    pub text: String,
    pub findings: Vec<Finding>,
    /// Where each row begins.
    rows: Vec<usize>,
}

impl Proofread {
    /// Of every program of a listing or a page.
    pub fn of_text(text: &str, dialect: Option<Dialect>) -> Self {
        Self::new(text.into(), proofread(text, dialect).findings)
    }

    /// Of a program as a tape or a machine holds it.
    pub fn of_program(program: &Program) -> Self {
        let Program { lines, variables, dialect, autostart, .. } = program;
        let (text, proof) =
            proofread_stored(StoredProgram { lines, variables, dialect: *dialect, autostart: *autostart });
        Self::new(text, proof.findings)
    }

    fn new(text: String, findings: Vec<Finding>) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        let rows = [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect();
        Self { text, findings, rows }
    }

    fn start_of_row(&self, finding: &Finding) -> usize {
        self.rows.get((finding.row as usize).saturating_sub(1)).copied().unwrap_or(self.text.len())
    }

    /// The index of the part that a finding is in, or follows. `listing` is this text's.
    pub fn part_of(&self, finding: &Finding, listing: &Listing) -> usize {
        let row_end = self.rows.get(finding.row as usize).copied().unwrap_or(usize::MAX);
        listing.parts.iter().rposition(|part| part.span.start < row_end).unwrap_or(0)
    }

    /// Forgets the findings of the other parts.
    pub fn only_part(mut self, index: usize, listing: &Listing) -> Self {
        let findings = std::mem::take(&mut self.findings);
        self.findings = findings.into_iter().filter(|finding| self.part_of(finding, listing) == index).collect();
        self
    }

    pub fn remarks(&self) -> Vec<Remark> {
        self.findings.iter().map(|finding| self.remark(finding)).collect()
    }

    pub fn remark(&self, finding: &Finding) -> Remark {
        let row = self.text[self.start_of_row(finding)..].split(['\n', '\r']).next().unwrap_or_default();
        let (before, rest) = split_at_unit(row.trim_start_matches('\u{FEFF}'), finding.column.saturating_sub(1));
        let (fault, after) = split_at_unit(rest, finding.length);
        let head = |text: &str| match text.char_indices().nth(QUOTED) {
            Some((at, _)) => format!("{}…", &text[..at]),
            None => text.into(),
        };
        let tail = before.char_indices().nth_back(QUOTED).filter(|&(at, _)| at > 0);
        Remark {
            line: finding.line,
            row: finding.row,
            column: finding.column,
            severity: if finding.severity == Severity::Error { ERROR } else { "warning" }.into(),
            message: finding.message.clone(),
            fix: finding.mend.as_ref().map(|mend| mend.line.clone()),
            excerpt: [tail.map_or(before.into(), |(at, _)| format!("…{}", &before[at..])), head(fault), head(after)],
        }
    }
}

/// Splits after so many UTF-16 units.
fn split_at_unit(text: &str, units: u32) -> (&str, &str) {
    let mut passed = 0;
    let is_past = |c: char| {
        passed += c.len_utf16();
        passed > units as usize
    };
    text.split_at(text.find(is_past).unwrap_or(text.len()))
}
