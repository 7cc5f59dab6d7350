//! Text to programs.

use std::ops::Range;

use super::assemble::{assemble, tokens_of};
use super::cut::{Setting, cut};
use super::diagnostic::{Diagnostic, Notes};
use super::directives::Directives;
use super::edition::Edition;
use super::entry_points::saved_name;
use super::layout::SourceLine;
use super::page::{self, Page};
use super::program::Program;
use super::sections::{self, Section, Sections};
use super::text::{LONGEST_TEXT, TOO_LONG, Text};
use super::{Dialect, labels};

/// A program, or else its errors in order and then any warnings.
pub type Compiled = Result<Program, Vec<Diagnostic>>;

/// Every program in a text.
pub struct Listing {
    /// From a page's front matter.
    pub title: Option<String>,
    /// In the order written. There is at least one.
    pub parts: Vec<Part>,
    /// The index of the one to start: the first, or on a page, the first in the longest fence.
    pub main: usize,
}

impl Listing {
    /// The index of each part, from the main one on and then round to the first.
    pub fn main_first(&self) -> impl Iterator<Item = usize> {
        (self.main..self.parts.len()).chain(0..self.main)
    }
}

impl From<Program> for Listing {
    fn from(program: Program) -> Self {
        let part = Part { name: program.name.clone(), dialect: program.dialect, span: 0..0, program: Ok(program) };
        Self { title: None, parts: vec![part], main: 0 }
    }
}

/// One program of a text.
pub struct Part {
    /// The program's own, even if it has errors. Each of several has one.
    pub name: Option<String>,
    /// The machine that it is taken to be for.
    pub dialect: Dialect,
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// One program's errors do not spoil another.
    pub program: Compiled,
}

/// Compiles each program of a listing, or of a page. Without a dialect it works out which machine each is for.
pub fn compile_all(text: &str, dialect: Option<Dialect>) -> Listing {
    let Sections { title, all, main } = sections::read(text, dialect);
    let is_alone = all.len() == 1;
    let part = |(index, Section { cut, mut notes, span, heading })| {
        let mut program = assemble(&cut, &mut notes);
        program.name = program.name.or_else(|| match is_alone {
            true => title.clone(),
            false => saved_name(&program.lines, program.dialect).or(heading).or(Some(format!("part {}", index + 1))),
        });
        let (name, dialect) = (program.name.clone(), program.dialect);
        Part { name, dialect, span, program: finish(program, notes, text, &cut.source) }
    };
    let parts = all.into_iter().enumerate().map(part).collect();
    Listing { title, parts, main }
}

/// Compiles the [main](Listing::main) program of a listing or a page, and warns if there are others.
///
/// # Errors
/// The errors in order, and then any warnings.
pub fn compile(text: &str, dialect: Option<Dialect>) -> Compiled {
    let Listing { mut parts, main, .. } = compile_all(text, dialect);
    let mut notes = Notes::default();
    if let Some(other) = parts.get(usize::from(main == 0)).filter(|_| parts.len() > 1) {
        let start = text.len() - text[other.span.start..].trim_start().len();
        let (count, number) = (parts.len(), main + 1);
        notes.warn(start, &format!("This is another program. Of the {count} here, number {number} is the main one."));
    }
    let mut compiled = parts.swap_remove(main).program;
    compiled.as_mut().map_or_else(|errors| errors, |program| &mut program.warnings).extend(notes.locate(text, &[]));
    compiled
}

/// Compiles to the very bytes that a state of format 1 depends on. Any text was one program then.
pub fn compile_as_for_format_1(given: &str, dialect: Option<Dialect>) -> Compiled {
    let (text, mut notes, edition) = (Text::new(given), Notes::default(), Edition::Format1);
    let directives = Directives::read(&text, edition, &mut notes);
    let text = labels::number_rows(&text, labels::ZMAKEBAS_STEP, edition, &mut notes).unwrap_or(text);
    let page = if directives.as_written { Page::whole(&text.chars) } else { page::read(&text.chars, edition) };
    let (block, setting) = (&page.blocks[page.longest], Setting { dialect, hint: page.machine, edition });
    let cut = cut(&text.part(block.start, block.end), directives, setting, &mut notes);
    let mut program = assemble(&cut, &mut notes);
    program.name = program.name.or(page.title);
    finish(program, notes, given, &cut.source)
}

fn finish(program: Program, mut notes: Notes, text: &str, lines: &[SourceLine]) -> Compiled {
    if text.len() > LONGEST_TEXT {
        notes = Notes::default();
        notes.error(0, TOO_LONG);
    }
    let (failed, located) = (notes.failed(), notes.locate(text, lines));
    if failed { Err(located) } else { Ok(Program { warnings: located, ..program }) }
}

/// The machine that [`compile`] would take a listing to be for, even if it has errors.
pub fn detect_dialect(text: &str) -> Dialect {
    let sections = sections::read(text, None);
    sections.all[sections.main].cut.notation.dialect
}

/// One line of a listing.
pub struct MappedLine {
    pub number: u32,
    /// Its bytes in the text as given, from its number to its last character.
    pub span: Range<usize>,
    /// What it compiles to.
    pub body: Vec<u8>,
}

/// The lines of each program as [`compile_all`] reads them, in the order written, whatever errors they have.
pub fn source_map(text: &str, dialect: Dialect) -> Vec<Vec<MappedLine>> {
    let map = |Section { cut, .. }| {
        let mapped = |(index, line): (usize, &SourceLine)| {
            let last = line.last_offset();
            let end = last + text[last..].chars().next().map_or(0, char::len_utf8);
            MappedLine {
                number: line.number,
                span: line.offset..end,
                body: tokens_of(line, index, &cut.notation).bytes,
            }
        };
        cut.source.iter().enumerate().map(mapped).collect()
    };
    sections::read(text, Some(dialect)).all.into_iter().map(map).collect()
}
