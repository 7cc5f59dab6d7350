//! Images of the four disk systems that were sold for the 2068. `docs/disks.md` describes what is done with them.

mod aerco;
mod directory;
mod dsk;
mod fields;
mod larken;
mod oliger;
mod on_tape;
mod other_systems;
mod to_tape;
mod tracks;
mod zebra;

pub(crate) use dsk::is_dsk;
pub use on_tape::{captures_on, may_have_capture};
pub use to_tape::{Converted, to_tape};

use tsplay_media::disk::{Disk, DiskFile};
use tsplay_media::edition::Edition;
use tsplay_media::error::{Error, Result};

/// None if the bytes are no raw image that is known. Such an image has no signature, so its directory decides.
pub(crate) fn read_raw(bytes: &[u8], edition: Edition) -> Option<Result<Disk>> {
    if let Some(refusal) = other_systems::by_first_sector(bytes) {
        return Some(Err(refusal));
    }
    match aerco::read(bytes, edition).or_else(|| larken::read(bytes)).or_else(|| oliger::read(bytes)) {
        Some(disk) => Some(disk.and_then(|disk| finished(disk, edition))),
        None => other_systems::by_directory(bytes).map(Err),
    }
}

pub(crate) fn read_dsk(bytes: &[u8], edition: Edition) -> Result<Disk> {
    let tracks = dsk::tracks(bytes)?;
    let Some(disk) = zebra::read(&tracks) else {
        return Err(other_systems::by_files(&tracks).or_else(|| other_systems::by_directory(bytes)).unwrap_or_else(
            || Error::unsupported("The file is a DSK disk image, but no directory of a Zebra disk was found on it."),
        ));
    };
    finished(disk?, edition)
}

fn finished(mut disk: Disk, edition: Edition) -> Result<Disk> {
    if disk.files.is_empty() {
        let dos = disk.dos.title();
        return Err(Error::bad_input(format!(
            "The file is an image of a disk ({dos}) with no files that can be read."
        )));
    }
    if edition != Edition::First {
        disk.files = disk.files.into_iter().map(DiskFile::without_end_markers).collect();
    }
    Ok(Disk { edition, ..disk })
}
