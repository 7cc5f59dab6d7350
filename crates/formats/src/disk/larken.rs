//! Larken disks. The directory gives each file's tracks, and each track has a head that describes the file.

use super::directory::{Directory, Pieces, begins_with_line};
use super::fields::{is_name, word};
use super::tracks::{Order, TRACK, Tracks, first_track};
use tsplay_media::disk::{Disk, DiskFile, DiskFileKind, Dos, LARKEN_MENU, capture};
use tsplay_media::error::Result;

const SIDES_AT: usize = 20;
/// The map of free tracks begins here, and the directory follows it.
const MAP_AT: usize = 24;
const LABEL_AT: usize = 4500;
const NAME: usize = 9;

/// The marks in the directory.
const ENTRY: u8 = 0xFF;
const UNUSED: u8 = 0xFE;
const TRACKS_BEGIN: u8 = 0xFD;
const TRACKS_END: u8 = 0xF9;
const DIRECTORY_END: u8 = 0xFA;

/// The fields of a track's head.
const HEAD: usize = 24;
const ADDRESS: usize = 12;
const BYTES_IN_TRACK: usize = 14;
const LINE_LESS_ONE: usize = 17;
const LINES_LENGTH: usize = 20;
const FILE_LENGTH: usize = 22;

/// Where BASIC begins on a 2068 and on a Spectrum.
const PROGRAM_ADDRESSES: [u16; 2] = [0x6856, 0x5CCB];

struct Entry<'a> {
    name: &'a [u8],
    /// Twice the cylinder, plus the side.
    tracks: &'a [u8],
}

pub(super) fn read(bytes: &[u8]) -> Option<Result<Disk>> {
    directory(bytes).map(|listed| read_files(bytes, listed))
}

/// The first track from its first entry on, if this is a Larken disk.
fn directory(bytes: &[u8]) -> Option<&[u8]> {
    let first = first_track(bytes);
    let start = MAP_AT + first.get(MAP_AT..)?.iter().take(256).position(|&byte| byte == ENTRY)?;
    let is_larken = matches!(first[SIDES_AT], 1 | 2)
        && first.get(start + 1 + NAME) == Some(&TRACKS_BEGIN)
        && first[start..].iter().take(64).any(|&byte| byte == TRACKS_END);
    is_larken.then(|| &first[start..])
}

fn read_files(bytes: &[u8], listed: &[u8]) -> Result<Disk> {
    let (mut directory, mut entries) = (Directory::default(), Vec::new());
    for cell in listed.split(|&byte| byte == ENTRY).skip(1) {
        match cell.split_at_checked(NAME) {
            Some(([UNUSED, ..], _)) => {}
            Some((name, [TRACKS_BEGIN, rest @ ..])) if is_name(name) && rest.contains(&TRACKS_END) => {
                entries.push(Entry { name, tracks: rest.split(|&byte| byte == TRACKS_END).next().unwrap_or(rest) });
            }
            _ => directory.pass_over_entry(),
        }
        if cell.iter().skip(NAME).any(|&byte| byte == DIRECTORY_END) {
            break;
        }
    }
    let orders = [Order::Alternating, Order::OneSide, Order::SideAfterSide, Order::EvenCylinders];
    let tracks = Tracks::likeliest(bytes, &orders, |tracks| {
        let own_tracks = |entry: &Entry| entry.own_tracks(tracks).filter(Option::is_some).count();
        entries.iter().map(own_tracks).sum()
    });
    for entry in &entries {
        entry.add_to(&mut directory, tracks)?;
    }
    directory.note_half_read(tracks.order == Order::EvenCylinders);
    let label = DiskFile::name_of(first_track(bytes).get(LABEL_AT..).unwrap_or_default());
    let words: Vec<_> = label.split([' ', '-', '?']).filter(|word| !word.is_empty()).take(40).collect();
    Ok(directory.finish(Dos::Larken, words.join(" "), |file| file.name == LARKEN_MENU))
}

impl Entry<'_> {
    /// Each of its tracks, unless the head is not that track's. The name in it may be old, since renaming leaves it.
    fn own_tracks<'a>(&self, tracks: Tracks<'a>) -> impl Iterator<Item = Option<&'a [u8]>> {
        self.tracks.iter().map(move |&number| {
            let track = tracks.get(usize::from(number / 2), usize::from(number % 2));
            Some(track).filter(|track| track.len() >= HEAD && track.starts_with(&[ENTRY, number]))
        })
    }

    fn add_to(&self, directory: &mut Directory, tracks: Tracks) -> Result<()> {
        const USUAL_BYTES: usize = 5090;
        let name = DiskFile::name_of(self.name);
        directory.claim(&name, self.tracks, TRACK)?;
        let mut pieces = Pieces::default();
        for track in self.own_tracks(tracks) {
            let length = track.map_or(USUAL_BYTES, |track| usize::from(word(track, BYTES_IN_TRACK)).min(TRACK - HEAD));
            pieces.push(track.map_or(&[], |track| &track[HEAD..]), length);
        }
        let Some(head) = self.own_tracks(tracks).next().flatten() else {
            // Without its first head, nothing says where the rest belongs.
            let length = pieces.bytes.len().clamp(1, u16::MAX.into()) as u16;
            let kind = kind_by_name(&name).unwrap_or(DiskFileKind::Capture);
            directory.add(name, kind, [DiskFile::NONE, 0], length, Pieces::default());
            return Ok(());
        };
        let (address, length) = (word(head, ADDRESS), word(head, FILE_LENGTH));
        let is_basic = begins_with_line(&pieces.bytes) || word(head, LINES_LENGTH) == 0;
        let kind = match kind_by_name(&name) {
            _ if capture::is_larken(address, length.into()) => DiskFileKind::Capture,
            Some(array @ (DiskFileKind::Numbers | DiskFileKind::Characters)) => array,
            Some(DiskFileKind::Program) if is_basic || PROGRAM_ADDRESSES.contains(&address) => DiskFileKind::Program,
            _ if begins_with_line(&pieces.bytes) && PROGRAM_ADDRESSES.contains(&address) => DiskFileKind::Program,
            _ => DiskFileKind::Code,
        };
        let line = word(head, LINE_LESS_ONE);
        let parameters = match kind {
            DiskFileKind::Program => [if line < 9999 { line + 1 } else { DiskFile::NONE }, word(head, LINES_LENGTH)],
            DiskFileKind::Numbers => [0x8100, DiskFile::NONE],
            DiskFileKind::Characters => [0xC100, DiskFile::NONE],
            _ => [address, DiskFile::NONE],
        };
        directory.add(name, kind, parameters, length, pieces);
        Ok(())
    }
}

/// What the name's ending hints at. People renamed files, so it can be wrong.
fn kind_by_name(name: &str) -> Option<DiskFileKind> {
    Some(match name.rsplit_once('.')?.1.to_ascii_uppercase().as_bytes() {
        [b'A', b'$'] => DiskFileKind::Characters,
        [b'A', ..] => DiskFileKind::Numbers,
        [b'B', ..] => DiskFileKind::Program,
        _ => DiskFileKind::Code,
    })
}
