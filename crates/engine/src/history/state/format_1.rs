//! The program of a state of format 1, which does not hold the tape that compiling or mending made.
//!
//! So both are done again, just as they were then. A link's dictionary is made from that tape, and
//! `tests/states/format-1` holds links that would show any change in it.

use super::{delta, dictionary};
use crate::assist::start::{Preparation, Unpacker};
use crate::contents::{Contents, Medium, choose_file};
use crate::readers::{Readers, SavedProgram};
use tsplay_machine::{Config, Machine, Roms};
use tsplay_media::checksum::crc32;
use tsplay_media::error::{ErrorKind, Result};
use tsplay_media::saved::format_1::{Ram, Rest};
use tsplay_media::saved::{self, ChunkError, Chunks, Saved};

/// `contents` is the program's file, neither compiled nor mended.
pub fn program_of_format_1(
    readers: Readers,
    rest: Rest,
    chunks: &mut Chunks,
    mut contents: Contents,
    machine: &Machine,
    roms: &Roms,
) -> Result<SavedProgram> {
    match prepared(readers, &contents, machine.config()) {
        Ok(prepared) => (contents.medium, contents.plan.title) = (prepared.medium, prepared.plan.title),
        Err(error) if error.kind == ErrorKind::NoReader || matches!(rest.ram, Ram::Difference(..)) => {
            return Err(error);
        }
        // The program is in RAM, so only its tape is lost.
        Err(_) if chunks.find::<saved::OtherTape>()?.is_none() => {
            chunks.take::<saved::Deck>()?;
            chunks.put(&machine.deck().state().to_record());
        }
        Err(_) => {}
    }
    let ram = match rest.ram {
        Ram::Whole(ram) => ram,
        Ram::Difference(checksum, difference) => {
            let mut pieces = dictionary::pieces(&contents.medium, machine, roms)?;
            if let Medium::Listing(tape, ..) = &contents.medium {
                pieces.extend(dictionary::tape_pieces(tape, None));
            }
            let whole = dictionary::joined(&pieces);
            if checksum != crc32(&whole) {
                return Err(dictionary::program_has_changed());
            }
            delta::apply(&difference, &whole).ok_or(ChunkError::Corrupt)?
        }
    };
    let files = contents.medium.files();
    let number = rest.number.map(|number| number.to_string());
    let first_block =
        choose_file(&files, number.as_deref(), &mut contents.plan).ok().flatten().map_or(0, |file| file.block);
    Ok(SavedProgram { contents, first_block, manual: rest.manual, ram })
}

fn prepared(readers: Readers, contents: &Contents, config: Config) -> Result<Contents> {
    if contents.source.is_empty() {
        return Ok(contents.clone());
    }
    let dialect = Some(config.model.dialect());
    Unpacker::new(readers, contents.source.to_vec(), &contents.name, None, dialect)
        .preparing(Preparation::AsForFormat1)
        .finish()
}
