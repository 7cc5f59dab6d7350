//! Emulated time.

/// CPU clocks since power-on. A `u32` would wrap in twenty minutes.
pub type Tstates = u64;

/// The time of an event that is not going to happen.
pub const NEVER: Tstates = Tstates::MAX;
