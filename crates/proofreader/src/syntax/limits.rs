//! The numbers that a keyword takes without a report.

use tsplay_basic::Dialect;
use tsplay_basic::keyword::*;

/// The least, the most, and what to say of any other.
pub type Limit = (i32, i32, &'static str);

pub const SUBSCRIPT: Limit = (1, 65535, "A subscript counts from 1.");
pub const LINE_NUMBER: Limit = (0, 65535, "No line can have this number.");

/// For a keyword's first or second number. The ROMs take no notice of the sign of a place on the screen.
pub fn of(word: u8, index: usize, dialect: Dialect) -> Option<Limit> {
    Some(match (word, index) {
        (INK | PAPER, _) => (0, 9, "A colour is from 0 to 9."),
        (BORDER, _) => (0, 7, "The border's colour is from 0 to 7."),
        (FLASH | BRIGHT, _) => (0, 8, "This must be 0, 1 or 8."),
        // On a TS1000, a POKE can give PRINT the last two rows as well.
        (AT, 0) => (-23, 23, "The screen has no such row."),
        (AT, _) => (-31, 31, "The screen has no such column."),
        (PLOT | UNPLOT, 0) if dialect.is_zx81() => (-63, 63, "PLOT goes across from 0 to 63."),
        (PLOT | UNPLOT, _) if dialect.is_zx81() => (-43, 43, "PLOT goes up from 0 to 43."),
        (PLOT | CIRCLE | POINT, 0) => (-255, 255, "The screen goes across from 0 to 255."),
        (PLOT | CIRCLE | POINT, _) => (-175, 175, "The screen goes up from 0 to 175."),
        (POKE | PEEK, 0) => (0, 65535, "An address is from 0 to 65535."),
        (POKE | OUT, 1) => (-255, 255, "A byte cannot be more than 255."),
        (CHR, _) => (0, 255, "A character's code is from 0 to 255."),
        (PAUSE, _) => (0, 65535, "A pause is from 0 to 65535."),
        (BEEP, 0) => (0, 10, "A note lasts from 0 to 10 seconds."),
        (BEEP, _) => (-60, 69, "A note's pitch is from -60 to 69."),
        (STICK, _) => (1, 2, "STICK takes only 1 or 2."),
        _ => return None,
    })
}
