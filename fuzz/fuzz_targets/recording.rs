//! WAV headers, and the decoding of their sound.
#![no_main]

const BARE: &[u8] = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0";
/// Eight bits at 8 kHz, where a short input is the longest sound.
const SAMPLES: &[u8] = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0data\0\0\0\0";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tsplay_fuzz::open_signed(bytes, &[BARE, SAMPLES]));
