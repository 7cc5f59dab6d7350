//! A growing string of bits.

/// Bits packed high bit first.
#[derive(Debug, Default)]
pub struct Bits {
    pub bytes: Vec<u8>,
    pub count: usize,
}

impl Bits {
    #[inline]
    pub fn push(&mut self, bit: bool) {
        if self.count.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[self.count / 8] |= u8::from(bit) << (7 - self.count % 8);
        self.count += 1;
    }

    /// The whole bytes that follow the first `skip` bits, which are fewer than 8.
    pub fn whole_bytes(&self, skip: usize) -> Vec<u8> {
        let byte = |index: usize| {
            let pair = [self.bytes[index], self.bytes.get(index + 1).copied().unwrap_or(0)];
            (u16::from_be_bytes(pair) << skip >> 8) as u8
        };
        (0..self.count.saturating_sub(skip) / 8).map(byte).collect()
    }
}
