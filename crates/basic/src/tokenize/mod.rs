//! Turns the text of one line into the bytes that the ROM's editor would have stored.

mod joined;
mod quoted;
mod words;

use super::charset::{from_char, is_skipped, parameters, text_char};
use super::escape::Escape;
use super::notation::Notation;
use super::number::{self, Literal};
use super::span::SpanKind;
use super::text::LONGEST_NAME;
use super::{Dialect, keyword};

pub const BAD_ESCAPE: &str = "This is not an escape. Write \\{n} for any code from 0 to 255.";
pub const NO_KEYWORD: &str = "A statement must start with a keyword.";
pub const NO_OPERATOR: &str = "Something is missing before this, such as an operator or a separator.";
pub const NO_COLON: &str = "A statement cannot start here. Is a colon missing?";
pub const NOT_OPENED: &str = "This bracket closes nothing.";
pub const NOT_CLOSED: &str = "This bracket is never closed.";
pub const NO_QUOTE: &str = "This string has no closing quote.";
pub const STRAY_SIGN: &str = "This sign means nothing outside a string.";

/// Where the text comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Listing,
    /// The first line of a listing, whose REM may hold machine code.
    FirstLine,
    /// The ROM's editor: no escapes, no hidden numbers, and spaces are kept unless they set off a keyword.
    Editor,
    /// The same, but letters that could be a variable's name are left alone.
    EditorCautious,
}

/// What can come next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Statement,
    /// The variable after LET and its like.
    Target,
    Operand,
    /// An operator, or more of a name, since names may have spaces in them.
    AfterName,
    Operator,
}

/// Something wrong or doubtful.
pub struct Fault {
    pub is_error: bool,
    /// An index into the text.
    pub at: usize,
    /// How many bytes had been made before it.
    pub made: usize,
    pub message: String,
}

#[derive(Default)]
pub struct Tokens {
    pub bytes: Vec<u8>,
    pub faults: Vec<Fault>,
    /// The index at which each stretch of the text starts, and what it is.
    pub marks: Vec<(usize, SpanKind)>,
}

/// For a line of a listing.
pub fn tokenize(text: &[char], notation: &Notation, source: Source) -> Tokens {
    run::<false>(text, notation, source)
}

/// For the line in the ROM's editor.
pub fn tokenize_typed(text: &[char], notation: &Notation, source: Source) -> Vec<u8> {
    run::<true>(text, notation, source).bytes
}

fn run<const IN_EDITOR: bool>(text: &[char], notation: &Notation, source: Source) -> Tokens {
    let mut line = Tokenizer::<IN_EDITOR>::new(text, notation, source);
    while line.at < text.len() {
        line.step();
    }
    line.finish()
}

/// As [`tokenize`], with the index at which the word, number or string that made each byte starts.
pub fn trace(text: &[char], notation: &Notation, source: Source) -> (Tokens, Vec<u32>) {
    let mut line = Tokenizer::<false>::new(text, notation, source);
    line.out.bytes.reserve(2 * text.len());
    line.out.marks.reserve(text.len());
    let mut origins = Vec::with_capacity(2 * text.len());
    while line.at < text.len() {
        let start = line.at as u32;
        line.step();
        origins.resize(line.out.bytes.len(), start);
    }
    (line.finish(), origins)
}

/// The editor's wants no faults or marks. That is known as it is compiled, so a small build holds none of the messages.
struct Tokenizer<'a, const IN_EDITOR: bool> {
    text: &'a [char],
    notation: &'a Notation,
    dialect: Dialect,
    source: Source,
    at: usize,
    expect: Expect,
    /// This statement's keyword is not in capitals.
    small_statement: bool,
    /// Between DEF FN and its closing bracket.
    in_parameters: bool,
    after_val: bool,
    /// The THEN that an IF, or the TO that a FOR, has yet to get.
    owed: Option<u8>,
    /// Bytes still to come that belong to a colour code or a hidden number.
    skipping: usize,
    /// A value not yet stored. The ROM puts it after any spaces and colour codes that follow the digits.
    hidden: Option<[u8; 5]>,
    /// Where each bracket that is still open stands.
    brackets: Vec<usize>,
    out: Tokens,
}

