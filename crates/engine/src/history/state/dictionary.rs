//! What a link need not hold, because the reader has it: the ROMs, the cartridge, and the data in the program's file.
//!
//! Each piece is as the file has it, so no compiler or mender has a say. A link names the pieces that it uses by their
//! checksums, so it also survives a change to some other program on the same tape.

use super::delta;
use crate::contents::Medium;
use tsplay_formats::write_cartridge;
use tsplay_machine::{Machine, Roms};
use tsplay_media::checksum::crc32;
use tsplay_media::error::{Error, Result};
use tsplay_media::saved::{self, ChunkError, Chunks};
use tsplay_media::tape::{Block, Tape};

pub(super) struct Piece {
    pub bytes: Vec<u8>,
    /// Whether the machine depends on it even if its RAM has no copy.
    is_needed: bool,
}

pub(super) fn program_has_changed() -> Error {
    Error::bad_input("The program has changed since this link was made, so its moment cannot be restored.")
}

/// Headers and names are left out, since a listing or a `.p` takes its name from the file's.
fn data_of(block: &Block) -> Option<&[u8]> {
    let whole = &block.signal().filter(|_| block.header().is_none())?.bytes;
    Some(block.ts1000_program().map_or(whole, |(_, data)| data))
}

pub(super) fn tape_pieces(tape: &Tape, playing: Option<usize>) -> impl Iterator<Item = Piece> {
    let piece =
        move |(index, block)| Some(Piece { bytes: data_of(block)?.to_vec(), is_needed: Some(index) == playing });
    tape.blocks().iter().enumerate().filter_map(piece)
}

/// A listing has none of its own: its text is no help, and what it compiles to may change.
pub(super) fn pieces(stored: &Medium, machine: &Machine, roms: &Roms) -> Result<Vec<Piece>> {
    let needed = |bytes: &[u8]| Piece { bytes: bytes.to_vec(), is_needed: true };
    let (mut pieces, roms) = (Vec::new(), roms.with(machine.replacement()));
    for &rom in machine.config().model.roms() {
        pieces.push(needed(roms.get(rom)?));
    }
    // The two Spectrum images differ in this byte, and a link must not depend on which a site has.
    pieces[0].bytes[0x6D] = 0;
    pieces.extend(machine.cartridge().map(|cartridge| needed(&write_cartridge(cartridge))));
    let playing = Some(machine.deck().position().0);
    match stored {
        Medium::Tape(tape) => pieces.extend(tape_pieces(tape, playing)),
        Medium::Disk(drive) | Medium::Captures(drive) => pieces.extend(tape_pieces(drive.cassette(), playing)),
        Medium::Snapshot(snapshot) => pieces.push(needed(&snapshot.ram)),
        Medium::Screen(screen) => pieces.push(needed(&screen.primary)),
        Medium::Listing(..) | Medium::Nothing | Medium::Cartridge(_) => {}
    }
    Ok(pieces)
}

pub(super) fn joined<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Vec<u8> {
    pieces.into_iter().flat_map(|piece| &piece.bytes).copied().collect()
}

pub(super) fn difference(contents: &saved::Contents, mut pieces: Vec<Piece>) -> saved::Difference {
    let bytes = postcard::to_allocvec(contents).unwrap_or_default();
    let (copies, mut end) = (delta::between(&bytes, &joined(&pieces)).copies, 0);
    pieces.retain(|piece| {
        let start = end;
        end += piece.bytes.len() as u32;
        piece.is_needed || copies.iter().any(|&(_, offset, _)| (start..end).contains(&offset))
    });
    let delta = delta::between(&bytes, &joined(&pieces));
    saved::Difference { pieces: pieces.iter().map(|piece| crc32(&piece.bytes)).collect(), delta }
}

/// Takes out the chunk that a link has in place of its memory, and makes that memory.
pub fn apply_difference(
    chunks: &mut Chunks,
    stored: &Medium,
    machine: &Machine,
    roms: &Roms,
) -> Result<saved::Contents> {
    let (difference, pieces) = (chunks.take::<saved::Difference>()?, pieces(stored, machine, roms)?);
    // Pieces are named in the order in which they are stored, so none is looked at twice.
    let mut unused = pieces.iter();
    let used = difference.pieces.iter().map(|&checksum| unused.find(|piece| crc32(&piece.bytes) == checksum));
    let dictionary = joined(used.collect::<Option<Vec<_>>>().ok_or_else(program_has_changed)?);
    let bytes = delta::apply(&difference.delta, &dictionary);
    Ok(bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()).ok_or(ChunkError::Corrupt)?)
}
