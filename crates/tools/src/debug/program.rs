//! The program that BASIC is running, line by line and statement by statement.

use std::ops::Range;

use super::Place;
use tsplay_basic::{self as basic, Dialect, statements};
use tsplay_machine::Machine;

/// A line's number and length.
pub(super) const HEADER: usize = 4;

/// Each line's number and where it lies, header and end included.
pub(crate) fn layout(area: &[u8], dialect: Dialect) -> impl Iterator<Item = (u16, Range<usize>)> {
    basic::lines(area, dialect).scan(0, |end, (number, body)| {
        let start = std::mem::replace(end, *end + HEADER + body.len() + 1);
        Some((number, start..*end))
    })
}

/// The bytes of one line, header and end included.
pub(crate) fn line(machine: &Machine, wanted: u16) -> Option<Vec<u8>> {
    let area = machine.running_program();
    let (_, range) = layout(&area, machine.basic().dialect).find(|&(number, _)| number == wanted)?;
    Some(area[range].to_vec())
}

/// A line's statements as text, each with the colon that ends it.
pub(crate) fn statements_of(machine: &Machine, number: u16) -> Vec<String> {
    let dialect = machine.basic().dialect;
    let listed = basic::spans(&line(machine, number).unwrap_or_default(), dialect, &[]);
    let statements = listed.into_iter().flat_map(|line| statements::cut(line.spans, dialect));
    statements.map(|spans| spans.into_iter().map(|span| span.text).collect()).collect()
}

pub(super) fn statement_text(machine: &Machine, place: Place) -> String {
    let statements = statements_of(machine, place.line);
    let index = usize::from(place.statement).wrapping_sub(1);
    let text = statements.get(index).map_or("", |text| text.trim());
    if index < statements.len().saturating_sub(1) { text.trim_end_matches(':').into() } else { text.into() }
}
