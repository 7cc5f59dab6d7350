//! Taking over a game from a small build, and running one with no display.

use tsplay_engine::player::Player;
use wasm_bindgen::prelude::*;

use super::decoder::readers;
use crate::emulator::Emulator;
use crate::values::Js;

#[wasm_bindgen]
impl Emulator {
    /// One that goes on exactly as the one whose `handOver` gave these bytes would have.
    pub fn resume(bytes: &[u8]) -> Js<Emulator> {
        Ok(Player::resume(bytes, readers())?.into())
    }

    #[wasm_bindgen(js_name = runSeconds)]
    pub fn run_seconds(&mut self, seconds: f64) {
        self.player.command().run_seconds(seconds);
    }
}
