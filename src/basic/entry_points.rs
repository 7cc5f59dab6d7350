//! Where to start a program whose first line fails for want of variables.

use super::compile::saved_line;
use super::program::{Item, items, lines};
use super::{Dialect, keyword};

/// A routine that sets fewer variables than this is no set-up.
const FEWEST_ASSIGNMENTS: usize = 6;

/// The line that the program's own SAVE names, and the start of the routine that begins by setting the most variables.
pub fn other_entry_points(program: &[u8], dialect: Dialect) -> [Option<u16>; 2] {
    let (mut routine, mut best) = (None, (None, FEWEST_ASSIGNMENTS - 1));
    let mut falls_through = true;
    for (number, body) in lines(program, dialect) {
        let code = items(body, dialect);
        if !falls_through {
            routine = Some((number, 0));
        }
        let sets_up = matches!(code.first(), None | Some(Item::Keyword(keyword::LET | keyword::DIM | keyword::REM)));
        routine = routine.filter(|_| sets_up);
        if let Some((start, assignments)) = &mut routine {
            *assignments +=
                code.iter().filter(|item| matches!(item, Item::Keyword(keyword::LET | keyword::DIM))).count();
            if *assignments > best.1 {
                best = (Some(*start), *assignments);
            }
        }
        falls_through = !matches!(code.first(), Some(Item::Keyword(keyword::STOP | keyword::RETURN)));
    }
    [saved_line(program, dialect), best.0]
}
