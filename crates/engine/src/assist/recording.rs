//! The tape that SAVE records to, and the cassettes from earlier games that lie beside it.

use std::sync::Arc;

use tsplay_formats::{self as formats, TapeFormat, read_tzx, write_tzx};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Block, Tape};

use crate::contents::{files_in, slot_of};

/// What the tape holds before its oldest files drop off, as on a program that saves without end. A page has stored
/// them by then.
const MOST_BLOCKS: usize = 512;
const MOST_BYTES: usize = 4 << 20;

/// What was saved in an earlier game.
#[derive(Clone)]
pub struct Cassette {
    /// Its files.
    pub tape: Arc<Tape>,
    /// Another program saved them, so only a name or the visitor's own command asks for one.
    pub is_foreign: bool,
}

/// What SAVE has recorded. Clones share the tapes.
#[derive(Clone, Default)]
pub struct Recording {
    pub(crate) tape: Option<Arc<Tape>>,
    /// How many of its blocks [`Recording::take_new`] has given.
    pub(crate) taken: usize,
    /// LOAD looks at these next, in this order.
    pub(crate) cassettes: Vec<Cassette>,
    /// Whether any block has dropped off.
    pub has_overflowed: bool,
}

impl Recording {
    /// None until something has been saved.
    pub fn tape(&self) -> Option<&Arc<Tape>> {
        self.tape.as_ref()
    }

    /// Every tape that has something saved on it, in the order in which LOAD looks at them.
    pub fn tapes(&self) -> impl Iterator<Item = &Arc<Tape>> {
        self.tape.iter().chain(self.cassettes.iter().map(|cassette| &cassette.tape))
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
        self.add_within(saved, MOST_BYTES);
    }

    /// For a copy, of which there may be hundreds: drops all but the last so many bytes.
    pub fn shorten_to(&mut self, bytes: usize) {
        self.add_within(&[], bytes);
    }

    fn add_within(&mut self, saved: &[Block], mut room: usize) {
        let mut blocks = [self.blocks(), saved].concat();
        let fits = |block: &&Block| {
            room.checked_sub(block.signal().map_or(0, |signal| signal.bytes.len())).map(|left| room = left).is_some()
        };
        let dropped = blocks.len() - blocks.iter().rev().take(MOST_BLOCKS).take_while(fits).count();
        blocks.drain(..dropped);
        let tape = Tape::new(blocks);
        self.tape = Some(Arc::new(write_tzx(&tape).and_then(|tzx| read_tzx(&tzx)).unwrap_or(tape)));
        self.taken = self.taken.saturating_sub(dropped).min(self.blocks().len());
        self.has_overflowed |= dropped > 0;
    }

    /// The blocks since the last call. A header waits for its data.
    pub(crate) fn take_new(&mut self) -> &[Block] {
        let waiting = self.blocks().last().and_then(Block::header).is_some();
        let end = self.taken.max(self.blocks().len() - usize::from(waiting));
        let start = std::mem::replace(&mut self.taken, end);
        &self.blocks()[start..end]
    }

    /// For a page that stores each file: these take the place of all that it has been given.
    pub fn set_cassettes(&mut self, cassettes: Vec<Cassette>) {
        let rest = &self.blocks()[self.taken..];
        let tape = (!rest.is_empty()).then(|| Arc::new(Tape::new(rest.into())));
        *self = Self { tape, cassettes, ..Self::default() };
    }

    /// The recording as a file; see [`tape_file`].
    pub fn to_file(&self, format: TapeFormat) -> Result<Vec<u8>> {
        tape_file(self.blocks(), format)
    }
}

/// Saved blocks as a file. A `.p` holds only the last program, and a TAP only the 2068's blocks.
///
/// LOAD takes the first file of a name, so the newest version of each stands where its first did, and the older go last.
pub fn tape_file(saved: &[Block], format: TapeFormat) -> Result<Vec<u8>> {
    if saved.is_empty() {
        return Err(Error::bad_input("The program has saved nothing."));
    }
    let (mut files, mut older) = (Vec::<&[Block]>::new(), Vec::new());
    for file in files_in(saved) {
        let slot = slot_of(file);
        match files.iter_mut().find(|known| slot.is_some() && slot_of(known) == slot) {
            Some(known) => older.insert(0, std::mem::replace(known, file)),
            None => files.push(file),
        }
    }
    let all = [files, older].concat().concat();
    let is_ts1000 = |block: &&Block| block.ts1000_program().is_some();
    let blocks: Vec<_> = match format {
        TapeFormat::Tap => all.iter().filter(|block| !is_ts1000(block)).cloned().collect(),
        TapeFormat::P => saved.iter().rfind(is_ts1000).cloned().into_iter().collect(),
        _ => Vec::new(),
    };
    formats::write(&Tape::new(if blocks.is_empty() { all } else { blocks }), format)
}
