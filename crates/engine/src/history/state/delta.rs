//! Memory as its difference from bytes that the reader already has: the ROMs and the tape.
//!
//! Those bytes are the same in every version of TSPlay, which a freshly loaded machine would not be. Deflate's own
//! dictionary is too short to hold them.

use tsplay_formats::fragment::MOST_BYTES;
use tsplay_media::saved::Delta;

/// Shorter matches cost more to name than deflate takes to store them.
const SHORTEST: usize = 10;
const KEY: usize = 8;
const TABLE_BITS: u32 = 18;

fn slot(bytes: &[u8]) -> Option<usize> {
    let key = u64::from_le_bytes(*bytes.first_chunk::<KEY>()?);
    // Runs of one byte are left to deflate.
    (key != key.rotate_left(8)).then(|| (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - TABLE_BITS)) as usize)
}

pub(super) fn between(memory: &[u8], dictionary: &[u8]) -> Delta {
    let mut table = vec![0_u32; 1 << TABLE_BITS];
    for offset in (0..dictionary.len()).rev() {
        if let Some(slot) = slot(&dictionary[offset..]) {
            table[slot] = offset as u32;
        }
    }
    let (mut delta, mut rest, mut pending) = (Delta { copies: Vec::new(), literals: Vec::new() }, memory, 0);
    while let Some(&byte) = rest.first() {
        let offset = slot(rest).map_or(dictionary.len(), |slot| table[slot] as usize);
        let length = rest.iter().zip(&dictionary[offset..]).take_while(|(ours, theirs)| ours == theirs).count();
        if length >= SHORTEST {
            delta.copies.push((std::mem::take(&mut pending), offset as u32, length as u32));
            rest = &rest[length..];
        } else {
            delta.literals.push(byte);
            (pending, rest) = (pending + 1, &rest[1..]);
        }
    }
    delta
}

/// None if it points outside the dictionary, or makes more than a link may hold.
pub(super) fn apply(delta: &Delta, dictionary: &[u8]) -> Option<Vec<u8>> {
    let (mut memory, mut literals) = (Vec::new(), &delta.literals[..]);
    for &(count, offset, length) in &delta.copies {
        memory.extend_from_slice(literals.split_off(..count as usize)?);
        memory.extend_from_slice(dictionary.get(offset as usize..)?.get(..length as usize)?);
        if memory.len() > MOST_BYTES {
            return None;
        }
    }
    memory.extend_from_slice(literals);
    Some(memory)
}
