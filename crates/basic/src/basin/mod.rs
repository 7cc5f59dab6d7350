//! The `.bas` files of BASin, a Spectrum BASIC editor. They are in zmakebas's notation, with more escapes and a header.

pub mod escape;
pub mod header;
mod variable;
