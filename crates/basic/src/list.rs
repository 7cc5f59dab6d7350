//! Program to text that compiles back to the same bytes.
//!
//! Each line is written plainly and read back. Where the reading differs, the first byte that went wrong is written
//! by number and the line is tried again, so a listing has only the escapes that it needs.

use super::bas2tap::{self, Guess};
use super::compile::{compile, detect_dialect};
use super::diagnostic::Notes;
use super::directives::{AS_WRITTEN, TEXT};
use super::edition::Edition;
use super::entry_points::saved_autostart;
use super::layout::{SourceLine, split};
use super::notation::Notation;
use super::number::Rounding;
use super::program::{Program, StoredLine, take_line};
use super::survey::Survey;
use super::text::{Text, hex};
use super::tokenize::{Source, tokenize};
use super::writer::{Purpose, Style, write_line};
use super::{Dialect, keyword, numerals};

/// After this many mendings a line is written by number throughout, which keeps the work linear.
const MOST_MENDINGS: usize = 100;
const BYTES_IN_A_ROW: usize = 48;

/// The program area as text. Given the same dialect, [`compile`] turns it back into the same bytes.
pub fn list(lines: &[u8], dialect: Dialect) -> String {
    write_lines(lines, dialect, true)
}

fn write_lines(lines: &[u8], dialect: Dialect, for_pages: bool) -> String {
    let mut rest = lines;
    let stored: Vec<StoredLine> = std::iter::from_fn(|| take_line(&mut rest, dialect)).collect();
    let rounding = best_rounding(&stored, dialect);
    let mut drafts: Vec<Draft> =
        stored.iter().map(|line| Draft::new(line, dialect, Style { rounding, for_pages })).collect();
    // A mended line can change how the whole listing is read, so go round until nothing changes.
    loop {
        let source: Vec<SourceLine> = drafts.iter().filter_map(Draft::as_read).collect();
        let notation = Survey::of(&source, dialect.is_zx81()).notation(dialect, rounding, Edition::Current);
        let mut mended = false;
        for (index, draft) in drafts.iter_mut().enumerate() {
            while draft.mend(&notation, if index == 0 { Source::FirstLine } else { Source::Listing }) {
                mended = true;
            }
        }
        if !mended {
            break;
        }
    }

    let text = join(&drafts, rest, dialect, rounding);
    if compile(&text, Some(dialect)).is_ok_and(|program| program.lines == lines) {
        return text;
    }
    // Lines are out of order or empty, or something in a string was taken for part of a page.
    let mut marked = String::new();
    directive(&mut marked, "lines", AS_WRITTEN);
    marked + &text
}

/// As [`list`], with comment rows for whatever [`compile`] could not otherwise work out: the machine, the name, the
/// autostart line and the variables.
pub fn list_program(program: &Program) -> String {
    with_directives(program, &list(&program.lines, program.dialect))
}

/// As [`list_program`], but kinder to someone who will edit it: runs of spaces are not escaped, and the arguments
/// that FN last left in each DEF FN are forgotten.
pub fn list_for_editing(program: &Program) -> String {
    let lines = without_arguments(&program.lines, program.dialect);
    with_directives(
        program,
        &if lines.is_empty() { String::new() } else { write_lines(&lines, program.dialect, false) },
    )
}

fn without_arguments(lines: &[u8], dialect: Dialect) -> Vec<u8> {
    let mut cleared = lines.to_vec();
    let mut rest = lines;
    while let Some(line) = take_line(&mut rest, dialect).filter(|_| !dialect.is_zx81()) {
        let end = lines.len() - rest.len() - 1;
        let body = &mut cleared[end - line.body.len()..end];
        let (mut at, mut quoted, mut in_parameters) = (0, false, false);
        while let Some(&byte) = body.get(at) {
            at += 1;
            match byte {
                b'"' => quoted = !quoted,
                _ if quoted => {}
                keyword::REM => break,
                keyword::DEF_FN | b')' => in_parameters = byte == keyword::DEF_FN,
                0x0E => {
                    body.iter_mut().skip(at).take(if in_parameters { 5 } else { 0 }).for_each(|byte| *byte = 0);
                    at += 5;
                }
                _ => {}
            }
        }
    }
    cleared
}

