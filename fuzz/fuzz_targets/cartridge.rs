//! DCK files and TS1510 ROMs, and the ROM's search of them for a program.
#![no_main]

use tsplay_media::cartridge::CHUNK;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tsplay_fuzz::open(bytes);
    // A TS1510's ROM is known by its first byte and a round size.
    let rom: Vec<u8> = [1].iter().chain(bytes).copied().cycle().take(bytes.len().next_multiple_of(1024)).collect();
    tsplay_fuzz::open(&rom);
    // The length has to be exact, which chance would seldom manage.
    if let Some(([bank, kinds @ ..], contents)) = bytes.split_first_chunk::<9>() {
        let kinds = kinds.map(|kind| kind % 4);
        let mut file = [&[[0x00, 0xFE, 0xFF][usize::from(bank % 3)]], &kinds[..]].concat();
        file.extend(contents.iter().chain(&[0]).cycle().take(CHUNK * kinds.iter().filter(|&&kind| kind >= 2).count()));
        tsplay_fuzz::open(&file);
    }
});
