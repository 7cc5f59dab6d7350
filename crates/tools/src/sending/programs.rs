//! What a game has that can be a tape.

use std::sync::Arc;

use serde::Serialize;
use tsplay_basic::{Dialect, compile_all, lines};
use tsplay_engine::contents::{Contents, Medium, tape_of_listing};
use tsplay_engine::game::Game;
use tsplay_formats::Media;
use tsplay_formats::disk::to_tape;
use tsplay_machine::Roms;
use tsplay_media::disk::{Disk, DiskFile, DiskFileKind};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Block, Content, File, FileKind, Header, PImage, Tape, catalogue};

use super::Preparation;
use crate::own_program::{Kinship, in_memory, kinship, original_file};

const DISPLAY_FILE: u16 = 0x4000;
const CAPTURE: &str = "This is a memory capture. Only a disk interface can resume it, so it cannot be sent as a tape.";
const MENU: &str =
    "This is what starts the disk, and it may not work without it. The disk's programs can each be sent.";
const FROM_DISK: &str = "This is from a disk. It may stop at any disk command that is not a LOAD.";

/// The choice for a page to show.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SendingOffer {
    /// What each program is called.
    pub names: Vec<String>,
    /// The place of the one that is running.
    pub running: usize,
    /// Why what was opened is not among them.
    pub refusal: Option<String>,
}

#[derive(Clone)]
enum Source {
    Tape(Arc<Tape>),
    Disk(Arc<Disk>),
    Capture,
}

/// The programs of what was opened, with the visitor's changes; then those of any other tape that is in the deck.
#[derive(Default)]
pub struct Programs {
    /// Their names.
    pub offer: SendingOffer,
    /// What each is on, and its first block there.
    places: Vec<(Source, usize)>,
}

impl Programs {
    /// As they are at this moment.
    pub fn of(game: &Game) -> Result<Self> {
        let (mut programs, files) = (Self::default(), game.origin.opened.contents.medium.files());
        let changed = changed_file(game, &files);
        programs.add_opened(game, &files, changed)?;
        if let Some(tape) = game.machine().deck().tape().filter(|_| game.has_other_tape()) {
            let name = |file: &File| format!("In the deck: {}", title(file));
            if kinship(game) == Kinship::Other {
                programs.offer.running = programs.places.len();
            }
            programs.add(&Source::Tape(tape.clone()), &catalogue(tape), None, name);
        }
        let typed = in_memory(game);
        let is_on_no_tape = kinship(game) != Kinship::Same && changed.is_none();
        if is_on_no_tape && lines(&typed.lines, typed.dialect).next().is_some() {
            let tape = Source::Tape(Arc::new(tape_of_listing(&typed, "", None)?));
            // Otherwise it has been loaded from the deck, whose tape may have more of it.
            if game.session.edited_from.is_some() || !game.has_other_tape() {
                programs.offer.running = programs.places.len();
            }
            programs.push("The BASIC in memory".into(), tape, 0);
        }
        if programs.places.is_empty() {
            programs.offer.refusal.get_or_insert("There is no program in memory to send.".into());
        }
        Ok(programs)
    }

    /// Begins on one of them.
    pub fn prepare(&self, place: usize, game: &Game, roms: &Roms) -> Result<Preparation> {
        match self.places.get(place).ok_or_else(|| Error::bad_input("There is no such program."))? {
            (Source::Capture, _) => Err(Error::unsupported(CAPTURE)),
            (Source::Disk(disk), block) => {
                let is_program = disk.file_at(*block).is_some_and(|file| file.kind == DiskFileKind::Program);
                let caution = if is_menu(disk, *block) { Some(MENU) } else { is_program.then_some(FROM_DISK) };
                Ok(Preparation { caution, ..Preparation::new(&to_tape(disk, Some(*block))?.tape, &[], game, roms)? })
            }
            (Source::Tape(tape), first) => {
                let later = self.places.iter().enumerate().skip(place + 1).filter_map(|(place, entry)| match entry {
                    (Source::Tape(other), _) if !Arc::ptr_eq(tape, other) => None,
                    (_, block) => Some((block.checked_sub(*first)?, place)),
                });
                Preparation::new(&tape.part(*first..tape.blocks().len()), &later.collect::<Vec<_>>(), game, roms)
            }
        }
    }

    fn add_opened(&mut self, game: &Game, files: &[File], changed: Option<&File>) -> Result<()> {
        let (opened, in_memory) = (&game.origin.opened, game.machine().basic().program);
        let (medium, part) = (&opened.contents.medium, opened.contents.plan.program.unwrap_or(1) - 1);
        let source = match (medium, medium.tape()) {
            (Medium::Disk(drive), _) => {
                let mut disk = Disk::clone(drive.disk());
                changed.iter().for_each(|file| change_on_disk(&mut disk, file, in_memory));
                Source::Disk(Arc::new(disk))
            }
            (Medium::Listing(tape, _), _) if files.get(part).is_some_and(|file| file.header.is_some()) => {
                // It starts itself only if it asks to, since "Program: name" then stays above its first PRINT.
                let file = File {
                    autostart: start_in_listing(&opened.contents, part).or(files[part].autostart),
                    ..files[part].clone()
                };
                let lines = if changed.is_some() { in_memory } else { file.basic().unwrap_or_default()[0] };
                Source::Tape(with_lines(tape, &file, lines)?)
            }
            (_, Some(tape)) => {
                Source::Tape(changed.map_or_else(|| Ok(tape.clone()), |file| with_lines(tape, file, in_memory))?)
            }
            (Medium::Screen(screen), _) if screen.secondary.is_empty() => {
                let header = Header::code(b"picture", screen.primary.len() as u16, DISPLAY_FILE);
                let tape = Tape::new(Block::file(&header, &screen.primary).into());
                self.push("The picture".into(), Source::Tape(Arc::new(tape)), 0);
                return Ok(());
            }
            _ => {
                self.offer.refusal = refusal(medium).map(String::from);
                return Ok(());
            }
        };
        let name = |file: &File| {
            let is_changed = changed.is_some_and(|changed| changed.block == file.block);
            title(file) + if is_changed { ", with your changes" } else { "" }
        };
        self.add(&source, files, medium.drive().map(|drive| &**drive.disk()), name);
        // The visitor may have gone on from a disk's menu to one of its programs.
        let began_at_menu = matches!(&source, Source::Disk(disk) if is_menu(disk, opened.first_block));
        let running =
            original_file(game, files).filter(|_| began_at_menu).map_or(opened.first_block, |file| file.block);
        self.offer.running = self.places.iter().rposition(|&(_, block)| block <= running).unwrap_or(0);
        Ok(())
    }

