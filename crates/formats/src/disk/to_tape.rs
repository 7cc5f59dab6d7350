//! A disk, or one program with its parts, as a tape that needs no DOS.

use std::ops::Range;

use super::fields::word;
use tsplay_basic::keyword::{ABS, CAT, CODE, LOAD, MERGE, OPEN, OUT, PRINT, RANDOMIZE, RUN, USR, VAL};
use tsplay_basic::statements::{is_bare_print, literals, significant, statements};
use tsplay_media::disk::{Disk, DiskFile, DiskFileKind, Dos, split_aerco_name};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::Tape;

/// A tape that was made from a disk.
pub struct Converted {
    /// The tape.
    pub tape: Tape,
    /// What was changed or left out, in sentences.
    pub notes: Vec<String>,
}

/// Every file with the menu first; or the file that begins at `block`, and then each that it names, and so on.
pub fn to_tape(disk: &Disk, block: Option<usize>) -> Result<Converted> {
    let all = || disk.menu.into_iter().chain((0..disk.files.len()).filter(|&place| Some(place) != disk.menu));
    let places = match block {
        Some(block) => with_parts(disk, disk.files.iter().position(|file| file.block == block)),
        None => all().collect(),
    };
    let (mut blocks, mut changed, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    for (count, original) in places.iter().map(|&place| &disk.files[place]).enumerate() {
        let name = format!("\"{}\"", original.shown_name());
        match original.ruin() {
            Some(damage) if block.is_some() && count == 0 => return Err(Error::bad_input(format!("{name} {damage}."))),
            Some(_) => left_out.push(name),
            None => {
                let file = loading_from_tape(disk, original);
                changed.extend((file.data != original.data).then_some(name));
                blocks.extend(file.blocks());
            }
        }
    }
    let notes = [("These now load from the tape, and not from a disk", changed), ("These were left out", left_out)];
    let notes = notes.iter().filter(|(_, names)| !names.is_empty());
    let notes = notes.map(|(lead, names)| format!("{lead}: {}.", names.join(", "))).collect();
    Ok(Converted { tape: Tape::new(blocks), notes })
}

fn lines_in(file: &DiskFile) -> &[u8] {
    let lines = match file.kind {
        DiskFileKind::Program => file.data.get(..file.parameters[1].into()),
        DiskFileKind::Capture => file.data.get(file.basic.0.start..file.basic.0.start + file.basic.1),
        _ => None,
    };
    lines.unwrap_or_default()
}

/// Where each statement is in a program.
fn statements_in(lines: &[u8]) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 4);
    while let Some(rest) = lines.get(start..) {
        let length = usize::from(word(lines, start - 2));
        found.extend(statements(&rest[..length.min(rest.len())]).map(|at| start + at.start..start + at.end));
        start += length + 4;
    }
    found
}

/// Whether a string in a command names a file.
fn names(dos: Dos, typed: &[u8], file: &DiskFile) -> bool {
    let typed = DiskFile::name_of(typed);
    match split_aerco_name(&typed).filter(|_| dos == Dos::Aerco) {
        Some((name, kind)) => dos.same_name(name, &file.name) && kind == file.kind,
        None => dos.same_name(&typed, &file.name),
    }
}

fn with_parts(disk: &Disk, first: Option<usize>) -> Vec<usize> {
    let mut places: Vec<usize> = first.into_iter().collect();
    let mut next = 0;
    while let Some(program) = places.get(next).map(|&place| &disk.files[place]) {
        let mut add = |is_part: &dyn Fn(&DiskFile) -> bool| {
            let parts = (0..disk.files.len()).filter(|&place| is_part(&disk.files[place]) && !places.contains(&place));
            places.extend(parts.collect::<Vec<_>>());
        };
        let lines = lines_in(program);
        for text in statements_in(lines).into_iter().map(|at| &lines[at]) {
            if !matches!(text.first(), Some(&(LOAD | MERGE | RUN | CAT))) {
                continue;
            }
            match literals(text).next().map(|at| &text[at]) {
                Some(typed) if disk.files.iter().any(|file| names(disk.dos, typed, file)) => {
                    add(&|file| names(disk.dos, typed, file));
                }
                // A name that is worked out is most often a string elsewhere in the program, or the program's own name
                // with another ending.
                _ => {
                    let all = statements_in(lines).into_iter().map(|at| &lines[at]);
                    let strings: Vec<&[u8]> = all.flat_map(|text| literals(text).map(|at| &text[at])).collect();
                    let wants_bytes = significant(text).any(|(_, code)| code == CODE);
                    add(&|file| {
                        file.kind.can_start() != wants_bytes && strings.iter().any(|typed| names(disk.dos, typed, file))
                    });
                    add(&|file| !file.kind.can_start() && file.name.split('.').next() == program.name.split('.').next())
                }
            }
        }
        next += 1;
    }
    places
}

