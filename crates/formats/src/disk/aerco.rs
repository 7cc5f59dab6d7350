//! Aerco disks. A directory entry is a tape's header and a list of tracks, and most files begin with that header too.

use super::directory::{Directory, Pieces};
use super::fields::{is_name, word};
use super::tracks::{Order, TRACK, Tracks, first_track};
use tsplay_media::disk::{AERCO_TYPES, Disk, DiskFile, DiskFileKind, Dos};
use tsplay_media::error::Result;

/// The boot sector jumps over the disk's name.
pub(super) const BOOT_JUMP: [u8; 2] = [0x18, 0x0E];
const MAP_AT: usize = 0x200;
const ENTRY: usize = 32;
const HEADER: usize = 17;
const SCREEN_BYTES: u16 = 6912;

fn is_image(bytes: &[u8]) -> bool {
    const JP: u8 = 0xC3;
    // The first bit of the map is the directory's own track.
    bytes.starts_with(&BOOT_JUMP) && bytes.get(MAP_AT) >= Some(&0x80) && bytes[0x10] == JP
}

pub(super) fn read(bytes: &[u8]) -> Option<Result<Disk>> {
    is_image(bytes).then(|| read_files(bytes))
}

/// The top bit of a track's number is its side.
fn track(tracks: Tracks<'_>, number: u8) -> &[u8] {
    tracks.get(usize::from(number & 0x7F), usize::from(number >> 7))
}

/// Renaming a file may leave the old name on its track.
fn has_header(tracks: Tracks, entry: &[u8]) -> bool {
    let found = track(tracks, entry[HEADER]);
    found.first() == entry.first() && found.get(11..13) == entry.get(11..13)
}

fn read_files(bytes: &[u8]) -> Result<Disk> {
    let listed = first_track(bytes)[MAP_AT..].chunks_exact(ENTRY).skip(1);
    let (entries, spoilt): (Vec<_>, Vec<_>) = listed
        .filter(|entry| is_name(&entry[1..11]) && entry[HEADER] != 0 && !matches!(entry[0], 0xE5 | 0xFF))
        .partition(|entry| usize::from(entry[0]) < AERCO_TYPES.len());
    let orders = [Order::Alternating, Order::OneSide, Order::SideAfterSide, Order::EvenCylinders];
    let tracks =
        Tracks::likeliest(bytes, &orders, |tracks| entries.iter().filter(|entry| has_header(tracks, entry)).count());
    let mut directory = Directory::default();
    if !spoilt.is_empty() {
        directory.pass_over_entry();
    }
    for entry in entries {
        let (name, kind) = (DiskFile::name_of(&entry[1..11]), AERCO_TYPES[usize::from(entry[0])].1);
        let numbers = entry[HEADER..].split(|&number| number == 0).next().unwrap_or_default();
        directory.claim(&name, numbers, TRACK)?;
        let is_bare = matches!(kind, DiskFileKind::Screen | DiskFileKind::Unknown);
        let mut pieces = Pieces::default();
        if is_bare || has_header(tracks, entry) {
            numbers.iter().for_each(|&number| pieces.push(track(tracks, number), TRACK));
        }
        pieces.skip(if is_bare { 0 } else { HEADER });
        let (parameters, length) = match (kind, [word(entry, 13), word(entry, 15)]) {
            (DiskFileKind::Screen, _) => ([0x4000, 0], SCREEN_BYTES),
            (DiskFileKind::Program, [0, lines]) => ([DiskFile::NONE, lines], word(entry, 11)),
            (_, parameters) => (parameters, word(entry, 11)),
        };
        directory.add(name, kind, parameters, length, pieces);
    }
    Ok(directory.finish(Dos::Aerco, DiskFile::name_of(&bytes[6..16]), |file| file.name.eq_ignore_ascii_case("boot")))
}
