//! Writes one stored line as text, spaced as the ROM's LIST spaces it.

use super::charset::{QUOTE_IMAGE, is_skipped, parameters, text_char};
use super::number::{self, Rounding};
use super::scan::Zone;
use super::span::SpanKind;
use super::text::hex;
use super::{Dialect, escape, keyword};

/// Choices that hold for a whole listing.
#[derive(Clone, Copy)]
pub struct Style {
    pub rounding: Rounding,
    /// Whether the text must survive a web page, which collapses runs of spaces.
    pub for_pages: bool,
}

/// What the text is for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// To be read by people: spaces are spaces, and keywords are spelt out wherever they stand.
    Reading,
    /// To be compiled again. The bytes that are flagged are written by number.
    Exact(Style, &'a [bool]),
}

/// Receives each piece of text, with the code that it stands for if it is a glyph.
pub type Sink<'a> = &'a mut dyn FnMut(SpanKind, &str, u8);

pub fn write_line(body: &[u8], dialect: Dialect, purpose: Purpose, sink: Sink) {
    let mut writer = Writer {
        body,
        dialect,
        purpose,
        sink,
        at: 0,
        zone: Zone::Code,
        last: ' ',
        owed_space: false,
        word: 0,
        value: None,
    };
    while writer.at < body.len() {
        writer.step();
    }
}

struct Writer<'a> {
    body: &'a [u8],
    dialect: Dialect,
    purpose: Purpose<'a>,
    sink: Sink<'a>,
    at: usize,
    zone: Zone,
    /// The last character written.
    last: char,
    /// A keyword's trailing space is written only if more follows.
    owed_space: bool,
    /// The last keyword outside strings, until something other than a string or bracket follows it.
    word: u8,
    /// The hidden number that a compiler would supply here by itself.
    value: Option<[u8; 5]>,
}

