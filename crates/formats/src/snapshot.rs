//! What the readers of SZX, `.z80` and SNA share.

use super::reader::Reader;
use tsplay_media::error::Error;
use tsplay_media::snapshot::{AyRegisters, Snapshot};

pub(super) fn read_ay(reader: &mut Reader) -> AyRegisters {
    AyRegisters { selected: reader.byte() & 15, values: [(); 16].map(|()| reader.byte()) }
}

pub(super) fn needs_128k() -> Error {
    Error::unsupported("The file is a snapshot of a 128K Spectrum or one of its relatives, which a 2068 cannot run.")
}

pub(super) fn damaged() -> Error {
    Error::bad_input("The file is a snapshot that is damaged or cut short.")
}

/// Warns, once, of something that came with a snapshot.
pub(super) fn leave_out(snapshot: &mut Snapshot, what: &str) {
    let warning = format!("The snapshot also holds {what}, which TSPlay does not restore.");
    if !snapshot.warnings.contains(&warning) {
        snapshot.warnings.push(warning);
    }
}
