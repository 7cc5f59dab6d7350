//! Puts one program's faults into words, one for each slip.

use std::collections::BTreeSet;
use std::ops::Range;

use tsplay_basic::Program;
use tsplay_basic::keyword::{self, GO_SUB, MERGE, RESTORE, RETURN};
use tsplay_basic::reading::LEFT_OUT;

use crate::context::{Context, THE_END};
use crate::draft::MOST_FACTS;
use crate::edits::whole_words;
use crate::fault::{Fault, Trouble};
use crate::finding::{Remark, Severity};
use crate::flow::{Flow, Stop};
use crate::layout::Layout;
use crate::line::{LONGEST_LINE, Line, Slip};
use crate::syntax::{Event, Fact, Kind, Name};
use crate::{data, numbering};

/// Of a program that lacks many names, only so many are named.
const NAMED_IN_A_FRAGMENT: usize = 5;
const FEW_USES: i32 = 3;
const MOST_IN_A_LINE: usize = 20;

pub struct Report<'a> {
    text: &'a str,
    lines: &'a [Line],
    context: &'a Context,
    program: &'a Program,
    flow: Flow<'a>,
    /// The program came off a tape, so that nobody has to type it in.
    is_stored: bool,
    may_recover: bool,
    /// Names of which no more is to be said, whatever their kind.
    excused: BTreeSet<Name>,
    told: BTreeSet<Name>,
    told_lines: BTreeSet<u32>,
    remarks: Vec<Remark>,
}

impl<'a> Report<'a> {
    pub fn new(
        text: &'a str,
        layout: &'a Layout,
        context: &'a Context,
        program: &'a Program,
        flow: Flow<'a>,
        is_stored: bool,
    ) -> Self {
        // What was not understood may have given any of its words a value.
        let unread =
            layout.lines.iter().filter(|line| !line.draft.refusals.is_empty()).map(|line| line.start..line.end);
        let words = unread
            .chain(layout.strays.iter().cloned())
            .flat_map(|span| text[span].split(|c: char| !c.is_ascii_alphanumeric()));
        let excused = words.map(|word| Name::new(Kind::Number, word.bytes())).collect();
        let stray = |span: &Range<usize>| Remark::new(span.clone(), Severity::Warning, LEFT_OUT.to_owned());
        let (remarks, may_recover, told) =
            (layout.strays.iter().map(stray).collect(), flow.may_recover() || context.is_fragment, BTreeSet::new());
        Self {
            text,
            lines: &layout.lines,
            context,
            program,
            flow,
            is_stored,
            may_recover,
            excused,
            told,
            told_lines: BTreeSet::new(),
            remarks,
        }
    }

    pub fn write(mut self, of_numbers: Vec<numbering::Remark>) -> Vec<Remark> {
        for (index, severity, mut message) in of_numbers {
            let line = &self.lines[index];
            if line.is_renumbered {
                message += &format!(" It is probably line {}.", line.number);
            }
            self.remarks.push(Remark::new(line.head_span(), severity, message));
        }
        let mut guessed = BTreeSet::new();
        for (index, line) in self.lines.iter().enumerate() {
            self.mended(index);
            self.unmended(index);
            for (at, message) in line.draft.guesses.iter().filter(|_| !self.is_stored) {
                if guessed.insert(message) {
                    let at = line.changes.place(&(*at..line.draft.chars.len().min(at + 1)), line.body.chars.len());
                    self.remarks.push(Remark::new(line.span(&at, self.text), Severity::Warning, message.clone()));
                }
            }
        }
        if let Some(count @ 1..) = self.told.len().checked_sub(NAMED_IN_A_FRAGMENT).filter(|_| self.context.is_fragment)
        {
            let message = format!(
                "{count} more names are never given a value. The program may be part of another, or have lost its saved variables."
            );
            self.remarks.push(Remark::new(self.lines[0].head_span(), Severity::Warning, message));
        }
        self.course();
        self.remarks
    }

    /// `at` is in the line's body.
    fn add(&mut self, index: usize, at: &Range<usize>, severity: Severity, message: String) {
        self.remarks.push(Remark::new(self.lines[index].span(at, self.text), severity, message));
    }

    fn add_for(&mut self, index: usize, fact: &Fact, severity: Severity, message: String) {
        let line = &self.lines[index];
        self.add(index, &line.changes.place(&line.draft.place(&fact.at), line.body.chars.len()), severity, message);
    }

    /// Of something that stops the program if the line runs.
    fn if_reached(&self, index: usize) -> Severity {
        // A DEF FN is only worked out if it is called.
        let is_definition = |fact: &Fact| matches!(fact.event, Event::Give(name, _) if name.kind.is_function());
        let may_wait = self.lines[index].draft.facts.iter().take(MOST_FACTS).any(is_definition);
        if self.flow.is_surely_reached[index] && !self.may_recover && !may_wait {
            Severity::Error
        } else {
            Severity::Warning
        }
    }

