//! Expressions, with their types, and their values where those are constants.

use tsplay_basic::keyword::*;
use tsplay_basic::reading::{NO_COLON, NO_OPERATOR, NO_QUOTE, NOT_CLOSED, NOT_OPENED, STRAY_SIGN};

use super::cursor::{END, JUNK, MARK};
use super::{Event, Kind, Name, Parse, Parser, Shape, Type, limits};

pub const NO_COMMA: &str = "A comma is needed here.";
pub const NO_BRACKET: &str = "An opening bracket is needed here.";
const NOT_A_NUMBER: &str = "This is a string, where a number is needed.";
const NOT_A_STRING: &str = "This is a number, where a string is needed.";
/// Keeps the parser within its stack. The machine's memory would run out not long after.
const DEEPEST: usize = 200;

// The ROM's own priorities.
const OF_NOT: u8 = 4;
const OF_COMPARISON: u8 = 5;
const OF_MINUS: u8 = 9;
const OF_FUNCTION: u8 = 16;

#[derive(Clone, Copy)]
pub struct Value {
    pub kind: Type,
    pub constant: Option<f64>,
}

const NUMBER: Value = Value { kind: Type::Number, constant: None };
const STRING: Value = Value { kind: Type::String, constant: None };

fn number(constant: Option<f64>) -> Value {
    Value { kind: Type::Number, constant }
}

/// A variable, an element or a slice.
pub struct Variable {
    pub name: Name,
    pub kind: Type,
    /// None if it has no brackets.
    pub shape: Option<Shape>,
    /// Where its name ends.
    pub end: usize,
}

