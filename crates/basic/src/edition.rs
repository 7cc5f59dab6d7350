//! The rules by which text is read.

/// A state of format 1 does not hold its compiled listing, so the rules of that time must still give the same bytes.
/// Any rule that changes what a listing compiles to belongs to the current edition alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    Format1,
    Current,
}

impl Edition {
    pub fn is_current(self) -> bool {
        self == Self::Current
    }
}
