//! Tells a mend that may be offered from a guess, by the other damage that the program shows.

use std::collections::BTreeMap;

use crate::context::Context;
use crate::edits::{LEAST_RARE, is_in_word};
use crate::fault::{Fault, Trouble};
use crate::line::{Line, Slip};
use crate::slips::{NEXT_KEY, PLAIN};
use crate::syntax::{Event, Fact, Kind, Name};

/// With fewer plain misreadings than this, a text may never have been through OCR.
const FEWEST_IN_A_SCAN: usize = 3;

/// What is known of a program once its lines have been searched.
struct Evidence<'a> {
    context: &'a Context,
    /// It was typed at a ROM that took it.
    is_stored: bool,
    /// How many of its slips the ROM would have refused.
    refused: usize,
    /// How many are OCR's plainest.
    misread: usize,
    /// It still lacks names, so it may get them from elsewhere.
    lacks_names: bool,
    /// How often each name that has no value was changed.
    changed: BTreeMap<Name, u8>,
}

/// Marks the lines whose changes are only a guess.
pub fn judge(lines: &mut [Line], context: &Context, is_stored: bool) {
    let (mut refused, mut misread, mut changed) = (0, 0, BTreeMap::<Name, u8>::new());
    for slip in lines.iter().flat_map(|line| &line.changes.slips) {
        refused += usize::from(slip.was_refused);
        misread += usize::from(slip.cost <= PLAIN);
        if let Trouble::Missing(name) = slip.fault.trouble {
            let count = changed.entry(name).or_default();
            *count = count.saturating_add(1);
        }
    }
    let evidence = Evidence { context, is_stored, refused, misread, lacks_names: context.lacks_names(lines), changed };
    for line in lines.iter_mut().filter(|line| !line.changes.slips.is_empty() || !line.seams.is_empty()) {
        line.is_unsure =
            line.changes.slips.iter().any(|slip| evidence.is_guess(line, slip)) || evidence.is_unfinished(line);
    }
}

impl Evidence<'_> {
    fn is_scan(&self) -> bool {
        self.misread >= FEWEST_IN_A_SCAN && self.refused > 0
    }

    /// Whether OCR has left more in a line than was found.
    fn is_unfinished(&self, line: &Line) -> bool {
        let is_garbled = |doubt: &Fault| matches!(doubt.trouble, Trouble::Missing(name) if !name.is_one_letter());
        self.is_scan() && self.context.doubts(&line.draft).0.iter().any(is_garbled)
    }

    fn is_guess(&self, line: &Line, slip: &Slip) -> bool {
        let (was, now) = (&line.body.chars[slip.changed.clone()], line.now(slip.changed.clone()));
        let is_number = now.iter().all(char::is_ascii_digit);
        let is_respelt = slip.was_refused && was.len() > 2 && now.len() > 2;
        match slip.fault.trouble {
            Trouble::Missing(name) if is_number && self.context.is_in_series(name) => true,
            Trouble::Missing(_) if !slip.was_refused && slip.cost > PLAIN && !is_number && is_repeated(line, slip) => {
                true
            }
            // A typist's slip would not make a name look like OCR's.
            Trouble::Odd if slip.cost >= LEAST_RARE => true,
            // Nor is one made again and again.
            Trouble::Missing(name) if !slip.was_refused && slip.cost >= LEAST_RARE && self.changed[&name] > 2 => true,
            // OCR hits no wrong keys, and seldom loses the dot of an `i`.
            _ if self.is_scan() => slip.cost >= NEXT_KEY && !is_respelt || was == ['1'] && now == ['i'],
            _ if slip.was_refused => false,
            // Other lines have the name too, and no such slip explains them.
            Trouble::Missing(name) if matches!(self.context.tally(name), (0, 1..)) => true,
            _ => self.refused == 0 && self.may_be_meant(line, slip, is_number),
        }
    }

    /// For a program that the ROM would take whole.
    fn may_be_meant(&self, line: &Line, slip: &Slip, is_number: bool) -> bool {
        let is_spare_loop = |fact: &Fact| matches!(fact.event, Event::Turns(name, _) if self.context.tally(name).0 > self.context.tally(name).1);
        let is_plain = slip.cost <= PLAIN;
        match slip.fault.trouble {
            Trouble::NoLine(..) => true,
            Trouble::One => self.is_stored || self.misread > 1,
            // A loop may have no NEXT, and the one that it would get may be another's.
            Trouble::Unused(name) if name.kind == Kind::Loop && line.draft.facts.iter().any(is_spare_loop) => true,
            Trouble::Missing(name) | Trouble::Unused(name) if name.is_one_letter() && slip.cost >= NEXT_KEY => true,
            // Only OCR makes the same slip again and again.
            Trouble::Missing(name) if self.changed[&name] > 1 && (self.is_stored || !is_plain) => true,
            _ => self.lacks_names || self.is_stored && is_number && !is_plain,
        }
    }
}

/// Whether the line has the name again, as `LET l=l+1` does. Only OCR's plainest slips come in pairs.
fn is_repeated(line: &Line, slip: &Slip) -> bool {
    let name = &line.body.chars[slip.fault.at.clone()];
    line.body.chars.split(|&c| !is_in_word(c)).filter(|&word| word == name).count() > 1
}
