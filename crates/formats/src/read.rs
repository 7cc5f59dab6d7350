//! Knows a file by its content, and passes it to the reader of its format.

use std::borrow::Cow;

use crate::likeness::Likeness;
use crate::media::Media;
use crate::messages::{base_name, named};
use crate::recording::{self, Recording};
use crate::rules::{self, Rules};
use crate::size_limit::{is_gzip, is_zip, size_limit};
use crate::zip::Zip;
use crate::{csw, dck, disk, foreign, limits, p, packed, pzx, screen, sna, szx, t81, tap, text, ts1510, tzx, z80};
use tsplay_media::cartridge::Cartridge;
use tsplay_media::disk::Disk;
use tsplay_media::edition::Edition;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::Tape;

/// Reads any file, unwrapping gzip. `name` goes into messages, and gives a `.p` file its tape name.
///
/// A recording or a zip keeps the bytes without copying them, so pass a `Vec` to get a `Media<'static>`.
pub fn read<'a>(bytes: impl Into<Cow<'a, [u8]>>, name: &str) -> Result<Media<'a>> {
    FileReader::ALL.read(bytes, name)
}

/// Reads back what [`write_tzx`](crate::write_tzx) wrote.
pub fn read_tzx(bytes: &[u8]) -> Result<Tape> {
    if !bytes.starts_with(tzx::SIGNATURE) {
        return Err(Error::bad_input("The file is not a tape."));
    }
    limits::check_size(bytes.len() as u64, limits::IMAGE_BYTES)?;
    tzx::read(bytes, None, Rules::FIRST).and_then(unless_blank)
}

/// A reader of some or all formats. A program holds the code of only the one that it names.
#[derive(Clone, Copy)]
pub struct FileReader(for<'a> fn(Cow<'a, [u8]>, name: &str, work: &mut u64) -> Result<Media<'a>>);

impl FileReader {
    /// Reads every format.
    pub const ALL: Self = Self(|bytes, name, work| read_any(bytes, name, work, Edition::Second));
    /// Reads every format for a state of the [first edition](Edition::First).
    pub const FIRST_EDITION: Self = Self(|bytes, name, work| read_any(bytes, name, work, Edition::First));
    /// Reads what is surely TAP, TZX, P or DCK, just as [`Self::ALL`] does. Any other file gives
    /// [`ErrorKind::NoReader`](tsplay_media::error::ErrorKind::NoReader).
    pub const COMMON: Self = Self(read_common);

    /// See [`read`].
    pub fn read<'a>(self, bytes: impl Into<Cow<'a, [u8]>>, name: &str) -> Result<Media<'a>> {
        self.read_counting(bytes.into(), name, &mut 0)
    }

    /// Adds to `work` the bytes that it unpacks, and more for those that it parses.
    pub(crate) fn read_counting<'a>(self, bytes: Cow<'a, [u8]>, name: &str, work: &mut u64) -> Result<Media<'a>> {
        let name = base_name(name);
        self.0(bytes, name, work).map_err(|error| named(error, name))
    }
}

/// What a file says that it is in its first bytes.
enum Signature {
    Recording,
    Zip,
    Szx,
    Tzx,
    Pzx,
    Csw,
    T81,
    Dsk,
}

fn signature(bytes: &[u8]) -> Option<Signature> {
    Some(match bytes {
        _ if recording::is_wav(bytes) => Signature::Recording,
        _ if is_zip(bytes) => Signature::Zip,
        _ if bytes.starts_with(szx::SIGNATURE) => Signature::Szx,
        _ if bytes.starts_with(tzx::SIGNATURE) => Signature::Tzx,
        _ if bytes.starts_with(pzx::SIGNATURE) => Signature::Pzx,
        _ if bytes.starts_with(csw::SIGNATURE) => Signature::Csw,
        _ if bytes.starts_with(t81::SIGNATURE) => Signature::T81,
        _ if disk::is_dsk(bytes) => Signature::Dsk,
        _ => return None,
    })
}

