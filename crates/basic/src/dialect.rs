//! The four machines' versions of BASIC.

use serde::Serialize;

/// A machine's BASIC. The TS1500's differs from the TS1000's only in how it rounds fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// The Spectrum's BASIC and six more keywords.
    Ts2068,
    /// The 48K ZX Spectrum.
    Spectrum,
    /// The TS1000 and the ZX81.
    Ts1000,
    /// The TS1500.
    Ts1500,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 4] = [Self::Ts2068, Self::Spectrum, Self::Ts1000, Self::Ts1500];

    /// The machine's name in links, options and `# machine:` lines.
    pub fn name(self) -> &'static str {
        ["ts2068", "spectrum", "ts1000", "ts1500"][self as usize]
    }

    /// Whether it has the ZX81's characters and keywords.
    pub fn is_zx81(self) -> bool {
        matches!(self, Self::Ts1000 | Self::Ts1500)
    }

    pub fn title(self) -> &'static str {
        ["TS2068", "Spectrum", "TS1000", "TS1500"][self as usize]
    }

    /// The byte that ends a line.
    pub fn newline(self) -> u8 {
        if self.is_zx81() { 0x76 } else { 0x0D }
    }

    /// The byte before the five that hold a number's value.
    pub fn number_mark(self) -> u8 {
        if self.is_zx81() { 0x7E } else { 0x0E }
    }
}
