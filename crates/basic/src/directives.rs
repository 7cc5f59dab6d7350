//! Comment rows such as `# machine: ts1000`, which carry what a listing has no place for.

use std::ops::Range;

use super::Dialect;
use super::basin::header::Header;
use super::diagnostic::Notes;
use super::edition::Edition;
use super::notation::Braces;
use super::number::Rounding;
use super::scan::{Row, rows};
use super::text::{Text, hex_byte, integer, skip, skip_spaces, trimmed_len};

pub const AS_WRITTEN: &str = "as written";
pub const TEXT: &str = "text";

#[derive(Default)]
pub struct Directives {
    pub machine: Option<Dialect>,
    pub name: Option<String>,
    /// The inner None is `# autostart: none`.
    pub autostart: Option<Option<u16>>,
    pub rounding: Option<Rounding>,
    pub braces: Option<Braces>,
    /// Each row is one line, and lines are neither sorted nor replaced.
    pub as_written: bool,
    /// The offset of each `# length:` row, and the false length that it gives to the next line.
    pub lengths: Vec<(usize, u16)>,
    /// What follows the last line in the program area.
    pub bytes: Vec<u8>,
    pub variables: Vec<u8>,
    /// BASin's own way to give the start and the variables.
    pub basin: Option<Header>,
}

/// The key of a directive, and where its value is.
fn parse(text: &[char], row: Row) -> Option<(String, Range<usize>)> {
    let chars = &text[..row.start + trimmed_len(&text[row.start..row.end])];
    let key = skip_spaces(chars, row.first + 1);
    let colon = skip(chars, key, char::is_ascii_lowercase);
    let is_directive = chars.get(row.first) == Some(&'#') && chars.get(colon) == Some(&':');
    is_directive.then(|| (chars[key..colon].iter().collect(), skip_spaces(chars, colon + 1)..chars.len()))
}

/// Whether a row is a directive that belongs at the top of a program.
pub fn opens_program(text: &[char], row: Row) -> bool {
    parse(text, row).is_some_and(|(key, _)| matches!(&key[..], "machine" | "name" | "autostart"))
}

/// Whether a row is a directive that belongs after the last line.
pub fn trails_program(text: &[char], row: Row) -> bool {
    parse(text, row).is_some_and(|(key, _)| matches!(&key[..], "bytes" | "variables"))
}

pub fn is_directive(text: &[char], row: Row) -> bool {
    parse(text, row).is_some()
}

impl Directives {
    pub fn read(text: &Text, edition: Edition, notes: &mut Notes) -> Self {
        let basin = edition.is_current().then(|| Header::read(text, notes)).flatten();
        let mut directives = Self { basin, ..Self::default() };
        for row in rows(&text.chars) {
            if let Some((key, value)) = parse(&text.chars, row).filter(|it| edition.is_current() || it.0 != "braces")
                && directives.set(&key, &text.chars[value.clone()], text.offset(row.first)).is_none()
            {
                notes
                    .warn(text.offset(value.start), &format!("This is not a value for \"{key}\", so it was left out."));
            }
        }
        directives
    }

    /// With whatever the top of the text says of the notation, where these say nothing.
    pub fn under(self, top: &Self) -> Self {
        let (machine, rounding) = (self.machine.or(top.machine), self.rounding.or(top.rounding));
        Self { machine, rounding, braces: self.braces.or(top.braces), ..self }
    }

    /// None if the key is known and the value is wrong. Any other comment is just a comment.
    fn set(&mut self, key: &str, value: &[char], offset: usize) -> Option<()> {
        let text: String = value.iter().collect();
        let number = || u16::try_from(integer(value, 0, 10).filter(|found| found.1 == value.len())?.0).ok();
        match key {
            "machine" => self.machine = Some(*Dialect::ALL.iter().find(|one| text.eq_ignore_ascii_case(one.name()))?),
            "name" => self.name = Some(text),
            "autostart" if text == "none" => self.autostart = Some(None),
            "autostart" => self.autostart = Some(Some(number().filter(|&line| line < 0x8000)?)),
            "fractions" => self.rounding = Some(*Rounding::ALL.iter().find(|one| one.name() == text)?),
            "braces" if text == TEXT => self.braces = Some(Braces::Text),
            "braces" => self.braces = (text == "bas2tap").then_some(Some(Braces::Bas2tap))?,
            "lines" => self.as_written = (text == AS_WRITTEN).then_some(true)?,
            "length" => self.lengths.push((offset, number()?)),
            "bytes" | "variables" => {
                let bytes: Option<Vec<u8>> = (0..value.len()).step_by(2).map(|at| hex_byte(value, at)).collect();
                if key == "bytes" { &mut self.bytes } else { &mut self.variables }.extend_from_slice(&bytes?);
            }
            _ => {}
        }
        Some(())
    }
}
