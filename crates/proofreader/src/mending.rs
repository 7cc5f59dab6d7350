//! Mends a program's lines, in the order that keeps one slip from seeming to be many.

use std::collections::BTreeSet;

use tsplay_basic::Program;

use crate::context::{Context, saved_names};
use crate::draft::Reader;
use crate::fault::Trouble;
use crate::habits::Habits;
use crate::line::Line;
use crate::search::Search;
use crate::syntax::{Event, Kind, Name};
use crate::words::Words;

/// How many characters of trial lines are read for one text. It bounds the time for one that is all faults.
pub const WORK: usize = 1_200_000;

pub fn mend(
    lines: &mut [Line],
    context: &mut Context,
    program: &Program,
    reader: &Reader,
    words: &mut Words,
    work: &mut usize,
) {
    let is_faulty = |line: &Line| !line.draft.refusals.is_empty() || !context.doubts(&line.draft).0.is_empty();
    let faulty: Vec<usize> = (0..lines.len()).filter(|&index| is_faulty(&lines[index])).collect();
    if faulty.is_empty() {
        return;
    }
    let has_small_names = learn_names(lines, context, program, words);
    let habits = Habits::new(lines.iter().map(|line| &line.draft), reader);
    // A refused LET, or one that misspells its name, makes every use of the name look wrong until it is mended.
    let turns: [fn(&Trouble) -> bool; 3] = [
        |trouble| matches!(trouble, Trouble::Refused { .. }),
        |trouble| matches!(trouble, Trouble::Unused(_)),
        |trouble| !matches!(trouble, Trouble::Unused(_)),
    ];
    for (turn, is_due) in turns.into_iter().enumerate() {
        for (index, &at) in faulty.iter().enumerate() {
            let line = &mut lines[at];
            let is_refused = !line.draft.refusals.is_empty();
            let faults = if is_refused { line.draft.refusals.clone() } else { context.doubts(&line.draft).0 };
            if *work == 0 || is_refused && turn > 0 || !faults.iter().any(|fault| is_due(&fault.trouble)) {
                continue;
            }
            // Enough is kept back for the common slips of the lines to come.
            let is_thorough = *work > (WORK / 2).min((faulty.len() - index) * 2000);
            context.count(&line.draft, -1);
            Search { reader, words, habits: &habits, context, has_small_names, is_thorough, work }.mend(line);
            context.count(&line.draft, 1);
        }
    }
}

/// Adds the names that a word may have been meant for, and gives whether most are in small letters.
fn learn_names(lines: &[Line], context: &Context, program: &Program, words: &mut Words) -> bool {
    let (mut known, mut small) = (BTreeSet::new(), 0);
    let mut is_new = |name: Name| {
        known.insert(name.as_kind(if matches!(name.kind, Kind::String | Kind::StringArray | Kind::StringFunction) {
            Kind::String
        } else {
            Kind::Number
        }))
    };
    for draft in lines.iter().map(|line| &line.draft) {
        for fact in &draft.facts {
            let (Event::Give(name, _) | Event::Use(name, _)) = fact.event else { continue };
            if is_new(name) {
                let spelling = draft.text(draft.place(&fact.at));
                let weight = context.tally(name).0.min(5);
                small += if spelling.contains(|c: char| c.is_ascii_lowercase()) { weight } else { -weight };
                words.add_name(&spelling);
            }
        }
    }
    saved_names(program).filter(|it| is_new(it.0)).for_each(|it| words.add_name(&it.1));
    small > 0 || small == 0 && !program.dialect.is_zx81()
}
