//! The sequences in braces that bas2tap reads. Nothing marks them as escapes, so the listing as a whole must show it.

use super::escape::{self, CONTROLS, Escape};
use super::layout::SourceLine;
use super::notation::Notation;
use super::scan::{LONGEST_ESCAPE, Scanner, Zone};
use super::text::{has_at, hex_byte, search};
use super::{Dialect, charset, keyword};

const FIRST_BLOCK: u8 = 0x80;

/// How likely it is that a sequence is not just text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    /// Such as `{+3}` or `{INK 2}`.
    Telling,
    /// A UDG, or a byte whose digits are not both decimal.
    Possible,
    /// Such as `{16}`, which may also be a decimal escape that has lost its backslash.
    Slight,
}

/// Reads the sequence at `at`.
pub fn read(text: &[char], at: usize) -> Option<Escape> {
    sequence(text, at).map(|found| found.0)
}

fn sequence(text: &[char], at: usize) -> Option<(Escape, Weight)> {
    let rest = text[at..].strip_prefix(&['{'])?;
    let inside = &rest[..rest.iter().take(LONGEST_ESCAPE).position(|&c| c == '}')?];
    let capitals: Vec<char> = inside.iter().map(char::to_ascii_uppercase).collect();
    let (bytes, weight) = match capitals[..] {
        // The digit is the key, and the plus is CAPS SHIFT, which inverts the block.
        [sign @ ('-' | '+'), key @ '1'..='8'] => {
            (vec![FIRST_BLOCK + ((key as u8 & 7) ^ if sign == '+' { 15 } else { 0 })], Weight::Telling)
        }
        [letter @ 'A'..='U'] => (vec![letter as u8 - b'A' + charset::FIRST_UDG], Weight::Possible),
        ['(', 'C', ')'] => (vec![0x7F], Weight::Telling),
        ['C', 'O', 'D', 'E'] => (vec![keyword::CODE], Weight::Possible),
        ['C', 'A', 'T'] => (vec![keyword::CAT], Weight::Possible),
        [high, low] => {
            let byte = hex_byte(&capitals, 0)?;
            let weight = match (high.is_ascii_digit(), low.is_ascii_digit()) {
                (true, true) if high != '0' => Weight::Slight,
                (false, false) => Weight::Possible,
                _ if matches!(byte, b' '..=b'~') => Weight::Possible,
                _ => Weight::Telling,
            };
            (vec![byte], weight)
        }
        _ => (control(&capitals.iter().collect::<String>())?, Weight::Telling),
    };
    Some((Escape { bytes, end: at + inside.len() + 2, doubt: None }, weight))
}

fn control(inside: &str) -> Option<Vec<u8>> {
    let (code, arguments) = CONTROLS.iter().find_map(|control| Some((control.1, inside.strip_prefix(control.0)?)))?;
    let mut bytes = vec![code];
    for argument in arguments.split(',') {
        bytes.push(argument.trim().parse().ok()?);
    }
    if let [escape::TAB, _] = bytes[..] {
        bytes.push(0);
    }
    (bytes.len() == 1 + charset::parameters(code, Dialect::Ts2068)).then_some(bytes)
}

/// What a listing's braces seem to be, with the offset of the first sequence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guess {
    Sequences(usize),
    /// They could be sequences, but nothing else shows it.
    Unsure(usize),
    Text,
}

/// They are sequences if something tells of it, and if they outnumber both other braces and zmakebas's escapes.
pub fn guess(lines: &[SourceLine]) -> Guess {
    let zmakebas = Notation::plain(Dialect::Ts2068);
    let (mut first, mut sequences, mut others) = (None, 0, 0);
    let (mut is_told, mut has_udg, mut defines_udg) = (false, false, false);
    for line in lines {
        let text = &line.body.chars[..];
        let (mut scanner, mut at, mut last_end) = (Scanner::default(), 0, None);
        defines_udg |= ["65368", "23675"].iter().any(|address| search(text, 0, address).is_some());
        while at < text.len() {
            if let Some((found, weight)) = sequence(text, at) {
                let is_measured = at > 0 && text[at - 1] == '"' && has_at(text, found.end, "\"") && {
                    let before = &text[at.saturating_sub(" CODE \"".len())..at];
                    (0..before.len()).any(|from| keyword::matches(before, from, "CODE \"").is_some())
                };
                if weight != Weight::Slight {
                    first = first.or(Some(line.body.offset(at)));
                    is_told |= weight == Weight::Telling || last_end == Some(at) || is_measured;
                }
                has_udg |= found.end == at + "{A}".len();
                (sequences, at, last_end) = (sequences + 1, found.end, Some(found.end));
                continue;
            }
            if has_at(text, at, "\\{") {
                return Guess::Text;
            }
            defines_udg |= keyword::matches(text, at, "USR \"").is_some();
            others += usize::from(match text[at] {
                '{' => matches!(scanner.zone, Zone::String | Zone::Rem),
                '\\' => escape::read(text, at, &zmakebas).is_some_and(|found| found.bytes[0] >= charset::FIRST_UDG),
                _ => false,
            });
            at = scanner.step(text, at).0;
        }
    }
    match first.filter(|_| sequences > others) {
        Some(offset) if is_told || has_udg && defines_udg => Guess::Sequences(offset),
        Some(offset) => Guess::Unsure(offset),
        None => Guess::Text,
    }
}
