//! The name before a TS1000 program: that machine's character codes, with bit 7 set on the last.

/// The most codes in a name.
pub const LONGEST: usize = 127;

/// Codes 0 to 63, with `?` for the graphics. The pound sign stands as `#`.
const CHARACTERS: &[u8; 64] = b" ??????????\"#$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const POUND: u8 = 12;
const FIRST_AFTER_GRAPHICS: usize = 11;

/// A name from text. Characters that the machine lacks become spaces.
pub fn encode(text: &str) -> Vec<u8> {
    let code = |c: char| match c {
        '£' => POUND,
        '#' => 0,
        _ => (FIRST_AFTER_GRAPHICS..64).find(|&at| char::from(CHARACTERS[at]) == c.to_ascii_uppercase()).unwrap_or(0)
            as u8,
    };
    let mut name: Vec<u8> = text.chars().take(LONGEST).map(code).collect();
    let last = name.pop().unwrap_or(0);
    name.push(last | 0x80);
    name
}

/// A name as text.
pub fn printable(name: &[u8]) -> String {
    let character = |code: &u8| match code & 0x7F {
        POUND => '£',
        code => CHARACTERS.get(usize::from(code)).map_or('?', |&ascii| ascii.into()),
    };
    name.iter().map(character).collect::<String>().trim_ascii().into()
}

/// Parts the bytes on tape into the name and what follows it.
pub fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    bytes.iter().take(LONGEST).position(|code| code & 0x80 != 0).map(|last| bytes.split_at(last + 1))
}
