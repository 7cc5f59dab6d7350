//! The past: saved states, the links that carry them, and rewind.

mod delta;
pub mod packed;
mod rewind;
mod state_file;

pub use rewind::Rewind;
pub use state_file::SavedState;
