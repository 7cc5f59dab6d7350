//! Runs Timex Sinclair 2068, 1000 and 1500 software.
//!
//! An [`Emulator`] takes a tape, a zip, a cartridge, a snapshot or a BASIC listing, works out the machine and how to
//! start the program, and runs it. It touches no file, network, clock or chance, so the caller supplies the ROMs, and
//! the same calls always give the same result.
//!
// `npm test` runs the example itself. As a doctest it could not say that it lacked a ROM.
#![cfg_attr(not(doctest), doc = concat!("```\n", include_str!("../examples/hello.rs"), "```"))]
//!
//! In a checkout, `cargo run --example hello` runs this once `npm run build` has put the ROMs in `roms/`.
//!
//! | To | Use |
//! |---|---|
//! | Open a file or a saved state | [`Emulator::open`] with [`Options`]; [`Emulator::plan`] says what was done |
//! | Run it | [`Emulator::run_seconds`] |
//! | Press keys | [`Emulator::type_keys`], [`Emulator::button`] and [`Emulator::joystick`] |
//! | Look and listen | [`Emulator::screen_text`], [`Emulator::frame`], [`Emulator::activity`], and [`Emulator::audio`] after [`Emulator::set_audio`] |
//! | Keep it | [`Emulator::save_state`] and [`Emulator::saved_tape`] |
#![warn(missing_docs)]

mod emulator;

pub use emulator::Emulator;
pub use tsplay_engine::assist::{Activity, DeckPosition, ReportInWords, Status};
pub use tsplay_engine::contents::{Kind, MemberInfo, Note, Options, Plan, ProgramInfo};
pub use tsplay_formats::TapeFormat;
pub use tsplay_machine::devices::{Joystick, Keys};
pub use tsplay_machine::video::Frame;
pub use tsplay_machine::{LowRam, Model, ReplacementRom, Rom};
pub use tsplay_media::error::{Error, ErrorDetails, ErrorKind, Result};
