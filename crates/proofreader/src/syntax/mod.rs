//! Parses a tokenised line as the ROM's syntax check does, and notes what it would do if it ran.

mod cursor;
mod expression;
mod facts;
mod files;
mod limits;
mod statement;

use std::ops::Range;

use cursor::{Codes, Cursor, END};
pub use facts::{Event, Fact, Kind, Name, Shape, Type};
use tsplay_basic::Dialect;

/// Something that the ROM would refuse.
#[derive(Clone)]
pub struct Refusal {
    /// The bytes at fault.
    pub at: Range<usize>,
    pub statement: Range<usize>,
    /// How far the parser had got.
    pub reached: usize,
    pub message: &'static str,
}

#[derive(Default)]
pub struct Parsed {
    /// At most one for each statement.
    pub refusals: Vec<Refusal>,
    /// In the order in which they would happen.
    pub facts: Vec<Fact>,
}

/// One machine's syntax.
pub struct Grammar(Codes);

impl Grammar {
    pub fn new(dialect: Dialect) -> Self {
        Self(Codes::new(dialect))
    }

    pub fn parse(&self, body: &[u8]) -> Parsed {
        let mut parser = Parser {
            text: Cursor::new(body, &self.0),
            dialect: self.0.dialect,
            out: Parsed { refusals: Vec::new(), facts: Vec::with_capacity(16) },
            statement: 0,
            depth: 0,
            is_conditional: false,
            is_for_dos: false,
            called: None,
            in_val: false,
            parameters: Vec::new(),
        };
        while parser.text.code != END {
            parser.next_statement();
        }
        parser.out
    }
}

/// The statement has been refused, and the reason noted.
struct Refused;

type Parse<T = ()> = Result<T, Refused>;

struct Parser<'a> {
    text: Cursor<'a>,
    dialect: Dialect,
    out: Parsed,
    /// Where this statement starts.
    statement: usize,
    /// Of expressions within expressions.
    depth: usize,
    /// A THEN has gone before.
    is_conditional: bool,
    /// The statement before this one hands it to Larken's DOS.
    is_for_dos: bool,
    /// The address of the last USR, if that is a constant.
    called: Option<f64>,
    /// Within VAL's string, where numbers have no hidden values.
    in_val: bool,
    /// Those of this DEF FN.
    parameters: Vec<Name>,
}

impl Parser<'_> {
    fn refuse_at<T>(&mut self, at: Range<usize>, message: &'static str) -> Parse<T> {
        self.out.refusals.push(Refusal { at, statement: self.statement..self.text.at, reached: self.text.at, message });
        Err(Refused)
    }

    fn refuse<T>(&mut self, message: &'static str) -> Parse<T> {
        self.refuse_at(self.text.at..self.text.at + 1, message)
    }

    fn expect(&mut self, code: u8, message: &'static str) -> Parse {
        if self.text.take(code) { Ok(()) } else { self.refuse(message) }
    }

    /// Notes something about the bytes from `from` up to here.
    fn note(&mut self, from: usize, event: Event) {
        self.note_at(from..self.text.end, event);
    }

    fn note_at(&mut self, at: Range<usize>, event: Event) {
        self.out.facts.push(Fact { event, at, is_conditional: self.is_conditional });
    }
}
