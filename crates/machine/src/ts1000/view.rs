//! Which lines of the television's frame are shown.
//!
//! A few programs draw above or below the 240 lines that are usually in view. The view then moves to take in their
//! whole picture, and one that is taller than the view is squeezed. The machine cannot tell, so none of this is saved.

use crate::video::HEIGHT;

const LINES: u16 = HEIGHT as u16;
/// A whole frame at 50 Hz.
const TALLEST: u16 = 312;
/// Lines above this may be black with vertical sync.
const HIGHEST_TOP: u16 = 8;

/// The first line that has characters on it, and the line after the last.
type Extent = (u16, u16);

#[derive(Clone, Default)]
pub(super) struct View {
    /// The lines that are shown, if they are not the usual ones.
    fitted: Option<Extent>,
    this_frame: Option<Extent>,
    last_frame: Option<Extent>,
    /// Whether this frame has ink outside the usual view.
    overflows: bool,
}

impl View {
    /// The row of the picture in which a line appears. Where two share one, their ink is merged.
    #[inline(always)]
    pub fn row_of(&self, line: u16, usual_top: u16) -> u16 {
        match self.fitted {
            None => line.wrapping_sub(usual_top),
            Some(shown) => Self::fitted_row_of(line, shown),
        }
    }

    fn fitted_row_of(line: u16, (top, end): Extent) -> u16 {
        if !(top..end).contains(&line) {
            return LINES;
        }
        // Lines merge where two rows of text meet, since letters have a blank line above and below them.
        let (offset, height) = (line - top, end - top);
        let spare = height - LINES;
        let group = if spare * 8 < height { 8 } else { 4 };
        offset - (offset / group * spare).div_ceil((height - 1) / group)
    }

    /// The line after the last that is shown.
    #[inline(always)]
    pub fn end(&self, usual_top: u16) -> u16 {
        self.fitted.map_or(usual_top + LINES, |(_, end)| end)
    }

    #[inline(always)]
    pub fn note_characters(&mut self, line: u16, overflows: bool) {
        self.this_frame = Some((self.this_frame.map_or(line, |(first, _)| first), line + 1));
        self.overflows |= overflows;
    }

    /// Chooses the next frame's view, after a frame of so many lines. It moves only for a picture that holds still.
    pub fn end_frame(&mut self, lines: u16) {
        let (extent, overflows) = (self.this_frame.take(), std::mem::take(&mut self.overflows));
        let holds_still = std::mem::replace(&mut self.last_frame, extent) == extent;
        match extent {
            Some((first, end)) if overflows && holds_still && first < end => {
                let height = (end - first).min(TALLEST);
                let centred = first.saturating_sub(LINES.saturating_sub(height) / 2);
                let clear_of_sync = centred.min(lines.max(end).saturating_sub(LINES)).max(first.min(HIGHEST_TOP));
                self.fitted = Some((clear_of_sync, clear_of_sync + height.max(LINES)));
            }
            _ if !overflows && !holds_still => self.fitted = None,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_any_picture_has_a_row_and_every_row_a_line() {
        for (first, height) in (8..70).step_by(7).flat_map(|first| (100..=TALLEST).map(move |height| (first, height))) {
            let mut view = View::default();
            for _ in 0..2 {
                (first..first + height).for_each(|line| view.note_characters(line, true));
                view.end_frame(first + height + 5);
            }
            assert!((first..first + height).all(|line| view.row_of(line, 38) < LINES), "{first} {height}");
            let mut rows: Vec<u16> = (0..400).map(|line| view.row_of(line, 38)).filter(|&row| row < LINES).collect();
            rows.dedup();
            assert!(rows.into_iter().eq(0..LINES), "{first} {height}");
        }
    }
}
