//! The figures in which the two boards differ.

pub(crate) mod ts1000;
pub(crate) mod ts2068;

use crate::KeyboardLayout;
use crate::decoding::Decoding;
use tsplay_media::tape::Family;
use tsplay_media::time::Tstates;

/// What is true of every model that has one board.
pub struct BoardProfile {
    /// The models that have it, for a sentence.
    pub models: &'static str,
    /// The tapes that its ROMs can read.
    pub tapes: Family,
    pub keyboard: KeyboardLayout,
    /// T-states in a second, and lines in a frame, at 60 and at 50 Hz.
    pub clock_hz: [u32; 2],
    pub lines: [Tstates; 2],
    pub line_length: Tstates,
    /// Kilobytes of RAM, as it was usually set up.
    pub usual_memory: u8,
    /// The first address above the ROM.
    pub rom_end: u16,
    /// Whether software makes the picture, so that there may be none, or one that no television can hold.
    pub cpu_draws_picture: bool,
    /// Whether the board raises NMI by itself, which ends a HALT even with interrupts off.
    pub raises_nmi: bool,
    /// Whether the ROM begins a statement at the end of a command's line as well as at its start.
    pub ends_command_with_statement: bool,
    /// For more than so many kilobytes, the commands that tell BASIC of the memory. The largest comes first.
    pub memory_commands: &'static [(u8, &'static [&'static str])],
    pub(super) printer_port: Decoding,
}
