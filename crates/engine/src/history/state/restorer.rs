//! The steps from a state to its machine. Nothing is booted, and no way of starting the program is looked for.

use super::SavedState;
use crate::assist::start::{Preparation, Progress, Unpacker, read_cartridge};
use crate::contents::{Contents, Options};
use crate::readers::Readers;
use tsplay_formats::state::StoredState;
use tsplay_machine::{Rom, Roms};
use tsplay_media::error::{Error, Result};
use tsplay_media::saved;

/// A state on its way to running. It goes in steps because a link's program may be a recording.
pub(crate) struct Restorer {
    readers: Readers,
    /// None once it has been restored.
    state: Option<SavedState>,
    /// None at a bare prompt.
    unpacker: Option<Unpacker>,
    /// The replacement ROM that the state needs.
    pub rom: Option<saved::ReplacementRom>,
    /// Those that would start the program afresh.
    pub options: Options,
    unavailable: Vec<Rom>,
}

impl Restorer {
    /// `bytes` and `options` are those of the file that a link names.
    pub fn new(
        mut readers: Readers,
        stored: StoredState,
        bytes: Option<Vec<u8>>,
        mut options: Options,
    ) -> Result<Self> {
        let mut state = SavedState::new(stored)?;
        if let Some(extras) = readers.extras {
            readers.files = (extras.reader_for_state)(&mut state.chunks)?;
        }
        let (bytes, member) = (state.prepare(&mut options)?.or(bytes), options.member.take());
        let unpacker =
            bytes.map(|bytes| Unpacker::new(readers, bytes, &options.name, member, None).preparing(Preparation::None));
        Ok(Self { readers, rom: state.chunks.find()?, state: Some(state), unpacker, options, unavailable: Vec::new() })
    }

    pub fn do_without(&mut self, rom: Rom) {
        self.unavailable.push(rom);
    }

    pub fn step(&mut self, roms: &Roms) -> Result<Progress> {
        self.options.rom = match &self.rom {
            Some(wanted) => Some((self.readers.extras()?.rom_for_state)(wanted, self.options.rom.take())?),
            None => None,
        };
        let roms = &roms.with(self.options.rom.as_ref());
        let mut needed = self.options.machine.iter().flat_map(|model| model.roms());
        if let Some(&rom) = needed.find(|&&rom| !roms.has(rom) && !self.unavailable.contains(&rom)) {
            return Ok(Progress::NeedsRom(rom));
        }
        let stored = match &mut self.unpacker {
            Some(unpacker) => match unpacker.step()? {
                Some(contents) => contents,
                None => return Ok(Progress::unpacking(unpacker.progress())),
            },
            None => Contents::nothing(&self.options.name),
        };
        self.options.name.clone_from(&stored.name);
        let state = self.state.take().ok_or_else(|| Error::bad_input("The state has already been restored."))?;
        let side_cartridge =
            self.options.cartridge.clone().map(|bytes| read_cartridge(self.readers, bytes)).transpose()?;
        Ok(Progress::Ready(Box::new(state.resume(self.readers, stored, side_cartridge, roms)?)))
    }
}
