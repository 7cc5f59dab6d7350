//! Zebra disks, written by the Timex Operating System. The directory is much like CP/M's, with a folder's number where
//! CP/M has a user's. Each file begins with a short header.

use super::directory::{Directory, Pieces, loops};
use super::dsk::Sector;
use super::fields::word;
use tsplay_media::disk::{Disk, DiskFile, DiskFileKind, Dos};
use tsplay_media::error::Result;

const SECTOR: usize = 256;
const SECTORS: usize = 16;
/// Sectors that follow each other in a file are this far apart on the track.
const SKEW: usize = 7;
/// The tracks before the directory hold the system.
const DIRECTORY_TRACK: usize = 4;
const ENTRY: usize = 32;
/// A directory counts lengths in records.
const RECORD: usize = 128;
/// The most that is kept of a file with no header.
const LONGEST_DATA: usize = 0xFF00;

/// An entry's first byte is the number of the folder that it is in, with this added if it is itself a folder.
const FOLDER: u8 = 0x80;
const ROOT: u8 = 0xFF;
const UNUSED: u8 = 0xE5;

/// A sector, counted from the directory's first.
fn sector<'a>(tracks: &[Vec<Sector<'a>>], index: usize) -> &'a [u8] {
    let number = (index * SKEW % SECTORS) as u8;
    let track = tracks.get(DIRECTORY_TRACK + index / SECTORS);
    track.and_then(|track| track.iter().find(|sector| sector.number == number)).map_or(&[], |sector| sector.bytes)
}

/// The top bits of a name's letters are the file's attributes.
fn name_in(entry: &[u8]) -> Option<String> {
    let letters: Vec<u8> = entry[1..12].iter().map(|letter| letter & 0x7F).collect();
    let is_name = entry[0] != UNUSED && entry[1] & 0x7F > b' ' && letters.iter().all(|&letter| letter >= b' ');
    let [stem, ending] = [&letters[..8], &letters[8..]].map(DiskFile::name_of);
    let is_blank = entry[1..12].iter().all(|&byte| byte == UNUSED);
    (is_name && !is_blank)
        .then(|| if ending.is_empty() || entry[0] >= FOLDER { stem } else { format!("{stem}.{ending}") })
}

fn blocks_in(entry: &[u8]) -> &[u8] {
    entry[16..].split(|&block| block == 0).next().unwrap_or_default()
}

fn bytes_in(entry: &[u8]) -> usize {
    usize::from(u16::from_be_bytes([entry[14], entry[15]])) * RECORD
}

pub(super) fn read(tracks: &[Vec<Sector>]) -> Option<Result<Disk>> {
    let root = sector(tracks, 0).get(..ENTRY)?;
    let is_zebra = root[0] == ROOT && root[9..12].iter().map(|letter| letter & 0x7F).eq(*b"DIR");
    is_zebra.then(|| read_files(tracks, name_in(root).unwrap_or_default()))
}

fn read_files(tracks: &[Vec<Sector>], label: String) -> Result<Disk> {
    let mut directory = Directory::default();
    if (0..SECTORS).any(|index| sector(tracks, index).len() < SECTOR) {
        directory.pass_over_entry();
    }
    let listed = (0..SECTORS).flat_map(|index| sector(tracks, index).chunks_exact(ENTRY).take(SECTOR / ENTRY));
    let listed = listed.filter(|entry| !matches!(entry[0], ROOT | UNUSED));
    // Formatting leaves a few odd bytes in some empty sectors, but none where a file has its first block.
    if listed.clone().any(|entry| name_in(entry).is_none() && !matches!(entry[16], 0 | UNUSED)) {
        directory.pass_over_entry();
    }
    let named = listed.filter_map(|entry| Some((name_in(entry)?, entry)));
    let (folders, mut parts): (Vec<_>, Vec<_>) = named.partition(|(_, entry)| entry[0] >= FOLDER);
    // Larger disks have larger blocks. Nothing states the size, but the entries' lengths must fit in their blocks.
    let fits = |size: usize| parts.iter().filter(|(_, entry)| bytes_in(entry) <= blocks_in(entry).len() * size).count();
    let block = [1024, 2048, 4096].into_iter().find(|&size| 10 * fits(size) >= 9 * parts.len()).unwrap_or(1024);

    // A long file has an entry for each sixteen blocks, numbered from 0.
    while let Some((name, first)) = parts.first().cloned() {
        let mut own: Vec<&[u8]> = Vec::new();
        parts.retain(|(other, entry)| {
            let is_own = *other == name && entry[0] == first[0];
            own.extend(is_own.then_some(*entry));
            !is_own
        });
        own.sort_by_key(|entry| entry[12]);
        directory.claim(&name, &own.iter().flat_map(|entry| blocks_in(entry)).copied().collect::<Vec<_>>(), block)?;
        let folder = folder_of(first[0], &folders)?;
        let (mut pieces, mut size) = (Pieces::default(), 0);
        for (_, entry) in (0..).zip(own).take_while(|(number, entry)| entry[12] == *number) {
            let each = block / SECTOR;
            let indices = blocks_in(entry).iter().flat_map(|&number| (usize::from(number) * each..).take(each));
            indices.for_each(|index| pieces.push(sector(tracks, index), SECTOR));
            // The last sector may be only partly used.
            size = (size + bytes_in(entry)).saturating_sub(entry[13].wrapping_neg().into());
        }
        add(&mut directory, name, pieces, size).folder = folder;
    }
    Ok(directory.finish(Dos::Zebra, label, |file| file.name == "START" && file.folder.is_empty()))
}

/// The name of the folder with this number, which is empty for the root.
fn folder_of(number: u8, folders: &[(String, &[u8])]) -> Result<String> {
    let find = |number: u8| folders.iter().find(|(_, entry)| number != 0 && entry[16] == number);
    let name = find(number).map(|(name, _)| name.clone()).unwrap_or_default();
    let mut outwards = std::iter::successors(find(number), |(_, entry)| find(entry[0] - FOLDER));
    if outwards.nth(folders.len()).is_some() { Err(loops(&name)) } else { Ok(name) }
}

fn add(directory: &mut Directory, name: String, mut pieces: Pieces, size: usize) -> &mut DiskFile {
    let [first, second, third] = [1, 3, 5].map(|at| word(&pieces.bytes, at));
    let rest = size.checked_sub(first.into());
    let (kind, header, length, parameters) = match pieces.bytes.first() {
        Some(0) if second != 0 && third <= second => {
            (DiskFileKind::Program, 7, second, [if first == 0 { DiskFile::NONE } else { first }, third])
        }
        Some(&array @ (1 | 2)) if rest.is_some_and(|rest| (3..=8).contains(&rest)) => {
            let letter = if array == 1 { 0x8100 } else { 0xC100 };
            (DiskFileKind::of_type(array), rest.unwrap_or(0), first, [letter, DiskFile::NONE])
        }
        Some(3) => (DiskFileKind::Code, 5, first, [second, 0]),
        // A file that was written with PRINT has no header, and one whose first sector is lost shows none.
        _ => (DiskFileKind::Unknown, 0, size.min(LONGEST_DATA) as u16, [0, 0]),
    };
    if kind == DiskFileKind::Unknown && size > LONGEST_DATA {
        directory.leave_out(&name, &format!("its last {} bytes, which would not fit in memory", size - LONGEST_DATA));
    }
    pieces.skip(header);
    directory.add(name, kind, parameters, length, pieces)
}
