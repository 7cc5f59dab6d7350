//! The rows that BASin puts above a program: `Check`, `Auto` and one `Var` for each saved variable.

use super::variable;
use crate::diagnostic::Notes;
use crate::scan::{Row, continued, joined, rows};
use crate::text::{Text, integer, skip, skip_spaces, trimmed_len};

/// Where nobody chose a line, BASin may write the two spaces that a blank tape header has in its place.
const UNSET: u32 = 0x2020;

enum Kind {
    /// A checksum of the text, which any edit spoils. BASin itself loads the file all the same.
    Check,
    Auto(u32),
    Var,
}

/// Below a line of BASIC a row could be the wrapped end of it, so there it counts only as BASin itself spells it.
fn kind(text: &[char], row: Row, is_below_basic: bool) -> Option<Kind> {
    let text = &text[row.first..row.first + trimmed_len(&text[row.first..row.end])];
    let end = skip(text, 0, char::is_ascii_alphabetic);
    let word = String::from_iter(&text[..end]);
    let is = |wanted: &str| word == wanted || !is_below_basic && word.eq_ignore_ascii_case(wanted);
    let value = skip_spaces(text, end);
    let whole = |radix| integer(text, value, radix).filter(|found| found.1 == text.len());
    let past_name = skip(text, value, |&c| c != ':' && c != ' ');
    if is("Check") && text.len() == value + 8 {
        whole(16).map(|_| Kind::Check)
    } else if is("Auto") {
        whole(10).map(|found| Kind::Auto(found.0))
    } else {
        let has_name = value > end && past_name > value && text.get(skip_spaces(text, past_name)) == Some(&':');
        (is("Var") && has_name && text.contains(&'=')).then_some(Kind::Var)
    }
}

/// Whether a row below some BASIC is part of a header.
pub fn is_row(text: &[char], row: Row) -> bool {
    kind(text, row, true).is_some()
}

/// Each entry, with the rows that it is continued on.
fn entries(text: &[char]) -> Vec<(Kind, Vec<Row>)> {
    let (rows, mut is_below_basic) = (rows(text), false);
    let entry = |rows: &[Row]| {
        is_below_basic |= rows[0].is_basic(text);
        Some((kind(text, rows[0], is_below_basic)?, rows.to_vec()))
    };
    continued(text, &rows).filter_map(entry).collect()
}

/// The text with empty rows in place of any header, so that every other character stays where it was.
pub fn blanked(text: &Text) -> Text {
    let mut rest = text.part(0, text.chars.len());
    for (_, rows) in entries(&text.chars) {
        rest.chars[rows[0].start..rows[rows.len() - 1].end].fill('\n');
    }
    rest
}

pub struct Header {
    /// Where it begins in the text as given.
    pub offset: usize,
    /// The `Auto` row's line, and its offset.
    auto: Option<(u32, usize)>,
    /// The variables area.
    pub variables: Vec<u8>,
}

impl Header {
    pub fn read(text: &Text, notes: &mut Notes) -> Option<Self> {
        let entries = entries(&text.chars);
        let mut header = Self { offset: text.offset(entries.first()?.1[0].first), auto: None, variables: Vec::new() };
        for (kind, rows) in entries {
            match kind {
                Kind::Check => {}
                Kind::Auto(line) => header.auto = Some((line, text.offset(rows[0].first))),
                Kind::Var => header.variables.extend(variable::read(&joined(text, &rows, true), notes)),
            }
        }
        Some(header)
    }

    /// The line to start from, given the numbers that the program has.
    pub fn autostart(&self, numbers: &[u32], notes: &mut Notes) -> Option<u16> {
        let (line, offset) = self.auto.filter(|auto| auto.0 != UNSET || numbers.contains(&UNSET))?;
        if numbers.iter().all(|&number| number < line) {
            notes.warn(offset, &format!("The program ends before line {line}, so this row was left out."));
            return None;
        }
        line.try_into().ok()
    }
}
