//! What a small build hands to the engine.

use tsplay_engine::link::Lookup;
pub use tsplay_engine::player::View;
use tsplay_engine::{Emulator, Readers};
use tsplay_machine::Boards;
use tsplay_media::error::{Error, Result};

pub type Supervisor = ();

/// With both boards, a first play would be about 15 kB larger.
const BOARDS: Boards = if cfg!(feature = "ts1000") { Boards::TS1000 } else { Boards::TS2068 };

pub const LOOKUP: Lookup = Lookup::direct(Readers::COMMON.files);

pub fn readers() -> Readers {
    const { Readers { boards: BOARDS, ..Readers::COMMON } }
}

pub fn compiles(_text: &str) -> Result<bool> {
    Err(Error::no_reader())
}

/// What this build adds to a view, which is nothing.
#[derive(Default)]
pub struct Extras;

impl Extras {
    pub fn update(&mut self, _emulator: &Emulator) -> bool {
        false
    }

    pub fn view(game: View, _emulator: &Emulator) -> View {
        game
    }
}
