//! What the wasm offers to `www/core`, its only caller. It only converts.
//!
//! The TypeScript declarations are generated from these signatures. The feature `full` chooses what is handed to the
//! engine, and adds calls of its own.
#![cfg(target_arch = "wasm32")]

mod emulator;
#[cfg(feature = "full")]
mod full;
mod input;
mod jobs;
mod links;
mod plain;
mod running;
#[cfg(not(feature = "full"))]
mod small;
mod values;

#[cfg(feature = "full")]
use full as build;
#[cfg(not(feature = "full"))]
use small as build;

/// It is 2 kB smaller than Rust's own allocator, gzipped.
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();
