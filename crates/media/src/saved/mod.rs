//! The frozen types of saved states. `docs/states.md` describes them field by field.
//!
//! Nothing here uses the rest of the crate, and nothing here may change once it is released: postcard writes fields
//! by position. A record that must hold something else becomes a new type with the next version, and the old type
//! stays so that it can be read. A live struct says which record it is saved as through [`Saved`].

mod add_ons;
mod chunks;
mod convert;
mod disk;
pub mod format_1;
mod hardware;
mod optional;
mod program;

pub use crate::saved_as;
pub use add_ons::*;
pub use chunks::{ChunkError, Chunks, Record};
pub use convert::Saved;
pub use disk::*;
pub use hardware::*;
pub use optional::*;
pub use program::*;
