//! Where a line's statements begin, counted as the ROM counts them.

use std::ops::Range;

use super::charset::parameters;
use super::span::{Span, SpanKind};
use super::{Dialect, keyword};

/// The code that ends a 2068's line.
pub const ENTER: u8 = 0x0D;

/// The codes of a 2068's line that mean something, with their places: no spaces, colours or hidden numbers, and of a
/// string only its quotes.
pub fn significant(text: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    const DIALECT: Dialect = Dialect::Ts2068;
    let (mut next, mut is_quoted) = (0, false);
    std::iter::from_fn(move || {
        loop {
            let (at, code) = (next, *text.get(next)?);
            next += 1;
            is_quoted ^= code == b'"';
            match code {
                b'"' | ENTER => return Some((at, code)),
                _ if is_quoted => {}
                _ if code == DIALECT.number_mark() => next += 5,
                ..=b' ' => next += parameters(code, DIALECT),
                _ => return Some((at, code)),
            }
        }
    })
}

/// The length of the statement that begins a 2068's text.
pub fn statement_length(text: &[u8]) -> usize {
    significant(text).find(|(_, code)| matches!(*code, b':' | ENTER | keyword::THEN)).map_or(text.len(), |(at, _)| at)
}

/// Each statement of a 2068's line up to any REM, from its keyword on.
pub fn statements(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next + significant(line.get(next..)?).next().filter(|&(_, code)| code != keyword::REM)?.0;
        next = start + statement_length(&line[start..]) + 1;
        Some(start..next - 1)
    })
}

/// What lies between each pair of quotes in a 2068's text.
pub fn literals(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut quotes = significant(text).filter(|&(_, code)| code == b'"').map(|(at, _)| at);
    std::iter::from_fn(move || Some(quotes.next()? + 1..quotes.next()?))
}

/// Whether a 2068's statement is `PRINT #` and a stream, with nothing to print.
pub fn is_bare_print(text: &[u8]) -> bool {
    let mut codes = significant(text).map(|(_, code)| code);
    codes.next() == Some(keyword::PRINT)
        && codes.next() == Some(b'#')
        && !codes.any(|code| matches!(code, b';' | b',' | b'\''))
}

/// The offset of each comma, colon and THEN that is outside strings and before any REM. A TS1000 has none that count.
pub fn separators(body: &[u8], dialect: Dialect) -> Vec<usize> {
    if dialect.is_zx81() {
        return Vec::new();
    }
    let before_rem = significant(body).take_while(|&(_, code)| code != keyword::REM);
    before_rem.filter(|(_, code)| matches!(*code, b',' | b':' | keyword::THEN)).map(|(at, _)| at).collect()
}

/// The offset at which each statement begins.
pub fn starts(body: &[u8], dialect: Dialect) -> Vec<usize> {
    let later = separators(body, dialect).into_iter().filter(|&at| body[at] != b',').map(|at| at + 1);
    [0].into_iter().chain(later).collect()
}

/// A listed line, cut after each colon and THEN.
pub fn cut(spans: Vec<Span>, dialect: Dialect) -> Vec<Vec<Span>> {
    if dialect.is_zx81() {
        return vec![spans];
    }
    let (mut statements, mut current) = (Vec::new(), Vec::new());
    for span in spans {
        let ending = match span.kind {
            SpanKind::Text => ":",
            SpanKind::Keyword => "THEN",
            _ => {
                current.push(span);
                continue;
            }
        };
        for piece in span.text.split_inclusive(ending) {
            current.push(Span { text: piece.into(), ..span });
            if piece.ends_with(ending) {
                statements.push(std::mem::take(&mut current));
            }
        }
    }
    statements.push(current);
    statements
}
