//! Which file of a tape or a disk to start.

use super::plan::{Plan, ProgramInfo};
use tsplay_formats::file_name::squeezed;
use tsplay_media::error::{Error, ErrorKind, Result};
use tsplay_media::tape::{File, FileKind};

/// Lists the tape's programs in the plan, and picks the one asked for, or the one that the plan has, or the first.
pub fn choose_file<'a>(files: &'a [File<'a>], wanted: Option<&str>, plan: &mut Plan) -> Result<Option<&'a File<'a>>> {
    let named: Vec<_> = files.iter().filter(|file| file.kind != FileKind::Headerless).collect();
    let has_programs = named.iter().any(|file| file.kind.is_program());
    let listed: Vec<_> = named.iter().copied().filter(|file| file.kind.is_program() == has_programs).collect();
    plan.programs = (1..).zip(&listed).map(|(number, file)| ProgramInfo { number, name: file.name.clone() }).collect();
    let chosen = match wanted.map(str::trim).filter(|wanted| !wanted.is_empty()) {
        None if plan.program.is_some() => plan.program.and_then(|number| listed.get(number - 1)).copied(),
        None => listed.iter().find(|file| !file.data.is_empty()).or(listed.first()).copied(),
        Some(wanted) => {
            let by_number = wanted.parse::<usize>().ok().and_then(|number| listed.get(number.checked_sub(1)?).copied());
            let found = by_number.or_else(|| by_name(&listed, wanted)).or_else(|| by_name(&named, wanted));
            Some(found.ok_or_else(|| no_such_program(wanted, &plan.programs))?)
        }
    };
    plan.program =
        chosen.and_then(|chosen| listed.iter().position(|file| file.block == chosen.block)).map(|place| place + 1);
    match chosen {
        Some(file)
            if !file.name.is_empty() && (plan.title.is_empty() || wanted.is_some() && plan.program != Some(1)) =>
        {
            plan.title.clone_from(&file.name);
        }
        None => plan.notice = Some("Nothing on this tape has a header, so it needs a loader from another tape.".into()),
        _ => {}
    }
    Ok(chosen)
}

/// An exact name wins; then one alike but for case and punctuation; then a title cut to a header's ten letters.
fn by_name<'a>(files: &[&'a File<'a>], wanted: &str) -> Option<&'a File<'a>> {
    let (whole, cut) = (squeezed(wanted), squeezed(&wanted.chars().take(10).collect::<String>()));
    let alike = |name: &str| files.iter().find(|file| !name.is_empty() && squeezed(&file.name) == name);
    let run_together = || alike(whole.get(..10)?);
    files
        .iter()
        .find(|file| file.name == wanted)
        .or_else(|| alike(&whole))
        .or_else(|| alike(&cut))
        .or_else(run_together)
        .copied()
}

fn no_such_program(wanted: &str, programs: &[ProgramInfo]) -> Error {
    const MOST_NAMED: usize = 12;
    let names: Vec<_> =
        programs.iter().take(MOST_NAMED).map(|program| format!("{} \"{}\"", program.number, program.name)).collect();
    let more = if programs.len() > MOST_NAMED { " and more" } else { "" };
    let holds = if names.is_empty() { "none".into() } else { names.join(", ") };
    let message = format!("There is no program \"{wanted}\" on this tape. It has {holds}{more}.");
    Error::new(ErrorKind::NoSuchProgram, message)
}
