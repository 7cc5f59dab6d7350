//! Bi-Pak's ZON-X and the Quicksilva sound board. Each is an AY at half the CPU's clock, as the 2068's is.

use crate::audio::Sound;
use crate::decoding::Decoding;
use crate::devices::Ay;
use crate::expansion::{Connector, Device};
use tsplay_media::saved::{self, ChunkError, Chunks, Saved, saved_as};
use tsplay_media::time::Tstates;

/// CF and 0F on the ZON X-81, and DF and 1F on the later ZON X. Programs mix them.
pub const ZON_X_SELECT: Decoding = Decoding { lines: 0xEF, levels: 0xCF };
pub const ZON_X_DATA: Decoding = Decoding { lines: 0xEF, levels: 0x0F };
pub const QUICKSILVA_SELECT: u16 = 0x7FFF;
pub const QUICKSILVA_DATA: u16 = 0x7FFE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Maker {
    ZonX,
    Quicksilva,
}

saved_as!(enum Maker => SoundBoardMaker { ZonX, Quicksilva });

#[derive(Clone)]
pub struct SoundBoard {
    maker: Maker,
    ay: Ay,
}

saved_as!(struct SoundBoard => SoundBoard { maker, ay });

impl SoundBoard {
    /// A board that has just taken these values for these registers.
    pub fn new(maker: Maker, now: Tstates, writes: impl Iterator<Item = (u8, u8)>, sound: &mut Sound) -> Self {
        let mut ay = Ay::new(now);
        for (register, value) in writes {
            ay.select(register);
            ay.write(now, value, sound);
        }
        Self { maker, ay }
    }

    pub fn restored(record: saved::SoundBoard, now: Tstates) -> Result<Self, ChunkError> {
        Some(Self::from_record(record)).filter(|board| board.ay.is_at(now)).ok_or(ChunkError::Corrupt)
    }

    fn write(&mut self, selects: bool, is_data: bool, value: u8, connector: &mut Connector) {
        if selects {
            self.ay.select(value);
        } else if is_data {
            self.ay.write(connector.now, value, &mut connector.emitted.sound);
        }
    }
}

impl Device for SoundBoard {
    fn copy(&self) -> Box<dyn Device> {
        Box::new(self.clone())
    }

    fn title(&self) -> Option<&'static str> {
        Some(match self.maker {
            Maker::ZonX => "ZON-X sound box",
            Maker::Quicksilva => "Quicksilva sound board",
        })
    }

    fn save(&self, chunks: &mut Chunks) {
        chunks.put(&self.to_record());
    }

    fn advance(&mut self, connector: &mut Connector) {
        self.ay.advance(connector.now, &mut connector.emitted.sound);
    }

    fn reset(&mut self, connector: &mut Connector) {
        self.ay = Ay::new(connector.now);
    }

    fn write_port(&mut self, port: u16, value: u8, connector: &mut Connector) -> bool {
        if self.maker == Maker::ZonX {
            self.write(ZON_X_SELECT.matches(port), ZON_X_DATA.matches(port), value, connector);
        }
        false
    }

    fn overlays(&self, page: u8) -> bool {
        self.maker == Maker::Quicksilva && u16::from(page) == QUICKSILVA_DATA >> 8
    }

    /// The RAM at the same addresses takes the write too, and answers reads.
    fn write_memory(&mut self, address: u16, value: u8, connector: &mut Connector) -> bool {
        if self.maker == Maker::Quicksilva {
            self.write(address == QUICKSILVA_SELECT, address == QUICKSILVA_DATA, value, connector);
        }
        false
    }
}
