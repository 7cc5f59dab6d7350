//! A picture as cells of sixteen two-colour pixels, which is how both machines make one.

use std::ops::Range;

/// Pixels in a line. They are half as wide as the usual ones, so that 512x192 fits.
pub const WIDTH: usize = 640;
/// Lines in a picture.
pub const HEIGHT: usize = 240;
/// Cells in a line.
pub const COLUMNS: usize = WIDTH / 16;
/// The cells inside the border.
pub const PAPER_COLUMNS: Range<usize> = 4..36;
/// The lines inside the border.
pub const PAPER_LINES: Range<usize> = 24..216;
/// Colour numbers have blue in bit 0, red in bit 1, green in bit 2 and bright in bit 3.
pub const BLACK: u8 = 0;
/// See [`BLACK`].
pub const WHITE: u8 = 15;

static DOUBLED: [u16; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte >> 1] << 2 | ((byte as u16 & 1) * 3);
        byte += 1;
    }
    table
};

/// Sixteen pixels, leftmost in the top bit, with an ink and a paper colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    /// Sixteen narrow pixels.
    #[inline(always)]
    pub fn fine(pixels: u16, ink: u8, paper: u8) -> Self {
        Self(u32::from(pixels) | u32::from(ink) << 16 | u32::from(paper) << 24)
    }

    /// Adds eight pixels of the usual width to an empty cell.
    #[inline(always)]
    pub fn with_coarse(self, pixels: u8) -> Self {
        Self(self.0 | u32::from(DOUBLED[usize::from(pixels)]))
    }

    /// One colour.
    #[inline(always)]
    pub fn solid(colour: u8) -> Self {
        Self::fine(0, colour, colour)
    }

    /// The pixels, the ink and the paper.
    #[inline(always)]
    pub fn parts(self) -> (u16, u8, u8) {
        (self.0 as u16, (self.0 >> 16) as u8 & 15, (self.0 >> 24) as u8 & 15)
    }
}

/// One picture with its border. At 38 kB it is a sixteenth of its RGBA, so it is cheap to copy and compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// [`HEIGHT`] lines, from the top.
    pub lines: Vec<[Cell; COLUMNS]>,
}

impl Default for Frame {
    fn default() -> Self {
        Self { lines: vec![[Cell::default(); COLUMNS]; HEIGHT] }
    }
}

impl Frame {
    /// The colour number of a pixel.
    pub fn colour_at(&self, x: usize, y: usize) -> u8 {
        let (pixels, ink, paper) = self.lines[y][x / 16].parts();
        if pixels << (x % 16) & 0x8000 == 0 { paper } else { ink }
    }

    /// Whether the paper is one flat colour, but for the two rows at its foot where reports appear.
    pub fn is_blank(&self) -> bool {
        self.is_blank_in(0..22)
    }

    /// Whether some of the 24 rows of text are all the colour of the paper's corner.
    pub fn is_blank_in(&self, rows: Range<usize>) -> bool {
        let background = self.colour_at(PAPER_COLUMNS.start * 16, PAPER_LINES.start);
        let cells = self.lines[PAPER_LINES][8 * rows.start..8 * rows.end].iter().flat_map(|line| &line[PAPER_COLUMNS]);
        cells
            .map(|cell| cell.parts())
            .all(|(pixels, ink, paper)| (pixels == 0 || ink == background) && (pixels == 0xFFFF || paper == background))
    }
}

/// The newest whole frame.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// What a television would be showing.
    pub frame: Frame,
    /// How many frames have been finished.
    pub count: u32,
    /// Rises whenever `frame` may have changed.
    pub revision: u32,
    /// A bit for each of the last 64 frames, set if `frame` may have changed in it.
    pub motion: u64,
    /// Whether `frame` is the last one that the machine finished.
    in_step: bool,
}

impl Picture {
    /// Takes a finished frame, which need not be copied if it is as the last one was.
    pub fn finish(&mut self, frame: &Frame, changed: bool) {
        self.count = self.count.wrapping_add(1);
        if changed || !self.in_step {
            self.show(frame);
        }
        self.in_step = true;
    }

    /// Replaces the picture until the next frame is finished.
    pub fn show(&mut self, frame: &Frame) {
        self.frame.lines.copy_from_slice(&frame.lines);
        (self.revision, self.in_step) = (self.revision.wrapping_add(1), false);
        self.motion |= 1;
    }
}
