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
            for ((bytes, shown), &cell) in row.iter_mut().zip(shown).zip(line) {
                if *shown != cell {
                    (*shown, changed) = (cell, true);
                    expand(cell, bytes);
                }
            }
        }
        changed
    }

    /// Red, green, blue and alpha for each pixel, line by line.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

#[inline(always)]
fn expand(cell: Cell, bytes: &mut [u8; CELL_BYTES]) {
    const LEFT: u64 = 0xFFFF_FFFF;
    let (pixels, ink, paper) = cell.parts();
    let (ink, paper) = (PAIRS[usize::from(ink)], PAIRS[usize::from(paper)]);
    let choices = [paper, paper & LEFT | ink & !LEFT, ink & LEFT | paper & !LEFT, ink];
    // Written out, since a build for size would not unroll the loop.
    let mut put = |pair: usize| {
        let choice = choices[usize::from(pixels >> (14 - 2 * pair) & 3)];
        bytes[pair * 8..pair * 8 + 8].copy_from_slice(&choice.to_le_bytes());
    };
    put(0);
    put(1);
    put(2);
    put(3);
    put(4);
    put(5);
    put(6);
    put(7);
}
