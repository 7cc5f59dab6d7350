//! A machine's state as chunks to store.

use std::sync::Arc;

use super::{Config, Edit, Machine, Observed};
use crate::devices::Keys;
use crate::z80::Cpu;
use tsplay_media::error::{Error, Result};
use tsplay_media::saved::{self, Chunks, Saved};
use tsplay_media::tape::{DeckState, Tape};
use tsplay_media::time::Tstates;

/// Thousands of years of play, and far from overflow.
const LATEST: Tstates = 1 << 60;

impl Machine {
    /// A chunk for each chip and device, and every byte of RAM in order of bank and address.
    pub fn save(&self) -> (Chunks, Vec<u8>) {
        let mut chunks = Chunks::default();
        let ram = self.save_into(&mut chunks);
        (chunks, ram)
    }

    /// Adds a chunk for each device, and gives the RAM.
    pub fn save_into(&self, chunks: &mut Chunks) -> Vec<u8> {
        let (Config { model, hz, memory, .. }, peripherals) = (self.config, self.board.peripherals());
        chunks.put(&saved::Board {
            config: saved::Config { model: model.to_record(), hz, memory },
            now: peripherals.now,
            nmi: peripherals.nmi,
            fast_load: peripherals.fast_load,
        });
        if let Some(rom) = &self.replacement {
            chunks.put(&rom.id());
        }
        chunks.put(&self.cpu.to_record());
        chunks.put(&saved::Keyboard(peripherals.keys.to_record()));
        chunks.put(&peripherals.deck.state().to_record());
        peripherals.expansions.save(chunks);
        chunks.put(&peripherals.observed.to_record());
        if let Some(edit) = &peripherals.pending_edit {
            chunks.put(&edit.to_record());
        }
        self.board.save(chunks)
    }

    /// Takes those chunks out again, for a machine that has just been made and given any drive.
    pub fn restore_from(mut self, chunks: &mut Chunks, ram: &[u8], tape: Option<Arc<Tape>>) -> Result<Self> {
        let (cpu, board) = self.parts();
        let (stored, peripherals) = (chunks.take::<saved::Board>()?, board.peripherals_mut());
        (peripherals.now, peripherals.nmi, peripherals.fast_load) = (stored.now, stored.nmi, stored.fast_load);
        chunks.take_optional::<saved::ReplacementRom>()?;
        *cpu = Cpu::from_record(chunks.take()?);
        peripherals.keys = Keys::from_record(chunks.take::<saved::Keyboard>()?.0);
        peripherals.deck.restore(DeckState::from_record(chunks.take()?), tape)?;
        peripherals.expansions.restore(chunks)?;
        if let Some(observed) = chunks.take_or_drop() {
            peripherals.observed = Observed::from_record(observed);
        }
        peripherals.pending_edit = chunks.take_or_drop().map(Edit::from_record);
        if stored.now < LATEST && peripherals.deck.next_edge() >= stored.now && board.restore(chunks, ram)? {
            Ok(self)
        } else {
            Err(Error::bad_input("The saved state is corrupt: its parts do not agree."))
        }
    }
}
