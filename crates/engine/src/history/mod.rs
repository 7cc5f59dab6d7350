//! The past: saved states, the links that carry them, and rewind.

mod action;
mod rewind;
mod state;

pub use action::Action;
pub use rewind::Rewind;
pub(crate) use state::Restorer;
pub use state::{SavedState, apply_difference, program_of_format_1};
