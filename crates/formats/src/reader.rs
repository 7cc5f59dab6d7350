//! Little-endian fields from bytes that may end too soon.

/// Reading past the end gives zeros or a short slice and sets `cut`, so a parser can keep whatever is there.
pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
    pub cut: bool,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, cut: false }
    }

    pub fn take(&mut self, length: u32) -> &'a [u8] {
        self.cut |= length as usize > self.rest.len();
        let (taken, rest) = self.rest.split_at(self.rest.len().min(length as usize));
        self.rest = rest;
        taken
    }

    /// An unsigned number of one to four bytes.
    pub fn number(&mut self, bytes: u32) -> u32 {
        self.take(bytes).iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
    }

    pub fn byte(&mut self) -> u8 {
        self.number(1) as u8
    }

    pub fn word(&mut self) -> u16 {
        self.number(2) as u16
    }

    pub fn words<const N: usize>(&mut self) -> [u16; N] {
        [(); N].map(|()| self.word())
    }

    /// Bytes that follow their length, which itself takes `width` bytes.
    pub fn counted(&mut self, width: u32) -> &'a [u8] {
        let length = self.number(width);
        self.take(length)
    }
}
