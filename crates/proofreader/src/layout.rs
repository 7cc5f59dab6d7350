//! Finds the lines that the compiler's own reading has run together, cut in two or left out.

use std::ops::Range;

use tsplay_basic::keyword;
use tsplay_basic::reading::{Reading, SourceLine, Text, Traced};

use crate::draft::Reader;
use crate::fault::{Fault, Trouble};
use crate::line::{LONGEST_LINE, Line, past};
use crate::slips::as_digit;
use crate::words::Words;

const LONGEST_HEAD: usize = 6;
/// Between the numbers on either side of one that is misread.
const WIDEST_GAP: u32 = 30;

pub struct Layout {
    pub lines: Vec<Line>,
    /// Rows among the lines that are no part of any.
    pub strays: Vec<Range<usize>>,
    /// The offsets of rows that were read otherwise than the compiler reads them, so that its notes do not apply.
    pub reread: Vec<usize>,
}

pub struct Sorter<'a> {
    pub text: &'a str,
    pub reader: &'a Reader,
    pub words: &'a Words,
    pub work: &'a mut usize,
}

/// What seems to be a line's number, however it is misread.
struct Head {
    length: usize,
    /// With each character taken for the digit that it looks like.
    number: u32,
    is_digits: bool,
    /// A statement's keyword follows it.
    has_keyword: bool,
}

fn starts_statement(text: &[char], at: usize) -> bool {
    keyword::find_whole(text, past_spaces(text, at)).is_some_and(|found| keyword::is_statement(found.word))
}

fn past_spaces(text: &[char], at: usize) -> usize {
    at + text[at..].iter().take_while(|&&c| c == ' ').count()
}

/// Whether a line ends where more of it is due. The compiler takes a last AT or INT for a name.
fn is_open(line: &Line) -> bool {
    let chars = &line.body.chars;
    let word = chars.iter().rposition(|c| !c.is_ascii_alphabetic()).map_or(0, |at| at + 1);
    let is_name = line.draft.facts.last().is_some_and(|fact| line.draft.place(&fact.at).end == chars.len());
    line.draft.refusals.last().is_some_and(|last| last.reached() >= chars.len())
        || is_name && keyword::find_whole(chars, word).is_some_and(|it| it.capitals && !keyword::is_value(it.word))
}

fn head(text: &[char]) -> Option<Head> {
    let read = |length: usize, has_keyword: bool| {
        let written = &text[..length];
        let digits: Vec<u32> = written.iter().filter_map(|&seen| as_digit(seen)?.to_digit(10)).collect();
        let real = written.iter().filter(|c| c.is_ascii_digit()).count();
        let is_number = digits.len() == length || real > usize::from(!has_keyword) && digits.len() + 1 == length;
        let number = digits.iter().fold(0, |number, digit| number * 10 + digit);
        // A number before one of these is a value, at the start of a wrapped row.
        (is_number && !written.iter().any(|c| ":;,)".contains(*c))).then_some(Head {
            length,
            number,
            is_digits: real == length,
            has_keyword,
        })
    };
    let ends = || 1..text.len().min(LONGEST_HEAD + 1);
    let sure = ends().find(|&end| starts_statement(text, end)).and_then(|end| read(end, true));
    sure.or_else(|| read(ends().find(|&end| text[end] == ' ')?, false))
}

/// Joins two programs where the second only seems to begin, because one number has been misread as a low one.
pub fn without_false_starts(readings: Vec<Reading>, text: &str) -> Vec<Reading> {
    let mut all: Vec<Reading> = Vec::new();
    for reading in readings {
        let goes_on = |above: &&mut Reading| {
            let (Some((last, _)), Some((first, _))) = (above.lines.last(), reading.lines.first()) else { return false };
            let gap = text.get(past(text, last.last_offset())..first.offset).unwrap_or("#").trim();
            // The number may also be a value in the rest of the line above, which the compiler may take for a title.
            if !gap.is_empty() {
                return gap.starts_with(|c: char| c.is_ascii_digit())
                    && !gap.contains(['#', '`'])
                    && first.number > last.number;
            }
            let widest = if matches!(first.body.chars.first(), None | Some(':' | ',')) { u32::MAX } else { WIDEST_GAP };
            reading
                .lines
                .get(1)
                .is_some_and(|second| (1..=widest).contains(&second.0.number.saturating_sub(last.number)))
        };
        match all.last_mut().filter(goes_on) {
            Some(above) => {
                above.span.end = reading.span.end;
                above.notes.extend(reading.notes.into_iter().filter(|note| note.1 != reading.lines[0].0.offset));
                above.lines.extend(reading.lines);
                above.program.variables.extend(reading.program.variables);
            }
            None => all.push(reading),
        }
    }
    all
}

