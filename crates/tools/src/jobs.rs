//! The jobs that make replays and clips.

use tsplay_engine::jobs::{Job, JobStep};
use tsplay_machine::video::Rgba;
use tsplay_media::error::Result;

use crate::clip::{Film, Gif};
use crate::replay::Recorder;

impl Job for Recorder {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        let Some(replay) = Recorder::step(self)? else { return Ok(JobStep::working(self.progress())) };
        outputs.push(replay);
        Ok(JobStep::done())
    }
}

fn progress(film: &Film) -> JobStep {
    if film.is_over() { JobStep::done() } else { JobStep::working(film.progress()) }
}

/// Makes one GIF.
pub struct GifJob {
    film: Film,
    gif: Option<Gif>,
}

impl GifJob {
    /// Begins on a film.
    pub fn new(film: Film) -> Result<Self> {
        Ok(Self { film, gif: Some(Gif::new()?) })
    }
}

impl Job for GifJob {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        if let Some((shot, gif)) = self.film.step().zip(self.gif.as_mut()) {
            gif.add(shot.frame, shot.seconds)?;
        }
        outputs.extend(self.gif.take_if(|_| self.film.is_over()).map(Gif::finish).transpose()?);
        Ok(progress(&self.film))
    }
}

/// Gives each frame's pixels and then its sound, for a video's encoder.
pub struct FramesJob {
    film: Film,
    pixels: Rgba,
}

impl FramesJob {
    /// Begins on a film.
    pub fn new(film: Film) -> Self {
        Self { film, pixels: Rgba::default() }
    }
}

impl Job for FramesJob {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        if let Some(shot) = self.film.step() {
            self.pixels.update(shot.frame);
            outputs.push(self.pixels.bytes().into());
            outputs.push(shot.sound.iter().flat_map(|sample| sample.to_le_bytes()).collect());
        }
        Ok(progress(&self.film))
    }
}
