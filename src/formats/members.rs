//! Which member of a zip to play.
//!
//! A browser sees only archive.org's listing of a zip, so names give the order in which to try members. What each
//! one holds is still judged by its content: open them in [`order`], keep the first of the best [`merit`], and pass
//! over any whose [`promise`] is no better than that.

use super::foreign::{AUDIO_ADVICE, DISK_ADVICE};
use super::{Media, base_name, limits, named, text};
use crate::error::{Error, Result};
use crate::tape::{Block, catalogue};

/// How many members are opened in search of a sound one.
const MOST_TRIES: usize = 16;
/// The search also ends after about as much work as the largest file of any kind would take alone.
const MOST_WORK: u64 = (limits::RECORDING_BYTES + limits::IMAGE_BYTES) as u64;
const PULSE_WORK: u64 = MOST_WORK / limits::STORED_PULSES as u64;

const IMAGES: &str = "tap p 81 p81 tzx t81 pzx dck csw";
const SNAPSHOTS: &str = "szx z80 sna";
const NOTES: &str = "txt md nfo diz me";
const DISKS: &str = "img dsk trd scl mgt opd opu hfe imd td0 udi fdi mdr hdf scp raw";
const OTHER_SOUND: &str = "mp3 flac ogg m4a aif aiff";
const NEVER_PLAYABLE: &str = "pdf jpg jpeg png gif bmp tif tiff htm html doc docx rtf csv xml json exe db ini asm rom";

/// A file in a zip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Its path, with `/` between folders.
    pub name: String,
    /// Its size when unpacked.
    pub size: u64,
}

/// Indices of members, best first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ordered {
    /// Those worth opening.
    pub playable: Vec<usize>,
    /// Text to show beside the program.
    pub notes: Vec<usize>,
}

/// How good a member is to play. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    /// An undamaged tape with a program on it, or a cartridge.
    Sound,
    /// A damaged tape with a program on it.
    Damaged,
    /// A snapshot.
    Snapshot,
    /// An undamaged tape of code or data alone.
    Data,
    /// The same, damaged.
    DamagedData,
    /// Only a promise: the name says nothing, or it is another zip.
    Unknown,
    /// A WAV.
    Recording,
    /// Text that may be BASIC.
    Listing,
    /// A picture.
    Screen,
}

/// The place of the name's extension in a list of them.
fn extension_in(list: &str, name: &str) -> Option<usize> {
    let extension = stem_and_extension(name).1;
    list.split(' ').position(|known| known.eq_ignore_ascii_case(extension))
}

fn has_extension(list: &str, name: &str) -> bool {
    extension_in(list, name).is_some()
}

/// A path without its extension, and the extension. A final `.gz` counts as neither.
pub fn stem_and_extension(name: &str) -> (&str, &str) {
    let name = name.strip_suffix(".gz").unwrap_or(name);
    match base_name(name).bytes().rev().position(|c| c == b'.') {
        Some(length) => (&name[..name.len() - length - 1], &name[name.len() - length..]),
        None => (name, ""),
    }
}

/// The best that a member of this name is likely to be.
pub fn promise(name: &str) -> Merit {
    let lists = [
        (IMAGES, Merit::Sound),
        (SNAPSHOTS, Merit::Snapshot),
        ("wav", Merit::Recording),
        ("bas b81 txt", Merit::Listing),
        ("scr", Merit::Screen),
    ];
    lists.iter().find(|(list, _)| has_extension(list, name)).map_or(Merit::Unknown, |&(_, merit)| merit)
}

/// How good an opened member is, unless it is not to be played at all.
pub fn merit(name: &str, media: &Media) -> Option<Merit> {
    Some(match media {
        Media::Tape(tape) => {
            let files = catalogue(tape);
            let is_damaged =
                files.iter().any(|file| file.damaged) || tape.blocks().iter().any(|b| b.damage().is_some());
            match (files.iter().any(|file| file.kind.is_program()), is_damaged) {
                (true, false) => Merit::Sound,
                (true, true) => Merit::Damaged,
                (false, false) => Merit::Data,
                (false, true) => Merit::DamagedData,
            }
        }
        Media::Cartridge(_) => Merit::Sound,
        Media::Snapshot(_) => Merit::Snapshot,
        Media::Recording(_) => Merit::Recording,
        Media::Screen(_) => Merit::Screen,
        Media::Text(_) if promise(name) == Merit::Listing => Merit::Listing,
        Media::Text(_) | Media::Zip(_) => return None,
    })
}

fn has_part(name: &str, part: &str) -> bool {
    name.split('/').any(|found| found.eq_ignore_ascii_case(part))
}

/// Whether the name is of notes, a picture or the like, which is not even a failed attempt at a program.
pub fn is_document(name: &str) -> bool {
    is_litter(name) || has_extension(NOTES, name) || has_extension(NEVER_PLAYABLE, name) || has_part(name, "readme")
}

/// Folders, and what operating systems and the TS-Pico leave behind.
fn is_litter(name: &str) -> bool {
    let is_hidden = name.split('/').any(|part| part.starts_with('.') && !matches!(part, "." | ".."));
    name.ends_with('/') || is_hidden || has_part(name, "__MACOSX") || has_part(name, "dirinfo.tap")
}

/// Bytes that sort as members should: by promise, the shallower first, then by name with numbers in their order.
fn sort_key(member: &Member) -> Vec<u8> {
    let Member { name, size } = member;
    let depth = name.bytes().filter(|&c| c == b'/').count().min(255);
    let mut key = vec![u8::from(*size == 0), promise(name) as u8, depth as u8];
    for piece in stem_and_extension(name).0.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        if piece[0].is_ascii_digit() {
            key.extend(std::iter::repeat_n(b'0', 6usize.saturating_sub(piece.len())));
        }
        key.extend(piece.iter().map(u8::to_ascii_lowercase));
    }
    key.extend([0, extension_in(IMAGES, name).unwrap_or(0) as u8]);
    key
}

