//! What a link means, and what to fetch for it. `docs/links.md` is the manual.
//!
//! [`Link`] reads an address. A [`Stepper`] then says what to download, one file at a time, until it has something to
//! open. Neither touches the network, so the command and the page share them and add only the transport.

mod address;
mod escapes;
mod grammar;
mod listing_page;
mod name_match;
mod programs;
mod routes;
mod stepper;
#[cfg(test)]
mod tests;
mod zips;

pub use address::{Address, Resolve};
pub use escapes::encode;
pub use grammar::{Link, MEMORY_SIZES, RATES};
pub use programs::{Choice, Choices};
pub use stepper::{Failure, FailureKind, Found, Goal, Listing, Lookup, Question, Request, Step, Stepper, Wanted};
