//! Bytes in a link's fragment: deflated, and then written as base64url.

mod base64url;
mod deflate;
mod listing;

pub use base64url::{decode, encode};
pub use deflate::{MOST_BYTES, deflate, deflate_apart, inflate};
pub use listing::{pack_text, unpack_text};
