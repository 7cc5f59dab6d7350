//! A line of the text, with the changes that would mend it.

use std::ops::Range;

use tsplay_basic::reading::Text;

use crate::draft::Draft;
use crate::fault::Fault;
use crate::finding::Mend;
use crate::slips::Cost;

/// Longer than this, a line is data or machine code, and is not mended.
pub const LONGEST_LINE: usize = 4000;

pub struct Line {
    /// The number, as the text has it. It may be misread, or empty.
    pub head: String,
    /// Where that is in the text.
    pub start: usize,
    /// The number that it is taken to have.
    pub number: u32,
    /// Whether that is another than the text has, and clearly the right one.
    pub is_renumbered: bool,
    /// What follows the number, as the text has it.
    pub body: Text,
    /// Just past its last character in the text.
    pub end: usize,
    /// The index of each space that stands for a break which the compiler would not have joined.
    pub seams: Vec<usize>,
    /// The body, as mended so far.
    pub draft: Draft,
    pub changes: Changes,
    /// The changes are a guess, which is told and is not offered as a mend.
    pub is_unsure: bool,
}

/// How a draft came from a line's body.
#[derive(Clone, Default)]
pub struct Changes {
    /// For each character, the index of the body's that it stands for or stands before. Empty if nothing has changed.
    pub from: Vec<usize>,
    pub slips: Vec<Slip>,
}

/// One thing that was mended. Its places are in the body.
#[derive(Clone)]
pub struct Slip {
    pub fault: Fault,
    pub changed: Range<usize>,
    /// The ROM would have refused the line for it, whatever the fault that gave it away.
    pub was_refused: bool,
    pub cost: Cost,
}

impl Changes {
    /// Where some characters of the draft are in a body of that length.
    pub fn place(&self, at: &Range<usize>, length: usize) -> Range<usize> {
        if self.slips.is_empty() {
            return at.clone();
        }
        let start = self.from.get(at.start).copied().unwrap_or(length);
        start..if at.is_empty() { start } else { length.min(self.from[at.end - 1] + 1) }
    }
}

impl Line {
    pub fn new(head: String, start: usize, number: u32, body: Text, draft: Draft, text: &str) -> Self {
        let end = body.offsets.last().map_or(start + head.len(), |&last| past(text, last));
        let (seams, changes) = Default::default();
        Self { head, start, number, is_renumbered: false, body, end, seams, draft, changes, is_unsure: false }
    }

    /// Whether the compiler can read its number.
    pub fn has_digits(&self) -> bool {
        !self.head.is_empty() && self.head.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether it has bytes that only a POKE could have put there, up to some index: codes by number, outside strings.
    pub fn is_binary_by(&self, end: usize) -> bool {
        let (chars, mut is_quoted) = (&self.body.chars, false);
        (0..chars.len().min(end + 1).min(LONGEST_LINE)).any(|at| {
            is_quoted ^= chars[at] == '"';
            let ['\\', '{', rest @ ..] = &chars[at..] else { return false };
            let code = rest.iter().take(3).map_while(|c| c.to_digit(10)).fold(0, |code, digit| code * 10 + digit);
            // Colours may be typed anywhere, and have small numbers after them.
            !is_quoted && (code > 32 || (10..16).contains(&code))
        })
    }

    pub fn is_binary(&self) -> bool {
        self.is_binary_by(LONGEST_LINE)
    }

    /// The bytes of the text that some characters of the body take up.
    pub fn span(&self, at: &Range<usize>, text: &str) -> Range<usize> {
        let start = self.body.offsets.get(at.start).copied().unwrap_or(self.end);
        start..if at.is_empty() { start } else { past(text, self.body.offset(at.end - 1)).max(start) }
    }

    pub fn head_span(&self) -> Range<usize> {
        self.start..self.start + self.head.len()
    }

    /// What the draft has in place of some characters of the body.
    pub fn now(&self, at: Range<usize>) -> &[char] {
        let index = |at: usize| self.changes.from.partition_point(|&from| from < at);
        let end = if at.end == self.body.chars.len() { self.draft.chars.len() } else { index(at.end) };
        &self.draft.chars[if self.changes.slips.is_empty() { at } else { index(at.start)..end }]
    }

    /// The line with every change made, and all else as the text has it. None unless that leaves it sound BASIC.
    pub fn mend(&self, text: &str) -> Option<Mend> {
        let is_changed = self.is_renumbered || !self.seams.is_empty() || !self.changes.slips.is_empty();
        if !is_changed || self.is_unsure || self.body.chars.len() > LONGEST_LINE || !self.draft.refusals.is_empty() {
            return None;
        }
        let (chars, offset) = (&self.body.chars, |at: usize| self.body.offsets.get(at).copied().unwrap_or(self.end));
        let mut line = if self.is_renumbered { self.number.to_string() } else { self.head.clone() };
        line += text.get(self.head_span().end..offset(0))?;
        if self.is_renumbered && self.head.is_empty() {
            line.push(' ');
        }
        // The break between two rows comes after the character before it, and belongs to any space that stands for it.
        let mut gap = "";
        for (at, &was) in chars.iter().enumerate() {
            let written = text.get(offset(at)..offset(at + 1))?;
            let own = written.trim_end();
            let (before, after) = (std::mem::take(&mut gap), &written[own.len()..]);
            let now = self.now(at..at + 1);
            if was == ' ' {
                match now.split_last() {
                    Some((' ', first)) if !self.seams.contains(&at) => {
                        line.extend(first);
                        line.extend([before, written]);
                    }
                    _ => line.extend(now),
                }
                continue;
            }
            match now.iter().position(|&kept| kept == was) {
                Some(kept) => {
                    line.extend(now[..kept].iter().copied().chain(own.chars()).chain(now[kept + 1..].iter().copied()))
                }
                None => line.extend(now),
            }
            if chars.get(at + 1) == Some(&' ') { gap = after } else { line += after }
        }
        Some(Mend { span: self.start..self.end, line })
    }
}

/// The offset after that of a character.
pub fn past(text: &str, offset: usize) -> usize {
    offset + text[offset..].chars().next().map_or(0, char::len_utf8)
}
