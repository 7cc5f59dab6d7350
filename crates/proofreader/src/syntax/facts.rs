//! What a line would do if it ran, as far as that can be told from the line alone.

use std::ops::Range;

/// The base in which a name is taken as a number.
const BASE: u64 = 131;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Number,
    String,
}

/// Names of different kinds have nothing to do with each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Number,
    String,
    Array,
    /// One with more than one dimension. It is also a [`Kind::String`].
    StringArray,
    Function,
    StringFunction,
    /// FOR gives it, and NEXT uses it.
    Loop,
}

impl Kind {
    pub fn is_function(self) -> bool {
        matches!(self, Self::Function | Self::StringFunction)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    /// Its letters and digits, folded into one number.
    key: u64,
    pub kind: Kind,
}

impl Name {
    /// `spelling` is in ASCII. Case, spaces and `$` make no difference.
    pub fn new(kind: Kind, spelling: impl IntoIterator<Item = u8>) -> Self {
        let fold = |key: u64, code: u8| key.wrapping_mul(BASE).wrapping_add(code.to_ascii_lowercase().into());
        Self { key: spelling.into_iter().filter(u8::is_ascii_alphanumeric).fold(0, fold), kind }
    }

    pub fn as_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// For one such as `aS`, the string variable that OCR so often makes it of.
    pub fn as_misread_string(self) -> Option<Self> {
        let key = self.key / BASE;
        (self.kind == Kind::Number && (1..128).contains(&key) && self.key % BASE == b's'.into())
            .then_some(Self { key, kind: Kind::String })
    }

    /// The last character of a longer name, in small letters.
    pub fn ending(self) -> Option<u8> {
        (self.kind == Kind::Number && !self.is_one_letter()).then_some((self.key % BASE) as u8)
    }

    pub fn with_ending(self, code: u8) -> Self {
        Self { key: (self.key - self.key % BASE).wrapping_add(code.into()), ..self }
    }

    pub fn is_one_letter(self) -> bool {
        self.key < 128
    }
}

/// What stands in the brackets after a name.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Shape {
    pub count: u8,
    /// The first few subscripts or sizes; 0 for one that is not a constant.
    pub values: [u16; 3],
    /// A bit for each of a function's arguments that is a string.
    pub strings: u16,
}

impl Shape {
    pub fn push(&mut self, kind: Type, value: Option<f64>) {
        if let Some(place) = self.values.get_mut(usize::from(self.count)) {
            *place = value.map_or(0, |value| value.round() as u16);
        }
        self.strings = self.strings << 1 | u16::from(kind == Type::String);
        self.count = self.count.saturating_add(1);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    /// The name must have a value by now.
    Use(Name, Shape),
    /// It gets one. The shape is that of a DIM or a DEF FN, and is empty where it is not known.
    Give(Name, Shape),
    /// It gets one that is made from the one that it had.
    Update(Name),
    /// It stands in a statement that was not understood, which may use it; and whether that may give it a value.
    Mention(Name, bool),
    /// GO TO, GO SUB, RUN, RESTORE, ON ERR or SAVE's LINE, and the line if that is a constant.
    Jump(u8, Option<u32>),
    /// RETURN, STOP, NEW, CONTINUE or the LOAD of a program: the next statement does not follow.
    Leave(u8),
    /// A FOR, and how often it goes round if that is a constant.
    Turns(Name, Option<u32>),
    Read(Type),
    /// One item of a DATA.
    Datum(Type),
    /// USR, POKE, MERGE or CLEAR, which may change what the program has.
    Meddle(u8),
    /// The statement must stop with a report, for this reason.
    Fail(&'static str),
    /// The number 1, where a variable is far likelier: as in `1<29` or `1+1`.
    One,
    /// A statement whose syntax is up to a disk system.
    Extension,
    /// A statement that the ROM would refuse, and so one that may have been meant to do anything.
    Unknown,
}

#[derive(Clone)]
pub struct Fact {
    pub event: Event,
    /// Bytes of the line.
    pub at: Range<usize>,
    /// It comes after a THEN.
    pub is_conditional: bool,
}
