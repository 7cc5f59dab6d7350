//! Follows a key from where it is read, through variables, to what it is compared with.

use super::{item, same_name};
use crate::Dialect;
use crate::charset::{from_char, text_char, to_char};
use crate::keyword::{self, AT_LEAST, AT_MOST, UNEQUAL};
use crate::program::Item;
use crate::text::integer;

const LAST_K: i32 = 23560;
/// KSTATE's second set, which holds the key that is down as a capital.
const KEY_HELD: i32 = 23556;
const KEMPSTON: i32 = 31;
/// A wider range is for typing, not a set of buttons.
const WIDEST_RANGE: i32 = 12;
/// How many items may lie between the two ends of a range.
const RANGE_SPAN: usize = 24;
/// Bounds the search for a variable.
const MOST_VARIABLES: usize = 256;

#[derive(Clone, Copy)]
pub enum Key {
    Code(u8),
    Matrix(u8, u8),
}

#[derive(Default)]
pub struct Found {
    /// Each key, and the index of the comparison that tests it.
    pub keys: Vec<(Key, usize)>,
    pub kempston: bool,
    pub last_key: bool,
}

/// What is known of an expression. A string of one character counts as its code.
#[derive(Clone, Copy, PartialEq)]
enum Value {
    Unknown,
    Constant(i32),
    /// The pressed key's code, less this much.
    Key(i32),
    /// A read of the keyboard's port, with this high byte.
    Port(u8),
}

struct Variable<'a> {
    name: &'a [u8],
    /// Its value as of the statement being read.
    now: Value,
    /// What it holds if it is ever given a key, or is only ever given one constant.
    ever: Value,
}

struct Reader<'a> {
    code: &'a [Item<'a>],
    dialect: Dialect,
    variables: Vec<Variable<'a>>,
    /// The last comparison for order: the lowest code on its upper side, and its index.
    bound: Option<(i32, usize)>,
    /// The half-rows that are read at all, as bits.
    rows_read: u8,
    found: Found,
}

pub fn find<'a>(code: &'a [Item<'a>], dialect: Dialect) -> Found {
    let mut reader =
        Reader { code, dialect, variables: Vec::new(), bound: None, rows_read: 0, found: Found::default() };
    // The key is often read by a subroutine that comes after its tests, so the first pass only learns variables.
    for _ in 0..2 {
        reader.found.keys.clear();
        reader.recall();
        (0..code.len()).for_each(|at| reader.read(at));
    }
    // A half-row that is read and never plainly compared could be for any of its keys.
    for row in (0..8).filter(|row| reader.rows_read >> row & 1 == 1) {
        if !reader.found.keys.iter().any(|key| matches!(key.0, Key::Matrix(other, _) if other == row)) {
            reader.found.keys.extend((0..5).map(|bit| (Key::Matrix(row, bit), code.len())));
        }
    }
    reader.found
}

impl<'a> Reader<'a> {
    fn recall(&mut self) {
        self.variables.iter_mut().for_each(|variable| variable.now = variable.ever);
    }

    fn read(&mut self, at: usize) {
        match (item(self.code, at), item(self.code, at + 1)) {
            (Item::Keyword(keyword::LET), Item::Name(name)) if item(self.code, at + 2) == Item::Sign('=') => {
                let value = self.whole_expression(at + 3);
                self.assign(name, value);
            }
            (Item::Keyword(keyword::FOR | keyword::READ | keyword::INPUT | keyword::LINE), Item::Name(name)) => {
                self.assign(name, Value::Unknown);
            }
            (Item::Sign(';'), Item::Name(name)) if self.statement(at) == Some(keyword::INPUT) => {
                self.assign(name, Value::Unknown);
            }
            (Item::Keyword(keyword::GO_SUB), _) => self.recall(),
            _ => {}
        }
        // Not the variable of a LET, a function's argument or a subscript.
        let starts_expression = match item(self.code, at.wrapping_sub(1)) {
            Item::Keyword(word) => !matches!(word, keyword::LET | keyword::FOR | keyword::FN..=keyword::CHR),
            other => !matches!(other, Item::Name(_)),
        };
        let (left, sign) = self.value(at, 0);
        if left != Value::Unknown && starts_expression {
            self.compare(left, sign);
        }
    }

