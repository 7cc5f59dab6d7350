//! Any text, and any bytes as a stored program, proofread and mended.
#![no_main]

use tsplay_basic::Dialect;
use tsplay_proofreader::{StoredProgram, mended, proofread, proofread_stored};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let dialect = Dialect::ALL[bytes.len() % Dialect::ALL.len()];
    mended(&text, &proofread(&text, Some(dialect)).findings);
    let (listing, proof) = proofread_stored(StoredProgram { lines: bytes, variables: bytes, dialect, autostart: None });
    mended(&listing, &proof.findings);
});
