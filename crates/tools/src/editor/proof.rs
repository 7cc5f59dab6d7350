//! A text's findings and mends, placed as an editor counts: in UTF-16 units from the start, with LF between rows.

use serde::Serialize;
use tsplay_basic::Dialect;
use tsplay_proofreader::{Finding, Mend, Severity, proofread};

use super::changes::{Change, changes};

/// A [`Finding`] in the editor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MarkedFinding {
    /// Such as "BASIC line 150", or "row 7 of the text" outside any line.
    pub place: String,
    /// The BASIC line.
    pub line: Option<u32>,
    /// In its row, from 1.
    pub column: u32,
    /// Where the fault begins.
    pub from: usize,
    /// Where it ends.
    pub to: usize,
    /// As in the finding.
    pub severity: Severity,
    /// As in the finding.
    pub message: String,
    /// Only the last of the findings that share a mend has it.
    pub mend: Option<MarkedMend>,
}

/// A [`Mend`] in the editor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MarkedMend {
    /// Where `old` begins.
    pub from: usize,
    /// The text that it replaces.
    pub old: String,
    /// What takes its place.
    pub new: String,
    /// The difference, to show.
    pub changes: Vec<Change>,
}

/// What was found in the editor's text.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MarkedText {
    /// The one that it is taken to be for.
    pub machine: Dialect,
    /// In the order of the text.
    pub findings: Vec<MarkedFinding>,
}

/// Where each row of a text begins, in bytes and in units.
pub(super) struct Rows<'a> {
    text: &'a str,
    starts: Vec<(usize, usize)>,
}

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str) -> Self {
        // The first row's columns leave out a byte order mark.
        let mut starts = vec![if text.starts_with('\u{FEFF}') { (3, 1) } else { (0, 0) }];
        starts.extend(text.split_inclusive('\n').scan((0, 0), |end, row| {
            *end = (end.0 + row.len(), end.1 + units(row));
            Some(*end)
        }));
        Self { text, starts }
    }

    /// The unit at a row and a column.
    pub fn at(&self, row: u32, column: u32) -> usize {
        let end = self.starts[self.starts.len() - 1].1;
        let start = self.starts.get(row.saturating_sub(1) as usize).map_or(end, |start| start.1);
        (start + column.saturating_sub(1) as usize).min(end)
    }

    /// The unit at a byte.
    pub fn unit_of(&self, byte: usize) -> usize {
        let start = self.starts[..self.starts.partition_point(|start| start.0 <= byte)].last().unwrap_or(&(0, 0));
        start.1 + units(&self.text[start.0..byte])
    }
}

/// The rows of `original` that tell what its lines were saved with, if the text has any of those lines.
fn saved_with(text: &str, original: &str) -> String {
    let mut lines: Vec<_> =
        original.lines().filter(|row| row.starts_with(|sign: char| sign.is_ascii_digit())).collect();
    lines.sort_unstable();
    let is_version = !lines.is_empty() && text.lines().any(|row| lines.binary_search(&row).is_ok());
    let is_wanted = |row: &&str| ["# variables:", "# autostart:"].iter().any(|name| row.starts_with(name));
    original.split_inclusive('\n').filter(|row| is_version && is_wanted(row)).collect()
}

/// Proofreads a text. `original` is [`listing_as_saved`](crate::own_program::listing_as_saved): a version of that
/// program starts with its variables, so they count as given.
pub fn mark(text: &str, original: &str) -> MarkedText {
    let head = saved_with(text, original);
    let (head_rows, rows) = (head.lines().count() as u32, Rows::new(text));
    let proof = proofread(&[&head, text].concat(), None);
    let found: Vec<_> = proof.findings.iter().filter(|finding| finding.row > head_rows).collect();
    let mark_mend = |Mend { span, line }: &Mend| {
        let start = span.start.checked_sub(head.len())?;
        let old = text.get(start..start + span.len())?;
        Some(MarkedMend { from: rows.unit_of(start), old: old.into(), new: line.clone(), changes: changes(old, line) })
    };
    let mut shown = None;
    let mut mark_finding = |finding: &Finding| {
        let (&Finding { line, column, severity, .. }, row) = (finding, finding.row - head_rows);
        let mend = finding.mend.as_ref().filter(|mend| shown.replace(mend.span.start) != Some(mend.span.start));
        MarkedFinding {
            place: line.map_or_else(|| format!("row {row} of the text"), |line| format!("BASIC line {line}")),
            line,
            column,
            from: rows.at(row, column),
            to: rows.at(row, column + finding.length),
            severity,
            message: finding.message.clone(),
            mend: mend.and_then(mark_mend),
        }
    };
    let mut findings: Vec<_> = found.into_iter().rev().map(&mut mark_finding).collect();
    findings.reverse();
    MarkedText { machine: proof.dialect, findings }
}
