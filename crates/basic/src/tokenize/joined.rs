//! Finds a keyword that was typed against a name, as in `IF A=BTHEN`.

use super::{Expect, Tokenizer};
use crate::keyword::{self, Found};
use crate::text::{LONGEST_NAME, skip, skip_spaces};

/// A keyword among the letters of what looks like one name.
#[derive(Clone, Copy)]
pub(super) struct Joined {
    pub start: usize,
    pub found: Found,
    /// The statement could not be read in any other way.
    pub is_certain: bool,
}

impl<const IN_EDITOR: bool> Tokenizer<'_, IN_EDITOR> {
    /// Looks in the word that starts here and ends at `end`.
    pub(super) fn joined_keyword(&self, end: usize) -> Option<Joined> {
        if !self.notation.edition.is_current() || self.expect == Expect::Target || end - self.at > LONGEST_NAME {
            return None;
        }
        let mut inside = (self.at..end).filter_map(|start| Some((start, keyword::find(self.text, start)?)));
        inside.find_map(|(start, found)| {
            let is_certain = match found.word {
                _ if found.end > end || keyword::encode(found.word, self.dialect).is_none() => None,
                word if keyword::joins_values(word) && start == self.at && self.expect != Expect::AfterName => None,
                keyword::THEN if self.owed == Some(keyword::THEN) => self.starts_statement(found.end).then_some(true),
                keyword::TO if self.owed == Some(keyword::TO) && self.brackets.is_empty() => self.is_the_to(start),
                _ => self.parts_known_names(start, found, end).then_some(false),
            }?;
            Some(Joined { start, found, is_certain })
        })
    }

    fn starts_statement(&self, at: usize) -> bool {
        keyword::find(self.text, skip_spaces(self.text, at)).is_some_and(|found| keyword::is_statement(found.word))
    }

    /// Whether the letters at `start` are the likeliest TO of this FOR, and if so, whether they are the only one.
    fn is_the_to(&self, start: usize) -> Option<bool> {
        let text = self.text;
        let end = skip(text, self.at, |&character| character != ':').min(self.at + 4 * LONGEST_NAME);
        let places = (self.at..end).filter_map(|at| Some((at, keyword::find(text, at)?)));
        let likelihood = |(at, found): (usize, Found)| {
            let word_start =
                text[..at].iter().rposition(|character| !character.is_ascii_alphanumeric()).map_or(0, |at| at + 1);
            let is_apart = !text[word_start..at].iter().any(char::is_ascii_alphabetic);
            let ends_word = !found.runs_on(text);
            (found.word == keyword::TO && self.follows(found)).then(|| {
                (is_apart && ends_word, ends_word, self.notation.assigns(&text[word_start..at]), found.capitals, at)
            })
        };
        let candidates: Vec<_> = places.filter_map(likelihood).collect();
        (candidates.iter().max()?.4 == start).then_some(candidates.len() == 1)
    }

    /// Whether the word is no variable of the listing, but what stands on each side of the keyword is.
    fn parts_known_names(&self, start: usize, found: Found, end: usize) -> bool {
        let (text, notation, word) = (self.text, self.notation, found.word);
        let (before, after) = (&text[self.at..start], &text[found.end..end]);
        let fits_before = match keyword::joins_values(word) {
            true => before.is_empty() || notation.assigns(before),
            false => before.is_empty() && self.expect == Expect::Operand && keyword::is_function(word),
        };
        let fits_after = match after {
            [] => !before.is_empty() && text.get(end) == Some(&' ') && self.follows(found),
            [first, ..] if first.is_ascii_digit() => !before.is_empty() && after.iter().all(char::is_ascii_digit),
            _ => notation.assigns(after),
        };
        fits_before && fits_after && !notation.assigns(&text[self.at..end])
    }
}
