//! Zip archives, read through their central directory.

use super::members::{self, Member};
use super::{Media, base_name, limits, named, packed, text};
use crate::error::{Error, Result};
use crate::rare::rarely;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use std::borrow::Cow;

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
            limits::check_member(members.len(), record.file_path().as_ref())?;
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
        self.extract_at(members::candidates(&self.members, Some(name), &self.name)?[0])
    }

    /// The bytes of the member at this index.
    pub fn extract_at(&self, index: usize) -> Result<Vec<u8>> {
        let (member, entry) = (&self.members[index], &self.entries[index]);
        let is_deflated = entry.method == CompressionMethod::DEFLATE;
        let bytes = if entry.is_encrypted {
            Err(Error::unsupported("The file is locked with a password in its zip."))
        } else if !is_deflated && entry.method != CompressionMethod::STORE {
            Err(Error::unsupported("The file is packed by a method other than deflate. Unpack the zip first."))
        } else {
            let stored = self.archive.get_entry(entry.place).map_err(|_| packed::damaged());
            stored.and_then(|stored| rarely(|| packed::unpack(stored.data(), is_deflated, member.size, entry.crc)))
        };
        bytes.map_err(|error| named(error, base_name(&member.name)))
    }

    /// The member to play, with its name; see [`members::best`]. For a zip inside the zip, the name is the inner
    /// zip's and the media is its best member.
    pub fn choose(&self) -> Result<(String, Media<'static>)> {
        let (name, media) = self.open_best()?;
        let Media::Zip(inner) = media else { return Ok((name, media)) };
        match inner.open_best()?.1 {
            Media::Zip(_) => {
                Err(named(Error::unsupported("The file has zips within zips. Unpack it first."), &self.name))
            }
            media => Ok((name, media)),
        }
    }

    fn open_best(&self) -> Result<(String, Media<'static>)> {
        let candidates = members::candidates(&self.members, None, &self.name)?;
        let (index, bytes) =
            members::best(&self.members, &candidates, &self.name, &mut |index| self.extract_at(index))?;
        let name = &self.members[index].name;
        Ok((name.clone(), super::read(bytes, name)?))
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
