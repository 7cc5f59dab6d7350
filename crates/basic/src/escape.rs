//! The ways in which listings write bytes that are not plain text.

use super::charset::{FIRST_UDG, INVERSE, LAST_UDG, QUOTE_IMAGE, from_char, quarters, text_char};
use super::notation::{Braces, Notation};
use super::number::decimal;
use super::scan::LONGEST_ESCAPE;
use super::text::{has_at, hex_byte, integer, skip_spaces};
use super::{Dialect, bas2tap, basin, keyword};

/// In the editor's line, a code that is not plain text stands as this character plus the code.
pub const RAW: u32 = 0xE000;
pub const TAB: u8 = 23;
/// A column of a block graphic, by top 1 + bottom 2.
const COLUMNS: [char; 4] = [' ', '\'', '.', ':'];
/// The TS1000's greys 08 to 0A and 88 to 8A, each of which ZXText2P writes twice.
const GREYS: [char; 6] = ['#', ',', '~', '@', ';', '!'];
/// Name, code and number of arguments, as zmakebas-plus writes them.
pub const CONTROLS: [(&str, u8, usize); 10] = [
    ("COMMA", 6, 0),
    ("ENTER", 13, 0),
    ("INK", 16, 1),
    ("PAPER", 17, 1),
    ("FLASH", 18, 1),
    ("BRIGHT", 19, 1),
    ("INVERSE", 20, 1),
    ("OVER", 21, 1),
    ("AT", 22, 2),
    ("TAB", TAB, 1),
];

/// What an escape stands for.
pub struct Escape {
    pub bytes: Vec<u8>,
    /// The index just past it.
    pub end: usize,
    /// Why this reading is a guess.
    pub doubt: Option<&'static str>,
}

fn certain(byte: u8, end: usize) -> Option<Escape> {
    Some(Escape { bytes: vec![byte], end, doubt: None })
}

pub fn raw_code(character: char) -> Option<u8> {
    u8::try_from(u32::from(character).checked_sub(RAW)?).ok()
}

/// Reads the code at `at` of the editor's line, if it is not plain text.
pub fn read_raw(text: &[char], at: usize, _: &Notation) -> Option<Escape> {
    certain(raw_code(text[at])?, at + 1)
}

/// What stands at `at` and is no sound escape, for a message.
pub fn as_written(text: &[char], at: usize) -> String {
    let rest = &text[at..text.len().min(at + LONGEST_ESCAPE)];
    let length = match rest {
        ['\\', '{', ..] => rest.iter().position(|&c| c == '}').map_or(2, |close| close + 1),
        ['\\', _, ..] => 2,
        _ => 1,
    };
    rest[..length].iter().collect()
}

/// Reads the escape at `at`, if there is a sound one.
pub fn read(text: &[char], at: usize, notation: &Notation) -> Option<Escape> {
    let dialect = notation.dialect;
    let zx81 = dialect.is_zx81();
    let next = text.get(at + 1).copied();
    let of_basin = || basin::escape::read(text, at).filter(|_| !zx81 && notation.edition.is_current());
    match text[at] {
        '\\' if notation.braces == Braces::Bas2tap && next != Some('{') => certain(b'\\', at + 1),
        '{' if notation.braces == Braces::Bas2tap => bas2tap::read(text, at),
        '\\' if next == Some('{') => braced(text, at + 2, notation).or_else(of_basin),
        '\\' if zx81 => zx81_backslash(text, at, notation),
        '\\' => match next.map(|next| next.to_ascii_lowercase()) {
            Some(letter @ 'a'..='u') => certain(letter as u8 - b'a' + FIRST_UDG, at + 2),
            Some('*') => certain(0x7F, at + 2),
            Some(sign @ ('\\' | '@')) => certain(sign as u8, at + 2),
            _ => block(text, at, dialect).or_else(of_basin),
        },
        '{' if notation.braces == Braces::Stripped && next.is_some_and(|next| next.is_ascii_digit()) => {
            let doubt = Some("This was read as an escape that has lost its backslash.");
            braced(text, at + 1, notation).map(|escape| Escape { doubt, ..escape })
        }
        '[' if !zx81 && has_at(text, at, "[UDG-") && has_at(text, at + 6, "]") => {
            let letter = Some(text[at + 5]).filter(|letter| matches!(letter, 'A'..='U'))?;
            certain(letter as u8 - b'A' + FIRST_UDG, at + 7)
        }
        '%' if zx81 => certain(zx81_code(next.unwrap_or(' '))? | INVERSE, text.len().min(at + 2)),
        '#' if zx81 => certain(0x0C, at + 1),
        '`' if zx81 => certain(QUOTE_IMAGE, at + 1),
        _ => None,
    }
}

fn zx81_code(character: char) -> Option<u8> {
    from_char(if character == '#' { '£' } else { character }, Dialect::Ts1000).filter(|&code| code < 0x40)
}

