//! SZX, .z80, SNA and screens.
#![no_main]

use tsplay_formats::szx;
use tsplay_media::snapshot::{Model, RAM_BYTES, Snapshot};

const SIZES: [usize; 4] = [49_179, 49_182, 6912, 12_289];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tsplay_fuzz::open(bytes);
    let Some((&choice, rest)) = bytes.split_first() else { return };
    // Either the bytes fill a file that is known by its size, or they are more chunks for a whole SZX file.
    let file = match SIZES.get(usize::from(choice % 8)) {
        Some(&size) => rest.iter().chain(&[0]).cycle().take(size).copied().collect(),
        None => {
            let model = [Model::Spectrum48, Model::Tc2048, Model::Tc2068, Model::Ts2068][usize::from(choice % 4)];
            [&szx::write(&Snapshot { model, ram: vec![0; RAM_BYTES], ..Snapshot::default() }), rest].concat()
        }
    };
    tsplay_fuzz::open(&file);
});
