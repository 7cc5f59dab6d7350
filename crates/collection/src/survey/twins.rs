//! Which members of a zip are one thing in several formats, and which only share a name.

use std::collections::{HashMap, HashSet};

use tsplay_formats::members::{self, Member, Rank, Work};
use tsplay_formats::{FileReader, Media};
use tsplay_media::checksum::crc32;
use tsplay_media::error::Result;
use tsplay_media::tape::{Family, File};

/// A member's index, and its bytes.
type Fetched = (usize, Vec<u8>);

/// Parts a zip's candidates, which come best first, into groups that differ only in their extension. A recording or a
/// picture starts a group only if there is nothing better, since it is most often of a program that is also there.
pub fn namesakes(members: &[Member], candidates: &[usize]) -> Vec<Vec<usize>> {
    let rank = |index: usize| members::expected_rank(&members[index].name);
    let Some(best) = candidates.iter().map(|&index| rank(index)).filter(|&rank| rank != Rank::Unknown).min() else {
        return candidates.iter().map(|&index| vec![index]).collect();
    };
    let (mut groups, mut places) = (Vec::<Vec<usize>>::new(), HashMap::<String, usize>::new());
    for &index in candidates {
        let (stem, extension) = members::stem_and_extension(&members[index].name);
        let is_program = is_compared(&members[index]) || rank(index) == Rank::Listing;
        match places.get(&stem.to_lowercase()) {
            Some(&place) => groups[place].push(index),
            None if rank(index) == best || is_program || extension.eq_ignore_ascii_case("zip") => {
                places.insert(stem.to_lowercase(), groups.len());
                groups.push(vec![index]);
            }
            None => {}
        }
    }
    groups
}

/// Whether it is named as a tape, a cartridge, a snapshot or a disk, which are quick to fetch and to read.
pub fn is_compared(member: &Member) -> bool {
    members::expected_rank(&member.name) <= Rank::Disk
}

/// The best of a group, and each other member with something that none before it has. Also a warning for each member
/// that cannot be read.
pub fn different_things(
    members: &[Member],
    group: &[usize],
    best: Fetched,
    fetch: &mut dyn FnMut(usize) -> Result<Vec<u8>>,
) -> (Vec<Fetched>, Vec<String>) {
    let others: Vec<_> =
        group.iter().copied().filter(|&index| index != best.0 && is_compared(&members[index])).collect();
    if others.is_empty() {
        return (vec![best], Vec::new());
    }
    let mut work = Work::new(FileReader::ALL);
    let mut seen = work.read(&best.1, &members[best.0].name).map_or(HashSet::new(), |media| marks(&media));
    let (mut different, mut warnings) = (vec![best], Vec::new());
    for index in others {
        let Member { name, size } = &members[index];
        if !work.allows(*size) {
            warnings.push(format!("{name} was not checked, since the members with that name are too large."));
            continue;
        }
        match fetch(index).and_then(|bytes| Ok((marks(&work.read(&bytes, name)?), bytes))) {
            Ok((own, _)) if own.is_subset(&seen) => {}
            Ok((own, bytes)) => {
                seen.extend(own);
                different.push((index, bytes));
            }
            Err(error) => warnings.push(format!("Another member with this name was not checked: {error}")),
        }
    }
    (different, warnings)
}

/// Something by which two members can be told apart.
#[derive(PartialEq, Eq, Hash)]
enum Mark {
    ForTs1000,
    ForTs2068,
    Cartridge(u32),
    File(u32),
}

/// A snapshot or a damaged file cannot be compared with a tape's files, so only the machine counts for it.
fn marks(media: &Media) -> HashSet<Mark> {
    let whole = match media {
        Media::Cartridge(cartridge) => Some(Mark::Cartridge(crc32(&tsplay_formats::write_cartridge(cartridge)))),
        Media::Tape(tape) if tape.family() == Family::Ts1000 => Some(Mark::ForTs1000),
        Media::Tape(tape) if tape.family() == Family::Unknown => None,
        Media::Tape(_) | Media::Captures(..) | Media::Disk(_) | Media::Snapshot(_) => Some(Mark::ForTs2068),
        _ => None,
    };
    // Each saving of a program has other variables, and a TS1000's has another screen.
    let mark = |file: &File| Mark::File(crc32(file.basic().map_or(file.data, |[lines, _]| lines)));
    let files = media.files().unwrap_or_default();
    files.iter().filter(|file| !file.damaged && !file.data.is_empty()).map(mark).chain(whole).collect()
}
