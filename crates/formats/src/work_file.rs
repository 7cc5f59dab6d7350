//! The file that carries a visitor's work to another browser: a list of parts, which the page gives their meaning.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use tsplay_media::error::{Error, Result};

/// How it begins: as a state's file, with a letter in the place of the version.
const MAGIC: &[u8] = b"TSPlay\x1AW";
const VERSION: u8 = 1;
const MOST_IN_A_PART: usize = 64 << 20;
const MOST_IN_ALL: usize = 1 << 30;
/// Level 1 is several times as fast as the usual 6, and the page packs on its own thread.
const LEVEL: u8 = 1;

/// Whether a file that begins so is one.
pub fn is_work_file(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// What comes before the first part.
pub fn header() -> Vec<u8> {
    [MAGIC, &[VERSION]].concat()
}

/// A part as it is stored: its length, and then a zlib stream, which ends in a checksum.
pub fn pack_part(bytes: &[u8]) -> Vec<u8> {
    let packed = compress_to_vec_zlib(bytes, LEVEL);
    [&(packed.len() as u32).to_le_bytes()[..], &packed].concat()
}

/// Gives the parts of a file in turn.
pub struct Reader {
    file: Vec<u8>,
    at: usize,
    room: usize,
}

impl Reader {
    /// Begins on a whole file.
    pub fn new(file: Vec<u8>) -> Result<Self> {
        match file.strip_prefix(MAGIC).and_then(<[u8]>::first) {
            Some(&VERSION) => Ok(Self { file, at: MAGIC.len() + 1, room: MOST_IN_ALL }),
            Some(&version) if version > VERSION => Err(Error::unsupported("The file of work is from a newer TSPlay.")),
            _ => Err(Error::bad_input("The file is not one that \"Export all\" made.")),
        }
    }

    /// It fails after the last, since the first part says how many there are.
    pub fn next_part(&mut self) -> Result<Vec<u8>> {
        let cut = || Error::bad_input("The file of work is cut short.");
        let (length, rest) = self.file[self.at..].split_first_chunk().ok_or_else(cut)?;
        let packed = rest.get(..u32::from_le_bytes(*length) as usize).ok_or_else(cut)?;
        let part = decompress_to_vec_zlib_with_limit(packed, MOST_IN_A_PART.min(self.room))
            .map_err(|_| Error::bad_input("The file of work is corrupt, or unpacks to more than 1 GB."))?;
        (self.at, self.room) = (self.at + length.len() + packed.len(), self.room - part.len());
        Ok(part)
    }
}
