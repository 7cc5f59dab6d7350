//! Saved states, as files and as links. `docs/states.md` describes the format field by field.

mod delta;
mod dictionary;
mod format_1;
mod restorer;
mod writing;

use std::sync::Arc;

pub use dictionary::apply_difference;
pub use format_1::program_of_format_1;
pub(crate) use restorer::Restorer;

use crate::assist::Session;
use crate::assist::start::Opened;
use crate::contents::{Contents, Kind, Medium, Options, choose_file};
use crate::readers::{Readers, SavedProgram};
use tsplay_formats::read_tzx;
use tsplay_formats::state::StoredState;
use tsplay_machine::{Config, Input, LowRam, Machine, Roms};
use tsplay_media::cartridge::Cartridge;
use tsplay_media::error::Result;
use tsplay_media::saved::{self, ChunkError, Chunks};
use tsplay_media::tape::{Block, Signal, Tape};

/// A state that has been read, and waits for its program's file and its ROMs.
pub struct SavedState {
    chunks: Chunks,
    config: Config,
    /// The part of a state of format 1 that today's chunks cannot hold.
    format_1: Option<saved::format_1::Rest>,
}

impl SavedState {
    fn new(StoredState { chunks, format_1 }: StoredState) -> Result<Self> {
        let config = Config::of_state(&chunks)?;
        Ok(Self { chunks, config, format_1 })
    }

    /// Changes `options` so that the program opens as it did for the state. Gives the file, if the state holds it.
    fn prepare(&self, options: &mut Options) -> Result<Option<Vec<u8>>> {
        let (number, manual) = match (&self.format_1, self.chunks.find::<saved::Program>()?) {
            (Some(rest), _) => (rest.number, rest.manual),
            (None, program) => program.map(|program| (program.number, program.manual)).ok_or(ChunkError::Corrupt)?,
        };
        let Config { model, hz, memory, low_ram } = self.config;
        // A state from before there was any choice has none, and a fresh start should have what it needs.
        options.low_ram = Some(low_ram).filter(|&low_ram| low_ram != LowRam::None);
        (options.machine, options.hz, options.memory) = (Some(model), Some(hz), Some(memory));
        (options.program, options.manual) = (number.map(|number| number.to_string()), manual);
        let Some(file) = self.chunks.find::<saved::File>()? else { return Ok(None) };
        (options.name, options.member) = (file.name, None);
        options.cartridge = self.chunks.find::<saved::Cartridge>()?.map(|cartridge| cartridge.0);
        Ok(Some(file.bytes).filter(|bytes| !bytes.is_empty()))
    }

    /// `stored` is the program's file, neither compiled nor mended. The session that this gives is the saved one.
    fn resume(
        mut self,
        readers: Readers,
        stored: Contents,
        side_cartridge: Option<Arc<Cartridge>>,
        roms: &Roms,
    ) -> Result<Opened> {
        let cartridge = match &stored.medium {
            Medium::Cartridge(own) => Some(own.clone()),
            Medium::Snapshot(snapshot) => Machine::cartridge_in(snapshot),
            Medium::Screen(_) => None,
            _ => side_cartridge.clone(),
        };
        let mut machine = Machine::on(readers.boards, self.config, roms, cartridge)?;
        let SavedProgram { mut contents, first_block, manual, ram } = match self.format_1 {
            Some(rest) => {
                (readers.extras()?.program_of_format_1)(readers, rest, &mut self.chunks, stored, &machine, roms)?
            }
            None => program(readers, &mut self.chunks, stored, &machine, roms)?,
        };
        let (tape, other_drive) = match self.chunks.take_optional::<saved::OtherTape>()? {
            None => (contents.medium.tape().cloned(), None),
            Some(other) if other.0.is_empty() => (None, None),
            Some(other) => {
                let tape = Arc::new(read_tzx(&other.0).map_err(|_| ChunkError::Corrupt)?);
                (Some(tape.clone()), readers.drive_for(&tape)?)
            }
        };
        for drive in contents.medium.drive().cloned().into_iter().chain(other_drive) {
            machine.apply(&Input::Drive(drive));
        }
        let mut session = Session::restore_from(machine.restore_from(&mut self.chunks, &ram, tape)?, &mut self.chunks);
        session.own_tape = contents.medium.tape().map(|tape| (tape.clone(), first_block));
        self.chunks.take_optional::<saved::File>()?;
        self.chunks.take_optional::<saved::Cartridge>()?;
        self.chunks.finish()?;

        let plan = &mut contents.plan;
        plan.set_machine(session.machine());
        plan.kind = contents.medium.kind();
        plan.cartridge = side_cartridge.is_some() || plan.kind == Kind::Cartridge;
        Ok(Opened { contents, session, first_block, side_cartridge, manual })
    }
}

fn program(
    readers: Readers,
    chunks: &mut Chunks,
    mut contents: Contents,
    machine: &Machine,
    roms: &Roms,
) -> Result<SavedProgram> {
    let program: saved::Program = chunks.take()?;
    let saved::Contents { made_blocks, ram } = match chunks.take_optional()? {
        Some(whole) => whole,
        None => (readers.extras()?.apply_difference)(chunks, &contents.medium, machine, roms)?,
    };
    contents.medium = match (program.kind, contents.medium) {
        (saved::Kind::Listing, _) => Medium::Listing(with_blocks(&Tape::new(Vec::new()), made_blocks)?, Arc::new([])),
        (saved::Kind::Tape, Medium::Tape(tape)) if made_blocks.is_empty() => Medium::Tape(tape),
        (saved::Kind::Tape, Medium::Tape(tape)) => Medium::Tape(with_blocks(&tape, made_blocks)?),
        (saved::Kind::Tape, medium @ (Medium::Disk(_) | Medium::Captures(_))) if made_blocks.is_empty() => medium,
        (saved::Kind::Tape, Medium::Captures(drive)) => {
            let mended = with_blocks(drive.cassette(), made_blocks)?;
            Medium::Captures(drive.with_cassette(mended))
        }
        (saved::Kind::Prompt, medium @ Medium::Nothing)
        | (saved::Kind::Cartridge, medium @ Medium::Cartridge(_))
        | (saved::Kind::Snapshot, medium @ Medium::Snapshot(_))
        | (saved::Kind::Screen, medium @ Medium::Screen(_)) => medium,
        _ => return Err(dictionary::program_has_changed()),
    };
    if contents.medium.tape().is_some() {
        choose_file(&contents.medium.files(), None, &mut contents.plan)?;
    }
    let plan = &mut contents.plan;
    (plan.title, plan.code_address) = (program.title, program.code_address);
    plan.program = program.number.map(|number| number as usize);
    Ok(SavedProgram { contents, first_block: program.first_block as usize, manual: program.manual, ram })
}

/// A tape in which each made block replaces a stored one, or follows the last.
fn with_blocks(stored: &Tape, made_blocks: Vec<saved::MadeBlock>) -> Result<Arc<Tape>> {
    let mut blocks = stored.blocks().to_vec();
    for made in made_blocks {
        let block = match made.is_ts1000 {
            true => Signal::ts1000(made.bytes).into(),
            false if made.bytes.is_empty() => Signal::default().into(),
            false => Block::standard(made.bytes),
        };
        match (made.index as usize).cmp(&blocks.len()) {
            std::cmp::Ordering::Less => blocks[made.index as usize] = block,
            std::cmp::Ordering::Equal => blocks.push(block),
            std::cmp::Ordering::Greater => return Err(dictionary::program_has_changed()),
        }
    }
    Ok(Arc::new(Tape::new(blocks)))
}