fn priority(operator: u8) -> u8 {
    match operator {
        OR => 2,
        AND => 3,
        b'=' | b'<' | b'>' | AT_MOST | AT_LEAST | UNEQUAL => OF_COMPARISON,
        b'+' | b'-' => 6,
        b'*' | b'/' => 8,
        b'^' => 10,
        _ => 0,
    }
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parse<Value> {
        self.tighter_than(0)
    }

    /// Gives its value, if that is a constant.
    pub(super) fn number(&mut self) -> Parse<Option<f64>> {
        self.typed(Type::Number, 0)
    }

    pub(super) fn typed(&mut self, kind: Type, floor: u8) -> Parse<Option<f64>> {
        let start = self.text.at;
        let value = self.tighter_than(floor)?;
        if value.kind == kind {
            return Ok(value.constant);
        }
        self.refuse_at(start..self.text.end, if kind == Type::Number { NOT_A_NUMBER } else { NOT_A_STRING })
    }

    fn tighter_than(&mut self, floor: u8) -> Parse<Value> {
        if self.depth == DEEPEST {
            return self.refuse("This is nested too deeply.");
        }
        self.depth += 1;
        let value = self.operations(floor);
        self.depth -= 1;
        value
    }

    fn operations(&mut self, floor: u8) -> Parse<Value> {
        let (start, first) = (self.text.at, self.text.code);
        let mut left = self.operand()?;
        let mut is_one = first == b'1' && left.constant == Some(1.0);
        while priority(self.text.code) > floor {
            let (operator, level) = (self.text.code, priority(self.text.code));
            let takes_strings = operator == b'+' || level == OF_COMPARISON;
            if left.kind == Type::String && !takes_strings && operator != AND {
                return self.refuse_at(start..self.text.end, NOT_A_NUMBER);
            }
            self.text.advance();
            let from = self.text.at;
            let right = self.typed(if takes_strings { left.kind } else { Type::Number }, level)?;
            if std::mem::take(&mut is_one)
                && (level == OF_COMPARISON
                    || operator == b'*'
                    || matches!(operator, b'+' | b'-') && right.is_some_and(|it| it.fract() == 0.0))
            {
                self.note_at(start..start + 1, Event::One);
            }
            if operator == b'/' && right == Some(0.0) {
                self.note(from, Event::Fail("This divides by zero."));
            }
            let constant = left.constant.zip(right).and_then(|(left, right)| match operator {
                b'+' => Some(left + right),
                b'-' => Some(left - right),
                b'*' => Some(left * right),
                b'/' if right != 0.0 => Some(left / right),
                _ => None,
            });
            left = Value { kind: if level == OF_COMPARISON { Type::Number } else { left.kind }, constant };
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parse<Value> {
        while self.text.code == b'+' && !self.dialect.is_zx81() {
            self.text.advance();
        }
        let (code, start) = (self.text.code, self.text.at);
        let value = match code {
            b'0'..=b'9' | b'.' | BIN if self.in_val => number(self.text.digits()),
            b'0'..=b'9' | b'.' | BIN => match self.text.hidden_number() {
                None => return self.refuse("This is not a number that the machine can read."),
                value => number(value),
            },
            b'"' if self.text.string().is_some() => STRING,
            b'"' => return self.refuse_at(start..self.text.end, NO_QUOTE),
            b'a'..=b'z' => {
                let variable = self.variable()?;
                self.note_use(start, &variable);
                Value { kind: variable.kind, constant: None }
            }
            b'(' => {
                self.text.advance();
                let value = self.expression()?;
                self.close(start)?;
                value
            }
            b'-' | NOT | VAL_STRING..BIN => return self.function(),
            RND | PI | FREE | INKEY => {
                self.text.advance();
                if code == INKEY && self.text.take(b'#') {
                    self.typed(Type::Number, OF_FUNCTION)?;
                    return Ok(STRING);
                }
                if code == INKEY { STRING } else { number((code == PI).then_some(std::f64::consts::PI)) }
            }
            POINT | SCREEN | ATTR | STICK => {
                self.text.advance();
                let open = self.text.at;
                self.expect(b'(', NO_BRACKET)?;
                self.pair(code)?;
                self.close(open)?;
                if code == SCREEN { STRING } else { NUMBER }
            }
            FN => self.call()?,
            END => return self.refuse("The line ends where a value is needed. Was it cut off?"),
            _ if is_stray(code) => return self.refuse(STRAY_SIGN),
            _ => return self.refuse("A value is needed here."),
        };
        if value.kind == Type::String {
            self.slices()?;
        }
        Ok(value)
    }

    /// One that needs no brackets.
    fn function(&mut self) -> Parse<Value> {
        let word = self.text.code;
        self.text.advance();
        let (start, before) = (self.text.at, self.text);
        let constant = match word {
            b'-' => self.typed(Type::Number, OF_MINUS)?.map(|it| -it),
            NOT => self.typed(Type::Number, OF_NOT)?.map(|it| f64::from(it == 0.0)),
            CODE | LEN => self.typed(Type::String, OF_FUNCTION)?,
            VAL | VAL_STRING => {
                self.typed(Type::String, OF_FUNCTION)?;
                let mut literal = before;
                let close = (literal.code == b'"').then(|| literal.string()).flatten();
                close
                    .filter(|_| literal.at == self.text.at && word == VAL)
                    .and_then(|close| self.evaluate(start, close))
            }
            USR => {
                let argument = if self.dialect.is_zx81() {
                    number(self.typed(Type::Number, OF_FUNCTION)?)
                } else {
                    self.tighter_than(OF_FUNCTION)?
                };
                if argument.kind == Type::Number {
                    self.note(start, Event::Meddle(USR));
                    self.called = argument.constant;
                }
                None
            }
            _ => {
                let argument = self.typed(Type::Number, OF_FUNCTION)?;
                self.check(start, argument, limits::of(word, 0, self.dialect));
                argument.and_then(|it| match word {
                    INT => Some(it.floor()),
                    SGN if it != 0.0 => Some(it.signum()),
                    _ => None,
                })
            }
        };
        Ok(if matches!(word, VAL_STRING | STR | CHR) { STRING } else { number(constant) })
    }

    /// Reads the string between two quotes as VAL would. The ROM finds nothing wrong in it until then.
    fn evaluate(&mut self, open: usize, close: usize) -> Option<f64> {
        let (outer, inner) = (self.text, self.text.within(open + 1, close));
        let mut scan = inner;
        while !matches!(scan.code, END | b'"' | JUNK) {
            scan.advance();
        }
        // A string within it has its quotes doubled.
        if scan.code != END || self.in_val {
            return None;
        }
        let (refusals, parameters) = (self.out.refusals.len(), self.parameters.clone());
        (self.text, self.in_val) = (inner, true);
        let value = self.number().ok().filter(|_| self.text.code == END);
        (self.text, self.in_val, self.parameters) = (outer, false, parameters);
        self.out.refusals.truncate(refusals);
        if value.is_none() {
            self.note_at(open..close + 1, Event::Fail("VAL cannot make a number of this string."));
        }
        value.flatten()
    }

    fn call(&mut self) -> Parse<Value> {
        self.text.advance();
        let start = self.text.at;
        let (name, kind) = self.function_name()?;
        let (at, open, mut shape) = (start..self.text.end, self.text.at, Shape::default());
        self.expect(b'(', NO_BRACKET)?;
        while self.text.code != b')' || shape.count > 0 {
            shape.push(self.expression()?.kind, None);
            if !self.text.take(b',') {
                break;
            }
        }
        self.close(open)?;
        self.note_at(at, Event::Use(name, shape));
        Ok(Value { kind, constant: None })
    }

    pub(super) fn function_name(&mut self) -> Parse<(Name, Type)> {
        let letter = self.letter("A function's name must be one letter.")?;
        Ok(match self.text.take(b'$') {
            true => (Name::new(Kind::StringFunction, [letter]), Type::String),
            false => (Name::new(Kind::Function, [letter]), Type::Number),
        })
    }

    /// A name of one letter.
    pub(super) fn letter(&mut self, message: &'static str) -> Parse<u8> {
        let letter = self.text.code;
        if !letter.is_ascii_lowercase() || self.text.second().is_ascii_alphanumeric() {
            return self.refuse(message);
        }
        self.text.advance();
        Ok(letter)
    }

    /// Moves past the letters and digits of a name.
    pub(super) fn name(&mut self) -> Name {
        let codes = std::iter::from_fn(|| {
            let code = Some(self.text.code).filter(u8::is_ascii_alphanumeric)?;
            self.text.advance();
            Some(code)
        });
        Name::new(Kind::Number, codes)
    }

    pub(super) fn variable(&mut self) -> Parse<Variable> {
        let start = self.text.at;
        if !self.text.code.is_ascii_lowercase() {
            return self.refuse("A variable's name is needed here, and a name starts with a letter.");
        }
        let name = self.name();
        if !name.is_one_letter() && matches!(self.text.code, b'$' | b'(') {
            let message = match self.text.code {
                b'$' => "A string's name must be one letter.",
                _ => "This is not a function, and an array's name must be one letter.",
            };
            return self.refuse_at(start..self.text.end, message);
        }
        let kind = if self.text.take(b'$') { Type::String } else { Type::Number };
        let end = self.text.end;
        let shape = if self.text.code == b'(' { Some(self.subscripts(kind)?) } else { None };
        let name = name.as_kind(match (kind, shape) {
            (Type::Number, None) => Kind::Number,
            (Type::Number, Some(_)) => Kind::Array,
            (Type::String, Some(Shape { count: 2.., .. })) => Kind::StringArray,
            (Type::String, _) => Kind::String,
        });
        if kind == Type::String {
            self.slices()?;
        }
        Ok(Variable { name, kind, shape, end })
    }

    pub(super) fn note_use(&mut self, start: usize, variable: &Variable) {
        if !self.parameters.contains(&variable.name) {
            self.note_at(start..variable.end, Event::Use(variable.name, variable.shape.unwrap_or_default()));
        }
    }

    /// The last of a string's may be a slice.
    fn subscripts(&mut self, kind: Type) -> Parse<Shape> {
        let (open, mut shape, is_string) = (self.text.at, Shape::default(), kind == Type::String);
        self.text.advance();
        loop {
            let start = self.text.at;
            let is_left_out = is_string && (self.text.code == TO || self.text.code == b')' && shape.count == 0);
            let value = if is_left_out { None } else { self.number()? };
            let is_slice = is_string && self.slice_end()?;
            shape.push(Type::Number, value.filter(|_| !is_slice));
            self.check(start, value.filter(|_| !is_slice), Some(limits::SUBSCRIPT));
            if is_slice || !self.text.take(b',') {
                return self.close(open).map(|()| shape);
            }
        }
    }

    fn slices(&mut self) -> Parse {
        while self.text.code == b'(' {
            let open = self.text.at;
            self.text.advance();
            if !matches!(self.text.code, TO | b')') {
                self.number()?;
            }
            self.slice_end()?;
            self.close(open)?;
        }
        Ok(())
    }

    /// Whether there was a TO.
    fn slice_end(&mut self) -> Parse<bool> {
        let is_slice = self.text.take(TO);
        if is_slice && self.text.code != b')' {
            self.number()?;
        }
        Ok(is_slice)
    }

    pub(super) fn close(&mut self, open: usize) -> Parse {
        match self.text.code {
            b')' => self.expect(b')', NOT_CLOSED),
            END | b':' | b';' | THEN => self.refuse_at(open..open + 1, NOT_CLOSED),
            _ => self.unexpected("A closing bracket is needed here."),
        }
    }

    /// Refuses what follows a value, in the plainest words that fit.
    pub(super) fn unexpected<T>(&mut self, otherwise: &'static str) -> Parse<T> {
        self.refuse(match self.text.code {
            b')' => NOT_OPENED,
            code if is_stray(code) => STRAY_SIGN,
            code if is_statement(code) && !is_colour(code) && !self.dialect.is_zx81() => NO_COLON,
            b'0'..=b'9' | b'a'..=b'z' | b'"' | b'(' | RND..=BIN => NO_OPERATOR,
            _ => otherwise,
        })
    }

    /// A keyword's first or second number, which must be within its limits.
    pub(super) fn argument(&mut self, word: u8, index: usize) -> Parse<Option<f64>> {
        let start = self.text.at;
        let value = self.number()?;
        // A pitch is rounded down, and all else to the nearest.
        let shift = if (word, index) == (BEEP, 1) { 0.5 } else { 0.0 };
        self.check(start, value.map(|it| it - shift), limits::of(word, index, self.dialect));
        Ok(value)
    }

    pub(super) fn pair(&mut self, word: u8) -> Parse {
        self.argument(word, 0)?;
        self.expect(b',', NO_COMMA)?;
        self.argument(word, 1).map(drop)
    }

    pub(super) fn check(&mut self, start: usize, value: Option<f64>, limit: Option<limits::Limit>) {
        if let Some((value, (least, most, message))) = value.zip(limit)
            && !(least.into()..=most.into()).contains(&(value + 0.5).floor())
        {
            self.note(start, Event::Fail(message));
        }
    }
}

fn is_stray(code: u8) -> bool {
    matches!(code, b'!' | b'%' | b'&' | b'?' | b'@' | b'['..=b']' | b'_' | JUNK | MARK)
}
