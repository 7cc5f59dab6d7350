//! The picture as a page draws it, with as few pixels as will do.

use std::ops::Range;
use std::sync::LazyLock;

use super::{COLUMNS, Cell, Frame, HEIGHT, PALETTE, Rgba, WIDTH};

/// For each paper and ink, the four ways in which two pixels can be.
type Pairs = [[[u8; 8]; 4]; 256];

/// Made as the program runs, since a table in the wasm would have to be downloaded.
static PAIRS: LazyLock<Pairs> = LazyLock::new(|| {
    let mut pairs = [[[0; 8]; 4]; 256];
    for (place, pair) in pairs.as_flattened_mut().iter_mut().enumerate() {
        let colours = [PALETTE[place >> 6 & 15], PALETTE[place >> 2 & 15]];
        let (left, right) = (colours[place >> 1 & 1], colours[place & 1]);
        *pair = [left[0], left[1], left[2], 0xFF, right[0], right[1], right[2], 0xFF];
    }
    pairs
});

/// An image that follows a [`Frame`]. It is 320 pixels wide, and 640 only while the frame has narrow pixels.
pub struct Display {
    coarse: Vec<u8>,
    /// What `coarse` shows.
    shown: Frame,
    fine: Option<Rgba>,
}

impl Default for Display {
    fn default() -> Self {
        Self { coarse: [0, 0, 0, 0xFF].repeat(WIDTH / 2 * HEIGHT), shown: Frame::default(), fine: None }
    }
}

impl Display {
    /// Brings the image up to date. Gives a range that holds every line that has changed.
    pub fn update(&mut self, frame: &Frame) -> Range<usize> {
        match self.update_coarse(frame) {
            Some(lines) if self.fine.take().is_none() => lines,
            Some(_) => 0..HEIGHT,
            None if self.fine.get_or_insert_default().update(frame) => 0..HEIGHT,
            None => 0..0,
        }
    }

    /// Red, green, blue and alpha for each pixel, line by line; and the pixels in a line.
    pub fn image(&self) -> (&[u8], usize) {
        match &self.fine {
            Some(fine) => (fine.bytes(), WIDTH),
            None => (&self.coarse, WIDTH / 2),
        }
    }

    /// Gives up at the first narrow pixel. A build for size makes a call for each step of an iterator, hence the loops.
    fn update_coarse(&mut self, frame: &Frame) -> Option<Range<usize>> {
        let (rows, _) = self.coarse.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut();
        let (shown, lines, pairs) = (&mut *self.shown.lines, &*frame.lines, &*PAIRS);
        let (mut y, mut changed) = (0, 0..0);
        while y < HEIGHT {
            if update_line(&mut rows[y], &mut shown[y], &lines[y], pairs)? {
                changed = if changed.end == 0 { y } else { changed.start }..y + 1;
            }
            y += 1;
        }
        Some(changed)
    }
}

fn update_line(
    row: &mut [[[u8; 8]; 4]; COLUMNS],
    shown: &mut [Cell; COLUMNS],
    line: &[Cell; COLUMNS],
    pairs: &Pairs,
) -> Option<bool> {
    let (mut column, mut changed) = (0, false);
    while column < COLUMNS {
        // Two at a time, since the loop's own cost is a large share.
        changed |= update_cell(&mut row[column], &mut shown[column], line[column], pairs)?;
        changed |= update_cell(&mut row[column + 1], &mut shown[column + 1], line[column + 1], pairs)?;
        column += 2;
    }
    Some(changed)
}

#[inline(always)]
fn update_cell(pairs: &mut [[u8; 8]; 4], shown: &mut Cell, cell: Cell, all_pairs: &Pairs) -> Option<bool> {
    if *shown == cell {
        return Some(false);
    }
    let (pixels, ink, paper) = cell.parts();
    let (ways, pixels) = (&all_pairs[usize::from(paper) << 4 | usize::from(ink)], usize::from(pixels));
    if (pixels ^ pixels >> 1) & 0x5555 != 0 {
        return None;
    }
    // The middle two of each four narrow pixels stand for a pair of wide ones.
    pairs[0] = ways[pixels >> 13 & 3];
    pairs[1] = ways[pixels >> 9 & 3];
    pairs[2] = ways[pixels >> 5 & 3];
    pairs[3] = ways[pixels >> 1 & 3];
    *shown = cell;
    Some(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A copy that takes only the lines that are said to have changed, as a canvas does, must show each frame.
    #[test]
    fn the_changed_lines_keep_a_copy_right() {
        let (mut random, mut frame, mut display) = (fastrand::Rng::with_seed(19), Frame::default(), Display::default());
        let (mut copy, mut widths) = (display.image().0.to_vec(), Vec::new());
        for _ in 0..60 {
            for _ in 0..random.u8(..4) {
                let cell = Cell::fine(0, random.u8(..16), random.u8(..16)).with_coarse(random.u8(..));
                frame.lines[random.usize(..HEIGHT)][random.usize(..COLUMNS)] = cell;
            }
            let is_fine = random.u8(..3) == 0;
            frame.lines[100][7] = if is_fine { Cell::fine(1 << random.u8(..16), 7, 1) } else { Cell::solid(2) };

            let lines = display.update(&frame);
            let (bytes, width) = display.image();
            assert_eq!(width, if is_fine { 640 } else { 320 });
            copy.resize(bytes.len(), 0);
            let changed = 4 * width * lines.start..4 * width * lines.end;
            copy[changed.clone()].copy_from_slice(&bytes[changed]);
            for (place, pixel) in copy.chunks(4).enumerate() {
                let colour = frame.colour_at(place % width * (WIDTH / width), place / width);
                assert_eq!(pixel[..3], PALETTE[usize::from(colour)]);
            }
            assert!(display.update(&frame).is_empty());
            widths.push(width);
        }
        assert!(widths.contains(&320) && widths.contains(&640));
    }
}
