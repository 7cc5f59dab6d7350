//! RAM from 8K to 16K on a TS1000, and the character sets that some boards kept there.

use serde::{Deserialize, Serialize};

use tsplay_media::saved::saved_as;

/// What a TS1000 or TS1500 has from 8K to 16K.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum LowRam {
    /// RAM is fitted when a program first writes there, and is wired as the picture needs.
    Auto,
    /// Nothing, unless the machine has 56K.
    None,
    /// RAM, from which a picture comes a byte at a time, as it does from any other.
    Plain,
    /// RAM that can hold sets of 64 characters.
    Chr64,
    /// The same, but an odd I register chooses a set of 128.
    Chr128,
}

saved_as!(enum LowRam => LowRam { Auto, None, Plain, Chr64, Chr128 });

impl LowRam {
    /// Every choice.
    pub const ALL: [Self; 5] = [Self::Auto, Self::None, Self::Plain, Self::Chr64, Self::Chr128];
    /// Their names in links and on the command line.
    pub const NAMES: [&str; 5] = ["auto", "none", "plain", "chr64", "chr128"];

    /// The choice of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(|place| Self::ALL[place])
    }
}
