//! Links as the command line reads them, and the packed listings and moments in them. Nothing is fetched.
#![no_main]

#[allow(dead_code, reason = "the command line uses the rest")]
#[path = "../../src/bin/tsplay/remote/link.rs"]
mod link;

use link::Link;
use tsplay::history::{SavedState, packed};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for start in ["", "https://example.org/?", "https://archive.org/download/"] {
        if let Ok(Link { url: Some(url), .. }) = Link::parse(&format!("{start}{text}")) {
            assert!(matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none());
            link::file_name(&url);
            Link::parts_for(&url);
        }
    }
    let _ = (packed::unpack_text(text), SavedState::from_link(text));
});
