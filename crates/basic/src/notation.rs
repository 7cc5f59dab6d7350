//! The conventions that a listing follows.

use super::edition::Edition;
use super::escape::{self, Escape};
use super::number::Rounding;
use super::{Dialect, keyword};

/// Bounds the search for a name; real programs have one or two.
const MOST_NAMES: usize = 64;

/// What braces with no backslash before them are, in a string or a REM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Braces {
    Text,
    /// There is no backslash anywhere, so `{16}` has lost one.
    Stripped,
    /// The sequences of bas2tap, to which a backslash is only text.
    Bas2tap,
}

/// How to read each line of a listing.
#[derive(Clone)]
pub struct Notation {
    pub dialect: Dialect,
    pub rounding: Rounding,
    /// Variables that are spelt like keywords, in the case in which they are written.
    pub names: Vec<Vec<char>>,
    /// Each word of a name to which the listing gives a value.
    pub assigned: Vec<Vec<char>>,
    pub edition: Edition,
    /// Reads the escape at an index. It is handed in, so that a build with only the ROM's editor links no other.
    pub read_escape: fn(&[char], usize, &Self) -> Option<Escape>,
    /// The TS1000 notation of ZXText2P, with `%` before an inverse character; otherwise that of zmakebas.
    pub percent: bool,
    /// In a TS1000 string or REM, a small letter is an inverse one.
    pub small_is_inverse: bool,
    /// On a TS1000, `\3E` is a byte and not an inverse 3 and an E.
    pub hex_bytes: bool,
    pub braces: Braces,
    /// The tool that wrote it spells out no keyword in a REM.
    pub rems_are_text: bool,
    /// The program uses the address of its first line's REM.
    pub code_in_first_rem: bool,
}

impl Notation {
    pub fn plain(dialect: Dialect) -> Self {
        Self { read_escape: escape::read, ..Self::of_editor(dialect) }
    }

    pub fn of_editor(dialect: Dialect) -> Self {
        Self {
            dialect,
            rounding: Rounding::of(dialect),
            names: Vec::new(),
            assigned: Vec::new(),
            edition: Edition::Current,
            read_escape: escape::read_raw,
            percent: false,
            small_is_inverse: dialect.is_zx81(),
            hex_bytes: false,
            braces: Braces::Text,
            rems_are_text: false,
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
