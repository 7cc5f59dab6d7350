//! Cartridges for the TS1510, the TS1000's and TS1500's cartridge player. A file is the bare ROM, with no header.

use tsplay_media::cartridge::Ts1510Rom;

/// A ROM that is marked as a cartridge by its first byte, or failing that by its name.
pub(super) fn read(bytes: &[u8], name: &str) -> Option<Ts1510Rom> {
    let is_marked = match *bytes {
        // The bare ROM of a 2068's BASIC cartridge, whose header goes on with an address above 32K.
        [1, 2, _, 0x80..=0xFF, ..] => false,
        [first, ..] => first == Ts1510Rom::STARTS_ITSELF,
        [] => false,
    };
    let name = name.as_bytes();
    let is_named_rom = name.last_chunk::<4>().is_some_and(|ending| ending.eq_ignore_ascii_case(b".rom"));
    let is_whole_chip = bytes.len().is_multiple_of(1024);
    // A computer's own ROM begins with DI, or by switching the NMI generator off. A cut DCK is no bare ROM either.
    let is_other_rom = matches!(bytes, [0xF3, ..] | [0xD3, 0xFD, ..]) || super::dck::has_header(bytes);
    let is_named_cartridge = !is_other_rom && name.windows(4).any(|part| part == b"1510");
    ((is_marked || is_named_cartridge) && (is_whole_chip || is_named_rom)).then(|| Ts1510Rom::new(bytes))?
}
