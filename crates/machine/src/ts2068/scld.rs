//! The SCLD's picture. The beam lags behind the CPU and catches up just before anything that it shows is changed,
//! and it passes over lines that are as they were.

use std::ops::Range;

use crate::video::{COLUMNS, Cell, Frame, HEIGHT, PAPER_COLUMNS, PAPER_LINES, Picture};
use tsplay_media::time::Tstates;

/// The beam crosses a cell in 4 T, so a line of 224 T has this many, the retrace included.
const SLOTS: usize = 56;
const ALL_SLOTS: usize = SLOTS * HEIGHT;
/// T-states from the picture's corner to the paper's.
const PAPER_OFFSET: Tstates = 4 * (PAPER_LINES.start * SLOTS + PAPER_COLUMNS.start) as Tstates;

const ROWS: usize = HEIGHT / 8;
const PIXEL_BYTES: usize = 0x1800;
const ATTRIBUTE_BYTES: usize = 0x300;

type Home = [u8; 0x10000];

/// The low six bits of port FF.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mode(u8);

impl Mode {
    pub fn of(port_ff: u8) -> Self {
        Self(port_ff & 0x3F)
    }

    /// The display file with the first byte of each cell.
    fn file(self) -> usize {
        if self.0 & 1 == 0 { 0x4000 } else { 0x6000 }
    }

    /// Whether the second byte changes with every line.
    fn second_is_per_line(self) -> bool {
        self.0 & 2 != 0
    }

    /// Whether the second byte is eight more pixels, and no attribute.
    pub fn is_hires(self) -> bool {
        self.0 & 4 != 0
    }

    /// The addresses of the first bytes and of the second bytes of a line of paper.
    #[inline(always)]
    pub fn addresses(self, y: usize) -> [usize; 2] {
        let offset = (y & 0xC0) << 5 | (y & 0x07) << 8 | (y & 0x38) << 2;
        let second = if self.second_is_per_line() { 0x6000 + offset } else { self.file() + PIXEL_BYTES + y / 8 * 32 };
        [self.file() + offset, second]
    }

    /// Whether a byte of HOME is on show.
    #[inline(always)]
    pub fn shows(self, addr: u16) -> bool {
        let in_file = usize::from(addr).wrapping_sub(self.file());
        if self.second_is_per_line() {
            in_file < PIXEL_BYTES || usize::from(addr).wrapping_sub(0x6000) < PIXEL_BYTES
        } else {
            in_file < PIXEL_BYTES + ATTRIBUTE_BYTES
        }
    }
}

#[derive(Clone)]
pub(super) struct Scld {
    mode: Mode,
    border: u8,
    flashed: bool,
    /// Holds FLASH still.
    pub steady: bool,
    /// The colours of an empty cell for each attribute, in this phase of FLASH.
    colours: Box<[Cell; 256]>,
    /// Spectrum programs hide data in bright black, which a 2068 shows as grey.
    bright_black_is_black: bool,
    /// When the beam is at the picture's corner.
    corner: Tstates,
    /// Slots that have been dealt with in this frame.
    painted: usize,
    /// For each line, how many more times the beam must leave it before it is right. They are in rows of eight.
    stale: [[u8; 8]; ROWS],
    changed: bool,
    frame: Frame,
}

impl Scld {
    pub fn new(bright_black_is_black: bool) -> Self {
        let mut scld = Self {
            mode: Mode(0),
            border: 0,
            flashed: false,
            steady: false,
            colours: Box::new([Cell::default(); 256]),
            bright_black_is_black,
            corner: 0,
            painted: 0,
            stale: [[1; 8]; ROWS],
            changed: true,
            frame: Frame::default(),
        };
        scld.work_out_colours();
        scld
    }

