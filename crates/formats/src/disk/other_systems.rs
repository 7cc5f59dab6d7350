//! Disks that are met in the same boxes, and are for other systems.

use super::aerco::BOOT_JUMP;
use super::dsk::Sector;
use crate::foreign::PLUS_3_DOS;
use tsplay_media::error::Error;

fn cp_m() -> Error {
    Error::unsupported("The file is an image of a CP/M disk. TSPlay runs programs for Timex's own BASIC, and not CP/M.")
}

pub(super) fn by_first_sector(bytes: &[u8]) -> Option<Error> {
    let sector = bytes.get(..512)?;
    if matches!(sector, [b'Q', b'L', b'5', b'A' | b'B', ..]) {
        return Some(Error::unsupported(
            "The file is an image of a disk for the Sinclair QL, a different computer that TSPlay does not emulate.",
        ));
    }
    // RP/M is the CP/M that came with Aerco's interface.
    (sector.starts_with(&BOOT_JUMP) && sector[..16].windows(4).any(|letters| letters == b"RP/M")).then(cp_m)
}

/// Looks for a sector that begins with two entries of a CP/M directory, after the tracks that hold a system.
pub(super) fn by_directory(bytes: &[u8]) -> Option<Error> {
    const SMALLEST_DISK: usize = 80_000;
    const UNUSED: u8 = 0xE5;
    let is_entry = |entry: &[u8]| {
        let is_letter = |byte: &u8| matches!(byte & 0x7F, b' '..=b'_');
        let is_named = entry[1] > b' ' && entry[1..12].iter().all(is_letter);
        is_named && entry[12] < 32 && entry[13] == 0 && entry[15] <= 0x80 && entry[16] != 0
    };
    let is_directory = |sector: &[u8]| {
        let second = &sector[32..];
        sector[0] < 16 && is_entry(sector) && (second[0] == UNUSED || second[0] < 16 && is_entry(second))
    };
    bytes.get(..SMALLEST_DISK)?.chunks_exact(128).any(is_directory).then(cp_m)
}

/// A +3's disk has CP/M's directory, so only its files tell it from one.
pub(super) fn by_files(tracks: &[Vec<Sector>]) -> Option<Error> {
    tracks.iter().flatten().any(|sector| sector.bytes.starts_with(PLUS_3_DOS)).then(|| {
        Error::unsupported("The file is an image of a +3DOS disk, for the Spectrum +3, which TSPlay does not emulate.")
    })
}
