//! Changes BASIC's program and variables in place, keeping the ROM's pointers right.

use super::*;
use crate::observed::between;
use crate::poke_all;
use tsplay_basic::{Dialect, stored_variables};

/// The room that the ROM itself keeps below the stack.
pub(super) const HEADROOM: usize = 80;

/// There is not enough memory, and nothing was changed.
pub struct NoRoom;

impl Ts2068Board {
    /// Whether BASIC's areas may end here.
    pub(super) fn has_room_up_to(&self, end: usize, sp: u16) -> bool {
        // The 2068 keeps its stack below the program, so there the limit is the top of BASIC's memory.
        let ceiling = if sp > self.word(PROG) { sp } else { self.word(RAMTOP) };
        end + HEADROOM <= usize::from(ceiling)
    }

    /// Puts `bytes` in the place of `old`. `is_lines` says which area grows, where the two meet.
    fn splice(&mut self, old: std::ops::Range<u16>, bytes: &[u8], is_lines: bool, sp: u16) -> Result<(), NoRoom> {
        let rest = between(&self.memory.home, old.end, self.word(STKEND)).to_vec();
        let new_end = usize::from(old.start) + bytes.len();
        if old.start > old.end || !self.has_room_up_to(new_end + rest.len(), sp) {
            return Err(NoRoom);
        }
        poke_all(self, old.start, &[bytes, &rest].concat());
        for pointer in (VARS..=STKEND).step_by(2).filter(|&pointer| pointer != PROG && (is_lines || pointer != VARS)) {
            let value = self.word(pointer);
            if value >= old.end {
                self.set_word(pointer, (value - old.end).wrapping_add(new_end as u16));
            }
        }
        Ok(())
    }

    pub fn replace_variables(&mut self, variables: &[u8], sp: u16) -> Result<(), NoRoom> {
        self.splice(self.word(VARS)..self.word(E_LINE).wrapping_sub(1), variables, false, sp)
    }

    pub fn replace_program(&mut self, lines: &[u8], variables: &[u8], sp: u16) -> Result<(), NoRoom> {
        let (start, end) = (self.word(PROG), self.word(E_LINE).wrapping_sub(1));
        self.splice(start..end, &[lines, variables].concat(), false, sp)?;
        self.set_word(VARS, start + lines.len() as u16);
        self.set_word(DATADD, start.wrapping_sub(1));
        Ok(())
    }

    /// Each new line or variable replaces any of the same number or name, as in MERGE.
    pub fn merge(&mut self, lines: &[u8], variables: &[u8], sp: u16) -> Result<(), NoRoom> {
        for (number, new) in line_ranges(lines) {
            let (program, start) = (self.basic_view().program, self.word(PROG));
            let old = match line_ranges(program).into_iter().find(|(old, _)| *old >= number) {
                Some((old, range)) if old == number => range,
                Some((_, range)) => range.start..range.start,
                None => program.len()..program.len(),
            };
            self.splice(start + old.start as u16..start + old.end as u16, &lines[new], true, sp)?;
        }
        for (name, new) in variable_ranges(variables) {
            let (area, start) = (self.basic_view().variables, self.word(VARS));
            let found = variable_ranges(area).into_iter().find(|(old, _)| *old == name);
            let old = found.map_or(area.len()..area.len(), |(_, range)| range);
            self.splice(start + old.start as u16..start + old.end as u16, &variables[new], false, sp)?;
        }
        Ok(())
    }
}

fn line_ranges(program: &[u8]) -> Vec<(u16, std::ops::Range<usize>)> {
    let (mut ranges, mut start) = (Vec::new(), 0);
    while let Some(&[high, low, length_low, length_high]) = program.get(start..).and_then(<[u8]>::first_chunk) {
        let end = (start + 4 + usize::from(u16::from_le_bytes([length_low, length_high]))).min(program.len());
        ranges.push((u16::from_be_bytes([high, low]), start..end));
        start = end;
    }
    ranges
}

/// An array of numbers may share its letter with a number, so its name ends in a bracket.
pub fn variable_ranges(area: &[u8]) -> Vec<(String, std::ops::Range<usize>)> {
    let mut start = 0;
    let placed = stored_variables(area, Dialect::Ts2068).map(|variable| {
        let end = variable.control.as_ref().unwrap_or(&variable.value).end;
        let bracket = if variable.dimensions.is_empty() || variable.is_string() { "" } else { "(" };
        (variable.name + bracket, std::mem::replace(&mut start, end)..end)
    });
    placed.collect()
}
