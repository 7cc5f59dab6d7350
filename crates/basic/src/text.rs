//! Text as people save it, with the characters that word processors put in, and small helpers for reading it.

/// Several times what 64K of escapes would take. Nothing past it is read, since reading takes much more memory.
pub const LONGEST_TEXT: usize = 2 << 20;
pub const TOO_LONG: &str = "The text is longer than the limit of 2 MB for a listing.";

/// How far a name is followed in search of what it is. With no bound, one endless word would take quadratic time.
pub const LONGEST_NAME: usize = 128;

/// One character for each family of look-alikes. Curly double quotes all become `“`, since within straight ones
/// they are part of the string.
pub fn plain_form(character: char) -> char {
    match character {
        '\t' | '\x0B' | '\x0C' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => ' ',
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '“'..='‟' | '″' => '“',
        '‘'..='‛' | '′' | '´' => '\'',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '×' => '*',
        '÷' => '/',
        other => other,
    }
}

/// What stands for a character that takes several plain ones, or none.
pub fn spelt_out(character: char) -> Option<&'static str> {
    match character {
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => Some(""),
        '…' => Some("..."),
        '≤' => Some("<="),
        '≥' => Some(">="),
        '≠' => Some("<>"),
        'π' => Some("PI"),
        _ => None,
    }
}

/// Characters in their plain forms, each with its byte offset in the text as given.
#[derive(Clone, Default)]
pub struct Text {
    pub chars: Vec<char>,
    pub offsets: Vec<usize>,
}

impl Text {
    pub fn new(given: &str) -> Self {
        let mut text = Self::default();
        let mut after_return = false;
        for (offset, character) in given.char_indices().take(LONGEST_TEXT) {
            match spelt_out(character) {
                _ if character == '\n' && after_return => {}
                Some(characters) => text.push_str(characters, offset),
                None => text.push(plain_form(character), offset),
            }
            after_return = character == '\r';
        }
        text
    }

    pub fn push(&mut self, character: char, offset: usize) {
        self.chars.push(character);
        self.offsets.push(offset);
    }

    /// Adds characters that all stand for the one place.
    pub fn push_str(&mut self, characters: &str, offset: usize) {
        characters.chars().for_each(|character| self.push(character, offset));
    }

    pub fn append(&mut self, other: &Self, from: usize, to: usize) {
        self.chars.extend_from_slice(&other.chars[from..to]);
        self.offsets.extend_from_slice(&other.offsets[from..to]);
    }

    pub fn part(&self, from: usize, to: usize) -> Self {
        let mut part = Self::default();
        part.append(self, from, to);
        part
    }

    /// The offset of a character; past the end, that of the last.
    pub fn offset(&self, index: usize) -> usize {
        self.offsets.get(index).or(self.offsets.last()).copied().unwrap_or(0)
    }
}

/// The index of the first character from `at` on that fails the test, or the length.
pub fn skip(text: &[char], mut at: usize, test: fn(&char) -> bool) -> usize {
    while text.get(at).is_some_and(test) {
        at += 1;
    }
    at
}

pub fn skip_spaces(text: &[char], at: usize) -> usize {
    skip(text, at, |&c| c == ' ')
}

/// The index past some letters and digits, or past [`LONGEST_NAME`] of them.
pub fn skip_name(text: &[char], at: usize) -> usize {
    skip(&text[..text.len().min(at + LONGEST_NAME)], at, char::is_ascii_alphanumeric)
}

/// The length without trailing spaces.
pub fn trimmed_len(text: &[char]) -> usize {
    text.iter().rposition(|&c| c != ' ').map_or(0, |last| last + 1)
}

/// Whether some ASCII text stands at `at`, in just that case.
pub fn has_at(text: &[char], at: usize, wanted: &str) -> bool {
    wanted.bytes().enumerate().all(|(index, byte)| text.get(at + index) == Some(&char::from(byte)))
}

/// Where some ASCII text first stands, from `from` on.
pub fn search(text: &[char], from: usize, wanted: &str) -> Option<usize> {
    (from..text.len()).find(|&at| has_at(text, at, wanted))
}

/// The whole number at `at`, which saturates, and the index past it.
pub fn integer(text: &[char], mut at: usize, radix: u32) -> Option<(u32, usize)> {
    let mut value = text.get(at)?.to_digit(radix).map(|_| 0u32)?;
    while let Some(digit) = text.get(at).and_then(|c| c.to_digit(radix)) {
        value = value.saturating_mul(radix).saturating_add(digit);
        at += 1;
    }
    Some((value, at))
}

/// The byte written as two hexadecimal digits at `at`.
pub fn hex_byte(text: &[char], at: usize) -> Option<u8> {
    Some((text.get(at)?.to_digit(16)? * 16 + text.get(at + 1)?.to_digit(16)?) as u8)
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

pub fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“')
}
