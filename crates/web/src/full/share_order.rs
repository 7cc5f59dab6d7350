//! The jobs that make a replay or a clip. Times are seconds on the machine's clock.

use serde::Deserialize;
use tsify::Tsify;
use tsplay_engine::jobs::Job;
use tsplay_media::error::Result;
use tsplay_tools::clip::Film;
use tsplay_tools::jobs::{FramesJob, GifJob};
use tsplay_tools::replay::{Excerpt, Form, Recorder};

use super::decoder::readers;

/// What to make of an excerpt.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ShareOrder {
    ReplayFile {
        from: f64,
    },
    ReplayLink {
        from: f64,
    },
    Gif {
        from: f64,
        until: f64,
    },
    /// The outputs are each frame's pixels and then its sound.
    Frames {
        from: f64,
        until: f64,
    },
}

impl ShareOrder {
    pub fn job(self, excerpt: &[u8]) -> Result<Box<dyn Job>> {
        let excerpt = Excerpt::from_bytes(excerpt, readers())?;
        Ok(match self {
            Self::ReplayFile { from } => Box::new(Recorder::new(excerpt, Form::File, from)),
            Self::ReplayLink { from } => Box::new(Recorder::new(excerpt, Form::Link, from)),
            Self::Gif { from, until } => Box::new(GifJob::new(Film::new(excerpt, from, until))?),
            Self::Frames { from, until } => Box::new(FramesJob::new(Film::new(excerpt, from, until))),
        })
    }
}