impl<'a, const IN_EDITOR: bool> Tokenizer<'a, IN_EDITOR> {
    fn new(text: &'a [char], notation: &'a Notation, source: Source) -> Self {
        Self {
            text,
            notation,
            dialect: notation.dialect,
            source,
            at: 0,
            expect: Expect::Statement,
            small_statement: false,
            in_parameters: false,
            after_val: false,
            owed: None,
            skipping: 0,
            hidden: None,
            brackets: Vec::new(),
            out: Tokens::default(),
        }
    }

    fn finish(mut self) -> Tokens {
        self.flush_hidden();
        self.end_statement();
        self.out
    }

    fn fault(&mut self, is_error: bool, at: usize, message: &str) {
        // One of each is enough for a line: the rest tend to follow from the first.
        if !IN_EDITOR
            && self.out.faults.iter().all(|fault| fault.is_error != is_error || (!is_error && fault.message != message))
            && self.out.faults.len() < 8
        {
            self.out.faults.push(Fault { is_error, at, made: self.out.bytes.len(), message: message.to_owned() });
        }
    }

    fn error(&mut self, message: &str) {
        self.fault(true, self.at, message);
    }

    fn warn(&mut self, message: &str) {
        self.fault(false, self.at, message);
    }

    fn mark(&mut self, kind: SpanKind) {
        if !IN_EDITOR && self.out.marks.last().is_none_or(|last| last.1 != kind) {
            self.out.marks.push((self.at, kind));
        }
    }

    fn lacks(&self, what: &str) -> String {
        format!("The {} has no {what}", self.dialect.title())
    }

    fn lacks_character(&self, character: char) -> String {
        let code = u32::from(character);
        self.lacks(&if character.is_control() {
            format!("control character {code}")
        } else {
            format!("\"{character}\" character")
        })
    }

    /// Copies characters that every machine has.
    fn copy_to(&mut self, end: usize) {
        let dialect = self.dialect;
        self.out.bytes.extend(self.text[self.at..end].iter().filter_map(|&character| from_char(character, dialect)));
        self.at = end;
    }

    fn flush_hidden(&mut self) {
        if let Some(value) = self.hidden.take().filter(|_| !IN_EDITOR) {
            self.out.bytes.push(self.dialect.number_mark());
            self.out.bytes.extend_from_slice(&value);
        }
    }

    /// The escape here; in the editor, the code that is not plain text.
    fn escape(&self) -> Option<Escape> {
        (self.notation.read_escape)(self.text, self.at, self.notation)
    }

    fn pass_escape(&mut self, escape: &Escape) {
        self.mark(SpanKind::Escape);
        if let Some(doubt) = escape.doubt {
            self.warn(doubt);
        }
        self.at = escape.end;
    }

    fn step(&mut self) {
        let character = self.text[self.at];
        if let Some(escape) = self.escape() {
            self.pass_escape(&escape);
            return escape.bytes.iter().for_each(|&byte| self.raw_byte(byte));
        }
        self.skipping = 0;
        if character == ' ' {
            self.mark(SpanKind::Text);
            return if IN_EDITOR { self.copy_to(self.at + 1) } else { self.at += 1 };
        }
        let ends_parameter = self.in_parameters && character == '$';
        if !ends_parameter {
            self.flush_hidden();
        }
        let after_val = std::mem::take(&mut self.after_val);
        if let Some(found) = self.keyword_here() {
            return self.keyword(found);
        }
        if self.expect == Expect::Statement && !matches!(character, ':' | '{' | '}' | '©') && !IN_EDITOR {
            let assigns = self.text[self.at..]
                .iter()
                .take(LONGEST_NAME)
                .find(|c| !c.is_ascii_alphanumeric() && !matches!(c, ' ' | '$'));
            self.error(match assigns {
                _ if character.is_ascii_digit() => "A statement must start with a keyword. Is GO TO missing?",
                Some('=') => "A statement must start with a keyword. Is LET missing?",
                _ => NO_KEYWORD,
            });
        }
        if character.is_ascii_alphabetic() || (character.is_ascii_digit() && self.expect == Expect::AfterName) {
            self.name();
        } else if let Some(literal) = number::decimal(self.text, self.at, self.dialect, self.notation.rounding) {
            self.begin_value();
            self.number(literal);
        } else if character == '"' {
            self.begin_value();
            self.string(after_val);
        } else {
            self.after_val = after_val && character == '(';
            self.sign(character);
        }
    }

