//! The label mode of zmakebas: no line numbers, `@name:` before a line and `@name` for its number.

use super::diagnostic::Notes;
use super::scan::{Row, rows};
use super::text::{Text, skip, skip_spaces};

/// Lines are numbered as zmakebas numbers them.
const FIRST: u32 = 10;
const STEP: u32 = 2;
/// Bounds the search for a label.
const MOST_LABELS: usize = 2000;

fn past_name(text: &[char], at: usize) -> usize {
    skip(text, at + 1, |&c| c.is_ascii_alphanumeric() || c == '_')
}

/// The row's label with its `@`, and where its statement starts.
fn label(text: &[char], row: Row) -> Option<(&[char], usize)> {
    let end = past_name(text, row.first);
    let is_label = text.get(row.first) == Some(&'@') && text.get(end) == Some(&':');
    is_label.then(|| (&text[row.first..end], skip_spaces(text, end + 1)))
}

/// The text with numbers in place of labels, if it has labels and no numbered line.
pub fn number_rows(text: &Text, notes: &mut Notes) -> Option<Text> {
    let chars = &text.chars[..];
    let rows = rows(chars);
    if !rows.iter().any(|&row| label(chars, row).is_some()) || rows.iter().any(|row| row.is_like_basic(chars)) {
        return None;
    }
    let (mut labels, mut statements) = (Vec::new(), Vec::new());
    for row in rows {
        let number = FIRST + STEP * statements.len() as u32;
        let mut start = row.first;
        if let Some((name, past)) = label(chars, row).filter(|_| labels.len() < MOST_LABELS) {
            labels.push((name, number));
            start = past;
        }
        if start < row.end && chars[start] != '#' {
            statements.push((number, start, row.end));
        }
    }

    let mut numbered = Text::default();
    for (number, mut at, end) in statements {
        format!("{number} ").chars().for_each(|digit| numbered.push(digit, text.offset(at)));
        while at < end {
            let mut next = end.min(at + 1 + usize::from(chars[at] == '\\'));
            if chars[at] == '@' {
                next = past_name(chars, at);
                let found = labels.iter().find(|label| *label.0 == chars[at..next]);
                if found.is_none() {
                    notes.error(text.offset(at), "No line has this label.");
                }
                found
                    .map_or(0, |label| label.1)
                    .to_string()
                    .chars()
                    .for_each(|digit| numbered.push(digit, text.offset(at)));
            } else {
                numbered.append(text, at, next);
            }
            at = next;
        }
        numbered.push('\n', text.offset(end));
    }
    Some(numbered)
}