fn zx81_backslash(text: &[char], at: usize, notation: &Notation) -> Option<Escape> {
    let after = |distance: usize| text.get(at + distance).copied().unwrap_or('\0');
    let (first, second) = (after(1), after(2));
    if let Some(grey) = GREYS.iter().position(|&sign| notation.percent && sign == first && sign == second) {
        return certain(8 + grey as u8 % 3 + grey as u8 / 3 * INVERSE, at + 3);
    }
    let byte = hex_byte(text, at + 1);
    if let Some(byte) = byte.filter(|_| notation.percent || notation.hex_bytes) {
        return certain(byte, at + 3);
    }
    match first {
        '"' if notation.percent => certain(QUOTE_IMAGE, at + 2),
        '!' | '|' => {
            let grey = [':', '.', '\''].iter().position(|&sign| sign == second)?;
            certain(8 + grey as u8 + if first == '|' { INVERSE } else { 0 }, at + 3)
        }
        '\\' => certain(0x0C, at + 2),
        '@' => certain(0x8C, at + 2),
        ' ' | '\'' | '\0' => block(text, at, notation.dialect),
        '.' | ':' if COLUMNS.contains(&second) || notation.percent => block(text, at, notation.dialect),
        _ => {
            let doubt = "This was read as an inverse character. If it is a byte in hexadecimal, use the form \\{0x3E}.";
            let doubt = byte.filter(|_| notation.edition.is_current()).map(|_| doubt);
            certain(zx81_code(first)? | INVERSE, at + 2).map(|escape| Escape { doubt, ..escape })
        }
    }
}

/// A backslash and two columns. Pages collapse and trim spaces, so a missing column is taken as a blank one.
fn block(text: &[char], at: usize, dialect: Dialect) -> Option<Escape> {
    let column = |at: usize| COLUMNS.iter().position(|sign| text.get(at) == Some(sign));
    let (left, right) = (column(at + 1), column(at + 2));
    let (left, right, length) = match (left, right) {
        (Some(left), Some(right)) => (left, right, 3),
        (Some(0), None) => (0, 0, 2),
        (Some(left), None) if at + 2 == text.len() => (left, 0, 2),
        (None, _) if at + 1 == text.len() => (0, 0, 1),
        _ => return None,
    };
    let wanted = (right & 1 | (left & 1) << 1 | (right & 2) << 1 | (left & 2) << 2) as u8;
    let code = (0..FIRST_UDG).find(|&code| quarters(code, dialect) == Some(wanted))?;
    let doubt = (length < 3).then_some("This block graphic has lost a space. Other spaces may have been lost too.");
    Some(Escape { bytes: vec![code], end: at + length, doubt })
}

/// What is inside `\{` and `}`, from `at`.
fn braced(text: &[char], at: usize, notation: &Notation) -> Option<Escape> {
    let dialect = notation.dialect;
    let close = at + text[at..].iter().take(LONGEST_ESCAPE - 2).position(|&c| c == '}')?;
    let inside = &text[at..close];
    let mut bytes = Vec::new();
    let mut at = 0;
    if let Some(value) = keyword::matches(inside, 0, "NUMBER ") {
        bytes.push(dialect.number_mark());
        if let Some(digits) = keyword::matches(inside, value, "0X") {
            for index in 0..5 {
                bytes.push(hex_byte(inside, digits + index * 2)?);
            }
            at = digits + 10;
        } else {
            let literal = decimal(inside, value, dialect, notation.rounding)?;
            bytes.extend_from_slice(&literal.value?);
            at = literal.end;
        }
    } else {
        let mut arguments = 1;
        let control = CONTROLS.iter().find_map(|control| Some((control, keyword::matches(inside, 0, control.0)?)));
        if let Some((&(_, code, count), past)) = control.filter(|_| !dialect.is_zx81()) {
            bytes.push(code);
            (arguments, at) = (count, past);
        }
        for index in 0..arguments {
            at = skip_spaces(inside, if index > 0 { keyword::matches(inside, at, " ,")? } else { at });
            let (value, past) = match keyword::matches(inside, at, "0X") {
                Some(digits) => integer(inside, digits, 16)?,
                None => integer(inside, at, if has_at(inside, at, "0") { 8 } else { 10 })?,
            };
            bytes.push(u8::try_from(value).ok()?);
            at = past;
        }
        // The ROM reads two bytes after TAB.
        if matches!(bytes[..], [TAB, _]) {
            bytes.push(0);
        }
    }
    (skip_spaces(inside, at) == inside.len()).then_some(Escape { bytes, end: close + 1, doubt: None })
}

/// The escape for a graphic or inverse character, where it has a better one than its number.
pub fn write(code: u8, dialect: Dialect) -> Option<String> {
    if let Some(quarters) = quarters(code, dialect).map(usize::from) {
        let (left, right) = (quarters >> 1 & 1 | quarters >> 2 & 2, quarters & 1 | quarters >> 1 & 2);
        return Some(['\\', COLUMNS[left], COLUMNS[right]].iter().collect());
    }
    let characters: &[char] = match (dialect.is_zx81(), code) {
        (false, FIRST_UDG..=LAST_UDG) => &['\\', char::from(code - FIRST_UDG + b'a')],
        (true, 0x08..=0x0A | 0x88..=0x8A) => {
            let sign = GREYS[usize::from((code & 3) + code / INVERSE * 3)];
            &['\\', sign, sign]
        }
        (true, 0x8B..=0xBF) => &['%', text_char(code - INVERSE, dialect)?],
        _ => return None,
    };
    Some(characters.iter().collect())
}
