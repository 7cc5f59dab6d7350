//! Edges to samples, through band-limited steps and a DC blocker.

use blip_buf::BlipBuf;

use super::{Edge, VOICES};
use tsplay_media::time::Tstates;

/// Samples made in one go. The step buffer's fixed-point time allows about 4,000.
const CAPACITY: usize = 2048;

static SILENCE: [f32; 2 * CAPACITY] = [0.0; 2 * CAPACITY];

/// Each voice's share of full scale, in 256ths. Everything at once stays below clipping.
const MONO: [i32; VOICES] = [44, 44, 44, 64, 16];
/// The AY's first channel goes left and its third right, though not all the way, for the sake of headphones.
const STEREO: [[i32; VOICES]; 2] = [[66, 44, 22, 64, 16], [22, 44, 66, 64, 16]];

struct Channel {
    steps: BlipBuf,
    gains: [i32; VOICES],
    levels: [i32; VOICES],
    samples: Vec<i16>,
}

/// Makes interleaved left and right samples at any rate.
pub struct Mixer {
    sample_rate: f64,
    channels: Vec<Channel>,
    longest_span: Tstates,
    output: Vec<f32>,
}

impl Mixer {
    /// A mixer for a sample rate, which is held between 3 and 768 kHz.
    pub fn new(sample_rate: u32, stereo: bool) -> Self {
        let gains: &[_] = if stereo { &STEREO } else { &[MONO] };
        let channel = |&gains| Channel {
            steps: BlipBuf::new(CAPACITY as u32),
            gains,
            levels: [0; VOICES],
            samples: vec![0; CAPACITY],
        };
        let sample_rate = sample_rate.clamp(3000, 768_000).into();
        Self { sample_rate, channels: gains.iter().map(channel).collect(), longest_span: 1, output: Vec::new() }
    }

    /// Sets how many T-states pass in a second of real time.
    pub fn set_clock(&mut self, tstates_per_second: f64) {
        for channel in &mut self.channels {
            // It fails only for clocks a million times the sample rate.
            let _ = channel.steps.set_rates(tstates_per_second, self.sample_rate);
        }
        // A quarter is kept in hand, because a run ends on an instruction boundary past its time.
        self.longest_span = ((CAPACITY * 3 / 4) as f64 * tstates_per_second / self.sample_rate) as Tstates;
    }

    /// The most emulated time that one call of [`Mixer::mix`] may cover.
    pub fn longest_span(&self) -> Tstates {
        self.longest_span
    }

    /// Adds the samples for the time from `start` to `end`.
    pub fn mix(&mut self, edges: &[Edge], start: Tstates, end: Tstates) {
        let mut count = 0;
        for channel in &mut self.channels {
            // The buffer refuses only a span that is too long, and then the sound is dropped.
            for edge in edges {
                let voice = edge.voice as usize;
                let level = (i32::from(edge.level) * channel.gains[voice]) >> 9;
                let step = level - std::mem::replace(&mut channel.levels[voice], level);
                let _ = channel.steps.add_delta(edge.time.saturating_sub(start) as u32, step);
            }
            let _ = channel.steps.end_frame((end - start).min(self.longest_span * 5 / 4) as u32);
            count = channel.steps.read_samples(&mut channel.samples, false);
        }
        let (left, right) =
            (&self.channels[0].samples[..count], &self.channels[self.channels.len() - 1].samples[..count]);
        let made = self.output.len();
        self.output.extend_from_slice(&SILENCE[..2 * count]);
        // A build for size makes a call for each step of an iterator, and for each item of `resize`.
        let (pairs, mut place) = (self.output[made..].as_chunks_mut().0, 0);
        while place < count {
            pairs[place] = [f32::from(left[place]) / 32768.0, f32::from(right[place]) / 32768.0];
            place += 1;
        }
    }

    /// The samples made since the last [`Mixer::clear`].
    pub fn samples(&self) -> &[f32] {
        &self.output
    }

    /// Forgets the samples made so far.
    pub fn clear(&mut self) {
        self.output.clear();
    }
}
