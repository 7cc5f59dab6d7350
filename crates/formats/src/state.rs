//! What goes around the chunks of a saved state: a version and a checksum, and for a link, deflate and base64url.

use crate::{fragment, work_file};
use tsplay_media::checksum::crc32;
use tsplay_media::error::{Error, Result};
use tsplay_media::saved::{self, ChunkError, Chunks, format_1};

const MAGIC: &[u8] = b"TSPlay\x1A";
/// Each chunk has a version of its own, so this rises only if the list of them is laid out differently.
const VERSION: u8 = 2;

/// The version, a checksum of the chunks, and the chunks as `store` leaves them.
fn seal(chunks: &Chunks, store: impl FnOnce(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    // Writing plain data to a Vec cannot fail.
    let body = postcard::to_allocvec(chunks).unwrap_or_default();
    [&[VERSION][..], &crc32(&body).to_le_bytes(), &store(body)].concat()
}

/// A state's file. It is not deflated, so that making one is quick and needs no compressor.
pub fn to_file(chunks: &Chunks) -> Vec<u8> {
    [MAGIC, &seal(chunks, |body| body)].concat()
}

/// Puts the program's file back into a state that was written without it.
pub fn with_program(state: &[u8], bytes: Vec<u8>) -> Result<Vec<u8>> {
    let mut chunks = StoredState::from_current_file(state)?.chunks;
    let file: saved::File = chunks.take()?;
    chunks.put(&saved::File { bytes, ..file });
    Ok(to_file(&chunks))
}

/// The value of a `#state=` link.
pub fn to_link(chunks: &Chunks) -> String {
    fragment::encode(&seal(chunks, |body| fragment::deflate(&body)))
}

/// The chunks of a state whose checksum is right.
pub struct StoredState {
    /// In today's format.
    pub chunks: Chunks,
    /// The part of a state of format 1 that today's chunks cannot hold.
    pub format_1: Option<format_1::Rest>,
}

impl StoredState {
    /// Whether bytes are meant as a state file.
    pub fn is_file(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC) || bytes.len() > 3 && MAGIC.starts_with(bytes)
    }

    /// Reads a file.
    pub fn from_file(bytes: &[u8]) -> Result<Self> {
        unseal_file(bytes).and_then(Self::of_any_format)
    }

    /// Reads a file of today's format. An older one gives [`ErrorKind::NoReader`](tsplay_media::error::ErrorKind).
    pub fn from_current_file(bytes: &[u8]) -> Result<Self> {
        match unseal_file(bytes)? {
            (VERSION, body) => Self::current(&body),
            _ => Err(Error::no_reader()),
        }
    }

    /// Reads the value of a `#state=` link.
    pub fn from_link(value: &str) -> Result<Self> {
        const WHAT: &str = "The moment in the link";
        unseal(&fragment::decode(value, WHAT)?, WHAT, |body| fragment::inflate(body, WHAT))
            .and_then(Self::of_any_format)
    }

    fn of_any_format((version, body): (u8, Vec<u8>)) -> Result<Self> {
        if version == VERSION {
            return Self::current(&body);
        }
        let (chunks, rest) = format_1::upgrade(body)?;
        Ok(Self { chunks, format_1: Some(rest) })
    }

    fn current(body: &[u8]) -> Result<Self> {
        Ok(Self { chunks: postcard::from_bytes(body).map_err(|_| ChunkError::Corrupt)?, format_1: None })
    }
}

fn unseal_file(bytes: &[u8]) -> Result<(u8, Vec<u8>)> {
    if work_file::is_work_file(bytes) {
        return Err(Error::bad_input("The file holds a visitor's work. Open it in the player, under Saves."));
    }
    unseal(bytes.get(MAGIC.len()..).unwrap_or_default(), "The saved state", |body| Ok(body.to_vec()))
}

/// Undoes [`seal`], and gives the version and the body.
fn unseal(bytes: &[u8], what: &str, unpack: impl FnOnce(&[u8]) -> Result<Vec<u8>>) -> Result<(u8, Vec<u8>)> {
    let Some((&[version, ref checksum @ ..], stored)) = bytes.split_first_chunk::<5>() else {
        return Err(Error::bad_input(format!("{what} is cut short.")));
    };
    if version > VERSION {
        return Err(Error::unsupported(format!(
            "{what} is from a newer TSPlay: its format is {version}, and this one reads up to {VERSION}."
        )));
    }
    let body = unpack(stored)?;
    // The count of chunks comes first, and no writer makes 128. Refusing more bounds what reading them can cost.
    if version == 0 || crc32(&body) != u32::from_le_bytes(*checksum) || body.first() >= Some(&0x80) {
        return Err(Error::bad_input(format!("{what} is corrupt or cut short: its checksum is wrong.")));
    }
    Ok((version, body))
}
