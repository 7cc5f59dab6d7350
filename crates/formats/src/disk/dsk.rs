//! The DSK container, plain or extended, which keeps each track's sectors with their numbers.

use super::fields::word;
use tsplay_media::error::{Error, Result};

const EXTENDED: &[u8] = b"EXTENDED CPC DSK";
const PLAIN: &[u8] = b"MV - CPC";
const HEAD: usize = 256;
const SIZES_AT: usize = 0x34;

pub(super) struct Sector<'a> {
    pub number: u8,
    /// Empty if the drive reported it as unreadable.
    pub bytes: &'a [u8],
}

pub fn is_dsk(bytes: &[u8]) -> bool {
    bytes.starts_with(EXTENDED) || bytes.starts_with(PLAIN)
}

/// The tracks as they are stored: the sides of each cylinder in turn. One that is not there has no sectors.
pub(super) fn tracks(bytes: &[u8]) -> Result<Vec<Vec<Sector<'_>>>> {
    let cut = || Error::bad_input("The file is a DSK disk image that is cut short before its first track.");
    let (head, mut rest) = bytes.split_at_checked(HEAD).ok_or_else(cut)?;
    let (count, is_extended) = (usize::from(head[0x30]) * usize::from(head[0x31]), bytes.starts_with(EXTENDED));
    if count > HEAD - SIZES_AT {
        return Err(Error::too_large("The file is a DSK disk image that claims more tracks than any disk has."));
    }
    let read = |&size: &u8| {
        let size = if is_extended { usize::from(size) << 8 } else { word(head, 0x32).into() };
        sectors(take(&mut rest, size), is_extended)
    };
    Ok(head[SIZES_AT..][..count].iter().map(read).collect())
}

fn take<'a>(rest: &mut &'a [u8], length: usize) -> &'a [u8] {
    rest.split_off(..length.min(rest.len())).unwrap_or_default()
}

fn sectors(track: &[u8], is_extended: bool) -> Vec<Sector<'_>> {
    /// In the second of the controller's status bytes.
    const BAD_DATA: u8 = 0x20;
    let Some((head, mut rest)) = track.split_at_checked(HEAD).filter(|(head, _)| head.starts_with(b"Track-Info"))
    else {
        return Vec::new();
    };
    let read = |entry: &[u8]| {
        let bytes = take(&mut rest, if is_extended { word(entry, 6).into() } else { 128 << head[0x14].min(6) });
        Sector { number: entry[2], bytes: if entry[5] & BAD_DATA == 0 { bytes } else { &[] } }
    };
    head[0x18..].chunks_exact(8).take(head[0x15].into()).map(read).collect()
}
