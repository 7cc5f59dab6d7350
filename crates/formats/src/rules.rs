//! The steps in reading a tape that differ by edition. They are functions, so that a small build holds none of them.

use tsplay_media::edition::Edition;
use tsplay_media::tape::{Block, PImage, Tape};

use crate::p;

/// Whether bytes in a recording are a TS1000 program, though they are packed past recognition.
pub(crate) type IsPacked = Option<fn(&PImage) -> bool>;

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub new_tape: fn(Vec<Block>) -> Tape,
    pub is_packed: IsPacked,
}

impl Rules {
    pub const FIRST: Self = Self { new_tape: Tape::new, is_packed: None };

    pub fn of(edition: Edition) -> Self {
        match edition {
            Edition::First => Self::FIRST,
            Edition::Second => Self { new_tape: second_edition, is_packed: Some(p::has_signs) },
        }
    }
}

/// A recording is read again as the TZX that it was decoded to, so a packed program in any format counts as new.
fn second_edition(blocks: Vec<Block>) -> Tape {
    let tape = Tape::joining(blocks);
    if tape.blocks().iter().any(has_packed_program) { tape.since(Edition::Second) } else { tape }
}

fn has_packed_program(block: &Block) -> bool {
    block.ts1000_program().and_then(|(_, data)| PImage::new(data)).is_some_and(|image| !image.is_recognisable())
}

/// Whether today's rules might give another tape than the first ones gave.
pub(crate) fn may_differ(tape: &Tape) -> bool {
    let is_sound = |block: &Block| block.signal().is_some_and(|signal| signal.sample_period().is_some());
    tape.may_have_split_block() || tape.blocks().iter().any(|block| is_sound(block) || has_packed_program(block))
}
