//! A stretch of a game's past, from which a replay or a clip is made while the game goes on.

use std::sync::Arc;

use tsplay_engine::Readers;
use tsplay_engine::assist::Session;
use tsplay_engine::assist::start::Opened;
use tsplay_engine::game::copy::{self, Moments, PackedMoments};
use tsplay_machine::Roms;
use tsplay_media::error::{Error, Result};
use tsplay_media::time::Tstates;

use super::rerun::Rerun;

/// An earlier moment, the inputs that came after it, and the present.
pub struct Excerpt {
    pub(crate) opened: Arc<Opened>,
    pub(crate) roms: Roms,
    pub(crate) lead_in: Rerun,
    pub(crate) present: Session,
    /// How far the inputs reach. For a replay that is being watched, that is past the present.
    pub(crate) end: Tstates,
}

impl Excerpt {
    /// A time on the machine's clock, given in seconds.
    pub(crate) fn time_at(&self, seconds: f64) -> Tstates {
        (seconds * f64::from(self.present.machine().config().clock_hz())).round() as Tstates
    }

    /// For another thread.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let sessions = [&self.lead_in.session, &self.present];
        let moments = PackedMoments::new(&self.roms, &self.opened, &sessions, self.lead_in.rest())?;
        Ok(copy::to_bytes(&(moments, self.end)))
    }

    /// Undoes that.
    pub fn from_bytes(bytes: &[u8], readers: Readers) -> Result<Self> {
        let (moments, end): (PackedMoments, _) = copy::from_bytes(bytes)?;
        let Moments { roms, opened, sessions, log } = moments.unpack(readers)?;
        let [earlier, present] = sessions.try_into().map_err(|_| Error::bad_input("The copy has no past."))?;
        Ok(Self { opened, roms, lead_in: Rerun::new(&earlier, &log), present, end })
    }
}
