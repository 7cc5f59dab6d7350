//! Chips and peripherals that are not tied to one board.

mod ay;
mod joystick;
mod keyboard;
mod printer;

pub use ay::Ay;
pub use joystick::Joystick;
pub use keyboard::Keys;
pub use printer::{DotRow, Printer};
