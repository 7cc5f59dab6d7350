//! The statements for tape, and those that disk systems add.

use tsplay_basic::keyword::*;

use super::expression::{NO_BRACKET, NO_COMMA};
use super::{Event, Kind, Name, Parse, Parser, Shape, Type};

impl Parser<'_> {
    /// SAVE, LOAD, VERIFY or MERGE, from after the keyword, which is at `start`.
    pub(super) fn tape(&mut self, word: u8, start: usize) -> Parse {
        self.typed(Type::String, 0)?;
        // The TS1000 takes no notice of what follows the name.
        if self.dialect.is_zx81() {
            self.text.finish();
        }
        match self.text.code {
            _ if word == MERGE => self.note(start, Event::Meddle(MERGE)),
            LINE if word == SAVE => {
                self.text.advance();
                self.jump(LINE)?;
            }
            SCREEN => self.text.advance(),
            CODE => {
                self.text.advance();
                if word == SAVE || !self.text.at_statement_end() {
                    self.number()?;
                    if word == SAVE || !self.text.at_statement_end() {
                        self.expect(b',', NO_COMMA)?;
                        self.number()?;
                    }
                }
            }
            DATA => {
                self.text.advance();
                let at = self.text.at;
                let name = Name::new(Kind::Array, [self.letter("An array's name must be one letter.")?]);
                let kinds: &[Kind] =
                    if self.text.take(b'$') { &[Kind::String, Kind::StringArray] } else { &[Kind::Array] };
                for name in kinds.iter().map(|&kind| name.as_kind(kind)) {
                    self.note(
                        at,
                        if word == LOAD { Event::Give(name, Shape::default()) } else { Event::Mention(name, false) },
                    );
                }
                self.expect(b'(', NO_BRACKET)?;
                self.expect(b')', "A closing bracket is needed here.")?;
            }
            _ if word == LOAD => self.note(start, Event::Leave(LOAD)),
            _ => {}
        }
        Ok(())
    }

    /// Whether this statement's syntax is up to a disk system or Interface 1. Each takes over what the ROM refuses.
    pub(super) fn is_extension(&self) -> bool {
        !self.dialect.is_zx81()
            && match (self.text.code, self.text.second()) {
                (CAT..=CLOSE, _) | (ATTR, b'*') | (CLS | CLEAR, b'#') => true,
                (LOAD | SAVE | MERGE | VERIFY, sign) => matches!(sign, b'*' | b'/' | b'!' | b'@' | b'#' | b'%'),
                (word, b'*' | b'/') => is_statement(word),
                _ => false,
            }
    }

    pub(super) fn extension(&mut self) -> Parse {
        let (word, start) = (self.text.code, self.text.at);
        self.pass_over();
        self.note(start, Event::Extension);
        match word {
            FOR => self.note(start, Event::Give(Name::new(Kind::Loop, []), Shape::default())),
            // Aerco's CAT loads arrays, whose names are within its string.
            MERGE | CAT => self.note(start, Event::Meddle(MERGE)),
            _ => {}
        }
        Ok(())
    }
}
