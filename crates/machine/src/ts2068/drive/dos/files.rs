//! Moves files between the disk and memory.

use super::request::Request;
use super::*;
use crate::poke_all;
use tsplay_media::disk::DiskFileKind::{Capture, Characters, Code, Numbers, Program, Screen, Unknown, Variables};
use tsplay_media::disk::{DiskChange, DiskFileKind, LARKEN_MENU, changes};

const VARIABLE_NOT_FOUND: u8 = 2;
const INVALID_FILE_NAME: u8 = 15;
const LOADING_ERROR: u8 = 27;
const ANY: &[DiskFileKind] = &[Program, Numbers, Characters, Code, Capture, Unknown];

fn refuse_ruin(file: &DiskFile) -> Done {
    let refusal = |damage| Refusal::Error(LOADING_ERROR, format!("The file \"{}\" {damage}.", file.shown_name()));
    file.ruin().map(refusal).map_or(Ok(()), Err)
}

impl Turn<'_> {
    fn drive_of(&self, request: &Request) -> u8 {
        request.drive.unwrap_or(self.drive.chosen)
    }

    pub(super) fn find(&self, request: &Request) -> Result<DiskFile, Refusal> {
        let missing = || Refusal::Error(INVALID_FILE_NAME, format!("The disk has no file \"{}\".", request.name));
        self.drive.find(self.drive_of(request), &request.name, request.kinds).ok_or_else(missing)
    }

    pub(super) fn load(&mut self, request: &Request, merges: bool) -> Done {
        self.load_file(&self.find(request)?, request, merges)
    }

    pub(super) fn load_from_deck(&mut self) -> Done {
        let deck = &mut self.board.peripherals.deck;
        let (block, disk) = (deck.position().0, self.drive.disk.clone());
        let is_own_cassette = deck.tape() == Some(&self.drive.cassette);
        let file = disk.file_at(block).or(disk.file_at(block + 1)).filter(|_| is_own_cassette);
        let Some(file) = file else { return self.finish() };
        deck.seek(file.block + 2);
        self.drive.state.folder.clone_from(&file.folder);
        self.load_file(file, &Request::default(), false)
    }

    fn load_file(&mut self, file: &DiskFile, request: &Request, merges: bool) -> Done {
        refuse_ruin(file)?;
        // A file that was saved or copied to a tape by an earlier release may still have a marker.
        let file = &if self.is_first_edition() { file.clone() } else { file.clone().without_end_markers() };
        let (sp, [first, second]) = (self.cpu.sp, file.parameters);
        let (lines, variables) = file.data.split_at(usize::from(second).min(file.data.len()));
        match file.kind {
            Capture => return self.resume(file),
            Program if merges => self.board.merge(lines, variables, sp)?,
            Program => {
                self.board.replace_program(lines, variables, sp)?;
                if first >= 0x4000 {
                    self.raise(0);
                    return Ok(());
                }
                self.jump_to(first, 0);
            }
            Variables => self.board.replace_variables(&file.data, sp)?,
            Numbers | Characters => {
                let mark = if file.kind == Numbers { 0x80 } else { 0xC0 };
                let name = mark | request.letter.unwrap_or((first >> 8) as u8) & 0x1F;
                let array = [&[name][..], &(file.data.len() as u16).to_le_bytes(), &file.data].concat();
                self.board.merge(&[], &array, sp)?;
            }
            Code | Screen | Unknown => {
                let start = request.numbers.first().copied().filter(|&start| start != 0).unwrap_or(first);
                poke_all(self.board, start, &file.data[..file.data.len().min(0x10000 - usize::from(start))]);
            }
        }
        self.finish()
    }

    /// Larken's NEW starts the disk as switching on does.
    pub(super) fn start_again(&mut self) -> Done {
        let request = Request { name: LARKEN_MENU.into(), kinds: &[Capture, Program], ..Request::default() };
        self.load(&request, false)
    }

    /// Prints a file as text. Other control codes than ENTER would move or colour it, or stop the program.
    pub(super) fn print_file(&mut self, request: &Request, stream: u8) -> Done {
        let mut file = self.find(&Request { kinds: ANY, ..request.clone() })?;
        refuse_ruin(&file)?;
        file.data.retain(|&code| code >= b' ' || code == ENTER);
        self.print(stream, &file.data)
    }

    pub(super) fn save(&mut self, request: &Request) -> Done {
        let (view, kind) = (self.board.basic_view(), request.kinds[0]);
        let (parameters, data) = match (kind, &request.numbers[..]) {
            (Program, line) => {
                let line = line.first().copied().unwrap_or(DiskFile::NONE);
                ([line, view.program.len() as u16], [view.program, view.variables].concat())
            }
            (Variables, _) => ([DiskFile::NONE, 0], view.variables.to_vec()),
            (Code | Screen, &[start, length]) => ([start, DiskFile::NONE], self.bytes(start, length.into())),
            (Code, []) => {
                // Aerco's DOS then saves the same bytes as last time.
                let old = self.find(request)?;
                (old.parameters, self.bytes(old.parameters[0], old.length))
            }
            (Numbers | Characters, _) if request.letter.is_some() => {
                let name =
                    format!("{}{}", char::from(request.letter.unwrap_or(0)), if kind == Numbers { '(' } else { '$' });
                let found = area::variable_ranges(view.variables).into_iter().find(|(other, _)| *other == name);
                let missing = || Refusal::Error(VARIABLE_NOT_FOUND, "There is no such array to save.".into());
                let stored = &view.variables[found.ok_or_else(missing)?.1];
                // A simple string is saved as an array of one dimension.
                let shape = if stored[0] & 0xE0 == 0x40 { &[1, stored[1], stored[2]][..] } else { &[] };
                ([u16::from(stored[0] | 0x80) << 8, DiskFile::NONE], [shape, &stored[3..]].concat())
            }
            _ => return Err(Refusal::Unserved(format!("this way of saving \"{}\"", request.name))),
        };
        if request.name.is_empty() {
            return Err(Refusal::Error(INVALID_FILE_NAME, "The file to save has no name.".into()));
        }
        self.change(request, DiskFile::new(request.name.clone(), kind, parameters, data), false)
    }

    pub(super) fn erase(&mut self, request: &Request) -> Done {
        let kinds = if self.dos().tells_kinds_apart() { request.kinds } else { ANY };
        let file = self.find(&Request { kinds, ..request.clone() })?;
        self.change(request, DiskFile::new(file.name, file.kind, file.parameters, Vec::new()), true)
    }

    fn change(&mut self, request: &Request, file: DiskFile, is_erased: bool) -> Done {
        let (change, dos) = (DiskChange { file: file.into(), is_erased, drive: self.drive_of(request) }, self.dos());
        if !self.drive.change(change.clone()) {
            return Err(Refusal::Error(4, "The disk is full.".into()));
        }
        changes::record(&mut self.board.peripherals.emitted.written, change, dos);
        self.finish()
    }
}
