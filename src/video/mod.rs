//! Pictures: the compact [`Frame`] that machines draw, and the RGBA that people see.

mod frame;
mod rgba;

pub use frame::{BLACK, COLUMNS, Cell, Frame, HEIGHT, PAPER_COLUMNS, PAPER_LINES, Picture, WHITE, WIDTH};
pub use rgba::{PALETTE, Rgba};
