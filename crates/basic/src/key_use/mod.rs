//! Which keys a program listens to, read from its BASIC.

mod arrows;
mod comparisons;

use super::charset::{control_key, text_char};
use super::program::{Item, items, lines};
use super::{Dialect, keyword};

/// The keys of each half-row from bit 0, in order of address line. The two shifts give no character.
const HALF_ROWS: [&[u8; 5]; 8] = [b"\0ZXCV", b"ASDFG", b"QWERT", b"12345", b"09876", b"POIUY", b"\nLKJH", b" \0MNB"];

/// What arrow keys and a fire button should press.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arrows {
    /// The key for up.
    pub up: Option<char>,
    /// The key for down.
    pub down: Option<char>,
    /// The key for left.
    pub left: Option<char>,
    /// The key for right.
    pub right: Option<char>,
    /// The key that goes with the directions.
    pub fire: Option<char>,
}

/// What a program reads from its player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyUse {
    /// The keys that it tests, as [`from_char`](super::from_char) takes them, with letters in capitals: directions,
    /// then fire, then the rest in order.
    pub keys: Vec<char>,
    /// Those letters that a TS2068 program tests only as capitals, which need CAPS SHIFT or CAPS LOCK.
    pub capitals: Vec<char>,
    /// The keys that it reads with IN, as half-row (0 for address line 8) and bit. All but shifts are in `keys` too.
    pub matrix: Vec<(u8, u8)>,
    /// What the keys mean, where that can be told.
    pub arrows: Arrows,
    /// It uses INKEY$.
    pub inkey: bool,
    /// It uses STICK.
    pub stick: bool,
    /// It reads a Kempston joystick, with IN 31.
    pub kempston: bool,
    /// It uses INPUT.
    pub input: bool,
    /// It reads the last key pressed from memory, with PEEK 23560.
    pub last_key: bool,
    /// It uses RND.
    pub rnd: bool,
    /// It uses RANDOMIZE, other than to call machine code.
    pub randomize: bool,
}

/// Reads a program area for the keys that it tests.
pub fn key_use(program: &[u8], dialect: Dialect) -> KeyUse {
    let mut code = Vec::new();
    for (_, body) in lines(program, dialect) {
        code.extend(items(body, dialect));
        code.push(END_OF_LINE);
    }
    let uses = |word| code.contains(&Item::Keyword(word));
    let seeds = |pair: &[Item]| pair[0] == Item::Keyword(keyword::RANDOMIZE) && pair[1] != Item::Keyword(keyword::USR);
    let found = comparisons::find(&code, dialect);
    let mut key_use = KeyUse {
        inkey: uses(keyword::INKEY),
        stick: uses(keyword::STICK),
        input: uses(keyword::INPUT),
        rnd: uses(keyword::RND),
        randomize: code.windows(2).any(seeds),
        kempston: found.kempston,
        last_key: found.last_key,
        ..KeyUse::default()
    };

    let mut tested = Vec::new();
    for &(key, at) in &found.keys {
        let character = match key {
            comparisons::Key::Code(code) => text_char(code, dialect).or(control_key(code, dialect)),
            comparisons::Key::Matrix(row, bit) => {
                add(&mut key_use.matrix, (row, bit));
                Some(char::from(HALF_ROWS[usize::from(row)][usize::from(bit)].to_ascii_lowercase()))
                    .filter(|&c| c != '\0')
            }
        };
        tested.extend(character.map(|character| (character, at)));
    }
    let mut keys: Vec<char> = Vec::new();
    for &(character, _) in &tested {
        let key = character.to_ascii_uppercase();
        if !keys.contains(&key) {
            keys.insert(keys.partition_point(|&earlier| rank(earlier) < rank(key)), key);
            let small = key.to_ascii_lowercase();
            if small != key && !dialect.is_zx81() && tested.iter().all(|other| other.0 != small) {
                key_use.capitals.push(key);
            }
        }
    }
    let arrows = arrows::find(&code, &tested, &keys);
    for key in [arrows.left, arrows.down, arrows.up, arrows.right, arrows.fire].into_iter().flatten().chain(keys) {
        add(&mut key_use.keys, key);
    }
    KeyUse { arrows, ..key_use }
}

const END_OF_LINE: Item = Item::Sign('\n');

fn add<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// Digits as on the keyboard, then letters, then the rest. Y stands before N, as it does in a question.
fn rank(key: char) -> u32 {
    match key {
        '0' => u32::from('9') * 2 + 1,
        'Y' => u32::from('N') * 2 - 1,
        '1'..='9' | 'A'..='Z' => u32::from(key) * 2,
        _ => u32::from(key) * 2 + 256,
    }
}

/// Names are the same in either case. The TS1000's letters are below 40, and so are never folded.
fn same_name(one: &[u8], other: &[u8]) -> bool {
    one.eq_ignore_ascii_case(other)
}

/// The item at an index, or the end of a line beyond the program.
fn item<'a>(code: &[Item<'a>], at: usize) -> Item<'a> {
    code.get(at).copied().unwrap_or(END_OF_LINE)
}
