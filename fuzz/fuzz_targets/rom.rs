//! Replacement ROMs: their files, and Timex's with any bytes changed.
#![no_main]

use std::sync::Arc;

use tsplay_engine::contents::Options;
use tsplay_machine::{ReplacementRom, Rom};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = String::from_utf8_lossy(&bytes[..bytes.len().min(64)]).into_owned();
    // The length has to be exact, which chance would seldom manage.
    let halves =
        [0x4000, 0x2000].map(|size| (name.clone(), bytes.iter().copied().cycle().take(size).collect::<Vec<_>>()));
    tsplay_tools::is_replacement_rom(&name, &halves[0].1);
    ReplacementRom::second_half(&name, &halves[0].1);
    let _ = (ReplacementRom::read(&name, bytes), ReplacementRom::join(&halves));

    let mut home = tsplay_fuzz::emulator().roms().get(Rom::Ts2068Home).unwrap().to_vec();
    for change in bytes.chunks_exact(3) {
        home[usize::from(u16::from_le_bytes([change[0], change[1] & 0x3F]))] = change[2];
    }
    if let Ok(rom) = ReplacementRom::read(&name, &home) {
        tsplay_fuzz::play(b"10 PRINT 1", Options { rom: Some(Arc::new(rom)), ..Options::default() });
    }
});
