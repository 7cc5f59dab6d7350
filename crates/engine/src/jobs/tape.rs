//! Reads any file that holds a tape, for the deck.

use tsplay_media::error::{Error, Result};

use super::{Job, JobStep};
use crate::assist::start::Unpacker;
use crate::readers::Readers;
use tsplay_formats::write_tzx;

/// Makes the TZX that [`Emulator::insert_tape`](crate::Emulator::insert_tape) takes.
pub struct TapeJob(Unpacker);

impl TapeJob {
    /// Begins on a file.
    pub fn new(bytes: Vec<u8>, name: &str, readers: Readers) -> Self {
        Self(Unpacker::new(readers, bytes, name, None, None))
    }
}

impl Job for TapeJob {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        let Some(contents) = self.0.step()? else {
            return Ok(JobStep::working(f64::from(self.0.progress().unwrap_or(0)) / 1000.0));
        };
        let tape = contents
            .medium
            .tape()
            .ok_or_else(|| Error::bad_input("The file is not a tape, so it cannot go in the deck."))?;
        if contents.medium.disk().is_some() {
            return Err(Error::bad_input("The file is a disk image, so it cannot go in the deck."));
        }
        outputs.push(write_tzx(tape)?);
        Ok(JobStep::Done { warnings: contents.plan.warnings, cached_start: None })
    }
}