    /// The keyword that began the statement, if it is near.
    fn statement(&self, at: usize) -> Option<u8> {
        self.code[..at].iter().rev().take(RANGE_SPAN).find_map(|item| match *item {
            Item::Keyword(word) if keyword::is_statement(word) && !keyword::is_colour(word) => Some(word),
            _ => None,
        })
    }

    /// The value that starts at `at`, if it makes up the rest of the statement.
    fn whole_expression(&mut self, at: usize) -> Value {
        let (value, end) = self.value(at, 0);
        match (value, item(self.code, end)) {
            (_, Item::Sign(':' | '\n')) => value,
            (Value::Key(_), _) if self.folds_case(end) => value,
            _ => Value::Unknown,
        }
    }

    /// Whether 32 is added or taken away here, as in k-32*(k>96) or k-(32 AND k>96). That leaves the key the same.
    fn folds_case(&self, at: usize) -> bool {
        matches!(item(self.code, at), Item::Sign('+' | '-'))
            && (at..at + 12).any(|at| item(self.code, at) == Item::Number(32.0))
    }

    /// The index past the bracket that is open at `at`.
    fn past_bracket(&self, at: usize) -> usize {
        let mut depth = 1;
        let closes = |&at: &usize| {
            depth +=
                i32::from(item(self.code, at) == Item::Sign('(')) - i32::from(item(self.code, at) == Item::Sign(')'));
            depth == 0
        };
        (at..at + 2 * RANGE_SPAN).find(closes).map_or(at, |close| close + 1)
    }

    fn assign(&mut self, name: &'a [u8], value: Value) {
        let is_key = |value| matches!(value, Value::Key(_) | Value::Port(_));
        if let Some(variable) = self.variables.iter_mut().find(|variable| same_name(variable.name, name)) {
            // A constant is a default or a stand-in for a key, as in IF STICK (1,1)=4 THEN LET k$="5".
            if !(is_key(variable.now) && matches!(value, Value::Constant(_))) {
                variable.now = value;
            }
            if is_key(value) && !is_key(variable.ever) {
                variable.ever = value;
            } else if !is_key(variable.ever) && variable.ever != value {
                (variable.now, variable.ever) = (Value::Unknown, Value::Unknown);
            }
        } else if self.variables.len() < MOST_VARIABLES {
            self.variables.push(Variable { name, now: value, ever: value });
        }
    }

    /// An operand with any constant added or taken away, and the index past it.
    fn value(&mut self, at: usize, depth: u8) -> (Value, usize) {
        let (value, end) = self.operand(at, depth);
        if let (Value::Key(offset), Item::Sign(sign @ ('+' | '-'))) = (value, item(self.code, end))
            && let (Value::Constant(amount), past) = self.operand(end + 1, depth)
            && item(self.code, past) != Item::Sign('*')
            && amount != 32
        {
            return (Value::Key(if sign == '-' { offset + amount } else { offset - amount } % 256), past);
        }
        (value, end)
    }

    fn operand(&mut self, at: usize, depth: u8) -> (Value, usize) {
        let value = match item(self.code, at) {
            _ if depth > 4 => Value::Unknown,
            Item::Number(number) if number < 65536.0 => Value::Constant(number.max(0.0) as i32),
            Item::String(&[code]) => Value::Constant(code.into()),
            Item::Keyword(keyword::INKEY) => Value::Key(0),
            Item::Name(name) => self
                .variables
                .iter()
                .find(|variable| same_name(variable.name, name))
                .map_or(Value::Unknown, |found| found.now),
            Item::Sign('(') => {
                return match self.value(at + 1, depth + 1) {
                    (value, end) if item(self.code, end) == Item::Sign(')') => (value, end + 1),
                    (Value::Key(0), end) if self.folds_case(end) => (Value::Key(0), self.past_bracket(end)),
                    (_, end) => (Value::Unknown, end),
                };
            }
            Item::Keyword(word @ (keyword::CODE | keyword::CHR | keyword::VAL | keyword::PEEK | keyword::IN)) => {
                return self.function(word, at + 1, depth + 1);
            }
            _ => Value::Unknown,
        };
        (value, at + 1)
    }

