//! How good a poster a picture would make.

use std::collections::HashSet;

use tsplay_machine::video::{Frame, PAPER_COLUMNS, PAPER_LINES};

/// A screen that says one of these is only on the way to the program.
const WAITING_ROOM: [&str; 9] = [
    "stop the tape",
    "stop tape",
    "start tape",
    "start the tape",
    "tape running",
    "loading",
    "please wait",
    "one moment",
    "scroll?",
];
/// What the ROM prints as it loads.
const HEADERS: [&str; 4] = ["Program:", "Bytes:", "Number array:", "Character array:"];

/// Whether a row of text is the ROM's, and not the program's.
pub fn is_header(row: &str) -> bool {
    HEADERS.iter().any(|header| row.starts_with(header))
}

/// More for a full, varied and colourful picture, and more for graphics than for writing. `text` is its 24 rows.
pub fn poster_score(frame: &Frame, text: &[String], has_failed: bool) -> u32 {
    let (mut shapes, mut colours, mut filled, mut letters) = (HashSet::new(), 0u16, 0.0, 0.0);
    let background = frame.colour_at(PAPER_COLUMNS.start * 16, PAPER_LINES.start);
    // Reports and prompts stand in the last two rows.
    for (row, lines) in frame.lines[PAPER_LINES].chunks(8).enumerate().take(22) {
        let words = text.get(row).map_or("", String::as_str);
        if is_header(words) {
            continue;
        }
        letters += words.bytes().filter(u8::is_ascii_graphic).count() as f64;
        for column in PAPER_COLUMNS {
            let cell: [_; 8] = std::array::from_fn(|line| lines[line][column].parts());
            let shown = cell.iter().fold(0u16, |shown, &(pixels, ink, paper)| {
                shown | u16::from(pixels != 0) << ink | u16::from(pixels != 0xFFFF) << paper
            });
            colours |= shown;
            if shown != 1 << background {
                // A flat cell is part of a backdrop, and says less than one with a shape in it.
                filled += if shown.count_ones() > 1 { 1.0 } else { 0.25 };
                shapes.insert(cell);
            }
        }
    }
    if shapes.is_empty() {
        return 0;
    }
    let graphics = 1.0 + 1.5 * (1.0 - f64::min(letters / filled, 1.0));
    let colourful = 1.0 + 0.2 * f64::from(colours.count_ones().clamp(2, 8) - 2);
    let said = text.join(" ").to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let discount = if WAITING_ROOM.iter().any(|words| said.contains(words)) { 0.01 } else { 1.0 };
    let discount = if has_failed { discount / 4.0 } else { discount };
    (10.0 * (filled * shapes.len() as f64).sqrt() * graphics * colourful * discount).ceil() as u32
}