    fn begin_value(&mut self) {
        if self.expect == Expect::Operator {
            self.warn(NO_OPERATOR);
        }
    }

    fn number(&mut self, literal: Literal) {
        self.mark(SpanKind::Number);
        if literal.value.is_none() {
            self.error("This number is too big.");
        }
        self.copy_to(literal.end);
        (self.hidden, self.expect) = (literal.value, Expect::Operator);
    }

    /// A byte outside any string. In a listing it never opens a string, starts a REM or makes a number.
    fn raw_byte(&mut self, byte: u8) {
        let dialect = self.dialect;
        if self.skipping > 0 {
            self.skipping -= 1;
        } else if is_skipped(byte, dialect) {
            self.skipping = parameters(byte, dialect);
        } else if byte == dialect.number_mark() {
            (self.hidden, self.skipping) = (None, 5);
        } else {
            self.flush_hidden();
            self.after_val = false;
            match keyword::decode(byte, dialect) {
                Some(word) if IN_EDITOR || !matches!(word, keyword::REM | keyword::BIN | keyword::DEF_FN) => {
                    self.out.bytes.push(byte);
                    return self.after_keyword(word);
                }
                _ if text_char(byte, dialect).is_some_and(|c| c.is_ascii_alphabetic()) => {
                    self.expect = Expect::AfterName
                }
                _ => self.expect = Expect::Operand,
            }
        }
        self.out.bytes.push(byte);
    }

    fn sign(&mut self, character: char) {
        self.mark(SpanKind::Text);
        let zx81 = self.dialect.is_zx81();
        let power = keyword::encode(keyword::POWER, self.dialect).filter(|_| matches!(character, '^' | '↑'));
        let code = power.or(from_char(character, self.dialect));
        self.expect = Expect::Operand;
        match (character, code) {
            ('\\', _) if !IN_EDITOR => self.error(BAD_ESCAPE),
            (_, None) => self.error(&format!("{}.", self.lacks_character(character))),
            (':', _) if zx81 => self.error(&format!("The {} takes one statement to a line.", self.dialect.title())),
            (':', _) => self.end_statement(),
            ('(', _) => self.brackets.push(self.at),
            (')', _) => {
                if self.brackets.pop().is_none() {
                    self.warn(NOT_OPENED);
                }
                (self.expect, self.in_parameters) = (Expect::Operator, false);
            }
            ('!' | '%' | '&' | '?' | '@' | '[' | ']' | '_', _) => self.warn(STRAY_SIGN),
            ('$', _) => self.expect = Expect::Operator,
            (_, Some(word @ keyword::ON_ERR..=keyword::RESET)) if !zx81 => {
                if self.dialect == Dialect::Spectrum {
                    self.error(&format!("{}.", self.lacks(keyword::spelling(word, self.dialect))));
                }
                self.expect = words::expectation(word);
            }
            _ => {}
        }
        self.out.bytes.extend(code);
        self.at += 1;
    }

    fn end_statement(&mut self) {
        if let Some(&open) = self.brackets.first() {
            self.fault(false, open, NOT_CLOSED);
        }
        self.brackets.clear();
        (self.expect, self.in_parameters, self.owed) = (Expect::Statement, false, None);
    }
}
