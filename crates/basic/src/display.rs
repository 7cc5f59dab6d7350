//! A stored program in spans, with its graphics drawn.

use serde::Serialize;

use super::charset::{FIRST_UDG, quarters};
use super::span::{Span, SpanKind};
use super::writer::{Purpose, write_line};
use super::{Dialect, program};

/// A line of a program, for display.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ListedLine {
    /// Its line number.
    pub number: u16,
    /// What follows the number.
    pub spans: Vec<Span>,
}

/// The program area as LIST would show it. `udgs` is the 168 bytes that the TS2068's UDG variable points at.
pub fn spans(lines: &[u8], dialect: Dialect, udgs: &[u8]) -> Vec<ListedLine> {
    let listed = |(number, body)| {
        let mut spans: Vec<Span> = Vec::new();
        write_line(body, dialect, Purpose::Reading, &mut |kind, text, code| match spans.last_mut() {
            Some(last) if last.kind == kind && kind != SpanKind::Glyph => last.text.push_str(text),
            _ => {
                let rows = if kind == SpanKind::Glyph { picture(code, dialect, udgs) } else { None };
                spans.push(Span { kind, text: text.to_owned(), rows });
            }
        });
        ListedLine { number, spans }
    };
    program::lines(lines, dialect).map(listed).collect()
}

fn picture(code: u8, dialect: Dialect, udgs: &[u8]) -> Option<[u8; 8]> {
    if let Some(quarters) = quarters(code, dialect) {
        return Some(std::array::from_fn(|row| [0, 0x0F, 0xF0, 0xFF][usize::from(quarters >> (row / 4 * 2) & 3)]));
    }
    if !dialect.is_zx81() {
        return udgs.get(usize::from(code - FIRST_UDG) * 8..)?.first_chunk().copied();
    }
    let grey_rows = match code & 0x7F {
        8 => 0..8,
        9 => 4..8,
        10 => 0..4,
        _ => return None,
    };
    let inverse = if code >= 0x80 { 0xFF } else { 0 };
    Some(std::array::from_fn(|row| inverse ^ if grey_rows.contains(&row) { 0xAA >> (row % 2) } else { 0 }))
}
