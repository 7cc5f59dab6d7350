//! A `Var` row of BASin's header, as the bytes of the variables area.

use crate::charset::from_char;
use crate::diagnostic::Notes;
use crate::notation::Notation;
use crate::number::Rounding;
use crate::text::{Text, is_quote};
use crate::values::signed_number;
use crate::{Dialect, escape};

const DIALECT: Dialect = Dialect::Ts2068;

/// The top three bits of a variable's first byte.
const STRING: u8 = 0x40;
const NUMBER: u8 = 0x60;
const NUMBERS: u8 = 0x80;
const LONG_NAME: u8 = 0xA0;
const CHARACTERS: u8 = 0xC0;
const COUNTER: u8 = 0xE0;

/// Or else, what is wrong with the row.
type Reading<T> = Result<T, String>;

/// A row that makes no sense gives a warning and no bytes, since most programs set their own variables.
pub fn read(row: &Text, notes: &mut Notes) -> Vec<u8> {
    let text: String = row.chars.iter().skip("Var".len()).collect();
    let (name, rest) = text.split_once(':').unwrap_or_default();
    let (name, (kind, value)) = (name.trim(), rest.split_once('=').unwrap_or_default());
    let mut is_padded = false;
    let bytes = stored(name, kind.trim(), value.trim(), &mut is_padded).unwrap_or_else(|why| {
        notes.warn(row.offset(0), &format!("The variable {name:.20} was left out, since {why}."));
        Vec::new()
    });
    if is_padded {
        notes.warn(row.offset(0), &format!("The text is too short for the array {name}, so spaces were added."));
    }
    bytes
}

fn stored(name: &str, kind: &str, value: &str, is_padded: &mut bool) -> Reading<Vec<u8>> {
    let (kind, sizes) = kind.split_once('(').unwrap_or((kind, ""));
    let name = name.strip_suffix('$').unwrap_or(name).to_ascii_lowercase().into_bytes();
    if !name.first().is_some_and(u8::is_ascii_lowercase) || !name.iter().all(u8::is_ascii_alphanumeric) {
        return Err("its name is not a letter followed by letters and digits".into());
    }
    let (mark, body) = match &kind.trim().to_ascii_lowercase()[..] {
        "num" if name.len() > 1 => {
            let mut rest = name[1..].to_vec();
            rest[name.len() - 2] |= 0x80;
            (LONG_NAME, [rest, number(value)?.into()].concat())
        }
        "num" => (NUMBER, number(value)?.into()),
        "numfor" => (COUNTER, counter(value)?),
        "str" => (STRING, with_length(&string(value)?)?),
        "numarray" => {
            let (dimensions, count) = dimensions(sizes)?;
            let numbers = value.split(',').map(number).collect::<Reading<Vec<_>>>()?;
            if numbers.len() != count {
                return Err(format!("it has {} values for {count} places", numbers.len()));
            }
            (NUMBERS, with_length(&[dimensions, numbers.concat()].concat())?)
        }
        "strarray" => {
            let (dimensions, count) = dimensions(sizes)?;
            let mut characters = characters(value, count)?;
            *is_padded = characters.len() < count;
            characters.resize(count, b' ');
            (CHARACTERS, with_length(&[dimensions, characters].concat())?)
        }
        _ => return Err(format!("\"{kind:.20}\" is not Num, NumFOR, NumArray, Str or StrArray")),
    };
    if name.len() > 1 && mark != LONG_NAME {
        return Err("only a number can have a name of more than one letter".into());
    }
    Ok([vec![mark | name[0] & 0x1F], body].concat())
}

/// The digits were printed from the stored value, and were never typed, so the ROM's arithmetic has no part in it.
fn number(text: &str) -> Reading<[u8; 5]> {
    signed_number(text, DIALECT, Rounding::Nearest).ok_or_else(|| format!("\"{:.20}\" is not a number", text.trim()))
}

fn counter(value: &str) -> Reading<Vec<u8>> {
    let wrong = || "it needs a value, a limit, a step, a line and a statement".to_owned();
    let [value, limit, step, line, statement] = value.split(',').collect::<Vec<_>>()[..] else { return Err(wrong()) };
    let (line, statement) = line.trim().parse::<u16>().ok().zip(statement.trim().parse().ok()).ok_or_else(wrong)?;
    Ok([&number(value)?[..], &number(limit)?, &number(step)?, &line.to_le_bytes(), &[statement]].concat())
}

/// The bytes that give an array's shape, and how many elements it has.
fn dimensions(sizes: &str) -> Reading<(Vec<u8>, usize)> {
    let read = || {
        let size = |size: &str| size.trim().parse().ok().filter(|&size| size > 0);
        let sizes: Vec<u16> = sizes.strip_suffix(')')?.split(',').map(size).collect::<Option<_>>()?;
        let count = sizes.iter().try_fold(1u16, |count, &size| count.checked_mul(size))?;
        let shape = [sizes.len().try_into().ok()?].into_iter().chain(sizes.iter().flat_map(|size| size.to_le_bytes()));
        Some((shape.collect(), count.into()))
    };
    read().ok_or_else(|| "no array can have those dimensions".into())
}

fn with_length(body: &[u8]) -> Reading<Vec<u8>> {
    let length = u16::try_from(body.len()).map_err(|_| "it is longer than 64K")?;
    Ok([&length.to_le_bytes(), body].concat())
}

/// BASin writes an array as one string, and also reads it as several with commas between them.
fn characters(value: &str, count: usize) -> Reading<Vec<u8>> {
    let mut characters = string(value)?;
    if characters.len() > count {
        characters = string(&value.replace("\", \"", "").replace("\",\"", ""))?;
    }
    if characters.len() > count {
        return Err(format!("it has {} characters for {count} places", characters.len()));
    }
    Ok(characters)
}

/// All that is between the first quote and the last. BASin does not double those within.
fn string(value: &str) -> Reading<Vec<u8>> {
    let inside = value.strip_prefix(is_quote).and_then(|value| value.strip_suffix(is_quote));
    let text: Vec<char> = inside.ok_or("its text is not in quotes")?.chars().collect();
    let (notation, mut bytes, mut at) = (Notation::plain(DIALECT), Vec::new(), 0);
    while let Some(&character) = text.get(at) {
        if let Some(escape) = escape::read(&text, at, &notation) {
            bytes.extend(escape.bytes);
            at = escape.end;
        } else {
            let code = from_char(character, DIALECT).filter(|_| character != '\\');
            bytes.push(code.ok_or_else(|| format!("\"{}\" in its text is unknown", escape::as_written(&text, at)))?);
            at += 1;
        }
    }
    Ok(bytes)
}
