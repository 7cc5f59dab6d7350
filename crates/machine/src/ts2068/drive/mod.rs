//! A disk drive for the 2068. No DOS ROM is needed, because [`dos`] does the DOS's work.

mod dos;
mod interface;

use std::sync::Arc;

pub(crate) use interface::DiskInterface;

use super::Ts2068Board;
use super::hooks::Firmware;
use tsplay_media::disk::{Disk, Dos};
use tsplay_media::tape::Tape;

/// A drive with its disk, ready for [`Input::Drive`](crate::Input::Drive). It brings the DOS with it, so a program that
/// makes no drive holds none of that code.
#[derive(Clone, Debug)]
pub struct Drive {
    disk: Arc<Disk>,
    cassette: Arc<Tape>,
    connect: fn(&Drive, &mut Ts2068Board),
}

impl Drive {
    /// `cassette` has the same files as the disk: it is [`Disk::cassette`], or the tape that they were copied from.
    pub fn new(disk: Arc<Disk>, cassette: Arc<Tape>) -> Self {
        Self { disk, cassette, connect }
    }

    /// The disk in it.
    pub fn disk(&self) -> &Arc<Disk> {
        &self.disk
    }

    /// The same files on tape. Winding it to one of them chooses what `LOAD ""` starts.
    pub fn cassette(&self) -> &Arc<Tape> {
        &self.cassette
    }

    /// The same drive, beside a mended copy of its cassette.
    pub fn with_cassette(self, cassette: Arc<Tape>) -> Self {
        Self { cassette, ..self }
    }

    pub(crate) fn connect(&self, board: &mut Ts2068Board) {
        (self.connect)(self, board);
    }
}

fn connect(drive: &Drive, board: &mut Ts2068Board) {
    let (expansions, interface) =
        (&mut board.peripherals.expansions, DiskInterface::new(drive.disk.clone(), drive.cassette.clone()));
    match expansions.get_mut::<DiskInterface>() {
        Some(old) if old.disk == drive.disk => old.cassette = interface.cassette,
        Some(old) => *old = interface,
        None => expansions.plug_in(Box::new(interface)),
    }
    board.extension = Some(dos::serve);
    // Programs page in Aerco's ROM before a command. It is a copy of the computer's own, with patches.
    if drive.disk.dos == Dos::Aerco {
        board.memory.copy_first_chunk_to_dock();
        board.firmware = Firmware::recognise(&board.memory);
    }
}
