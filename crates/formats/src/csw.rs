//! CSW 1 and 2: the lengths of a recording's pulses, in samples.

use super::limits::{self, StoredPulses};
use super::reader::Reader;
use super::{packed, recording};
use crate::rules::Rules;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::timing::TAPE_HZ;
use tsplay_media::tape::{Run, Signal, Tape};

pub(super) const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";

pub(super) fn read(bytes: &[u8], rules: Rules) -> Result<Tape> {
    let mut reader = Reader::new(&bytes[SIGNATURE.len()..]);
    let version = reader.word() as u8;
    let rate = reader.number(if version == 1 { 2 } else { 4 });
    let stated_pulses = reader.number(if version == 1 { 0 } else { 4 });
    let (compression, starts_high) = (reader.byte(), reader.byte() & 1 != 0);
    let extra = if version == 1 { 3 } else { reader.number(1) + 16 };
    reader.take(extra);
    if reader.rest.is_empty() {
        return Ok(Tape::new(Vec::new()));
    }
    if !matches!(version, 1 | 2) {
        return Err(Error::unsupported("The file is of a CSW version other than 1 or 2."));
    }
    let (mut lead, whole) = pulses(reader.rest, rate, compression, &mut StoredPulses::default())?;
    let whole = whole && lead.len() >= stated_pulses as usize;
    lead.insert(0, Run::next_is(starts_high));
    let mut tape =
        limits::checked_tape(recording::find_blocks(Signal { lead, ..Signal::default() }, rules.is_packed), rules)?;
    if !whole {
        tape.warn(format!("The recording is cut short in or after block {}.", tape.blocks().len()));
    }
    Ok(tape)
}

/// The pulses of a CSW file or of a TZX block 18, and whether they are all there.
pub(super) fn pulses(data: &[u8], rate: u32, compression: u8, stored: &mut StoredPulses) -> Result<(Vec<Run>, bool)> {
    let unpacked;
    let (mut reader, whole) = match compression {
        _ if data.is_empty() => return Ok((Vec::new(), true)),
        1 if rate > 0 => (Reader::new(data), true),
        2 if rate > 0 => {
            unpacked = packed::inflate_zlib(data)?;
            (Reader::new(&unpacked.0), unpacked.1)
        }
        _ => return Err(Error::bad_input("The file has a CSW recording with no rate, or packed in no known way.")),
    };
    let mut runs: Vec<Run> = Vec::new();
    let mut carry = 0;
    while !reader.rest.is_empty() {
        stored.add(1)?;
        let samples = match reader.number(1) {
            0 => reader.number(4),
            samples => samples,
        };
        let scaled = u64::from(samples) * u64::from(TAPE_HZ) + carry;
        carry = scaled % u64::from(rate);
        // Only the unused end of a cut stream's buffer has pulses of no length.
        if samples > 0 || whole {
            runs.push(Run::tone(u32::try_from(scaled / u64::from(rate)).unwrap_or(u32::MAX), 1));
        }
    }
    Ok((runs, whole && !reader.cut))
}
