//! Text to strokes: the notation of `--keys`, and plain pasted text.

use super::typist::Stroke;
use tsplay_basic::from_char;
use tsplay_machine::Model;
use tsplay_machine::devices::Keys;
use tsplay_media::error::{Error, Result};

/// An hour, in milliseconds.
const LONGEST_WAIT: u32 = 3_600_000;

const NAMED: [(&str, char); 8] = [
    ("ENTER", '\n'),
    ("SPACE", ' '),
    ("DELETE", '⌫'),
    ("LEFT", '⇦'),
    ("RIGHT", '⇨'),
    ("UP", '⇧'),
    ("DOWN", '⇩'),
    ("{", '{'),
];

pub(super) fn plain(text: &str) -> impl Iterator<Item = Stroke> {
    let mut previous = '\0';
    text.chars().filter_map(move |character| match (std::mem::replace(&mut previous, character), character) {
        ('\r', '\n') | (_, '\u{FEFF}') => None,
        (_, '\r') => Some(Stroke::Char('\n')),
        (_, '\t' | '\u{A0}') => Some(Stroke::Char(' ')),
        _ => Some(Stroke::Char(character)),
    })
}

pub(super) fn parse(mut text: &str) -> Result<Vec<Stroke>> {
    let mut strokes = Vec::new();
    while let Some((before, rest)) = text.split_once('{') {
        let Some((command, after)) = rest.split_once('}') else {
            return Err(Error::bad_input("The keys have a { with no }. Write {{} for the character itself."));
        };
        strokes.extend(plain(before));
        strokes.push(parse_command(command.trim()).ok_or_else(|| {
            Error::bad_input(format!(
                "{{{command}}} is not a key. Use ENTER, BREAK, SPACE, DELETE, LEFT, RIGHT, UP, DOWN, \
                 a chord such as CAPS+1, or WAIT with up to 3600 seconds."
            ))
        })?);
        text = after;
    }
    strokes.extend(plain(text));
    Ok(strokes)
}

fn parse_command(command: &str) -> Option<Stroke> {
    if let Some(&(_, character)) = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(command)) {
        Some(Stroke::Char(character))
    } else if command.eq_ignore_ascii_case("BREAK") {
        Some(Stroke::Break)
    } else if command.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("WAIT")) {
        milliseconds(command.get(4..)?.trim()).map(Stroke::Wait)
    } else {
        Keys::parse(command).map(Stroke::Chord)
    }
}

/// Read as a whole number, since std's parser of floats would add 14 kB to a first play.
fn milliseconds(seconds: &str) -> Option<u32> {
    let (whole, fraction) = seconds.split_once('.').unwrap_or((seconds, ""));
    let digits = [whole, fraction].concat();
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    let count = (digits + "000").get(..whole.len() + 3)?.parse().ok()?;
    (is_number && count <= LONGEST_WAIT).then_some(count)
}

/// Removes characters that the machine lacks, and names them in a warning.
pub(super) fn drop_untypable(strokes: &mut Vec<Stroke>, model: Model) -> Option<String> {
    const MOST_NAMED: usize = 60;
    let mut lacking = String::new();
    strokes.retain(|stroke| {
        let &Stroke::Char(character) = stroke else { return true };
        let known =
            from_char(character, model.dialect()).is_some() || model.board().keyboard.chord_for(character).is_some();
        let shown = if character.is_control() { char::REPLACEMENT_CHARACTER } else { character };
        if !known && !lacking.contains(shown) && lacking.len() < MOST_NAMED {
            lacking.extend([' ', shown]);
        }
        known
    });
    (!lacking.is_empty())
        .then(|| format!("The {} has no key for these, so they were left out:{lacking}", model.title()))
}
