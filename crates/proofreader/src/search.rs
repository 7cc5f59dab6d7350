//! Finds the likeliest line that slips would have turned into a faulty one.
//!
//! Each round tries the edits for the first faults of the best few drafts so far, cheapest first, and stops once a
//! dearer one could not rival what has been found.

use std::collections::BTreeSet;
use std::ops::Range;

use tsplay_basic::keyword;

use crate::context::Context;
use crate::draft::{Draft, Reader};
use crate::edits::{Edit, Editor, LEAST_RARE, is_in_word, whole_words};
use crate::fault::{Fault, Trouble};
use crate::habits::Habits;
use crate::line::{Changes, LONGEST_LINE, Line, Slip};
use crate::slips::{Cost, OTHER};
use crate::syntax::Event;
use crate::words::Words;

/// By how much a mend must beat every other, and the line as it is.
const MARGIN: Cost = 8;
/// How much dearer an edit may be than one that worked, and still win by being more like the program.
const SLACK: Cost = 28;
const RARE_SLACK: Cost = 17;
pub const DEAREST_EDIT: Cost = OTHER + 20;
const MOST_EDITS: usize = 12;
/// A line whose rare edits cost more than this was something else.
const MOST_IN_RARE_EDITS: Cost = 135;
const DRAFTS_KEPT: usize = 3;
const LONG_WORD: usize = 4;
const FAULTS_TRIED: usize = 3;

pub struct Search<'a> {
    pub reader: &'a Reader,
    pub words: &'a Words,
    pub habits: &'a Habits,
    /// Without the line that is being mended.
    pub context: &'a Context,
    /// The dearest edit to try.
    pub most: Cost,
    /// How many more characters may be read.
    pub work: usize,
    /// Room for a statement that is being tried.
    pub part: Vec<char>,
}

#[derive(Clone)]
struct Candidate {
    draft: Draft,
    changes: Changes,
    /// Of the edits.
    cost: Cost,
    doubts: Vec<Fault>,
    /// Of the doubts.
    penalty: Cost,
    /// Where the last edit was.
    done: usize,
    rare_cost: Cost,
    is_blank: bool,
}

impl Candidate {
    /// The less, the nearer it is to being BASIC.
    fn trouble(&self) -> (usize, usize) {
        let refusals = &self.draft.refusals;
        (refusals.len(), refusals.first().map_or(0, |first| self.draft.chars.len() - first.reached()))
    }

    /// Whether it is BASIC, and no edit has made a failure or a name that is nobody's. `length` is that of the line's body.
    fn is_sound(&self, length: usize) -> bool {
        let is_made = |doubt: &Fault| {
            let at = self.changes.place(&doubt.at, length);
            self.changes.slips.iter().any(|slip| at.start < slip.changed.end && slip.changed.start < at.end)
        };
        let is_bad = |doubt: &Fault| match doubt.trouble {
            Trouble::Missing(name) | Trouble::Unused(name) => !name.is_one_letter(),
            ref other => matches!(other, Trouble::Fails(_)),
        };
        self.draft.refusals.is_empty() && !self.doubts.iter().any(|it| is_bad(it) && is_made(it))
    }

    /// What it is likely to cost by the time that it is mended.
    fn promise(&self) -> Cost {
        let (refusals, unread) = self.trouble();
        self.cost
            + 60 * refusals as Cost
            + unread.min(40) as Cost / 2
            + self.penalty.min(35 * self.doubts.len() as Cost)
    }
}

fn hash(codes: impl Iterator<Item = u32>) -> u64 {
    codes.fold(0, |hash: u64, code| (hash.rotate_left(5) ^ u64::from(code)).wrapping_mul(0x517C_C1B7_2722_0A95))
}

