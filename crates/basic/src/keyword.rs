//! The keywords of every dialect. Inside this module tree a keyword is known by its TS2068 code.

use super::Dialect;

// Words that only the TS1000 has borrow codes that the TS2068 leaves unused.
pub const POWER: u8 = 1;
pub const FAST: u8 = 2;
pub const SLOW: u8 = 3;
pub const SCROLL: u8 = 4;
pub const UNPLOT: u8 = 5;

pub const DELETE: u8 = 0x0C;
pub const ON_ERR: u8 = 0x7B;
pub const STICK: u8 = 0x7C;
pub const SOUND: u8 = 0x7D;
pub const FREE: u8 = 0x7E;
pub const RESET: u8 = 0x7F;
pub const RND: u8 = 0xA5;
pub const INKEY: u8 = 0xA6;
pub const PI: u8 = 0xA7;
pub const FN: u8 = 0xA8;
pub const POINT: u8 = 0xA9;
pub const SCREEN: u8 = 0xAA;
pub const ATTR: u8 = 0xAB;
pub const AT: u8 = 0xAC;
pub const TAB: u8 = 0xAD;
pub const VAL_STRING: u8 = 0xAE;
pub const CODE: u8 = 0xAF;
pub const VAL: u8 = 0xB0;
pub const LEN: u8 = 0xB1;
pub const INT: u8 = 0xBA;
pub const SGN: u8 = 0xBC;
pub const ABS: u8 = 0xBD;
pub const PEEK: u8 = 0xBE;
pub const IN: u8 = 0xBF;
pub const USR: u8 = 0xC0;
pub const STR: u8 = 0xC1;
pub const CHR: u8 = 0xC2;
pub const NOT: u8 = 0xC3;
pub const BIN: u8 = 0xC4;
pub const OR: u8 = 0xC5;
pub const AND: u8 = 0xC6;
pub const AT_MOST: u8 = 0xC7;
pub const AT_LEAST: u8 = 0xC8;
pub const UNEQUAL: u8 = 0xC9;
pub const LINE: u8 = 0xCA;
pub const THEN: u8 = 0xCB;
pub const TO: u8 = 0xCC;
pub const STEP: u8 = 0xCD;
pub const DEF_FN: u8 = 0xCE;
pub const CAT: u8 = 0xCF;
pub const FORMAT: u8 = 0xD0;
pub const MOVE: u8 = 0xD1;
pub const ERASE: u8 = 0xD2;
pub const OPEN: u8 = 0xD3;
pub const CLOSE: u8 = 0xD4;
pub const MERGE: u8 = 0xD5;
pub const VERIFY: u8 = 0xD6;
pub const BEEP: u8 = 0xD7;
pub const CIRCLE: u8 = 0xD8;
pub const INK: u8 = 0xD9;
pub const PAPER: u8 = 0xDA;
pub const FLASH: u8 = 0xDB;
pub const BRIGHT: u8 = 0xDC;
pub const OVER: u8 = 0xDE;
pub const OUT: u8 = 0xDF;
pub const LPRINT: u8 = 0xE0;
pub const LLIST: u8 = 0xE1;
pub const STOP: u8 = 0xE2;
pub const READ: u8 = 0xE3;
pub const DATA: u8 = 0xE4;
pub const RESTORE: u8 = 0xE5;
pub const NEW: u8 = 0xE6;
pub const BORDER: u8 = 0xE7;
pub const CONTINUE: u8 = 0xE8;
pub const DIM: u8 = 0xE9;
pub const REM: u8 = 0xEA;
pub const FOR: u8 = 0xEB;
pub const GO_TO: u8 = 0xEC;
pub const GO_SUB: u8 = 0xED;
pub const INPUT: u8 = 0xEE;
pub const LOAD: u8 = 0xEF;
pub const LIST: u8 = 0xF0;
pub const LET: u8 = 0xF1;
pub const PAUSE: u8 = 0xF2;
pub const NEXT: u8 = 0xF3;
pub const POKE: u8 = 0xF4;
pub const PRINT: u8 = 0xF5;
pub const PLOT: u8 = 0xF6;
pub const RUN: u8 = 0xF7;
pub const SAVE: u8 = 0xF8;
pub const RANDOMIZE: u8 = 0xF9;
pub const IF: u8 = 0xFA;
pub const CLS: u8 = 0xFB;
pub const DRAW: u8 = 0xFC;
pub const CLEAR: u8 = 0xFD;
pub const RETURN: u8 = 0xFE;
pub const COPY: u8 = 0xFF;

