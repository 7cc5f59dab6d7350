//! Makes damaged files loadable. The ROM would stop at a bad checksum or a cut block, where a visitor would rather
//! see whatever is there; the tape's warnings still name the damage.

use std::sync::Arc;

use super::Plan;
use tsplay_media::end_marker::{self, END_MARKER};
use tsplay_media::error::some_of;
use tsplay_media::tape::{Block, Damage, File, FileKind, Header, PImage, Tape, catalogue, whole_lines};

/// The tape with each damaged file made whole, block for block.
/// Blocks with no header are left alone, since a protected loader may want them as they are.
pub fn mended(tape: &Tape) -> Tape {
    let mut blocks = tape.blocks().to_vec();
    let mut last_header = None;
    for (index, block) in tape.blocks().iter().enumerate().filter(|(_, block)| block.is_payload()) {
        let before = std::mem::replace(
            &mut last_header,
            block.rom_bytes().and_then(Header::from_block).map(|header| (index, header)),
        );
        if let (Some((place, header)), Some([0xFF, rest @ ..])) = (before, block.rom_bytes())
            && (block.damage().is_some() || tape.blocks()[place].damage().is_some())
        {
            let whole = &rest[..rest.len().saturating_sub(usize::from(block.damage() != Some(Damage::Cut)))];
            [blocks[place], blocks[index]] = whole_file(header, &whole[..whole.len().min(header.length.into())]);
        } else if let Some((name, data)) = block.ts1000_program()
            && let Some(image) = PImage::new(data).filter(|_| block.damage() == Some(Damage::Cut))
        {
            blocks[index] = Block::ts1000(name, &whole_image(image, data));
        }
    }
    Tape::new(blocks)
}

fn whole_file(mut header: Header, found: &[u8]) -> [Block; 2] {
    let mut data = found.to_vec();
    match header.kind() {
        _ if found.len() == usize::from(header.length) => {}
        FileKind::Program => {
            data.truncate(whole_lines(&found[..found.len().min(header.parameters[1].into())], 0x0D).len());
            header.parameters[1] = data.len() as u16;
        }
        FileKind::NumberArray | FileKind::CharacterArray => data.resize(header.length.into(), 0),
        _ => {}
    }
    Block::file(&Header { length: data.len() as u16, ..header }, &data)
}

/// A cut `.p` has lost its display file, so it is built again around the lines that are left.
fn whole_image(image: PImage, data: &[u8]) -> Vec<u8> {
    PImage::build(whole_lines(image.program(), 0x76), &[], image.autostart()).unwrap_or_else(|_| data.to_vec())
}

/// What is done after [`mended`], which must stay as it was for the states of format 1.
pub fn mended_further(tape: &Tape, plan: &mut Plan) -> Arc<Tape> {
    let Some((mended, warning)) = without_end_markers(tape) else { return Arc::new(tape.without_spare_leaders()) };
    plan.warnings.push(warning);
    Arc::new(mended)
}

/// Whether a program's last byte is an end marker, or else data that looks like one. Only a walk can tell which.
pub(crate) fn may_have_end_marker(file: &File) -> bool {
    file.kind == FileKind::Program && file.has_variables && file.data.last() == Some(&END_MARKER)
}

/// The tape with no [end marker](end_marker) in its programs, block for block, and a warning that names them. None if it
/// has no such program.
pub fn without_end_markers(tape: &Tape) -> Option<(Tape, String)> {
    let (mut blocks, mut names) = (tape.blocks().to_vec(), Vec::new());
    for file in catalogue(tape).iter().filter(|file| may_have_end_marker(file) && !file.damaged) {
        let mut places = (file.block..blocks.len()).filter(|&index| tape.blocks()[index].is_payload());
        if let (Some(header), Some([lines, variables])) = (file.header, file.basic())
            && let (Some(first), Some(second)) = (places.next(), places.next())
            && let Some(variables) = end_marker::without_end_markers(variables)
        {
            let data = [lines, &variables].concat();
            [blocks[first], blocks[second]] = Block::file(&Header { length: data.len() as u16, ..header }, &data);
            names.push(format!("\"{}\"", file.name));
        }
    }
    let warning = format!(
        "The end marker of the variables was saved in {}, as some disk systems do. It was taken out, since it \
         would hide every new variable.",
        some_of(&names)
    );
    (!names.is_empty()).then(|| (Tape::new(blocks).without_spare_leaders(), warning))
}
