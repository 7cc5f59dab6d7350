//! Gathers a command's arguments.

use super::*;
use tsplay_basic::{keyword, number_value};

/// In FLAGS: the last value was a number.
const IS_NUMBER: u8 = 0x40;
const MOST_ARGUMENTS: usize = 12;

impl Turn<'_> {
    /// Takes the top of the calculator's stack.
    pub(super) fn take_value(&mut self) -> Argument {
        let top = self.board.word(STKEND).wrapping_sub(5);
        self.board.set_word(STKEND, top);
        if self.board.byte(FLAGS) & IS_NUMBER != 0 {
            return Argument::Number(number_value(&self.bytes(top, 5), tsplay_basic::Dialect::Ts2068).round() as u16);
        }
        let (start, length) = (self.board.word(top.wrapping_add(1)), self.board.word(top.wrapping_add(3)));
        Argument::Text(DiskFile::name_of(&self.bytes(start, length.min(64).into())))
    }

    /// Gathers keywords and signs as far as the next value, which the ROM evaluates.
    pub(super) fn next_argument(&mut self) -> Done {
        loop {
            let text = self.text();
            let (at, first) = significant(&text).next().unwrap_or((0, ENTER));
            self.pass(at);
            let is_option = self.is_option(first) && !self.is_first_edition();
            let is_running = self.drive.state.verb != ONLY_CHECKING;
            let digits = bare_number(&text[at..]).filter(|_| is_running && !self.is_first_edition());
            let arguments = &mut self.drive.state.arguments;
            let follows_value = matches!(arguments.last(), Some(Argument::Text(_) | Argument::Number(_)));
            let is_array = arguments.contains(&Argument::Word(keyword::DATA));
            match first {
                b':' | ENTER if !is_running => return self.finish(),
                b':' | ENTER => return self.obey(),
                _ if arguments.len() > MOST_ARGUMENTS => return Err(Refusal::Unserved("so long a command".into())),
                _ if is_option || digits.is_some() => {}
                b',' | b';' | b'=' | b'#' | keyword::TO | keyword::DATA | keyword::LINE => {}
                keyword::CODE | keyword::SCREEN | keyword::ABS | keyword::VAL if follows_value => {}
                // Zebra's mark for a drive.
                b'd' | b'D' if follows_value => {}
                // The name of an array, and that of one of Oliger's settings.
                _ if is_array
                    || arguments.is_empty() && significant(&text).nth(1).is_some_and(|next| next.1 == b'=') => {}
                _ => return self.call(self.rom.evaluate, Awaited::Value),
            }
            arguments.push(digits.map_or(Argument::Word(first), |(number, _)| Argument::Number(number)));
            self.pass(digits.map_or(1, |(_, length)| length));
        }
    }

    /// Whether a letter or sign is one of the DOS's own, which BASIC would take for a variable.
    fn is_option(&self, code: u8) -> bool {
        use Argument::{Number, Text, Word};
        let is_letter = code.is_ascii_alphabetic();
        match (self.dos(), &self.drive.state.arguments[..]) {
            // The printer, as in LET /P=O.
            (Dos::OligerV1 | Dos::OligerV2, [Word(b'p' | b'P'), ..]) => true,
            // As in ERASE *"name"N, which asks no question.
            (Dos::Zebra, [.., Text(_) | Number(_) | Word(keyword::SCREEN)]) => is_letter,
            (Dos::Zebra, [.., Text(_), Word(b';')]) => is_letter && self.drive.state.verb == keyword::OPEN,
            _ => false,
        }
    }
}

/// The value and the length of digits that have no hidden form after them. Aerco's DOS leaves its numbers so, and the
/// ROM would take the hidden form of some later number in their place.
fn bare_number(text: &[u8]) -> Option<(u16, usize)> {
    let length = text.iter().position(|code| !code.is_ascii_digit()).filter(|&end| b",:\r".contains(&text[end]))?;
    Some((str::from_utf8(&text[..length]).ok()?.parse().ok()?, length))
}
