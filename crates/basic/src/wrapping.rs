//! Joins the rows of a BASIC line that was wrapped, by an editor between words or by a screen at a fixed column.

use super::diagnostic::Notes;
use super::edition::Edition;
use super::keyword;
use super::scan::{LONGEST_ESCAPE, Row, Scanner, Zone, line_start, rows};
use super::text::{Text, integer, is_quote, search, skip, skip_spaces, trimmed_len};

pub const NO_NUMBER: &str = "This statement has no line number.";
pub const LEFT_OUT: &str = "This text is not part of a numbered line, so it was left out.";
/// Bounds the search for the next line.
const MOST_ROWS_IN_A_LINE: usize = 64;
/// Statements that seldom have a number after them, though they may.
const MAY_STAND_ALONE: [&str; 2] = ["PRINT", "RANDOMIZE"];

/// The rows that are not `#` comments, and the column at which they were cut, if they were.
pub fn listing_rows(text: &[char]) -> (Vec<Row>, Option<usize>) {
    let all = rows(text);
    // A wrapped row can start with the stream of a PRINT, as in #0;
    let is_comment = |row: &Row| match text[row.first..row.end] {
        ['#', '0'..='9' | '\\', ..] | ['#', _, ';' | ',', ..] => false,
        ref chars => chars.first() == Some(&'#'),
    };
    let width = hard_width(text, &all, &is_comment);
    let cut_above = |index: usize| index > 0 && width == Some(all[index - 1].end - all[index - 1].start);
    // It can also start within a string.
    let quotes = |row: &Row| text[row.first..row.end].iter().filter(|&&c| is_quote(c)).count();
    let ends_string = |index: usize| index > 0 && quotes(&all[index]) > 0 && quotes(&all[index - 1]) > 0;
    let is_kept = |index: usize, row: &Row| {
        !is_comment(row) || cut_above(index) || (text.get(row.first + 1) != Some(&' ') && ends_string(index))
    };
    let kept = all.iter().enumerate().filter(|(index, row)| is_kept(*index, row));
    (kept.map(|(_, &row)| row).collect(), width)
}

fn hard_width(text: &[char], rows: &[Row], is_comment: &dyn Fn(&Row) -> bool) -> Option<usize> {
    let last = rows.iter().rposition(|row| row.is_basic(text))?;
    let width = rows[..=last].iter().filter(|row| !is_comment(row)).map(|row| row.end - row.start).max()?;
    let (mut full, mut trimmed, mut indented) = (0, 0, 0);
    for (index, pair) in rows.windows(2).enumerate() {
        if pair[1].is_basic(text) || pair.iter().any(|row| row.is_blank() || is_comment(row)) {
            continue;
        }
        match width.checked_sub(pair[0].end - pair[0].start) {
            Some(0) => full += 1,
            // Editors trim the space from a row that ends in one.
            Some(1) => trimmed += 1,
            _ if index >= last || pair[1].is_like_basic(text) => continue,
            _ => return None,
        }
        indented += usize::from(pair[1].first > pair[1].start + 1);
    }
    (full > trimmed && full > indented && (full >= 3 || matches!(width, 32 | 40 | 64 | 80))).then_some(width)
}

/// A BASIC line that is being put together.
struct Joined {
    number: u32,
    text: Text,
    scanner: Scanner,
    scanned: usize,
}

impl Joined {
    /// What its end is in.
    fn zone(&mut self) -> Zone {
        while self.scanned < self.text.chars.len() {
            self.scanned = self.scanner.step(&self.text.chars, self.scanned).0;
        }
        self.scanner.zone
    }
}

/// Joins each numbered row with the rows that carry it on.
pub fn unwrap_rows(
    listing: &Text,
    rows: &[Row],
    width: Option<usize>,
    zx81: bool,
    edition: Edition,
    notes: &mut Notes,
) -> Vec<Text> {
    let chars = &listing.chars[..];
    let last_numbered = rows.iter().rposition(|row| row.is_basic(chars)).unwrap_or(0);
    let mut lines: Vec<Joined> = Vec::new();
    // The row above, if it was part of a line.
    let mut above: Option<Row> = None;
    let mut wrapped = false;
    for (index, &row) in rows.iter().enumerate() {
        let (offset, previous) = (listing.offset(row.first), above.take());
        if row.is_blank() {
            continue;
        }
        let number = integer(chars, row.first, 10);
        if let (Some(line), Some(previous)) = (lines.last_mut(), previous) {
            let zone = line.zone();
            let quoted = matches!(zone, Zone::String | Zone::Rem);
            let cut = width == Some(previous.end - previous.start);
            let rises = number.is_some_and(|(number, past)| number > line.number && chars.get(past) == Some(&' '));
            // A final backslash joins rows with no space, unless the space was a block graphic's first column.
            let ends_at =
                if quoted || !edition.is_current() { line.text.chars.len() } else { trimmed_len(&line.text.chars) };
            let last_row = line.text.chars[..ends_at].iter().rev().take(previous.end - previous.start);
            let backslashes = last_row.take_while(|&&c| c == '\\' && !cut).count();
            let escaped = backslashes % 2 == 1 && !(quoted && matches!(chars[row.first], '\'' | '.' | ':'));
            let carries_on = match zone {
                _ if row.is_basic(chars) => !rises && (zone == Zone::String || (cut && quoted)),
                _ if cut || escaped || zone == Zone::String => true,
                _ if edition.is_current() && opens_with_colon(chars, &rows[index..], line, zone) => false,
                Zone::Rem if rises && row.is_like_basic(chars) => false,
                Zone::Rem => index < last_numbered || wrapped || row.first > row.start,
                Zone::Start if number.is_none() => true,
                _ => follows_on(&line.text.chars, &chars[row.first..row.end]),
            };
            if carries_on {
                if escaped {
                    line.text.chars.truncate(ends_at - 1);
                    line.text.offsets.truncate(ends_at - 1);
                    line.scanned = ends_at - 1;
                } else if !cut && line.text.chars.last() != Some(&' ') {
                    line.text.push(' ', offset);
                }
                if quoted && !escaped {
                    notes.warn(offset, "This row was joined to the string or REM above it. Check the spacing.");
                }
                line.text.append(listing, if escaped || width.is_some() { row.start } else { row.first }, row.end);
                (above, wrapped) = (Some(row), true);
                continue;
            }
        }
        let in_listing = index <= last_numbered || previous.is_some();
        if let Some((number, past)) = number.filter(|_| in_listing || row.is_like_basic(chars)) {
            let scanner = Scanner { zone: Zone::Start, zx81 };
            lines.push(Joined { number, text: listing.part(row.first, row.end), scanner, scanned: past - row.first });
            above = Some(row);
        } else if in_listing && starts_with_statement(chars, row) {
            notes.error(offset, NO_NUMBER);
        } else {
            notes.warn(offset, LEFT_OUT);
        }
    }
    lines.into_iter().map(|line| line.text).collect()
}