/// The words from [`RND`] up, then those of [`OTHER_CODES`]. A space stands for any number of spaces.
#[rustfmt::skip]
static SPELLINGS: [&str; 108] = [
    "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB", "VAL$", "CODE",
    "VAL", "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT", "SQR", "SGN", "ABS", "PEEK", "IN",
    "USR", "STR$", "CHR$", "NOT", "BIN", "OR", "AND", "<=", ">=", "<>", "LINE", "THEN", "TO", "STEP", "DEF FN", "CAT",
    "FORMAT", "MOVE", "ERASE", "OPEN #", "CLOSE #", "MERGE", "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER", "FLASH",
    "BRIGHT", "INVERSE", "OVER", "OUT",
    "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER", "CONTINUE", "DIM", "REM", "FOR", "GO TO",
    "GO SUB", "INPUT", "LOAD",
    "LIST", "LET", "PAUSE", "NEXT", "POKE", "PRINT", "PLOT", "RUN", "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR",
    "RETURN", "COPY",
    "DELETE", "ON ERR", "STICK", "SOUND", "FREE", "RESET", "**", "FAST", "SLOW", "SCROLL", "UNPLOT",
    "RAND", "CONT", "RANDOMISE", "< =", "> =", "< >",
];
#[rustfmt::skip]
const OTHER_CODES: [u8; 17] = [
    DELETE, ON_ERR, STICK, SOUND, FREE, RESET, POWER, FAST, SLOW, SCROLL, UNPLOT,
    RANDOMIZE, CONTINUE, RANDOMIZE, AT_MOST, AT_LEAST, UNEQUAL,
];
const IN_ORDER: usize = 256 - RND as usize;

/// For each first character, modulo 32, a bit for each spelling that has it. Searching them all took 40% of a compile.
static BY_INITIAL: [u128; 32] = {
    let (mut table, mut index) = ([0; 32], 0);
    while index < SPELLINGS.len() {
        table[SPELLINGS[index].as_bytes()[0] as usize % 32] |= 1 << index;
        index += 1;
    }
    table
};

/// The TS1000's codes C0 to FF; 0 for the quote image and the unused C3.
#[rustfmt::skip]
const ZX81_WORDS: [u8; 64] = [
    0, AT, 0xAD, 0, CODE, VAL, 0xB1, 0xB2, 0xB3, 0xB4, 0xB5, 0xB6, 0xB7, 0xB8, 0xB9, 0xBA,
    0xBB, 0xBC, 0xBD, PEEK, USR, 0xC1, CHR, 0xC3, POWER, OR, AND, AT_MOST, AT_LEAST, UNEQUAL, THEN, TO,
    STEP, 0xE0, 0xE1, 0xE2, SLOW, FAST, 0xE6, SCROLL, CONTINUE, DIM, REM, FOR, GO_TO, GO_SUB, INPUT, LOAD,
    0xF0, LET, 0xF2, NEXT, POKE, 0xF5, PLOT, 0xF7, SAVE, RANDOMIZE, IF, 0xFB, UNPLOT, 0xFD, 0xFE, 0xFF,
];

/// A keyword found in text.
#[derive(Clone, Copy)]
pub struct Found {
    pub word: u8,
    /// The index just past it.
    pub end: usize,
    pub capitals: bool,
}

/// The longest keyword of any dialect that starts at `at`, in any case, whatever follows it.
pub fn find(text: &[char], at: usize) -> Option<Found> {
    let first = u8::try_from(*text.get(at)?).ok()?.to_ascii_uppercase();
    // No keyword is one character long, which rules out most names at once.
    if !matches!(first, b'<' | b'>' | b'*') && !text.get(at + 1).is_some_and(char::is_ascii_alphabetic) {
        return None;
    }
    let (mut word, mut end) = (0, at);
    let mut candidates = BY_INITIAL[usize::from(first % 32)];
    while candidates != 0 {
        let index = candidates.trailing_zeros() as usize;
        candidates &= candidates - 1;
        if let Some(past) = matches(text, at, SPELLINGS[index]).filter(|&past| past > end) {
            word = if index < IN_ORDER { RND + index as u8 } else { OTHER_CODES[index - IN_ORDER] };
            end = past;
        }
    }
    (end > at).then(|| Found { word, end, capitals: !text[at..end].iter().any(char::is_ascii_lowercase) })
}

/// As [`find`], but not the start of a longer word.
pub fn find_whole(text: &[char], at: usize) -> Option<Found> {
    find(text, at).filter(|found| !found.runs_on(text))
}