impl Search<'_> {
    /// Changes the line's draft if one mend is clearly the likeliest.
    pub fn mend(&mut self, line: &mut Line) {
        if line.draft.chars.len() > LONGEST_LINE || line.draft.chars.is_empty() {
            return;
        }
        let (doubts, penalty) = self.context.doubts(&line.draft);
        let (draft, mut changes) = (line.draft.clone(), line.changes.clone());
        if changes.slips.is_empty() {
            changes.from = (0..draft.chars.len()).collect();
        }
        let root = Candidate { draft, changes, cost: 0, doubts, penalty, done: 0, rare_cost: 0, is_blank: false };
        let to_beat = if root.draft.refusals.is_empty() { penalty - MARGIN } else { Cost::MAX };
        let (mut round, mut sound, mut tried) = (vec![root], Vec::new(), BTreeSet::new());
        let mut best = Cost::MAX;
        for _ in 0..MOST_EDITS {
            let mut next = Vec::new();
            for (rank, candidate) in round.iter().enumerate() {
                // A typist's slip is dear to look for, and seldom shares a line with another.
                let may_be_rare = rank == 0 && best == Cost::MAX;
                let most = self.most.min(best.saturating_add(SLACK) - candidate.cost);
                self.improve(candidate, most, may_be_rare, line.body.chars.len(), &mut tried, &mut next);
            }
            sound.extend(
                next.iter().filter(|it| it.is_sound(line.body.chars.len()) && it.cost + it.penalty <= to_beat).cloned(),
            );
            best = sound.iter().map(|it| it.cost + it.penalty).min().unwrap_or(Cost::MAX);
            next.retain(|it| !(it.doubts.is_empty() && it.draft.refusals.is_empty()) && it.promise() - MARGIN < best);
            round.clear();
            while let Some(index) = least(&next, Candidate::promise).filter(|_| round.len() < DRAFTS_KEPT) {
                round.push(next.swap_remove(index));
            }
            let first = round.first().map_or(0, Candidate::promise);
            round.retain(|it| it.promise() <= first + SLACK);
        }
        // With the work cut short, a better one may not have been tried.
        if let Some(best) = self.clear_winner(sound).filter(|_| self.work > 0) {
            (line.draft, line.changes) = (best.draft, best.changes);
        }
    }

    fn clear_winner(&self, mut sound: Vec<Candidate>) -> Option<Candidate> {
        let has_rivals = sound.len() > 1;
        for candidate in sound.iter_mut().filter(|_| has_rivals) {
            // A name that is nobody's counts as one item, where the right reading may have several.
            let unknown =
                candidate.doubts.iter().filter(|it| matches!(it.trouble, Trouble::Missing(_) | Trouble::Odd)).count();
            candidate.cost += candidate.penalty + 40 * unknown as Cost + self.habits.cost(&candidate.draft);
        }
        let best = sound.swap_remove(least(&sound, |it| it.cost)?);
        let is_rival = |other: &Candidate| {
            other.cost < best.cost + MARGIN && !other.draft.bytes.eq_ignore_ascii_case(&best.draft.bytes)
        };
        (!best.is_blank && !sound.iter().any(is_rival)).then_some(best)
    }

    /// Adds each draft that one more edit brings nearer to being right.
    fn improve(
        &mut self,
        parent: &Candidate,
        most: Cost,
        mut may_be_rare: bool,
        length: usize,
        tried: &mut BTreeSet<u64>,
        better: &mut Vec<Candidate>,
    ) {
        let refusal = parent.draft.refusals.first();
        let is_next = |doubt: &&Fault| {
            // A number that has just been mended is as it was printed, whether or not there is such a line.
            let is_settled = parent.cost > 0 && matches!(doubt.trouble, Trouble::NoLine(..));
            doubt.at.end >= parent.done
                && !matches!(doubt.trouble, Trouble::Twin(_))
                && !is_settled
                && refusal
                    .is_none_or(|it| doubt.at.start <= it.reached() && matches!(doubt.trouble, Trouble::Missing(_)))
        };
        let mut faults: Vec<&Fault> = parent.doubts.iter().filter(is_next).take(FAULTS_TRIED).collect();
        faults.extend(refusal);
        let mut most = if refusal.is_some() { most } else { most.min(self.gain(parent)) };
        for (is_rare, is_far) in [(false, false), (true, false), (true, true)] {
            if is_rare && (!may_be_rare || most < LEAST_RARE || parent.rare_cost + LEAST_RARE > MOST_IN_RARE_EDITS) {
                return;
            }
            let mut edits = Vec::new();
            for &fault in &faults {
                let editor = Editor::new(&parent.draft.chars, fault, self.words, self.context, most);
                let is_slight = matches!(fault.trouble, Trouble::Unused(_) | Trouble::Odd | Trouble::One)
                    || refusal.is_some_and(|it| fault.reached() + 2 < it.reached());
                let made = if !is_rare {
                    editor.common()
                } else if is_slight {
                    Vec::new()
                } else {
                    editor.rare(is_far)
                };
                edits.extend(made.into_iter().map(|edit| (edit, fault)));
            }
            let mut order: Vec<u64> = (0..).zip(&edits).map(|(index, it)| (it.0.cost as u64) << 32 | index).collect();
            order.sort_unstable();
            for (edit, fault) in order.into_iter().map(|key| &edits[key as u32 as usize]) {
                if edit.cost > most || self.work == 0 {
                    break;
                }
                if !self.may_help(&parent.draft, edit, fault) {
                    continue;
                }
                for places in places(&parent.draft.chars, edit) {
                    let Some(child) = self.child(parent, edit, &places, fault, length, tried) else { continue };
                    let edited = edit.at.start..edit.at.start + edit.with.len();
                    let is_by = |fault: &Fault| fault.at.start <= edited.end + 1 && edited.start <= fault.reached() + 1;
                    if matches!(fault.trouble, Trouble::NoLine(..)) && child.doubts.iter().any(is_by) {
                        continue;
                    }
                    // It leaves nothing wrong where it was made.
                    if !child.doubts.iter().any(is_by) {
                        let is_cure = child.trouble().0 < parent.trouble().0
                            || refusal.is_none()
                            || child.penalty < parent.penalty;
                        // No slip further back is as likely, nor any that gives what is so nearly a long word.
                        may_be_rare &= !is_cure || !is_rare && edit.with.len() < LONG_WORD;
                        most = most.min(
                            edit.cost + if is_cure { if is_rare { RARE_SLACK } else { SLACK } } else { 2 * SLACK },
                        );
                    }
                    better.push(child);
                }
            }
        }
    }

    /// Most edits leave their statement no better, which is quicker to tell without the rest of the line.
    fn may_help(&mut self, draft: &Draft, edit: &Edit, fault: &Fault) -> bool {
        let (statement, to_pass) = match &fault.trouble {
            Trouble::Refused { statement, reached, .. } => (statement.clone(), *reached),
            _ if draft.refusals.is_empty() => (statement_around(&draft.chars, fault.at.start), draft.chars.len()),
            _ => return true,
        };
        let (at, chars) = (&edit.at, &draft.chars);
        let is_within = statement.start <= at.start && at.end <= statement.end;
        if !is_within || fault.is_open_string() || edit.with.contains('"') || chars[at.clone()].contains(&'"') {
            return true;
        }
        // An IF's statement stops short of its THEN.
        let rest = &chars[statement.end..];
        let end = statement.end + rest.iter().take(if rest.first() == Some(&':') { 0 } else { 4 }).count();
        self.part.clear();
        self.part.extend_from_slice(&chars[statement.start..at.start]);
        self.part.extend(edit.with.chars());
        self.part.extend_from_slice(&chars[at.end..end]);
        self.work = self.work.saturating_sub(self.part.len() + 10);
        let to_pass = to_pass.saturating_sub(statement.start) + edit.with.chars().count();
        self.reader
            .first_refusal(&self.part)
            .is_none_or(|now| now > to_pass || now == self.part.len() && end > statement.end)
    }

    /// The most that one edit could save in a line that is sound BASIC.
    fn gain(&self, candidate: &Candidate) -> Cost {
        let gives = candidate.doubts.iter().any(|doubt| matches!(doubt.trouble, Trouble::Unused(_)));
        if gives || candidate.penalty < 0 { DEAREST_EDIT } else { candidate.penalty + 30 }
    }

    /// The draft with an edit made in each of some places, if that is any better.
    fn child(
        &mut self,
        parent: &Candidate,
        edit: &Edit,
        places: &[Range<usize>],
        fault: &Fault,
        length: usize,
        tried: &mut BTreeSet<u64>,
    ) -> Option<Candidate> {
        let mut chars = Vec::with_capacity(parent.draft.chars.len() + edit.with.len());
        chars.extend_from_slice(&parent.draft.chars);
        places.iter().rev().for_each(|at| drop(chars.splice(at.clone(), edit.with.chars())));
        // REM would take whatever is left of a misspelt word.
        let is_run_on = chars.get(edit.at.start.saturating_sub(3)..).is_some_and(|rest| {
            rest.windows(4).take(5).any(|word| keyword::matches(word, 0, "REM").is_some() && word[3] != ' ')
        });
        let cost = parent.cost + edit.cost + 5 * (places.len() as Cost - 1) + if is_run_on { OTHER } else { 0 };
        if chars.is_empty() || !tried.insert(hash(chars.iter().map(|c| c.to_ascii_lowercase().into()))) {
            return None;
        }
        self.work = self.work.saturating_sub(chars.len() + 20);
        let draft = self.reader.read(chars);
        // A keyword that has to be split from a name is no better than a misspelt one.
        let is_guess = draft.guesses.len() > parent.draft.guesses.len();
        // Nor is a sign that hands the statement to a disk system, which takes anything.
        let is_escape = edit.with.contains(['*', '/', '#']) && extensions(&draft) > extensions(&parent.draft);
        if draft.refusals.len() > parent.draft.refusals.len() || is_guess || is_escape || draft.has_open_string() {
            return None;
        }
        let (doubts, penalty) = self.context.doubts(&draft);
        let (done, is_blank) = (places[0].start, parent.is_blank || edit.is_blank);
        let rare_cost = parent.rare_cost + if edit.cost >= LEAST_RARE { edit.cost } else { 0 };
        let mut child =
            Candidate { draft, changes: Changes::default(), cost, doubts, penalty, done, rare_cost, is_blank };
        let is_further = child.trouble() < parent.trouble()
            && (child.trouble().0 < parent.trouble().0 || child.trouble().1 + edit.at.len() < parent.trouble().1);
        let is_surer = child.trouble() <= parent.trouble() && cost + penalty + MARGIN <= parent.cost + parent.penalty;
        if !is_further && !is_surer || rare_cost > MOST_IN_RARE_EDITS {
            return None;
        }
        child.changes = parent.changes.clone();
        for at in places.iter().rev() {
            let changed = parent.changes.place(at, length);
            let from = (0..edit.with.chars().count()).map(|index| match at.len() {
                0 => changed.start,
                count => parent.changes.from[at.start + index.min(count - 1)],
            });
            drop(child.changes.from.splice(at.clone(), from));
        }
        let fault = Fault { at: parent.changes.place(&fault.at, length), trouble: fault.trouble.clone() };
        child.changes.slips.push(Slip {
            fault,
            changed: parent.changes.place(&edit.at, length),
            was_refused: is_further,
            cost: edit.cost,
        });
        Some(child)
    }
}

