//! Replays and clips. Times are seconds on the machine's clock.

use tsplay_tools::Replays;
use tsplay_tools::second_opinion::Failure;
use wasm_bindgen::prelude::*;

use crate::emulator::Emulator;
use crate::values::Js;

#[wasm_bindgen]
impl Emulator {
    /// The past from a time on, as the input of a job that makes a replay or a clip.
    pub fn excerpt(&mut self, from: f64) -> Js<Vec<u8>> {
        Ok(self.player.command().excerpt(from).to_bytes()?)
    }

    /// The input of a job that tries the same play on another machine, if the program has failed and that can be done.
    pub fn failure(&mut self) -> Js<Option<Vec<u8>>> {
        Ok(Failure::of(self.player.command()).map(|failure| failure.to_bytes()).transpose()?)
    }

    /// Works for a few milliseconds towards showing the replay at a time. True when it is there.
    #[wasm_bindgen(js_name = seekReplay)]
    pub fn seek_replay(&mut self, seconds: f64) -> bool {
        self.player.command().seek_replay(seconds)
    }

    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(&mut self) {
        self.player.command().take_over();
    }
}
