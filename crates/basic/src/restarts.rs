//! Tells line numbers that start again, for another program, from lines that are out of order or typed anew.

use std::collections::{BTreeMap, BTreeSet};

use super::keyword;
use super::layout::SourceLine;
use super::scan::Scanner;
use super::text::{integer, skip_spaces};

/// A program that begins here or lower begins at the top, whatever the one before it did.
pub const USUAL_FIRST: u32 = 10;
/// Fewer lines than this, if they do not begin at the top, are likelier to be corrections.
const FEWEST_UNLIKE_CORRECTIONS: usize = 10;

/// What stands between a line and the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// So many rows that are no part of either.
    Rows(usize),
    /// Something that only the top of a program has, such as its name.
    Header,
}

/// Lines that are taken to belong together.
#[derive(Default)]
struct Group<'a> {
    lines: BTreeMap<u32, &'a [char]>,
    /// The lines that they jump to, or restore to.
    targets: BTreeSet<u32>,
    saves: bool,
    /// Whether the last line saves or loads, as the end of a program often does.
    ends_with_tape: bool,
    has_statement: bool,
    /// A bare number deletes a line, so the text is a record of typing.
    deletes: bool,
}

impl<'a> Group<'a> {
    fn add(&mut self, line: &'a SourceLine) {
        let text = &line.body.chars[..];
        let (mut scanner, mut at) = (Scanner::default(), 0);
        self.lines.insert(line.number, text);
        self.deletes |= text.is_empty();
        self.ends_with_tape = false;
        while at < text.len() {
            let (next, found) = scanner.step(text, at);
            let word = found.map(|found| found.word);
            if matches!(word, Some(keyword::GO_TO | keyword::GO_SUB | keyword::RUN | keyword::RESTORE)) {
                self.targets.extend(integer(text, skip_spaces(text, next), 10).map(|found| found.0));
            }
            self.saves |= word == Some(keyword::SAVE);
            self.ends_with_tape |= matches!(word, Some(keyword::SAVE | keyword::LOAD));
            self.has_statement |= word.is_some_and(|word| word != keyword::REM);
            at = next;
        }
    }

    fn has(&self, number: u32) -> bool {
        self.lines.contains_key(&number)
    }
}

/// The index of the first line of each program but the first. `gaps` has one entry for each line.
pub fn find(lines: &[SourceLine], gaps: &[Gap]) -> Vec<usize> {
    let (mut starts, mut program, mut at) = (Vec::new(), Group::default(), 0);
    // A protected program may begin with several lines 0.
    for rising in lines.chunk_by(|line, next| line.number < next.number || line.number | next.number == 0) {
        let is_apart = gaps[at] > gaps[at + 1..at + rising.len()].first().copied().unwrap_or(Gap::Rows(0));
        if at > 0 && (gaps[at] == Gap::Header || is_new_program(&program, rising, is_apart)) {
            starts.push(at);
            program = Group::default();
        }
        rising.iter().for_each(|line| program.add(line));
        at += rising.len();
    }
    starts
}

/// `is_apart` is whether more stands before the rising lines than between them.
fn is_new_program(old: &Group, rising: &[SourceLine], is_apart: bool) -> bool {
    let mut new = Group::default();
    rising.iter().for_each(|line| new.add(line));
    let numbers: Vec<u32> = new.lines.keys().copied().collect();
    let (Some(&lowest), Some(&highest)) = (old.lines.keys().next(), old.lines.keys().next_back()) else { return false };
    let clashes =
        new.lines.iter().filter(|(number, text)| old.lines.get(number).is_some_and(|old| old != *text)).count();
    // Line 0 cannot be typed, so it is only ever at the top of a listing.
    if rising.len() > 1 && new.has(0) {
        return true;
    }
    if old.deletes || new.deletes || !new.has_statement || belong_together(old, &new, clashes) {
        return false;
    }
    let [first, .., last] = numbers[..] else { return old.lines.len() == 1 && clashes == 1 && is_apart };
    let leads_into_old = last < lowest && lowest - last <= last - numbers[numbers.len() - 2];
    let from_top = first <= lowest.max(USUAL_FIRST) && !leads_into_old;
    // Otherwise, moving one line would put them all in order.
    let overlaps = numbers[1] <= highest && old.lines.range(first..).nth(1).is_some();
    let near_top = old.lines.range(..first).nth(2).is_none();
    let only_repeats = clashes == 0 && old.has(first);
    old.saves && new.saves && !only_repeats
        || from_top && !only_repeats && (overlaps || is_apart || old.ends_with_tape)
        || first.is_multiple_of(100) && clashes >= 3
        || near_top && clashes >= 2 && numbers.len() >= FEWEST_UNLIKE_CORRECTIONS
}

/// Whether their jumps show it. Programs often jump to a line that is not there, so where numbers clash, one such
/// jump proves nothing.
fn belong_together(old: &Group, new: &Group, clashes: usize) -> bool {
    let within = new.targets.iter().filter(|&&target| new.has(target)).count();
    let back = new.targets.iter().filter(|&&target| !new.has(target) && old.has(target)).count();
    let forward = new.lines.keys().any(|&number| !old.has(number) && old.targets.contains(&number));
    if clashes == 0 { back > 0 || forward } else { back > within && new.lines.len() * 2 < old.lines.len() }
}
