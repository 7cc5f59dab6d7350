//! The decoders of MP3, FLAC, Ogg and AIFF. They are larger than the emulator, so they are fetched only for such a file.
//!
//! The page hands [`Decoder`] to the full build's `setDecoder`.
#![cfg(target_arch = "wasm32")]

use tsplay_codecs::Failure;
use wasm_bindgen::prelude::*;

/// Turns one file into a WAV. What it throws is "damaged", "unsupported" or "too-long".
#[wasm_bindgen]
pub struct Decoder(tsplay_codecs::Decoder);

#[wasm_bindgen]
impl Decoder {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>, limit: usize) -> Result<Decoder, JsValue> {
        tsplay_codecs::Decoder::new(file, limit).map(Self).map_err(thrown)
    }

    /// Gives the WAV after the last step.
    pub fn step(&mut self) -> Result<Option<Vec<u8>>, JsValue> {
        self.0.step().map_err(thrown)
    }

    /// In thousandths.
    pub fn progress(&self) -> u32 {
        self.0.progress()
    }
}

fn thrown(failure: Failure) -> JsValue {
    JsValue::from_str(match failure {
        Failure::Damaged => "damaged",
        Failure::Unsupported => "unsupported",
        Failure::TooLong => "too-long",
    })
}