/// Counts the work of parsing, and refuses a file that is empty or too large.
fn admit(bytes: &[u8], work: &mut u64) -> Result<()> {
    let limit = size_limit(bytes);
    if limit == limits::IMAGE_BYTES {
        *work += bytes.len() as u64 * (limits::RECORDING_BYTES / limits::IMAGE_BYTES) as u64;
    }
    if bytes.is_empty() {
        return Err(Error::bad_input("The file is empty."));
    }
    limits::check_size(bytes.len() as u64, limit)
}

fn read_common<'a>(bytes: Cow<'a, [u8]>, name: &str, work: &mut u64) -> Result<Media<'a>> {
    if is_gzip(&bytes) || foreign::may_be_scl(&bytes) || recording::may_be_compressed(&bytes) {
        return Err(Error::no_reader());
    }
    // The other reader may know better what is wrong with it.
    admit(&bytes, work).map_err(|_| Error::no_reader())?;
    let media = match signature(&bytes) {
        Some(Signature::Tzx) => Some(Media::Tape(tzx::read(&bytes, None, Rules::FIRST)?)),
        Some(_) => None,
        None if is_odd_tap(&bytes) => None,
        None => read_sure(&bytes, &|| p::read_plain(&bytes, name))?,
    };
    match media {
        Some(Media::Tape(tape)) if disk::may_have_capture(&tape) || rules::may_differ(&tape) => Err(Error::no_reader()),
        Some(Media::Tape(tape)) => unless_blank(tape).map(Media::Tape),
        other => other.ok_or_else(Error::no_reader),
    }
}

fn read_any<'a>(mut bytes: Cow<'a, [u8]>, name: &str, work: &mut u64, edition: Edition) -> Result<Media<'a>> {
    let rules = Rules::of(edition);
    let tape_media = |tape| tape_media(tape, edition);
    // A server may compress a file that was compressed already.
    for _ in 0..2 {
        if is_gzip(&bytes) {
            bytes = packed::gunzip(&bytes, work)?.into();
        }
    }
    if let Some(refusal) = foreign::as_scl(&bytes).or_else(|| foreign::by_signature(&bytes)) {
        return Err(refusal);
    }
    admit(&bytes, work)?;
    let is_compressed_sound = recording::may_be_compressed(&bytes) && recording::is_compressed(&bytes)?;
    match is_compressed_sound.then_some(Signature::Recording).or_else(|| signature(&bytes)) {
        Some(Signature::Recording) => Recording::new(bytes, name, rules.is_packed).map(Media::Recording),
        Some(Signature::Zip) => Zip::new(bytes, name).map(Media::Zip),
        Some(Signature::Szx) => szx::read(&bytes).map(|snapshot| Media::Snapshot(snapshot.into())),
        Some(Signature::Tzx) => tzx::read(&bytes, Some(csw::pulses), rules).and_then(tape_media),
        Some(Signature::Pzx) => pzx::read(&bytes, rules).and_then(tape_media),
        Some(Signature::Csw) => csw::read(&bytes, rules).and_then(tape_media),
        Some(Signature::T81) => t81::read(&bytes).and_then(tape_media),
        Some(Signature::Dsk) => disk::read_dsk(&bytes, edition).map(Media::Disk),
        None => read_unsigned(&bytes, name, edition),
    }
}

fn read_unsigned(bytes: &[u8], name: &str, edition: Edition) -> Result<Media<'static>> {
    if edition != Edition::First
        && let Some(tape) = mistaken_for_tap(bytes, name)
    {
        return tape.map(Media::Tape);
    }
    match read_sure(bytes, &|| p::read(bytes, name, edition))? {
        Some(Media::Tape(tape)) => tape_media(tape, edition),
        Some(cartridge) => Ok(cartridge),
        None => read_unsure(bytes, name, edition),
    }
}

fn unless_blank(tape: Tape) -> Result<Tape> {
    if tape.blocks().is_empty() {
        return Err(Error::bad_input("The file is a tape with nothing on it, or is cut short before its first block."));
    }
    Ok(tape)
}

