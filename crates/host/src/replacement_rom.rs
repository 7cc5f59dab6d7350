//! Finds the replacement ROM that an option, a link or a state names.

use std::fs;
use std::sync::Arc;

use tsplay_engine::contents::Options;
use tsplay_engine::game::Opening;
use tsplay_formats::state::StoredState;
use tsplay_machine::ReplacementRom;
use tsplay_media::error::{Error, ErrorKind, Result};
use tsplay_tools::READERS;

use crate::host::Host;
use crate::input::whole_file;

/// `location` is a name in the folder of ROMs, a path or a URL. None for the standard ROM's own name.
pub(crate) fn find(location: &str, host: &Host) -> Result<Option<Arc<ReplacementRom>>> {
    if location == ReplacementRom::STANDARD {
        return Ok(None);
    }
    if !ReplacementRom::is_hosted_name(location) || fs::metadata(location).is_ok_and(|file| file.is_file()) {
        return read(location, whole_file(location, host)?, host).map(Some);
    }
    let path = host.roms.path().join(ReplacementRom::hosted_file(location));
    if !path.is_file() {
        let file = ReplacementRom::hosted_file(location);
        return Err(Error::new(ErrorKind::MissingRom, format!("The ROM \"{location}\" ({file}) is missing.")));
    }
    find(&path.to_string_lossy(), host)
}

/// The ROM of which this is the whole or the first half. `location` is where the file is.
pub(crate) fn read(location: &str, (name, bytes): (String, Vec<u8>), host: &Host) -> Result<Arc<ReplacementRom>> {
    // Many a HOME ROM goes with Timex's EXROM, so the second half need not be there.
    let second = ReplacementRom::second_half(location, &bytes).and_then(|other| whole_file(&other, host).ok());
    let files: Vec<_> = [(name, bytes)].into_iter().chain(second).collect();
    ReplacementRom::join(&files).map(Arc::new)
}

/// For a state or a replay that needs a ROM which the options lack: the one of that name in the folder of ROMs.
pub(crate) fn for_state(bytes: Option<&[u8]>, options: &Options, host: &Host) -> Option<Arc<ReplacementRom>> {
    let state = bytes.filter(|bytes| StoredState::is_file(bytes));
    let opening = (state.is_some() || options.moment.is_some())
        .then(|| Opening::new(state.map(<[u8]>::to_vec), options.clone(), READERS).ok())??;
    let name = opening.wanted_rom().map(|wanted| &wanted.name).filter(|name| ReplacementRom::is_hosted_name(name))?;
    find(&host.roms.path().join(ReplacementRom::hosted_file(name)).to_string_lossy(), host).ok()?
}
