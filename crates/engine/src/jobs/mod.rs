//! Long work in short steps. A job holds all that it needs, so it runs alike on any thread.

mod controls;
mod open;
mod tape;
mod wait_finder;

pub use controls::ControlsJob;
pub use open::{NewGame, OpenJob, OpenOrder, RestartJob, SavedLabel, StartSearch};
use serde::Serialize;
use serde_bytes::ByteBuf;
pub use tape::TapeJob;
use tsplay_media::error::Result;
pub use wait_finder::{Wait, WaitJob};

/// Something that is made in steps.
pub trait Job {
    /// Does a few milliseconds of the work, and adds whatever that makes to `outputs`.
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep>;

    /// Answers a [`JobStep::Needs`]. None says that it cannot be had.
    fn supply(&mut self, _bytes: Option<Vec<u8>>) {}
}

/// How far a job has come.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum JobStep {
    /// Step again.
    Working { words: String, fraction: f64 },
    /// Supply this, and step again.
    Needs { what: Need, key: String },
    /// There is no more to do.
    Done { warnings: Vec<String>, cached_start: Option<CachedStart> },
}

impl JobStep {
    /// Work that has no words.
    pub fn working(fraction: f64) -> Self {
        Self::Working { words: String::new(), fraction }
    }

    /// The end, with nothing to say.
    pub fn done() -> Self {
        Self::Done { warnings: Vec::new(), cached_start: None }
    }
}

/// What only a job's caller can get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Need {
    /// A ROM image. The key is its name in the manifest.
    Rom,
    /// What was saved beside this disk on an earlier visit.
    DiskChanges,
    /// What an earlier job gave as its [`CachedStart`].
    CachedStart,
}

/// How a tape was started, which spares the search next time. It holds only for the same build.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CachedStart {
    /// Tells this file and these options from any others.
    pub key: String,
    /// A few bytes.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array"))]
    pub value: ByteBuf,
}
