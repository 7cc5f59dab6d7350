//! Larken, Oliger, Aerco and Zebra images.
#![no_main]

use tsplay_formats::{self as formats, Media};

// A disk is too large for the fuzzer to grow, so the input is the start of one whose other tracks repeat it.
libfuzzer_sys::fuzz_target!(|start: &[u8]| {
    let padded: Vec<u8> = start.iter().copied().chain([0]).cycle().take(40 * 5120).collect();
    for image in [start, &padded] {
        if let Ok(Media::Disk(disk)) = formats::read(image, "") {
            disk.catalogue();
            disk.cassette();
            let _ = formats::disk::to_tape(&disk, Some(0));
        }
    }
});
