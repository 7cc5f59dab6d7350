//! What the browser's shell does for the site, for the command line: files, downloads and ROMs.
//!
//! Nothing here prints. Warnings and progress go to the caller's [`Reporter`].

pub mod atomic;
mod bounded;
pub mod contents;
pub mod files;
mod host;
mod input;
mod judge;
pub mod pictures;
pub mod proofs;
pub mod remote;
mod replacement_rom;
mod reporter;
mod roms;
pub mod text;
mod zip_files;

pub use host::Host;
pub use input::Input;
pub use judge::Judge;
pub use reporter::{Progress, Reporter};
pub use roms::RomFolder;
