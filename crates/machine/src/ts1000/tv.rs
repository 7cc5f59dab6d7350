//! A television: it starts a line on HSYNC and a frame on a long sync, and runs free when neither comes.

use super::ula::LINE;
use super::view::View;
use crate::Config;
use crate::video::{BLACK, COLUMNS, Cell, Frame, HEIGHT, Picture, WHITE};
use tsplay_media::saved::saved_as;
use tsplay_media::time::Tstates;

/// Well over the 482 T of SAVE's pulses, and well under the 1,231 T of the ROM's vertical sync.
const VERTICAL_SYNC: Tstates = 3 * LINE;
/// When a frame is due, a set falls in with a lone pulse that is much shorter. Some games make one of 180 T.
const WEAK_SYNCS: std::ops::Range<Tstates> = 160..400;
const LINES_UNTIL_DUE: u16 = 240;
/// The lines of the ROM's sync. A longer one holds the beam at the top, unless it goes on past the second figure.
const SYNC_LINES: u16 = 6;
const LONGEST_SYNC: Tstates = 120 * LINE;
/// A set ignores a sync this soon after the last, which is why LOAD makes stripes and no frozen picture.
const FEWEST_LINES: u16 = 88;
/// Lines after which the set flies back by itself. It can hold both 50 and 60 Hz.
const MOST_LINES: u16 = 400;
/// A frame of more lines than this is a 50 Hz one, and its picture starts lower.
const LINES_BETWEEN_STANDARDS: u16 = 286;
/// The first line in view at 60 and at 50 Hz, counted from the start of vertical sync.
const TOPS: [u16; 2] = [14, 38];
/// The byte of a line at which the view starts, and the pixels that line it up: the ROM's first character, 53 T after
/// HSYNC, then begins at the paper's edge.
const FIRST_BYTE: usize = 10;
const PIXEL_LEAD: usize = 6;
const LINES: u16 = HEIGHT as u16;
const LINE_BYTES: usize = 64;

/// Where the beam is. It is saved, so that a restored picture rolls or holds just as it would have.
#[derive(Clone, Debug)]
pub(super) struct Beam {
    line_start: Tstates,
    /// Lines since vertical sync began.
    line: u16,
    top: u16,
    /// When the sync that is under way began, and whether it has been taken as vertical.
    sync: Option<(Tstates, bool)>,
    /// When the last two vertical syncs began.
    vertical_syncs: [Option<Tstates>; 2],
}

saved_as!(struct Beam => Beam { line_start, line, top, sync, vertical_syncs });

impl Beam {
    pub fn new(config: Config) -> Self {
        Self { line_start: 0, line: 0, top: TOPS[usize::from(config.hz == 50)], sync: None, vertical_syncs: [None; 2] }
    }

    /// Whether a state from outside can be run from `now`.
    pub fn is_at(&self, now: Tstates) -> bool {
        let times = [self.vertical_syncs[0], self.vertical_syncs[1], self.sync.map(|(since, _)| since), Some(now)];
        let in_order = times.iter().flatten().is_sorted();
        in_order && self.line_start.abs_diff(now) <= 2 * LINE && self.line <= MOST_LINES && TOPS.contains(&self.top)
    }
}

#[derive(Clone)]
pub(super) struct Tv {
    pub beam: Beam,
    /// A bit for each pixel of this line, two to the T-state; 1 is black.
    pixels: [u8; LINE_BYTES],
    /// Whether anything has been drawn in them.
    inked: bool,
    /// Whether the ULA has fetched a character for this line, even a space.
    pub has_characters: bool,
    view: View,
    frame: Frame,
    /// For each line of the frame, whether it is known to be plain white.
    blank: [bool; HEIGHT],
    finished: bool,
    /// False until a set that was switched on in mid-frame has a whole one.
    warm: bool,
    changed: bool,
}

