//! The values that machines and file formats share.

pub mod cartridge;
pub mod checksum;
pub mod disk;
pub mod edition;
pub mod end_marker;
pub mod error;
pub mod saved;
pub mod screen;
pub mod snapshot;
pub mod tape;
pub mod time;