    /// On a tape, the files that follow a program are its parts. On a disk, each can be sent by itself.
    fn add(&mut self, source: &Source, files: &[File], disk: Option<&Disk>, name: impl Fn(&File) -> String) {
        let (count, mut follows_program) = (self.places.len(), false);
        for file in files.iter().filter(|file| file.kind != FileKind::Headerless) {
            let is_capture = disk.and_then(|disk| disk.file_at(file.block)).is_some_and(|file| file.is_capture());
            if file.kind.is_program() || !follows_program || matches!(source, Source::Disk(_)) {
                self.push(name(file), if is_capture { Source::Capture } else { source.clone() }, file.block);
            }
            follows_program |= file.kind.is_program();
        }
        if self.places.len() == count && matches!(source, Source::Tape(_)) {
            self.push("The whole tape".into(), source.clone(), 0);
        }
    }

    fn push(&mut self, name: String, source: Source, block: usize) {
        self.offer.names.push(name);
        self.places.push((source, block));
    }
}

/// The program that the visitor has changed, if it is one of these.
fn changed_file<'a>(game: &Game, files: &'a [File<'a>]) -> Option<&'a File<'a>> {
    let from_running = files.partition_point(|file| file.block < game.origin.opened.first_block);
    let file = original_file(game, &files[from_running..]).or_else(|| original_file(game, files));
    file.filter(|_| matches!(kinship(game), Kinship::ChangedFile | Kinship::ChangedListing))
}

/// The line that a listing names to start at. A saved state keeps the text, but not the command that was made from it.
fn start_in_listing(contents: &Contents, part: usize) -> Option<u16> {
    let Ok(Media::Text(text)) = tsplay_formats::read(&contents.source[..], &contents.name) else { return None };
    compile_all(&text, Some(contents.plan.machine.dialect())).parts.get(part)?.program.as_ref().ok()?.autostart
}

fn is_menu(disk: &Disk, block: usize) -> bool {
    disk.menu.is_some_and(|place| disk.files[place].block == block)
}

/// Such as `Code "title"`.
pub(super) fn title(file: &File) -> String {
    match file.kind {
        FileKind::Headerless => file.kind.title().into(),
        kind => format!("{} \"{}\"", kind.title(), file.name),
    }
}

fn refusal(medium: &Medium) -> Option<&'static str> {
    match medium {
        Medium::Cartridge(_) => Some("A cartridge is a ROM that plugs in, so it cannot be sent as a tape."),
        Medium::Snapshot(_) => Some("A snapshot is a whole machine in mid-run, so it cannot be sent as a tape."),
        Medium::Screen(_) => {
            Some("This picture needs a video mode that LOAD cannot set, so it cannot be sent as a tape.")
        }
        _ => None,
    }
}

/// One that started at its first line should do so still, if a line has been added before that.
fn autostart(file: &File, new_lines: &[u8]) -> Option<u16> {
    let dialect = if file.header.is_some() { Dialect::Ts2068 } else { Dialect::Ts1000 };
    let first = |program: &[u8]| lines(program, dialect).next().map(|(number, _)| number);
    let old_first = first(file.basic().unwrap_or_default()[0]);
    file.autostart.map(|line| first(new_lines).filter(|_| Some(line) <= old_first).unwrap_or(line))
}

/// The tape with other lines in one of its programs. Each block keeps its place, since a jump may lead to it.
fn with_lines(tape: &Tape, file: &File, lines: &[u8]) -> Result<Arc<Tape>> {
    let (variables, autostart) = (file.basic().unwrap_or_default()[1], autostart(file, lines));
    let new = if file.header.is_some() {
        let data = [lines, variables].concat();
        Block::file(&Header::program(file.name_bytes, data.len() as u16, autostart, lines.len() as u16), &data).into()
    } else {
        vec![Block::ts1000(file.name_bytes, &PImage::build(lines, variables, autostart)?)]
    };
    let (mut blocks, mut new) = (tape.blocks().to_vec(), new.into_iter().peekable());
    for block in &mut blocks[file.block..] {
        if new.peek().is_some() && block.signal().is_some() {
            // The rest are pauses, and pilot tones that were stored apart.
            *block = new.next_if(|_| block.is_payload()).unwrap_or(Block::new(Content::Text(String::new())));
        }
    }
    Ok(Arc::new(Tape::new(blocks)))
}

fn change_on_disk(disk: &mut Disk, old: &File, lines: &[u8]) {
    let is_it = |file: &&mut DiskFile| file.block == old.block && file.kind == DiskFileKind::Program;
    let Some(file) = disk.files.iter_mut().find(is_it) else { return };
    file.data = [lines, old.basic().unwrap_or_default()[1]].concat();
    file.parameters = [autostart(old, lines).unwrap_or(file.parameters[0]), lines.len() as u16];
    file.length = file.data.len();
}
