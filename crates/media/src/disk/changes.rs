//! What programs have saved beside a disk, and the bytes in which a browser stores that.

use std::sync::Arc;

use super::dos::Dos;
use super::file::DiskFile;
use crate::error::{Error, Result};
use crate::saved::{self, Chunks, Saved};

/// What a program has done to one file of a disk. The image itself is never changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskChange {
    pub file: Arc<DiskFile>,
    pub is_erased: bool,
}

impl Saved for DiskChange {
    type Record = saved::DiskChange;

    fn to_record(&self) -> Self::Record {
        let DiskFile { name, kind, parameters, data, .. } = DiskFile::clone(&self.file);
        saved::DiskChange { name, kind: kind.to_record(), parameters, data, is_erased: self.is_erased }
    }

    fn from_record(record: Self::Record) -> Self {
        let saved::DiskChange { name, kind, parameters, mut data, is_erased } = record;
        data.truncate(u16::MAX.into());
        let file = DiskFile::new(DiskFile::name_of(name.as_bytes()), Saved::from_record(kind), parameters, data);
        Self { file: Arc::new(file), is_erased }
    }
}

/// Adds a change, in place of any earlier one to the same file.
pub fn record(changes: &mut Vec<DiskChange>, change: DiskChange, dos: Dos) {
    changes.retain(|old| !dos.same_file(&old.file, &change.file));
    changes.push(change);
}

/// The changes as a list of one chunk.
pub fn to_bytes(changes: &[DiskChange]) -> Vec<u8> {
    let mut chunks = Chunks::default();
    chunks.put(&saved::DiskChanges(changes.iter().map(Saved::to_record).collect()));
    postcard::to_allocvec(&chunks).unwrap_or_default()
}

/// Undoes [`to_bytes`].
pub fn from_bytes(bytes: &[u8]) -> Result<Vec<DiskChange>> {
    let record = postcard::from_bytes::<Chunks>(bytes).ok().and_then(|mut chunks| chunks.take().ok());
    let saved::DiskChanges(changes) = record.ok_or_else(|| {
        Error::bad_input("The files that were saved beside this disk are damaged, or are from a newer TSPlay.")
    })?;
    Ok(Saved::from_record(changes))
}