    fn mended(&mut self, index: usize) {
        let line = &self.lines[index];
        for &seam in &line.seams {
            let message = "This row seems to be the rest of the line above, but is parted from it.";
            let at = whole_words(&line.body.chars, seam + 1..seam + 2);
            self.add(index, &at, Severity::Error, message.to_owned());
        }
        let mut said: Vec<Range<usize>> = line.seams.iter().map(|&seam| seam..seam + 1).collect();
        for Slip { fault, changed, was_refused, .. } in &line.changes.slips {
            let words = whole_words(&line.body.chars, changed.clone());
            if said.iter().any(|other| other.start < words.end && words.start < other.end) {
                continue;
            }
            let (severity, message) = self.describe(index, fault);
            let is_stop = !line.is_unsure
                && matches!(fault.trouble, Trouble::Missing(_))
                && self.flow.is_reached[index]
                && !self.may_recover;
            let severity = if (is_stop || *was_refused) && !self.is_stored { Severity::Error } else { severity };
            self.add(index, &fault.at, severity, format!("{message} {}", suggestion(line, changed, words.clone())));
            said.push(words);
        }
    }

    fn unmended(&mut self, index: usize) {
        let line = &self.lines[index];
        let doubts = self.context.doubts(&line.draft).0;
        let is_sound = line.draft.refusals.is_empty();
        let before = self.remarks.len();
        for fault in line.draft.refusals.iter().chain(doubts.iter().filter(|_| is_sound)).take(LONGEST_LINE) {
            if self.remarks.len() == before + MOST_IN_A_LINE {
                return self.add(
                    index,
                    &(0..0),
                    Severity::Warning,
                    "This line has more faults, which were left out.".to_owned(),
                );
            }
            let is_worth_saying = match fault.trouble {
                Trouble::Missing(name) | Trouble::Unused(name)
                    if self.excused.contains(&name.as_kind(Kind::Number)) =>
                {
                    false
                }
                // OCR may have made the same wrong name in several lines.
                Trouble::Missing(name) if self.context.is_scanned && self.context.tally(name).1 <= FEW_USES => true,
                Trouble::Missing(name) => {
                    self.told.insert(name) && (!self.context.is_fragment || self.told.len() <= NAMED_IN_A_FRAGMENT)
                }
                Trouble::Unused(name) if name.kind == Kind::Loop => self.flow.is_reached[index],
                Trouble::Unused(name) => self.context.is_scanned && !name.is_one_letter(),
                Trouble::Odd => false,
                Trouble::Twin(_) => self.remarks.len() == before && line.changes.slips.is_empty(),
                Trouble::NoLine(word, line) => {
                    let (is_odd, is_past_end) = (self.context.is_odd(word, line), self.context.is_past_end(line));
                    let is_news = match self.context.has_loose_jumps {
                        true => is_odd && is_past_end && !self.context.is_fragment,
                        false => is_odd || word != RESTORE && line < THE_END,
                    };
                    is_news && self.told_lines.insert(line)
                }
                // Machine code is kept in lines that are never run.
                Trouble::Refused { by_compiler, .. } => {
                    by_compiler || !line.is_binary() || self.if_reached(index) == Severity::Error
                }
                Trouble::Fails(_) | Trouble::One => true,
            };
            if is_worth_saying {
                let fault =
                    Fault { at: line.changes.place(&fault.at, line.body.chars.len()), trouble: fault.trouble.clone() };
                let (severity, message) = self.describe(index, &fault);
                self.add(index, &fault.at, severity, message);
            }
        }
    }

    /// The fault's place is in the line's body.
    fn describe(&self, index: usize, fault: &Fault) -> (Severity, String) {
        let word: String = self.lines[index].body.chars[fault.at.clone()].iter().take(30).collect();
        match &fault.trouble {
            Trouble::Refused { message, by_compiler, .. } => {
                let must_be_typed = *by_compiler || !self.is_stored && !self.lines[index].is_binary();
                (if must_be_typed { Severity::Error } else { self.if_reached(index) }, message.to_string())
            }
            Trouble::Missing(name) => (
                self.if_reached(index),
                match name.kind {
                    Kind::Number | Kind::String => format!("\"{word}\" is never given a value."),
                    Kind::Array | Kind::StringArray => format!("The array \"{word}\" has no DIM."),
                    Kind::Function | Kind::StringFunction => format!("FN {word} has no DEF FN."),
                    Kind::Loop if *name == Name::new(Kind::Loop, []) => {
                        "NEXT needs the variable of its loop.".to_owned()
                    }
                    Kind::Loop => format!("NEXT {word} has no FOR {word}."),
                },
            ),
            Trouble::Unused(name) if name.kind == Kind::Loop => {
                (Severity::Warning, format!("FOR {word} has no NEXT {word}."))
            }
            Trouble::Unused(_) => (Severity::Warning, format!("\"{word}\" is given a value, and is never used.")),
            Trouble::Odd => (Severity::Warning, format!("\"{word}\" is not written as the other names are.")),
            Trouble::Twin(end) => {
                let other: String = word.chars().take(word.chars().count().saturating_sub(1)).chain([*end]).collect();
                (Severity::Warning, format!("\"{word}\" and \"{other}\" look alike, and may be one name."))
            }
            Trouble::One => (Severity::Warning, "A variable is likelier here than the number 1.".to_owned()),
            Trouble::Fails(message) => (self.if_reached(index), (*message).to_owned()),
            Trouble::NoLine(word, line) => {
                let next = self.context.numbers.get(self.context.numbers.partition_point(|number| number < line));
                let name = keyword::spelling(*word, self.program.dialect);
                (
                    Severity::Warning,
                    match next {
                        Some(next) => format!("There is no line {line}, so this goes to line {next}."),
                        None if *word == RESTORE => format!("There is no line {line}, nor any after it."),
                        None => format!("There is no line {line}, nor any after it, so this {name} ends the program."),
                    },
                )
            }
        }
    }

