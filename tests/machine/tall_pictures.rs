//! TS1000 programs that draw more than the usual 192 lines.

use tsplay::Model;
use tsplay_machine::video::{BLACK, HEIGHT};
use tsplay_tools::Emulator;

use super::add_ons::calling;
use super::support::basic;
use crate::driver::open_corpus;

/// A display of so many rows, each with an I in its first column, under a margin of so many lines.
fn drawing(rows: u8, margin: u8, below: u8) -> Emulator {
    #[rustfmt::skip]
    let code = [
        0xD3, 0xFD, 0x21, 0x00, 0x60, 0x06, 64,           // NMI off; at 6000 put 64 times:
        0x36, 0x75, 0x34, 0x23, 0x36, 0x2E, 0x23, 0x10, 0xF7, // the end of a row, and I
        0xDB, 0xFE, 0x06, 90, 0x10, 0xFE, 0xD3, 0xFF,     // vertical sync
        0x21, 0x00, 0xE0, 0x01, margin, rows + 1, 0x3E, 0xEC, 0xCD, 0xB5, 0x02,
        0x21, 0x00, 0xE0, 0x01, below, 1, 0x3E, 0xF0, 0xCD, 0xB5, 0x02,
        0x18, 0xE0,
    ];
    let mut emulator = basic(Model::Ts1000, &calling(&code));
    emulator.run_seconds(2.0);
    emulator
}

/// The height of each run of lines that have ink.
fn stripes(emulator: &Emulator) -> Vec<usize> {
    let inked: Vec<bool> = (0..HEIGHT).map(|y| (0..640).any(|x| emulator.frame().colour_at(x, y) == BLACK)).collect();
    inked.chunk_by(|a, b| a == b).filter(|run| run[0]).map(<[bool]>::len).collect()
}

#[test]
fn every_row_is_shown_with_all_six_lines_of_its_letters() {
    for (rows, margin, below) in [(24, 56, 56), (28, 16, 64), (29, 64, 8), (31, 24, 32), (32, 24, 24), (34, 16, 16)] {
        let emulator = drawing(rows, margin, below);
        assert_eq!(stripes(&emulator), vec![6; rows.into()], "{rows} rows under {margin} lines");
    }
}

#[test]
fn defenda_shows_its_score() {
    let mut emulator = open_corpus("ts1000/qs-defenda.p81");
    emulator.run_seconds(7.0);
    // Its display file is at 4700, and the first row has the word SCORE.
    let row: Vec<u8> = (0x4701..0x4721).map(|address| emulator.machine().peek(address)).collect();
    assert!(row.windows(5).any(|word| word == [0x38, 0x28, 0x34, 0x37, 0x2A]), "{row:02X?}");
    let shown = |y: usize| {
        (0..320).map(|x| if emulator.frame().colour_at(2 * x, y) == BLACK { '1' } else { '0' }).collect::<String>()
    };
    for line in 1..7 {
        let pattern = |code: &u8| format!("{:08b}", emulator.machine().peek(0x1E00 + 8 * u16::from(*code) + line));
        let expected: String = [0x38, 0x28, 0x34, 0x37, 0x2A].iter().map(pattern).collect();
        assert!(shown(line.into()).contains(&expected), "line {line}");
    }
}
