//! Recordings of cassettes.
//!
//! A compressed file is first decoded to a WAV.
//!
//! Samples become edges, and edges become blocks. If that leaves damage or signal that was not understood, the
//! recording is heard again with other settings, and the best reading of each block is kept. What is still not
//! understood stays on the tape as sampled sound, for the program's own loader.

mod bits;
mod compressed;
mod decoder;
mod edges;
mod found;
mod heard;
mod ts1000;
mod ts2068;
mod wav;

pub(super) use compressed::{is_compressed, may_be_compressed};
pub use decoder::{DecodeFailure, Decoder, NewDecoder};
pub(super) use wav::is_wav;

use crate::limits;
use crate::messages::named;
use crate::rules::IsPacked;
use bits::Bits;
use edges::{EdgeFinder, SETTINGS};
use found::Found;
use heard::{Heard, Listener};
use std::borrow::Cow;
use tsplay_media::error::{Error, ErrorKind, Result};
use tsplay_media::tape::timing::TAPE_HZ;
use tsplay_media::tape::{Block, Family, Signal, Tape};
use wav::Layout;

/// A few milliseconds of work.
const FRAMES_PER_STEP: usize = 1 << 18;
/// The first hearing is often the only one, so it gets this many thousandths of the progress bar.
const FIRST_HEARING: usize = 400;
/// The thousandths for decoding a compressed file.
const DECODING: u32 = 300;

/// A sound file, and how far its decoding has come. A WAV is read in place.
#[derive(Debug)]
pub struct Recording<'a> {
    file: Cow<'a, [u8]>,
    name: String,
    stage: Stage,
    new_decoder: Option<NewDecoder>,
    is_packed: IsPacked,
    /// The thousandths of the progress bar that went to making the WAV.
    decoding_share: u32,
}

#[derive(Debug)]
enum Stage {
    /// Nothing is decoded until the first step, so that telling what a zip holds stays quick.
    Compressed,
    Decoding(Box<dyn Decoder>),
    Listening(Box<Work>),
    Failed(Error),
}

#[derive(Debug)]
struct Work {
    layout: Layout,
    channels: Vec<usize>,
    /// Counts through the settings for each channel in turn.
    hearing: usize,
    frame: usize,
    finder: EdgeFinder,
    listener: Listener,
    is_packed: IsPacked,
    heard: Heard,
    /// The level through this hearing, a bit for every `period` tape clocks.
    levels: Bits,
    /// The same for the hearing that found the most steady signal, with how much that was.
    clearest: Option<(usize, Vec<u8>)>,
    period: u32,
}

impl<'a> Recording<'a> {
    pub(super) fn new(file: Cow<'a, [u8]>, name: &str, is_packed: IsPacked) -> Result<Self> {
        let (stage, decoding_share) = if is_wav(&file) {
            (Stage::Listening(Work::new(&file, is_packed)?), 0)
        } else {
            (Stage::Compressed, DECODING)
        };
        Ok(Self { file, name: name.into(), stage, new_decoder: None, is_packed, decoding_share })
    }

    /// Hands in the decoder that an MP3 or the like needs. With none, such a file fails at its first step.
    pub fn with_decoder(self, new_decoder: Option<NewDecoder>) -> Self {
        Self { new_decoder, ..self }
    }

    /// Does a few milliseconds of decoding. Returns true once there is no more to do.
    pub fn step(&mut self) -> bool {
        self.try_step().unwrap_or_else(|error| {
            self.stage = Stage::Failed(error);
            true
        })
    }

    fn try_step(&mut self) -> Result<bool> {
        match &mut self.stage {
            Stage::Compressed => {
                let missing = || Error::new(ErrorKind::NoDecoder, "The file is compressed sound, and needs a decoder.");
                let new_decoder = self.new_decoder.ok_or_else(missing)?;
                let file = std::mem::take(&mut self.file).into_owned();
                self.stage = Stage::Decoding(new_decoder(file, limits::RECORDING_BYTES)?);
            }
            Stage::Decoding(decoding) => {
                if let Some(wav) = decoding.step()? {
                    (self.stage, self.file) = (Stage::Listening(Work::new(&wav, self.is_packed)?), wav.into());
                }
            }
            Stage::Listening(work) => {
                if !work.is_done() {
                    work.listen(&self.file);
                }
                return Ok(work.is_done());
            }
            Stage::Failed(error) => return Err(error.clone()),
        }
        Ok(false)
    }

    /// How much is done, in thousandths. It never goes back.
    pub fn progress(&self) -> u32 {
        match &self.stage {
            Stage::Compressed => 0,
            Stage::Decoding(decoding) => decoding.progress() * self.decoding_share / 1000,
            Stage::Listening(work) => self.decoding_share + work.progress() * (1000 - self.decoding_share) / 1000,
            Stage::Failed(_) => 1000,
        }
    }

