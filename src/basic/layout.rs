//! Cuts a listing into BASIC lines, whether they were wrapped over several rows or flattened onto one.

use super::diagnostic::Notes;
use super::keyword;
use super::scan::{Row, Scanner, Zone, inner_starts, rows};
use super::text::{Text, integer, is_quote, skip, skip_spaces, trimmed_len};

const NO_NUMBER: &str = "This statement has no line number.";

/// One BASIC line, still as text.
pub struct SourceLine {
    pub number: u32,
    /// Where its number is in the text as given.
    pub offset: usize,
    pub body: Text,
}

/// `listing` starts with a numbered row.
pub fn source_lines(listing: &Text, zx81: bool, notes: &mut Notes) -> Vec<SourceLine> {
    let chars = &listing.chars[..];
    let mut rows = rows(chars);
    let width = hard_width(chars, &rows);
    rows.retain(|row| chars.get(row.first) != Some(&'#') || width.is_some_and(|width| cut_before(chars, *row, width)));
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
        split(&all, zx81, true, &mut lines, notes);
        if lines.len() > numbered {
            let message = "The listing's lines were run together. Runs of spaces in its strings may have been lost.";
            notes.warn(lines[0].offset, message);
        }
    } else {
        for joined in unwrap_rows(listing, &rows, width, zx81, notes) {
            split(&joined, zx81, false, &mut lines, notes);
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

/// Whether the row above is exactly `width` long.
fn cut_before(text: &[char], row: Row, width: usize) -> bool {
    row.start > width && text[row.start - 1 - width..row.start - 1].iter().all(|&c| c != '\n')
}

/// The column at which rows were cut with no regard to words, as the machine's own screen and printer do.
fn hard_width(text: &[char], rows: &[Row]) -> Option<usize> {
    let is_comment = |row: Row| text.get(row.first) == Some(&'#');
    let last = rows.iter().rposition(|row| row.is_basic(text))?;
    let width = rows[..=last].iter().filter(|&&row| !is_comment(row)).map(|row| row.end - row.start).max()?;
    let (mut full, mut trimmed) = (0, 0);
    for (index, pair) in rows.windows(2).enumerate() {
        if pair[1].is_basic(text) || pair[..].iter().any(|&row| row.is_blank() || is_comment(row)) {
            continue;
        }
        match width.checked_sub(pair[0].end - pair[0].start) {
            Some(0) => full += 1,
            // Editors trim the space from a row that ends in one.
            Some(1) => trimmed += 1,
            _ if index >= last || pair[1].is_like_basic(text) => {}
            _ => return None,
        }
    }
    (full > trimmed && (full >= 3 || matches!(width, 32 | 40 | 64 | 80))).then_some(width)
}

/// Joins each numbered row with the rows that carry it on.
fn unwrap_rows(listing: &Text, rows: &[Row], width: Option<usize>, zx81: bool, notes: &mut Notes) -> Vec<Text> {
    let chars = &listing.chars[..];
    let last_numbered = rows.iter().rposition(|row| row.is_basic(chars)).unwrap_or(0);
    let mut joined: Vec<Text> = Vec::new();
    let (mut scanner, mut scanned) = (Scanner::default(), 0);
    // The row above, if it was part of the line.
    let mut above: Option<Row> = None;
    let mut wrapped = false;
    for (index, &row) in rows.iter().enumerate() {
        let offset = listing.offset(row.first);
        let previous = above.take();
        if row.is_blank() {
            continue;
        }
        let numbered = chars[row.first].is_ascii_digit();
        if let (Some(line), Some(previous), false) = (joined.last_mut(), previous, row.is_basic(chars)) {
            while scanned < line.chars.len() {
                scanned = scanner.step(&line.chars, scanned).0;
            }
            let backslashes = line.chars.iter().rev().take_while(|&&c| c == '\\').count();
            let cut = width == Some(previous.end - previous.start);
            let escaped = backslashes % 2 == 1 && !cut;
            let carries_on = match scanner.zone {
                _ if cut || escaped => true,
                Zone::String => true,
                Zone::Rem => !row.is_like_basic(chars) && (index < last_numbered || wrapped || row.first > row.start),
                Zone::Start if !numbered => true,
                _ => follows_on(&line.chars, &chars[row.first..row.end]),
            };
            if carries_on {
                if escaped {
                    line.chars.pop();
                    line.offsets.pop();
                    scanned -= 1;
                } else if !cut && line.chars.last() != Some(&' ') {
                    line.push(' ', offset);
                }
                if !escaped && matches!(scanner.zone, Zone::String | Zone::Rem) {
                    notes.warn(offset, "This row was joined to the string or REM above it. Check the spacing.");
                }
                line.append(listing, if escaped || width.is_some() { row.start } else { row.first }, row.end);
                (above, wrapped) = (Some(row), true);
                continue;
            }
        }
        let in_listing = index <= last_numbered || previous.is_some();
        if numbered && (in_listing || row.is_like_basic(chars)) {
            joined.push(listing.part(row.first, row.end));
            scanner = Scanner { zone: Zone::Start, zx81 };
            scanned = skip(chars, row.first, char::is_ascii_digit) - row.first;
            above = Some(row);
        } else if in_listing && starts_with_statement(chars, row) {
            notes.error(offset, NO_NUMBER);
        } else {
            notes.warn(offset, "This text is not part of a numbered line, so it was left out.");
        }
    }
    joined
}

fn starts_with_statement(text: &[char], row: Row) -> bool {
    // A capital and then small letters is how a sentence starts.
    let sentence = text[row.first].is_ascii_uppercase();
    keyword::find_whole(text, row.first)
        .is_some_and(|found| keyword::is_statement(found.word) && (found.capitals || !sentence))
}

/// Whether a row reads as the rest of the code above it.
fn follows_on(above: &[char], row: &[char]) -> bool {
    let above = &above[..trimmed_len(above)];
    let word_start = above.iter().rposition(|c| !c.is_ascii_alphabetic() && *c != '$').map_or(0, |before| before + 1);
    // "GO TO" and its like end in a second word.
    let last_word = [word_start.saturating_sub(4), word_start.saturating_sub(3), word_start]
        .into_iter()
        .find_map(|at| keyword::find(above, at).filter(|found| found.end == above.len()));
    let ends_in_sign = above.last().is_some_and(|&c| c.is_ascii_punctuation() && !matches!(c, '"' | ')' | '$' | '}'));
    let half_keyword =
        ["GO", "DEF", "ON"].iter().any(|half| keyword::matches(above, word_start, half) == Some(above.len()));
    let wants_more = ends_in_sign || half_keyword || last_word.is_some_and(|found| keyword::takes_operand(found.word));

    let after_number = skip_spaces(row, skip(row, 0, |&c| c.is_ascii_digit() || c == '.'));
    let next_word = keyword::find_whole(row, after_number).map(|found| found.word);
    let joins =
        next_word.is_some_and(|word| keyword::joins_values(word) || matches!(word, keyword::LINE | keyword::CODE));
    match row.get(after_number) {
        _ if joins => true,
        Some(&c) if after_number > 0 && (c.is_ascii_alphabetic() || c == '\\') => false,
        _ if next_word.is_some_and(|word| keyword::is_statement(word) && !keyword::is_colour(word)) => false,
        Some(&c) if after_number == 0 && matches!(c, ':' | ';' | ',' | '=' | '+' | '<' | '>' | '(' | ')') => true,
        _ => wants_more,
    }
}

/// Adds the lines in some text that starts with a line number. Within a REM only a flattened listing is split.
pub fn split(text: &Text, zx81: bool, flattened: bool, lines: &mut Vec<SourceLine>, notes: &mut Notes) {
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
                match scanner.zone {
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
            at = scanner.step(chars, at).0;
        }
        lines.push(SourceLine { number, offset: text.offset(start), body: body(text, first, at, notes) });
        start = at;
    }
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
