//! The ways in which decoding fails.

use symphonia::core::errors::Error as Fault;

/// Why a file gives no WAV.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It is damaged or cut short.
    Damaged,
    /// It has no sound in an encoding that is known.
    Unsupported,
    /// Even one of its channels would be past the limit.
    TooLong,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        if matches!(fault, Fault::Unsupported(_)) { Self::Unsupported } else { Self::Damaged }
    }
}
