//! Tells a picture that is only noise from one that a program meant to draw.
//!
//! A maze, a dithered photograph and a page of text are as busy as noise. So each test looks for the lack of something
//! that they all have, or for a cause in the machine.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use tsplay_machine::Machine;
use tsplay_machine::video::{self, Cell, Frame, PAPER_COLUMNS, PAPER_LINES};

const COLUMNS: usize = 32;
const CELLS: usize = 24 * COLUMNS;
/// An alphabet with its digits has fewer shapes than this, and no font has more.
const SHAPES_OF_A_FONT: RangeInclusive<usize> = 50..=260;
/// A TS1000's ROM, of which only the last 512 bytes are a font. It appears again at 8K, unless RAM is there.
const ROM_LENGTH: u16 = 0x2000;
const ROM_FONT: u16 = 0x1E00;
/// The T-states of a frame that a television can hold: 200 to 400 lines.
const STEADY_FRAME: RangeInclusive<u64> = 200 * 207..=400 * 207;

/// The 8x8 pixels of a character cell, with the top row in the high byte.
type Shape = u64;

/// Whether `frame`, which the machine has just shown, is noise. A blank screen is not, unless a TS1000 is running wild
/// behind it.
pub fn is_noise(machine: &Machine, frame: &Frame) -> bool {
    let is_ts1000 = machine.config().model.is_ts1000();
    if is_ts1000 && !machine.frame_period().is_some_and(|period| STEADY_FRAME.contains(&period)) {
        return !is_off_on_purpose(machine) && (runs_wild(machine) || spills_over_border(frame));
    }
    let shapes = shapes_of(frame);
    let font = machine.cpu().ir() & 0xFE00;
    is_random(&shapes)
        || is_ts1000 && font != ROM_FONT && (has_code_for_font(machine, font, &shapes) || is_bars(&shapes))
}

/// LOAD, SAVE and BASIC in FAST make no frames, and the set shows whatever their ports do.
fn is_off_on_purpose(machine: &Machine) -> bool {
    let observed = machine.observed();
    let is_recent = |time: u64| machine.now().saturating_sub(time) < machine.config().milliseconds(1000);
    observed.wanted.is_some() || machine.deck().is_playing() || observed.statement_at.is_some_and(is_recent)
}

/// With no picture being made, no program halts, runs the display file or has its stack in the ROM.
fn runs_wild(machine: &Machine) -> bool {
    let cpu = machine.cpu();
    cpu.halted() || cpu.pc >= 0xC000 || (1..ROM_LENGTH).contains(&cpu.sp)
}

/// Whether the side borders have marks all the way down, as when nothing holds the picture.
fn spills_over_border(frame: &Frame) -> bool {
    let is_marked = |line: &&[Cell; video::COLUMNS]| {
        let mut border = line[..PAPER_COLUMNS.start].iter().chain(&line[PAPER_COLUMNS.end..]);
        border.any(|cell| cell.parts().0 != 0) && line.iter().any(|cell| cell.parts().0 != 0xFFFF)
    };
    frame.lines.iter().filter(is_marked).count() >= frame.lines.len() / 16
}

fn shapes_of(frame: &Frame) -> Vec<Shape> {
    let shape = |cell: usize| {
        let lines = &frame.lines[PAPER_LINES.start + cell / COLUMNS * 8..][..8];
        lines.iter().fold(0, |shape, line| {
            let (pixels, ink, paper) = line[PAPER_COLUMNS.start + cell % COLUMNS].parts();
            let wide = (0..8).fold(0, |byte, pixel| byte | (pixels >> pixel) & (1 << pixel));
            shape << 8 | if ink == paper { 0 } else { u64::from(wide) }
        })
    };
    (0..CELLS).map(shape).collect()
}

fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    items.into_iter().collect::<BTreeSet<T>>().len()
}

/// Random characters or random pixels: a cell says nothing of what is beside it.
fn is_random(shapes: &[Shape]) -> bool {
    // Words, tiles and backgrounds all repeat their pairs.
    if distinct(shapes.windows(2)) < CELLS * 5 / 6 {
        return false;
    }
    // In a picture, dark cells lie beside dark ones.
    let inks: Vec<f64> = shapes.iter().map(|shape| shape.count_ones().into()).collect();
    if [1, COLUMNS].into_iter().any(|step| correlation(&inks, step) > 0.3) {
        return false;
    }
    let count = distinct(shapes);
    SHAPES_OF_A_FONT.contains(&count) || count > *SHAPES_OF_A_FONT.end() && has_random_pixels(shapes)
}

/// Of each value with the one that is `step` further on.
fn correlation(values: &[f64], step: usize) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let product = |step| values.iter().zip(&values[step..]).map(|(a, b)| (a - mean) * (b - mean)).sum::<f64>();
    product(step) / product(0).max(1.0)
}

/// Narrow text has blank rows, a maze has walls, and dithering keeps its dots apart. Random bytes have none of those.
fn has_random_pixels(shapes: &[Shape]) -> bool {
    let shown: Vec<Shape> = shapes.iter().copied().filter(|&shape| shape != 0).collect();
    let share = |mask: Shape, of: &dyn Fn(Shape) -> Shape| {
        let set: u32 = shown.iter().map(|&shape| (of(shape) & mask).count_ones()).sum();
        f64::from(set) / (f64::from(mask.count_ones()) * shown.len() as f64)
    };
    let changes = [(1, 0x7F7F_7F7F_7F7F_7F7F), (2, 0x3F3F_3F3F_3F3F_3F3F), (8, u64::MAX >> 8), (16, u64::MAX >> 16)];
    (0..64).all(|pixel| (0.25..0.75).contains(&share(1 << pixel, &|shape| shape)))
        && changes.into_iter().all(|(step, mask)| (0.4..0.56).contains(&share(mask, &|shape| shape ^ shape >> step)))
}

/// Whether most cells show the ROM's instructions as characters, as when a program's character board is missing.
fn has_code_for_font(machine: &Machine, font: u16, shapes: &[Shape]) -> bool {
    let shape_at = |address: u16| (0..8).fold(0, |shape, row| shape << 8 | u64::from(machine.peek(address + row)));
    let is_code = |&address: &u16| font % ROM_LENGTH != ROM_FONT && shape_at(address) == shape_at(address % ROM_LENGTH);
    let code: Vec<Shape> = (0..64).map(|character| font + 8 * character).filter(is_code).map(shape_at).collect();
    let is_shown =
        |shape: &&Shape| ![0, Shape::MAX].contains(shape) && (code.contains(shape) || code.contains(&!**shape));
    shapes.iter().filter(is_shown).count() > CELLS / 2
}

/// Whether it is like a bar code, as when a font is taken for hi-res: one byte fills each cell from top to bottom.
fn is_bars(shapes: &[Shape]) -> bool {
    let is_bar_code = |row: &&[Shape]| row.iter().all(|&shape| shape == shape.rotate_left(8)) && distinct(*row) >= 10;
    shapes.chunks(COLUMNS).filter(is_bar_code).count() >= 18
}