fn with_directives(program: &Program, listing: &str) -> String {
    let mut text = String::new();
    // The TS1000 is always named: a guess from spelling alone would come with a warning.
    if program.dialect != Dialect::Ts2068 || detect_dialect(listing) != program.dialect {
        directive(&mut text, "machine", program.dialect.name());
    }
    if let Some(name) = &program.name {
        directive(&mut text, "name", &name.chars().map(|c| if c < ' ' { '?' } else { c }).collect::<String>());
    }
    if program.autostart.is_some() || saved_autostart(&program.lines, program.dialect).is_some() {
        directive(&mut text, "autostart", &program.autostart.map_or("none".to_owned(), |line| line.to_string()));
    }
    text.push_str(listing);
    hex_rows(&mut text, "variables", &program.variables);
    text
}

fn directive(text: &mut String, key: &str, value: &str) {
    text.push_str(&format!("# {key}: {value}\n"));
}

fn hex_rows(text: &mut String, key: &str, bytes: &[u8]) {
    for row in bytes.chunks(BYTES_IN_A_ROW) {
        directive(text, key, &hex(row));
    }
}

fn join(drafts: &[Draft], rest: &[u8], dialect: Dialect, rounding: Rounding) -> String {
    let mut text = String::new();
    if rounding != Rounding::of(dialect) {
        directive(&mut text, "fractions", rounding.name());
    }
    let source: Vec<SourceLine> = drafts.iter().filter_map(Draft::as_read).collect();
    if !dialect.is_zx81() && bas2tap::guess(&source) != Guess::Text {
        directive(&mut text, "braces", TEXT);
    }
    for draft in drafts {
        if let Some(length) = draft.line.false_length {
            directive(&mut text, "length", &length.to_string());
        }
        text.push_str(&draft.text);
        text.push('\n');
    }
    hex_rows(&mut text, "bytes", rest);
    text
}

/// The arithmetic that leaves the fewest hidden numbers to be spelt out: a program is often typed on another machine.
fn best_rounding(lines: &[StoredLine], dialect: Dialect) -> Rounding {
    let length = |style| lines.iter().map(|line| Draft::new(line, dialect, style).text.len()).sum::<usize>();
    let own = Rounding::of(dialect);
    let own_first = [own].into_iter().chain(Rounding::ALL.into_iter().filter(|&other| other != own));
    own_first.min_by_key(|&rounding| length(Style { rounding, for_pages: false })).unwrap_or(own)
}

struct Draft<'a> {
    line: &'a StoredLine<'a>,
    dialect: Dialect,
    style: Style,
    /// Which bytes are written by number.
    flags: Vec<bool>,
    mendings: usize,
    text: String,
}

impl<'a> Draft<'a> {
    fn new(line: &'a StoredLine, dialect: Dialect, style: Style) -> Self {
        let mut draft =
            Self { line, dialect, style, flags: vec![false; line.body.len()], mendings: 0, text: String::new() };
        draft.write();
        draft
    }

    fn write(&mut self) {
        let mut text = self.line.number.to_string();
        if !self.line.body.is_empty() {
            text.push(' ');
        }
        write_line(self.line.body, self.dialect, Purpose::Exact(self.style, &self.flags), &mut |_, piece, _| {
            text.push_str(piece)
        });
        self.text = text;
    }

    /// The line as a compiler would cut it out, even from a flattened page.
    fn as_read(&self) -> Option<SourceLine> {
        let mut lines = Vec::new();
        split(
            &Text::new(&self.text),
            self.dialect.is_zx81(),
            true,
            Edition::Current,
            &mut lines,
            &mut Notes::default(),
        );
        lines.into_iter().next()
    }

    /// False if there was nothing to mend.
    fn mend(&mut self, notation: &Notation, source: Source) -> bool {
        let body = self.line.body;
        let Some(read) = self.as_read().filter(|_| self.mendings <= MOST_MENDINGS) else {
            return false;
        };
        let tokens = tokenize(
            &numerals::tidied(&read.body, self.dialect.is_zx81(), &mut Notes::default()).chars,
            notation,
            source,
        );
        let error = tokens.faults.iter().find(|fault| fault.is_error).map(|fault| fault.made);
        if tokens.bytes == body && error.is_none() {
            return false;
        }
        let agreed = body.iter().zip(&tokens.bytes).take_while(|(ours, theirs)| ours == theirs).count();
        let wrong = error.map_or(agreed, |made| made.min(agreed));
        self.mendings += 1;
        match self.flags.iter_mut().take(wrong + 1).rfind(|flag| !**flag) {
            Some(flag) if self.mendings <= MOST_MENDINGS => *flag = true,
            _ => {
                let keeps_rem = body.first() == Some(&keyword::REM) && !self.flags[0];
                self.flags[usize::from(keeps_rem)..].fill(true);
            }
        }
        self.write();
        true
    }
}
