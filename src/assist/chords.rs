//! Which keys make a character.

use crate::devices::Keys;
use crate::machine::Model;

/// Each sign, then the key that gives it with SYMBOL SHIFT on a 2068.
const TS2068_SIGNS: &str = "!1@2#3$4%5&6'7(8)9_0<R>T;O\"P^H↑H-J+K=L:Z£X?C/V*B,N.M";
/// The same with SHIFT on a TS1000, whose comma is on its full stop.
const TS1000_SIGNS: &str = ":Z;X?C/V\"P)O(I$U=L+K-J>M<N*B";
/// The cursor keys and DELETE, which are CAPS SHIFT with a digit on both.
const EDITING: &str = "⇦5⇩6⇧7⇨8⌫0";

fn key_after(table: &str, character: char) -> Option<Keys> {
    let mut pairs = table.chars();
    std::iter::from_fn(|| pairs.next().zip(pairs.next()))
        .find(|pair| pair.0 == character)
        .and_then(|pair| Keys::bearing(pair.1))
}

/// The keys for which INKEY$ gives this character. Some, such as brackets, can be had only in the editor.
pub(super) fn chord_for(character: char, model: Model) -> Option<Keys> {
    let ts1000 = model.is_ts1000();
    let (signs, shift) = if ts1000 { (TS1000_SIGNS, Keys::CAPS) } else { (TS2068_SIGNS, Keys::SYMBOL) };
    match character {
        '\n' => Some(Keys::ENTER),
        ' ' => Some(Keys::SPACE),
        '.' if ts1000 => Some(Keys::SYMBOL),
        ',' if ts1000 => Some(Keys::CAPS | Keys::SYMBOL),
        '£' if ts1000 => Some(Keys::CAPS | Keys::SPACE),
        'A'..='Z' if !ts1000 => Some(Keys::CAPS | Keys::bearing(character)?),
        _ => Keys::bearing(character)
            .or_else(|| Some(shift | key_after(signs, character)?))
            .or_else(|| Some(Keys::CAPS | key_after(EDITING, character)?)),
    }
}

/// The keys that stop a program.
pub(super) fn break_chord(model: Model) -> Keys {
    if model.is_ts1000() { Keys::SPACE } else { Keys::CAPS | Keys::SPACE }
}
