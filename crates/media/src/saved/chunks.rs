//! A state as a list of chunks, each with a tag and a version of its own.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// What one chunk holds.
pub trait Record: Serialize + DeserializeOwned {
    /// A capital letter if the state means nothing without it, and a small one for optional state, which may be dropped.
    const TAG: u8;
    /// Rises when the chunk takes another type.
    const VERSION: u8 = 1;
}

macro_rules! tags {
    ($($tag:literal: $record:ty,)*) => { $(impl super::Record for $record { const TAG: u8 = $tag; })* };
}
pub(super) use tags;

/// Why a chunk that is needed cannot be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChunkError {
    /// It is absent, or its bytes make no sense.
    Corrupt,
    /// Its tag or its version is from a later TSPlay.
    Newer,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Chunk {
    tag: u8,
    version: u8,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

/// A reader takes out the chunks that it knows, and then calls [`Chunks::finish`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chunks(Vec<Chunk>);

impl Chunks {
    pub fn put<R: Record>(&mut self, record: &R) {
        // Writing plain data to a Vec cannot fail.
        self.0.push(Chunk {
            tag: R::TAG,
            version: R::VERSION,
            bytes: postcard::to_allocvec(record).unwrap_or_default(),
        });
    }

    /// Reads a chunk that may be absent, and leaves it in the list.
    pub fn find<R: Record>(&self) -> Result<Option<R>, ChunkError> {
        let Some(chunk) = self.0.iter().find(|chunk| chunk.tag == R::TAG) else { return Ok(None) };
        match postcard::from_bytes(&chunk.bytes) {
            _ if chunk.version > R::VERSION => Err(ChunkError::Newer),
            Ok(record) if chunk.version == R::VERSION => Ok(Some(record)),
            _ => Err(ChunkError::Corrupt),
        }
    }

    /// Takes out a chunk that may be absent.
    pub fn take_optional<R: Record>(&mut self) -> Result<Option<R>, ChunkError> {
        let record = self.find();
        self.0.retain(|chunk| chunk.tag != R::TAG);
        record
    }

    /// Takes out a chunk that must be there.
    pub fn take<R: Record>(&mut self) -> Result<R, ChunkError> {
        self.take_optional()?.ok_or(ChunkError::Corrupt)
    }

    /// Takes out optional state, and drops it if it cannot be read.
    pub fn take_or_drop<R: Record>(&mut self) -> Option<R> {
        self.take_optional().ok().flatten()
    }

    /// Refuses to go on without a chunk that is needed and that no reader knew.
    pub fn finish(self) -> Result<(), ChunkError> {
        if self.0.iter().all(|chunk| chunk.tag.is_ascii_lowercase()) { Ok(()) } else { Err(ChunkError::Newer) }
    }
}
