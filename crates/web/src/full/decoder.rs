//! Compressed sound, through the decoder that the page hands in from the `codecs` build.

use std::cell::RefCell;

use js_sys::{Array, Function, Reflect, Uint8Array};
use tsplay_formats::{DecodeFailure, Decoder, NewDecoder};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Foreign;

    #[wasm_bindgen(method, catch)]
    fn step(this: &Foreign) -> Result<Option<Vec<u8>>, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn progress(this: &Foreign) -> Result<u32, JsValue>;
}

thread_local! {
    static CLASS: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Jobs that begin afterwards can read MP3, FLAC, Ogg and AIFF. Give each a class from a new instance, so that its
/// memory goes with the job; and afterwards give none.
#[wasm_bindgen(js_name = setDecoder)]
pub fn set_decoder(class: Option<Function>) {
    CLASS.set(class);
}

pub fn decoder() -> Option<NewDecoder> {
    CLASS.with_borrow(Option::is_some).then_some(begin)
}

fn begin(file: Vec<u8>, limit: usize) -> Result<Box<dyn Decoder>, DecodeFailure> {
    let class = CLASS.with_borrow(Clone::clone).ok_or(DecodeFailure::Unsupported)?;
    let arguments = Array::of2(&Uint8Array::from(&*file), &limit.into());
    Ok(Box::new(Reflect::construct(&class, &arguments).map_err(failure)?.unchecked_into::<Foreign>()))
}

impl Decoder for Foreign {
    fn step(&mut self) -> Result<Option<Vec<u8>>, DecodeFailure> {
        Foreign::step(self).map_err(failure)
    }

    fn progress(&self) -> u32 {
        Foreign::progress(self).unwrap_or(0)
    }
}

/// A trap in the decoder counts as damage, as a panic does in the command.
fn failure(thrown: JsValue) -> DecodeFailure {
    match thrown.as_string().as_deref() {
        Some("unsupported") => DecodeFailure::Unsupported,
        Some("too-long") => DecodeFailure::TooLong,
        _ => DecodeFailure::Damaged,
    }
}

/// Every reader, with the decoder if the shell has lent one.
pub fn readers() -> tsplay_engine::Readers {
    tsplay_engine::Readers { decoder: decoder(), ..tsplay_tools::READERS }
}
