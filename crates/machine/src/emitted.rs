//! A machine's output, other than its picture.

use crate::audio::Sound;
use crate::devices::DotRow;
use tsplay_media::tape::Block;

/// What leaves a machine for good. It is no part of the state.
#[derive(Clone, Debug, Default)]
pub struct Emitted {
    /// Changes of level.
    pub sound: Sound,
    /// Rows from the printer.
    pub paper: Vec<DotRow>,
    /// Blocks that SAVE wrote.
    pub saved: Vec<Block>,
}
