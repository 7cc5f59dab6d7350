//! Line numbers that are misread or out of order, and what their neighbours show them to be.

use std::collections::{BTreeMap, BTreeSet};

use tsplay_basic::reading::{EMPTY_LINE, LAST_LINE, NO_NUMBER, NUMBER_TOO_HIGH, OUT_OF_ORDER, typed_again};

use crate::finding::Severity;
use crate::line::Line;
use crate::slips::{Cost, Costs, LOST};
use crate::syntax::Event;

const LAST: u32 = 9999;
const MARGIN: Cost = 12;
/// A number that takes more explaining than this is likelier to be right, and its line out of place.
const DEAREST: Cost = 150;
/// Bounds the work for a text whose numbers mean nothing.
const MOST_TRIED: usize = 1000;

struct Numbering<'a> {
    costs: &'a Costs,
    /// The commonest difference between one line's number and the next.
    step: u32,
    /// The lines that are jumped to and are not there.
    wanted: BTreeSet<u32>,
}

/// A line's index, and what to say of its number.
pub type Remark = (usize, Severity, String);

/// Gives each line the number that it should have. With labels, the compiler has numbered some of them itself.
pub fn check(lines: &mut [Line], costs: &Costs, is_labelled: bool) -> Vec<Remark> {
    let numbering = Numbering { costs, step: usual_step(lines), wanted: wanted(lines) };
    let (mut remarks, mut seen, mut floor, mut tried) = (Vec::new(), BTreeSet::new(), 0, 0);
    for index in 0..lines.len() {
        let (line, number) = (&lines[index], lines[index].number);
        let above = |from: usize, floor: u32| {
            lines[from.min(lines.len())..].iter().take(4).map(|it| it.number).find(|&it| it > floor)
        };
        let is_readable = (is_labelled || line.has_digits()) && number <= LAST;
        let is_low = index > 0 && number <= floor && number > 0;
        let next =
            lines.get(index + 1).filter(|next| next.has_digits() && next.number <= number && next.number > floor);
        let is_empty = line.body.chars.is_empty();
        let is_suspect = !is_readable || is_low || next.is_some();
        tried += usize::from(is_suspect);
        let (mut meant, may_change) = (None, !is_empty && !is_labelled && tried <= MOST_TRIED);
        if is_suspect && may_change {
            meant = numbering.meant(line, floor, above(index + 1, floor));
        } else if may_change && !numbering.wanted.is_empty() {
            meant = numbering.misread_target(line, floor, above(index + 1, floor));
        }
        // Of two lines in the wrong order, either may be at fault.
        let mut is_high = false;
        if let Some(next) = next.filter(|_| is_readable && !is_low && tried <= MOST_TRIED) {
            let after = lines.get(index + 2).map(|it| it.number);
            is_high = after.is_some_and(|after| after <= number && after > next.number);
            let other = numbering.meant(next, number, above(index + 2, number)).filter(|_| !is_high);
            meant = meant.filter(|it| other.is_none_or(|other| it.cost < other.cost));
            meant.iter_mut().for_each(|it| it.is_clear &= other.is_none_or(|other| it.cost + MARGIN <= other.cost));
        }
        let remark = match meant {
            _ if line.head.is_empty() && !is_labelled => Some((Severity::Error, NO_NUMBER.to_owned())),
            _ if !line.has_digits() && !is_labelled => {
                Some((Severity::Error, format!("\"{}\" is not a line number.", line.head)))
            }
            _ if number > LAST => Some((Severity::Error, NUMBER_TOO_HIGH.to_owned())),
            Some(it) if !is_suspect => {
                Some((Severity::Warning, format!("The program jumps to line {}, which is not there.", it.number)))
            }
            _ if number > 0 && seen.contains(&number) => Some((Severity::Warning, typed_again(number, is_empty))),
            _ if is_empty => Some((Severity::Warning, EMPTY_LINE.to_owned())),
            Some(_) => Some((Severity::Warning, "This line's number is out of order.".to_owned())),
            None if is_low || is_high || number == 0 && floor > 0 => Some((Severity::Warning, OUT_OF_ORDER.to_owned())),
            None => None,
        };
        remarks.extend(remark.map(|(severity, message)| (index, severity, message)));
        if let Some(meant) = meant.filter(|it| it.is_clear) {
            (lines[index].number, lines[index].is_renumbered) = (meant.number, true);
        }
        if lines[index].is_renumbered || is_readable && meant.is_none() && !is_high {
            floor = if is_low && above_floor(lines, index, floor) { floor } else { lines[index].number };
        }
        seen.extend((!is_high || lines[index].is_renumbered).then_some(lines[index].number));
    }
    remarks
}

