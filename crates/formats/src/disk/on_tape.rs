//! Memory captures on a tape. The archive's tools give them a header of type 4, which no ROM can load.

use super::directory::damage_warnings;
use tsplay_media::disk::capture::{self, LARKEN_START};
use tsplay_media::disk::{Disk, DiskFile, DiskFileKind, Dos};
use tsplay_media::edition::Edition;
use tsplay_media::tape::{File, FileKind, Header, Tape, catalogue};

const HEADER: usize = 17;

/// Goes by the header alone, which a loader of its own may use for anything.
pub fn may_have_capture(tape: &Tape) -> bool {
    let is_header = |bytes: &[u8]| bytes.len() == HEADER + 2 && bytes.starts_with(&[0, DiskFile::CAPTURE_TYPE]);
    tape.blocks().iter().any(|block| block.rom_bytes().is_some_and(is_header))
}

/// The tape's files as a disk, if any is a capture. Only a DOS can resume one.
pub fn captures_on(tape: &Tape) -> Option<Disk> {
    let files = files_on(tape);
    let first = files.iter().find(|file| file.is_capture())?;
    let dos = if first.parameters[0] == LARKEN_START { Dos::Larken } else { Dos::OligerV2 };
    let warnings = damage_warnings(&files);
    Some(Disk {
        dos,
        label: String::new(),
        files,
        menu: None,
        is_image: false,
        first_track: Vec::new(),
        warnings,
        lister: Default::default(),
        edition: Edition::Second,
    })
}

/// The files of a tape, as a DOS would see them. Other damaged files than captures are left out.
fn files_on(tape: &Tape) -> Vec<DiskFile> {
    let listed = catalogue(tape);
    let read = |(place, file): (usize, &File)| {
        let found = match file.header {
            Some(header) if !file.damaged => named(header, file.data),
            Some(_) => return None,
            None => capture_in(file, listed.get(place + 1))?,
        };
        Some(DiskFile { block: file.block, ..found })
    };
    listed.iter().enumerate().filter_map(read).collect()
}

fn named(header: Header, data: &[u8]) -> DiskFile {
    let kind = DiskFileKind::of_type(header.file_type);
    DiskFile::new(DiskFile::name_of(&header.name), kind, header.parameters, data.to_vec())
}

fn capture_in(first: &File, next: Option<&File>) -> Option<DiskFile> {
    let [DiskFile::CAPTURE_TYPE, fields @ ..] = <[u8; HEADER]>::try_from(first.data).ok()? else { return None };
    let header = Header::from_block(&[&[0, 0][..], &fields, &[0]].concat())?;
    let next = next.filter(|next| next.kind == FileKind::Headerless);
    let (data, length) = (next.map_or(&[][..], |next| next.data), usize::from(header.length));
    // A loader of its own may use this type for anything. With no loader before it, it can only be a capture.
    if capture::start_of(data, length, header.parameters[0]).is_none() && first.block != 0 {
        return None;
    }
    let header = Header { file_type: DiskFile::CAPTURE_TYPE, ..header };
    let mut file = DiskFile { length, ..named(header, &data[..data.len().min(length)]) };
    file.damage = (data.len() < length).then_some("is cut short");
    capture::examine(&mut file);
    Some(file)
}
