//! Clips: a stretch of the past, frame by frame, from a machine that runs it again.

mod gif;

pub use self::gif::Gif;

use crate::replay::{Excerpt, Rerun};
use tsplay_machine::audio::Mixer;
use tsplay_machine::video::{Frame, Picture};
use tsplay_media::time::Tstates;

/// The rate of a film's sound.
pub const SAMPLE_RATE: u32 = 48_000;
/// Frames that one step passes over on the way to the first.
const FRAMES_PASSED: Tstates = 30;

/// Gives every frame of a stretch with its sound, however slowly they are taken. The game may go on meanwhile.
pub struct Film {
    rerun: Rerun,
    stretch: std::ops::Range<Tstates>,
    picture: Picture,
    mixer: Mixer,
}

/// One frame of a [`Film`].
pub struct Shot<'a> {
    /// The picture.
    pub frame: &'a Frame,
    /// How long it lasts.
    pub seconds: f64,
    /// Interleaved left and right samples.
    pub sound: &'a [f32],
}

impl Film {
    /// Begins to film between two times on the machine's clock, in seconds.
    pub fn new(excerpt: Excerpt, from: f64, until: f64) -> Self {
        let (from, until) = (excerpt.time_at(from), excerpt.time_at(until).min(excerpt.end));
        let rerun = excerpt.lead_in;
        let (mut picture, mut mixer) = (Picture::default(), Mixer::new(SAMPLE_RATE, false));
        picture.show(rerun.session.machine().drawing());
        mixer.set_clock(rerun.session.machine().config().clock_hz().into());
        Self { stretch: from.max(rerun.now())..until, rerun, picture, mixer }
    }

    /// How much has been filmed, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let length = self.stretch.end.saturating_sub(self.stretch.start);
        self.rerun.now().saturating_sub(self.stretch.start).min(length) as f64 / (length + 1) as f64
    }

    /// Whether the last frame has been given.
    pub fn is_over(&self) -> bool {
        self.rerun.now() >= self.stretch.end
    }

    /// The next frame, or None if this step went on getting to the first.
    pub fn step(&mut self) -> Option<Shot<'_>> {
        let (start, config) = (self.rerun.now(), self.rerun.session.machine().config());
        if start < self.stretch.start {
            let until = self.stretch.start.min(start + FRAMES_PASSED * config.frame_length());
            self.rerun.run_to(until, &mut self.picture);
            return None;
        }
        self.rerun.session.machine_mut().emitted().sound.listen(true);
        self.rerun.run_to(self.rerun.session.next_frame().min(self.stretch.end), &mut self.picture);
        let (now, edges) = (self.rerun.now(), &mut self.rerun.session.machine_mut().emitted().sound.edges);
        self.mixer.clear();
        self.mixer.mix(edges, start, now);
        edges.clear();
        let seconds = (now - start) as f64 / f64::from(config.clock_hz());
        Some(Shot { frame: &self.picture.frame, seconds, sound: self.mixer.samples() })
    }
}