    fn function(&mut self, word: u8, at: usize, depth: u8) -> (Value, usize) {
        if let (keyword::VAL, Item::String(codes)) = (word, item(self.code, at)) {
            let digits: Vec<char> = codes.iter().map(|&code| to_char(code, self.dialect)).collect();
            let number = integer(&digits, 0, 10).filter(|found| found.1 == digits.len() && found.0 < 65536);
            return (number.map_or(Value::Unknown, |found| Value::Constant(found.0 as i32)), at + 1);
        }
        let (argument, end) = self.operand(at, depth);
        let value = match (word, argument) {
            (keyword::CODE | keyword::CHR, _) => argument,
            (keyword::VAL, Value::Key(_)) => Value::Key(from_char('0', self.dialect).unwrap_or(0).into()),
            (keyword::PEEK, Value::Constant(address @ (LAST_K | KEY_HELD))) if !self.dialect.is_zx81() => {
                self.found.last_key |= address == LAST_K;
                Value::Key(0)
            }
            (keyword::IN, Value::Constant(port)) if port & 0xFF == 0xFE => {
                let rows = !(port >> 8) as u8;
                self.rows_read |= if rows.is_power_of_two() { rows } else { 0 };
                Value::Port(rows)
            }
            (keyword::IN, Value::Constant(KEMPSTON)) => {
                self.found.kempston = true;
                Value::Unknown
            }
            _ => Value::Unknown,
        };
        (value, end)
    }

    fn compare(&mut self, left: Value, at: usize) {
        // For order, whether the constant itself is on the upper side when it stands on the right.
        let upper = match item(self.code, at) {
            Item::Sign('=') | Item::Keyword(UNEQUAL) => None,
            Item::Sign('<') | Item::Keyword(AT_LEAST) => Some(true),
            Item::Sign('>') | Item::Keyword(AT_MOST) => Some(false),
            _ => return,
        };
        let (source, constant, upper) = match (left, self.value(at + 1, 0).0) {
            (source, Value::Constant(constant)) => (source, constant, upper),
            (Value::Constant(constant), source) => (source, constant, upper.map(|upper| !upper)),
            _ => return,
        };
        match (source, upper) {
            (Value::Key(offset), None) => self.add_codes(constant + offset, constant + offset + 1, at),
            (Value::Key(offset), Some(upper)) => {
                let bound = constant + offset + i32::from(!upper);
                match self.bound.take().filter(|earlier| at.wrapping_sub(earlier.1) <= RANGE_SPAN) {
                    Some((earlier, _)) if self.is_sign(earlier.min(bound)) => {}
                    Some((earlier, _)) => self.add_codes(earlier.min(bound), earlier.max(bound), self.code.len()),
                    None => self.bound = Some((bound, at)),
                }
            }
            (Value::Port(rows), None) if rows.is_power_of_two() => {
                let pressed = (0..5).filter(|bit| constant >> bit & 1 == 0);
                self.found.keys.extend(pressed.map(|bit| (Key::Matrix(rows.trailing_zeros() as u8, bit), at)));
            }
            _ => {}
        }
    }

    /// A range that starts at a sign is the gap between capitals and small letters, or some such.
    fn is_sign(&self, code: i32) -> bool {
        text_char(code as u8, self.dialect).is_some_and(|character| !character.is_ascii_alphanumeric())
    }

    /// Code 0 is how CODE says that no key is down, though it is also the TS1000's space, which only breaks.
    fn add_codes(&mut self, from: i32, to: i32, at: usize) {
        if to - from <= WIDEST_RANGE {
            self.found.keys.extend((from.max(1)..to.min(256)).map(|code| (Key::Code(code as u8), at)));
        }
    }
}
