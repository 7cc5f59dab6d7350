//! How values and errors cross to JavaScript.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use tsplay_media::error::Error;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

/// An `Err` is thrown in JavaScript.
pub type Js<T> = Result<T, Thrown>;

pub struct Thrown(JsValue);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.message);
        let _ = js_sys::Reflect::set(&thrown, &"code".into(), &error.kind.code().into());
        Self(thrown.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

/// A value as the TypeScript type of the same name.
pub fn typed<T: Serialize + Tsify>(value: &T) -> Ts<T> {
    // A struct with a flattened field is written as a map.
    Ts::new_unchecked(value.serialize(&Serializer::new().serialize_maps_as_objects(true)).unwrap_or_default())
}

/// Undoes [`typed`]. The types leave only a number's range to go wrong.
pub fn plain<T: DeserializeOwned + Tsify>(value: Ts<T>) -> Js<T> {
    crate::plain::from_value(value.into()).ok_or_else(|| Error::bad_input("That value is out of range.").into())
}

/// A view of the wasm's memory, which is good until those bytes next change.
pub fn image(bytes: &[u8], width: usize) -> Js<ImageData> {
    ImageData::new_with_u8_clamped_array(Clamped(bytes), width as u32).map_err(Thrown)
}
