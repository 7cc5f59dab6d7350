//! Starting a program, playing it, and keeping its past. This is all that the small wasm holds.
//!
//! Whatever only some callers want is handed in: file formats as [`Readers`], and a debugger or a replay as a
//! [`Supervisor`].

pub mod assist;
pub mod cells;
pub mod contents;
pub mod controls;
mod coverage;
mod emulator;
pub mod game;
pub mod history;
pub mod jobs;
pub mod link;
pub mod player;
pub mod readers;

pub use emulator::{Cause, Control, Emulator, Preferences, Supervisor, endless_wait};
pub use readers::Readers;