/// A program whose commands load from tape. Each keeps its length, since a program may count on where things are.
fn loading_from_tape(disk: &Disk, original: &DiskFile) -> DiskFile {
    let mut file = original.clone();
    let lines = if file.kind == DiskFileKind::Program { lines_in(original) } else { &[] };
    let all = statements_in(lines);
    for (index, at) in all.iter().enumerate() {
        let text = &lines[at.clone()];
        let codes: Vec<(usize, u8)> = significant(text).collect();
        let literal = literals(text).next();
        let named =
            literal.clone().and_then(|at| disk.files.iter().find(|file| names(disk.dos, &text[at.clone()], file)));
        let (before, rest) = file.data.split_at_mut(at.start);
        let new = &mut rest[..text.len()];
        match (&codes[..], named) {
            // No tape command loads these.
            ([.., (_, ABS | VAL)], _) => {}
            ([(_, LOAD | MERGE), (mark, b'/' | b'*'), ..], _) if disk.dos != Dos::OligerV1 => {
                new[*mark] = b' ';
                // A tape's names must match in case.
                if let Some((at, named)) = literal.zip(named).filter(|(at, named)| at.len() == named.name.len()) {
                    new[at].copy_from_slice(named.name.as_bytes());
                }
            }
            ([(_, LOAD | MERGE), ..], Some(_)) if disk.dos == Dos::Larken => {
                let prefix = all[..index].last().filter(|prefix| calls_larken(&lines[(*prefix).clone()]));
                prefix.into_iter().for_each(|prefix| before[prefix.clone()].fill(b' '));
            }
            ([(_, OPEN), ..], _) if literal.is_some_and(|at| text[at].eq_ignore_ascii_case(b"dd")) => {
                let prefix = all[..index].last().filter(|prefix| calls_larken(&lines[(*prefix).clone()]));
                prefix.into_iter().for_each(|prefix| before[prefix.clone()].fill(b' '));
                new.fill(b' ');
            }
            // With no interface, this would take the ROM away.
            ([(_, OUT), rest @ ..], _) if disk.dos == Dos::Aerco && rest.iter().map(|it| it.1).eq(*b"244,1") => {
                new.fill(b' ');
            }
            ([(_, CAT), ..], Some(named)) if disk.dos == Dos::Aerco => {
                if let Some(command) = tape_command(named).filter(|command| command.len() <= new.len()) {
                    new.fill(b' ');
                    new[..command.len()].copy_from_slice(&command);
                }
            }
            _ => {}
        }
    }
    file
}

fn calls_larken(text: &[u8]) -> bool {
    let codes: Vec<u8> = significant(text).map(|(_, code)| code).collect();
    let is_usr = matches!(codes[..], [RANDOMIZE | PRINT, USR, ..]);
    is_bare_print(text) || is_usr && (codes[2..] == *b"100" || text.ends_with(b"\"100\"") || text.ends_with(b"\"d\""))
}

fn tape_command(file: &DiskFile) -> Option<Vec<u8>> {
    let (verb, ending): (u8, &[u8]) = match file.kind {
        DiskFileKind::Program => (LOAD, &[]),
        DiskFileKind::Variables => (MERGE, &[]),
        DiskFileKind::Code | DiskFileKind::Screen => (LOAD, &[CODE]),
        _ => return None,
    };
    Some([&[verb, b'"'], file.name.as_bytes(), b"\"", ending].concat())
}
