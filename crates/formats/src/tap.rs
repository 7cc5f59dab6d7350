//! TAP: 2068 blocks, each after its length.

use super::likeness::Likeness;
use super::limits;
use super::reader::Reader;
use tsplay_media::error::Result;
use tsplay_media::tape::{Block, Damage, Header, Tape, checksum};

/// Each block and whether it is cut short. Zero padding reads as empty blocks, which are left out.
fn blocks(bytes: &[u8]) -> impl Iterator<Item = (&[u8], bool)> {
    let mut reader = Reader::new(bytes);
    std::iter::from_fn(move || (!reader.rest.is_empty()).then(|| (reader.counted(2), reader.cut)))
        .filter(|(block, _)| !block.is_empty())
}

/// Whether the first block has the length and the flag of a header, as on nearly every tape.
pub(super) fn opens_as_usual(bytes: &[u8]) -> bool {
    bytes.starts_with(&[19, 0, 0])
}

/// TAP has no signature, so this goes by checksums and by whether the lengths add up.
pub(super) fn likeness(bytes: &[u8]) -> Likeness {
    let (mut length, mut all_intact, mut likeness) = (0, true, Likeness::None);
    for (index, (block, cut)) in blocks(bytes).enumerate() {
        let intact = !cut && block.len() > 2 && checksum(block) == 0;
        let is_header = Header::from_block(block).is_some_and(|header| header.name != [0; 10]);
        if is_header && intact && index < 8 {
            return Likeness::Sure;
        }
        let opens_well = is_header || (intact && block[0] == 0xFF) || opens_as_usual(bytes);
        if index == 0 && opens_well {
            likeness = Likeness::Possible;
        }
        all_intact &= intact;
        length += if cut { 0 } else { 2 + block.len() };
    }
    match (length == bytes.len(), all_intact) {
        (true, true) => Likeness::Sure,
        (true, false) if matches!(bytes.get(2), Some(0 | 0xFF)) => Likeness::Possible,
        _ => likeness,
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Tape> {
    let mut tape = Vec::new();
    let mut length = 0;
    for (block, cut) in blocks(bytes) {
        limits::check_blocks(tape.len() + 1)?;
        length += 2 + block.len();
        tape.push(Block::standard(block.to_vec()).damaged(cut.then_some(Damage::Cut)));
    }
    let count = tape.len();
    let mut tape = Tape::new(tape);
    if length < bytes.len() {
        tape.warn(format!("{} bytes of padding around block {count} were ignored.", bytes.len() - length));
    }
    Ok(tape)
}
