//! Partial decoding of addresses.

/// A set of addresses in which some lines have set levels, and the others are not decoded.
#[derive(Clone, Copy)]
pub(super) struct Decoding {
    pub lines: u16,
    pub levels: u16,
}

impl Decoding {
    pub fn matches(self, address: u16) -> bool {
        address & self.lines == self.levels
    }
}
