//! What a helpful owner would do for a visitor: start the program, type, and work the tape recorder.
//!
//! All of it runs on emulated time and reaches the machine only through [`Input`](crate::machine::Input).

mod chords;
mod fingers;
mod host_keys;
mod key_hints;
mod librarian;
mod motor;
mod script;
mod session;
pub mod start;
mod status;
mod typist;

pub use host_keys::HostKey;
pub use key_hints::{HintFinder, KeyHints};
pub use librarian::find_wanted;
pub use session::{Attendant, Session};
pub use status::{Activity, ReportInWords, Status};
