//! A quick look at text that is not yet tokenised: what is code, string or REM, and where lines begin.

use super::keyword::{self, Found};
use super::text::{Text, has_at, integer, is_quote, skip, skip_spaces, trimmed_len};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Zone {
    /// Where a statement's keyword is due.
    #[default]
    Start,
    Code,
    String,
    Rem,
}

/// Follows a line from just after its number.
#[derive(Default)]
pub struct Scanner {
    pub zone: Zone,
    /// `%"` is an inverse quote, which ends no string.
    pub zx81: bool,
}

impl Scanner {
    /// Moves past one character, escape or keyword. Gives the next index, and the keyword if it began a statement.
    pub fn step(&mut self, text: &[char], at: usize) -> (usize, Option<Found>) {
        let character = text[at];
        if character == '\\' || (character == '%' && self.zx81) {
            return (past_escape(text, at), None);
        }
        match self.zone {
            Zone::Rem => {}
            Zone::String if is_quote(character) => self.zone = Zone::Code,
            Zone::String => {}
            _ if character == ' ' => {}
            _ if character == ':' => self.zone = Zone::Start,
            _ if is_quote(character) => self.zone = Zone::String,
            Zone::Start => {
                let found = keyword::find(text, at).filter(|found| keyword::is_statement(found.word));
                self.zone = if found.is_some_and(|found| found.word == keyword::REM) { Zone::Rem } else { Zone::Code };
                return (found.map_or(at + 1, |found| found.end), found);
            }
            Zone::Code if character.is_ascii_alphabetic() => {
                if let Some(end) = keyword::matches(text, at, "THEN") {
                    self.zone = Zone::Start;
                    return (end, None);
                }
                return (skip(text, at, char::is_ascii_alphabetic), None);
            }
            Zone::Code => {}
        }
        (at + 1, None)
    }
}

/// The longest that a `\{...}` can be.
pub const LONGEST_ESCAPE: usize = 32;

fn past_escape(text: &[char], at: usize) -> usize {
    let closing = || text[at..].iter().take(LONGEST_ESCAPE).position(|&c| c == '}');
    let length = if has_at(text, at, "\\{") { closing().unwrap_or(1) + 1 } else { 2 };
    text.len().min(at + length)
}

/// Colour codes may come before a line's first keyword. The bound keeps the search for lines linear.
const MOST_LEADING_CODES: usize = 32;

/// A line number with a statement after it.
#[derive(Clone, Copy)]
pub struct LineStart {
    pub at: usize,
    pub number: u32,
    /// Whether the statement's keyword is in capitals.
    pub capitals: bool,
}

/// Whether a line begins at `at`. In valid BASIC a statement's keyword never follows a number, so outside strings
/// and REMs this is certain.
pub fn line_start(text: &[char], at: usize) -> Option<LineStart> {
    let (number, past) = integer(text, at, 10)?;
    let mut first = skip_spaces(text, past);
    for _ in 0..MOST_LEADING_CODES {
        if !has_at(text, first, "\\{") {
            break;
        }
        first = skip_spaces(text, past_escape(text, first));
    }
    let capitals = match keyword::find_whole(text, first) {
        Some(found) => keyword::is_statement(found.word).then_some(found.capitals)?,
        // Some listers print ON ERR, SOUND and RESET as the characters that share their codes.
        None => {
            let sign = matches!(text.get(first), Some('{' | '}')) || has_at(text, first, "\\*");
            (sign && first > past).then_some(true)?
        }
    };
    Some(LineStart { at, number, capitals })
}

/// Every line start that follows a space, with no regard to strings and REMs.
pub fn inner_starts(text: &[char]) -> Vec<LineStart> {
    (1..text.len()).filter(|&at| text[at - 1] == ' ').filter_map(|at| line_start(text, at)).collect()
}

/// A line of the text, as indexes.
#[derive(Clone, Copy)]
pub struct Row {
    pub start: usize,
    /// Its first character that is not a space, or its end.
    pub first: usize,
    pub end: usize,
}

pub fn rows(text: &[char]) -> Vec<Row> {
    let (mut rows, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let end = skip(text, start, |&c| c != '\n');
        rows.push(Row { start, first: skip_spaces(text, start), end });
        start = end + 1;
    }
    rows
}

/// The rows in groups, each of which a final backslash joins into one. A comment is never continued.
pub fn continued<'a>(text: &'a [char], mut rows: &'a [Row]) -> impl Iterator<Item = &'a [Row]> {
    std::iter::from_fn(move || {
        let is_comment = text.get(rows.first()?.first) == Some(&'#');
        let goes_on = |pair: &[Row]| !is_comment && pair[0].final_backslash(text).is_some() && !pair[1].is_basic(text);
        rows.split_off(..1 + rows.windows(2).take_while(|pair| goes_on(pair)).count())
    })
}

/// Such a group as one row. zmakebas keeps the indent of a later row, and BASin drops it.
pub fn joined(text: &Text, rows: &[Row], drops_indents: bool) -> Text {
    let mut line = Text::default();
    for (index, row) in rows.iter().enumerate() {
        let end = row.final_backslash(&text.chars).filter(|_| index + 1 < rows.len()).unwrap_or(row.end);
        line.append(text, if index == 0 || drops_indents { row.first } else { row.start }, end);
    }
    line
}

impl Row {
    /// Where it ends in a backslash that is not half of `\\`. Spaces may follow, but not in a REM, where they could
    /// be a block graphic.
    fn final_backslash(self, text: &[char]) -> Option<usize> {
        let row = &text[self.first..self.end];
        let length = trimmed_len(row);
        let is_odd = row[..length].iter().rev().take_while(|&&c| c == '\\').count() % 2 == 1;
        let has_rem = || (0..length).any(|at| keyword::matches(row, at, "REM").is_some());
        (is_odd && (length == row.len() || !has_rem())).then(|| self.first + length - 1)
    }

    pub fn is_blank(self) -> bool {
        self.first == self.end
    }

    /// Whether it surely begins a BASIC line.
    pub fn is_basic(self, text: &[char]) -> bool {
        line_start(text, self.first).is_some()
    }

    /// Whether it is meant as a BASIC line, though it may be a faulty one.
    pub fn is_like_basic(self, text: &[char]) -> bool {
        let Some((_, past)) = integer(text, self.first, 10) else { return false };
        let body = &text[skip_spaces(text, past)..self.end];
        self.is_basic(text)
            || body.first().is_some_and(|first| matches!(first, '\\' | ':'))
            || (body.first().is_some_and(char::is_ascii_alphabetic) && body.iter().any(|&c| c == '=' || is_quote(c)))
    }
}
