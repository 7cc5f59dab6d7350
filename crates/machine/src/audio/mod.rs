//! Sound. Devices emit changes of level at exact T-states, and the mixer turns those into band-limited samples.

mod mixer;

pub use mixer::Mixer;

use tsplay_media::time::Tstates;

/// Something that makes sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// The AY's first channel.
    AyA,
    /// Its second.
    AyB,
    /// Its third.
    AyC,
    /// The loudspeaker.
    Beeper,
    /// The cassette, while it plays.
    Tape,
}

const VOICES: usize = 5;

/// A voice moving to a new level, out of 0xFFFF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// When.
    pub time: Tstates,
    /// Which voice.
    pub voice: Voice,
    /// Its new level.
    pub level: u16,
}

/// Collects edges while anybody is listening. It is no part of a machine's state.
#[derive(Clone, Debug, Default)]
pub struct Sound {
    listening: bool,
    levels: [Option<u16>; VOICES],
    /// In order of time for each voice, but not across voices.
    pub edges: Vec<Edge>,
}

impl Sound {
    /// Whether edges are wanted. If not, devices may skip the work of finding them.
    #[inline]
    pub fn listening(&self) -> bool {
        self.listening
    }

    /// Starts or stops collecting.
    pub fn listen(&mut self, listening: bool) {
        if listening != self.listening {
            *self = Self { listening, ..Self::default() };
        }
    }

    /// Notes a voice's level, if it is new.
    #[inline]
    pub fn set(&mut self, time: Tstates, voice: Voice, level: u16) {
        if self.listening && self.levels[voice as usize].replace(level) != Some(level) {
            self.edges.push(Edge { time, voice, level });
        }
    }

    /// As [`Sound::set`], for a voice that is only on or off.
    #[inline]
    pub fn switch(&mut self, time: Tstates, voice: Voice, on: bool) {
        self.set(time, voice, if on { u16::MAX } else { 0 });
    }
}
