//! One fault, where it is, and how to mend it.

use std::ops::Range;

use serde::Serialize;

/// How sure a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename = "FindingSeverity", rename_all = "lowercase")]
pub enum Severity {
    /// The machine would refuse the line, or must stop when it gets there.
    Error,
    /// Anything else.
    Warning,
}

/// One fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The BASIC line, if the place is in one.
    pub line: Option<u32>,
    /// The row of the text, from 1.
    pub row: u32,
    /// From 1, in UTF-16 units.
    pub column: u32,
    /// How much of the row is at fault, in the same units.
    pub length: u32,
    pub severity: Severity,
    /// One or two whole sentences, which do not repeat the place.
    pub message: String,
    /// There is one only where it is clearly the likeliest. The findings of one line all have the same, or none.
    pub mend: Option<Mend>,
}

/// A line as it should be. Two mends of one text are the same or do not overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mend {
    /// The bytes of the text that the line takes up, which may be on several rows.
    pub span: Range<usize>,
    /// What goes in their place: the whole line, from its number on.
    pub line: String,
}

/// The text with every mend made.
pub fn mended(text: &str, findings: &[Finding]) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for Mend { span, line } in findings.iter().filter_map(|finding| finding.mend.as_ref()) {
        if span.start >= done {
            result.extend([&text[done..span.start], line]);
            done = span.end;
        }
    }
    result + &text[done..]
}

/// A finding whose place is still in bytes of the text.
pub(crate) struct Remark {
    pub span: Range<usize>,
    pub severity: Severity,
    pub message: String,
    pub line: Option<u32>,
    pub mend: Option<Mend>,
}

impl Remark {
    pub fn new(span: Range<usize>, severity: Severity, message: String) -> Self {
        Self { span, severity, message, line: None, mend: None }
    }
}
