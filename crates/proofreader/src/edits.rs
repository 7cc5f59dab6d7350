//! The changes that might mend a fault.

use std::ops::Range;

use tsplay_basic::keyword;

use crate::context::Context;
use crate::fault::{Fault, Trouble};
use crate::slips::{Cost, EXTRA, LOST, LOST_SPACE, NEXT_KEY, OTHER, SWAPPED, as_digit, look_alikes, next_keys};
use crate::syntax::{Kind, Name};
use crate::words::Words;

/// How far before a refusal its cause is looked for, in characters.
const NEAR: usize = 16;
/// The same, for a bracket or a quote.
const FAR: usize = 120;
const SIGNS: &str = "(),;:=$\"+-*/<>";
/// The most that it costs to take `l` for 1, or `O` for 0.
const VERY_ALIKE: Cost = 25;
/// That OCR has given two readings of one character.
const ECHO: Cost = 25;
/// No edit of the rare sort costs less.
pub const LEAST_RARE: Cost = LOST;

pub struct Edit {
    pub at: Range<usize>,
    pub with: String,
    pub cost: Cost,
    /// It stands for something that cannot be known, such as a lost number. It can only outdo other mends.
    pub is_blank: bool,
}

/// Makes the edits for one fault of one line.
pub struct Editor<'a> {
    text: &'a [char],
    fault: &'a Fault,
    words: &'a Words,
    context: &'a Context,
    /// The dearest edit that is of any use.
    most: Cost,
    edits: Vec<Edit>,
}

pub fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '$'
}

/// Widens a stretch of text to whole words.
pub fn whole_words(text: &[char], at: Range<usize>) -> Range<usize> {
    let before = text[..at.start].iter().rev().take(NEAR).take_while(|&&c| is_in_word(c)).count();
    at.start - before..at.end + text[at.end..].iter().take(NEAR).take_while(|&&c| is_in_word(c)).count()
}

impl<'a> Editor<'a> {
    pub fn new(text: &'a [char], fault: &'a Fault, words: &'a Words, context: &'a Context, most: Cost) -> Self {
        Self { text, fault, words, context, most, edits: Vec::new() }
    }

    fn push(&mut self, at: Range<usize>, with: impl Into<String>, cost: Cost) {
        let with = with.into();
        // The table of costs knows no case, but only `l` and `I` are much like 1.
        let is_unlike = self.text[at.clone()] == ['1'] && matches!(&with[..], "i" | "L");
        let doubles =
            with == "+" && [at.start.wrapping_sub(1), at.end].iter().any(|&beside| self.text.get(beside) == Some(&'+'));
        let mut cost = cost + if doubles { LOST } else { 15 * Cost::from(is_unlike) };
        if self.is_echo(at.start) && !at.is_empty() {
            let is_doubled =
                with.len() == at.len() && with.starts_with(|c: char| c.is_ascii_digit() || ":;".contains(c));
            cost = if with.is_empty() { cost.min(ECHO) } else { cost + if is_doubled { ECHO } else { 0 } };
        }
        // A name that has no value is seldom a number, unless it looks very like one or is in the wrong case.
        let is_far_fetched = matches!(self.fault.trouble, Trouble::Missing(_))
            && at == self.fault.at
            && cost > VERY_ALIKE * at.len() as Cost + if self.context.is_scanned { 10 } else { 0 }
            && with.starts_with(|c: char| c.is_ascii_digit())
            && self.text[at.clone()]
                .iter()
                .all(|c| c.is_alphabetic() && c.is_lowercase() == self.context.has_small_names);
        // A sign would only hide where a jump goes.
        let is_evasive =
            matches!(self.fault.trouble, Trouble::NoLine(..)) && !with.bytes().all(|it| it.is_ascii_digit());
        let is_idle =
            with == "+" && at.start == self.fault.at.start && matches!(self.fault.trouble, Trouble::Missing(_));
        if cost <= self.most && !is_far_fetched && !is_evasive && !is_idle {
            self.edits.push(Edit { at, with, cost, is_blank: false });
        }
    }

