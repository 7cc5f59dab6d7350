//! From a file to a running program, asking the visitor nothing.
//!
//! A [`Launcher`] reads the file, picks a member, a program and a machine, and tries ways of starting it in unseen
//! runs until one works. It goes in short steps, so that a page stays alive and can fetch ROMs on the way.

mod boot;
mod by_keys;
mod cached_start;
mod choices;
mod decisions;
mod earlier_parts;
mod explanations;
mod fast_forward;
mod launcher;
mod search;
mod tagged_machine;
mod trial;
mod unpacker;

pub use boot::Boots;
pub use by_keys::load_by_keys;
pub(crate) use cached_start::CachedStart;
pub use choices::{load_command, starters};
pub use explanations::explain_change;
pub(crate) use launcher::read_cartridge;
pub use launcher::{Launcher, Opened, Progress};
pub(crate) use trial::Checkpoint;
pub(crate) use unpacker::Preparation;
pub use unpacker::Unpacker;
