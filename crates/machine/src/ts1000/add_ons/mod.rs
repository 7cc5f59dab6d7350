//! Boards for the TS1000's connector, each of which is fitted at the moment when a program first uses it.
//!
//! A tape does not say what it needs. Going by what the CPU writes depends on nothing outside the machine, so a replay
//! or a restored state fits the same board at the same T-state.

mod cartridge;
mod characters;
mod low_ram;
mod signs;
mod sound;

use std::sync::Arc;

use super::Ts1000Board;
use crate::board::Board;
use crate::expansion::Device;
use cartridge::CartridgePlayer;
use characters::CharacterBoard;
pub(super) use signs::Signs;
use sound::{Maker, SoundBoard};
use tsplay_media::cartridge::Ts1510Rom;
use tsplay_media::saved::{self, ChunkError, Chunks, Saved};

/// Whether a write could be the first sign of a Quicksilva board. The two lie so close that one comparison serves.
#[inline(always)]
pub(super) fn is_watched_address(address: u16) -> bool {
    address.wrapping_sub(sound::QUICKSILVA_DATA) < characters::END - sound::QUICKSILVA_DATA
}

/// Whether a port is one of the ZON-X's.
#[inline(always)]
pub(super) fn is_watched_port(port: u16) -> bool {
    sound::ZON_X_SELECT.matches(port) || sound::ZON_X_DATA.matches(port)
}

impl Ts1000Board {
    pub(crate) fn insert_cartridge(&mut self, cartridge: Arc<Ts1510Rom>) {
        self.fit(Box::new(CartridgePlayer(cartridge)));
    }

    fn fit(&mut self, device: Box<dyn Device>) {
        self.peripherals.expansions.plug_in(device);
        self.map_memory();
    }

    /// Call after the CPU has written to a port for which [`is_watched_port`] is true.
    #[cold]
    pub(super) fn watch_port(&mut self, port: u16, value: u8) {
        if self.peripherals.expansions.get::<SoundBoard>().is_some() {
            return;
        }
        if sound::ZON_X_SELECT.matches(port) {
            self.signs.select_on_zon_x(value);
        } else if let Some(register) = self.signs.zon_x_register {
            self.fit_sound_board(Maker::ZonX, &[], (register, value));
        }
    }

    /// Call after the CPU has written to an address for which [`is_watched_address`] is true.
    #[cold]
    pub(super) fn watch_memory(&mut self, address: u16, value: u8) {
        if address >= characters::START {
            self.watch_characters(address, value);
        } else if address == characters::START - 1 {
            self.signs.swept_into_characters = true;
        } else if self.peripherals.expansions.get::<SoundBoard>().is_none()
            && let Some(register) = self.signs.write_to_quicksilva(self.peripherals.now, address, value)
        {
            let earlier = self.signs.quicksilva_values;
            self.fit_sound_board(Maker::Quicksilva, &earlier, (register, value));
        }
    }

    /// There is one set of voices, so a program that drives both boards is heard through the first.
    fn fit_sound_board(&mut self, maker: Maker, earlier: &[u8], last: (u8, u8)) {
        let writes = (0..).zip(earlier.iter().copied()).chain([last]);
        let board = SoundBoard::new(maker, self.peripherals.now, writes, &mut self.peripherals.emitted.sound);
        self.fit(Box::new(board));
    }

    fn watch_characters(&mut self, address: u16, value: u8) {
        let is_taken = self.memory.is_ram(address) || self.peripherals.expansions.is_overlaid(address);
        if !is_taken && !self.signs.swept_into_characters {
            self.fit(Box::new(CharacterBoard::new(self.memory.font())));
            self.write_memory(address, value);
        }
        self.map_memory();
    }

    pub(super) fn has_character_board(&self) -> bool {
        self.peripherals.expansions.get::<CharacterBoard>().is_some_and(|board| board.is_switched_on)
    }

    /// One line of a character, from the character board.
    #[cold]
    pub(super) fn board_pattern(&self, character: u8, line: u8) -> u8 {
        self.read_memory(characters::address_of(character, line))
    }

    /// Fits the boards that a state has. This is no method of theirs, which keeps it out of a first play's download.
    pub(super) fn restore_add_ons(&mut self, chunks: &mut Chunks) -> Result<(), ChunkError> {
        if let Some(record) = chunks.take_optional::<saved::SoundBoard>()? {
            self.fit(Box::new(SoundBoard::restored(record, self.peripherals.now)?));
        }
        if let Some(record) = chunks.take_optional::<saved::CharacterBoard>()? {
            self.fit(Box::new(CharacterBoard::restored(record)?));
        }
        self.signs = chunks.take_or_drop().map(Signs::from_record).unwrap_or_default();
        Ok(())
    }
}
