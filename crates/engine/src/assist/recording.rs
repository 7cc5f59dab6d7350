//! The tape that SAVE records to.

use std::sync::Arc;

use tsplay_formats::{self as formats, TapeFormat, read_tzx, write_tzx};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Block, Tape};

/// What the recording holds before its oldest files drop off, as on a program that saves without end.
const MOST_BLOCKS: usize = 512;
const MOST_BYTES: usize = 4 << 20;

/// What SAVE has recorded. Clones share the tape.
#[derive(Clone, Default)]
pub struct Recording(pub(crate) Option<Arc<Tape>>);

impl Recording {
    /// Brings back one that was kept as TZX.
    pub fn from_tzx(tzx: &[u8]) -> Result<Self> {
        Ok(Self(Some(Arc::new(read_tzx(tzx)?))))
    }

    /// None until something has been saved.
    pub fn tape(&self) -> Option<&Arc<Tape>> {
        self.0.as_ref()
    }

    /// Its blocks, oldest first.
    pub fn blocks(&self) -> &[Block] {
        self.tape().map_or(&[], |tape| tape.blocks())
    }

    /// Whether nothing has been saved since one was cloned from the other.
    pub fn is_same(&self, other: &Self) -> bool {
        self.tape().map(Arc::as_ptr) == other.tape().map(Arc::as_ptr)
    }

    pub(crate) fn add(&mut self, saved: &[Block]) {
        let mut blocks = [self.blocks(), saved].concat();
        let mut room = MOST_BYTES;
        let fits = |block: &&Block| {
            room.checked_sub(block.signal().map_or(0, |signal| signal.bytes.len())).map(|left| room = left).is_some()
        };
        let kept = blocks.iter().rev().take(MOST_BLOCKS).take_while(fits).count();
        blocks.drain(..blocks.len() - kept);
        let tape = Tape::new(blocks);
        self.0 = Some(Arc::new(write_tzx(&tape).and_then(|tzx| read_tzx(&tzx)).unwrap_or(tape)));
    }

    fn whole(&self) -> Result<&Tape> {
        self.0.as_deref().ok_or_else(|| Error::bad_input("The program has saved nothing."))
    }

    /// All of it, as a file that [`Recording::from_tzx`] reads.
    pub fn to_tzx(&self) -> Result<Vec<u8>> {
        write_tzx(self.whole()?)
    }

    /// The recording as a file. A `.p` holds only the last program, and a TAP only the 2068's blocks.
    pub fn to_file(&self, format: TapeFormat) -> Result<Vec<u8>> {
        let all = self.whole()?;
        let of_family =
            |ts1000: bool| all.blocks().iter().filter(move |block| block.ts1000_program().is_some() == ts1000).cloned();
        let blocks: Vec<_> = match format {
            TapeFormat::Tap => of_family(false).collect(),
            TapeFormat::P => of_family(true).next_back().into_iter().collect(),
            _ => Vec::new(),
        };
        if blocks.is_empty() { formats::write(all, format) } else { formats::write(&Tape::new(blocks), format) }
    }
}
