//! Whether there is DATA enough, and of the right type, for each READ.

use std::collections::BTreeSet;

use tsplay_basic::keyword::{CLEAR, LINE, MERGE, RESTORE};

use crate::flow::Flow;
use crate::line::Line;
use crate::syntax::{Event, Fact, Kind, Name, Type};

/// More than a program could hold.
const MOST_READS: usize = 50_000;

pub struct Shortfall<'a> {
    /// The line's index in the text.
    pub line: usize,
    pub fact: &'a Fact,
    pub message: String,
}

/// READs that follow one another, with each loop written out.
#[derive(Default)]
struct Run<'a> {
    /// The index of the first item that they read. If it is not known, they can have no more than all.
    first: Option<usize>,
    reads: Vec<(usize, &'a Fact, Type)>,
    /// Each loop that is open, how often it goes round, and where its READs begin.
    loops: Vec<(Name, Option<u32>, usize)>,
}

pub fn check<'a>(flow: &Flow<'a>, lines: &[Line]) -> Vec<Shortfall<'a>> {
    if !flow.has(|event| matches!(event, Event::Read(_))) || flow.has(|event| event == Event::Meddle(MERGE)) {
        return Vec::new();
    }
    let (mut data, mut targets) = (Vec::new(), BTreeSet::new());
    for &(index, line) in &flow.lines {
        for fact in &line.draft.facts {
            match fact.event {
                Event::Datum(kind) => data.push((line.number, index, fact, kind)),
                // It may have been DATA.
                Event::Unknown => return Vec::new(),
                Event::Jump(word, Some(target)) if word != RESTORE => drop(targets.insert(flow.find(target))),
                _ => {}
            }
        }
    }
    let (mut found, mut work) = (Vec::new(), 4 * MOST_READS);
    let mut end = |run: &mut Run<'a>, first: Option<usize>| {
        let Run { first, reads, .. } = std::mem::replace(run, Run { first, ..Run::default() });
        let items = &data[first.unwrap_or(0)..];
        let misfit = reads.iter().zip(items).find(|(read, item)| first.is_some() && read.2 != item.3);
        if let Some((read, &(_, line, fact, kind))) = misfit {
            let (is, wants) = if kind == Type::String { ("string", "number") } else { ("number", "string") };
            let number = lines[read.0].number;
            let message = format!("This is a {is}, and the READ in line {number} needs a {wants} by now.");
            found.push(Shortfall { line, fact, message });
        } else if let Some(&(line, fact, _)) = reads.get(items.len()) {
            let message = match items.len() {
                0 => "There is no DATA for this READ.".to_owned(),
                count => {
                    format!("There is too little DATA: {} items are read, and there are only {count}.", reads.len())
                }
            };
            found.push(Shortfall { line, fact, message });
        }
    };
    let mut run = Run { first: Some(0).filter(|_| flow.starts_at_top()), ..Run::default() };
    for (at, &(index, line)) in flow.lines.iter().enumerate() {
        if at > 0 && targets.contains(&at) && run.loops.is_empty() {
            end(&mut run, None);
        }
        for fact in &line.draft.facts {
            match fact.event {
                Event::Read(_) | Event::Jump(RESTORE, _) | Event::Turns(..) if fact.is_conditional => {
                    end(&mut run, None)
                }
                Event::Read(kind) => run.reads.push((index, fact, kind)),
                Event::Jump(RESTORE, line) => {
                    end(&mut run, line.map(|line| data.partition_point(|item| item.0 < line)))
                }
                Event::Turns(name, turns) => run.loops.push((name, turns, run.reads.len())),
                Event::Use(name, _) if name.kind == Kind::Loop => match run.loops.pop() {
                    Some((open, _, from)) if open == name && from == run.reads.len() => {}
                    Some((open, Some(turns @ 1..), from)) if open == name && !fact.is_conditional && work > 0 => {
                        let total = ((run.reads.len() - from).saturating_mul(turns as usize)).min(MOST_READS);
                        (from..from + total.saturating_sub(run.reads.len() - from))
                            .for_each(|at| run.reads.push(run.reads[at]));
                        work = work.saturating_sub(total);
                    }
                    open => {
                        run.reads.truncate(open.map_or(usize::MAX, |it| it.2));
                        end(&mut run, None);
                    }
                },
                // The loop may be cut short.
                Event::Give(name, _) | Event::Update(name) if name.kind == Kind::Number => {
                    run.loops
                        .iter_mut()
                        .rev()
                        .take(26)
                        .filter(|it| it.0.as_kind(Kind::Number) == name)
                        .for_each(|it| it.1 = None);
                }
                Event::Jump(LINE, _) => {}
                Event::Jump(..) | Event::Leave(_) | Event::Meddle(CLEAR) => end(&mut run, None),
                _ => {}
            }
        }
    }
    end(&mut run, None);
    found
}
