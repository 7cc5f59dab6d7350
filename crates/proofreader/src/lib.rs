//! Finds the faults in a BASIC program without running it, and mends those that have one likely mend.
//!
//! The compiler reads the text. `layout` and `numbering` put right what it made of damaged rows and line numbers,
//! `syntax` parses each line, `mending` searches for what each faulty one should be, `confidence` tells
//! a mend from a guess, and `report` says what was found.

mod confidence;
mod context;
mod data;
mod draft;
mod edits;
mod fault;
mod finding;
mod flow;
mod habits;
mod layout;
mod line;
mod mending;
mod numbering;
mod report;
mod search;
mod slips;
mod syntax;
mod words;

pub use finding::{Finding, Mend, Severity, mended};
use tsplay_basic::reading::{self, LONGEST_TEXT, Places, Reading, TOO_LONG};
use tsplay_basic::{Dialect, Program, list_program};

use crate::context::Context;
use crate::draft::Reader;
use crate::finding::Remark;
use crate::flow::Flow;
use crate::layout::Sorter;
use crate::report::Report;
use crate::words::Words;

/// A program of 40 kB has about as many lines.
const MOST_FINDINGS: usize = 1000;

/// What was found in a text.
pub struct Proof {
    /// The machine that its main program is taken to be for.
    pub dialect: Dialect,
    /// In the order of the text.
    pub findings: Vec<Finding>,
}

/// A program as a tape or a machine holds it.
#[derive(Clone, Copy)]
pub struct StoredProgram<'a> {
    pub lines: &'a [u8],
    /// Those that were saved with it.
    pub variables: &'a [u8],
    pub dialect: Dialect,
    /// The line at which it starts itself.
    pub autostart: Option<u16>,
}

/// Proofreads each program of a listing or a page. Without a dialect it works out which machine each is for.
pub fn proofread(text: &str, dialect: Option<Dialect>) -> Proof {
    read(text, dialect, false)
}

/// Proofreads a stored program. Gives its listing, to which the findings' places refer.
pub fn proofread_stored(StoredProgram { lines, variables, dialect, autostart }: StoredProgram) -> (String, Proof) {
    let text = list_program(&Program { autostart, ..Program::bare(dialect, lines, variables) });
    let proof = read(&text, Some(dialect), true);
    (text, proof)
}

fn read(text: &str, dialect: Option<Dialect>, is_stored: bool) -> Proof {
    if text.len() > LONGEST_TEXT {
        let remark = Remark::new(0..0, Severity::Error, TOO_LONG.to_owned());
        return Proof { dialect: dialect.unwrap_or(Dialect::Ts2068), findings: locate(vec![remark], text) };
    }
    let (readings, main) = reading::read(text, dialect);
    let (dialect, mut work) = (readings[main].program.dialect, mending::WORK);
    let remarks = layout::without_false_starts(readings, text)
        .into_iter()
        .flat_map(|reading| one_program(text, reading, is_stored, &mut work))
        .collect();
    Proof { dialect, findings: locate(remarks, text) }
}

fn one_program(text: &str, reading: Reading, is_stored: bool, work: &mut usize) -> Vec<Remark> {
    let Reading { span, lines, notes, program, as_written, tokenizer } = reading;
    let (reader, mut words) = (Reader::new(tokenizer, program.dialect), Words::new(program.dialect));
    let is_labelled = lines.iter().any(|line| !text[line.0.offset..].starts_with(|c: char| c.is_ascii_digit()));
    let is_settled = as_written || is_stored || is_labelled;
    let had_work = *work > 0;
    let mut layout = Sorter { text, reader: &reader, words: &words, work }.lay_out(lines, span.clone(), is_settled);
    let of_numbers = if as_written || is_stored {
        numbering::too_high(&layout.lines)
    } else {
        numbering::check(&mut layout.lines, &words.costs, is_labelled)
    };
    let mut context = Context::new(&layout.lines, &program);
    mending::mend(&mut layout.lines, &mut context, &program, &reader, &mut words, work);
    confidence::judge(&mut layout.lines, &context, is_stored);
    let flow = Flow::new(&layout.lines, &program, as_written);
    let mut remarks = Report::new(text, &layout, &context, &program, flow, is_stored).write(of_numbers);

    for (severity, offset, message) in notes {
        let severity = if severity == tsplay_basic::Severity::Error { Severity::Error } else { Severity::Warning };
        let is_told = layout.reread.contains(&offset) || layout.strays.iter().any(|stray| stray.start == offset);
        if !is_told && !is_stored {
            remarks.push(Remark::new(offset..offset, severity, message));
        }
    }
    let mut order: Vec<u64> = (0..).zip(&remarks).map(|(index, it)| (it.span.start as u64) << 32 | index).collect();
    order.sort_unstable();
    let mut remarks: Vec<Option<Remark>> = remarks.into_iter().map(Some).collect();
    let mut remarks: Vec<Remark> = order.into_iter().filter_map(|key| remarks[key as u32 as usize].take()).collect();
    for remark in remarks.iter_mut().take(MOST_FINDINGS) {
        let above = layout.lines[..layout.lines.partition_point(|line| line.start <= remark.span.start)].last();
        if let Some(line) = above.filter(|line| remark.span.start <= line.end) {
            remark.line = Some(line.number).filter(|_| line.is_renumbered || !line.head.is_empty() || is_labelled);
            remark.mend = line.mend(text);
        }
    }
    if had_work && *work == 0 {
        let message = "There are so many faults that mends were not looked for in all of them.";
        remarks.push(Remark::new(span.end..span.end, Severity::Warning, message.to_owned()));
    }
    remarks
}

/// `remarks` are in the order of the text.
fn locate(mut remarks: Vec<Remark>, text: &str) -> Vec<Finding> {
    if remarks.len() > MOST_FINDINGS {
        let rest = remarks.split_off(MOST_FINDINGS - 1);
        let severity =
            if rest.iter().any(|it| it.severity == Severity::Error) { Severity::Error } else { Severity::Warning };
        let message = format!("There are {} more findings from here on, which were left out.", rest.len());
        remarks.push(Remark::new(rest[0].span.clone(), severity, message));
    }
    let mut places = Places::new(text);
    let finding = |Remark { span, severity, message, line, mend }| {
        let (row, column) = places.row_and_column(span.start);
        let shown = text.get(span).unwrap_or("").chars().take_while(|c| !matches!(c, '\n' | '\r'));
        let length = shown.map(char::len_utf16).sum::<usize>().max(1) as u32;
        Finding { line, row, column, length, severity, message, mend }
    };
    remarks.into_iter().map(finding).collect()
}
