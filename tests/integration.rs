//! Every Rust test but the processor's, in one program, since each program has to be linked anew after any change.

// This makes every `#[test]` below the harness's own.
#[macro_use]
extern crate tsplay_test_attribute;

mod basic;
#[cfg(feature = "cli")]
mod cli;
mod common;
#[path = "common/driver.rs"]
mod driver;
mod formats;
mod machine;
mod own_programs;

use common::harness::main;