/// Whether the first of these rows is a line such as `20:`, and not the last number of a statement that was wrapped.
fn opens_with_colon(text: &[char], rows: &[Row], above: &Joined, zone: Zone) -> bool {
    let Some((number, past)) = integer(text, rows[0].first, 10) else { return false };
    let rest = &text[skip_spaces(text, past)..rows[0].end];
    let statement = skip(rest, 0, |c| matches!(c, ':' | ' '));
    let next = rows[1..].iter().take(MOST_ROWS_IN_A_LINE).find_map(|row| line_start(text, row.first));
    let fits = number > above.number && next.is_none_or(|next| number < next.number || next.number <= above.number);
    let code = &above.text.chars[..trimmed_len(&above.text.chars)];
    let could_end = zone != Zone::Code
        || matches!(code.last(), Some(';' | '\''))
        || MAY_STAND_ALONE
            .iter()
            .any(|word| keyword::matches(code, code.len().saturating_sub(word.len()), word).is_some());
    let has_statement = keyword::find_whole(rest, statement).is_some_and(|found| keyword::is_statement(found.word));
    rest.first() == Some(&':')
        && (zone == Zone::Start || fits && (statement == rest.len() || could_end && has_statement))
}

fn starts_with_statement(text: &[char], row: Row) -> bool {
    // A capital and then small letters is how a sentence starts.
    let sentence = text[row.first].is_ascii_uppercase();
    keyword::find_whole(text, row.first)
        .is_some_and(|found| keyword::is_statement(found.word) && (found.capitals || !sentence))
}

/// Whether code ends where more of its statement could follow: in a sign, or in a keyword that takes something.
pub fn wants_more(code: &[char]) -> bool {
    let code = &code[..trimmed_len(code)];
    let letters = code.iter().rev().skip(1).take(LONGEST_ESCAPE).take_while(|c| c.is_ascii_alphabetic()).count();
    let word = code.len().saturating_sub(letters + 1);
    // "GO TO" and its like end in a second word.
    let mut last_word = [word.saturating_sub(4), word.saturating_sub(3), word].into_iter();
    let last_word = last_word.find_map(|at| keyword::find(code, at).filter(|found| found.end == code.len()));
    code.last().is_some_and(|&c| c.is_ascii_punctuation() && !matches!(c, '"' | ')' | '$' | '}'))
        || ["GO", "DEF", "ON"].iter().any(|half| keyword::matches(code, word, half) == Some(code.len()))
        || last_word.is_some_and(|found| keyword::takes_operand(found.word))
}

/// Whether a row reads as the rest of the code above it.
fn follows_on(above: &[char], row: &[char]) -> bool {
    let in_escape = above.iter().rev().take(LONGEST_ESCAPE).find(|c| matches!(c, '{' | '}')) == Some(&'{');
    let after_number = skip_spaces(row, skip(row, 0, |&c| c.is_ascii_digit() || c == '.'));
    let next_word = keyword::find_whole(row, after_number).map(|found| found.word);
    let joins = |word| keyword::joins_values(word) || matches!(word, keyword::LINE | keyword::CODE | keyword::SCREEN);
    match row.get(after_number) {
        _ if in_escape || next_word.is_some_and(joins) => true,
        Some(&c) if after_number > 0 && row[after_number - 1] == ' ' && (c.is_ascii_alphabetic() || c == '\\') => false,
        _ if next_word == Some(keyword::DATA) => search(row, 0, "()").is_some(),
        _ if next_word.is_some_and(|word| keyword::is_statement(word) && !keyword::is_colour(word)) => false,
        Some(':' | ';' | ',' | '=' | '+' | '<' | '>' | '(' | ')') if after_number == 0 => true,
        _ => wants_more(above),
    }
}
