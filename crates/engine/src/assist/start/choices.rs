//! What can be told from a tape alone: on which machines to start it, and with which commands.

use super::tagged_machine::tagged_machine;
use crate::contents::{Options, Plan};
use tsplay_basic::{Dialect, Item, items, keyword, line_after_self_save, lines, other_entry_points};
use tsplay_machine::{Config, Model};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Family, File, FileKind, PImage, Tape};

/// Code below this would sit on BASIC or its stack, so CLEAR cannot make room for it.
const LOWEST_CLEAR: u16 = 27_000;
/// What a TS1000 needs beyond a program's own bytes, for its stack and a full screen.
const TS1000_WORKING_ROOM: usize = 100;
/// Where a Spectrum's BASIC begins, and the first address above it that a 2068's program might mean to call.
const SPECTRUM_PROGRAM: f64 = 23_755.0;
const LOWEST_TIMEX_CODE: f64 = 24_064.0;
pub(super) const RUN: &str = "RUN";
pub(super) const LOAD: &str = "LOAD \"\"";

/// The machines to try, likeliest first: by the content, then by tags in the name.
pub(super) fn machines(
    tape: &Tape,
    file: Option<&File>,
    written_for: Option<Dialect>,
    options: &Options,
) -> Result<Vec<Config>> {
    let family = match (file, tape.family(), options.machine) {
        (Some(file), ..) if file.kind == FileKind::Ts1000Program => Family::Ts1000,
        (Some(_), ..) => Family::Ts2068,
        (None, Family::Unknown, Some(model)) => model.board().tapes,
        (None, Family::Unknown, None) if tagged_machine(&options.name, Family::Ts1000).is_some() => Family::Ts1000,
        (None, Family::Unknown, None) => Family::Ts2068,
        (None, family, _) => family,
    };
    let usual = written_for.map(Model::speaking).or(Model::for_tapes(family)).unwrap_or(Model::Ts2068);
    let is_replaced = options.rom.is_some() && family != Family::Ts1000;
    if let Some(model) = options.machine.filter(|model| model.board().tapes != family) {
        let (models, title) = (usual.board().models, model.title());
        return Err(Error::unsupported(format!("This tape is for the {models}, and a {title} cannot load it.")));
    }
    let tagged = tagged_machine(&options.name, family).unwrap_or(Config::new(usual));
    let likeliest = match file {
        _ if is_replaced => Model::Ts2068,
        Some(file) if file.kind == FileKind::Program && calls_spectrum_rem(file) => Model::Spectrum,
        _ => tagged.model,
    };
    let mut first = options.overriding(Config { model: options.machine.unwrap_or(likeliest), ..tagged });
    let mut others = Vec::new();
    if family == Family::Ts1000 {
        let needed = file.and_then(|file| PImage::new(file.data)).map_or(0, |image| image.ram_needed());
        let fits = |memory: u8| usize::from(memory.min(48)) * 1024 >= needed;
        let roomy = [16, 32, 48].into_iter().find(|&memory| usize::from(memory) * 1024 >= needed + TS1000_WORKING_ROOM);
        first.memory = options.memory.or(roomy).unwrap_or(48);
        if !fits(first.memory) {
            let (needed, has) = (needed.div_ceil(1024), first.memory);
            return Err(Error::too_large(format!(
                "The program needs {needed}K of memory, and this machine has {has}K."
            )));
        }
        others.push(Config { hz: if first.hz == 60 { 50 } else { 60 }, ..first });
        others.extend([48, 2, 1].into_iter().filter(|&memory| fits(memory)).map(|memory| Config { memory, ..first }));
    } else if !is_replaced {
        others.extend([Model::Ts2068, Model::Spectrum].map(|model| Config { model, ..first }));
        others.push(Config { model: Model::Spectrum, hz: 50, ..first });
        others.retain(|config| options.machine.is_none_or(|model| model == config.model));
    }
    first.check()?;
    others.retain(|&config| config != first && config == options.overriding(config) && config.check().is_ok());
    Ok([vec![first], others].concat())
}

/// Whether a program calls machine code where its own first lines would be on a Spectrum. A 2068 has its own affairs
/// there, and may come back from the call as if all were well.
fn calls_spectrum_rem(file: &File) -> bool {
    let program = file.basic().unwrap_or_default()[0];
    let is_in_program = |address: f64| (0.0..program.len() as f64).contains(&(address - SPECTRUM_PROGRAM));
    lines(program, Dialect::Spectrum).any(|(_, body)| {
        items(body, Dialect::Spectrum).windows(2).any(|pair| match *pair {
            [Item::Keyword(keyword::USR), Item::Number(address)] => {
                is_in_program(address) && address < LOWEST_TIMEX_CODE
            }
            _ => false,
        })
    })
}

/// The command that loads a file. Anything but a program is explained in the plan.
pub fn load_command(file: &File, plan: &mut Plan) -> Option<String> {
    let (name, length) = (&file.name, file.length);
    if let Some(letter) = file.array_letter() {
        let array = format!("{letter}{}()", if file.kind == FileKind::CharacterArray { "$" } else { "" });
        plan.notice = Some(format!("\"{name}\" is data for another program. It has been loaded as the array {array}."));
        return Some(format!("{LOAD} DATA {array}"));
    }
    match (file.kind, file.address) {
        // Without the PAUSE, a report would wipe the foot of the picture.
        (FileKind::Screen, _) => {
            plan.notice = Some(format!("\"{name}\" is a picture, and no program."));
            Some(format!("{LOAD} SCREEN$ : PAUSE 0"))
        }
        (FileKind::Code, Some(address)) => {
            plan.code_address = Some(address);
            plan.notice = Some(format!(
                "\"{name}\" is code or data, of length {length}, with no loader. It has been loaded at {address}, \
                 and RANDOMIZE USR {address} would run it."
            ));
            Some(if address < LOWEST_CLEAR {
                format!("{LOAD} CODE")
            } else {
                format!("CLEAR {}: {LOAD} CODE", address - 1)
            })
        }
        (kind, _) => kind.is_program().then(|| LOAD.into()),
    }
}

/// RUN erases saved variables, so GO TO comes first where there are any. Other lines are the last resort.
pub fn starters(file: &File) -> Vec<String> {
    let (program, dialect, go_to) = match (file.kind, PImage::new(file.data)) {
        (FileKind::Program, _) => {
            let program = file.variables_offset.and_then(|end| file.data.get(..end)).unwrap_or(file.data);
            (program, Dialect::Ts2068, "CLS : RESTORE : GO TO")
        }
        (FileKind::Ts1000Program, Some(image)) => (image.program(), Dialect::Ts1000, "GOTO"),
        _ => return Vec::new(),
    };
    let first = lines(program, dialect).next().map_or(0, |(number, _)| number.min(9999));
    let from = |line: u16| format!("{go_to} {line}");
    let others = other_entry_points(program, dialect).into_iter().flatten().filter(|&line| line > first).map(from);
    let start = line_after_self_save(program, dialect).or(file.has_variables.then_some(first));
    start.map(from).into_iter().chain([RUN.into()]).chain(others).collect()
}
