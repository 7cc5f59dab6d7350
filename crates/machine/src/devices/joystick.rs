//! A joystick, as each kind of port shows it.

use serde::{Deserialize, Serialize};

/// The switches that are closed: 1 up, 2 down, 4 left, 8 right, 16 fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joystick(pub u8);

impl Joystick {
    /// On the 2068's own ports, where a closed switch reads 0 and fire is bit 7.
    pub fn timex(self) -> u8 {
        !(self.0 & 0x0F | (self.0 & 0x10) << 3)
    }

    /// On a Kempston interface: right, left, down, up and fire, where a closed switch reads 1.
    pub fn kempston(self) -> u8 {
        self.0.reverse_bits() >> 4 | self.0 & 0x10
    }
}