/// Sorts a zip's members from their names and sizes alone.
pub fn order(members: &[Member]) -> Ordered {
    let mut sorted: Vec<(Vec<u8>, usize)> = Vec::new();
    for (index, member) in members.iter().enumerate().filter(|(_, member)| !is_litter(&member.name)) {
        let key = sort_key(member);
        sorted.insert(sorted.partition_point(|(other, _)| *other <= key), (key, index));
    }
    let mut ordered = Ordered::default();
    let mut fragments = Vec::new();
    let mut has_other_media = false;
    for (_, index) in sorted {
        let name = &members[index].name;
        if has_extension(NOTES, name) || has_part(name, "readme") {
            ordered.notes.push(index);
        } else if has_extension(DISKS, name) || has_extension(OTHER_SOUND, name) {
            has_other_media = true;
        } else if has_part(name, "lkdos") {
            fragments.push(index);
        } else if !has_extension(NEVER_PLAYABLE, name) {
            ordered.playable.push(index);
        }
    }
    if ordered.playable.is_empty() {
        // Text on its own may be a listing; beside a disk it is only the disk's notes.
        ordered.playable = if fragments.is_empty() && !has_other_media { ordered.notes.clone() } else { fragments };
    }
    ordered
}

/// The member with this path, or failing that, with this path in another case or with this name in any folder.
pub fn find(members: &[Member], name: &str) -> Option<usize> {
    let position = |test: &dyn Fn(&str) -> bool| members.iter().position(|member| test(&member.name));
    position(&|path| path == name)
        .or_else(|| position(&|path| path.eq_ignore_ascii_case(name)))
        .or_else(|| position(&|path| !is_litter(path) && base_name(path).eq_ignore_ascii_case(name)))
}

/// The wanted member alone, or else all that could be played, best first. `zip_name` is for messages.
pub fn candidates(members: &[Member], wanted: Option<&str>, zip_name: &str) -> Result<Vec<usize>> {
    let found = match wanted {
        Some(name) => find(members, name)
            .map(|index| vec![index])
            .ok_or_else(|| Error::bad_input(format!("The file has no member named {}.", text::note(name.as_bytes())))),
        None => {
            Some(order(members).playable).filter(|found| !found.is_empty()).ok_or_else(|| nothing_playable(members))
        }
    };
    found.map_err(|error| named(error, zip_name))
}

/// The index and the bytes of the first candidate of the best [`Merit`]. `fetch` gives a member's bytes, and is
/// called no more often than it takes to know.
pub fn best(
    members: &[Member],
    candidates: &[usize],
    zip_name: &str,
    fetch: &mut dyn FnMut(usize) -> Result<Vec<u8>>,
) -> Result<(usize, Vec<u8>)> {
    if let [only] = *candidates
        && promise(&members[only].name) != Merit::Unknown
    {
        return Ok((only, fetch(only)?));
    }
    let mut best: Option<(Merit, usize, Vec<u8>)> = None;
    let mut failure = None;
    let mut work = 0;
    for &index in candidates.iter().take(MOST_TRIES) {
        let Member { name, size } = &members[index];
        let is_better = |merit| best.as_ref().is_none_or(|(old, ..)| merit < *old);
        let mut judge = || {
            limits::check_size(*size, limits::RECORDING_BYTES).map_err(|error| named(error, base_name(name)))?;
            if work + size > MOST_WORK {
                return Ok(None);
            }
            work += size;
            let bytes = fetch(index)?;
            let merit = match super::read_counting(bytes[..].into(), name, &mut work)? {
                Media::Zip(_) => Some(Merit::Unknown),
                media => {
                    work += stored_pulses(&media) * PULSE_WORK;
                    merit(name, &media)
                }
            };
            Ok(merit.map(|merit| (merit, index, bytes)))
        };
        match is_better(promise(name)).then(&mut judge) {
            Some(Ok(Some(found))) if is_better(found.0) => best = Some(found),
            Some(Err(error)) if promise(name) != Merit::Unknown || members.len() == 1 => {
                failure = failure.or(Some(error))
            }
            _ => {}
        }
    }
    let nothing = || failure.unwrap_or_else(|| named(nothing_playable(members), zip_name));
    best.map(|(_, index, bytes)| (index, bytes)).ok_or_else(nothing)
}

/// A CSW packs its pulses, so its size does not tell how long they took to read.
fn stored_pulses(media: &Media) -> u64 {
    let Media::Tape(tape) = media else { return 0 };
    tape.blocks().iter().filter_map(Block::signal).map(|signal| signal.lead.len() as u64).sum()
}

/// Why a zip of these members cannot be played.
fn nothing_playable(members: &[Member]) -> Error {
    let example = |list| members.iter().find(|member| has_extension(list, &member.name) && !is_litter(&member.name));
    let (what, member, advice) = match (example(DISKS), example(OTHER_SOUND)) {
        (Some(disk), _) => ("disk images", disk, DISK_ADVICE),
        (_, Some(sound)) => ("sound that is not WAV", sound, AUDIO_ADVICE),
        _ => return Error::bad_input("The file is a zip with no tape, cartridge, snapshot or listing in it."),
    };
    let name = text::note(base_name(&member.name).as_bytes());
    Error::unsupported(format!("The file holds only {what}, such as {name}. {advice}."))
}
