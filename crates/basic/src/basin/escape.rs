//! The escapes that BASin adds to those of zmakebas.

use crate::escape::Escape;
use crate::text::integer;

/// The letters of the codes 16 to 23: INK, PAPER, FLASH, BRIGHT, inverse video, OVER, AT and TAB.
const CONTROLS: &str = "ipfbvoat";
const FIRST_CONTROL: u8 = 16;

/// Reads `\#065`, `` \` `` or a group of controls such as `\{i2p7vi}`.
pub fn read(text: &[char], at: usize) -> Option<Escape> {
    let (bytes, end) = match text.get(at..)? {
        ['\\', '`' | '£', ..] => (vec![0x60], at + 2),
        ['\\', '#', ..] => {
            let (code, end) = byte(text.get(..at + 5)?, at + 2).filter(|found| found.1 == at + 5)?;
            (vec![code], end)
        }
        ['\\', '{', ..] => controls(text, at + 2)?,
        _ => return None,
    };
    Some(Escape { bytes, end, doubt: None })
}

fn byte(text: &[char], at: usize) -> Option<(u8, usize)> {
    let (value, end) = integer(text, at, 10)?;
    Some((value.try_into().ok()?, end))
}

/// TAB gets only the first of its two bytes, since BASin writes the second as whatever character it is.
fn controls(text: &[char], mut at: usize) -> Option<(Vec<u8>, usize)> {
    let mut bytes = Vec::new();
    while bytes.is_empty() || *text.get(at)? != '}' {
        let letter = text.get(at)?.to_ascii_lowercase();
        let (value, past) = match (letter, text.get(at + 1)?.to_ascii_lowercase()) {
            ('v', 'n') => (0, at + 2),
            ('v', 'i') => (1, at + 2),
            ('a' | 't', _) => byte(text, at + 1)?,
            (_, digit) => (digit.to_digit(10)? as u8, at + 2),
        };
        bytes.extend([FIRST_CONTROL + CONTROLS.find(letter)? as u8, value]);
        at = past;
        if letter == 'a' {
            let (column, past) = byte(text, at + 1).filter(|_| text[at] == ',')?;
            bytes.push(column);
            at = past;
        }
    }
    Some((bytes, at + 1))
}
