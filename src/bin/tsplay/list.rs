//! `tsplay list`.

use tsplay::assist::start::{Medium, Reading};
use tsplay::basic::{Dialect, Program, compile, list_program};
use tsplay::error::{Error, Result};
use tsplay::formats::dck::Bank;
use tsplay::formats::{self, Cartridge};
use tsplay::history::SavedState;
use tsplay::tape::{File, FileKind, PImage, Tape, catalogue};
use tsplay::{Model, Options};

use crate::input::Input;
use crate::roms::RomShelf;
use crate::{print, tell};

pub fn list(input: &Input, shelf: &RomShelf) -> Result<()> {
    let (bytes, options) = input.read()?;
    let dialect = options.machine.map(Model::dialect);
    let program = match &bytes {
        Some(file) if options.moment.is_none() && !SavedState::is_file(file) => {
            let contents = Reading::new(file.clone(), &options.name, options.member.clone(), dialect).finish()?;
            contents.plan.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
            match &contents.medium {
                Medium::Tape(tape) => Some(on_tape(tape, options.program.as_deref(), dialect)?),
                Medium::Listing(..) => {
                    formats::text::decode(&contents.source).and_then(|text| compile(&text, dialect).ok())
                }
                Medium::Cartridge(cartridge) => in_cartridge(cartridge),
                Medium::Snapshot(_) => in_memory(bytes, options, shelf)?,
                Medium::Screen(_) | Medium::Nothing => None,
            }
        }
        _ => in_memory(bytes, options, shelf)?,
    };
    print(&list_program(&program.ok_or_else(no_basic)?))
}

fn no_basic() -> Error {
    Error::bad_input("There is no BASIC program in it to list.")
}

fn bare(dialect: Dialect, lines: &[u8], variables: &[u8]) -> Program {
    let (lines, variables) = (lines.to_vec(), variables.to_vec());
    Program { dialect, lines, variables, name: None, autostart: None, warnings: Vec::new() }
}

/// The program that was asked for, or else the first.
fn on_tape(tape: &Tape, wanted: Option<&str>, dialect: Option<Dialect>) -> Result<Program> {
    let files = catalogue(tape);
    let programs: Vec<&File> = files.iter().filter(|file| file.kind.is_program()).collect();
    let names: Vec<_> = (1..).zip(&programs).map(|(number, file)| format!("{number} \"{}\"", file.name)).collect();
    let first = programs.first().ok_or_else(no_basic)?;
    let file = match wanted.map(str::trim) {
        None => first,
        Some(wanted) => {
            let by_number = wanted.parse::<usize>().ok().and_then(|number| programs.get(number.checked_sub(1)?));
            by_number.or(programs.iter().find(|file| file.name.trim().eq_ignore_ascii_case(wanted))).ok_or_else(
                || Error::bad_input(format!("The tape has no program \"{wanted}\". It has {}.", names.join(", "))),
            )?
        }
    };
    if wanted.is_none() && programs.len() > 1 {
        tell(&format!("This is the first program. Choose among {} with --program.", names.join(", ")));
    }

    let image = PImage::new(file.data).filter(|_| file.kind == FileKind::Ts1000Program);
    let (usual, (lines, variables)) = match image {
        Some(image) => (Dialect::Ts1000, (image.program(), image.variables())),
        None => (Dialect::Ts2068, file.data.split_at(file.variables_offset.unwrap_or(0).min(file.data.len()))),
    };
    let dialect = dialect.filter(|asked| asked.is_zx81() == usual.is_zx81()).unwrap_or(usual);
    let name = Some(file.name.clone()).filter(|name| !name.is_empty());
    Ok(Program { name, autostart: file.autostart, ..bare(dialect, lines, variables) })
}

/// A BASIC AROS: its header at 8000 gives the address of lines that run from the cartridge itself.
fn in_cartridge(cartridge: &Cartridge) -> Option<Program> {
    let chunks = (4..8).map_while(|index| cartridge.chunk(Bank::Dock, index));
    let memory: Vec<u8> = chunks.flat_map(|chunk| chunk.bytes.iter().copied()).collect();
    let [1, 2, low, high, ..] = memory[..] else { return None };
    let rest = memory.get(usize::from(u16::from_le_bytes([low, high])).checked_sub(0x8000)?..)?;
    let length = tsplay::basic::lines(rest, Dialect::Ts2068).map(|(_, body)| body.len() + 5).sum();
    Some(bare(Dialect::Ts2068, &rest[..length], &[]))
}

fn in_memory(bytes: Option<Vec<u8>>, options: Options, shelf: &RomShelf) -> Result<Option<Program>> {
    let emulator = shelf.open(bytes, options)?;
    let view = emulator.machine().basic();
    let has_lines = tsplay::basic::lines(view.program, view.dialect).next().is_some();
    Ok(has_lines.then(|| bare(view.dialect, view.program, view.variables)))
}
