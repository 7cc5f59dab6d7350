//! Makes damaged files loadable. The ROM would stop at a bad checksum or a cut block, where a visitor would rather
//! see whatever is there; the tape's warnings still name the damage.

use tsplay_media::tape::{Block, Damage, FileKind, Header, PImage, Tape, whole_lines};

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