    /// Whether a character is one of two readings that OCR has given of one, as in `1l`, `0O` and `:;`.
    fn is_echo(&self, at: usize) -> bool {
        let text = self.text;
        let is_pair = |start: usize| {
            let Some(&[first, second]) = text.get(start..start.saturating_add(2)) else { return false };
            let is_alone = || whole_words(text, start..start + 2).len() == 2;
            let is_digit = first.is_ascii_digit() != second.is_ascii_digit();
            [first, second] == [':', ';']
                || self.context.is_scanned
                    && is_digit
                    && is_alone()
                    && matches!([first, second].map(as_digit), [Some('0'), Some('0')] | [Some('1'), Some('1')])
        };
        is_pair(at) || is_pair(at.wrapping_sub(1))
    }

    fn letter(&self, meant: char) -> char {
        if self.context.has_small_names { meant } else { meant.to_ascii_uppercase() }
    }

    /// Where the cause may be, if it is no further back than `reach`.
    fn window(&self, reach: usize) -> Range<usize> {
        let (at, length) = (&self.fault.at, self.text.len());
        let window = match &self.fault.trouble {
            Trouble::Refused { statement, reached, .. } => {
                // A misread colon or THEN seems to start a statement.
                let start = (*reached).min(at.start).saturating_sub(reach).max(statement.start.saturating_sub(2));
                start.max(reached.saturating_sub(FAR))..(*reached).max(at.start) + 2
            }
            Trouble::Fails(_) => at.start..at.end.min(at.start + FAR) + if at.len() <= 2 { 8 } else { 0 },
            _ => at.start..at.end.min(at.start + FAR),
        };
        whole_words(self.text, window.start.min(length)..window.end.min(length))
    }

    /// What OCR does, and misspelt words.
    pub fn common(mut self) -> Vec<Edit> {
        let (text, window) = (self.text, self.window(NEAR / 2));
        let is_refusal = matches!(self.fault.trouble, Trouble::Refused { .. });
        let mut next = window.start;
        for at in window.clone() {
            // Passing over what is sound as it stands halves the time.
            if at < next {
                continue;
            }
            let word = whole_words(text, at..at);
            if word.start == at
                && !word.is_empty()
                && !word.contains(&self.fault.at.start)
                && !word.contains(&self.fault.reached())
            {
                let is_keyword = keyword::find(text, at).is_some_and(|found| found.end == word.end && found.capitals);
                if is_keyword || word.len() > 1 && text[word.clone()].iter().all(char::is_ascii_digit) {
                    next = word.end;
                    continue;
                }
            }
            for (meant, cost) in look_alikes(text[at]).filter(|it| it.1 < LEAST_RARE) {
                // Any name that this could make is tried as a whole.
                if !meant.is_alphabetic() || text[at] != '$' && (is_refusal || !text[at].is_alphanumeric()) {
                    self.push(at..at + 1, self.letter(meant), cost + 1);
                }
            }
            let extra = self.words.costs.extra(text, at);
            let is_apart =
                at == 0 || !text.get(at + 1).is_some_and(|&next| is_in_word(next) && is_in_word(text[at - 1]));
            if (extra < LEAST_RARE || self.is_echo(at)) && !(text[at] == ' ' && is_apart) {
                self.push(at..at + 1, "", extra);
            }
            if is_in_word(text[at]) && (at == 0 || !is_in_word(text[at - 1])) {
                self.respell(at);
            }
        }
        if let Trouble::Refused { statement, .. } = &self.fault.trouble
            && statement.start < window.start
        {
            self.respell(statement.start);
        }
        if self.fault.is_open_string() {
            self.quotes();
        }
        // Other BASICs let NEXT stand alone.
        if self.fault.trouble == Trouble::Missing(Name::new(Kind::Loop, [])) {
            for name in self.words.names().filter(|name| name.len() == 1) {
                self.push(self.fault.at.end..self.fault.at.end, format!(" {name}"), LOST_SPACE);
            }
        }
        self.edits
    }

