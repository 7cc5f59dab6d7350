//! TS1000 programs: `.p` and `.81`, and `.p81`, which has the tape name first.

use super::likeness::Likeness;
use super::limits;
use tsplay_media::edition::Edition;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Block, Damage, PImage, Tape, ts1000_name};

/// More than tools are known to leave after E_LINE, which is up to a disk sector.
const MOST_PADDING: usize = 512;
/// Many tools round a file up to a CP/M record, with whatever was in memory.
const USUAL_PADDING: usize = 128;

/// Whether it is a whole program, however tightly it is packed.
pub(super) fn has_signs(image: &PImage) -> bool {
    image.signs() >= 2
}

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

/// The title in a file's name, as a tape name.
fn name_from(file_name: &str) -> Vec<u8> {
    let end = file_name.bytes().position(|c| matches!(c, b'.' | b'('));
    let title = end.and_then(|end| file_name.get(..end)).unwrap_or(file_name).trim_ascii();
    ts1000_name::encode(if title.is_empty() { "PROGRAM" } else { title })
}

/// The first program in either layout, any that follow a named one in an orderly way, and the bytes that are left.
fn first_programs<'a>(bytes: &'a [u8], file_name: &str) -> Result<(Vec<Block>, &'a [u8])> {
    if let Some(image) = PImage::new(bytes).filter(|_| image_likeness(bytes) >= named_likeness(bytes)) {
        return Ok((vec![block(&name_from(file_name), image)], &bytes[image.bytes().len()..]));
    }
    let mut blocks = Vec::new();
    let mut rest = bytes;
    while let Some((name, data)) = ts1000_name::split(rest) {
        let Some(image) = PImage::new(data).filter(|_| image_likeness(data) > Likeness::None) else { break };
        limits::check_blocks(blocks.len() + 1)?;
        blocks.push(block(name, image));
        rest = &data[image.bytes().len()..];
    }
    Ok((blocks, rest))
}

/// For a small build, which leaves to [`read`] a file that has more in it.
pub(super) fn read_plain(bytes: &[u8], file_name: &str) -> Result<Tape> {
    let (blocks, rest) = first_programs(bytes, file_name)?;
    if rest.len() < USUAL_PADDING { Ok(Tape::new(blocks)) } else { Err(Error::no_reader()) }
}

/// Reads bytes that have some [`likeness`]. A bare image takes its tape name from the title in `file_name`.
pub(super) fn read(bytes: &[u8], file_name: &str, edition: Edition) -> Result<Tape> {
    let (blocks, rest) = first_programs(bytes, file_name)?;
    if edition == Edition::First { Ok(Tape::new(blocks)) } else { with_more(blocks, rest, file_name) }
}

/// Reads bytes that begin with a whole program, however tightly it is packed.
pub(super) fn read_packed(bytes: &[u8], file_name: &str) -> Option<Result<Tape>> {
    let (first, rest) = packed_program(bytes, file_name)?;
    Some(with_more(vec![first], rest, file_name))
}

/// The program at the start, in whichever layout shows more signs of one, and the bytes after it.
pub(super) fn packed_program<'a>(bytes: &'a [u8], bare_name: &str) -> Option<(Block, &'a [u8])> {
    let from_title = name_from(bare_name);
    let layouts = ts1000_name::split(bytes).into_iter().chain([(&from_title[..], bytes)]);
    let images = layouts.filter_map(|(name, data)| Some((name, data, PImage::new(data)?)));
    let (name, data, image) = images.max_by_key(|(.., image)| image.signs())?;
    has_signs(&image).then(|| (block(name, image), &data[image.length()..]))
}

/// Adds the programs that were joined on, and warns of anything else that is more than padding.
fn with_more(mut blocks: Vec<Block>, mut rest: &[u8], file_name: &str) -> Result<Tape> {
    let mut edition = Edition::First;
    while rest.len() >= USUAL_PADDING
        && let Some((next, after)) = packed_program(rest, file_name)
    {
        limits::check_blocks(blocks.len() + 1)?;
        blocks.push(next);
        (rest, edition) = (after, Edition::Second);
    }
    let mut tape = Tape::new(blocks).since(edition);
    if rest.len() >= USUAL_PADDING && rest.iter().any(|&byte| byte != rest[0]) {
        tape.warn(ignored_after(rest.len(), tape.blocks().len()));
    }
    Ok(tape)
}

pub(super) fn ignored_after(length: usize, block: usize) -> String {
    format!("{length} bytes after block {block} are no program, and were ignored.")
}
