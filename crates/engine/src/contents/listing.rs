//! From a listing to a tape, and the commands that start it.

use std::sync::Arc;

use super::medium::Medium;
use super::plan::Plan;
use tsplay_basic::{Program, lines};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Block, Header, PImage, Tape, ts1000_name};

/// What a listing with no name is called on tape.
pub(crate) const UNNAMED: &str = "program";

/// Puts a compiled listing on a tape, and says so in the plan.
pub fn medium_of_listing(program: &Program, plan: &mut Plan) -> Result<Medium> {
    plan.warnings.extend(program.warnings.iter().map(ToString::to_string));
    if let Some(name) = &program.name {
        plan.title.clone_from(name);
    }
    plan.steps.push("Made the listing into a program.".into());
    let first_line = lines(&program.lines, program.dialect).next().map(|(number, _)| number);
    let line = program.autostart.or(first_line).unwrap_or(0);
    // A 2068 would leave "Program: name" above the first PRINT.
    let verb = if program.variables.is_empty() { "RUN" } else { "CLS : GO TO" };
    let mut starters = Vec::new();
    if !program.dialect.is_zx81() {
        starters.push(format!("{verb} {}", line.min(9999)));
        starters.extend((Some(line) > first_line).then(|| "RUN".into()));
    }
    let tape = tape_of_listing(program, &plan.title, starters.is_empty().then_some(line))?;
    Ok(Medium::Listing(Arc::new(tape), program.dialect, starters))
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
