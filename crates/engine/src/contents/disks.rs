//! What is different about starting a disk, or a tape with a memory capture on it.

use super::files::choose_file;
use super::plan::Plan;
use tsplay_machine::Model;
use tsplay_media::disk::Disk;
use tsplay_media::disk::capture::Capture;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::File;

/// The file to start, and for a capture, the only machine on which it can go on.
pub fn choose_on_disk<'a>(
    disk: &Disk,
    files: &'a [File<'a>],
    wanted: Option<&str>,
    plan: &mut Plan,
) -> Result<(Option<&'a File<'a>>, Option<Model>)> {
    let file = choose(disk, files, wanted, plan)?;
    Ok((file, file.and_then(|file| model_of_capture(disk, file))))
}

/// With no program named: the disk's own menu, or its only program, or else none.
fn choose<'a>(
    disk: &Disk,
    files: &'a [File<'a>],
    wanted: Option<&str>,
    plan: &mut Plan,
) -> Result<Option<&'a File<'a>>> {
    let programs: Vec<_> = files.iter().filter(|file| file.kind.is_program()).collect();
    let menu = disk.menu.and_then(|menu| programs.iter().position(|file| file.block == disk.files[menu].block));
    let title = plan.title.clone();
    let number = menu.filter(|_| wanted.is_none()).map(|place| (place + 1).to_string());
    let chosen = choose_file(files, wanted.or(number.as_deref()), plan)?;
    if disk.is_image {
        plan.steps.push(format!("Put the disk in a drive, and stood in for its DOS ({}).", disk.dos.title()));
    }
    if disk.is_image && wanted.is_none() {
        plan.title = title;
        if menu.is_none() && programs.len() != 1 {
            plan.program = None;
            plan.notice = Some(match programs.len() {
                0 => "This disk holds data, and no program.".into(),
                count => format!("This disk has no menu. Choose one of its {count} programs."),
            });
            return Ok(None);
        }
    }
    match chosen.and_then(|file| disk.file_at(file.block)).and_then(|file| Some((file, file.ruin()?))) {
        Some((file, damage)) => Err(Error::bad_input(format!("The file \"{}\" {damage}.", file.shown_name()))),
        None => Ok(chosen),
    }
}

fn model_of_capture(disk: &Disk, file: &File) -> Option<Model> {
    let capture = Capture::of(disk.file_at(file.block).filter(|file| file.is_capture())?);
    Some(if capture.is_spectrum() { Model::Spectrum } else { Model::Ts2068 })
}
