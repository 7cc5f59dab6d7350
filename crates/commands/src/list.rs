//! A program's BASIC as text, or the text that a program has saved.

use tsplay_basic::{Dialect, Listing, Program, compile_all, list_program};
use tsplay_engine::contents::{Medium, Options, Plan, choose_file, choose_part, program_of};
use tsplay_formats::document::text_of;
use tsplay_formats::state::StoredState;
use tsplay_host::{Host, Input, contents};
use tsplay_machine::Model;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::File;
use tsplay_tools::texts::texts_among;

/// For BASIC, the text that `make` turns back into the same bytes.
pub fn list(input: &Input, host: &Host) -> Result<String> {
    let (bytes, options) = input.read(host)?;
    let dialect = options.machine.map(Model::dialect);
    let program = match bytes {
        Some(file) if options.moment.is_none() && !StoredState::is_file(&file) => {
            let contents = contents::read(file, &options, &*host.reporter)?;
            if !matches!(contents.medium, Medium::Snapshot(_)) {
                input.warn_of_unused(&contents, contents.medium.tape().is_some(), host);
            }
            if matches!(contents.medium, Medium::Tape(_) | Medium::Disk(_) | Medium::Captures(_))
                && let Some(text) =
                    saved_text(&contents.medium.files(), &contents.plan, options.program.as_deref(), host)?
            {
                host.warn(&contents.plan.warnings);
                return Ok(text);
            }
            let program = match &contents.medium {
                Medium::Tape(_) | Medium::Disk(_) | Medium::Captures(_) => among_files(
                    &contents.medium.files(),
                    contents.plan.clone(),
                    options.program.as_deref(),
                    dialect,
                    host,
                )?,
                Medium::Listing(..) => contents::listing(&contents)
                    .map(|text| in_listing(&compile_all(&text, dialect), options.program.as_deref(), host))
                    .transpose()?,
                Medium::Cartridge(cartridge) => {
                    cartridge.basic_lines().map(|lines| Program::bare(Dialect::Ts2068, &lines, &[]))
                }
                Medium::Snapshot(_) => {
                    in_memory(Some(contents.source.to_vec()), Options { member: None, ..options }, host)?
                }
                Medium::Screen(_) | Medium::Nothing => None,
            };
            program.inspect(|_| host.warn(&contents.plan.warnings))
        }
        bytes => in_memory(bytes, options, host)?,
    };
    Ok(list_program(&program.ok_or_else(|| Error::bad_input("There is no BASIC program in it to list, and no text."))?))
}

/// The text that was asked for; or where there is no program, the first. With no choice made, the others are named.
fn saved_text(files: &[File], plan: &Plan, wanted: Option<&str>, host: &Host) -> Result<Option<String>> {
    if wanted.is_some() {
        return Ok(choose_file(files, wanted, &mut plan.clone())?.and_then(text_of));
    }
    let mut texts = texts_among(files).into_iter();
    let first = if files.iter().any(|file| file.kind.is_program()) { None } else { texts.next() };
    let others: Vec<_> = texts.filter(|text| !text.name.is_empty()).map(|text| format!("\"{}\"", text.name)).collect();
    if !others.is_empty() {
        host.reporter.tell(&format!("There is also text in {}, which --program chooses.", others.join(", ")));
    }
    Ok(first.map(|first| first.text))
}

fn in_listing(listing: &Listing, wanted: Option<&str>, host: &Host) -> Result<Program> {
    let (index, count) = (choose_part(listing, wanted)?, listing.parts.len());
    let program = program_of(&listing.parts[index])?;
    if wanted.is_none() && count > 1 {
        tell_of_others(index + 1, count, host);
    }
    Ok(program.clone())
}

pub(crate) fn tell_of_others(number: usize, count: usize, host: &Host) {
    let which = if number == 1 { "the first".into() } else { format!("number {number}") };
    host.reporter
        .tell(&format!("This is {which} of {count} programs. `tsplay info` names them, and --program chooses one."));
}

/// The program that was asked for, or else the first.
fn among_files(
    files: &[File],
    mut plan: Plan,
    wanted: Option<&str>,
    dialect: Option<Dialect>,
    host: &Host,
) -> Result<Option<Program>> {
    let Some(file) = choose_file(files, wanted, &mut plan)?.filter(|file| file.kind.is_program()) else {
        return Ok(None);
    };
    let count = plan.programs.len();
    if wanted.is_none() && count > 1 {
        tell_of_others(1, count, host);
    }
    Ok(Some(contents::program_in(file, dialect)))
}

pub(crate) fn in_memory(bytes: Option<Vec<u8>>, options: Options, host: &Host) -> Result<Option<Program>> {
    Ok(contents::program_in_memory(host.open(bytes, options)?.machine()))
}
