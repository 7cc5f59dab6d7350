//! The Z80 against outside suites, an independent core and Zilog's manual.

// This makes every `#[test]` below the harness's own.
#[macro_use]
extern crate tsplay_test_attribute;

#[path = "../common/mod.rs"]
mod common;
mod differential;
mod exercisers;
mod flat;
mod fuse;
mod interrupts;
mod single_step;

use common::harness::main;
