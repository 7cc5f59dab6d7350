//! The label mode of zmakebas: no line numbers, `@name:` before a line and `@name` for its number.

use std::collections::BTreeMap;

use super::diagnostic::Notes;
use super::edition::Edition;
use super::keyword;
use super::scan::{Row, Scanner, Zone, continued, joined, rows};
use super::text::{Text, integer, skip, skip_spaces, trimmed_len};

const FIRST: u32 = 10;
/// The steps by which zmakebas and BASin number lines.
pub const ZMAKEBAS_STEP: u32 = 2;
pub const BASIN_STEP: u32 = 10;
/// Bounds the search for where a label ends, since any sign could be part of it.
const MOST_SIGNS: usize = 8;
/// The last words of the keywords that a line's number follows.
const TAKE_A_LINE: [&str; 5] = ["TO", "SUB", "RESTORE", "RUN", "LINE"];

/// Each label with its `@`, and its line.
type Labels<'a> = BTreeMap<&'a [char], u32>;

fn is_plain(character: &char) -> bool {
    character.is_ascii_alphanumeric() || *character == '_'
}

fn is_allowed(character: &char) -> bool {
    character.is_ascii_graphic() && !matches!(character, ':' | '@' | '"')
}

/// The label that is defined at `at`, with its `@`.
fn definition(text: &[char], at: usize, edition: Edition) -> Option<&[char]> {
    let end = skip(text, at + 1, if edition.is_current() { is_allowed } else { is_plain });
    (text.get(at) == Some(&'@') && text.get(end) == Some(&':')).then(|| &text[at..end])
}

/// The line of the longest label that stands at `at`, and the index past it.
fn reference(text: &[char], at: usize, labels: &Labels) -> Option<(u32, usize)> {
    let last = skip(text, at + 1, is_allowed);
    let ends = (at + 1..=last).filter(|&end| !text.get(end).is_some_and(is_plain));
    ends.take(MOST_SIGNS).filter_map(|end| Some((*labels.get(&text[at..end])?, end))).last()
}

/// The rows of each line.
fn lines<'a>(text: &'a [char], rows: &'a [Row], edition: Edition) -> Vec<&'a [Row]> {
    if edition.is_current() { continued(text, rows).collect() } else { rows.chunks(1).collect() }
}

/// Whether a label is defined. If there are numbered lines too, something must also go to it, since a row
/// of wrapped machine code can look like a label.
pub fn are_used(text: &[char], edition: Edition) -> bool {
    let rows = rows(text);
    let firsts: Vec<Row> = lines(text, &rows, edition).iter().map(|rows| rows[0]).collect();
    let labels: Labels = firsts.iter().filter_map(|row| Some((definition(text, row.first, edition)?, 0))).collect();
    let jumps_to_one = |at: usize| {
        let before = trimmed_len(&text[..at]);
        let ends_with = |word: &&str| keyword::matches(text, before.saturating_sub(word.len()), word) == Some(before);
        TAKE_A_LINE.iter().any(ends_with) && reference(text, at, &labels).is_some_and(|found| found.1 > at + 1)
    };
    let is_mixed = || edition.is_current() && (0..text.len()).any(|at| text[at] == '@' && jumps_to_one(at));
    !labels.is_empty() && (!firsts.iter().any(|row| row.is_like_basic(text)) || is_mixed())
}

/// The text with numbers in place of labels, if it has labels. A line that has a number keeps it.
pub fn number_rows(text: &Text, step: u32, edition: Edition, notes: &mut Notes) -> Option<Text> {
    if !are_used(&text.chars, edition) {
        return None;
    }
    let rows = rows(&text.chars);
    let lines: Vec<Text> = lines(&text.chars, &rows, edition).iter().map(|rows| joined(text, rows, false)).collect();
    let (mut labels, mut waiting, mut statements, mut next) = (Labels::new(), Vec::new(), Vec::new(), FIRST);
    let mut settle = |waiting: &mut Vec<_>, number, notes: &mut Notes| {
        for (name, offset) in waiting.drain(..) {
            if labels.contains_key(name) && edition.is_current() {
                notes.error(offset, &format!("The label {:.40} is on an earlier line too.", String::from_iter(name)));
            }
            labels.entry(name).or_insert(number);
        }
    };
    for line in &lines {
        let (chars, mut start) = (&line.chars[..], 0);
        if let Some(name) = definition(chars, 0, edition) {
            waiting.push((name, line.offset(0)));
            start = skip_spaces(chars, name.len() + 1);
        }
        if chars.get(start).is_some_and(|&first| first != '#') {
            let is_numbered =
                edition.is_current() && Row { start, first: start, end: chars.len() }.is_like_basic(chars);
            let (number, past) = integer(chars, start, 10).filter(|_| is_numbered).unwrap_or((next, start));
            settle(&mut waiting, number, notes);
            statements.push((number, line, past));
            next = number.saturating_add(step);
        }
    }
    settle(&mut waiting, next, notes);

    let mut numbered = Text::default();
    for (number, line, start) in statements {
        numbered.push_str(&format!("{number} "), line.offset(start));
        resolve(line, start, &labels, edition, &mut numbered, notes);
        numbered.push('\n', line.offset(line.chars.len()));
    }
    Some(numbered)
}

/// Copies a line from `at`. As in zmakebas, a label counts in a string, for the sake of VAL, but not in a REM.
fn resolve(line: &Text, mut at: usize, labels: &Labels, edition: Edition, numbered: &mut Text, notes: &mut Notes) {
    let (chars, mut scanner, mut scanned) = (&line.chars[..], Scanner::default(), at);
    while at < chars.len() {
        while scanned < at {
            scanned = scanner.step(chars, scanned).0;
        }
        if chars[at] == '@' && !(edition.is_current() && scanner.zone == Zone::Rem) {
            if let Some((number, end)) = reference(chars, at, labels) {
                numbered.push_str(&number.to_string(), line.offset(at));
                at = end;
                continue;
            }
            let name = String::from_iter(&chars[at..skip(chars, at + 1, is_plain)]);
            if !(edition.is_current() && scanner.zone == Zone::String) {
                notes.error(line.offset(at), &format!("No line has the label {name:.40}."));
            } else if name.len() > 1 {
                notes.warn(line.offset(at), &format!("No line has the label {name:.40}, so it was taken as text."));
            }
        }
        let next = chars.len().min(at + 1 + usize::from(chars[at] == '\\'));
        numbered.append(line, at, next);
        at = next;
    }
}
