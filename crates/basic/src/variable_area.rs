//! A walk through the variables area.

use std::ops::Range;

use super::Dialect;
use super::charset::to_char;

/// The bytes in a number.
pub const NUMBER: usize = 5;

/// A variable, by where its parts lie in the area.
pub struct StoredVariable {
    /// As the machine spells it, with any `$`.
    pub name: String,
    /// Empty unless it is an array.
    pub dimensions: Vec<usize>,
    /// Its number, its characters or its elements.
    pub value: Range<usize>,
    /// For the counter of a FOR loop: the limit, the step, the line and, except on a TS1000, the statement.
    pub control: Option<Range<usize>>,
}

impl StoredVariable {
    pub fn is_string(&self) -> bool {
        self.name.ends_with('$')
    }

    /// The bytes in an element. The last dimension of an array of characters is the length of its strings.
    pub fn element_length(&self) -> usize {
        if self.is_string() { self.dimensions.last().copied().unwrap_or(self.value.len()).max(1) } else { NUMBER }
    }

    /// The dimensions that choose an element.
    pub fn subscripts(&self) -> &[usize] {
        &self.dimensions[..self.dimensions.len().saturating_sub(self.is_string().into())]
    }
}

/// Reads the area up to its end marker, or as far as it makes sense.
pub fn stored_variables(area: &[u8], dialect: Dialect) -> impl Iterator<Item = StoredVariable> {
    let mut walk = Walk { area, at: 0 };
    std::iter::from_fn(move || walk.variable(dialect))
}

struct Walk<'a> {
    area: &'a [u8],
    at: usize,
}

impl Walk<'_> {
    fn take(&mut self, count: usize) -> Option<Range<usize>> {
        self.at += count;
        (self.at <= self.area.len()).then_some(self.at - count..self.at)
    }

    fn byte(&mut self) -> Option<u8> {
        self.take(1).map(|range| self.area[range.start])
    }

    fn word(&mut self) -> Option<usize> {
        Some(usize::from(u16::from_le_bytes([self.byte()?, self.byte()?])))
    }

    fn variable(&mut self, dialect: Dialect) -> Option<StoredVariable> {
        let (first, zx81) = (self.byte()?, dialect.is_zx81());
        let letter = to_char(first & 0x1F | if zx81 { 0x20 } else { 0x60 }, dialect);
        let mut name = String::from(Some(letter).filter(char::is_ascii_alphabetic)?);
        let (kind, mut dimensions) = (first >> 5, Vec::new());
        let length = match kind {
            0b011 | 0b111 => NUMBER,
            0b101 => loop {
                let code = self.byte()?;
                name.push(to_char(code & 0x7F, dialect));
                if code >= 0x80 {
                    break NUMBER;
                }
            },
            0b010 => self.word()?,
            0b100 | 0b110 => {
                let length = self.word()?;
                for _ in 0..self.byte()? {
                    dimensions.push(self.word()?);
                }
                length.checked_sub(1 + 2 * dimensions.len())?
            }
            _ => return None,
        };
        if matches!(kind, 0b010 | 0b110) {
            name.push('$');
        }
        let value = self.take(length)?;
        let control = if kind == 0b111 { Some(self.take(2 * NUMBER + if zx81 { 2 } else { 3 })?) } else { None };
        Some(StoredVariable { name, dimensions, value, control })
    }
}
