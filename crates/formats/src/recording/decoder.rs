//! What a recording needs of a decoder of compressed sound, which its caller hands in.

use tsplay_media::error::Error;

/// Begins on a file. The WAV may have no more than `limit` bytes.
pub type NewDecoder = fn(file: Vec<u8>, limit: usize) -> Result<Box<dyn Decoder>, DecodeFailure>;

/// Turns one MP3, FLAC, Ogg or AIFF file into a WAV.
pub trait Decoder {
    /// Does a few milliseconds of work, and gives the WAV after the last.
    fn step(&mut self) -> Result<Option<Vec<u8>>, DecodeFailure>;
    /// How much is done, in thousandths.
    fn progress(&self) -> u32;
}

impl std::fmt::Debug for dyn Decoder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Decoder")
    }
}

/// Why a file gives no WAV.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeFailure {
    /// It is damaged or cut short.
    Damaged,
    /// It has no sound in an encoding that the decoder knows.
    Unsupported,
    /// The WAV would be past the limit.
    TooLong,
}

impl From<DecodeFailure> for Error {
    fn from(failure: DecodeFailure) -> Self {
        match failure {
            DecodeFailure::Damaged => Self::bad_input("The file is a recording too damaged or cut short to decode."),
            DecodeFailure::Unsupported => {
                Self::unsupported("The file has no sound in an encoding that TSPlay knows. Convert it to WAV first.")
            }
            DecodeFailure::TooLong => Self::too_large(
                "The file decodes to over 256 MB, which is the limit. Split it into shorter recordings.",
            ),
        }
    }
}
