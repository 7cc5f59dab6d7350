//! A stretch of a line that is coloured or drawn as one.

use serde::Serialize;

/// What a stretch of a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum SpanKind {
    /// A keyword outside strings and REMs.
    Keyword,
    /// A number's digits.
    Number,
    /// Text in quotes, and the quotes.
    String,
    /// Text after REM, or a `#` row.
    Comment,
    /// Names, signs and spaces.
    Text,
    /// A code that has no picture, such as a colour.
    Escape,
    /// One UDG, block graphic or inverse character.
    Glyph,
}

/// A stretch of a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Span {
    /// What it is.
    pub kind: SpanKind,
    /// For a glyph, its escape.
    pub text: String,
    /// A glyph's picture, top row first. An inverse character, whose text is `%` and itself, has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<[u8; 8]>,
}
