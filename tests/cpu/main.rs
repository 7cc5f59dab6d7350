//! The Z80 against outside suites, an independent core and Zilog's manual.

#[path = "../common/mod.rs"]
mod common;
mod differential;
mod exercisers;
mod flat;
mod fuse;
mod interrupts;
mod single_step;
