//! Frames to an animated GIF.

use gif::{Encoder, EncodingError, Repeat};

use tsplay_machine::video::{COLUMNS, Frame, HEIGHT, PALETTE, WIDTH};
use tsplay_media::error::{Error, Result};

/// In hundredths of a second. Browsers show a frame with a shorter delay for a tenth of a second.
const SHORTEST_DELAY: u64 = 2;
/// How late a frame may appear, in hundredths, before it gives way to the next.
const MOST_LAG: f64 = 1.5;
const MOST_BYTES: usize = 200 << 20;
/// The colour number that leaves a pixel as the last frame had it.
const UNCHANGED: u8 = PALETTE.len() as u8;

/// A looping GIF of 640x480, laid out as a screenshot is. Each frame holds only what has changed.
///
/// A GIF can show no more than 50 frames a second, so where all 60 differ, one in six is left out. The timing is kept.
pub struct Gif {
    encoder: Encoder<Vec<u8>>,
    /// The picture as the frames written so far leave it.
    written: Option<Frame>,
    /// The next to be written, once it is known how long it stays.
    pending: Option<Frame>,
    /// The length of the frames that have been written, and of all that have been added, in hundredths of a second.
    written_time: u64,
    added_time: f64,
}

fn failed(cause: EncodingError) -> Error {
    Error::bad_input(format!("Cannot make a GIF: {cause}."))
}

impl Gif {
    /// A GIF with no frames yet.
    pub fn new() -> Result<Self> {
        let colours = [PALETTE.as_flattened(), &[0; 3]].concat();
        let mut encoder = Encoder::new(Vec::new(), WIDTH as u16, 2 * HEIGHT as u16, &colours).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        Ok(Self { encoder, written: None, pending: None, written_time: 0, added_time: 0.0 })
    }

    /// Shows a frame for so many seconds.
    pub fn add(&mut self, frame: &Frame, seconds: f64) -> Result<()> {
        if self.pending.as_ref() != Some(frame) {
            if self.added_time + MOST_LAG >= (self.written_time + SHORTEST_DELAY) as f64 {
                self.write_pending()?;
            }
            self.pending = Some(frame.clone());
        }
        self.added_time += 100.0 * seconds;
        Ok(())
    }

    /// The file.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.write_pending()?;
        self.encoder.into_inner().map_err(failed)
    }

    fn write_pending(&mut self) -> Result<()> {
        let Some(frame) = self.pending.take() else { return Ok(()) };
        let mut left = (self.added_time.round() as u64).saturating_sub(self.written_time);
        loop {
            let delay = left.clamp(SHORTEST_DELAY, u16::MAX.into());
            let image = gif::Frame { delay: delay as u16, ..changes(self.written.as_ref(), &frame) };
            self.encoder.write_frame(&image).map_err(failed)?;
            (self.written, self.written_time) = (Some(frame.clone()), self.written_time + delay);
            if self.encoder.get_ref().len() > MOST_BYTES {
                return Err(Error::too_large(format!("The GIF is larger than the limit of {} MB.", MOST_BYTES >> 20)));
            }
            left = left.saturating_sub(delay);
            if left == 0 {
                return Ok(());
            }
        }
    }
}

/// The smallest rectangle of cells that holds every change, with the other cells in it transparent.
fn changes(old: Option<&Frame>, new: &Frame) -> gif::Frame<'static> {
    let differs = |column: usize, y: usize| old.is_none_or(|old| old.lines[y][column] != new.lines[y][column]);
    let span = |count: usize, has_change: &dyn Fn(usize) -> bool| {
        (0..count).find(|&at| has_change(at)).unwrap_or(0)..(0..count).rfind(|&at| has_change(at)).unwrap_or(0) + 1
    };
    let lines = span(HEIGHT, &|y| old.is_none_or(|old| old.lines[y] != new.lines[y]));
    let columns = span(COLUMNS, &|column| lines.clone().any(|y| differs(column, y)));
    let width = 16 * columns.len();
    let mut pixels = Vec::with_capacity(2 * width * lines.len());
    for y in lines.clone() {
        for column in columns.clone() {
            let (bits, ink, paper) = if differs(column, y) { new.lines[y][column].parts() } else { (0, 0, UNCHANGED) };
            pixels.extend((0..16).map(|pixel| if bits << pixel & 0x8000 == 0 { paper } else { ink }));
        }
        pixels.extend_from_within(pixels.len() - width..);
    }
    gif::Frame {
        left: 16 * columns.start as u16,
        top: 2 * lines.start as u16,
        width: width as u16,
        height: 2 * lines.len() as u16,
        transparent: old.map(|_| UNCHANGED),
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}
