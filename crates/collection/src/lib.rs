//! Whole collections of programs. [`survey`] runs each of them; [`check`] and [`catalogue`] build on that, and know
//! nothing of each other.
//!
//! Nothing here prints: progress goes to the host's reporter, and the rest is a value or a file.

pub mod catalogue;
pub mod check;
pub mod survey;

/// Where `npm start` serves the site.
pub const LOCAL_SITE: &str = "http://127.0.0.1:8068/";
