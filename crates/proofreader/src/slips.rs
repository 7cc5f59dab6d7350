//! How likely OCR or a typist is to put one thing for another. A cost of 10 makes a slip about e times less likely.

pub type Cost = i32;

/// The dearest of OCR's commonest slips, such as `S` for `$` and `l` for 1.
pub const PLAIN: Cost = 26;
pub const DOUBLED: Cost = 45;
pub const SWAPPED: Cost = 55;
pub const LOST: Cost = 55;
pub const EXTRA: Cost = 90;
pub const EXTRA_SPACE: Cost = 40;
pub const LOST_SPACE: Cost = 35;
pub const NEXT_KEY: Cost = 72;
pub const OTHER: Cost = 110;

/// What the text has, what may have been meant in either case, and the cost.
#[rustfmt::skip]
const LOOK_ALIKES: &[(&str, &str, Cost)] = &[
    ("S§", "$", 15), ("s", "$", 30), ("5£", "$", 40), ("834", "$", 55), ("$§", "s5", 35), ("5", "s", 35), ("S", "5", 30),
    ("s", "5", 40), ("O", "0", 15), ("oØø°", "0", 20), ("@®©", "0", 25), ("Q", "0", 30), ("D", "0", 45), ("0", "o", 20), ("0O", "dq", 50),
    ("l", "1", 15), ("I", "1", 20), ("|!", "1il", 30), ("iL", "1", 35), ("]", "1", 40), ("1", "l", 20), ("1", "i", 25),
    ("l", "i", 22), ("I", "l", 25), ("i", "lj", 45), ("jJLT", "i", 50), ("t†", "+", 20), ("T", "+", 45), ("+", "t", 45),
    ("4", "^", 45), ("4", "+", 55), ("Il", "t", 50), ("t", "l", 50), ("7", "z", 45), ("B", "8", 30), ("8", "b", 35), ("&", "8", 35), ("Zz", "2", 30), ("2", "z", 35), ("Gbé", "6", 40),
    ("6", "gb", 40), ("gq", "9", 40), ("9", "gq", 40), ("g", "q", 45), ("q", "g", 45), ("A", "4", 60), ("4", "a", 50),
    ("T?", "7", 54), ("7", "t", 50), ("?", "2", 45), (";", ":", 35), (":", ";", 35), (".", ",", 35), (",", ".", 40),
    (";", ",", 45), (",", ";", 45), ("j3", ";", 55), ("{[", "(", 20), ("}]", ")", 20), ("C<", "(", 55), (">", ")", 55),
    ("~_", "-", 25), ("-~", "=", 45), ("=", "-+", 55), ("'`°", "\"", 35), ("*", "\"", 50), ("\"", "*'", 80),
    ("xX%", "*", 45), ("*", "x^", 50), ("«‹", "<", 20), ("»›", ">", 20), ("¢©ç", "c", 25), ("¥", "yv", 25), ("€éè", "e", 25),
    ("\\", "/", 45), ("x", "r", 50), ("uU", "v", 50), ("vV", "uy", 50), ("yY", "v", 50), ("c", "e", 50), ("e", "c", 50),
    ("nN", "mh", 55), ("mMH", "n", 55), ("h", "b", 55), ("E", "f", 55), ("F", "ep", 55), ("£", "fe", 35), ("C", "g", 55),
    ("G", "c", 55), ("R", "pk", 55), ("P", "rf", 55), ("3", "8", 55), ("8", "3", 55), ("068", "068", 55), ("56", "56", 55),
    ("17", "17", 55),
    // The right key of a PC, without its shift.
    ("9", "(", 55), ("0", ")", 55), ("8", "*", 55), ("2", "\"", 75), (",", "<", 55), (".", ">", 55), ("+", "=", 55),
];

const KEYBOARD: [&str; 4] = ["1234567890-=", "qwertyuiop", "asdfghjkl;'", "zxcvbnm,./"];

/// For each ASCII character, a bit for each row that has it; and last, for each row that has any other.
static ROWS: [u128; 129] = {
    let (mut table, mut row) = ([0; 129], 0);
    while row < LOOK_ALIKES.len() {
        let mut seen = LOOK_ALIKES[row].0.as_bytes();
        while let [byte, rest @ ..] = seen {
            table[if byte.is_ascii() { *byte as usize } else { 128 }] |= 1 << row;
            seen = rest;
        }
        row += 1;
    }
    table
};

