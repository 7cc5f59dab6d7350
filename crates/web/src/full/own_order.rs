//! The jobs for a program that the visitor has typed or changed.

use serde::Deserialize;
use tsify::Tsify;
use tsplay_engine::jobs::Job;
use tsplay_machine::Input;
use tsplay_media::error::Result;
use tsplay_tools::own_program::{EditedStart, ListingLink, Made};

use super::decoder::readers;

/// What to make of a copy.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum OwnOrder {
    /// A game to `play`, which starts afresh with the lines in memory or those of a text.
    Edited {
        clock: u16,
        #[serde(default)]
        seed: Option<u16>,
        #[serde(default)]
        text: Option<String>,
    },
    /// The value of a `#state=` link to such a start.
    StartLink,
    /// The value of a `#basic=` link that has been tried.
    ListingLink,
}

impl OwnOrder {
    pub fn job(self, copy: &[u8]) -> Result<Box<dyn Job>> {
        Ok(match self {
            Self::Edited { clock, seed, text } => {
                let chance = [Input::Clock(clock)].into_iter().chain(seed.map(Input::Seed)).collect();
                Box::new(EditedStart::new(copy, text.as_deref(), chance, Made::Game, readers())?)
            }
            Self::StartLink => Box::new(EditedStart::new(copy, None, Vec::new(), Made::Link, readers())?),
            Self::ListingLink => Box::new(ListingLink::new(copy, readers())?),
        })
    }
}
