//! What can only be told from a listing as a whole: its machine, its notation and its variables' names.

use super::edition::Edition;
use super::keyword::{self, Found};
use super::layout::SourceLine;
use super::notation::{Braces, Notation, has_word};
use super::number::Rounding;
use super::scan::{Scanner, Zone};
use super::text::{has_at, hex_byte, integer, skip, skip_name, skip_spaces};
use super::{Dialect, basin};

/// Bounds the search for a name.
const MOST_ASSIGNED: usize = 512;

/// Evidence gathered from the lines.
#[derive(Default)]
pub struct Survey {
    only_2068: usize,
    only_zx81: usize,
    /// Where GOTO or GOSUB is first spelt as the TS1000 lists it.
    joined_go: Option<usize>,
    /// Small letters, or signs that the TS1000 lacks. Its notations use some, so this settles little.
    wider_text: bool,
    small_keywords: bool,
    percent: bool,
    zmakebas_greys: bool,
    backslash: bool,
    basin_escapes: bool,
    /// There is a `\C9`, which zmakebas would write `c9`, or a REM of nothing but such pairs.
    hex_bytes: bool,
    /// There is a number in braces that a lister would have had reason to escape.
    codes_in_braces: bool,
    first_rem_address: bool,
    /// Where the program first defines a UDG, if it shows no sign of having any in its text.
    defines_udg: Option<usize>,
    shows_udg: bool,
    assigned: Vec<Vec<char>>,
    names: Vec<Vec<char>>,
}

impl Survey {
    pub fn of(lines: &[SourceLine], zx81: bool) -> Self {
        let mut survey = Self::default();
        for line in lines {
            let text = &line.body.chars[..];
            let mut scanner = Scanner { zone: Zone::Start, zx81 };
            let (mut at, mut statement) = (0, 0);
            while at < text.len() {
                let zone = scanner.zone;
                let (next, found) = scanner.step(text, at);
                survey.character(text, at, zone);
                if let Some(found) = found {
                    statement = found.word;
                    survey.statement(text, at, found, line.body.offset(at));
                }
                if found.is_some() || (zone == Zone::Code && matches!(text[at], ',' | ';')) {
                    survey.assignment(text, skip_spaces(text, next), statement, found.is_some());
                }
                at = next;
            }
        }
        survey
    }

    fn character(&mut self, text: &[char], at: usize, zone: Zone) {
        let in_code = matches!(zone, Zone::Start | Zone::Code);
        let after = |distance: usize| text.get(at + distance).copied().unwrap_or('\0');
        match text[at] {
            ':' | '\'' | '#' if in_code => self.only_2068 += 1,
            'a'..='z' | '!' | '\'' | '&' | '@' | '_' | '^' | '©' => self.wider_text = true,
            '*' if in_code && after(1) == '*' => self.only_zx81 += 1,
            '%' | '#' | '~' => {
                self.percent = true;
                self.wider_text |= at > 0 && text[at - 1].is_ascii_digit() && matches!(after(1), ' ' | '"');
                self.only_zx81 +=
                    usize::from(after(0) == '%' && after(1).is_ascii_uppercase() && matches!(after(2), '%' | '"'));
            }
            '[' => self.shows_udg |= has_at(text, at, "[UDG-"),
            '{' => {
                let code = integer(text, at + 1, 10).filter(|found| has_at(text, found.1, "}"));
                self.codes_in_braces |= code.is_some_and(|(code, end)| {
                    zone != Zone::String || matches!(code, 6..=32 | 127..=255) || has_at(text, end, "}{")
                });
            }
            '\\' => {
                self.backslash = true;
                self.basin_escapes |= after(1) != '`' && basin::escape::read(text, at).is_some();
                self.hex_bytes |= after(1).is_ascii_uppercase() && hex_byte(text, at + 1).is_some();
                let hex_run = hex_byte(text, at + 1).is_some() && after(3) == '\\' && after(1).is_ascii_digit();
                let percent =
                    hex_run || (after(1) == after(2) && matches!(after(1), '#' | ',' | '~' | '@' | ';' | '!'));
                let zmakebas = matches!(after(1), '!' | '|') && matches!(after(2), ':' | '.' | '\'');
                self.percent |= percent;
                self.zmakebas_greys |= zmakebas;
                self.only_zx81 += usize::from(percent || zmakebas);
            }
            '1' | '2' if in_code && at > 0 && !text[at - 1].is_ascii_digit() => {
                self.first_rem_address |= matches!(integer(text, at, 10), Some((16514 | 23760 | 26715, _)));
            }
            _ => {}
        }
    }

