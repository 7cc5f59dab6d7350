//! Strings and REMs, in which text is mostly just text.

use super::{BAD_ESCAPE, Expect, Fault, NO_QUOTE, Source, Tokenizer};
use crate::charset::{INVERSE, QUOTE_IMAGE, from_char};
use crate::keyword;
use crate::span::SpanKind;
use crate::text::{has_at, hex_byte, skip_spaces};

impl<const IN_EDITOR: bool> Tokenizer<'_, IN_EDITOR> {
    /// `evaluated` is for the argument of VAL, which the ROM can only read if its keywords are tokens.
    pub(super) fn string(&mut self, evaluated: bool) {
        let (open, made) = (self.at, self.out.bytes.len());
        self.mark(SpanKind::String);
        self.copy_to(open + 1);
        self.expect = Expect::Operator;
        while self.at < self.text.len() {
            if self.text[self.at] != '"' {
                if !(evaluated && self.evaluated_keyword()) {
                    self.character(SpanKind::String);
                }
                continue;
            }
            self.mark(SpanKind::String);
            if !has_at(self.text, self.at + 1, "\"") {
                return self.copy_to(self.at + 1);
            } else if self.dialect.is_zx81() {
                self.out.bytes.push(QUOTE_IMAGE);
                self.at += 2;
            } else {
                self.copy_to(self.at + 2);
            }
        }
        let message = NO_QUOTE.to_owned();
        self.out.faults.push(Fault { is_error: true, at: open, made, message });
    }

    fn evaluated_keyword(&mut self) -> bool {
        let in_word = self.text[self.at - 1].is_ascii_alphabetic();
        let found = keyword::find_whole(self.text, self.at).filter(|found| {
            let word = found.word;
            let fits = keyword::is_sign(word) || (!in_word && self.is_operand_keyword(*found));
            fits && !keyword::is_statement(word) && self.source != Source::EditorCautious
        });
        let Some((code, found)) = found.and_then(|found| Some((keyword::encode(found.word, self.dialect)?, found)))
        else {
            return false;
        };
        self.mark(SpanKind::String);
        self.drop_spaces_before();
        self.out.bytes.push(code);
        self.at = skip_spaces(self.text, found.end);
        true
    }

    pub(super) fn rem(&mut self) {
        if IN_EDITOR {
            while self.at < self.text.len() {
                self.character(SpanKind::Comment);
            }
            return;
        }
        if self.dialect.is_zx81() && self.hex_dump() {
            return;
        }
        // A comment may have its spaces escaped, and still be a comment.
        let is_code = |at| has_at(self.text, at, "\\{") && !has_at(self.text, at, "\\{32}");
        let holds_bytes = (self.at..self.text.len()).any(is_code)
            || (self.source == Source::FirstLine && self.notation.code_in_first_rem);
        while self.at < self.text.len() {
            if !(holds_bytes && !self.notation.rems_are_text && self.listed_keyword()) {
                self.character(SpanKind::Comment);
            }
        }
    }

    /// A whole REM written as `2Ah 0Ch`.
    fn hex_dump(&mut self) -> bool {
        let byte = |group: &[char]| hex_byte(group, 0).filter(|_| matches!(group[2..], ['h'] | ['h', ' ']));
        let Some(bytes) = self.text[self.at..].chunks(4).map(byte).collect::<Option<Vec<u8>>>() else { return false };
        self.mark(SpanKind::Escape);
        self.out.bytes.extend_from_slice(&bytes);
        self.at = self.text.len();
        true
    }

    /// In machine code, a keyword with the spaces that a lister gives it stands for one byte.
    fn listed_keyword(&mut self) -> bool {
        let spaced = self.text[self.at] == ' ';
        let start = self.at + usize::from(spaced);
        let Some(found) = keyword::find(self.text, start).filter(|found| found.capitals) else { return false };
        let word = found.word;
        let trailing = keyword::space_after(word) && found.end < self.text.len();
        let leading = keyword::joins_values(word)
            || word == keyword::LINE
            || (self.dialect.is_zx81() && keyword::is_statement(word));
        let fits = has_at(self.text, start, keyword::spelling(word, self.dialect))
            && (!trailing || self.text[found.end] == ' ')
            && (leading || !spaced)
            && word != keyword::POWER;
        let Some(code) = keyword::encode(word, self.dialect).filter(|_| fits) else { return false };
        self.mark(SpanKind::Comment);
        self.warn("This REM seems to hold code or data, so its keywords were read as single bytes.");
        self.out.bytes.push(code);
        self.at = found.end + usize::from(trailing);
        true
    }

    fn character(&mut self, kind: SpanKind) {
        if let Some(escape) = self.escape() {
            self.pass_escape(&escape);
            return self.out.bytes.extend_from_slice(&escape.bytes);
        }
        self.mark(kind);
        let character = self.text[self.at];
        if character == '\\' && !IN_EDITOR {
            if has_at(self.text, self.at + 1, "{") {
                self.error(BAD_ESCAPE);
            } else {
                self.warn("This backslash starts no escape, so it was taken as itself.");
            }
        }
        let mut code = from_char(character, self.dialect).unwrap_or_else(|| {
            self.warn(&format!("{}, so a question mark stands for it.", self.lacks_character(character)));
            if self.dialect.is_zx81() { 0x0F } else { b'?' }
        });
        if character.is_ascii_lowercase() && self.notation.small_is_inverse && !IN_EDITOR {
            self.warn("Small letters were read as inverse ones, as zmakebas writes them.");
            code |= INVERSE;
        }
        self.out.bytes.push(code);
        self.at += 1;
    }
}