impl Found {
    /// Whether its letters carry straight on.
    pub fn runs_on(self, text: &[char]) -> bool {
        text[self.end - 1].is_ascii_alphabetic() && text.get(self.end).is_some_and(char::is_ascii_alphabetic)
    }
}

/// The index past `spelling`, which is in capitals, if it stands at `at` in any case.
pub fn matches(text: &[char], mut at: usize, spelling: &str) -> Option<usize> {
    for letter in spelling.bytes() {
        if letter == b' ' {
            at = super::text::skip_spaces(text, at);
        } else if text.get(at)?.to_ascii_uppercase() == char::from(letter) {
            at += 1;
        } else {
            return None;
        }
    }
    Some(at)
}

/// How the machine lists a word.
pub fn spelling(word: u8, dialect: Dialect) -> &'static str {
    match word {
        GO_TO if dialect.is_zx81() => "GOTO",
        GO_SUB if dialect.is_zx81() => "GOSUB",
        RANDOMIZE if dialect.is_zx81() => "RAND",
        CONTINUE if dialect.is_zx81() => "CONT",
        RND.. => SPELLINGS[usize::from(word - RND)],
        _ => OTHER_CODES.iter().position(|&code| code == word).map_or("", |index| SPELLINGS[IN_ORDER + index]),
    }
}

/// How the 2068 lists one of its codes.
pub fn keyword_name(code: u8) -> &'static str {
    spelling(code, Dialect::Ts2068)
}

/// The machine's byte for a word, if it has the word.
pub fn encode(word: u8, dialect: Dialect) -> Option<u8> {
    match (dialect, word) {
        (Dialect::Ts2068, DELETE..) | (Dialect::Spectrum, RND..) => Some(word),
        (Dialect::Ts2068 | Dialect::Spectrum, _) => None,
        (_, RND..=PI) => Some(word - RND + 0x40),
        _ => ZX81_WORDS.iter().position(|&other| other == word).map(|index| 0xC0 + index as u8),
    }
}

/// The word that one of the machine's bytes stands for, outside strings.
pub fn decode(byte: u8, dialect: Dialect) -> Option<u8> {
    match (dialect, byte) {
        (Dialect::Ts2068, DELETE | ON_ERR..=RESET) | (Dialect::Ts2068 | Dialect::Spectrum, RND..) => Some(byte),
        (Dialect::Ts2068 | Dialect::Spectrum, _) => None,
        (_, 0x40..=0x42) => Some(byte - 0x40 + RND),
        (_, 0xC0..) => Some(ZX81_WORDS[usize::from(byte - 0xC0)]).filter(|&word| word != 0),
        _ => None,
    }
}

/// Whether a statement can begin with the word.
pub fn is_statement(word: u8) -> bool {
    matches!(word, FAST..=UNPLOT | DELETE | ON_ERR | SOUND | RESET | DEF_FN..)
}

/// Whether it is a word that stands between two values.
pub fn joins_values(word: u8) -> bool {
    matches!(word, OR | AND | THEN | TO | STEP)
}

/// Whether it is written in signs rather than letters.
pub fn is_sign(word: u8) -> bool {
    matches!(word, POWER | AT_MOST..=UNEQUAL)
}

/// Whether it is a value by itself.
pub fn is_value(word: u8) -> bool {
    matches!(word, RND..=PI | FREE)
}

/// Whether it is a function whose argument needs no brackets.
pub fn is_function(word: u8) -> bool {
    matches!(word, CODE..BIN)
}

/// Whether it is a statement that can also be part of a PRINT or its like.
pub fn is_colour(word: u8) -> bool {
    matches!(word, INK..=OVER)
}

/// Whether anything can follow it in a statement.
pub fn takes_operand(word: u8) -> bool {
    const BARE: [u8; 6] = [STOP, NEW, CONTINUE, CLS, RETURN, COPY];
    !is_value(word) && !matches!(word, FAST..=SCROLL) && !BARE.contains(&word)
}

/// Whether LIST puts a space before the word.
pub fn space_before(word: u8) -> bool {
    joins_values(word) || word == LINE || is_statement(word)
}

/// Whether LIST puts a space after the word.
pub fn space_after(word: u8) -> bool {
    !is_sign(word) && !is_value(word) && !spelling(word, Dialect::Ts2068).ends_with('#')
}

/// The machine's keywords that are written in letters, for completion.
pub fn keywords(dialect: Dialect) -> Vec<&'static str> {
    let words = (0..=255).filter_map(|byte| decode(byte, dialect));
    words.filter(|&word| !is_sign(word)).map(|word| spelling(word, dialect)).collect()
}
