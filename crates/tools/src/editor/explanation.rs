//! The finding that tells why a listing has stopped, or could not be made.

use serde::{Deserialize, Serialize};
use tsplay_basic::statements::statements;
use tsplay_basic::{Program, compile_all, keyword, lines};
use tsplay_proofreader::Severity;

use super::proof::{MarkedFinding, Rows, mark};

/// Where a report says that a program has stopped.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename = "StopPlace")]
pub struct Stop {
    /// The BASIC line.
    pub line: u16,
    /// Counted from 1.
    pub statement: u8,
}

/// What to tell the visitor, and where to take them.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Explanation {
    /// Whole sentences.
    pub words: String,
    /// The one that they tell of.
    pub finding: MarkedFinding,
}

/// The keyword of each statement of a 2068's line.
fn keywords_of(program: &Program, number: u32) -> Vec<u8> {
    let line = lines(&program.lines, program.dialect).find(|line| u32::from(line.0) == number);
    let body = line.filter(|_| !program.dialect.is_zx81()).map_or(&[][..], |line| line.1);
    statements(body).map(|statement| body[statement.start]).collect()
}

/// An error comes before a warning.
fn gravest<'a>(findings: impl Iterator<Item = &'a MarkedFinding>) -> Option<&'a MarkedFinding> {
    findings.min_by_key(|finding| finding.severity != Severity::Error)
}

fn cause_of_stop<'a>(findings: &[&'a MarkedFinding], program: &Program, stop: Stop) -> Option<&'a MarkedFinding> {
    let stopped_in = keywords_of(program, stop.line.into()).get(usize::from(stop.statement.max(1)) - 1).copied();
    // The ROM blames READ for whatever is wrong with its DATA. A row that is in no line goes with the line above it.
    let with_lines = findings.iter().scan(None, |line, &finding| {
        *line = finding.line.or(*line);
        Some((*line, finding))
    });
    let is_data = |line: Option<u32>| line.is_some_and(|line| keywords_of(program, line).contains(&keyword::DATA));
    let in_data = with_lines.filter(|&(line, _)| stopped_in == Some(keyword::READ) && is_data(line));
    let in_line = findings.iter().copied().filter(|finding| finding.line == Some(stop.line.into()));
    gravest(in_data.map(|(_, finding)| finding).chain(in_line))
}

/// Explains a stop; or with none, why the text makes no program. The text has LF between its rows.
pub fn explain(text: &str, stop: Option<Stop>) -> Option<Explanation> {
    let (listing, rows, all) = (compile_all(text, None), Rows::new(text), mark(text, "").findings);
    let part = &listing.parts[listing.main];
    let span = rows.unit_of(part.span.start)..=rows.unit_of(part.span.end);
    let own: Vec<_> = all.iter().filter(|finding| listing.parts.len() == 1 || span.contains(&finding.from)).collect();
    let (finding, opening) = match (&part.program, stop) {
        (Ok(program), Some(stop)) => (cause_of_stop(&own, program, stop)?, "The likely cause is in"),
        (Err(faults), None) => {
            let at = rows.at(faults[0].row, faults[0].column);
            let errors = own.iter().copied().filter(|finding| finding.severity == Severity::Error);
            (errors.min_by_key(|finding| finding.from.abs_diff(at))?, "The listing cannot be run, for a fault in")
        }
        _ => return None,
    };
    let others = match all.len() - 1 {
        0 => String::new(),
        1 => " The editor shows one more finding.".into(),
        count => format!(" The editor shows {count} more findings."),
    };
    Some(Explanation {
        words: format!("{opening} {}. {}{others}", finding.place, finding.message),
        finding: finding.clone(),
    })
}
