//! The TS2040 on both families. Expected dots come from the ROMs' own fonts.

use tsplay::Model;

use super::support::basic;
use crate::driver::AtTheKeyboard;

#[test]
fn lprint_llist_and_copy_come_out_dot_for_dot() {
    for model in Model::ALL {
        let listing = "10 CLS\n20 LPRINT \"A\";TAB 31;\"A\"\n30 LLIST 40\n40 PRINT AT 21,31;\"A\"\n50 COPY";
        let mut emulator = basic(model, listing);
        emulator.enter("", 8.0);
        let glyph_at = if model.is_ts1000() { 0x1E00 + 8 * 0x26 } else { 0x3C00 + 8 * u16::from(b'A') };
        let glyph: Vec<u8> = (0..8).map(|line| emulator.machine().peek(glyph_at + line)).collect();
        let cell = |row: usize, column: usize| {
            emulator.paper[8 * row..][..8].iter().map(|dots| dots[column]).collect::<Vec<_>>()
        };
        assert_eq!(emulator.paper.len(), 8 * (1 + 2 + 22), "{model:?}");
        assert_eq!([cell(0, 0), cell(0, 31), cell(24, 31)], [(); 3].map(|()| glyph.clone()), "{model:?}");
        assert_eq!([cell(0, 1), cell(24, 30)], [[0; 8]; 2]);
    }
}
