//! The decoders of compressed sound, in the form in which a recording takes them.

use tsplay_codecs::Failure;
use tsplay_formats::{DecodeFailure, Decoder};

struct Codecs(tsplay_codecs::Decoder);

pub(crate) fn new_decoder(file: Vec<u8>, limit: usize) -> Result<Box<dyn Decoder>, DecodeFailure> {
    Ok(Box::new(Codecs(tsplay_codecs::Decoder::new(file, limit).map_err(translated)?)))
}

impl Decoder for Codecs {
    fn step(&mut self) -> Result<Option<Vec<u8>>, DecodeFailure> {
        self.0.step().map_err(translated)
    }

    fn progress(&self) -> u32 {
        self.0.progress()
    }
}

fn translated(failure: Failure) -> DecodeFailure {
    match failure {
        Failure::Damaged => DecodeFailure::Damaged,
        Failure::Unsupported => DecodeFailure::Unsupported,
        Failure::TooLong => DecodeFailure::TooLong,
    }
}
