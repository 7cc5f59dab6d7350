//! What the four readers share: gathering a file from pieces that may be missing, and the limits on a directory.

use super::fields::word;
use tsplay_media::disk::{Disk, DiskFile, DiskFileKind, Dos, capture};
use tsplay_media::edition::Edition;
use tsplay_media::error::{Error, Result, add_warning};
use tsplay_media::tape::whole_lines;

/// Over twice what the largest of these disks holds.
const MOST_BYTES: usize = 2 << 20;
/// What imaging tools write in place of a sector that they could not read.
const BAD_SECTOR: &[u8] = b"-=[BAD SECTOR]=-";

const HALF_READ: &str = "The disk has 80 tracks a side, and the image holds only every other one, as if it had been \
    read in a 40-track drive. Only a new image can bring back the files that lay across the others.";
pub(super) const MISSING: &str = "is missing from the image";
pub(super) const PARTLY_MISSING: &str = "is partly missing from the image";

/// The bytes of a file, with zeros wherever a piece could not be had.
#[derive(Default)]
pub(super) struct Pieces {
    pub bytes: Vec<u8>,
    first_gap: Option<usize>,
    has_any: bool,
}

impl Pieces {
    /// Adds a piece that should have `length` bytes.
    pub fn push(&mut self, found: &[u8], length: usize) {
        let mut found = &found[..found.len().min(length)];
        if let Some(bad) = found.windows(BAD_SECTOR.len()).position(|bytes| bytes == BAD_SECTOR) {
            found = &found[..bad];
        }
        let start = self.bytes.len();
        self.has_any |= !found.is_empty();
        self.first_gap = self.first_gap.or((found.len() < length).then_some(start + found.len()));
        self.bytes.extend_from_slice(found);
        self.bytes.resize(start + length, 0);
    }

    /// Drops a header from the front.
    pub fn skip(&mut self, length: usize) {
        self.bytes.drain(..length.min(self.bytes.len()));
        self.first_gap = self.first_gap.map(|gap| gap.saturating_sub(length));
    }
}

/// A disk's files, as they are found.
#[derive(Default)]
pub(super) struct Directory {
    pub files: Vec<DiskFile>,
    pub warnings: Vec<String>,
    claimed: usize,
}

impl Directory {
    /// Call before gathering a file, with the numbers of its pieces and the size of each.
    pub fn claim(&mut self, name: &str, pieces: &[u8], size: usize) -> Result<()> {
        if (1..pieces.len()).any(|index| pieces[..index].contains(&pieces[index])) {
            return Err(loops(name));
        }
        self.claimed += pieces.len() * size;
        if self.claimed > MOST_BYTES {
            return Err(Error::too_large(
                "The file is a disk image whose directory lists more than any disk can hold.",
            ));
        }
        Ok(())
    }

    /// Adds a file of the length that its entry gives. `parameters` are as in a tape's header.
    pub fn add(
        &mut self,
        name: String,
        kind: DiskFileKind,
        parameters: [u16; 2],
        length: u16,
        pieces: Pieces,
    ) -> &mut DiskFile {
        let (length, place) = (usize::from(length), self.files.len());
        let unbroken = pieces.first_gap.unwrap_or(pieces.bytes.len());
        let mut file = DiskFile { length, ..DiskFile::new(name, kind, parameters, pieces.bytes) };
        file.data.resize(if pieces.has_any { length } else { 0 }, 0);
        if unbroken < length {
            file.damage = Some(if pieces.has_any { PARTLY_MISSING } else { MISSING });
        }
        match kind {
            DiskFileKind::Program => keep_whole_lines(&mut file, unbroken),
            DiskFileKind::Numbers | DiskFileKind::Characters => keep_array_alone(&mut file),
            DiskFileKind::Capture => capture::examine(&mut file),
            _ => file.parameters[1] = DiskFile::NONE,
        }
        self.files.push(file);
        &mut self.files[place]
    }

    /// `is_menu` knows the file that the DOS would start by itself.
    pub fn finish(mut self, dos: Dos, label: String, is_menu: impl Fn(&DiskFile) -> bool) -> Disk {
        let menu = self.files.iter().position(|file| is_menu(file) && file.kind.can_start() && file.damage.is_none());
        // On the disk's cassette, each file is a header and its data.
        self.files.iter_mut().enumerate().for_each(|(place, file)| file.block = 2 * place);
        damage_warnings(&self.files).into_iter().for_each(|warning| add_warning(&mut self.warnings, warning));
        Disk {
            dos,
            label,
            files: self.files,
            menu,
            is_image: true,
            first_track: Vec::new(),
            warnings: self.warnings,
            lister: Default::default(),
            edition: Edition::Second,
        }
    }

    /// Warns that the image has only every other cylinder, if so.
    pub fn note_half_read(&mut self, is_half_read: bool) {
        self.warnings.extend(is_half_read.then(|| HALF_READ.into()));
    }

    /// Warns that a part of a file is not loaded.
    pub fn leave_out(&mut self, name: &str, part: &str) {
        add_warning(&mut self.warnings, format!("The file \"{name}\" is read without {part}."));
    }

    /// Warns, once, of an entry that has no name to give.
    pub fn pass_over_entry(&mut self) {
        let warning = "Part of the disk's directory is damaged, so some files may not be listed.".into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// One sentence for each kind of damage, so that a disk with half of its files gone is not a page of warnings.
pub(super) fn damage_warnings(files: &[DiskFile]) -> Vec<String> {
    let mut kinds: Vec<(&str, Vec<String>)> = Vec::new();
    for (file, damage) in files.iter().filter_map(|file| Some((file, file.damage?))) {
        let name = format!("\"{}\"", file.shown_name());
        match kinds.iter_mut().find(|(known, _)| *known == damage) {
            Some((_, names)) => names.push(name),
            None => kinds.push((damage, vec![name])),
        }
    }
    let sentence = |(damage, names): (&str, Vec<String>)| match &names[..] {
        [only] => format!("The file {only} {damage}."),
        _ => format!("Each of these files {damage}: {}.", names.join(", ")),
    };
    kinds.into_iter().map(sentence).collect()
}

pub(super) fn loops(name: &str) -> Error {
    Error::bad_input(format!("The file is a disk image whose directory goes round in a loop at \"{name}\"."))
}

/// Whether bytes begin as a BASIC program does.
pub(super) fn begins_with_line(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|&high| high < 0x40) && !whole_lines(bytes, 0x0D).is_empty()
}

fn keep_whole_lines(file: &mut DiskFile, unbroken: usize) {
    let lines = usize::from(file.parameters[1]).min(file.data.len());
    if file.damage.is_some() {
        file.data.truncate(whole_lines(&file.data[..lines.min(unbroken)], 0x0D).len());
    }
    file.parameters[1] = lines.min(file.data.len()) as u16;
}

/// A tape holds an array from its count of dimensions on. A DOS may put its name and length first.
fn keep_array_alone(file: &mut DiskFile) {
    let element = if file.kind == DiskFileKind::Numbers { 5 } else { 1 };
    let is_array = |bytes: &[u8]| {
        let Some((&count @ 1.., rest)) = bytes.split_first() else { return false };
        let mut sizes = (0..usize::from(count)).map(|index| usize::from(word(rest, 2 * index)));
        sizes.try_fold(element, usize::checked_mul) == rest.len().checked_sub(2 * usize::from(count))
    };
    if !is_array(&file.data) && file.data.get(3..).is_some_and(is_array) {
        file.parameters[0] = u16::from(file.data[0]) << 8;
        file.data.drain(..3);
        file.length -= 3;
    }
}