/// Each character, in small letters, that may have been misread as this one.
pub fn look_alikes(seen: char) -> impl Iterator<Item = (char, Cost)> {
    let mut bits = ROWS[(seen as usize).min(128)];
    let next = move || {
        let row = LOOK_ALIKES.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(row)
    };
    let rows = std::iter::from_fn(next).filter(move |row| seen.is_ascii() || row.0.contains(seen));
    rows.flat_map(|&(_, meant, cost)| meant.chars().map(move |meant| (meant, cost))).filter(move |it| it.0 != seen)
}

/// The keys around this one.
pub fn next_keys(seen: char) -> impl Iterator<Item = char> {
    let small = seen.to_ascii_lowercase();
    let place = (0..KEYBOARD.len()).find_map(|row| Some((row, KEYBOARD[row].find(small)?)));
    let around = place.into_iter().flat_map(|(row, column)| {
        let steps = [(0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0)];
        steps.into_iter().filter_map(move |(down, across)| {
            KEYBOARD.get(row.checked_add_signed(down)?)?.as_bytes().get(column.checked_add_signed(across)?)
        })
    });
    around.map(|&key| char::from(key))
}

/// The costs, in a table for speed.
pub struct Costs(Vec<[u8; 128]>);

impl Costs {
    pub fn new() -> Self {
        let mut table = vec![[OTHER as u8; 128]; 128];
        for (seen, row) in ('\0'..).zip(&mut table).skip(b' '.into()) {
            next_keys(seen).for_each(|meant| row[meant as usize] = NEXT_KEY as u8);
        }
        for &(seen, meant, cost) in LOOK_ALIKES {
            for seen in seen.chars().filter(char::is_ascii) {
                meant.bytes().for_each(|meant| table[seen as usize][usize::from(meant)] = cost as u8);
            }
        }
        Self(table)
    }

    /// Case is no slip.
    pub fn misread(&self, seen: char, meant: char) -> Cost {
        let meant = meant.to_ascii_lowercase();
        match self.0.get(seen as usize).and_then(|row| row.get(meant as usize)) {
            _ if seen.to_ascii_lowercase() == meant => 0,
            Some(&cost) => cost.into(),
            None => look_alikes(seen).find(|it| it.0 == meant).map_or(OTHER, |it| it.1),
        }
    }

    /// That the character at `at` should not be there. OCR often gives two readings of one, as in `ct+1`.
    pub fn extra(&self, text: &[char], at: usize) -> Cost {
        let beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| text.get(at));
        let echo = beside.map(|&other| match self.misread(text[at], other) {
            0 if other != text[at] => 25,
            0 => DOUBLED,
            cost if cost < SWAPPED && !other.is_ascii_digit() => cost + 20,
            _ => EXTRA,
        });
        if text[at] == ' ' { EXTRA_SPACE } else { echo.min().unwrap_or(EXTRA) }
    }

    /// The cheapest way for `meant`, which is in ASCII, to have become `seen`.
    pub fn distance(&self, seen: &[char], meant: &str) -> Cost {
        const LONGEST: usize = 24;
        let meant = meant.as_bytes();
        if meant.len() >= LONGEST {
            return Cost::MAX;
        }
        let lost = |at: usize| if meant[at] == b' ' { LOST_SPACE } else { LOST };
        let [mut old, mut row] = [[0; LONGEST]; 2];
        for at in 0..meant.len() {
            row[at + 1] = row[at] + lost(at);
        }
        for (index, &character) in seen.iter().enumerate() {
            let older = std::mem::replace(&mut old, row);
            let extra = self.extra(seen, index);
            row[0] = old[0] + extra;
            for (at, &code) in meant.iter().enumerate() {
                let misread = old[at] + self.misread(character, code.into());
                row[at + 1] = misread.min(old[at + 1] + extra).min(row[at] + lost(at));
                if index > 0
                    && at > 0
                    && self.misread(character, meant[at - 1].into()) == 0
                    && self.misread(seen[index - 1], code.into()) == 0
                {
                    row[at + 1] = row[at + 1].min(older[at - 1] + SWAPPED);
                }
            }
        }
        row[meant.len()]
    }
}

/// The digit that a character is, or most looks like.
pub fn as_digit(seen: char) -> Option<char> {
    let like = || look_alikes(seen).filter(|it| it.0.is_ascii_digit() && it.1 < SWAPPED).min_by_key(|it| it.1);
    if seen.is_ascii_digit() { Some(seen) } else { like().map(|it| it.0) }
}
