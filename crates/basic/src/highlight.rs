//! Source text in spans, for an editor.

use super::Dialect;
use super::notation::Notation;
use super::span::{Span, SpanKind};
use super::text::{plain_form, skip, skip_spaces};
use super::tokenize::{Source, tokenize};

/// Splits one row of source for an editor to colour. The spans' texts join to give the row.
pub fn highlight(line: &str, dialect: Dialect) -> Vec<Span> {
    let given: Vec<char> = line.chars().collect();
    let text: Vec<char> = given.iter().map(|&c| plain_form(c)).map(|c| if c == '“' { '"' } else { c }).collect();
    let first = skip_spaces(&text, 0);
    let body = skip(&text, first, char::is_ascii_digit);
    let mut marks = vec![(0, SpanKind::Comment)];
    if text.get(first) != Some(&'#') {
        marks = vec![(0, SpanKind::Text), (first, SpanKind::Number)];
        let notation = Notation { percent: true, ..Notation::plain(dialect) };
        marks.extend(
            tokenize(&text[body..], &notation, Source::Listing).marks.iter().map(|mark| (body + mark.0, mark.1)),
        );
    }
    marks.push((text.len(), SpanKind::Text));
    let stretches = marks.windows(2).filter(|pair| pair[0].0 < pair[1].0);
    stretches
        .map(|pair| Span { kind: pair[0].1, text: given[pair[0].0..pair[1].0].iter().collect(), rows: None })
        .collect()
}
