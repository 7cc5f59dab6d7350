//! `.z80` snapshots, versions 1 to 3.

use super::reader::Reader;
use super::snapshot;
use tsplay_media::error::{Error, Result};
use tsplay_media::snapshot::{Model, RAM_BYTES, Snapshot};

const PAGE: usize = 0x4000;
/// The pages at 4000, 8000 and C000.
const PAGES: [u8; 3] = [8, 4, 5];
const VERSION_2_HEADER: usize = 23;
const END_MARKER: [u8; 4] = [0x00, 0xED, 0xED, 0x00];
const SAMRAM: &str = "The file is a snapshot of a 48K Spectrum with a SamRam board, which TSPlay does not have.";

/// `None` if the bytes are not a `.z80` file.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Snapshot>> {
    let mut reader = Reader::new(bytes);
    let mut snapshot = Snapshot::blank(Model::Spectrum48);
    let z80 = &mut snapshot.registers;
    z80.af = reader.word().swap_bytes();
    [z80.bc, z80.hl, z80.pc, z80.sp] = reader.words();
    z80.i = reader.byte();
    let (r, flags) = (reader.byte(), reader.byte());
    // The oldest files have 255 here, which stands for 1.
    let flags = if flags == 0xFF { 1 } else { flags };
    z80.r = r & 0x7F | flags << 7;
    snapshot.border = flags >> 1 & 7;
    [z80.de, z80.bc_alt, z80.de_alt, z80.hl_alt] = reader.words();
    z80.af_alt = reader.word().swap_bytes();
    [z80.iy, z80.ix] = reader.words();
    (z80.iff1, z80.iff2) = (reader.byte() != 0, reader.byte() != 0);
    z80.im = Some(reader.byte() & 3).filter(|&mode| mode <= 2)?;
    if z80.pc == 0 {
        let length = Some(reader.number(2)).filter(|length| matches!(length, 23 | 54 | 55))?;
        let header = reader.take(length);
        return Some(read_paged(snapshot, header, reader));
    }
    let memory = reader.rest;
    snapshot.ram = match flags & 0x20 {
        0 => memory.to_vec(),
        _ => expand(memory.strip_suffix(&END_MARKER).unwrap_or(memory)),
    };
    if snapshot.ram.len() == RAM_BYTES {
        return Some(Ok(snapshot));
    }
    memory.ends_with(&END_MARKER).then(|| Err(snapshot::damaged()))
}

/// Versions 2 and 3, which add a second header and store memory in pages.
fn read_paged(mut snapshot: Snapshot, header: &[u8], mut reader: Reader) -> Result<Snapshot> {
    let is_version_2 = header.len() == VERSION_2_HEADER;
    let mut header = Reader::new(header);
    snapshot.registers.pc = header.word();
    snapshot.model = match header.byte() {
        0 | 1 | 11 => Model::Spectrum48,
        3 if !is_version_2 => Model::Spectrum48,
        14 => Model::Tc2048,
        15 => Model::Tc2068,
        128 => Model::Ts2068,
        2 => return Err(Error::unsupported(SAMRAM)),
        3 | 4 => return Err(snapshot::needs_128k()),
        5 | 6 if !is_version_2 => return Err(snapshot::needs_128k()),
        7..=10 | 12 | 13 => return Err(snapshot::needs_128k()),
        _ => return Err(snapshot::damaged()),
    };
    let ports = (header.byte(), header.byte());
    if snapshot.model != Model::Spectrum48 {
        (snapshot.port_f4, snapshot.port_ff) = ports;
    }
    let flags = header.byte();
    let ay = snapshot::read_ay(&mut header);
    snapshot.ay = (flags & 4 != 0 || matches!(snapshot.model, Model::Tc2068 | Model::Ts2068)).then_some(ay);
    if !is_version_2 {
        // The low counter runs down through each quarter of a frame, and the high one is 3 in the first.
        let quarter = if snapshot.model == Model::Ts2068 { 58_688 / 4 } else { 69_888 / 4 };
        let (low, high) = (header.number(2), header.number(1));
        snapshot.tstates = (((high + 1) % 4 + 1) * quarter).saturating_sub(low + 1);
    }
    let is_16k = flags & 0x80 != 0 && snapshot.model == Model::Spectrum48;
    let mut missing = [true, !is_16k, !is_16k];
    while missing.contains(&true) {
        let (length, number) = (reader.number(2), reader.byte());
        let page = if length == 0xFFFF { reader.take(PAGE as u32).to_vec() } else { expand(reader.take(length)) };
        if page.len() != PAGE {
            return Err(snapshot::damaged());
        }
        if let Some(slot) = PAGES.iter().position(|&wanted| wanted == number) {
            snapshot.ram[slot * PAGE..][..PAGE].copy_from_slice(&page);
            missing[slot] = false;
        }
    }
    if reader.rest.starts_with(b"\0\0\0SLT") {
        snapshot::leave_out(&mut snapshot, "a game's later levels, in SLT's format");
    }
    Ok(snapshot)
}

/// `ED ED n b` stands for n copies of b. Stops once there is more than any machine's worth.
fn expand(mut packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() <= RAM_BYTES {
        let (count, byte, rest) = match packed {
            [0xED, 0xED, count, byte, rest @ ..] => (*count, byte, rest),
            [byte, rest @ ..] => (1, byte, rest),
            [] => break,
        };
        bytes.resize(bytes.len() + usize::from(count), *byte);
        packed = rest;
    }
    bytes
}