impl Tv {
    pub fn new(beam: Beam) -> Self {
        Self {
            beam,
            pixels: [0; LINE_BYTES],
            inked: false,
            has_characters: false,
            view: View::default(),
            frame: Frame::default(),
            blank: [false; HEIGHT],
            finished: false,
            warm: false,
            changed: true,
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The time between the last two vertical syncs, unless they have stopped coming.
    pub fn period(&self, now: Tstates) -> Option<Tstates> {
        let [before, last] = [self.beam.vertical_syncs[0]?, self.beam.vertical_syncs[1]?];
        (now - last < 2 * Tstates::from(MOST_LINES) * LINE).then_some(last - before)
    }

    #[inline(always)]
    fn pixel_at(&self, time: Tstates) -> usize {
        (time.saturating_sub(self.beam.line_start) as usize * 2 + PIXEL_LEAD).min(8 * (LINE_BYTES - 2))
    }

    /// The beam's x and y in the frame, where each of these pixels is two.
    pub fn beam_at(&self, time: Tstates) -> [i32; 2] {
        [2 * (self.pixel_at(time) as i32 - 8 * FIRST_BYTE as i32), i32::from(self.beam.line) - i32::from(self.beam.top)]
    }

    /// Eight pixels, from a pattern that was fetched at `time`.
    #[inline(always)]
    pub fn shift_out(&mut self, time: Tstates, pattern: u8) {
        if pattern != 0 {
            let pixel = self.pixel_at(time);
            let [left, right] = (u16::from(pattern) << (8 - pixel % 8)).to_be_bytes();
            self.pixels[pixel / 8] |= left;
            self.pixels[pixel / 8 + 1] |= right;
            self.inked = true;
        }
    }

    /// Starts or ends the sync that software makes.
    pub fn sync(&mut self, time: Tstates, on: bool) {
        self.run_free(time);
        if on {
            self.beam.sync = self.beam.sync.or(Some((time, false)));
        } else {
            self.blacken_sync(time);
            if let Some((since, false)) = self.beam.sync.take()
                && WEAK_SYNCS.contains(&(time - since))
                && self.beam.line >= LINES_UNTIL_DUE
            {
                self.fly_back(since, time);
            }
        }
    }

    fn blacken_sync(&mut self, until: Tstates) {
        let Some((since, _)) = self.beam.sync else { return };
        let (mut pixel, end) = (self.pixel_at(since), self.pixel_at(until));
        while pixel < end {
            let count = (8 - pixel % 8).min(end - pixel);
            self.pixels[pixel / 8] |= (0xFF00_u16 >> count) as u8 >> (pixel % 8);
            pixel += count;
        }
        self.inked = true;
    }

    /// Says whether a frame is finished.
    pub fn hsync(&mut self, time: Tstates) -> bool {
        self.run_free(time);
        // A second pulse hard on the first only pulls the line into step.
        if time.saturating_sub(self.beam.line_start) > LINE / 2 {
            self.end_line(time);
        }
        self.beam.line_start = time;
        self.finished
    }

    fn run_free(&mut self, time: Tstates) {
        while time > self.beam.line_start + LINE + LINE / 2 {
            self.end_line(self.beam.line_start + LINE);
        }
    }

    fn end_line(&mut self, time: Tstates) {
        self.blacken_sync(time);
        self.draw_line();
        self.beam.line_start = time;
        if let Some((since, false)) = self.beam.sync
            && time > since + VERTICAL_SYNC
            && self.beam.line >= FEWEST_LINES
        {
            self.beam.sync = Some((since, true));
            self.fly_back(since, time);
        } else if self.beam.sync.is_some_and(|(since, vertical)| vertical && time < since + LONGEST_SYNC) {
            self.beam.line = self.beam.line.min(SYNC_LINES);
        } else if self.beam.line >= MOST_LINES {
            (self.beam.line, self.view) = (0, View::default());
        }
    }

    /// Starts a frame, for a sync that began at `since`.
    fn fly_back(&mut self, since: Tstates, time: Tstates) {
        self.beam.vertical_syncs = [self.beam.vertical_syncs[1], Some(since)];
        let lines_in_sync = ((time - since) / LINE).min(SYNC_LINES.into()) as u16 + 1;
        let lines = self.period(time).map_or(0, |period| (period / LINE).min(MOST_LINES.into()) as u16);
        while self.beam.line < self.view.end(self.beam.top) {
            self.draw_line();
        }
        self.view.end_frame(lines);
        if (LINES..MOST_LINES).contains(&lines) {
            self.beam.top = TOPS[usize::from(lines > LINES_BETWEEN_STANDARDS)];
        }
        self.beam.line = lines_in_sync;
    }

    fn draw_line(&mut self) {
        let Beam { line, top, .. } = self.beam;
        self.beam.line += 1;
        if std::mem::take(&mut self.has_characters) {
            let is_outside = line.wrapping_sub(top) >= LINES;
            self.view.note_characters(line, is_outside && self.pixels[FIRST_BYTE..][..COLUMNS] != [0; COLUMNS]);
        }
        let y = usize::from(self.view.row_of(line, top));
        if y < HEIGHT && y == usize::from(self.view.row_of(line + 1, top)) {
            // The next line shares this row, and is drawn on top of these pixels.
            return;
        }
        if y < HEIGHT && (self.inked || !self.blank[y]) {
            let empty = Cell::fine(0, BLACK, WHITE);
            // A build for size would make a call for each step of an iterator.
            let (cells, mut column) = (&mut self.frame.lines[y], 0);
            while column < COLUMNS {
                let cell = empty.with_coarse(self.pixels[FIRST_BYTE + column]);
                (self.changed, cells[column]) = (self.changed || cells[column] != cell, cell);
                column += 1;
            }
            self.blank[y] = !self.inked;
        }
        if std::mem::take(&mut self.inked) {
            self.pixels = [0; LINE_BYTES];
        }
        self.finished |= y == HEIGHT - 1;
    }

    pub fn hand_over(&mut self, now: Tstates, picture: Option<&mut Picture>) {
        self.run_free(now);
        if std::mem::take(&mut self.finished)
            && std::mem::replace(&mut self.warm, true)
            && let Some(picture) = picture
        {
            picture.finish(&self.frame, std::mem::take(&mut self.changed));
        }
    }
}