/// What lies between the colons on either side of an index, in a sound line.
fn statement_around(text: &[char], at: usize) -> Range<usize> {
    let (mut start, mut is_quoted) = (0, false);
    for (index, &character) in text.iter().enumerate() {
        // An escape may hold a colon or a quote.
        if character == '\\' {
            break;
        }
        is_quoted ^= character == '"';
        match character == ':' && !is_quoted {
            true if index < at => start = index + 1,
            true => return start..index,
            false => {}
        }
    }
    start..text.len()
}

/// Where to make an edit: in its own place; and if it changes a word, also wherever the line has the same slip.
fn places(text: &[char], edit: &Edit) -> impl Iterator<Item = Vec<Range<usize>>> {
    let (mut same, mut dollars, own) = (Vec::new(), Vec::new(), whole_words(text, edit.at.clone()));
    let (word, is_dollar) = (&text[own.clone()], edit.with == "$" && text[edit.at.clone()] == ['S']);
    if !edit.at.is_empty() && word.first().is_some_and(|c| c.is_alphabetic()) {
        let (mut at, mut is_quoted) = (0, false);
        while at < text.len() {
            is_quoted ^= text[at] == '"';
            let end = at + text[at..].iter().take_while(|&&c| is_in_word(c)).count();
            if !is_quoted && text[at..end] == *word {
                same.push(at + edit.at.start - own.start..at + edit.at.end - own.start);
            }
            if !is_quoted && is_dollar && is_misread_string(&text[at..end]) {
                dollars.push(end - 1..end);
            }
            at = end.max(at + 1);
        }
    }
    [vec![edit.at.clone(); 1]].into_iter().chain([same, dollars].into_iter().filter(|all| all.len() > 1))
}

/// A font whose `$` is taken for S once has it taken so throughout.
fn is_misread_string(word: &[char]) -> bool {
    match word.split_last() {
        Some(('S', [letter])) => letter.is_ascii_alphabetic(),
        Some(('S', stem)) => keyword::find(&[stem, &['$']].concat(), 0).is_some_and(|found| found.end == word.len()),
        _ => false,
    }
}

fn extensions(draft: &Draft) -> usize {
    draft.facts.iter().filter(|fact| fact.event == Event::Extension).count()
}

fn least(candidates: &[Candidate], key: fn(&Candidate) -> Cost) -> Option<usize> {
    (0..candidates.len()).min_by_key(|&index| key(&candidates[index]))
}
