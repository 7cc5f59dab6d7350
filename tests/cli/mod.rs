//! The `tsplay` command, as a script would use it.

mod catalogue;
mod collection;
mod debugging;
mod desk;
mod faults;
mod lint;
mod listings;
mod machines;
mod options;
mod playtests;
mod released;
mod replays;
mod run;
mod server;
mod texts;
mod verdicts;
mod zips;

/// The command that Cargo has just built.
#[expect(clippy::disallowed_methods, reason = "it is our own program")]
fn binary() -> std::process::Command {
    std::process::Command::new(env!("CARGO_BIN_EXE_tsplay"))
}
