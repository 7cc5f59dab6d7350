//! A variable's value as text, and back.

use super::charset::{FIRST_UDG, INVERSE, LAST_UDG, QUOTE_IMAGE, from_char, quarters, text_char, to_char};
use super::number::{self, Rounding};
use super::variable_area::NUMBER;
use super::{Dialect, escape};

/// Five bytes as PRINT would show them.
pub fn number_text(bytes: &[u8], dialect: Dialect) -> String {
    number::format(number::value(bytes, dialect))
}

/// The five bytes that the ROM would make of a number with or without a sign. None if it is no number, or too big.
pub fn number_bytes(text: &str, dialect: Dialect) -> Option<[u8; NUMBER]> {
    signed_number(text, dialect, Rounding::of(dialect))
}

pub fn signed_number(text: &str, dialect: Dialect, rounding: Rounding) -> Option<[u8; NUMBER]> {
    let text = text.trim();
    let digits: Vec<char> = text.strip_prefix(['-', '−', '+']).unwrap_or(text).trim_start().chars().collect();
    let literal = number::decimal(&digits, 0, dialect, rounding)?;
    Some(match literal.value.filter(|_| literal.end == digits.len())? {
        bytes if !text.starts_with(['-', '−']) || bytes == [0; NUMBER] => bytes,
        [0, _, low, high, _] => {
            let [low, high] = u16::from_le_bytes([low, high]).wrapping_neg().to_le_bytes();
            [0, 0xFF, low, high, 0]
        }
        [exponent, a, b, c, d] => [exponent, a | 0x80, b, c, d],
    })
}

/// A string's characters. A UDG is `\a`, an inverse character `%A`, and a code with no picture `\{13}`.
pub fn string_text(codes: &[u8], dialect: Dialect) -> String {
    let mut text = String::new();
    for &code in codes {
        let is_plain = text_char(code, dialect).is_some() || quarters(code, dialect).is_some();
        if is_plain || dialect.is_zx81() && matches!(code, QUOTE_IMAGE | 0x08..=0x0A | 0x88..=0x8A) {
            text.push(to_char(code, dialect));
        } else {
            text.push_str(&escape::write(code, dialect).unwrap_or_else(|| format!("\\{{{code}}}")));
        }
    }
    text
}

/// Undoes [`string_text`], or gives the first character that the machine does not have.
pub fn string_bytes(mut text: &str, dialect: Dialect) -> Result<Vec<u8>, char> {
    let mut codes = Vec::new();
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        let plain = || Some((from_char(first, dialect)?, rest));
        let (code, after) = escaped(first, rest, dialect).or_else(plain).ok_or(first)?;
        codes.push(code);
        text = after;
    }
    Ok(codes)
}

fn escaped(first: char, rest: &str, dialect: Dialect) -> Option<(u8, &str)> {
    let second = rest.chars().next()?;
    let after = &rest[second.len_utf8()..];
    match (first, second) {
        ('\\', '{') => after.split_once('}').and_then(|(code, after)| Some((code.parse().ok()?, after))),
        ('\\', 'a'..='z') if !dialect.is_zx81() => {
            Some((second as u8 - b'a' + FIRST_UDG, after)).filter(|&(code, _)| code <= LAST_UDG)
        }
        ('%', _) if dialect.is_zx81() => Some((from_char(second, dialect)? | INVERSE, after)),
        _ => None,
    }
}
