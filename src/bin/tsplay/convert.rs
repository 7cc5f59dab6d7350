//! `tsplay convert`.

use crate::contents::{read, tape_as_stored};
use crate::input::Input;
use crate::{atomic, tell};
use std::path::PathBuf;
use tsplay::error::{Error, Result};
use tsplay::formats::{self, TapeFormat};
use tsplay::tape::{Tape, catalogue};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The file to write: .tap, .tzx, .pzx, .csw, .p, .81, .p81 or .wav
    #[arg(value_name = "OUT", value_parser = output)]
    output: (PathBuf, TapeFormat),
}

fn output(text: &str) -> std::result::Result<(PathBuf, TapeFormat), &'static str> {
    let format = text.rsplit_once('.').and_then(|(_, extension)| TapeFormat::from_extension(extension));
    Ok((text.into(), format.ok_or("the name must end in .tap, .tzx, .pzx, .csw, .p, .81, .p81 or .wav")?))
}

pub fn convert(arguments: &Arguments) -> Result<()> {
    let (bytes, options) = arguments.input.read()?;
    let contents = read(bytes.ok_or_else(|| Error::bad_input("The link names no file."))?, &options)?;
    let whole =
        tape_as_stored(&contents).ok_or_else(|| Error::bad_input(format!("{} is not a tape.", contents.name)))?;
    let tape = match &options.program {
        Some(wanted) => one_program(&whole, wanted)?,
        None => whole,
    };
    let (path, format) = &arguments.output;
    atomic::write(path, &formats::write(&tape, *format)?)?;
    contents.plan.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    Ok(())
}

/// A program, with whatever follows it up to the next.
fn one_program(tape: &Tape, wanted: &str) -> Result<Tape> {
    let programs: Vec<_> = catalogue(tape).into_iter().filter(|file| file.kind.is_program()).collect();
    let by_number =
        wanted.parse::<usize>().ok().filter(|number| (1..=programs.len()).contains(number)).map(|number| number - 1);
    let index = by_number.or_else(|| programs.iter().position(|file| file.name.eq_ignore_ascii_case(wanted.trim())));
    let index = index
        .ok_or_else(|| Error::bad_input(format!("The tape has no program {wanted}. `tsplay info` lists them.")))?;
    let blocks = programs[index].block..programs.get(index + 1).map_or(tape.blocks().len(), |next| next.block);
    Ok(tape.part(blocks))
}