    /// What only the course of the program shows.
    fn course(&mut self) {
        for data::Shortfall { line, fact, message } in data::check(&self.flow, self.lines) {
            let is_stop =
                !self.may_recover && (self.flow.is_surely_reached[line] || matches!(fact.event, Event::Datum(_)));
            self.add_for(line, fact, if is_stop { Severity::Error } else { Severity::Warning }, message);
        }
        let is_clear = !self.flow.has(|event| matches!(event, Event::Unknown | Event::Meddle(MERGE)));
        let first = |test: fn(Event) -> bool| {
            self.flow.facts().find(|(index, fact)| test(fact.event) && self.flow.is_reached[*index])
        };
        let (call, back) = (first(|it| matches!(it, Event::Jump(GO_SUB, _))), first(|it| it == Event::Leave(RETURN)));
        let has_call = self.flow.has(|it| matches!(it, Event::Jump(GO_SUB, _)));
        let go_sub = keyword::spelling(GO_SUB, self.program.dialect);
        match (call, back) {
            (_, Some((index, fact))) if is_clear && !has_call => {
                return self.add_for(index, fact, self.if_reached(index), format!("This RETURN has no {go_sub}."));
            }
            (Some((index, fact)), _) if is_clear && !self.flow.has(|it| it == Event::Leave(RETURN)) => {
                self.add_for(index, fact, Severity::Warning, format!("This {go_sub} has no RETURN."));
            }
            _ => {}
        }
        let Some((index, fact, stop)) = self.flow.first_stop(self.program) else { return };
        let word = self.lines[index].draft.text(self.lines[index].draft.place(&fact.at));
        let message = match stop {
            Stop::Return => format!("The program runs into this RETURN with no {go_sub}."),
            Stop::TooEarly(name) if self.context.tally(name).0 == 0 => return,
            Stop::TooEarly(name) if name.kind == Kind::Loop => format!("NEXT {word} is reached before its FOR."),
            Stop::TooEarly(_) => format!("\"{word:.30}\" is used before it is given a value."),
        };
        // Otherwise it may be meant to be started at another line.
        let is_only_way = self.flow.is_surely_reached.iter().all(|&it| it);
        self.add_for(index, fact, if is_only_way { self.if_reached(index) } else { Severity::Warning }, message);
    }
}

/// What the mend does to some words, of which it changes `changed`.
fn suggestion(line: &Line, changed: &Range<usize>, words: Range<usize>) -> String {
    let [was, now] = [
        &line.body.chars[words.clone()],
        line.now(words.start..words.end.max(changed.end + 1).min(line.body.chars.len())),
    ];
    let kept = line.body.chars.get(words.end).filter(|_| changed.end == words.end);
    let now = now.strip_suffix(kept.map_or(&[][..], std::slice::from_ref)).unwrap_or(now);
    let sign = |longer: &[char], shorter: &[char]| {
        let at = longer.iter().zip(shorter).take_while(|(a, b)| a == b).count();
        (longer.len() == shorter.len() + 1 && longer[at + 1..] == shorter[at..])
            .then(|| sign_name(longer[at]))
            .flatten()
    };
    let [was_text, now_text] = [was, now].map(|text| String::from_iter(text).trim().to_owned());
    let likely = if line.is_unsure { "Perhaps" } else { "Probably" };
    match (sign(now, was), sign(was, now)) {
        (Some(sign), _) => format!("{likely} {sign} is missing."),
        (_, Some(sign)) => format!("{likely} there is {sign} too many."),
        _ if was_text.is_empty() => format!("{likely} \"{now_text}\" is missing."),
        _ if now_text.is_empty() => format!("{likely} \"{was_text}\" should not be there."),
        _ => format!("{likely} \"{was_text}\" should be \"{now_text}\"."),
    }
}

fn sign_name(sign: char) -> Option<&'static str> {
    Some(match sign {
        '"' => "a quote",
        '(' => "an opening bracket",
        ')' => "a closing bracket",
        ',' => "a comma",
        ';' => "a semicolon",
        ':' => "a colon",
        _ => return None,
    })
}
