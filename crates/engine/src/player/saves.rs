//! Gives a page each file that SAVE writes, once.

use tsplay_media::disk::DiskChange;

use super::{PlayEvent, Player};
use crate::contents::{SavedFile, files_in};
use crate::emulator::{Control, Supervisor};

/// How many versions of one file are worth storing, when they are written with no input in between.
const MOST_UNATTENDED: u32 = 128;

impl<S: Supervisor> Player<S> {
    pub(super) fn saved_files(&mut self, written: &[DiskChange]) -> Vec<PlayEvent> {
        let (emulator, mut events) = (&mut self.emulator, Vec::new());
        let inputs = emulator.game.session.inputs_applied();
        let blocks = emulator.game.session.recording.take_new();
        // What a replay saves is its player's, and must not come before the viewer's own files.
        if matches!(emulator.supervisor.control(), Control::Replaying { .. }) {
            return events;
        }
        let on_tape = files_in(blocks).filter_map(|file| SavedFile::on_tape(file).ok());
        let on_disk = written.iter().filter_map(|change| Some((emulator.readers.extras?.saved_disk_file)(change)));
        for file in on_tape.chain(on_disk) {
            self.files_saved = (self.files_saved + 1) % MOST_UNATTENDED;
            let serial = format!("{inputs}-{}-{}", file.slot.unwrap_or(0), self.files_saved);
            events.push(PlayEvent::Saved { file, serial });
        }
        events
    }
}