    /// The tape, after any steps that are left.
    pub fn finish(mut self) -> Result<Tape> {
        let work = loop {
            let is_done = self.try_step().map_err(|error| named(error, &self.name))?;
            match self.stage {
                Stage::Listening(work) if is_done => break work,
                _ => {}
            }
        };
        let Work { heard, clearest, period, layout, .. } = *work;
        drop(self.file);
        let blocks = heard.assemble(&Signal::samples(period, clearest.unwrap_or_default().1, 0));
        if blocks.is_empty() {
            let silent = Error::bad_input("The file is a recording in which no tape signal can be heard.");
            return Err(named(silent, &self.name));
        }
        limits::check_blocks(blocks.len()).map_err(|error| named(error, &self.name))?;
        let kept: usize = blocks.iter().filter_map(Block::signal).map(|signal| signal.bytes.len()).sum();
        if kept > limits::IMAGE_BYTES {
            let long = "The file has too much sound that is in neither ROM's format. Split it into shorter recordings.";
            return Err(named(Error::too_large(long), &self.name));
        }
        let mut tape = Tape::new(blocks);
        if layout.is_cut {
            tape.warn(format!("The recording is cut short in or after block {}.", tape.blocks().len()));
        }
        if heard.found.is_empty() {
            tape.warn("No block could be read from the recording, so it is played as sound.".into());
        }
        Ok(tape)
    }
}

impl Work {
    fn new(wav: &[u8], is_packed: IsPacked) -> Result<Box<Self>> {
        let layout = Layout::parse(wav)?;
        Ok(Box::new(Self {
            channels: layout.loudest_channels(wav),
            hearing: 0,
            frame: 0,
            finder: EdgeFinder::new(SETTINGS[0], layout.rate),
            listener: Listener::new(Some(SETTINGS[0].family), is_packed),
            is_packed,
            heard: Heard::default(),
            levels: Bits::default(),
            clearest: None,
            // The usual periods of a TZX direct recording. At low rates the finer would be too big beside the file.
            period: if layout.rate < 22_050 { 158 } else { 79 },
            layout,
        }))
    }

    fn progress(&self) -> u32 {
        let within = (self.frame as u64 * 1000 / self.layout.frames.max(1) as u64).min(1000) as usize;
        let thousandths = match self.hearing {
            0 => within * FIRST_HEARING / 1000,
            later => {
                FIRST_HEARING + ((later - 1) * 1000 + within) * (1000 - FIRST_HEARING) / 1000 / (self.hearings() - 1)
            }
        };
        thousandths as u32
    }

    fn hearings(&self) -> usize {
        SETTINGS.len() * self.channels.len()
    }

    fn is_done(&self) -> bool {
        self.hearing == self.hearings()
    }

    fn listen(&mut self, file: &[u8]) {
        let channel = self.channels[self.hearing / SETTINGS.len()];
        let frames = self.layout.frames + self.finder.delay();
        if self.frame == 0 && self.keeps_levels() {
            // Exactly, since a vector that grows may take twice what it holds.
            self.levels.bytes.reserve_exact((self.time_of(frames) / u64::from(8 * self.period)) as usize + 1);
        }
        let end = frames.min(self.frame + FRAMES_PER_STEP);
        for frame in self.frame..end {
            let sample = if frame < self.layout.frames { self.layout.sample(file, frame, channel) } else { 0.0 };
            if let Some(time) = self.finder.push(frame, sample) {
                self.listener.push(time);
                self.keep_level(!self.finder.level, time);
            }
        }
        self.frame = end;
        self.keep_level(self.finder.level, self.time_of(end));
        if end == frames {
            self.next_hearing();
        }
    }

    fn next_hearing(&mut self) {
        let (heard, levels) = (std::mem::take(&mut self.listener).finish(), std::mem::take(&mut self.levels));
        if levels.count > 0 && self.clearest.as_ref().is_none_or(|(most, _)| heard.steadiness() > *most) {
            self.clearest = Some((heard.steadiness(), levels.bytes));
        }
        self.heard.merge(heard);
        let setting = |hearing: usize| SETTINGS[hearing % SETTINGS.len()];
        let (is_perfect, family) = (self.heard.is_perfect(), self.heard.family());
        let is_worthwhile =
            |&hearing: &usize| !is_perfect && family.is_none_or(|known| known == setting(hearing).family);
        self.hearing = (self.hearing + 1..self.hearings()).find(is_worthwhile).unwrap_or(self.hearings());
        self.finder = EdgeFinder::new(setting(self.hearing), self.layout.rate);
        self.listener = Listener::new(Some(setting(self.hearing).family), self.is_packed);
        self.frame = 0;
    }

    /// In tape clocks.
    fn time_of(&self, frame: usize) -> u64 {
        frame as u64 * u64::from(TAPE_HZ) / u64::from(self.layout.rate)
    }

    /// A hearing for the TS1000 gives only the outline of the signal.
    fn keeps_levels(&self) -> bool {
        SETTINGS[self.hearing % SETTINGS.len()].family == Family::Ts2068
    }

    fn keep_level(&mut self, level: bool, until: u64) {
        if self.keeps_levels() {
            for _ in self.levels.count as u64..until / u64::from(self.period) {
                self.levels.push(level);
            }
        }
    }
}

/// Parts a recording from a CSW or TZX file into the ROM's blocks and the sound between them. Such a recording is
/// already clean, so unless every block in it is undamaged, it is left exactly as it is.
pub(super) fn find_blocks(signal: Signal, is_packed: IsPacked) -> Vec<Block> {
    let mut listener = Listener::new(None, is_packed);
    let (mut time, mut level) = (0, None);
    for pulse in signal.pulses().filter(|pulse| pulse.length > 0) {
        if level.replace(pulse.level) != Some(pulse.level) {
            listener.push(time);
        }
        time += u64::from(pulse.length);
    }
    listener.push(time);
    let heard = listener.finish();
    let is_clean = !heard.found.is_empty() && heard.found.iter().all(Found::is_sound);
    if is_clean { heard.assemble(&signal) } else { vec![signal.into()] }
}
