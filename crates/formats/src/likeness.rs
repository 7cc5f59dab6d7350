//! Recognising formats that have no signature.

/// How well bytes fit a format that has no signature.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    None,
    /// It would be a damaged or unusual file, so every other reading comes first.
    Possible,
    Sure,
}
