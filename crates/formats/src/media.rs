//! What reading a file gives.

use crate::recording::Recording;
use crate::zip::Zip;
use tsplay_media::cartridge::Cartridge;
use tsplay_media::disk::Disk;
use tsplay_media::screen::Screen;
use tsplay_media::snapshot::Snapshot;
use tsplay_media::tape::{File, Tape, catalogue};

/// What a file holds.
#[derive(Debug)]
pub enum Media<'a> {
    /// A tape image or a TS1000 program.
    Tape(Tape),
    /// A tape with a memory capture on it, and its files as the disk from which a DOS can resume that.
    Captures(Tape, Disk),
    /// A disk image.
    Disk(Disk),
    /// The sound of a cassette, still to be decoded.
    Recording(Recording<'a>),
    /// A cartridge.
    Cartridge(Cartridge),
    /// Another emulator's saved machine.
    Snapshot(Box<Snapshot>),
    /// A picture.
    Screen(Screen),
    /// Other files.
    Zip(Zip<'a>),
    /// Any text, which may be a BASIC listing.
    Text(String),
}

impl Media<'_> {
    /// The files on a tape or a disk. None for anything else.
    pub fn files(&self) -> Option<Vec<File<'_>>> {
        match self {
            Self::Tape(tape) => Some(catalogue(tape)),
            Self::Captures(tape, disk) => Some(disk.catalogue_of(tape)),
            Self::Disk(disk) => Some(disk.catalogue()),
            _ => None,
        }
    }
}
