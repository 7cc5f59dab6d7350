//! From samples to edges: a band-pass filter, and a trigger whose thresholds follow the loudness.
//!
//! For the 2068 the edges are the signal's own. For the TS1000 they are those of its bursts, because worn tapes lose
//! single pulses.

use tsplay_media::tape::Family::{self, Ts1000, Ts2068};
use tsplay_media::tape::timing::TAPE_HZ;

/// One way of listening. No single one suits every cassette, as no one volume and tone setting did.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// Whose signal it suits.
    pub family: Family,
    /// The time constant that removes hiss, in microseconds.
    smoothing: f32,
    /// The time constant that removes hum and drift, in microseconds.
    centring: f32,
    /// How far the signal must swing to make an edge, relative to its mean size.
    threshold: f32,
}

/// In the order in which they are tried.
pub const SETTINGS: [Setting; 10] = [
    Setting { family: Ts2068, smoothing: 25.0, centring: 2000.0, threshold: 0.35 },
    // The TS1000's bursts of 3 kHz ride on a level that swings with them.
    Setting { family: Ts1000, smoothing: 15.0, centring: 30.0, threshold: 0.65 },
    // The fastest turbo loaders, whose pulses are two or three samples long.
    Setting { family: Ts2068, smoothing: 1.0, centring: 2000.0, threshold: 0.2 },
    // Dull recordings, whose short pulses barely cross the middle.
    Setting { family: Ts2068, smoothing: 25.0, centring: 600.0, threshold: 0.12 },
    Setting { family: Ts2068, smoothing: 25.0, centring: 150.0, threshold: 0.3 },
    // Heavy hiss.
    Setting { family: Ts1000, smoothing: 60.0, centring: 80.0, threshold: 1.05 },
    Setting { family: Ts2068, smoothing: 70.0, centring: 2000.0, threshold: 0.25 },
    // Bursts that fade, and bursts that ring on.
    Setting { family: Ts1000, smoothing: 10.0, centring: 15.0, threshold: 0.48 },
    Setting { family: Ts1000, smoothing: 25.0, centring: 50.0, threshold: 0.85 },
    // A thin recording, which has only a spike at each edge.
    Setting { family: Ts2068, smoothing: 15.0, centring: 5000.0, threshold: 1.0 },
];

/// The time constant that turns a TS1000 burst into one long pulse, in microseconds.
const BURST_SMOOTHING: f32 = 110.0;
/// A burst is over when it has fallen to this share of the size that began it.
const BURST_END: f32 = 0.75;
/// The time over which loudness is averaged, in microseconds.
const LOUDNESS_MEMORY: f32 = 20_000.0;
/// Loudness is also measured this far ahead, so that the hiss just before a block makes no edges.
const LOOK_AHEAD: f32 = 50_000.0;
/// Sound this far below the loudest of the last seconds is the hiss between blocks.
const GATE: f32 = 0.06;
const GATE_MEMORY: f32 = 2_000_000.0;
/// Below one step of a 16-bit sample. It also keeps the filters clear of denormal numbers, which are slow.
const FLOOR: f32 = 1e-5;

#[derive(Debug)]
pub struct EdgeFinder {
    rate: u32,
    threshold: f32,
    /// The share of each new value that the filters take in.
    smoothing: f32,
    centring: f32,
    averaging: f32,
    gate_decay: f32,
    smoothed: [f32; 2],
    centre: f32,
    /// For bursts: the share of each value that their outline takes in, then a second centre and the outline's two stages.
    outline: Option<(f32, [f32; 3])>,
    /// Filtered samples on their way to the trigger, as a ring.
    delayed: Vec<f32>,
    oldest: usize,
    /// Where samples enter `delayed`, and where they leave.
    loudness: [f32; 2],
    gate: f32,
    previous: f32,
    pub level: bool,
}

impl EdgeFinder {
    pub fn new(setting: Setting, rate: u32) -> Self {
        let period = 1e6 / rate as f32;
        let share = |time_constant: f32| period / (period + time_constant);
        Self {
            rate,
            threshold: setting.threshold,
            smoothing: share(setting.smoothing),
            centring: share(setting.centring),
            averaging: share(LOUDNESS_MEMORY),
            gate_decay: 1.0 - share(GATE_MEMORY),
            smoothed: [0.0; 2],
            centre: 0.0,
            outline: (setting.family == Ts1000).then(|| (share(BURST_SMOOTHING), [0.0; 3])),
            delayed: vec![0.0; (LOOK_AHEAD / period) as usize],
            oldest: 0,
            loudness: [FLOOR; 2],
            gate: FLOOR,
            previous: 0.0,
            level: false,
        }
    }

    /// How many frames late the edges come out.
    pub fn delay(&self) -> usize {
        self.delayed.len()
    }

    /// Takes the sample of this frame. If the level has changed, gives the time of that in tape clocks.
    #[inline]
    pub fn push(&mut self, frame: usize, sample: f32) -> Option<u64> {
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        self.smoothed[0] += (sample + FLOOR - self.smoothed[0]) * self.smoothing;
        self.smoothed[1] += (self.smoothed[0] - self.smoothed[1]) * self.smoothing;
        self.centre += (self.smoothed[1] - self.centre) * self.centring;
        let mut ahead = self.smoothed[1] - self.centre;
        if let Some((share, [centre, rough, smooth])) = &mut self.outline {
            // Centring twice removes the slope on which the level recovers between bursts.
            *centre += (ahead - *centre) * self.centring;
            *rough += ((ahead - *centre).abs() + FLOOR / 4.0 - *rough) * *share;
            *smooth += (*rough - *smooth) * *share;
            ahead = *smooth;
        }
        let value = std::mem::replace(&mut self.delayed[self.oldest], ahead);
        self.oldest = if self.oldest + 1 == self.delayed.len() { 0 } else { self.oldest + 1 };

        self.loudness[0] += (ahead.abs() + FLOOR - self.loudness[0]) * self.averaging;
        self.loudness[1] += (value.abs() + FLOOR - self.loudness[1]) * self.averaging;
        let loudness = larger(self.loudness[0], self.loudness[1]);
        self.gate = larger(self.gate * self.gate_decay, loudness * GATE);
        let mut threshold = larger(loudness * self.threshold, self.gate);
        if self.level && self.outline.is_some() {
            threshold *= -BURST_END;
        }

        let previous = std::mem::replace(&mut self.previous, value);
        let (now, before) = if self.level { (-value, -previous) } else { (value, previous) };
        if now <= threshold {
            return None;
        }
        self.level = !self.level;
        // The crossing lies between two samples, which at 8 kHz are half a short pulse apart.
        let fraction = if before < threshold { (threshold - before) / (now - before) } else { 0.0 };
        Some((frame as u64 * u64::from(TAPE_HZ) + (fraction * TAPE_HZ as f32) as u64) / u64::from(self.rate))
    }
}
