//! How a release read its files.

/// A state holds places on its tape, a link holds checksums of the tape's blocks, and a replay needs a DOS that does
/// just what it did. So a file is read again by the rules under which its state was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// A split block stays in pieces, a chance header makes a file a TAP, a `.p` file has one program, a packed
    /// program in a recording stays sound, a disk's files keep their end markers and filler, and the DOS knows fewer
    /// commands.
    First,
    /// Today's.
    Second,
}
