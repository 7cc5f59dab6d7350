//! Replays: a saved state, and every input that followed it. `docs/replays.md` describes the format.

mod excerpt;
mod format;
mod playback;
mod recorder;
mod rerun;
mod tracer;

pub use excerpt::Excerpt;
pub use format::{LINK_PREFIX, Replay};
pub(crate) use format::{MOST_HOURS, Script};
pub(crate) use playback::Playback;
pub use playback::ReplayView;
pub use recorder::{Form, Recorder};
pub(crate) use rerun::Rerun;
