//! The keywords and names that a misspelt word may have been meant for.

use tsplay_basic::{Dialect, keyword};

use crate::slips::{Cost, Costs, LOST, OTHER, SWAPPED};

pub struct Word {
    pub spelling: String,
    /// None for a name.
    pub keyword: Option<u8>,
    /// A bit for each letter that it has, to rule most words out at once.
    letters: u32,
}

pub struct Words {
    pub costs: Costs,
    all: Vec<Word>,
}

/// Bounds the search for a word. Few programs have a tenth as many.
const MOST_WORDS: usize = 1000;

fn letters(word: impl Iterator<Item = char>) -> u32 {
    word.filter(char::is_ascii_alphabetic).fold(0, |all, letter| all | 1 << (letter as u32 % 32))
}

impl Words {
    pub fn new(dialect: Dialect) -> Self {
        let mut words = Self { costs: Costs::new(), all: Vec::new() };
        for word in (0..=255).filter_map(|byte| keyword::decode(byte, dialect)).filter(|&it| !keyword::is_sign(it)) {
            words.push(keyword::spelling(word, dialect), Some(word));
        }
        // A listing may spell these as the other machine does.
        for word in [keyword::GO_TO, keyword::GO_SUB] {
            let other = if dialect.is_zx81() { Dialect::Ts2068 } else { Dialect::Ts1000 };
            words.push(keyword::spelling(word, other), Some(word));
        }
        words
    }

    fn push(&mut self, spelling: &str, keyword: Option<u8>) {
        self.all.push(Word { spelling: spelling.to_owned(), keyword, letters: letters(spelling.chars()) });
    }

    pub fn add_name(&mut self, spelling: &str) {
        if self.all.len() < MOST_WORDS && spelling.is_ascii() {
            self.push(spelling, None);
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().filter(|word| word.keyword.is_none()).map(|word| &word.spelling[..])
    }

    /// Those that one slip, or a few likely ones, would turn into `seen`. Any that cost more than `limit` may be left out.
    pub fn near<'a>(&'a self, seen: &'a [char], limit: Cost) -> impl Iterator<Item = (&'a Word, Cost)> {
        let has = letters(seen.iter().copied());
        self.all.iter().filter_map(move |word| {
            let length = word.spelling.len();
            let (slips, most) = if length < 5 { (1, OTHER) } else { (2, SWAPPED + LOST + 10) };
            let may_lose = limit >= LOST || word.keyword.is_some();
            let is_like = (may_lose || length <= seen.len())
                && length.abs_diff(seen.len()) <= slips
                && (word.letters & !has).count_ones() <= 2
                && (has & !word.letters).count_ones() <= 2
                && (word.letters & has != 0 || length <= 2 && word.keyword.is_none());
            Some((word, is_like.then(|| self.costs.distance(seen, &word.spelling)).filter(|&cost| cost <= most)?))
        })
    }

    /// Whether some text begins with what may be a statement's keyword, misspelt.
    pub fn may_start_statement(&self, text: &[char]) -> bool {
        let ends = (1..=text.len().min(12)).filter(|&end| text.get(end).is_none_or(|c| !c.is_alphanumeric()));
        ends.take(2).any(|end| {
            self.near(&text[..end], Cost::MAX).any(|(word, _)| word.keyword.is_some_and(keyword::is_statement))
        })
    }
}
