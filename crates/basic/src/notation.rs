//! The conventions that a listing follows.

use super::number::Rounding;
use super::{Dialect, keyword};

/// Bounds the search for a name; real programs have one or two.
const MOST_NAMES: usize = 64;

/// How to read each line of a listing.
pub struct Notation {
    pub dialect: Dialect,
    pub rounding: Rounding,
    /// Variables that are spelt like keywords, in the case in which they are written.
    pub names: Vec<Vec<char>>,
    /// Each word of a name to which the listing gives a value.
    pub assigned: Vec<Vec<char>>,
    /// Whether a keyword is looked for inside a name.
    pub splits_names: bool,
    /// The TS1000 notation of ZXText2P, with `%` before an inverse character; otherwise that of zmakebas.
    pub percent: bool,
    /// In a TS1000 string or REM, a small letter is an inverse one.
    pub small_is_inverse: bool,
    /// There is no backslash anywhere, so `{16}` has lost one.
    pub stripped: bool,
    /// The program uses the address of its first line's REM.
    pub code_in_first_rem: bool,
}

impl Notation {
    pub fn plain(dialect: Dialect) -> Self {
        Self {
            dialect,
            rounding: Rounding::of(dialect),
            names: Vec::new(),
            assigned: Vec::new(),
            splits_names: true,
            percent: false,
            small_is_inverse: dialect.is_zx81(),
            stripped: false,
            code_in_first_rem: false,
        }
    }

    pub fn assigns(&self, word: &[char]) -> bool {
        has_word(&self.assigned, word)
    }

    pub fn add_name(names: &mut Vec<Vec<char>>, name: &[char]) {
        let like_keyword = keyword::find_whole(name, 0).is_some();
        if like_keyword && names.len() < MOST_NAMES && !names.iter().any(|other| other == name) {
            names.push(name.to_vec());
        }
    }
}

pub fn has_word(words: &[Vec<char>], word: &[char]) -> bool {
    words
        .iter()
        .any(|known| known.len() == word.len() && known.iter().zip(word).all(|(a, b)| a.eq_ignore_ascii_case(b)))
}
