//! Sending a program to a real machine.

use tsify::Ts;
use tsplay_tools::sending::{Preparation, Programs, Sending, SendingGuide, SendingOffer};
use wasm_bindgen::prelude::*;

use crate::emulator::Emulator;
use crate::values::{Js, typed};

#[wasm_bindgen]
impl Emulator {
    #[wasm_bindgen(js_name = programsToSend)]
    pub fn programs_to_send(&self) -> Js<Ts<SendingOffer>> {
        Ok(typed(&Programs::of(&self.player.emulator().game)?.offer))
    }

    /// For one of `programsToSend`.
    #[wasm_bindgen(js_name = programToSend)]
    pub fn program_to_send(&self, place: usize) -> Js<TapeToSend> {
        let emulator = self.player.emulator();
        Ok(Programs::of(&emulator.game)?.prepare(place, &emulator.game, emulator.roms())?.into())
    }

    /// For the file of a "saved" event.
    #[wasm_bindgen(js_name = fileToSend)]
    pub fn file_to_send(&self, bytes: &[u8], is_on_disk: bool) -> Js<TapeToSend> {
        let emulator = self.player.emulator();
        Ok(Preparation::of_saved(bytes, is_on_disk, &emulator.game, emulator.roms())?.into())
    }
}

#[wasm_bindgen]
pub struct TapeToSend {
    preparation: Preparation,
    sending: Option<Sending>,
    sound: Option<Box<dyn Iterator<Item = f32>>>,
}

impl From<Preparation> for TapeToSend {
    fn from(preparation: Preparation) -> Self {
        Self { preparation, sending: None, sound: None }
    }
}

#[wasm_bindgen]
impl TapeToSend {
    /// Does a few milliseconds of work. Call it until it gives the guide.
    pub fn prepare(&mut self) -> Option<Ts<SendingGuide>> {
        self.sending = self.preparation.step();
        self.sending.as_ref().map(|sending| typed(&sending.guide))
    }

    /// Winds to the start of a part.
    pub fn cue(&mut self, part: usize, sample_rate: u32) {
        self.sound = self.sending.as_ref().map(|sending| Box::new(sending.sound(part, sample_rate)) as _);
    }

    /// The next samples. There are fewer at the end of the part, and then none.
    pub fn read(&mut self, count: usize) -> Vec<f32> {
        self.sound.as_mut().map_or(Vec::new(), |sound| sound.take(count).collect())
    }
}
