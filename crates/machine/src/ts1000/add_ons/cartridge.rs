//! The TS1510 cartridge player, which only connects a cartridge's ROM to the bus.

use std::sync::Arc;

use crate::expansion::{Connector, Device};
use tsplay_media::cartridge::Ts1510Rom;
use tsplay_media::saved::Chunks;

#[derive(Clone)]
pub struct CartridgePlayer(pub Arc<Ts1510Rom>);

impl Device for CartridgePlayer {
    fn copy(&self) -> Box<dyn Device> {
        Box::new(self.clone())
    }

    fn title(&self) -> Option<&'static str> {
        Some("TS1510 cartridge player")
    }

    /// A state holds the cartridge in the same chunks as a 2068's, and the player has nothing of its own.
    fn save(&self, _: &mut Chunks) {}

    fn overlays(&self, page: u8) -> bool {
        self.read_memory(u16::from(page) << 8).is_some()
    }

    fn read_memory(&self, address: u16) -> Option<u8> {
        self.0.read(address)
    }

    fn write_memory(&mut self, address: u16, _: u8, _: &mut Connector) -> bool {
        self.read_memory(address).is_some()
    }
}
