//! Aerco disks. A directory entry is a tape's header and a list of tracks, and most files begin with that header too.

use super::directory::{Directory, Pieces};
use super::fields::{BLANK, is_name, word};
use super::tracks::{Order, TRACK, Tracks, first_track};
use tsplay_media::disk::{AERCO_TYPES, Disk, DiskFile, DiskFileKind, Dos};
use tsplay_media::edition::Edition;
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

pub(super) fn read(bytes: &[u8], edition: Edition) -> Option<Result<Disk>> {
    is_image(bytes).then(|| read_files(bytes, edition))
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

fn track_numbers(entry: &[u8]) -> &[u8] {
    entry[HEADER..].split(|&number| number == 0).next().unwrap_or_default()
}

fn is_filler(track: &[u8]) -> bool {
    !track.is_empty() && track.iter().all(|&byte| byte == BLANK)
}

/// Whether files lie on tracks that are filler, as is every odd cylinder that they use, or every other track of the image.
/// One such track alone could be data.
fn is_half_read(bytes: &[u8], tracks: Tracks, entries: &[&[u8]]) -> bool {
    let used = || entries.iter().flat_map(|entry| track_numbers(entry)).copied();
    let has_filler = |number: u8| is_filler(track(tracks, number));
    let is_lost = |number: u8| has_filler(number) || track(tracks, number).is_empty();
    let odd = || used().filter(|number| number % 2 == 1);
    odd().any(has_filler) && odd().all(is_lost)
        || used().any(has_filler) && bytes.chunks(TRACK).skip(1).step_by(2).all(is_filler)
}

fn read_files(bytes: &[u8], edition: Edition) -> Result<Disk> {
    let listed = first_track(bytes)[MAP_AT..].chunks_exact(ENTRY).skip(1);
    let (entries, spoilt): (Vec<_>, Vec<_>) = listed
        .filter(|entry| entry[HEADER] != 0 && !matches!(entry[0], BLANK | 0xFF))
        .partition(|entry| is_name(&entry[1..11]) && usize::from(entry[0]) < AERCO_TYPES.len());
    let orders = [Order::Alternating, Order::OneSide, Order::SideAfterSide, Order::EvenCylinders];
    let tracks =
        Tracks::likeliest(bytes, &orders, |tracks| entries.iter().filter(|entry| has_header(tracks, entry)).count());
    let mut directory = Directory::default();
    let is_half_read = is_half_read(bytes, tracks, &entries);
    directory.note_half_read(is_half_read || tracks.order == Order::EvenCylinders);
    if !spoilt.is_empty() {
        directory.pass_over_entry();
    }
    for entry in entries {
        let (name, kind) = (DiskFile::name_of(&entry[1..11]), AERCO_TYPES[usize::from(entry[0])].1);
        let numbers = track_numbers(entry);
        directory.claim(&name, numbers, TRACK)?;
        let is_bare = matches!(kind, DiskFileKind::Screen | DiskFileKind::Unknown);
        let mut pieces = Pieces::default();
        if is_bare || has_header(tracks, entry) {
            // No BASIC program has a whole track of filler.
            let doubts_filler = edition != Edition::First && (is_half_read || kind == DiskFileKind::Program);
            for found in numbers.iter().map(|&number| track(tracks, number)) {
                pieces.push(if doubts_filler && is_filler(found) { &[] } else { found }, TRACK);
            }
        }
        pieces.skip(if is_bare { 0 } else { HEADER });
        let (parameters, length) = match (kind, [word(entry, 13), word(entry, 15)]) {
            (DiskFileKind::Screen, _) => ([0x4000, 0], SCREEN_BYTES),
            (DiskFileKind::Program, [0, lines]) => ([DiskFile::NONE, lines], word(entry, 11)),
            (_, parameters) => (parameters, word(entry, 11)),
        };
        if kind == DiskFileKind::Screen && numbers.len() * TRACK >= 2 * usize::from(SCREEN_BYTES) {
            directory.leave_out(&name, "its second display file");
        }
        directory.add(name, kind, parameters, length, pieces);
    }
    Ok(directory.finish(Dos::Aerco, DiskFile::name_of(&bytes[6..16]), |file| file.name.eq_ignore_ascii_case("boot")))
}