    /// Takes the word at `start`, or that and the next, for a keyword, a name or a number.
    fn respell(&mut self, start: usize) {
        let text = self.text;
        let word = whole_words(text, start..start);
        let mut ends = vec![word.end];
        if text.get(word.end + 1).is_some_and(|&next| is_in_word(next)) && word.len() < 8 {
            ends.push(whole_words(text, word.end + 1..word.end + 1).end);
        }
        // As in CHRS81.
        ends.extend((start + 3..word.end).find(|&at| text[at].is_ascii_digit() && !text[at - 1].is_ascii_digit()));
        let is_keyword = keyword::find(text, start).is_some_and(|found| found.end == word.end);
        let is_number = text[word.clone()].iter().all(char::is_ascii_digit);
        if word.is_empty()
            || is_keyword && !word.contains(&self.fault.at.start)
            || is_number && !self.fault.at.contains(&start)
        {
            return;
        }
        for end in ends {
            let seen = &text[start..end];
            let is_small = !seen.iter().any(char::is_ascii_uppercase) && seen.iter().any(char::is_ascii_lowercase);
            for (meant, cost) in self.words.near(seen, self.most).filter(|it| it.1 > 0) {
                match meant.keyword {
                    // Among capitals, small letters are a name.
                    Some(_) if is_small && text.iter().any(char::is_ascii_uppercase) => {
                        self.push(start..end, &meant.spelling, cost + 60)
                    }
                    Some(_) if is_small => self.push(start..end, meant.spelling.to_ascii_lowercase(), cost),
                    // What is right keeps its case.
                    None if meant.spelling.len() == seen.len() => {
                        let kept = |(meant, &seen): (char, &char)| {
                            if meant.eq_ignore_ascii_case(&seen) { seen } else { meant }
                        };
                        self.push(start..end, String::from_iter(meant.spelling.chars().zip(seen).map(kept)), cost);
                    }
                    _ => self.push(start..end, &meant.spelling, cost),
                }
            }
        }
        let digits: Option<String> = text[word.clone()].iter().map(|&seen| as_digit(seen)).collect();
        if let Some(digits) = digits.filter(|digits| !is_number && !is_keyword && digits.len() > 1) {
            let cost = self.words.costs.distance(&text[word.clone()], &digits);
            self.push(word, digits, cost);
        }
    }

    fn quotes(&mut self) {
        let text = self.text;
        for at in text.len().saturating_sub(4 * FAR)..=text.len() {
            let (before, after) = (text.get(at.wrapping_sub(1)).copied().unwrap_or(' '), text.get(at).copied());
            let word = keyword::find(text, at + 1).filter(|_| after == Some(' '));
            let could_close = after.is_none_or(|after| ";:,)'+".contains(after)) || word.is_some_and(|it| it.capitals);
            let could_open = ";,(=+'>".contains(before) || before == ' ' && at > 1 && text[at - 2].is_ascii_uppercase();
            if could_close || could_open {
                self.push(at..at, '"', LOST);
            }
            let Some(after) = after else { continue };
            match self.words.costs.misread(after, '"') {
                0 => self.push(at..at + 1, "", self.words.costs.extra(text, at)),
                cost if cost < NEXT_KEY => self.push(at..at + 1, '"', cost),
                _ => {}
            }
            if after == '\'' && text.get(at + 1) == Some(&'\'') {
                self.push(at..at + 2, '"', 20);
            }
        }
    }

    /// What typists do, either just where the fault shows or further back.
    pub fn rare(mut self, is_far: bool) -> Vec<Edit> {
        let (text, near) = (self.text, self.window(NEAR));
        let is_refusal = matches!(self.fault.trouble, Trouble::Refused { .. });
        // A line that ends too soon has likelier been cut off than had any of these slips, bar a lost character.
        if self.fault.reached() == text.len() && !self.fault.is_open_string() && self.fault.at.len() <= 2 && is_refusal
        {
            self.most = self.most.min(LOST);
        }
        // The compiler takes a keyword for a name where what should follow it is missing.
        if !is_refusal && keyword::find(text, near.start).is_some_and(|found| found.end == text.len() && found.capitals)
        {
            return Vec::new();
        }
        let spot = match is_refusal {
            true => self.fault.reached().saturating_sub(2)..self.fault.reached() + 2,
            false => near.start..near.end + 1,
        };
        let is_close = |at: usize| spot.contains(&at) || self.fault.at.start == at;
        let close: Vec<bool> = (near.start..=near.end).map(is_close).collect();
        for (at, is_close) in (near.start..=near.end).zip(close) {
            if is_far == (is_close || (spot.start.saturating_sub(2)..spot.end).contains(&at)) {
                continue;
            }
            self.insertions(at, is_close);
            let Some(&seen) = text.get(at).filter(|_| at < near.end) else { continue };
            self.push(at..at + 1, "", self.words.costs.extra(text, at));
            if seen != ' ' {
                let unlikely = look_alikes(seen).filter(|it| it.1 >= LEAST_RARE);
                let keys = next_keys(seen).map(|key| (key, NEXT_KEY));
                let signs = SIGNS.chars().map(|sign| (sign, OTHER)).filter(|_| is_close);
                for (meant, cost) in unlikely.chain(keys).chain(signs) {
                    self.push(at..at + 1, self.letter(meant), cost);
                }
            }
            for at in [at.wrapping_sub(1), at].into_iter().skip(usize::from(at > near.start)) {
                if let Some(&[first, second]) = text.get(at..at.saturating_add(2)) {
                    self.push(
                        at..at + 2,
                        String::from_iter([second, first]),
                        SWAPPED + if [first, second].contains(&'"') { 20 } else { 1 },
                    );
                }
            }
        }
        if is_refusal && !is_far {
            self.brackets();
            let at = self.fault.at.clone();
            if !at.is_empty() && text[at.clone()].iter().all(char::is_ascii_digit) {
                self.push(at.clone(), format!("\"{}\"", String::from_iter(&text[at])), EXTRA);
            }
        }
        self.edits
    }

