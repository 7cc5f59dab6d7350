//! The things that can be started.

use std::sync::Arc;

use super::plan::Kind;
use tsplay_basic::Dialect;
use tsplay_machine::{Drive, Input};
use tsplay_media::cartridge::Cartridge;
use tsplay_media::disk::Disk;
use tsplay_media::error::Result;
use tsplay_media::screen::Screen;
use tsplay_media::snapshot::Snapshot;
use tsplay_media::tape::{File, Tape, catalogue};

/// How a program of a listing is started.
pub struct ListingStart {
    /// The BASIC that it is written in.
    pub dialect: Dialect,
    /// The commands that may start it on a clear screen, unless it does that itself.
    pub commands: Vec<String>,
}

/// Something that can run.
#[derive(Clone)]
pub enum Medium {
    /// Nothing at all.
    Nothing,
    /// A tape.
    Tape(Arc<Tape>),
    /// A disk, in its drive.
    Disk(Drive),
    /// A tape with a memory capture on it, as the cassette of a drive whose DOS can resume that.
    Captures(Drive),
    /// A tape made from text, and for each program, how to start it or what is wrong with it. A saved state has only
    /// the tape.
    Listing(Arc<Tape>, Arc<[Result<ListingStart>]>),
    /// A cartridge.
    Cartridge(Arc<Cartridge>),
    /// Another emulator's machine.
    Snapshot(Arc<Snapshot>),
    /// A picture.
    Screen(Arc<Screen>),
}

impl Medium {
    /// What it puts in the deck: a tape itself, or a disk's cassette.
    pub fn tape(&self) -> Option<&Arc<Tape>> {
        match self {
            Self::Tape(tape) | Self::Listing(tape, ..) => Some(tape),
            _ => self.drive().map(Drive::cassette),
        }
    }

    /// The disk, if it is one.
    pub fn disk(&self) -> Option<&Arc<Disk>> {
        if let Self::Disk(drive) = self { Some(drive.disk()) } else { None }
    }

    /// The drive that it needs.
    pub fn drive(&self) -> Option<&Drive> {
        if let Self::Disk(drive) | Self::Captures(drive) = self { Some(drive) } else { None }
    }

    /// The files on a tape or a disk. Anything else has none.
    pub fn files(&self) -> Vec<File<'_>> {
        self.tape().map_or(Vec::new(), |tape| self.files_on(tape))
    }

    /// The same, from another copy of its tape, such as one that has not been mended.
    pub fn files_on<'a>(&'a self, tape: &'a Tape) -> Vec<File<'a>> {
        self.drive().map_or_else(|| catalogue(tape), |drive| drive.disk().catalogue_of(tape))
    }

    /// For a listing: the BASIC of the program with this number, and its commands.
    pub(crate) fn listing_start(&self, number: Option<usize>) -> Result<(Option<Dialect>, &[String])> {
        let Self::Listing(_, starts) = self else { return Ok((None, &[])) };
        match starts.get(number.unwrap_or(1) - 1) {
            Some(Ok(start)) => Ok((Some(start.dialect), &start.commands)),
            Some(Err(error)) => Err(error.clone()),
            None => Ok((None, &[])),
        }
    }

    /// The input that gives a tape or a disk to a machine.
    pub(crate) fn input(&self) -> Input {
        self.drive().map_or_else(|| Input::Tape(self.tape().cloned()), |drive| Input::Drive(drive.clone()))
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Nothing => Kind::Prompt,
            Self::Tape(_) | Self::Disk(_) | Self::Captures(_) => Kind::Tape,
            Self::Listing(..) => Kind::Listing,
            Self::Cartridge(_) => Kind::Cartridge,
            Self::Snapshot(_) => Kind::Snapshot,
            Self::Screen(_) => Kind::Screen,
        }
    }
}
