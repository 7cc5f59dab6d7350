//! One wording of a line, tokenised and parsed.

use std::borrow::Cow;
use std::ops::Range;

use tsplay_basic::Dialect;
use tsplay_basic::reading::{LineTokenizer, NO_QUOTE, Traced, fault_message};

use crate::fault::{Fault, Trouble};
use crate::syntax::{Event, Fact, Grammar, Name};

/// How many of a line's facts are searched for the sake of another. With no bound, an endless line takes quadratic time.
pub const MOST_FACTS: usize = 100;

/// Reads the lines of one program.
pub struct Reader {
    tokenizer: LineTokenizer,
    grammar: Grammar,
    pub dialect: Dialect,
}

#[derive(Clone)]
pub struct Draft {
    /// What follows the line number.
    pub chars: Vec<char>,
    pub bytes: Vec<u8>,
    origins: Vec<u32>,
    number_mark: u8,
    pub facts: Vec<Fact>,
    /// What the compiler or the ROM would refuse, in order.
    pub refusals: Vec<Fault>,
    /// The compiler's warnings, each with the index of its character.
    pub guesses: Vec<(usize, String)>,
}

impl Reader {
    pub fn new(tokenizer: LineTokenizer, dialect: Dialect) -> Self {
        Self { tokenizer, grammar: Grammar::new(dialect), dialect }
    }

    pub fn read(&self, chars: Vec<char>) -> Draft {
        let traced = self.tokenizer.trace(&chars, false);
        self.parse(chars, traced)
    }

    /// How far some statements make sense, if they are refused.
    pub fn first_refusal(&self, chars: &[char]) -> Option<usize> {
        let Traced { bytes, origins, .. } = self.tokenizer.trace(chars, false);
        let reached = self.grammar.parse(&bytes).refusals.first()?.reached;
        Some(origins.get(reached).map_or(chars.len(), |&origin| origin as usize))
    }

    pub fn parse(&self, chars: Vec<char>, Traced { bytes, origins, faults }: Traced) -> Draft {
        let parsed = self.grammar.parse(&bytes);
        let (number_mark, facts) = (self.dialect.number_mark(), parsed.facts);
        let mut draft = Draft { chars, bytes, origins, number_mark, facts, refusals: Vec::new(), guesses: Vec::new() };
        for refusal in parsed.refusals {
            let trouble = Trouble::Refused {
                message: Cow::Borrowed(refusal.message),
                statement: draft.index(refusal.statement.start)..draft.index(refusal.statement.end),
                reached: draft.index(refusal.reached),
                by_compiler: false,
            };
            draft.refusals.push(Fault { at: draft.place(&refusal.at), trouble });
        }
        for fault in faults {
            let message = fault_message(&fault, &draft.chars);
            if fault.is_error {
                draft.add_compilers_error(fault.at, message);
            } else {
                draft.guesses.push((fault.at, message));
            }
        }
        draft
    }
}

impl Draft {
    fn index(&self, byte: usize) -> usize {
        self.origins.get(byte).map_or(self.chars.len(), |&origin| origin as usize)
    }

    /// The characters that made some bytes, in whole words.
    pub fn place(&self, bytes: &Range<usize>) -> Range<usize> {
        let has_value = bytes.end > bytes.start + 6 && self.bytes.get(bytes.end - 6) == Some(&self.number_mark);
        let last = (bytes.end - if has_value { 6 } else { 0 }).saturating_sub(1).max(bytes.start);
        let (start, last_word) = (self.index(bytes.start), self.index(last));
        let mut end =
            (last..).map(|byte| self.index(byte)).find(|&at| at > last_word || at == self.chars.len()).unwrap_or(0);
        while end > start && self.chars[end - 1] == ' ' {
            end -= 1;
        }
        start..end
    }

    /// It takes the place of the parser's refusal of that statement. An open string upsets the whole line.
    fn add_compilers_error(&mut self, at: usize, message: String) {
        let (is_quote, length) = (message == NO_QUOTE, self.chars.len());
        let (mut span, mut first) = (if is_quote { 0..length } else { at..at }, if is_quote { length } else { at });
        self.refusals.retain(|fault| match &fault.trouble {
            Trouble::Refused { statement, reached, by_compiler: false, .. }
                if is_quote || (statement.start..=statement.end).contains(&at) =>
            {
                (span, first) = (span.start.min(statement.start)..span.end.max(statement.end), first.min(*reached));
                false
            }
            _ => true,
        });
        let word = self.chars[at.min(length)..].iter().take_while(|c| is_quote || c.is_alphanumeric()).count();
        let trouble = Trouble::Refused { message: message.into(), statement: span, reached: first, by_compiler: true };
        let place = self.refusals.partition_point(|fault| fault.at.start <= at);
        self.refusals.insert(place, Fault { at: at.min(length)..length.min(at + word.max(1)), trouble });
    }

    pub fn first_char(&self, fact: &Fact) -> char {
        self.chars.get(self.index(fact.at.start)).copied().unwrap_or(' ')
    }

    /// Whether a LET gives the name a value that is surely a number, and not a string with S for each `$`.
    pub fn is_let(&self, name: Name) -> bool {
        let is_assigned = |fact: &Fact| {
            let mut rest = self.chars[self.place(&fact.at).end..].iter().take(MOST_FACTS);
            rest.find(|&&c| c != ' ') == Some(&'=')
                && rest.skip_while(|&&c| c == ' ').take_while(|c| c.is_alphanumeric()).last() != Some(&'S')
        };
        let mut facts = self.facts.iter().take(MOST_FACTS);
        facts.any(|fact| matches!(fact.event, Event::Give(given, _) if given == name) && is_assigned(fact))
    }

    pub fn has_open_string(&self) -> bool {
        self.refusals.iter().any(Fault::is_open_string)
    }

    pub fn text(&self, at: Range<usize>) -> String {
        self.chars[at].iter().collect()
    }
}
