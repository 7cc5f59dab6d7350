//! A model with its frame rate and its memory.

use serde::{Deserialize, Serialize};

use super::{LowRam, Model};
use tsplay_media::error::{Error, Result};
use tsplay_media::saved::{self, ChunkError, Chunks, Saved};
use tsplay_media::time::Tstates;

/// A model and its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    /// The computer.
    pub model: Model,
    /// Frames a second: 60, or 50 as in Europe.
    pub hz: u8,
    /// Kilobytes of RAM: one of [`Model::memory_sizes`].
    pub memory: u8,
    /// What a TS1000 has from 8K to 16K.
    pub low_ram: LowRam,
}

impl Config {
    /// The model as it was usually set up.
    pub fn new(model: Model) -> Self {
        let low_ram = if model.is_ts1000() { LowRam::Auto } else { LowRam::None };
        Self { model, hz: 60, memory: model.board().usual_memory, low_ram }
    }

    /// That of the machine in a state.
    pub fn of_state(chunks: &Chunks) -> Result<Self, ChunkError> {
        let saved::Config { model, hz, memory } = chunks.find::<saved::Board>()?.ok_or(ChunkError::Corrupt)?.config;
        let low_ram = chunks.find()?.map_or(LowRam::None, LowRam::from_record);
        Ok(Self { model: Model::from_record(model), hz, memory, low_ram })
    }

    /// Refuses a machine that never existed.
    pub fn check(self) -> Result<()> {
        let sizes = self.model.memory_sizes();
        if !sizes.contains(&self.memory) {
            let mut listed = String::new();
            for (place, size) in sizes.iter().enumerate() {
                let before = if place + 1 == sizes.len() { " or " } else { ", " };
                listed += &format!("{}{size}", if place == 0 { "" } else { before });
            }
            let (model, memory) = (self.model.title(), self.memory);
            return Err(Error::bad_input(format!("A {model} has {listed}K of memory, not {memory}K.")));
        }
        if !matches!(self.hz, 50 | 60) {
            return Err(Error::bad_input(format!("A machine runs at 50 or 60 Hz, not {}.", self.hz)));
        }
        Ok(())
    }

    /// The commands that tell BASIC of the memory above 16K, which the TS1000's ROM does not look for.
    pub fn commands_to_claim_memory(self) -> &'static [&'static str] {
        let needed = self.model.board().memory_commands.iter().find(|(above, _)| self.memory > *above);
        needed.map_or(&[], |(_, commands)| commands)
    }

    /// T-states in a second.
    pub fn clock_hz(self) -> u32 {
        self.model.board().clock_hz[usize::from(self.hz == 50)]
    }

    /// T-states in a frame. On a TS1000 software makes the frames, and this is the length of the ROM's.
    pub fn frame_length(self) -> Tstates {
        let board = self.model.board();
        board.lines[usize::from(self.hz == 50)] * board.line_length
    }

    /// T-states in so many milliseconds.
    pub fn milliseconds(self, count: u64) -> Tstates {
        count.saturating_mul((self.clock_hz() / 1000).into())
    }
}
