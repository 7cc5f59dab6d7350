//! The jobs that look for faults in a listing.

use serde::Deserialize;
use tsify::Tsify;
use tsplay_engine::jobs::Job;
use tsplay_media::error::Result;
use tsplay_tools::editor::{AtOnce, Stop, TextTest, explain, mark};
use tsplay_tools::playtest::Settings;

use super::decoder::readers;

/// What to do with a text.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum EditorOrder {
    /// A `MarkedText`. `original` is from `listingAsSaved`.
    Proofread { text: String, original: String },
    /// An `Explanation` of a stop or of a failure to compile, or null.
    Explain {
        text: String,
        #[serde(default)]
        stop: Option<Stop>,
    },
    /// From a `copy`: the replay of each fault, and then a `TestReport`.
    Test { text: String },
}

impl EditorOrder {
    pub fn job(self, copy: &[u8]) -> Result<Box<dyn Job>> {
        Ok(match self {
            Self::Proofread { text, original } => Box::new(AtOnce(move || mark(&text, &original))),
            Self::Explain { text, stop } => Box::new(AtOnce(move || explain(&text, stop))),
            Self::Test { text } => Box::new(TextTest::new(copy, text, Settings::default(), readers())?),
        })
    }
}