impl Writer<'_> {
    fn exact(&self) -> bool {
        matches!(self.purpose, Purpose::Exact(..))
    }

    fn for_pages(&self) -> bool {
        matches!(self.purpose, Purpose::Exact(style, _) if style.for_pages)
    }

    fn flagged(&self, at: usize) -> bool {
        matches!(self.purpose, Purpose::Exact(_, flags) if flags.get(at) == Some(&true))
    }

    fn plain_kind(&self) -> SpanKind {
        match self.zone {
            Zone::String => SpanKind::String,
            Zone::Rem => SpanKind::Comment,
            _ => SpanKind::Text,
        }
    }

    fn char_at(&self, at: usize) -> Option<char> {
        text_char(*self.body.get(at)?, self.dialect).filter(|_| !self.flagged(at))
    }

    /// Writes the text for the next `count` bytes.
    fn put(&mut self, kind: SpanKind, text: &str, count: usize) {
        if std::mem::take(&mut self.owed_space) {
            let kind = self.plain_kind();
            (self.sink)(kind, " ", 0);
        }
        (self.sink)(kind, text, self.body[self.at]);
        self.last = text.chars().next_back().unwrap_or(' ');
        self.at += count;
    }

    fn by_number(&mut self, count: usize) {
        for _ in 0..count.min(self.body.len() - self.at) {
            self.put(SpanKind::Escape, &format!("\\{{{}}}", self.body[self.at]), 1);
        }
    }

    fn step(&mut self) {
        let (byte, dialect) = (self.body[self.at], self.dialect);
        let in_code = self.zone == Zone::Code;
        if self.flagged(self.at) {
            return self.by_number(1);
        }
        if let Some(word) =
            keyword::decode(byte, dialect).filter(|&word| in_code || word >= keyword::RND || dialect.is_zx81())
        {
            return self.keyword(word);
        }
        if in_code && byte == dialect.number_mark() && self.at + 5 < self.body.len() {
            return self.hidden_number();
        }
        match self.char_at(self.at) {
            Some(' ') if self.exact() && (in_code || !self.is_safe_space()) => self.by_number(1),
            Some(character) if in_code => self.code_character(character),
            Some(character) => {
                self.character(character);
                if character == '"' && self.zone == Zone::String {
                    self.zone = Zone::Code;
                }
            }
            None if byte == QUOTE_IMAGE && self.zone == Zone::String => self.put(SpanKind::String, "\"\"", 1),
            // A space at the end of an escape would not survive being put on a web page.
            None => match escape::write(byte, dialect).filter(|text| !(self.for_pages() && text.ends_with(' '))) {
                Some(text) => self.put(SpanKind::Glyph, &text, 1),
                None => self.by_number(1 + parameters(byte, dialect)),
            },
        }
    }

    /// Spaces at the ends of a REM, and all but the first of a run, are lost when a page collapses them.
    fn is_safe_space(&self) -> bool {
        self.at + 1 < self.body.len() && !(self.for_pages() && (self.owed_space || self.last == ' '))
    }

    fn character(&mut self, character: char) {
        let kind = self.plain_kind();
        match character {
            '\\' if self.exact() => self.put(kind, if self.at + 1 == self.body.len() { "\\{92}" } else { "\\\\" }, 1),
            '©' if self.exact() => self.put(kind, "\\*", 1),
            '£' if self.exact() && !self.dialect.is_zx81() => self.put(kind, "`", 1),
            _ => self.put(kind, character.encode_utf8(&mut [0; 4]), 1),
        }
    }

    fn code_character(&mut self, character: char) {
        let in_name = self.last.is_ascii_alphanumeric() && !self.owed_space && self.value.is_none() && self.word == 0;
        if matches!(character, '0'..='9' | '.') && !in_name {
            return self.digits();
        }
        if character == '"' {
            self.zone = Zone::String;
        } else if character != '(' {
            self.word = 0;
        }
        self.value = None;
        self.character(character);
    }

    fn digits(&mut self) {
        let rounding = match self.purpose {
            Purpose::Exact(style, _) => style.rounding,
            Purpose::Reading => Rounding::of(self.dialect),
        };
        let is_part = |c: &char| matches!(c, '0'..='9' | '.' | 'e' | 'E' | '+' | '-');
        let run: Vec<char> = (self.at..self.at + 64).map_while(|at| self.char_at(at).filter(is_part)).collect();
        let literal = match std::mem::take(&mut self.word) {
            keyword::BIN => Some(number::binary(&run, 0)),
            _ => number::decimal(&run, 0, self.dialect, rounding),
        };
        let (length, value) = literal.map_or((1, None), |literal| (literal.end.max(1), literal.value));
        let mut after = self.at + length;
        while let Some(&byte) = self.body.get(after).filter(|&&byte| is_skipped(byte, self.dialect)) {
            after += 1 + parameters(byte, self.dialect);
        }
        if self.exact() && self.body.get(after) != Some(&self.dialect.number_mark()) {
            return self.by_number(length);
        }
        self.put(SpanKind::Number, &run[..length].iter().collect::<String>(), length);
        self.value = value;
    }

    fn hidden_number(&mut self) {
        let stored = &self.body[self.at + 1..self.at + 6];
        let expected = self.value.take();
        let implied = if self.exact() {
            // The room after a parameter of DEF FN, or a bare BIN, is zeros unless the listing says otherwise.
            let skipped_next = self.body.get(self.at + 6).is_some_and(|&next| is_skipped(next, self.dialect));
            stored == expected.unwrap_or([0; 5]) && !skipped_next
        } else {
            let value = number::value(stored, self.dialect);
            expected.is_none_or(|expected| (number::value(&expected, self.dialect) - value).abs() <= value.abs() / 1e8)
        };
        if implied {
            self.at += 6;
            return;
        }
        let value = if self.exact() {
            format!("0x{}", hex(stored))
        } else {
            number::format(number::value(stored, self.dialect))
        };
        self.put(SpanKind::Escape, &format!("\\{{NUMBER {value}}}"), 6);
    }

    fn keyword(&mut self, word: u8) {
        let in_code = self.zone == Zone::Code;
        let evaluated = self.zone == Zone::String && matches!(self.word, keyword::VAL | keyword::VAL_STRING);
        if self.exact() && !in_code && !evaluated {
            return self.by_number(1);
        }
        let joined = self.last.is_ascii_alphanumeric() && !keyword::is_sign(word);
        self.owed_space |= self.last != ' ' && (keyword::space_before(word) || joined);
        let kind = if in_code { SpanKind::Keyword } else { self.plain_kind() };
        self.put(kind, keyword::spelling(word, self.dialect), 1);
        self.owed_space = keyword::space_after(word);
        if in_code {
            (self.word, self.value) = (word, None);
            if word == keyword::REM {
                self.zone = Zone::Rem;
            }
        }
    }
}