fn tape_media(tape: Tape, edition: Edition) -> Result<Media<'static>> {
    let mut tape = unless_blank(tape)?;
    let Some(disk) = disk::may_have_capture(&tape).then(|| disk::captures_on(&tape)).flatten() else {
        return Ok(Media::Tape(tape));
    };
    disk.warnings.iter().for_each(|warning| tape.warn(warning.clone()));
    Ok(Media::Captures(tape, Disk { edition, ..disk }))
}

fn is_odd_tap(bytes: &[u8]) -> bool {
    !tap::opens_as_usual(bytes) && tap::likeness(bytes) != Likeness::None
}

/// What else a file is, if it passes for a TAP only by chance or by a likeness of format.
fn mistaken_for_tap(bytes: &[u8], name: &str) -> Option<Result<Tape>> {
    if !is_odd_tap(bytes) {
        return None;
    }
    if let Some(refusal) = foreign::as_jupiter_ace(bytes) {
        return Some(Err(refusal));
    }
    if tap::read(bytes).is_ok_and(|tape| tape.blocks().iter().all(|block| block.damage().is_none())) {
        return None;
    }
    Some(p::read_packed(bytes, name)?.map(|tape| tape.since(Edition::Second)))
}

/// The formats without a signature that are hard to mistake: an undamaged TAP, DCK or P.
fn read_sure(bytes: &[u8], read_p: &dyn Fn() -> Result<Tape>) -> Result<Option<Media<'static>>> {
    limits::check_size(bytes.len() as u64, limits::IMAGE_BYTES)?;
    Ok(if tap::likeness(bytes) == Likeness::Sure {
        Some(Media::Tape(tap::read(bytes)?))
    } else if let Some(Ok(cartridge)) = dck::has_header(bytes).then(|| dck::read(bytes)) {
        Some(Media::Cartridge(Cartridge::Dock(cartridge)))
    } else if p::likeness(bytes) == Likeness::Sure {
        Some(Media::Tape(read_p()?))
    } else {
        None
    })
}

/// The rest, from the hardest to mistake to the easiest. Any file can begin as a snapshot or a cartridge does by
/// chance, so their errors wait until nothing else fits.
fn read_unsure(bytes: &[u8], name: &str, edition: Edition) -> Result<Media<'static>> {
    let tape_media = |tape| tape_media(tape, edition);
    if let Some(refusal) = foreign::by_header(bytes) {
        return Err(refusal);
    }
    if let Some(disk) = disk::read_raw(bytes, edition) {
        return disk.map(Media::Disk);
    }
    let screen = screen::read(bytes);
    // Pixels can pass for letters, but a picture has no lines.
    if let Some(text) = text::decode(bytes).filter(|text| screen.is_none() || text.contains(['\n', '\r'])) {
        if text::is_web_page(&text) {
            return Err(Error::bad_input("The file is a web page, not a program. The server may have sent an error."));
        }
        return Ok(Media::Text(text));
    }
    let snapshot_error = match sna::read(bytes).or_else(|| z80::read(bytes)) {
        Some(Ok(snapshot)) => return Ok(Media::Snapshot(snapshot.into())),
        other => other.and_then(Result::err),
    };
    if let Some(rom) = ts1510::read(bytes, name).filter(|_| screen.is_none()) {
        return Ok(Media::Cartridge(Cartridge::Ts1510(rom)));
    }
    let cartridge_error = dck::has_header(bytes).then(|| dck::read(bytes)).and_then(Result::err);
    match (screen, snapshot_error.or(cartridge_error)) {
        (Some(screen), _) => Ok(Media::Screen(screen)),
        (_, Some(error)) => Err(error),
        _ if tap::likeness(bytes) == Likeness::Possible => tap::read(bytes).and_then(tape_media),
        _ if p::likeness(bytes) == Likeness::Possible => p::read(bytes, name, edition).and_then(tape_media),
        _ => p::read_packed(bytes, name).unwrap_or_else(|| Err(unknown(bytes))).map(Media::Tape),
    }
}

fn unknown(bytes: &[u8]) -> Error {
    foreign::by_shape(bytes).unwrap_or_else(|| {
        Error::bad_input("The file is not a tape, cartridge, snapshot, screen or listing that TSPlay knows.")
    })
}
