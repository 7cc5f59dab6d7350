//! Mends a program's lines, in the order that keeps one slip from seeming to be many.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use tsplay_basic::Program;

use crate::context::{Context, saved_names};
use crate::draft::Reader;
use crate::fault::{Fault, Trouble};
use crate::habits::Habits;
use crate::line::Line;
use crate::search::{DEAREST_EDIT, Search};
use crate::slips::{Cost, NEXT_KEY};
use crate::syntax::{Event, Kind, Name};
use crate::words::Words;

/// How many characters of trial lines are read for one text. It bounds the time for one that is all faults.
pub const WORK: usize = 800_000;
const WORK_FOR_A_LINE: usize = WORK / 8;
/// More lines than this show no more of a program's habits.
const MOST_LINES_LEARNT: usize = 400;
/// The dearest edit that OCR is wont to need.
const LOOKS_ALIKE: Cost = 45;

pub fn mend(
    lines: &mut [Line],
    context: &mut Context,
    program: &Program,
    reader: &Reader,
    words: &mut Words,
    work: &mut usize,
) {
    context.take_stock(lines, false);
    let is_faulty = |line: &Line| !line.draft.refusals.is_empty() || !context.doubts(&line.draft).0.is_empty();
    let faulty: Vec<usize> = (0..lines.len()).filter(|&index| is_faulty(&lines[index])).collect();
    learn_names(lines, program, context, words);
    let habits = OnceCell::new();
    for turn in [Turn::Refused, Turn::Unused, Turn::Doubted, Turn::StillRefused, Turn::StillDoubted] {
        if matches!(turn, Turn::Doubted | Turn::StillDoubted) {
            context.take_stock(lines, turn == Turn::StillDoubted);
        }
        for &at in &faulty {
            if *work == 0 || !turn.is_for(&lines[at], context) {
                continue;
            }
            let is_sound =
                |index: &usize| faulty.binary_search(index).is_err() || !lines[*index].changes.slips.is_empty();
            let sample = (0..lines.len()).step_by(lines.len().div_ceil(MOST_LINES_LEARNT));
            let learn =
                || Habits::new(sample.clone().filter(is_sound).map(|index| &lines[index].draft), sample.len(), reader);
            let habits = habits.get_or_init(learn);
            let most = match turn {
                Turn::Refused | Turn::Doubted => LOOKS_ALIKE,
                // OCR hits no wrong keys. It is likelier to have misread the line that gives the name its value.
                Turn::Unused | Turn::StillDoubted if context.is_scanned => NEXT_KEY - 1,
                _ => DEAREST_EDIT,
            };
            let (line, share) = (&mut lines[at], WORK_FOR_A_LINE.min(*work));
            context.count(&line.draft, -1);
            let mut search = Search { reader, words, habits, context, most, work: share, part: Vec::new() };
            search.mend(line);
            *work -= share - search.work;
            context.count(&line.draft, 1);
        }
    }
    context.take_stock(lines, true);
}

/// A refused LET, or one that misspells its name, makes every use of the name look wrong until it is mended. OCR's
/// slips are quick to find, so every line is searched for those before any is searched for a typist's.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Refused,
    Unused,
    Doubted,
    StillRefused,
    StillDoubted,
}

impl Turn {
    fn is_for(self, line: &Line, context: &Context) -> bool {
        let is_for_refusals = matches!(self, Self::Refused | Self::StillRefused);
        let is_due = |fault: &Fault| matches!(fault.trouble, Trouble::Unused(_)) == (self == Self::Unused);
        match line.draft.refusals.first() {
            Some(first) => is_for_refusals && !line.is_binary_by(first.reached()),
            None => !is_for_refusals && context.doubts(&line.draft).0.iter().any(is_due),
        }
    }
}

/// Adds the names that a word may have been meant for.
fn learn_names(lines: &[Line], program: &Program, context: &Context, words: &mut Words) {
    let mut known = BTreeSet::new();
    let mut is_new = |name: Name| {
        let is_string = matches!(name.kind, Kind::String | Kind::StringArray | Kind::StringFunction);
        known.insert(name.as_kind(if is_string { Kind::String } else { Kind::Number }))
    };
    for draft in lines.iter().map(|line| &line.draft) {
        for fact in &draft.facts {
            let (Event::Give(name, _) | Event::Use(name, _)) = fact.event else { continue };
            let first = context.first_of_series(name);
            if is_new(first.unwrap_or(name)) {
                let mut spelling = draft.text(draft.place(&fact.at));
                if first.is_some() {
                    spelling.pop();
                    spelling.push('1');
                }
                words.add_name(&spelling);
            }
        }
    }
    saved_names(program).filter(|it| is_new(it.0)).for_each(|it| words.add_name(&it.1));
}
