//! A program as the machine holds it, and a walk through its lines and what is in them.

use super::charset::{is_skipped, parameters, text_char};
use super::{Diagnostic, Dialect, keyword, number};

/// The ROM takes a higher number for the start of whatever follows the program.
pub const LAST_LINE: u16 = 0x3FFF;

/// What a listing compiles to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// The machine that it is for.
    pub dialect: Dialect,
    /// The program area.
    pub lines: Vec<u8>,
    /// The variables area, without the 80 that ends it.
    pub variables: Vec<u8>,
    /// From a `# name:` line or a page's title. It may be longer than a tape allows.
    pub name: Option<String>,
    /// The line that it should start from, where the listing says.
    pub autostart: Option<u16>,
    /// What was guessed, or is likely to have been lost.
    pub warnings: Vec<Diagnostic>,
}

impl Program {
    /// A program with no name and no line to start from.
    pub fn bare(dialect: Dialect, lines: &[u8], variables: &[u8]) -> Self {
        let (lines, variables) = (lines.to_vec(), variables.to_vec());
        Self { dialect, lines, variables, name: None, autostart: None, warnings: Vec::new() }
    }
}

/// One line of the program area.
pub struct StoredLine<'a> {
    pub number: u16,
    pub body: &'a [u8],
    /// The length in its header, if that is not the true one.
    pub false_length: Option<u16>,
}

/// Takes the first line off `rest`. Protected programs lie about lengths, so a length counts only if it leads to
/// the end of a line.
pub fn take_line<'a>(rest: &mut &'a [u8], dialect: Dialect) -> Option<StoredLine<'a>> {
    let (&[high, low, short, long], after) = rest.split_first_chunk()?;
    let number = Some(u16::from_be_bytes([high, low])).filter(|&number| number <= LAST_LINE)?;
    let length = u16::from_le_bytes([short, long]);
    let mut end = usize::from(length).wrapping_sub(1);
    let truthful = after.get(end) == Some(&dialect.newline());
    if !truthful {
        end = 0;
        while *after.get(end)? != dialect.newline() {
            end += if after[end] == dialect.number_mark() { 6 } else { 1 };
        }
    }
    *rest = &after[end + 1..];
    Some(StoredLine { number, body: &after[..end], false_length: (!truthful).then_some(length) })
}

/// Each line's number and its bytes, less the byte that ends it. Stops at anything that is not a line.
pub fn lines(mut bytes: &[u8], dialect: Dialect) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || take_line(&mut bytes, dialect).map(|line| (line.number, line.body)))
}

/// What the ROM sees when it runs a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Item<'a> {
    Keyword(u8),
    Sign(char),
    /// A variable's name, with any `$`.
    Name(&'a [u8]),
    /// What is between the quotes.
    String(&'a [u8]),
    Number(f64),
}

/// The items of a line, up to any REM.
pub fn items(body: &[u8], dialect: Dialect) -> Vec<Item<'_>> {
    let char_at = |at: usize| body.get(at).and_then(|&code| text_char(code, dialect)).unwrap_or('\0');
    let (mut items, mut at) = (Vec::new(), 0);
    while let Some(&byte) = body.get(at) {
        let (start, first) = (at, char_at(at));
        at += 1;
        if let Some(word) = keyword::decode(byte, dialect) {
            match word {
                keyword::REM => break,
                keyword::BIN => {}
                _ => items.push(Item::Keyword(word)),
            }
        } else if byte == dialect.number_mark() {
            items.push(Item::Number(number::value(body.get(at..at + 5).unwrap_or(&[]), dialect)));
            at += 5;
        } else if first == '"' {
            at += body[at..].iter().take_while(|&&other| other != byte).count();
            items.push(Item::String(&body[start + 1..at]));
            at += 1;
        } else if first.is_ascii_alphabetic() {
            while char_at(at).is_ascii_alphanumeric() || char_at(at) == '$' {
                at += 1;
            }
            items.push(Item::Name(&body[start..at]));
        } else if first.is_ascii_digit() || first == '.' {
            while matches!(char_at(at), '0'..='9' | '.' | 'e' | 'E' | '+' | '-') {
                at += 1;
            }
        } else if is_skipped(byte, dialect) {
            at += parameters(byte, dialect);
        } else {
            items.push(Item::Sign(first));
        }
    }
    items
}