impl Sorter<'_> {
    /// `span` is the program's part of the text. With `is_settled`, the compiler's reading stands.
    pub fn lay_out(mut self, source: Vec<(SourceLine, Traced)>, span: Range<usize>, is_settled: bool) -> Layout {
        let text = self.text;
        let line = |(SourceLine { number, offset, body }, traced): (SourceLine, Traced)| {
            let head = text[offset..].chars().take_while(char::is_ascii_digit).collect();
            let draft = self.reader.parse(body.chars.clone(), traced);
            Line::new(head, offset, number, body, draft, text)
        };
        let given: Vec<Line> = source.into_iter().map(line).collect();
        let mut layout = Layout { lines: Vec::with_capacity(given.len()), strays: Vec::new(), reread: Vec::new() };
        if is_settled {
            return Layout { lines: given, ..layout };
        }
        let numbers: Vec<u32> = given.iter().map(|line| line.number).collect();
        // The next number, passing over any that is out of order.
        let ceiling = |from: usize, floor: u32| {
            numbers[from..].iter().take(4).copied().find(|&next| next > floor).unwrap_or(10000)
        };
        let mut done = span.start;
        for (index, line) in given.into_iter().map(Some).chain([None]).enumerate() {
            let gap = done..line.as_ref().map_or(span.end, |line| line.start).max(done);
            let floor = layout.lines.last().map_or(0, |last| last.number);
            for row in self.rows(gap) {
                self.add_stray(row, floor..ceiling(index, floor), line.is_none(), &mut layout);
            }
            let Some(line) = line else { break };
            done = line.end;
            if !self.add_if_rest(&line, floor..ceiling(index + 1, floor), &mut layout) {
                let line = self.with_whole_head(line);
                let room = line.number..ceiling(index + 1, line.number);
                self.add_parts(line, room, &mut layout);
            }
        }
        layout
    }

    /// Those of a stretch that have something on them, bar comments and fences.
    fn rows(&self, gap: Range<usize>) -> Vec<Range<usize>> {
        let (mut rows, mut start) = (Vec::new(), gap.start);
        for row in self.text.get(gap).unwrap_or("").split(['\n', '\r']) {
            let rest = row.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
            if !rest.is_empty() && !rest.starts_with(['#', '`']) && rest.len() < LONGEST_LINE {
                rows.push(start + row.len() - rest.len()..start + row.trim_end().len());
            }
            start += row.len() + 1;
        }
        rows
    }

    fn plain(&self, span: Range<usize>) -> Text {
        let mut plain = Text::new(&self.text[span.clone()]);
        plain.offsets.iter_mut().for_each(|offset| *offset += span.start);
        for character in &mut plain.chars {
            *character = match *character {
                '“' => '"',
                '\n' => ' ',
                other => other,
            };
        }
        plain
    }

    /// Makes a line of some text that starts with `length` characters of its number.
    fn line(&mut self, whole: &Text, length: usize, number: u32) -> Line {
        let end = whole.chars.iter().rposition(|&c| c != ' ').map_or(0, |last| last + 1);
        let body = whole.part(past_spaces(&whole.chars, length).min(end), end);
        let head = self.text.get(whole.offset(0)..whole.offset(length)).unwrap_or("").trim_end().to_owned();
        *self.work = self.work.saturating_sub(end);
        let draft = self.reader.read(body.chars.clone());
        Line::new(head, whole.offset(0), number, body, draft, self.text)
    }

    /// The compiler takes `1O0 PRINT` for line 1.
    fn with_whole_head(&mut self, line: Line) -> Line {
        if line.draft.refusals.first().is_none_or(|first| first.at.start > 0) {
            return line;
        }
        let mut whole = self.plain(line.start..line.body.offset(0));
        whole.append(&line.body, 0, line.body.chars.len());
        match head(&whole.chars).filter(|head| head.length > line.head.len()) {
            Some(head) => self.line(&whole, head.length, head.number),
            None => line,
        }
    }

    /// The head of a row that is meant for a line with its number in `room`.
    fn line_start(&mut self, row: &[char], room: &Range<u32>, is_likely: bool) -> Option<Head> {
        let head = head(row).filter(|_| *self.work > 0)?;
        let (fits, body) = (room.start < head.number && head.number < room.end, &row[past_spaces(row, head.length)..]);
        *self.work = self.work.saturating_sub(100);
        let is_start = match head.has_keyword {
            true => fits || is_likely && row[..head.length].iter().any(char::is_ascii_digit),
            false => {
                let joins = keyword::find_whole(body, 0).is_some_and(|found| keyword::joins_values(found.word));
                let is_capital = body.iter().take(2).any(char::is_ascii_uppercase);
                let is_placed = if fits {
                    is_likely || is_capital
                } else {
                    is_likely && !head.is_digits && body.iter().take(3).all(char::is_ascii_uppercase)
                };
                is_placed && !joins && self.words.may_start_statement(body)
            }
        };
        is_start.then_some(head)
    }

    /// Adds a line, and any that it has swallowed, as one with no closing quote does.
    fn add_parts(&mut self, line: Line, mut room: Range<u32>, layout: &mut Layout) {
        let (chars, is_faulty) = (&line.body.chars, !line.draft.refusals.is_empty());
        let is_break = |beside: Option<char>| beside.is_none_or(|c| matches!(c, '\n' | '\r' | '\u{FEFF}'));
        let is_flattened = !is_break(self.text[..line.start].trim_end_matches([' ', '\t']).chars().next_back())
            || !is_break(self.text[line.end..].trim_start_matches([' ', '\t']).chars().next());
        let mut starts = Vec::new();
        if is_faulty || self.text[line.start..line.end].contains(['\n', '\r']) {
            for at in (1..chars.len()).filter(|&at| chars[at - 1] == ' ' && chars[at] != ' ') {
                let above = self.text[..line.body.offset(at)].trim_end_matches([' ', '\t']);
                let starts_row = above.ends_with(['\n', '\r']);
                // Within a row, only a listing that has been flattened has lines, and a jump's number is none.
                let may_start = starts_row
                    || is_faulty && chars[at].is_ascii_digit() && !above.ends_with("TO") && !above.ends_with("SUB");
                let found = may_start.then(|| self.line_start(&chars[at..], &room, starts_row && is_faulty)).flatten();
                if let Some(head) = found
                    .filter(|head| starts_row && (is_faulty || !head.is_digits || !head.has_keyword) || is_flattened)
                {
                    room.start = if room.contains(&head.number) { head.number } else { room.start };
                    starts.push((at, head));
                }
            }
        }
        let Some(&(first, _)) = starts.first() else { return layout.lines.push(line) };
        let mut whole = self.plain(line.start..line.body.offset(0));
        whole.append(&line.body, 0, first);
        layout.lines.push(self.line(&whole, line.head.chars().count(), line.number));
        for (index, (at, head)) in starts.iter().enumerate() {
            let end = starts.get(index + 1).map_or(chars.len(), |next| next.0);
            layout.reread.push(line.body.offset(*at));
            layout.lines.push(self.line(&line.body.part(*at, end), head.length.min(end - at - 1), head.number));
        }
    }

    /// Joins a line to the one above, if its number is only the next value of that one.
    fn add_if_rest(&mut self, line: &Line, room: Range<u32>, layout: &mut Layout) -> bool {
        let is_awaited =
            matches!(line.body.chars.first(), None | Some(':' | ',')) && layout.lines.last().is_some_and(is_open);
        if !line.body.chars.is_empty()
            && !is_awaited
            && line.draft.refusals.first().is_none_or(|first| first.at.start > 0)
        {
            return false;
        }
        let (fits, body) = (room.start < line.number && line.number < room.end, &line.body.chars);
        let joins = keyword::find_whole(body, 0).is_some_and(|found| keyword::joins_values(found.word));
        if fits && !joins && body.first().is_some_and(|c| c.is_alphabetic()) {
            return false;
        }
        let row = self.plain(line.start..line.end);
        (is_awaited || self.line_start(&row.chars, &room, true).is_none())
            && self.join(&row, line.end, !fits && !line.body.chars.is_empty(), layout)
    }

    fn add_stray(&mut self, span: Range<usize>, room: Range<u32>, is_last: bool, layout: &mut Layout) {
        let (row, is_among) = (self.plain(span.clone()), !is_last && !layout.lines.is_empty());
        if row.chars.is_empty() {
            return;
        }
        let is_statement =
            keyword::find_whole(&row.chars, 0).is_some_and(|it| it.capitals && keyword::is_statement(it.word));
        if let Some(head) = self.line_start(&row.chars, &room, is_among) {
            layout.reread.push(span.start);
            layout.lines.push(self.line(&row, head.length, head.number));
        } else if self.join(&row, span.end, is_among && !is_statement, layout) {
        } else if is_among && is_statement {
            layout.reread.push(span.start);
            layout.lines.push(self.line(&row, 0, room.start));
        } else if is_among {
            layout.strays.push(span);
        }
    }

    /// Joins a row to the line above, if they make sense together. Only `is_likely` joins it to a line that is whole
    /// without it and would take any words.
    fn join(&mut self, row: &Text, end: usize, is_likely: bool, layout: &mut Layout) -> bool {
        let Some(above) = layout.lines.last_mut() else { return false };
        let (seam, start) = (above.body.chars.len(), row.offset(0));
        let gap = self.text.get(above.end..start).unwrap_or("");
        let is_next = gap.trim().is_empty() && gap.contains(['\n', '\r']);
        if !is_next || seam == 0 || seam + row.chars.len() > LONGEST_LINE || *self.work == 0 {
            return false;
        }
        let mut body = above.body.clone();
        body.push(' ', above.end);
        body.append(row, 0, row.chars.len());
        *self.work = self.work.saturating_sub(body.chars.len());
        let draft = self.reader.read(body.chars.clone());
        let first_word = row.chars.iter().take_while(|c| c.is_alphanumeric()).count();
        let has_rem = above.body.chars.windows(3).any(|word| keyword::matches(word, 0, "REM").is_some());

        let runs_on = !draft.refusals.iter().any(|it| (seam..=seam + first_word + 2).contains(&it.reached()));
        let is_prose = row.chars[0].is_alphabetic() && keyword::find_whole(&row.chars, 0).is_none_or(|it| !it.capitals);
        let is_better = draft.refusals.len() < above.draft.refusals.len();
        // A statement that is refused anyway would swallow anything.
        let swallows = |it: &Fault| matches!(&it.trouble, Trouble::Refused { statement, .. } if statement.start < seam && seam + 1 < statement.end);
        let is_sound = draft.refusals.len() <= above.draft.refusals.len() && !draft.refusals.iter().any(swallows);
        // A break within a word or a number leaves a space, which the search for a mend takes out again.
        let is_cut = is_likely && above.body.chars[seam - 1].is_alphanumeric() && first_word > 0 && !is_sound && {
            let whole = [&above.body.chars[..], &row.chars].concat();
            self.reader.read(whole).refusals.is_empty()
        };
        if !(is_better || is_cut || runs_on && (is_open(above) || is_sound && (is_likely || !is_prose && !has_rem))) {
            return false;
        }
        (above.body, above.draft, above.end) = (body, draft, end);
        above.seams.push(seam);
        layout.reread.push(start);
        true
    }
}
