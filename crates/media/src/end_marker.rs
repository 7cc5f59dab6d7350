//! The byte that ends a 2068's variables. The ROM leaves it out of a file, but Larken's DOS saves it with every program,
//! and Aerco's with a file of variables. Loaded as one of them, it hides every variable that is made afterwards.

use tsplay_basic::{Dialect, stored_variables};

pub const END_MARKER: u8 = 0x80;

/// The variables alone, if they have any end marker among them. A program that was loaded with one and saved again has
/// it in the middle. None too if there is anything else, such as machine code, which must stay where it is.
pub fn without_end_markers(area: &[u8]) -> Option<Vec<u8>> {
    let (mut kept, mut rest) = (Vec::new(), area);
    loop {
        let last = stored_variables(rest, Dialect::Ts2068).last();
        kept.extend_from_slice(rest.split_off(..last.map_or(0, |last| last.control.unwrap_or(last.value).end))?);
        match rest {
            [] => return (kept.len() < area.len()).then_some(kept),
            [END_MARKER, after @ ..] => rest = after,
            _ => return None,
        }
    }
}
