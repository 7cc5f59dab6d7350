//! What the full build hands to the engine, and the calls that only it has.

mod basic;
mod debugging;
mod decoder;
mod editor_order;
mod files;
mod own_order;
mod printing;
mod replacement_rom;
mod replays;
mod running;
mod sending;
mod share_order;
mod texts;
mod view;
mod zip_order;

pub use decoder::readers;
pub use editor_order::EditorOrder;
pub use own_order::OwnOrder;
pub use share_order::ShareOrder;
use tsplay_engine::link::Lookup;
use tsplay_media::error::Result;
pub use tsplay_tools::Tools as Supervisor;
pub use view::{Extras, FullView as View};
pub use zip_order::ZipOrder;

pub const LOOKUP: Lookup = Lookup::ALL;

pub fn compiles(text: &str) -> Result<bool> {
    Ok(tsplay_basic::compile(text, None).is_ok())
}