/// All that can be wrong with the numbers of lines that are taken as they are written.
pub fn too_high(lines: &[Line]) -> Vec<Remark> {
    let high = (0..lines.len()).filter(|&index| lines[index].number > LAST_LINE.into());
    high.map(|index| (index, Severity::Error, NUMBER_TOO_HIGH.to_owned())).collect()
}

/// Whether the lines after one that is out of place go on from those before it.
fn above_floor(lines: &[Line], index: usize, floor: u32) -> bool {
    lines[index].number <= floor && lines.get(index + 1).is_none_or(|next| next.number > floor)
}

fn usual_step(lines: &[Line]) -> u32 {
    let mut counts = BTreeMap::from([(10, 0)]);
    for step in lines.windows(2).filter_map(|pair| pair[1].number.checked_sub(pair[0].number)) {
        *counts.entry(step).or_default() += u32::from((1..=100).contains(&step));
    }
    counts.into_iter().max_by_key(|&(step, count)| (count, step == 10)).map_or(10, |it| it.0)
}

fn wanted(lines: &[Line]) -> BTreeSet<u32> {
    let facts = lines.iter().flat_map(|line| &line.draft.facts);
    let mut wanted: BTreeSet<u32> =
        facts.filter_map(|fact| if let Event::Jump(_, line) = fact.event { line } else { None }).collect();
    for line in lines.iter().filter(|line| line.has_digits()) {
        wanted.remove(&line.number);
    }
    wanted
}

#[derive(Clone, Copy)]
struct Meant {
    number: u32,
    cost: Cost,
    is_clear: bool,
}

impl Numbering<'_> {
    /// How unlikely a number is for the line between two others.
    fn oddness(&self, number: u32, floor: u32, ceiling: Option<u32>) -> Cost {
        let in_step = Cost::from(number == floor + self.step) + Cost::from(ceiling == Some(number + self.step));
        let roundness = [5, 10, 100].into_iter().filter(|&round| number.is_multiple_of(round)).count() as Cost;
        let is_beside = number == floor + 1 || ceiling == Some(number + 1);
        75 - 25 * in_step - 10 * roundness - 10 * Cost::from(is_beside) - 50 * Cost::from(self.wanted.contains(&number))
    }

    /// The likeliest number between `floor` and `ceiling` to have been misread as the line's.
    fn meant(&self, line: &Line, floor: u32, ceiling: Option<u32>) -> Option<Meant> {
        let seen: Vec<char> = line.head.chars().collect();
        let room = floor + 1..ceiling.unwrap_or(LAST + 1).min(LAST + 1);
        let mut numbers = variants(line.number);
        numbers.extend([floor + self.step, ceiling.unwrap_or(0).saturating_sub(self.step)]);
        numbers.extend(self.wanted.range(room.start..).take(4));
        // What follows the last line may be a correction of an earlier one.
        let is_open = ceiling.is_none() && line.has_digits() && line.number <= floor;
        let fits = |number: &u32| {
            room.contains(number) && (!is_open || *number == floor + self.step || self.wanted.contains(number))
        };
        let scored = numbers.into_iter().filter(fits).map(|number| {
            let slip = if seen.is_empty() { 2 * LOST } else { self.costs.distance(&seen, &number.to_string()) };
            (slip + self.oddness(number, floor, ceiling), number)
        });
        let mut best = BTreeSet::from_iter(scored).into_iter();
        let (cost, number) = best.next().filter(|it| it.0 <= DEAREST - if is_open { LOST } else { 0 })?;
        let is_same = line.has_digits() && number == line.number;
        (!is_same).then(|| Meant { number, cost, is_clear: best.next().is_none_or(|second| second.0 >= cost + MARGIN) })
    }

    /// A number that is in order, but out of step, just where a line that is jumped to should be.
    fn misread_target(&self, line: &Line, floor: u32, ceiling: Option<u32>) -> Option<Meant> {
        let number = floor + self.step;
        let is_slot = ceiling == Some(number + self.step) && self.wanted.contains(&number);
        (is_slot && !line.number.is_multiple_of(5) && number / 10 == line.number / 10).then_some(Meant {
            number,
            cost: 0,
            is_clear: true,
        })
    }
}

/// A number, and those that are one digit or one swap away from it.
fn variants(number: u32) -> BTreeSet<u32> {
    let mut all = BTreeSet::from([number]);
    for place in [1, 10, 100, 1000, 10000].into_iter().filter(|_| number < 100_000) {
        let (high, digit, low) = (number / place / 10, number / place % 10, number % place);
        all.extend([high * place + low, ((high / 10 * 10 + digit) * 10 + high % 10) * place + low]);
        all.extend(
            (0..10).flat_map(|new| [(high * 10 + new) * place + low, (number / place * 10 + new) * place + low]),
        );
    }
    all
}
