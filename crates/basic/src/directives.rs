//! Comment rows such as `# machine: ts1000`, which carry what a listing has no place for.

use super::Dialect;
use super::diagnostic::Notes;
use super::number::Rounding;
use super::scan::rows;
use super::text::{Text, hex_byte, integer, skip, skip_spaces, trimmed_len};

pub const AS_WRITTEN: &str = "as written";

#[derive(Default)]
pub struct Directives {
    pub machine: Option<Dialect>,
    pub name: Option<String>,
    /// The inner None is `# autostart: none`.
    pub autostart: Option<Option<u16>>,
    pub rounding: Option<Rounding>,
    /// Each row is one line, and lines are neither sorted nor replaced.
    pub as_written: bool,
    /// The offset of each `# length:` row, and the false length that it gives to the next line.
    pub lengths: Vec<(usize, u16)>,
    /// What follows the last line in the program area.
    pub bytes: Vec<u8>,
    pub variables: Vec<u8>,
}

impl Directives {
    pub fn read(text: &Text, notes: &mut Notes) -> Self {
        let mut directives = Self::default();
        for row in rows(&text.chars) {
            let chars = &text.chars[..row.start + trimmed_len(&text.chars[row.start..row.end])];
            let key = skip_spaces(chars, row.first + 1);
            let colon = skip(chars, key, char::is_ascii_lowercase);
            if chars.get(row.first) == Some(&'#') && chars.get(colon) == Some(&':') {
                let key: String = chars[key..colon].iter().collect();
                let value = skip_spaces(chars, colon + 1);
                if directives.set(&key, &chars[value..], text.offset(row.first)).is_none() {
                    notes.warn(text.offset(value), &format!("This is not a value for \"{key}\", so it was left out."));
                }
            }
        }
        directives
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
