//! The WAV that is being made.

use crate::failure::Failure;

const HEADER: usize = 44;
const SAMPLE: usize = 2;
/// The WAV grows by this much at a time, since a vector that doubles may take twice what it holds.
const GROWTH: usize = 8 << 20;

/// Sixteen-bit sound, after room for its header.
pub(crate) struct Wav {
    bytes: Vec<u8>,
    pub rate: u32,
    pub channels: usize,
    /// The one channel that is kept, once all of them would be past the limit.
    sole_channel: Option<usize>,
    limit: usize,
}

impl Wav {
    pub fn new(rate: u32, channels: usize, limit: usize) -> Self {
        Self { bytes: vec![0; HEADER], rate, channels, sole_channel: None, limit }
    }

    fn frame_bytes(&self) -> usize {
        SAMPLE * self.sole_channel.map_or(self.channels, |_| 1)
    }

    pub fn frames(&self) -> usize {
        (self.bytes.len() - HEADER) / self.frame_bytes()
    }

    pub fn push(&mut self, interleaved: &[i16]) -> Result<(), Failure> {
        let frames = interleaved.len() / self.channels;
        if self.bytes.len() + frames * self.frame_bytes() > self.limit && self.sole_channel.is_none() {
            self.keep_loudest_channel();
        }
        let needed = self.bytes.len() + frames * self.frame_bytes();
        if needed > self.limit {
            return Err(Failure::TooLong);
        }
        self.bytes.reserve_exact(needed.next_multiple_of(GROWTH) - self.bytes.len());
        let (first, stride) = self.sole_channel.map_or((0, 1), |channel| (channel, self.channels));
        for sample in interleaved.iter().skip(first).step_by(stride) {
            self.bytes.extend_from_slice(&sample.to_le_bytes());
        }
        Ok(())
    }

    /// This lets a whole side of a cassette fit, though it was recorded in stereo.
    fn keep_loudest_channel(&mut self) {
        let (frames, channels) = (self.frames(), self.channels);
        let (samples, _) = self.bytes[HEADER..].as_chunks_mut::<SAMPLE>();
        let activity = |&channel: &usize| -> u64 {
            let level = |frame: usize| i16::from_le_bytes(samples[frame * channels + channel]);
            (1..frames).step_by(101).map(|frame| u64::from(level(frame).abs_diff(level(frame - 1)))).sum()
        };
        let loudest = (0..channels).max_by_key(activity).unwrap_or(0);
        (0..frames).for_each(|frame| samples[frame] = samples[frame * channels + loudest]);
        self.bytes.truncate(HEADER + frames * SAMPLE);
        self.sole_channel = Some(loudest);
    }

    /// The header of a file that was cut short promises more than there is, as a cut WAV's does.
    pub fn finish(&mut self, is_cut: bool) -> Vec<u8> {
        let frame_bytes = self.frame_bytes() as u32;
        let length = (self.bytes.len() - HEADER + if is_cut { 2 * HEADER } else { 0 }) as u32;
        let pair = |low: u32, high: u32| (low | high << 16).to_le_bytes();
        let header = [
            *b"RIFF",
            (length + 36).to_le_bytes(),
            *b"WAVE",
            *b"fmt ",
            16_u32.to_le_bytes(),
            pair(1, frame_bytes / SAMPLE as u32),
            self.rate.to_le_bytes(),
            self.rate.wrapping_mul(frame_bytes).to_le_bytes(),
            pair(frame_bytes, 16),
            *b"data",
            length.to_le_bytes(),
        ];
        self.bytes[..HEADER].copy_from_slice(header.as_flattened());
        std::mem::replace(&mut self.bytes, vec![0; HEADER])
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn at_the_limit_the_louder_channel_is_kept_and_then_the_sound_is_refused() {
        let stereo: Vec<i16> = (0..1000).flat_map(|frame| [7, frame]).collect();
        let mut wav = Wav::new(8000, 2, HEADER + 6000);
        (0..3).for_each(|_| wav.push(&stereo).unwrap());
        assert_eq!(wav.push(&stereo[..2]), Err(Failure::TooLong));
        let mut reader = hound::WavReader::new(Cursor::new(wav.finish(false))).unwrap();
        assert_eq!((reader.spec().channels, reader.spec().sample_rate), (1, 8000));
        assert!(reader.samples::<i16>().map(Result::unwrap).eq((0..1000).cycle().take(3000)));
    }
}
