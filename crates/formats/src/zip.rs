//! Zip archives, read through their central directory.

use crate::member_order::{self as members, Member};
use crate::messages::{base_name, named};
use crate::{limits, packed, text};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use std::borrow::Cow;
use tsplay_media::error::{Error, Result};

/// The most notes that are shown, and the size of each.
const MOST_NOTES: usize = 8;
const LONGEST_NOTE: u64 = 256 << 10;

type Archive<'a> = ZipSliceArchive<Cow<'a, [u8]>>;

#[derive(Debug)]
struct Entry {
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
    crc: u32,
}

impl Entry {
    fn unpack(&self, archive: &Archive, size: u64) -> Result<Vec<u8>> {
        let is_deflated = self.method == CompressionMethod::DEFLATE;
        if self.is_encrypted {
            Err(Error::unsupported("The file is locked with a password in its zip."))
        } else if !is_deflated && self.method != CompressionMethod::STORE {
            Err(Error::unsupported("The file is packed by a method other than deflate. Unpack the zip first."))
        } else {
            let stored = archive.get_entry(self.place).map_err(|_| packed::damaged())?;
            packed::unpack(stored.data(), is_deflated, size, self.crc)
        }
    }
}

/// A zip, whose members are unpacked on demand.
#[derive(Debug)]
pub struct Zip<'a> {
    archive: Archive<'a>,
    name: String,
    members: Vec<Member>,
    entries: Vec<Entry>,
    /// Called through this, the inflater is linked only where a zip can be read.
    unpack: fn(&Entry, &Archive, u64) -> Result<Vec<u8>>,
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
        Ok(Self { archive, name: name.into(), members, entries, unpack: Entry::unpack })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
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
        let member = &self.members[index];
        (self.unpack)(&self.entries[index], &self.archive, member.size)
            .map_err(|error| named(error, base_name(&member.name)))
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