    fn statement(&mut self, text: &[char], at: usize, found: Found, offset: usize) {
        let length = found.end - at;
        self.small_keywords |= !found.capitals;
        match found.word {
            keyword::REM => {
                let is_byte = |group: &[char]| group[0] == '\\' && hex_byte(group, 1).is_some();
                let rest = &text[skip_spaces(text, found.end)..];
                self.hex_bytes |= !rest.is_empty() && rest.chunks(3).all(is_byte);
            }
            keyword::GO_TO | keyword::GO_SUB if text[at + 2] == ' ' => self.only_2068 += 1,
            keyword::GO_TO | keyword::GO_SUB => self.joined_go = self.joined_go.or(Some(offset)),
            keyword::RANDOMIZE if length == "RAND".len() => self.only_zx81 += 1,
            keyword::RANDOMIZE => self.only_2068 += 1,
            keyword::POKE if keyword::matches(text, found.end, " USR \"").is_some() => {
                self.defines_udg = self.defines_udg.or(Some(offset));
                self.only_2068 += 1;
            }
            _ if found.runs_on(text) => {}
            word if keyword::encode(word, Dialect::Ts1000).is_none() => self.only_2068 += 1,
            word if keyword::encode(word, Dialect::Ts2068).is_none() => self.only_zx81 += 1,
            _ => {}
        }
    }

    fn assignment(&mut self, text: &[char], at: usize, statement: u8, first: bool) {
        let end = skip_name(text, at);
        let assigned = match (statement, text.get(skip_spaces(text, end))) {
            (keyword::LET, Some('=')) => first,
            (keyword::INPUT | keyword::READ, None | Some(':')) | (keyword::READ, Some(',')) => true,
            _ => false,
        };
        if assigned {
            Notation::add_name(&mut self.names, &text[at..end]);
        }
        if matches!(statement, keyword::INPUT | keyword::READ)
            || first && matches!(statement, keyword::LET | keyword::FOR | keyword::DIM)
        {
            let name = &text[at..skip(text, at, |&character| character.is_ascii_alphanumeric() || character == ' ')];
            for word in name.split(|&character| character == ' ').filter(|word| !word.is_empty()) {
                if self.assigned.len() < MOST_ASSIGNED && !has_word(&self.assigned, word) {
                    self.assigned.push(word.to_vec());
                }
            }
        }
    }

    /// The machine, and where the evidence is if it is only a spelling. `hint` is what the page says.
    pub fn dialect(&self, hint: Option<Dialect>) -> (Dialect, Option<usize>) {
        let (for_2068, for_zx81) = (self.only_2068, self.only_zx81);
        match hint {
            Some(hint) if hint.is_zx81() && (for_zx81 > 0 || for_2068 == 0) => (hint, None),
            Some(hint) if !hint.is_zx81() && (for_2068 > 0 || for_zx81 == 0) => (hint, None),
            _ if for_zx81 > for_2068 => (Dialect::Ts1000, None),
            _ if for_2068 == 0 && !self.wider_text && self.joined_go.is_some() => (Dialect::Ts1000, self.joined_go),
            _ => (Dialect::Ts2068, None),
        }
    }

    /// Where the program defines UDGs that its text never uses: the sign of stripped backslashes.
    pub fn lost_udgs(&self) -> Option<usize> {
        self.defines_udg.filter(|_| !self.backslash && !self.shows_udg)
    }

    pub fn has_basin_escapes(&self) -> bool {
        self.basin_escapes
    }

    pub fn notation(self, dialect: Dialect, rounding: Rounding, edition: Edition) -> Notation {
        let is_stripped = !self.backslash && (self.codes_in_braces || dialect.is_zx81() || !edition.is_current());
        let percent = self.percent && !self.zmakebas_greys;
        Notation {
            rounding,
            names: self.names,
            assigned: self.assigned,
            edition,
            percent,
            small_is_inverse: dialect.is_zx81() && !percent && (self.zmakebas_greys || !self.small_keywords),
            hex_bytes: self.hex_bytes && edition.is_current(),
            braces: if is_stripped { Braces::Stripped } else { Braces::Text },
            code_in_first_rem: self.first_rem_address,
            ..Notation::plain(dialect)
        }
    }
}
