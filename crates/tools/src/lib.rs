//! What the full wasm and the command add to the engine: every reader, the debugger, replays and clips.

pub mod clip;
mod codecs;
pub mod debug;
mod debugging;
pub mod editor;
mod emulator;
pub mod jobs;
pub mod other_names;
pub mod own_program;
pub mod playtest;
pub mod printout;
mod readers;
pub mod replay;
mod replays;
pub mod second_opinion;
pub mod sending;
mod supervisor;
pub mod texts;
pub mod way_back;
pub mod zip_trials;

pub use debugging::{Debuggable, Debugging};
pub use emulator::{Emulator, Tools};
pub use readers::{READERS, READERS_WITH_CODECS, is_replacement_rom};
pub use replays::Replays;
