//! Keeps what a first play does not need out of its download.
//!
//! The build moves every function that is reached only through [`rarely`] into a second wasm file, which the page
//! fetches when it is first wanted. Anywhere else, `rarely` simply does the work.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, ErrorKind, Result};

static PRESENT: AtomicBool = AtomicBool::new(cfg!(not(target_arch = "wasm32")));

/// Says that the second file has been linked in, or that the wasm was never split.
#[cfg(target_arch = "wasm32")]
pub fn note_present() {
    PRESENT.store(true, Ordering::Relaxed);
}

/// Does `work`, or fails with [`ErrorKind::NeedsTools`] if its code has yet to be fetched.
#[inline(always)]
pub fn rarely<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    if PRESENT.load(Ordering::Relaxed) { gate(work) } else { Err(absent()) }
}

/// `scripts/lib/split.mjs` cuts the call graph at this name.
#[inline(never)]
fn gate<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    work()
}

fn absent() -> Error {
    Error::new(ErrorKind::NeedsTools, "This needs a part of TSPlay that has not been downloaded yet.")
}
