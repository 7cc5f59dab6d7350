//! From a listing to a tape, and the commands that start it.

use std::sync::Arc;

use super::files::choose_file;
use super::medium::{ListingStart, Medium};
use super::plan::Plan;
use tsplay_basic::{Listing, Part, Program, compile_all, lines, loads_program};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Block, Header, PImage, Tape, ts1000_name};

/// What a listing with no name is called on tape.
pub(crate) const UNNAMED: &str = "program";

/// Puts the programs of a listing on a tape, and says so in the plan. One that has errors keeps its place there with no
/// lines, so that the numbers of the others do not change when it is put right.
pub fn medium_of_listing(listing: &Listing, plan: &mut Plan) -> Result<Medium> {
    let (main, count) = (&listing.parts[listing.main], listing.parts.len());
    if listing.parts.iter().all(|part| part.program.is_err()) {
        program_of(main)?;
    }
    if let Some(title) = if count == 1 { &main.name } else { &listing.title } {
        plan.title.clone_from(title);
    }
    plan.program = Some(listing.main + 1);
    plan.steps.push(match count {
        1 => "Made the listing into a program.".into(),
        _ => format!("Made the listing into {count} programs."),
    });
    let (mut blocks, mut starts, mut is_loaded) = (Vec::new(), Vec::new(), false);
    for part in &listing.parts {
        let empty = Program::bare(part.dialect, &[], &[]);
        let program = part.program.as_ref().unwrap_or(&empty);
        // Nobody is there to type RUN when the program before it loads it.
        let autostart = (program.dialect.is_zx81() || is_loaded).then(|| start_line(program));
        let tape = tape_of_listing(program, part.name.as_ref().unwrap_or(&plan.title), autostart)?;
        blocks.extend_from_slice(tape.blocks());
        let commands = if autostart.is_some() { Vec::new() } else { commands_for(program) };
        starts.push(program_of(part).map(|_| ListingStart { dialect: part.dialect, commands }));
        is_loaded = loads_program(&program.lines, program.dialect);
    }
    for index in listing.main_first() {
        match &listing.parts[index].program {
            Ok(program) => plan.warnings.extend(program.warnings.iter().map(ToString::to_string)),
            Err(faults) => plan.warnings.push(format!("Program {} has an error. {}", index + 1, faults[0])),
        }
    }
    Ok(Medium::Listing(Arc::new(Tape::new(blocks)), starts.into()))
}

/// The medium of a text, if it holds more than one program.
pub(crate) fn medium_of_several(text: &str) -> Option<Medium> {
    let listing = Some(compile_all(text, None)).filter(|listing| listing.parts.len() > 1)?;
    medium_of_listing(&listing, &mut Plan::new("")).ok()
}

/// A part's program, or its first error.
pub fn program_of(part: &Part) -> Result<&Program> {
    part.program.as_ref().map_err(|faults| Error::bad_input(faults[0].to_string()))
}

/// The index of the part that is wanted, by its name or number as on a tape; or else of the main one.
pub fn choose_part(listing: &Listing, wanted: Option<&str>) -> Result<usize> {
    if wanted.is_none() || listing.parts.iter().all(|part| part.program.is_err()) {
        return Ok(listing.main);
    }
    let mut plan = Plan::new("");
    choose_file(&medium_of_listing(listing, &mut plan)?.files(), wanted, &mut plan)?;
    Ok(plan.program.map_or(listing.main, |number| number - 1))
}

fn first_line(program: &Program) -> Option<u16> {
    lines(&program.lines, program.dialect).next().map(|(number, _)| number)
}

/// The line at which a program is started.
pub fn start_line(program: &Program) -> u16 {
    program.autostart.or(first_line(program)).unwrap_or(0)
}

fn commands_for(program: &Program) -> Vec<String> {
    let line = start_line(program);
    // A 2068 would leave "Program: name" above the first PRINT.
    let verb = if program.variables.is_empty() { "RUN" } else { "CLS : GO TO" };
    let mut commands = vec![format!("{verb} {}", line.min(9999))];
    commands.extend((Some(line) > first_line(program)).then(|| "RUN".into()));
    commands
}

/// The tape of the main program, followed by each of the others that can go with it. Gives their warnings too.
pub fn with_other_parts(main: &Tape, listing: &Listing) -> Result<(Tape, Vec<String>)> {
    let (mut blocks, mut warnings) = (main.blocks().to_vec(), Vec::new());
    for index in listing.main_first().skip(1) {
        let left_out = format!("Program {} was left out.", index + 1);
        match &listing.parts[index].program {
            Ok(other) if other.dialect.is_zx81() == listing.parts[listing.main].dialect.is_zx81() => {
                let tape = tape_of_listing(other, other.name.as_deref().unwrap_or_default(), other.autostart)?;
                blocks.extend_from_slice(tape.blocks());
                warnings.extend(other.warnings.iter().map(ToString::to_string));
            }
            Ok(other) => warnings.push(format!("{left_out} It is for the {}.", other.dialect.title())),
            Err(faults) => warnings.push(format!("{left_out} {}", faults[0])),
        }
    }
    Ok((Tape::new(blocks), warnings))
}

/// A tape that holds one compiled program.
pub fn tape_of_listing(program: &Program, name: &str, autostart: Option<u16>) -> Result<Tape> {
    let name = if name.is_empty() { UNNAMED } else { name };
    if program.dialect.is_zx81() {
        let image = PImage::build(&program.lines, &program.variables, autostart)?;
        return Ok(Tape::new(vec![Block::ts1000(&ts1000_name::encode(name), &image)]));
    }
    let data = [&program.lines[..], &program.variables].concat();
    let length = u16::try_from(data.len()).map_err(|_| Error::too_large("The program is longer than 64K."))?;
    let name: Vec<u8> = name.bytes().filter(|byte| matches!(byte, b' '..=b'z')).collect();
    Ok(Tape::new(Block::file(&Header::program(&name, length, autostart, program.lines.len() as u16), &data).into()))
}
