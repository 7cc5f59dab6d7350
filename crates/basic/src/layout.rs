//! Cuts a listing into BASIC lines, whether they were wrapped over several rows or flattened onto one.

use super::diagnostic::Notes;
use super::edition::Edition;
use super::restarts;
use super::scan::{Scanner, Zone, inner_starts, rows};
use super::text::{Text, integer, is_quote, skip_spaces, trimmed_len};
use super::wrapping::{NO_NUMBER, listing_rows, unwrap_rows, wants_more};

/// One BASIC line, still as text.
pub struct SourceLine {
    pub number: u32,
    /// Where its number is in the text as given.
    pub offset: usize,
    pub body: Text,
}

impl SourceLine {
    /// Where its last character is in the text as given.
    pub fn last_offset(&self) -> usize {
        self.body.offsets.last().copied().unwrap_or(self.offset)
    }
}

/// `listing` starts with a numbered row.
pub fn source_lines(listing: &Text, zx81: bool, edition: Edition, notes: &mut Notes) -> Vec<SourceLine> {
    let chars = &listing.chars[..];
    let (rows, width) = listing_rows(chars);
    let numbered = rows.iter().filter(|row| row.is_basic(chars)).count();
    let inner: usize = rows.iter().map(|row| inner_starts(&chars[row.first..row.end]).len()).sum();

    let mut lines = Vec::new();
    if inner >= numbered.max(1) {
        let mut all = Text::default();
        for row in rows.iter().filter(|row| !row.is_blank()) {
            all.append(listing, if width.is_some() { row.start } else { row.first }, row.end);
            if width != Some(row.end - row.start) && all.chars.last() != Some(&' ') {
                all.push(' ', listing.offset(row.end));
            }
        }
        split(&all, zx81, true, edition, &mut lines, notes);
        if lines.len() > numbered {
            let message = "The listing's lines were run together. Runs of spaces in its strings may have been lost.";
            notes.warn(lines[0].offset, message);
        }
    } else {
        for joined in unwrap_rows(listing, &rows, width, zx81, edition, notes) {
            split(&joined, zx81, false, edition, &mut lines, notes);
        }
    }
    lines
}

/// Takes each row as one line, with no guessing.
pub fn row_by_row(text: &Text, notes: &mut Notes) -> Vec<SourceLine> {
    let mut lines = Vec::new();
    for row in rows(&text.chars).into_iter().filter(|row| !row.is_blank() && text.chars[row.first] != '#') {
        let offset = text.offset(row.first);
        match integer(&text.chars, row.first, 10) {
            Some((number, past)) => lines.push(SourceLine { number, offset, body: body(text, past, row.end, notes) }),
            None => notes.error(offset, NO_NUMBER),
        }
    }
    lines
}

/// Adds the lines in some text that starts with a line number. Within a REM only a flattened listing is split.
pub fn split(
    text: &Text,
    zx81: bool,
    flattened: bool,
    edition: Edition,
    lines: &mut Vec<SourceLine>,
    notes: &mut Notes,
) {
    let chars = &text.chars[..];
    let starts = inner_starts(chars);
    let (mut start, mut next) = (skip_spaces(chars, 0), 0);
    while let Some((number, past)) = integer(chars, start, 10) {
        let first = skip_spaces(chars, past);
        let capitals = !chars.get(first).is_some_and(char::is_ascii_lowercase);
        let mut scanner = Scanner { zone: Zone::Start, zx81 };
        let mut at = first;
        while at < chars.len() {
            next += starts[next..].iter().take_while(|other| other.at < at).count();
            if let Some(found) = starts.get(next).filter(|found| found.at == at) {
                // A number in a REM is a line's only if later ones go on rising from it.
                let overshoots =
                    starts.get(next + 1).is_some_and(|after| after.number > number && after.number <= found.number);
                let fits = found.number > number && found.number <= 9999;
                let starts_again = found.number <= restarts::USUAL_FIRST
                    && starts.get(next + 1).is_some_and(|after| after.number > found.number && after.number <= number);
                match scanner.zone {
                    Zone::Rem if flattened && starts_again && found.capitals && edition.is_current() => break,
                    Zone::Rem if flattened && fits && overshoots => {
                        notes.warn(
                            text.offset(at),
                            "This looks like a line, but was kept as part of the REM before it.",
                        );
                    }
                    Zone::Rem if flattened && fits && (found.capitals || !capitals) => break,
                    Zone::Start | Zone::Code if flattened || fits => break,
                    _ => {}
                }
            }
            if flattened && scanner.zone == Zone::Code && starts_oddly(chars, at, number) {
                break;
            }
            at = scanner.step(chars, at).0;
        }
        lines.push(SourceLine { number, offset: text.offset(start), body: body(text, first, at, notes) });
        start = at;
    }
}

/// A line that opens with a colon or an escape shows only by its number standing where no value is due.
fn starts_oddly(text: &[char], at: usize, current: u32) -> bool {
    let Some((number, past)) = (text[at - 1] == ' ').then(|| integer(text, at, 10)).flatten() else { return false };
    matches!(text[past..], [' ', ':' | '\\', ..]) && number > current && number <= 9999 && !wants_more(&text[..at])
}

/// A line's text without the spaces around it. Curly quotes open and close strings, except within a string whose
/// own quotes are straight.
fn body(text: &Text, from: usize, to: usize, notes: &mut Notes) -> Text {
    let from = skip_spaces(&text.chars[..to], from);
    let body = text.part(from, from + trimmed_len(&text.chars[from..to]));
    if !body.chars.contains(&'“') {
        return body;
    }
    let paired = body.chars.iter().filter(|&&c| c == '"').count() % 2 == 0;
    let mut straight = Text::default();
    let mut inside = false;
    for (&character, &offset) in body.chars.iter().zip(&body.offsets) {
        inside ^= paired && character == '"';
        if character == '“' && inside {
            notes.warn(offset, "This curly quote was taken as part of the string around it.");
            straight.push('"', offset);
        }
        straight.push(if is_quote(character) { '"' } else { character }, offset);
    }
    straight
}
