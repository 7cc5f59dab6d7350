//! Divides a text among its programs: those of each fenced listing, and those whose line numbers start again.

use std::ops::Range;

use super::basin::header;
use super::cut::{Cut, Setting, cut};
use super::diagnostic::Notes;
use super::directives::{Directives, opens_program, trails_program};
use super::edition::Edition;
use super::layout::SourceLine;
use super::page::{self, Page};
use super::restarts::{self, Gap};
use super::scan::{Row, rows};
use super::text::Text;
use super::{Dialect, labels};

/// Bounds the work, since each program's messages take a pass over the text.
const MOST_PROGRAMS: usize = 200;

/// One program, cut into lines.
pub struct Section {
    pub cut: Cut,
    pub notes: Notes,
    /// Its bytes in the text as given.
    pub span: Range<usize>,
    /// The heading over its fence.
    pub heading: Option<String>,
}

pub struct Sections {
    pub title: Option<String>,
    /// At least one.
    pub all: Vec<Section>,
    /// The first in the longest fence.
    pub main: usize,
}

/// Where a program is, as indexes of characters.
struct Place {
    lines: Range<usize>,
    /// The lines, and the text around them whose directives are theirs.
    surroundings: Range<usize>,
}

struct Reader {
    text: Text,
    /// The same, less any header of BASin's.
    body: Text,
    length: usize,
    setting: Setting,
    /// The directives at the top of the text.
    common: Directives,
}

pub fn read(given: &str, dialect: Option<Dialect>) -> Sections {
    let text = Text::new(given);
    let body = header::blanked(&text);
    let as_written = Directives::read(&text, Edition::Current, &mut Notes::default()).as_written;
    let page = if as_written { Page::whole(&body.chars) } else { page::read(&body.chars, Edition::Current) };
    let common = Directives::read(&text.part(0, page.top_end(&body.chars)), Edition::Current, &mut Notes::default());
    let setting = Setting { dialect, hint: page.machine, edition: Edition::Current };
    let mut reader = Reader { text, body, length: given.len(), setting, common };

    let mut main = reader.programs_in(&page, page.longest);
    page.warn_of_lines_outside(&reader.body, &mut main[0].notes);
    // Listings that are printed together are for one machine, unless they show otherwise.
    reader.setting.hint = page.machine.or(Some(main[0].cut.notation.dialect).filter(|it| it.is_zx81()));
    let (mut all, mut main_index) = (Vec::new(), 0);
    for index in 0..page.blocks.len() {
        if index == page.longest {
            main_index = all.len();
            all.append(&mut main);
        } else if all.len() < MOST_PROGRAMS {
            all.extend(reader.programs_in(&page, index));
        } else {
            all.last_mut().into_iter().for_each(warn_of_limit);
        }
    }
    Sections { title: page.title, all, main: main_index }
}

fn warn_of_limit(last: &mut Section) {
    last.notes.warn(last.span.end, &format!("There are more than {MOST_PROGRAMS} programs, so some were left out."));
}

impl Reader {
    fn programs_in(&self, page: &Page, index: usize) -> Vec<Section> {
        let (block, surroundings) = (page.blocks[index].clone(), page.surroundings(index, self.text.chars.len()));
        let heading = page::heading_in(&self.body.chars[surroundings.start..block.start]);
        let whole = self.section(Place { lines: block.clone(), surroundings: surroundings.clone() }, self.setting);
        let is_single =
            whole.cut.directives.as_written || labels::are_used(&self.body.chars[block.clone()], Edition::Current);
        let starts = if is_single { Vec::new() } else { self.starts(&whole.cut.source) };
        if starts.is_empty() {
            return vec![Section { heading, ..whole }];
        }
        let hint = self.setting.hint.or(Some(whole.cut.notation.dialect).filter(|it| it.is_zx81()));
        let part = |number: usize| {
            let (from, to) = (number.checked_sub(1).map(|it| starts[it]), starts.get(number).copied());
            let within = |all: &Range<usize>| from.unwrap_or(all.start)..to.unwrap_or(all.end);
            let place = Place { lines: within(&block), surroundings: within(&surroundings) };
            let mut section = self.section(place, Setting { hint, ..self.setting });
            if let Some(first) = section.cut.source.first().filter(|_| number > 0) {
                section.notes.warn(first.offset, "The line numbers start again here, so this is another program.");
            }
            section
        };
        let mut parts: Vec<Section> = (0..=starts.len()).take(MOST_PROGRAMS).map(part).collect();
        parts.last_mut().filter(|_| starts.len() >= MOST_PROGRAMS).into_iter().for_each(warn_of_limit);
        parts
    }

    fn section(&self, Place { lines, surroundings }: Place, setting: Setting) -> Section {
        let mut notes = Notes::default();
        let own = Directives::read(&self.text.part(surroundings.start, surroundings.end), setting.edition, &mut notes);
        let directives = own.under(&self.common);
        let step = if directives.basin.is_some() { labels::BASIN_STEP } else { labels::ZMAKEBAS_STEP };
        let body = self.body.part(lines.start, lines.end);
        let body = labels::number_rows(&body, step, setting.edition, &mut notes).unwrap_or(body);
        let cut = cut(&body, directives, setting, &mut notes);
        let offset = |at: usize| self.text.offsets.get(at).copied().unwrap_or(self.length);
        Section { cut, notes, span: offset(lines.start)..offset(lines.end), heading: None }
    }

    fn index(&self, offset: usize) -> usize {
        self.text.offsets.partition_point(|&other| other < offset)
    }

    /// Where each program but the first begins, with the comments and the header above it.
    fn starts(&self, lines: &[SourceLine]) -> Vec<usize> {
        let between = |pair: &[SourceLine]| {
            let to = self.index(pair[1].offset);
            let from = to.min(self.index(pair[0].last_offset()));
            let text = &self.text.chars[from..to];
            // The first row is the end of a line, and the last may be the indent of the next.
            let rows: Vec<Row> = rows(text).into_iter().skip(1).filter(|row| row.end < text.len()).collect();
            let is_header = |&row: &Row| header::is_row(text, row) || opens_program(text, row);
            let is_comment = |row: &Row| text[row.first] == '#' && !trails_program(text, *row);
            let start = rows.iter().find(|row| is_header(row) || is_comment(row)).map_or(to, |row| from + row.start);
            (if rows.iter().any(is_header) { Gap::Header } else { Gap::Rows(rows.len()) }, start)
        };
        let (gaps, starts): (Vec<Gap>, Vec<usize>) =
            [(Gap::Rows(0), 0)].into_iter().chain(lines.windows(2).map(between)).unzip();
        let with_indent = |at: usize| at - self.text.chars[..at].iter().rev().take_while(|&&c| c == ' ').count();
        restarts::find(lines, &gaps).into_iter().map(|line| with_indent(starts[line])).collect()
    }
}
