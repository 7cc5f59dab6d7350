//! Zip archives, read through their central directory.

use super::members::{self, Member, Merit};
use super::{Media, base_name, limits, named, packed, text};
use crate::error::{Error, Result};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use std::borrow::Cow;

/// How many members [`Zip::choose`] opens in search of a sound one.
const MOST_TRIES: usize = 16;
/// The most notes that are shown, and the size of each.
const MOST_NOTES: usize = 8;
const LONGEST_NOTE: u64 = 256 << 10;

#[derive(Debug)]
struct Entry {
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
    crc: u32,
}

/// A zip, whose members are unpacked on demand.
#[derive(Debug)]
pub struct Zip<'a> {
    archive: ZipSliceArchive<Cow<'a, [u8]>>,
    name: String,
    members: Vec<Member>,
    entries: Vec<Entry>,
}

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..])
}

impl<'a> Zip<'a> {
    pub(super) fn new(bytes: Cow<'a, [u8]>, name: &str) -> Result<Self> {
        let unreadable = |_| Error::bad_input("The file is a zip that is damaged or cut short.");
        let archive = ZipArchive::from_slice(bytes).map_err(unreadable)?;
        let (mut members, mut entries) = (Vec::new(), Vec::new());
        let mut directory = archive.entries();
        while let Some(record) = directory.next_entry().map_err(unreadable)? {
            if record.is_dir() {
                continue;
            }
            limits::check(members.len() as u64 + 1, limits::MEMBERS, "members")?;
            let name = text::narrow(record.file_path().as_ref()).replace('\\', "/");
            members.push(Member { name, size: record.uncompressed_size_hint() });
            entries.push(Entry {
                place: record.wayfinder(),
                method: record.compression_method(),
                is_encrypted: record.flags().is_encrypted(),
                crc: record.crc32(),
            });
        }
        Ok(Self { archive, name: name.into(), members, entries })
    }

    /// The files, as they are stored. See [`members::order`] for which are worth opening.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The bytes of a member, named as for [`members::find`].
    pub fn extract(&self, name: &str) -> Result<Vec<u8>> {
        let missing = || Error::bad_input(format!("The file has no member named {}.", text::note(name.as_bytes())));
        self.extract_at(members::find(&self.members, name).ok_or_else(|| named(missing(), &self.name))?)
    }

    fn extract_at(&self, index: usize) -> Result<Vec<u8>> {
        let (member, entry) = (&self.members[index], &self.entries[index]);
        let is_deflated = entry.method == CompressionMethod::DEFLATE;
        let bytes = if entry.is_encrypted {
            Err(Error::unsupported("The file is locked with a password in its zip."))
        } else if !is_deflated && entry.method != CompressionMethod::STORE {
            Err(Error::unsupported("The file is packed by a method other than deflate. Unpack the zip first."))
        } else {
            let stored = self.archive.get_entry(entry.place).map_err(|_| packed::damaged());
            stored.and_then(|stored| packed::unpack(stored.data(), is_deflated, member.size, entry.crc))
        };
        bytes.map_err(|error| named(error, base_name(&member.name)))
    }

    /// What a member holds.
    pub fn open(&self, name: &str) -> Result<Media<'static>> {
        super::read(self.extract(name)?, name)
    }

    /// The member to play, with its name: the first of the best [`Merit`]. For a zip inside the zip, the name is the
    /// inner zip's and the media is its best member.
    pub fn choose(&self) -> Result<(String, Media<'static>)> {
        let mut allowance = limits::RECORDING_BYTES as u64 + limits::IMAGE_BYTES as u64;
        self.choose_within(&mut allowance, true)
    }

    /// `allowance` is how many more bytes may be unpacked in the search.
    fn choose_within(&self, allowance: &mut u64, may_nest: bool) -> Result<(String, Media<'static>)> {
        let mut best: Option<(Merit, &str, Media)> = None;
        let mut failure = None;
        for index in members::order(&self.members).playable.into_iter().take(MOST_TRIES) {
            let Member { name, size } = &self.members[index];
            if best.as_ref().is_some_and(|(merit, ..)| *merit <= members::promise(name)) {
                continue;
            }
            // A member past every limit costs nothing, because it is refused unopened.
            let cost = if *size > limits::RECORDING_BYTES as u64 { 0 } else { *size };
            let Some(left) = allowance.checked_sub(cost) else { continue };
            *allowance = left;
            let media = match self.extract_at(index).and_then(|bytes| super::read(bytes, name)) {
                Ok(Media::Zip(inner)) if may_nest => inner.choose_within(allowance, false).map(|(_, media)| media),
                other => other,
            };
            match media {
                Ok(media) => match members::merit(name, &media) {
                    Some(merit) if best.as_ref().is_none_or(|(old, ..)| merit < *old) => {
                        best = Some((merit, name, media))
                    }
                    _ => {}
                },
                Err(error) if members::promise(name) != Merit::Unknown => failure = failure.or(Some(error)),
                Err(_) => {}
            }
        }
        let nothing = || failure.unwrap_or_else(|| named(members::nothing_playable(&self.members), &self.name));
        best.map(|(_, name, media)| (name.into(), media)).ok_or_else(nothing)
    }

    /// The name and the text of each note that can be read.
    pub fn notes(&self) -> Vec<(String, String)> {
        let notes = members::order(&self.members).notes.into_iter();
        let short = notes.filter(|&index| self.members[index].size <= LONGEST_NOTE).take(MOST_NOTES);
        short
            .filter_map(|index| Some((self.members[index].name.clone(), text::decode(&self.extract_at(index).ok()?)?)))
            .collect()
    }
}
