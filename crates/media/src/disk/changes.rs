//! What programs have saved beside a disk, and the bytes in which a browser stores that.

use std::sync::Arc;

use super::dos::Dos;
use super::file::DiskFile;
use crate::error::{Error, Result};
use crate::saved::{self, ChunkError, Chunks, Saved};

/// What a program has done to one file of a disk. The image itself is never changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskChange {
    pub file: Arc<DiskFile>,
    pub is_erased: bool,
    /// Counted from 0.
    pub drive: u8,
}

impl DiskChange {
    fn to_record(&self) -> saved::DiskChange {
        let DiskFile { name, kind, parameters, data, .. } = DiskFile::clone(&self.file);
        saved::DiskChange { name, kind: kind.to_record(), parameters, data, is_erased: self.is_erased }
    }

    fn from_record(record: saved::DiskChange, drive: u8) -> Self {
        let saved::DiskChange { name, kind, parameters, mut data, is_erased } = record;
        data.truncate(u16::MAX.into());
        let file = DiskFile::new(DiskFile::name_of(name.as_bytes()), Saved::from_record(kind), parameters, data);
        Self { file: Arc::new(file), is_erased, drive }
    }
}

/// Adds a change, in place of any earlier one to the same file on the same drive.
pub fn record(changes: &mut Vec<DiskChange>, change: DiskChange, dos: Dos) {
    changes.retain(|old| old.drive != change.drive || !dos.same_file(&old.file, &change.file));
    changes.push(change);
}

/// Adds the chunks for some changes, and for the drive that is chosen.
pub fn put_in(chunks: &mut Chunks, changes: &[DiskChange], chosen: u8) {
    chunks.put(&saved::DiskChanges(changes.iter().map(DiskChange::to_record).collect()));
    let of_changes: Vec<u8> = changes.iter().map(|change| change.drive).collect();
    if chosen != 0 || of_changes.iter().any(|&drive| drive != 0) {
        chunks.put(&saved::Drives { chosen, of_changes });
    }
}

/// Undoes [`put_in`].
pub fn take_from(chunks: &mut Chunks) -> Result<(Vec<DiskChange>, u8), ChunkError> {
    let (saved::DiskChanges(records), drives) = (chunks.take()?, chunks.take_optional()?);
    let saved::Drives { chosen, of_changes } = drives.unwrap_or_default();
    let drives = of_changes.into_iter().chain(std::iter::repeat(0));
    Ok((
        records.into_iter().zip(drives).map(|(record, drive)| DiskChange::from_record(record, drive)).collect(),
        chosen,
    ))
}

/// The changes as a list of chunks.
pub fn to_bytes(changes: &[DiskChange]) -> Vec<u8> {
    let mut chunks = Chunks::default();
    put_in(&mut chunks, changes, 0);
    postcard::to_allocvec(&chunks).unwrap_or_default()
}

/// Reads any number of results of [`to_bytes`], joined end to end.
pub fn from_bytes(mut bytes: &[u8]) -> Result<Vec<DiskChange>> {
    let damaged =
        || Error::bad_input("The files that were saved beside this disk are damaged, or are from a newer TSPlay.");
    let mut all = Vec::new();
    while !bytes.is_empty() {
        let (mut chunks, rest) = postcard::take_from_bytes::<Chunks>(bytes).map_err(|_| damaged())?;
        all.extend(take_from(&mut chunks).map_err(|_| damaged())?.0);
        bytes = rest;
    }
    Ok(all)
}
