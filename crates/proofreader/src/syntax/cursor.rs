//! Steps through a line's bytes as the ROM does, and gives each in the TS2068's codes, whatever the machine.

use tsplay_basic::reading::{is_skipped, parameters, text_char};
use tsplay_basic::{Dialect, keyword, number_value};

pub const END: u8 = 0x0D;
/// What comes before a number's hidden value.
pub const MARK: u8 = 0x0E;
/// A graphic, or any other code that means nothing outside a string.
pub const JUNK: u8 = 0x80;

pub struct Codes {
    pub dialect: Dialect,
    table: [u8; 256],
}

impl Codes {
    pub fn new(dialect: Dialect) -> Self {
        let code = |byte: u8| match (keyword::decode(byte, dialect), text_char(byte, dialect)) {
            (Some(keyword::POWER), _) => b'^',
            (Some(word), _) => word,
            _ if is_skipped(byte, dialect) => b' ',
            _ if byte == dialect.number_mark() => MARK,
            _ if byte == dialect.newline() => END,
            (_, Some(character @ '!'..='z')) => character.to_ascii_lowercase() as u8,
            _ => JUNK,
        };
        Self { dialect, table: std::array::from_fn(|byte| code(byte as u8)) }
    }
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    bytes: &'a [u8],
    codes: &'a Codes,
    /// The next code that means something. Letters are small.
    pub code: u8,
    /// Where that is.
    pub at: usize,
    /// Just past the one before it.
    pub end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], codes: &'a Codes) -> Self {
        let mut cursor = Self { bytes, codes, code: END, at: 0, end: 0 };
        cursor.go_to(0);
        cursor
    }

    /// One that sees only a part of the line.
    pub fn within(mut self, from: usize, to: usize) -> Self {
        self.bytes = &self.bytes[..to];
        self.go_to(from);
        self
    }

    fn code_at(&self, at: usize) -> u8 {
        self.bytes.get(at).map_or(END, |&byte| self.codes.table[usize::from(byte)])
    }

    fn go_to(&mut self, mut at: usize) {
        self.end = at.min(self.bytes.len());
        while self.code_at(at) == b' ' {
            at += 1 + parameters(self.bytes[at], self.codes.dialect);
        }
        (self.at, self.code) = (at.min(self.bytes.len()), self.code_at(at));
    }

    /// Moves past one code, or a hidden value.
    pub fn advance(&mut self) {
        self.go_to(self.at + if self.code == MARK { 6 } else { 1 });
    }

    pub fn take(&mut self, code: u8) -> bool {
        let is_there = self.code == code;
        if is_there {
            self.advance();
        }
        is_there
    }

    /// The code after the next.
    pub fn second(mut self) -> u8 {
        self.advance();
        self.code
    }

    pub fn finish(&mut self) {
        self.go_to(self.bytes.len());
    }

    pub fn at_statement_end(&self) -> bool {
        self.code == END || self.code == b':' && !self.codes.dialect.is_zx81()
    }

    /// Moves past a string, and gives where its closing quote is, if it has one.
    pub fn string(&mut self) -> Option<usize> {
        let mut at = self.at + 1;
        while at < self.bytes.len() {
            match (self.code_at(at), self.code_at(at + 1)) {
                (b'"', b'"') if !self.codes.dialect.is_zx81() => at += 2,
                (b'"', _) => {
                    self.go_to(at + 1);
                    return Some(at);
                }
                _ => at += 1,
            }
        }
        self.finish();
        None
    }

    /// Moves past a number, and gives its hidden value. As it runs, the ROM pays no heed to the digits.
    pub fn hidden_number(&mut self) -> Option<f64> {
        if self.code == b'.' && self.second().is_ascii_lowercase() {
            return None;
        }
        let mark = (self.at..).find(|&at| matches!(self.code_at(at), MARK | END | b':' | b'"'))?;
        let value = self.bytes.get(mark + 1..mark + 6).filter(|_| self.code_at(mark) == MARK)?;
        self.go_to(mark + 6);
        Some(number_value(value, self.codes.dialect))
    }

    /// Moves past a number that has no hidden value, and gives it if it is whole.
    pub fn digits(&mut self) -> Option<f64> {
        let (mut value, mut previous) = (Some(0.0).filter(|_| self.code != keyword::BIN), 0);
        self.take(keyword::BIN);
        while matches!((previous, self.code), (_, b'0'..=b'9' | b'.' | b'e') | (b'e', b'+' | b'-')) {
            value = value.filter(|_| self.code.is_ascii_digit()).map(|it| it * 10.0 + f64::from(self.code - b'0'));
            previous = self.code;
            self.advance();
        }
        value
    }
}