    fn insertions(&mut self, at: usize, is_close: bool) {
        let text = self.text;
        let (before, after) =
            (text.get(at.wrapping_sub(1)).copied().unwrap_or(' '), text.get(at).copied().unwrap_or(' '));
        let is_within = before.is_alphanumeric() && after.is_alphanumeric();
        if is_within {
            self.push(at..at, ' ', LOST_SPACE);
        }
        if before.is_ascii_uppercase() && after.is_ascii_uppercase() && !is_close {
            return;
        }
        for sign in SIGNS.chars().take(if is_close { SIGNS.len() } else { 8 }) {
            // A sign keeps to the word before it, unless it opens something.
            let is_placed = if "(\"".contains(sign) { after != ' ' || is_in_word(before) } else { before != ' ' };
            if is_placed || is_close && after != ' ' && !is_in_word(after) {
                self.push(at..at, sign, LOST + if is_within && before.is_ascii_digit() { 10 } else { 0 });
            }
        }
        if !is_close || is_within {
            return;
        }
        if LOST <= self.most {
            self.edits.push(Edit { at: at..at, with: "1".into(), cost: LOST - 10, is_blank: true });
        }
        if !is_in_word(before) {
            for name in self
                .words
                .names()
                .filter_map(|name| name.strip_suffix('$').or(Some(name).filter(|it| it.len() == 1 && after != '$')))
            {
                self.push(at..at, name, LOST);
            }
        }
        if before == ' ' && at > 0 {
            for word in ["THEN ", "TO ", "AT ", "GO TO ", "LET "] {
                self.push(at..at, word, EXTRA);
            }
        }
    }

    /// A bracket may be lost or left over anywhere in the statement, and so may its keyword.
    fn brackets(&mut self) {
        let (text, far) = (self.text, self.window(FAR));
        let Trouble::Refused { statement, .. } = &self.fault.trouble else { return };
        let whole = &text[statement.start.min(statement.end)..statement.end];
        let count = |bracket| whole.iter().filter(|&&c| c == bracket).count();
        let (lost, spare) = if count('(') > count(')') { (')', '(') } else { ('(', ')') };
        for at in far.filter(|_| count('(') != count(')')) {
            let is_edge = at > 0 && is_in_word(text[at]) != is_in_word(text[at - 1]) || "()".contains(text[at]);
            if is_edge && (text[at - 1.min(at)] != ' ' || lost == '(') && (text[at] != ' ' || lost == ')') {
                self.push(at..at, lost, LOST);
            }
            match self.words.costs.misread(text[at], lost) {
                _ if text[at] == spare => self.push(at..at + 1, "", self.words.costs.extra(text, at)),
                cost @ 1..NEXT_KEY => self.push(at..at + 1, lost, cost),
                _ => {}
            }
        }
        if self.fault.at.start == statement.start {
            for word in ["LET ", "PRINT "] {
                self.push(statement.start..statement.start, word, EXTRA);
            }
        }
    }
}
