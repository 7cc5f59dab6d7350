//! What a file holds, read once for the commands that look inside it.

use std::sync::Arc;

use tsplay_basic::{Dialect, Program};
use tsplay_engine::assist::start::Unpacker;
use tsplay_engine::contents::{Contents, Medium, Options, Plan};
use tsplay_formats::{self as formats, Media};
use tsplay_machine::{Machine, Model};
use tsplay_media::error::Result;
use tsplay_media::tape::{File, FileKind, PImage, Tape};
use tsplay_tools::READERS_WITH_CODECS;

use crate::reporter::{Progress, Reporter};

/// Unwraps a file. A recording reports its progress.
pub fn read(bytes: Vec<u8>, options: &Options, reporter: &dyn Reporter) -> Result<Contents> {
    let mut reading = Unpacker::new(
        READERS_WITH_CODECS,
        bytes,
        &options.name,
        options.member.clone(),
        options.machine.map(Model::dialect),
    );
    loop {
        if let Some(done) = reading.step().transpose() {
            reporter.progress(Progress::Ended);
            return done;
        }
        if let Some(thousandths) = reading.progress() {
            reporter.progress(Progress::Decoded { thousandths });
        }
    }
}

/// The plan of a run from [`Contents::source`], with what only the reading of the whole file knew put back.
pub fn whole_plan(reading: &Plan, run: &Plan) -> Plan {
    let joined =
        |first: &[String], then: &[String]| first.iter().filter(|it| !then.contains(it)).chain(then).cloned().collect();
    Plan {
        member: reading.member.clone(),
        members: reading.members.clone(),
        others: reading.others.clone(),
        notes: reading.notes.clone(),
        steps: joined(&reading.steps, &run.steps),
        warnings: joined(&reading.warnings, &run.warnings),
        ..run.clone()
    }
}

/// The tape with its damage, which the medium has had mended for playing.
pub fn tape_as_stored(contents: &Contents) -> Option<Arc<Tape>> {
    contents.stored_tape().or(contents.medium.tape().cloned())
}

/// The text, if it is a listing.
pub fn listing(contents: &Contents) -> Option<String> {
    match matches!(contents.medium, Medium::Listing(..)).then(|| formats::read(&contents.source[..], &contents.name)) {
        Some(Ok(Media::Text(text))) => Some(text),
        _ => None,
    }
}

/// A program's lines, its variables, and the line at which it starts itself.
pub fn program_parts<'a>(file: &File<'a>) -> (&'a [u8], &'a [u8], Option<u16>) {
    match PImage::new(file.data) {
        Some(image) if file.kind == FileKind::Ts1000Program => image.parts(),
        _ => {
            let (lines, variables) = file.data.split_at(file.variables_offset.unwrap_or(0).min(file.data.len()));
            (lines, variables, file.autostart)
        }
    }
}

/// The BASIC of a file. `dialect` counts only if it is of the file's family.
pub fn program_in(file: &File, dialect: Option<Dialect>) -> Program {
    let (lines, variables, autostart) = program_parts(file);
    let is_ts1000 = file.kind == FileKind::Ts1000Program && PImage::new(file.data).is_some();
    let usual = if is_ts1000 { Dialect::Ts1000 } else { Dialect::Ts2068 };
    let dialect = dialect.filter(|asked| asked.is_zx81() == usual.is_zx81()).unwrap_or(usual);
    let name = Some(file.name.clone()).filter(|name| !name.is_empty());
    Program { name, autostart, ..Program::bare(dialect, lines, variables) }
}

/// The BASIC that a machine holds, if it has any lines.
pub fn program_in_memory(machine: &Machine) -> Option<Program> {
    let view = machine.basic();
    let has_lines = tsplay_basic::lines(view.program, view.dialect).next().is_some();
    has_lines.then(|| Program::bare(view.dialect, view.program, view.variables))
}
