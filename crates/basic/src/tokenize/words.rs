//! Tells keywords from variables' names, by where a word stands and what follows it.

use super::joined::Joined;
use super::{Expect, NO_COLON, Source, Tokenizer};
use crate::charset::from_char;
use crate::escape::raw_code;
use crate::keyword::{self, Found};
use crate::number;
use crate::span::SpanKind;
use crate::text::{skip, skip_name, skip_spaces};

/// What can follow a keyword.
pub fn expectation(word: u8) -> Expect {
    use keyword::{DEF_FN, DIM, FN, FOR, LET, NEXT, ON_ERR, READ, THEN};
    match word {
        THEN | ON_ERR => Expect::Statement,
        LET | FOR | NEXT | DIM | READ | FN | DEF_FN => Expect::Target,
        _ if keyword::is_value(word) => Expect::Operator,
        _ => Expect::Operand,
    }
}

impl<const IN_EDITOR: bool> Tokenizer<'_, IN_EDITOR> {
    /// The keyword that starts here, unless these letters are a name.
    pub(super) fn keyword_here(&mut self) -> Option<Found> {
        let found = keyword::find(self.text, self.at)?;
        let word = found.word;
        let runs_on = found.runs_on(self.text);
        let known = keyword::encode(word, self.dialect).is_some();
        let is_keyword = match self.expect {
            _ if keyword::is_sign(word) => true,
            Expect::Statement if keyword::is_statement(word) => {
                let split = runs_on && found.capitals && known && keyword::takes_operand(word) && !IN_EDITOR;
                if split && word != keyword::REM {
                    self.warn("This keyword runs into the next word, and was split from it.");
                }
                !runs_on || split || (word == keyword::REM && found.capitals)
            }
            Expect::Statement if !IN_EDITOR => false,
            Expect::Target => false,
            Expect::Operator if keyword::joins_values(word) => true,
            _ if runs_on => word == keyword::THEN && keyword::find_whole(self.text, found.end).is_some(),
            Expect::AfterName if keyword::joins_values(word) => {
                // In `LET my to=1` it is the end of a name.
                let is_assigned = self.text.get(skip_spaces(self.text, found.end)) == Some(&'=');
                !is_assigned && (self.source != Source::EditorCautious || self.follows(found))
            }
            Expect::Operator if matches!(word, keyword::LINE | keyword::CODE | keyword::SCREEN | keyword::DATA) => true,
            Expect::AfterName => known && found.capitals && !IN_EDITOR && !self.dialect.is_zx81(),
            _ => self.is_operand_keyword(found),
        };
        (is_keyword && (known || word == keyword::POWER || !IN_EDITOR)).then_some(found)
    }

    /// Whether an operand, or the statement after THEN, follows a word.
    pub(super) fn follows(&self, found: Found) -> bool {
        let next = skip_spaces(self.text, found.end);
        let Some(&character) = self.text.get(next) else { return false };
        let word = match raw_code(character) {
            Some(code) => keyword::decode(code, self.dialect),
            None => keyword::find_whole(self.text, next).map(|found| found.word),
        };
        match word {
            Some(word) => !keyword::joins_values(word) && !keyword::is_sign(word),
            None => character.is_ascii_alphanumeric() || matches!(character, '.' | '"' | '(' | '\\' | '|' | '~'),
        }
    }

    /// Decides a word that stands where a value is due, as a function does and as a variable does.
    pub(super) fn is_operand_keyword(&self, found: Found) -> bool {
        let (text, word) = (self.text, found.word);
        if text[found.end - 1] == '$' {
            return true;
        }
        let name = &text[self.at..skip_name(text, self.at)];
        let assigned = self.source == Source::EditorCautious || self.notation.names.iter().any(|other| other == name);
        // Listers print keywords in capitals, so among capitals a word in small letters is likely to be a name.
        let doubtful = assigned || (!found.capitals && !self.small_statement);
        let known = keyword::encode(word, self.dialect).is_some();
        let digit_follows = text.get(found.end).is_some_and(char::is_ascii_digit);
        let next = text.get(skip_spaces(text, found.end));
        match word {
            keyword::RND | keyword::PI => !assigned && !digit_follows,
            keyword::FREE => !doubtful && !digit_follows && !self.dialect.is_zx81(),
            _ if keyword::is_statement(word) && !keyword::is_colour(word) => {
                known && found.capitals && !assigned && !digit_follows && !IN_EDITOR && !self.dialect.is_zx81()
            }
            _ if digit_follows => known && !doubtful && name[found.end - self.at..].iter().all(char::is_ascii_digit),
            _ if self.follows(found) => true,
            keyword::BIN => known && !doubtful,
            keyword::TO if next == Some(&')') => {
                !assigned && text[..self.at].iter().rfind(|&&c| c != ' ') == Some(&'(')
            }
            _ => known && !doubtful && matches!(next, Some('+' | '-')),
        }
    }

    /// Takes back the spaces that were only there to set off a keyword.
    pub(super) fn drop_spaces_before(&mut self) {
        let space = from_char(' ', self.dialect);
        let spaces = self.text[..self.at].iter().rev().take_while(|&&c| c == ' ').count();
        for _ in 0..spaces {
            self.out.bytes.pop_if(|byte| Some(*byte) == space);
        }
    }

    pub(super) fn keyword(&mut self, found: Found) {
        let word = found.word;
        self.mark(SpanKind::Keyword);
        if IN_EDITOR {
            self.drop_spaces_before();
        }
        if self.expect == Expect::Statement {
            self.small_statement = !found.capitals;
        } else if keyword::is_statement(word) && !keyword::is_colour(word) && word != keyword::DATA {
            self.warn(NO_COLON);
        }
        match keyword::encode(word, self.dialect) {
            Some(code) => self.out.bytes.push(code),
            None if word == keyword::POWER => self.out.bytes.push(b'^'),
            None => self.error(&format!("{}.", self.lacks(keyword::spelling(word, self.dialect)))),
        }
        self.at = found.end;
        if self.text.get(self.at) == Some(&' ') {
            self.mark(SpanKind::Text);
            self.at = if word == keyword::REM { self.at + 1 } else { skip_spaces(self.text, self.at) };
        }
        self.after_keyword(word);
    }

    pub(super) fn after_keyword(&mut self, word: u8) {
        self.expect = expectation(word);
        match word {
            keyword::REM => self.rem(),
            keyword::BIN => self.number(number::binary(self.text, self.at)),
            keyword::DEF_FN => self.in_parameters = true,
            keyword::VAL | keyword::VAL_STRING => self.after_val = true,
            keyword::IF => self.owed = Some(keyword::THEN),
            keyword::FOR => self.owed = Some(keyword::TO),
            _ if self.owed == Some(word) && self.brackets.is_empty() => self.owed = None,
            _ => {}
        }
    }

    pub(super) fn name(&mut self) {
        self.mark(SpanKind::Text);
        self.begin_value();
        let end = skip(self.text, self.at, char::is_ascii_alphanumeric);
        let joined = self.joined_keyword(end);
        self.copy_to(joined.map_or(end, |joined| joined.start));
        self.expect = Expect::AfterName;
        if let Some(Joined { found, is_certain, .. }) = joined {
            if !is_certain {
                let word = keyword::spelling(found.word, self.dialect);
                self.warn(&format!(
                    "This was read as {word}, though it could be part of a name. A space would settle it."
                ));
            }
            return self.keyword(found);
        }
        // FN keeps each argument in the DEF FN line itself, in room left after the parameter.
        if self.in_parameters && !self.brackets.is_empty() {
            self.hidden = Some([0; 5]);
        }
    }
}
