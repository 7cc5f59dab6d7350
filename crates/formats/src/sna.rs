//! SNA: a 48K Spectrum's registers and RAM, with the program counter on its stack.

use super::reader::Reader;
use super::snapshot;
use tsplay_media::error::Result;
use tsplay_media::snapshot::{Model, RAM_BYTES, Snapshot};

const HEADER: usize = 27;
/// A 128K file has five more pages, or six if one is paged in twice.
const SIZES_128K: [usize; 2] = [131_103, 147_487];

/// `None` if the bytes are not an SNA file.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Snapshot>> {
    if SIZES_128K.contains(&bytes.len()) {
        return Some(Err(snapshot::needs_128k()));
    }
    if bytes.len() != HEADER + RAM_BYTES {
        return None;
    }
    let mut snapshot = Snapshot { ram: bytes[HEADER..].to_vec(), ..Snapshot::blank(Model::Spectrum48) };
    let mut reader = Reader::new(bytes);
    let z80 = &mut snapshot.registers;
    z80.i = reader.byte();
    [z80.hl_alt, z80.de_alt, z80.bc_alt, z80.af_alt, z80.hl, z80.de, z80.bc, z80.iy, z80.ix] = reader.words();
    z80.iff2 = reader.byte() & 4 != 0;
    z80.iff1 = z80.iff2;
    z80.r = reader.byte();
    z80.af = reader.word();
    let sp = reader.word();
    z80.sp = sp.wrapping_add(2);
    z80.im = Some(reader.byte()).filter(|&mode| mode <= 2)?;
    snapshot.border = reader.byte() & 7;
    snapshot.registers.pc = u16::from_le_bytes([snapshot.peek(sp)?, snapshot.peek(sp.wrapping_add(1))?]);
    Some(Ok(snapshot))
}
