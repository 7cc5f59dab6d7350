//! Pictures: the compact [`Frame`] that machines draw, and the RGBA that people see.

#[cfg(any(test, target_arch = "wasm32"))]
pub mod display;
mod frame;
mod rgba;

pub use frame::{BLACK, COLUMNS, Cell, Frame, HEIGHT, PAPER_COLUMNS, PAPER_LINES, Picture, WHITE, WIDTH};
pub use rgba::{PALETTE, Rgba};
