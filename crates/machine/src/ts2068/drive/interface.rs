//! The device on the expansion connector: the disk, what has been saved beside it, and what the DOS has in hand.

use std::sync::Arc;

use crate::expansion::Device;
use tsplay_media::disk::{Disk, DiskChange, DiskFile, DiskFileKind, changes};
use tsplay_media::saved::{self, Awaited, ChunkError, Chunks, Saved};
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
        Self { disk, cassette, changes: Vec::new(), state }
    }

    /// What has been saved, and then each file of the image that has been neither replaced nor erased.
    pub fn files(&self) -> impl Iterator<Item = &DiskFile> {
        let dos = self.disk.dos;
        let is_changed = move |file: &&DiskFile| self.changes.iter().any(|change| dos.same_file(&change.file, file));
        let saved = self.changes.iter().filter(|change| !change.is_erased).map(|change| &*change.file);
        saved.chain(self.disk.files.iter().filter(move |file| !is_changed(file)))
    }

    /// The first of `kinds` that has a file of this name. One in the current folder comes first.
    pub fn find(&self, name: &str, kinds: &[DiskFileKind]) -> Option<DiskFile> {
        let named = self.files().filter(|file| self.disk.dos.same_name(&file.name, name));
        let ranked = named.filter_map(|file| Some((kinds.iter().position(|&kind| kind == file.kind)?, file)));
        let best = ranked.min_by_key(|(rank, file)| (*rank, !file.folder.eq_ignore_ascii_case(&self.state.folder)));
        best.map(|(_, file)| file.clone())
    }

    /// False if the disk is full.
    pub fn change(&mut self, file: DiskFile, is_erased: bool) -> bool {
        const MOST_FILES: usize = 256;
        const MOST_BYTES: usize = 1 << 20;
        let mut changed = self.changes.clone();
        changes::record(&mut changed, DiskChange { file: Arc::new(file), is_erased }, self.disk.dos);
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
        chunks.put(&saved::DiskChanges(self.changes.iter().map(Saved::to_record).collect()));
    }

    fn restore(&mut self, chunks: &mut Chunks) -> Result<(), ChunkError> {
        // A state of format 1 may be of a tape with a capture on it, and has no drive.
        if let Some(state) = chunks.take_optional()? {
            (self.state, self.changes) = (state, Saved::from_record(chunks.take::<saved::DiskChanges>()?.0));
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
