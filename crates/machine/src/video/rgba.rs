//! Cells to RGBA, redoing only those that have changed.

use super::{COLUMNS, Cell, Frame, HEIGHT, WIDTH};

/// Red, green and blue for each colour number. Nobody has measured a real set; bright black is grey on a 2068.
pub const PALETTE: [[u8; 3]; 16] = {
    let mut palette = [[0; 3]; 16];
    let mut colour = 0;
    while colour < 16 {
        let levels = if colour < 8 { [0x00, 0xCC] } else { [0x33, 0xFF] };
        palette[colour] = [levels[colour >> 1 & 1], levels[colour >> 2 & 1], levels[colour & 1]];
        colour += 1;
    }
    palette
};

/// Two pixels of each colour.
static PAIRS: [u64; 16] = {
    let mut pairs = [0; 16];
    let mut colour = 0;
    while colour < 16 {
        let [r, g, b] = PALETTE[colour];
        pairs[colour] = u64::from_le_bytes([r, g, b, 0xFF, r, g, b, 0xFF]);
        colour += 1;
    }
    pairs
};

/// For each byte, all ones in each of its eight pixels that is ink, two to a word.
static MASKS: [[u64; 4]; 256] = {
    let mut masks = [[0; 4]; 256];
    let mut place = 0;
    while place < 256 * 8 {
        let (byte, pixel) = (place / 8, place % 8);
        masks[byte][pixel / 2] |= ((byte as u64 >> (7 - pixel) & 1) * 0xFFFF_FFFF) << (32 * (pixel % 2));
        place += 1;
    }
    masks
};

const CELL_BYTES: usize = 16 * 4;

/// A 640x240 image that follows a [`Frame`].
pub struct Rgba {
    bytes: Vec<u8>,
    shown: Frame,
}

impl Default for Rgba {
    fn default() -> Self {
        Self { bytes: [0, 0, 0, 0xFF].repeat(WIDTH * HEIGHT), shown: Frame::default() }
    }
}

impl Rgba {
    /// Brings the image up to date, and says whether that changed it.
    pub fn update(&mut self, frame: &Frame) -> bool {
        let mut changed = false;
        let (cells, _) = self.bytes.as_chunks_mut::<CELL_BYTES>();
        let (rows, _) = cells.as_chunks_mut::<COLUMNS>();
        for ((row, shown), line) in rows.iter_mut().zip(&mut self.shown.lines).zip(&frame.lines) {
            changed |= update_line(row, shown, line);
        }
        changed
    }

    /// Red, green, blue and alpha for each pixel, line by line.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// A build for size makes a call for each step of an iterator and unrolls nothing, hence the plain loops here.
fn update_line(row: &mut [[u8; CELL_BYTES]; COLUMNS], shown: &mut [Cell; COLUMNS], line: &[Cell; COLUMNS]) -> bool {
    let (mut column, mut changed) = (0, false);
    while column < COLUMNS {
        if shown[column] != line[column] {
            (shown[column], changed) = (line[column], true);
            expand(line[column], &mut row[column]);
        }
        column += 1;
    }
    changed
}

#[inline(always)]
fn expand(cell: Cell, bytes: &mut [u8; CELL_BYTES]) {
    let (pixels, ink, paper) = cell.parts();
    let paper = PAIRS[usize::from(paper)];
    let flip = paper ^ PAIRS[usize::from(ink)];
    let (left, right) = (&MASKS[usize::from(pixels >> 8)], &MASKS[usize::from(pixels & 0xFF)]);
    let (pairs, _) = bytes.as_chunks_mut::<8>();
    pairs[0] = (paper ^ flip & left[0]).to_le_bytes();
    pairs[1] = (paper ^ flip & left[1]).to_le_bytes();
    pairs[2] = (paper ^ flip & left[2]).to_le_bytes();
    pairs[3] = (paper ^ flip & left[3]).to_le_bytes();
    pairs[4] = (paper ^ flip & right[0]).to_le_bytes();
    pairs[5] = (paper ^ flip & right[1]).to_le_bytes();
    pairs[6] = (paper ^ flip & right[2]).to_le_bytes();
    pairs[7] = (paper ^ flip & right[3]).to_le_bytes();
}
