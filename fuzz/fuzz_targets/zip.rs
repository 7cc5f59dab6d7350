//! Zip and gzip.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tsplay_fuzz::open_signed(bytes, &[b"PK\x03\x04", b"\x1F\x8B\x08"]));