    fn work_out_colours(&mut self) {
        for (attribute, cell) in (0..=255u8).zip(self.colours.iter_mut()) {
            let shade =
                |colour| if colour == 0 && self.bright_black_is_black { 0 } else { colour | attribute >> 3 & 8 };
            let (ink, paper) = (shade(attribute & 7), shade(attribute >> 3 & 7));
            *cell =
                if self.flashed && attribute >= 0x80 { Cell::fine(0, paper, ink) } else { Cell::fine(0, ink, paper) };
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn start_frame(&mut self, first_pixel: Tstates, number: u64) {
        (self.corner, self.painted) = (first_pixel - PAPER_OFFSET, 0);
        let flashed = number & 16 != 0 && !self.steady;
        if flashed != self.flashed {
            self.flashed = flashed;
            self.work_out_colours();
            self.stale = [[1; 8]; ROWS];
        }
    }

    pub fn finish_frame(&mut self, home: &Home, picture: Option<&mut Picture>) {
        self.paint_to(ALL_SLOTS, home);
        if let Some(picture) = picture {
            picture.finish(&self.frame, std::mem::take(&mut self.changed));
        }
    }

    /// Paints everything from memory as it is now, leaving the beam where it was.
    pub fn repaint(&mut self, home: &Home) {
        (0..HEIGHT).for_each(|line| self.paint(line, 0..COLUMNS, home));
    }

    /// Paints as far as the beam has come.
    pub fn catch_up(&mut self, now: Tstates, home: &Home) {
        self.paint_before_change(now, home, 0..HEIGHT);
        self.stale = [[1; 8]; ROWS];
        self.keep_beam_line_stale(0..HEIGHT);
    }

    pub fn set_border(&mut self, now: Tstates, home: &Home, colour: u8) {
        if colour != self.border {
            self.catch_up(now, home);
            self.border = colour;
        }
    }

    pub fn set_mode(&mut self, now: Tstates, home: &Home, port_ff: u8) {
        if Mode::of(port_ff) != self.mode {
            self.catch_up(now, home);
            self.mode = Mode::of(port_ff);
        }
    }

    /// Call before a byte of HOME RAM changes.
    #[inline(always)]
    pub fn before_write(&mut self, now: Tstates, home: &Home, addr: u16) {
        if self.mode.shows(addr) {
            let offset = usize::from(addr & 0x1FFF);
            if offset < PIXEL_BYTES {
                let line = PAPER_LINES.start + (offset >> 5 & 0xC0 | offset >> 8 & 0x07 | offset >> 2 & 0x38);
                self.paint_before_change(now, home, line..line + 1);
                self.stale[line / 8][line % 8] = 1;
                self.keep_beam_line_stale(line..line + 1);
            } else {
                let row = PAPER_LINES.start / 8 + (offset - PIXEL_BYTES) / 32;
                self.paint_before_change(now, home, 8 * row..8 * row + 8);
                self.stale[row] = [1; 8];
                self.keep_beam_line_stale(8 * row..8 * row + 8);
            }
        }
    }

    #[inline(always)]
    fn paint_before_change(&mut self, now: Tstates, home: &Home, lines: Range<usize>) {
        let beam = now.saturating_sub(self.corner) as usize / 4;
        if lines.start * SLOTS < beam && self.painted < lines.end * SLOTS {
            self.paint_to(beam.min(ALL_SLOTS), home);
        }
    }

    /// The part of a changed line that the beam has passed will only be put right in the next frame.
    #[inline(always)]
    fn keep_beam_line_stale(&mut self, changed: Range<usize>) {
        if changed.start * SLOTS <= self.painted && self.painted < changed.end * SLOTS {
            let line = self.painted / SLOTS;
            self.stale[line / 8][line % 8] = 2;
        }
    }

    #[inline(never)]
    fn paint_to(&mut self, beam: usize, home: &Home) {
        let (mut line, mut from) = (self.painted / SLOTS, self.painted % SLOTS);
        while line * SLOTS + from < beam {
            if self.stale[line / 8][line % 8] != 0 {
                let to = beam - line * SLOTS;
                self.paint(line, from..to, home);
                self.stale[line / 8][line % 8] -= u8::from(to >= SLOTS);
            }
            (line, from) = (line + 1, 0);
        }
        self.painted = self.painted.max(beam);
    }

    /// A build for size makes a call for each step of an iterator, hence the plain loops.
    fn paint(&mut self, line: usize, columns: Range<usize>, home: &Home) {
        let (hires, ink) = (self.mode.is_hires(), self.mode.0 >> 3);
        let border = Cell::solid(if hires { ink ^ 7 } else { self.border });
        let (cells, colours) = (&mut self.frame.lines[line], &*self.colours);
        let y = line.wrapping_sub(PAPER_LINES.start);
        let [first, second] = self.mode.addresses(y % 256);
        let paper_width = if y < PAPER_LINES.end - PAPER_LINES.start { 32 } else { 0 };
        let (mut column, end) = (columns.start, if columns.end < COLUMNS { columns.end } else { COLUMNS });
        let paper_end = if end < PAPER_COLUMNS.end { end } else { PAPER_COLUMNS.end };
        while column < end {
            let x = column.wrapping_sub(PAPER_COLUMNS.start);
            if x >= paper_width {
                cells[column] = border;
                column += 1;
            } else if hires {
                let pixels = u16::from_be_bytes([home[(first + x) & 0xFFFF], home[(second + x) & 0xFFFF]]);
                cells[column] = Cell::fine(pixels, ink, ink ^ 7);
                column += 1;
            } else {
                let [pixels, attributes] = [first - PAPER_COLUMNS.start, second - PAPER_COLUMNS.start];
                while column < paper_end {
                    let attribute = home[(attributes + column) & 0xFFFF];
                    cells[column] = colours[usize::from(attribute)].with_coarse(home[(pixels + column) & 0xFFFF]);
                    column += 1;
                }
            }
        }
        self.changed = true;
    }
}
