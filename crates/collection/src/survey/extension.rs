//! How a caller adds to a survey.

use tsplay_engine::contents::Contents;
use tsplay_machine::Model;
use tsplay_media::error::Result;
use tsplay_tools::Emulator;

use super::row::Extra;

/// Where a program is in a collection.
pub struct ProgramPlace<'a> {
    /// The name of its source.
    pub file: &'a str,
    pub member: Option<&'a str>,
    /// Counted from 1.
    pub number: usize,
    /// On the tape.
    pub name: &'a str,
}

/// Steers the run of each program, and then has the emulator to itself.
pub trait Extension: Sync {
    /// Whatever else the results of this file depend on.
    fn conditions(&self, file: &str) -> String;

    /// The machine for this program, in place of the survey's.
    fn machine(&self, program: &ProgramPlace) -> Option<Model>;

    /// Called once the program has its verdict. Gives what to keep with its row, and its poster as a PNG.
    fn inspect(&self, program: &ProgramPlace, emulator: &mut Emulator, contents: &Contents)
    -> Result<(Extra, Vec<u8>)>;
}
