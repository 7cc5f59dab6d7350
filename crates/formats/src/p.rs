//! TS1000 programs: `.p` and `.81`, and `.p81`, which has the tape name first.

use super::likeness::Likeness;
use super::limits;
use tsplay_media::error::Result;
use tsplay_media::tape::{Block, Damage, PImage, Tape, ts1000_name};

/// More than tools are known to leave after E_LINE, which is up to a disk sector.
const MOST_PADDING: usize = 512;

fn image_likeness(bytes: &[u8]) -> Likeness {
    match PImage::new(bytes) {
        Some(image) if image.is_orderly() && !image.is_cut() => Likeness::Sure,
        Some(image) if image.is_recognisable() && bytes.len() < image.length() + MOST_PADDING => Likeness::Possible,
        _ => Likeness::None,
    }
}

fn named_likeness(bytes: &[u8]) -> Likeness {
    ts1000_name::split(bytes).map_or(Likeness::None, |(_, data)| image_likeness(data))
}

pub(super) fn likeness(bytes: &[u8]) -> Likeness {
    image_likeness(bytes).max(named_likeness(bytes))
}

/// The ROM would wait for ever for the rest of a cut program, so that is filled with end-of-variables markers.
pub(super) fn block(name: &[u8], image: PImage) -> Block {
    let mut data = image.bytes().to_vec();
    data.resize(image.length(), 0x80);
    Block::ts1000(name, &data).damaged(image.is_cut().then_some(Damage::Cut))
}

/// Reads either layout. A bare image takes its tape name from the title in `file_name`.
pub(super) fn read(bytes: &[u8], file_name: &str) -> Result<Tape> {
    if let Some(image) = PImage::new(bytes).filter(|_| image_likeness(bytes) >= named_likeness(bytes)) {
        let title = file_name
            .bytes()
            .position(|c| matches!(c, b'.' | b'('))
            .and_then(|end| file_name.get(..end))
            .unwrap_or(file_name);
        let title = if title.trim_ascii().is_empty() { "PROGRAM" } else { title.trim_ascii() };
        return Ok(Tape::new(vec![block(&ts1000_name::encode(title), image)]));
    }
    let mut blocks = Vec::new();
    let mut rest = bytes;
    while let Some((name, data)) = ts1000_name::split(rest) {
        let Some(image) = PImage::new(data).filter(|_| image_likeness(data) > Likeness::None) else { break };
        limits::check_blocks(blocks.len() + 1)?;
        blocks.push(block(name, image));
        rest = &data[image.bytes().len()..];
    }
    Ok(Tape::new(blocks))
}
