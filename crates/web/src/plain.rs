//! Reads plain JavaScript values as Rust's.
//!
//! `serde_wasm_bindgen::from_value` does the same, but words its errors, and so brings in the formatting of floats and
//! of escaped strings. That adds 15 kB to a first play, for messages that `tsc` makes needless.

use std::fmt;

use js_sys::{Array, Object, Reflect, Uint8Array};
use serde::de::value::SeqDeserializer;
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use wasm_bindgen::prelude::*;

pub fn from_value<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    T::deserialize(Plain(value)).ok()
}

struct Plain(JsValue);

type Items = SeqDeserializer<std::vec::IntoIter<Plain>, Mismatch>;

impl Plain {
    fn field(&self, name: &str) -> Self {
        Self(Reflect::get(&self.0, &name.into()).unwrap_or_default())
    }

    fn fields(&self, names: &[&str]) -> Items {
        names.iter().map(|name| self.field(name)).collect::<Vec<_>>().into_deserializer()
    }

    fn items(self) -> Result<Items> {
        Ok(self.0.dyn_ref::<Array>().ok_or(Mismatch)?.iter().map(Self).collect::<Vec<_>>().into_deserializer())
    }

    /// A variant is its name, or an object with that one key.
    fn variant(self, names: &[&str]) -> Result<(u32, Self)> {
        let name = Object::try_from(&self.0).map_or(self.0.clone(), |object| Object::keys(object).get(0));
        let name = name.as_string().ok_or(Mismatch)?;
        let index = names.iter().position(|known| *known == name).ok_or(Mismatch)?;
        Ok((index as u32, self.field(&name)))
    }
}

impl<'de> Deserializer<'de> for Plain {
    type Error = Mismatch;

    /// Only whole numbers come this way.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u64(self.0.as_f64().filter(|&number| number as u64 as f64 == number).ok_or(Mismatch)? as u64)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.0.as_f64().ok_or(Mismatch)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.0.as_bool().ok_or(Mismatch)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.0.as_string().ok_or(Mismatch)?)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_byte_buf(self.0.dyn_ref::<Uint8Array>().ok_or(Mismatch)?.to_vec())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.fields(names))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: &[&str], visitor: V) -> Result<V::Value> {
        let (index, contents) = self.variant(names)?;
        visitor.visit_enum(Variant(index, contents))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 char str bytes unit unit_struct newtype_struct tuple_struct map identifier
        ignored_any
    }
}

impl IntoDeserializer<'_, Mismatch> for Plain {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Variant(u32, Plain);

impl<'de> de::EnumAccess<'de> for Variant {
    type Error = Mismatch;
    type Variant = Plain;

    fn variant_seed<S: de::DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Plain)> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Plain {
    type Error = Mismatch;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: de::DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.fields(names))
    }
}

type Result<T> = std::result::Result<T, Mismatch>;

#[derive(Debug)]
struct Mismatch;

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value is not of its type")
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}
