//! The WAV container.

use crate::reader::Reader;
use std::ops::Range;
use tsplay_media::error::{Error, Result};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;
/// A recorder that writes to a pipe gives about 2 or 4 GB as the length.
const UNKNOWN_LENGTH: u32 = 0x7FFF_0000;
const RATES: Range<u32> = 6000..800_000;

pub fn is_wav(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

/// Where the samples are in a file, and how to read them.
#[derive(Clone, Debug)]
pub struct Layout {
    pub rate: u32,
    channels: usize,
    pub frames: usize,
    /// The header promises more sound than there is.
    pub is_cut: bool,
    sample_bytes: usize,
    is_float: bool,
    start: usize,
}

impl Layout {
    pub fn parse(file: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(&file[12..]);
        let mut format = None;
        while !reader.rest.is_empty() {
            let (tag, length) = (reader.take(4), reader.number(4));
            let start = file.len() - reader.rest.len();
            if let (b"data", Some(format)) = (tag, format) {
                // A recorder that was interrupted leaves the length at 0.
                let present = reader.take(if length == 0 { u32::MAX } else { length }).len();
                // Some writers count the header in it.
                let is_cut = length < UNKNOWN_LENGTH && length as usize > present + start;
                return Ok(Self { is_cut, ..Self::new(format, start, present)? });
            }
            let body = reader.take(length);
            reader.take(length & 1);
            format = if tag == b"fmt " { Some(body) } else { format };
        }
        Err(Error::bad_input("The file is a WAV that is cut short before its sound."))
    }

    fn new(format: &[u8], start: usize, length: usize) -> Result<Self> {
        let mut reader = Reader::new(format);
        let [mut encoding, channels] = reader.words();
        let (rate, _bytes_a_second) = (reader.number(4), reader.number(4));
        let [frame_bytes, bits] = reader.words();
        if encoding == EXTENSIBLE {
            reader.take(8);
            encoding = reader.word();
        }
        // Some recorders give each sample of 24 bits four bytes, and say so only in the size of a frame.
        let is_padded = bits == 24 && frame_bytes.checked_div(channels) == Some(4);
        let (channels, sample_bytes) = (usize::from(channels), usize::from(bits.div_ceil(8)) + usize::from(is_padded));
        if !matches!((encoding, sample_bytes), (PCM, 1..=4) | (FLOAT, 4 | 8)) {
            return Err(Error::unsupported("The file is a compressed WAV. Convert it to plain PCM first."));
        }
        if channels == 0 || !RATES.contains(&rate) {
            return Err(Error::unsupported(format!(
                "The file is a recording of {rate} samples a second and {channels} channels, which cannot hold a tape."
            )));
        }
        Ok(Self {
            rate,
            channels,
            frames: length / (channels * sample_bytes),
            is_cut: false,
            sample_bytes,
            is_float: encoding == FLOAT,
            start,
        })
    }

    /// A sample, on a scale of -1 to 1.
    #[inline]
    pub fn sample(&self, file: &[u8], frame: usize, channel: usize) -> f32 {
        let at = self.start + (frame * self.channels + channel) * self.sample_bytes;
        let sample = match file[at..at + self.sample_bytes] {
            [byte] => return (f32::from(byte) - 128.0) / 128.0,
            [low, high] => return f32::from(i16::from_le_bytes([low, high])) / 32768.0,
            [a, b, c, d] if self.is_float => f32::from_le_bytes([a, b, c, d]),
            [a, b, c, d, e, f, g, h] => f64::from_le_bytes([a, b, c, d, e, f, g, h]) as f32,
            [.., low, middle, high] => i32::from_le_bytes([0, low, middle, high]) as f32 / 2_147_483_648.0,
            _ => 0.0,
        };
        // One infinity or NaN would stay in a filter for ever.
        if sample.abs() < 65536.0 { sample } else { 0.0 }
    }

    /// The channels that hold the most sound, loudest first: two at most. Channels are not mixed, because a
    /// recording may have them in opposite phase.
    pub fn loudest_channels(&self, file: &[u8]) -> Vec<usize> {
        const PROBES: usize = 20_000;
        const GAP: usize = 3;
        let activity = |channel| {
            let probes = (GAP..self.frames).step_by(self.frames / PROBES + 1);
            probes
                .map(|frame| (self.sample(file, frame, channel) - self.sample(file, frame - GAP, channel)).abs())
                .sum()
        };
        let activities: Vec<f32> = (0..self.channels.min(8)).map(activity).collect();
        let mut channels = Vec::new();
        for _ in 0..2 {
            let others = (0..activities.len()).filter(|channel| !channels.contains(channel));
            let loudest = others.reduce(|best, next| if activities[next] > activities[best] { next } else { best });
            channels.extend(loudest);
        }
        channels
    }
}
