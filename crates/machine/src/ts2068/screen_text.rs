//! Reads the display as text, by matching each cell against the fonts in memory.

use super::Ts2068Board;
use super::scld::Mode;
use crate::screen_text::{Shown, row_as_text};
use tsplay_basic::{Dialect, to_char};

const BLANK: Shown = Shown { character: ' ', is_inverse: false };
const FIRST_CODE: u8 = 0x20;
const FIRST_BLOCK: u8 = 0x80;
/// Stands for a user-defined graphic.
const GRAPHIC: char = '▒';
/// A cell less its bottom row, and less its whole rim: what is left of a letter that is underlined or boxed in.
const MASKS: [u64; 3] = [u64::MAX, 0xFFFF_FFFF_FFFF_FF00, 0x007E_7E7E_7E7E_7E00];

pub(super) fn read(board: &Ts2068Board) -> Vec<String> {
    let (glyphs, mode, home) = (glyphs(board), Mode::of(board.port_ff), &board.memory.home);
    let read_row = |row: usize| {
        let lines: [[usize; 2]; 8] = std::array::from_fn(|line| mode.addresses(row * 8 + line));
        let mut cells = Vec::new();
        for column in 0..32 {
            let [first, second] = [0, 1].map(|half| u64::from_be_bytes(lines.map(|line| home[line[half] + column])));
            if mode.is_hires() {
                cells.extend([first, second].map(|cell| recognise(cell, &glyphs)));
            } else {
                let invisible = second.to_be_bytes().iter().all(|attribute| attribute & 7 == attribute >> 3 & 7);
                cells.push(if invisible { BLANK } else { recognise(first, &glyphs) });
            }
        }
        row_as_text(&cells)
    };
    (0..24).map(read_row).collect()
}

fn glyphs(board: &Ts2068Board) -> Vec<(u64, char)> {
    let mut glyphs = vec![(0, ' ')];
    for font in board.fonts() {
        for code in FIRST_CODE + 1..FIRST_BLOCK {
            let start = font.wrapping_add(8 * u16::from(code - FIRST_CODE));
            let rows = std::array::from_fn(|row| board.memory.read(start.wrapping_add(row as u16)));
            glyphs.push((u64::from_be_bytes(rows), to_char(code, Dialect::Spectrum)));
        }
    }
    for quarters in 1..16 {
        let half = |bits: u8| u64::from(0x0F * (bits & 1) + 0xF0 * (bits >> 1 & 1)) * 0x0101_0101;
        glyphs.push((half(quarters) << 32 | half(quarters >> 2), to_char(FIRST_BLOCK + quarters, Dialect::Spectrum)));
    }
    glyphs.extend(board.basic_view().udgs.as_chunks().0.iter().map(|&rows| (u64::from_be_bytes(rows), GRAPHIC)));
    glyphs
}

/// Anything that is no character, such as part of a drawing, reads as a space.
fn recognise(cell: u64, glyphs: &[(u64, char)]) -> Shown {
    for mask in MASKS {
        for pixels in [cell, !cell] {
            if let Some(&(_, found)) = glyphs.iter().find(|&&(glyph, _)| (glyph ^ pixels) & mask == 0) {
                return Shown { character: found, is_inverse: pixels != cell };
            }
        }
    }
    BLANK
}
