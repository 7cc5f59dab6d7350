//! The device on the expansion connector: the disk, what has been saved beside it, and what the DOS has in hand.

use std::sync::Arc;

use crate::expansion::Device;
use tsplay_media::disk::{Disk, DiskChange, DiskFile, DiskFileKind, changes};
use tsplay_media::saved::{self, Awaited, ChunkError, Chunks};
use tsplay_media::tape::Tape;

/// Where Oliger's interface has its RAM, above its ROM.
const OLIGER_RAM: u16 = 0x2000;
pub(super) const PAGE_IN: u16 = 0x000A;
pub(super) const PAGE_OUT: u16 = 0x0062;
pub(super) const CALL_DOS: u16 = 0x0064;

#[derive(Clone)]
pub(crate) struct DiskInterface {
    pub disk: Arc<Disk>,
    pub cassette: Arc<Tape>,
    pub changes: Vec<DiskChange>,
    /// The drive that commands go to, counted from 0.
    pub chosen: u8,
    /// The command in hand, and what the DOS remembers between commands.
    pub state: saved::Drive,
}

impl DiskInterface {
    pub fn new(disk: Arc<Disk>, cassette: Arc<Tape>) -> Self {
        let state = saved::Drive {
            folder: String::new(),
            takes_next_statement: false,
            is_paged_in: false,
            awaited: Awaited::Nothing,
            verb: 0,
            arguments: Vec::new(),
            unprinted: Vec::new(),
            fast_loop: None,
            error: None,
        };
        Self { disk, cassette, changes: Vec::new(), chosen: 0, state }
    }

    /// The files on a drive: what has been saved there, and then the others that it has neither replaced nor erased.
    ///
    /// Nothing says which drive a disk was used in, so the files of the first can be read from any.
    pub fn files<'a>(&'a self, drive: u8) -> impl Iterator<Item = &'a DiskFile> {
        let dos = self.disk.dos;
        let has = move |drive, file| self.changes.iter().any(|it| it.drive == drive && dos.same_file(&it.file, file));
        let shows = move |it: &&'a DiskChange| it.drive == drive || it.drive == 0 && !has(drive, &it.file);
        let saved = self.changes.iter().filter(shows).filter(|change| !change.is_erased).map(|change| &*change.file);
        saved.chain(self.disk.files.iter().filter(move |file| !has(0, file) && !has(drive, file)))
    }

    /// The first of `kinds` that has a file of this name. One in the current folder comes first.
    pub fn find(&self, drive: u8, name: &str, kinds: &[DiskFileKind]) -> Option<DiskFile> {
        let named = self.files(drive).filter(|file| self.disk.dos.same_name(&file.name, name));
        let ranked = named.filter_map(|file| Some((kinds.iter().position(|&kind| kind == file.kind)?, file)));
        let best = ranked.min_by_key(|(rank, file)| (*rank, !file.folder.eq_ignore_ascii_case(&self.state.folder)));
        best.map(|(_, file)| file.clone())
    }

    /// False if the disk is full.
    pub fn change(&mut self, change: DiskChange) -> bool {
        const MOST_FILES: usize = 256;
        const MOST_BYTES: usize = 1 << 20;
        let mut changed = self.changes.clone();
        changes::record(&mut changed, change, self.disk.dos);
        let fits =
            changed.len() <= MOST_FILES && changed.iter().map(|it| it.file.data.len()).sum::<usize>() <= MOST_BYTES;
        if fits {
            self.changes = changed;
        }
        fits
    }
}

impl Device for DiskInterface {
    fn copy(&self) -> Box<dyn Device> {
        Box::new(self.clone())
    }

    fn save(&self, chunks: &mut Chunks) {
        chunks.put(&self.state);
        changes::put_in(chunks, &self.changes, self.chosen);
    }

    fn restore(&mut self, chunks: &mut Chunks) -> Result<(), ChunkError> {
        // A state of format 1 may be of a tape with a capture on it, and has no drive.
        if let Some(state) = chunks.take_optional()? {
            (self.state, (self.changes, self.chosen)) = (state, changes::take_from(chunks)?);
        }
        Ok(())
    }

    fn overlays(&self, page: u8) -> bool {
        self.state.is_paged_in && page < 0x40
    }

    /// Oliger's menus page the interface in to read the directory, and leave by RST 18. This is just enough of a ROM
    /// for that. Any other address leads to [`CALL_DOS`], where it is refused.
    fn read_memory(&self, address: u16) -> Option<u8> {
        const RST_20: u8 = 0xE7;
        const ROUTINES: [(u16, &[u8]); 3] = [
            (0x18, &[0x33, 0x33, 0xC3, PAGE_OUT as u8, 0]), // INC SP; INC SP; JP PAGE_OUT
            (0x20, &[0xC3, CALL_DOS as u8, 0]),             // JP CALL_DOS
            (0x38, &[0xFB, 0xC9]),                          // EI; RET
        ];
        let byte_of = |&(start, code): &(u16, &[u8])| code.get(usize::from(address.checked_sub(start)?)).copied();
        match address {
            PAGE_IN | PAGE_OUT | CALL_DOS => None,
            ..OLIGER_RAM => Some(ROUTINES.iter().find_map(byte_of).unwrap_or(RST_20)),
            _ => Some(self.disk.first_track.get(usize::from(address - OLIGER_RAM)).copied().unwrap_or(0)),
        }
    }
}
