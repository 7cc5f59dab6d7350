//! Numbers that are written in an unusual way: with spaces in them, or as BASin's hexadecimal and binary.

use super::diagnostic::Notes;
use super::scan::{Scanner, Zone};
use super::text::{Text, integer, skip, skip_spaces};
use super::{basin, keyword};

/// A line with each number in its usual form.
pub fn tidied(line: &Text, zx81: bool, notes: &mut Notes) -> Text {
    let chars = &line.chars[..];
    let (mut tidy, mut scanner, mut at) = (Text::default(), Scanner { zone: Zone::Start, zx81 }, 0);
    let mut copied = 0;
    while at < chars.len() {
        let is_free = scanner.zone == Zone::Code && !chars[at - 1].is_ascii_alphanumeric();
        if let Some((plain, end)) = is_free.then(|| number(chars, at, zx81)).flatten() {
            if plain.chars().eq(chars[at..end].iter().copied()) {
                at = end;
                continue;
            }
            tidy.append(line, copied, at);
            if plain.len() < end - at && matches!(chars[at], '0'..='9' | '.') && chars[at..end].contains(&' ') {
                notes.warn(
                    line.offset(at),
                    &format!("This was read as the one number {plain:.20}, as the ROM reads it."),
                );
            }
            let mut offsets = (at..end).filter(|&at| chars[at] != ' ').map(|at| line.offset(at));
            plain.chars().for_each(|c| tidy.push(c, offsets.next().unwrap_or(line.offset(end - 1))));
            (at, copied) = (end, end);
        } else {
            let escape = basin::escape::read(chars, at).filter(|_| !zx81);
            at = escape.map_or_else(|| scanner.step(chars, at).0, |escape| escape.end);
        }
    }
    tidy.append(line, copied, chars.len());
    tidy
}

/// The usual form of the number at `at`, and the index past it.
fn number(text: &[char], at: usize, zx81: bool) -> Option<(String, usize)> {
    let squeezed = |from: usize, end: usize| text[from..end].iter().filter(|&&c| c != ' ').collect::<String>();
    if !zx81 {
        let after_bin = keyword::matches(text, at, "BIN ");
        if let Some((value, end)) = hexadecimal(text, after_bin.unwrap_or(at)) {
            return Some((value.to_string(), end));
        }
        if let Some(bits) = after_bin.or((text[at] == '%').then_some(at + 1)) {
            let end = spaced(text, bits, |c| matches!(c, '0' | '1'));
            // With no space after it, BIN may be the start of a name.
            let gap = if after_bin.is_none() || text[bits - 1] == ' ' { " " } else { "" };
            let word = if after_bin.is_some() { squeezed(at, bits) } else { "BIN".into() };
            return (end > bits).then(|| (format!("{word}{gap}{}", squeezed(bits, end)), end));
        }
    }
    let end = decimal_end(text, at, zx81)?;
    Some((squeezed(at, end), end))
}

/// `0x1F` or `$1F`.
fn hexadecimal(text: &[char], at: usize) -> Option<(u32, usize)> {
    let digits = match text[at..] {
        ['0', 'x' | 'X', ..] => at + 2,
        ['$', '0'..='9', ..] => at + 1,
        _ => return None,
    };
    integer(text, digits, 16).filter(|found| found.0 < u32::MAX)
}

/// The index past the last of some digits that may have spaces before and among them.
fn spaced(text: &[char], mut at: usize, is_digit: fn(&char) -> bool) -> usize {
    while text.get(skip_spaces(text, at)).is_some_and(is_digit) {
        at = skip_spaces(text, at) + 1;
    }
    at
}

/// The TS1000 passes over any space. So does the 2068, except after a digit of the whole part or the exponent.
fn decimal_end(text: &[char], at: usize, zx81: bool) -> Option<usize> {
    let past_spaces = |at, passes: bool| if passes { skip_spaces(text, at) } else { at };
    let whole = |at| if zx81 { spaced(text, at, char::is_ascii_digit) } else { skip(text, at, char::is_ascii_digit) };
    let mut end = matches!(text[at], '0'..='9' | '.').then(|| whole(at))?;
    let point = past_spaces(end, zx81);
    let has_point = text.get(point) == Some(&'.');
    if has_point {
        end = spaced(text, point + 1, char::is_ascii_digit);
    }
    let letter = past_spaces(end, zx81 || has_point);
    if matches!(text.get(letter), Some('e' | 'E')) {
        let sign = skip_spaces(text, letter + 1);
        let digits = skip_spaces(text, sign + usize::from(matches!(text.get(sign), Some('+' | '-'))));
        if text.get(digits).is_some_and(char::is_ascii_digit) {
            end = whole(digits);
        }
    }
    Some(end)
}
