//! Disks of the four systems that were sold for the 2068, and the memory captures that their interfaces made.

pub mod capture;
pub mod changes;
mod dos;
mod file;

pub use changes::DiskChange;
pub use dos::{AERCO_TYPES, Dos, LARKEN_MENU, OLIGER_MENU, split_aerco_name};
pub use file::{DiskFile, DiskFileKind};

use crate::edition::Edition;
use crate::tape::{File, Tape, catalogue};

/// The files of a disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disk {
    /// The system that wrote it.
    pub dos: Dos,
    /// Its name, or the words that its catalogue shows. It may be empty.
    pub label: String,
    pub files: Vec<DiskFile>,
    /// The place in `files` of its menu or autostart.
    pub menu: Option<usize>,
    /// False if its files were copied from a tape, so that a DOS could resume a capture among them.
    pub is_image: bool,
    /// Oliger's DOS keeps the first track in its own RAM, where menus read the directory.
    pub first_track: Vec<u8>,
    /// A sentence for each kind of damage.
    pub warnings: Vec<String>,
    pub lister: Lister,
    /// The rules by which it was read, and which its DOS follows.
    pub edition: Edition,
}

/// Makes a disk's catalogue. It comes with the disk, so a build that reads none holds none of that code.
#[derive(Clone, Copy, Debug)]
pub struct Lister(for<'a> fn(&'a Disk, Option<&'a Tape>) -> Vec<File<'a>>);

impl Default for Lister {
    fn default() -> Self {
        Self(list)
    }
}

impl PartialEq for Lister {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Lister {}

impl Disk {
    /// A copy of an image's files on tape. It lies in the deck while the disk is in the drive, since many programs
    /// were moved to a disk unchanged, and still load their parts with a plain LOAD.
    pub fn cassette(&self) -> Tape {
        Tape::new(self.files.iter().flat_map(DiskFile::blocks).collect())
    }

    /// The file that begins at a block of the cassette.
    pub fn file_at(&self, block: usize) -> Option<&DiskFile> {
        self.files.iter().find(|file| file.block == block)
    }

    /// An image's files, in the terms of a tape's catalogue.
    pub fn catalogue(&self) -> Vec<File<'_>> {
        self.lister.0(self, None)
    }

    /// The catalogue of its cassette, or of the tape that its files were copied from, with each capture as a program.
    pub fn catalogue_of<'a>(&'a self, tape: &'a Tape) -> Vec<File<'a>> {
        self.lister.0(self, Some(tape))
    }
}

fn list<'a>(disk: &'a Disk, tape: Option<&'a Tape>) -> Vec<File<'a>> {
    let Some(tape) = tape.filter(|_| !disk.is_image) else { return disk.files.iter().map(DiskFile::listed).collect() };
    let mut listed = catalogue(tape);
    for capture in disk.files.iter().filter(|file| file.is_capture()) {
        let Some(place) = listed.iter().position(|found| found.block == capture.block) else { continue };
        listed[place] = capture.listed();
        // No ROM knows a capture's header, so its data was taken for a file with none.
        if listed.get(place + 1).is_some_and(|next| next.header.is_none()) {
            listed.remove(place + 1);
        }
    }
    listed
}
