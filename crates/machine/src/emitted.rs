//! A machine's output, other than its picture.

use crate::audio::Sound;
use crate::devices::DotRow;
use tsplay_media::disk::DiskChange;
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
    /// Files that were saved to a disk or erased, each as it last was.
    pub written: Vec<DiskChange>,
}

impl Emitted {
    /// Drops what has been printed and saved, for time that is being run again.
    pub fn discard(&mut self) {
        self.paper.clear();
        self.saved.clear();
        self.written.clear();
    }
}
