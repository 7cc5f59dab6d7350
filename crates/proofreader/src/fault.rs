//! What is wrong with a line, before it is put into words.

use std::borrow::Cow;
use std::ops::Range;

use tsplay_basic::reading::NO_QUOTE;

use crate::syntax::Name;

#[derive(Clone)]
pub struct Fault {
    /// Characters of the line.
    pub at: Range<usize>,
    pub trouble: Trouble,
}

#[derive(Clone, PartialEq)]
pub enum Trouble {
    /// It is not BASIC.
    Refused {
        message: Cow<'static, str>,
        statement: Range<usize>,
        /// How far the line made sense.
        reached: usize,
        /// No program can be made, whether the line is reached or not.
        by_compiler: bool,
    },
    /// Nothing gives the name a value.
    Missing(Name),
    /// Nothing uses the name.
    Unused(Name),
    /// The name is not written as the others are, and looks like something else.
    Odd,
    /// The name is also spelt with this at its end, and either may be the misread one.
    Twin(char),
    /// A 1 stands where the variable that looks like it would make more sense.
    One,
    /// The statement must stop with a report.
    Fails(&'static str),
    /// The keyword of a jump, and the line that is not there.
    NoLine(u8, u32),
}

impl Fault {
    pub fn is_open_string(&self) -> bool {
        matches!(&self.trouble, Trouble::Refused { message, .. } if message == NO_QUOTE)
    }

    /// How far the line made sense.
    pub fn reached(&self) -> usize {
        match self.trouble {
            Trouble::Refused { reached, .. } => reached,
            _ => self.at.end,
        }
    }
}
