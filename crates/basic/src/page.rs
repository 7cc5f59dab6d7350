//! Finds the listings in a file or a whole page of the archive, among front matter, prose and code fences.

use std::ops::Range;

use super::diagnostic::Notes;
use super::directives::is_directive;
use super::edition::Edition;
use super::scan::{inner_starts, line_start, rows};
use super::text::{Text, has_at, integer, is_quote, search, skip, skip_spaces};
use super::{Dialect, keyword, labels};

const FENCE: &str = "```";
const HEADING: &str = "Source Code";
/// The archive prints this straight after a listing.
const FOOTNOTE: &str = "Note: Type-in program listings";

/// Where the listings are, and what the page says of them.
pub struct Page {
    /// Each fence that holds BASIC, or else the one stretch of text that may.
    pub blocks: Vec<Range<usize>>,
    /// The index of the block with the most lines.
    pub longest: usize,
    pub title: Option<String>,
    pub machine: Option<Dialect>,
}

/// Whether text holds numbered BASIC, so that [`compile`](super::compile) is worth trying.
pub fn looks_like_listing(text: &str) -> bool {
    let text = Text::new(text);
    let page = read(&text.chars, Edition::Current);
    let block = &text.chars[page.blocks[page.longest].clone()];
    first_row(block, 0).or_else(|| first_in_prose(block)).is_some() || labels::are_used(block, Edition::Current)
}

pub fn read(chars: &[char], edition: Edition) -> Page {
    let mut page = Page::whole(chars);
    let mut start = read_front_matter(chars, &mut page).unwrap_or(0);
    let has_fence_row = || rows(chars).iter().any(|row| has_at(chars, row.first, FENCE));
    if edition.is_current() && labels::are_used(&chars[start..], edition) && !has_fence_row() {
        page.blocks[0].start = start;
        return page;
    }
    // Whatever follows the first row of BASIC could be in a string or a REM.
    let before_basic = &chars[..first_row(chars, start).unwrap_or(chars.len())];
    start = heading(chars, start).unwrap_or(start);
    page.blocks[0].start = start;
    if search(before_basic, start, FENCE).is_some() || has_at(chars, after_blanks(chars, start), FENCE) {
        let fenced = fenced_blocks(chars, start, edition);
        if let Some(longest) = (0..fenced.len()).rev().max_by_key(|&index| fenced[index].1) {
            (page.blocks, page.longest) = (fenced.into_iter().map(|block| block.0).collect(), longest);
        }
    }
    for block in &mut page.blocks {
        block.end = search(&chars[..block.end], block.start, FOOTNOTE)
            .filter(|&at| at > 0 && matches!(chars[at - 1], ' ' | '\n'))
            .unwrap_or(block.end);
    }
    page
}

impl Page {
    /// A text that is all listing.
    pub fn whole(text: &[char]) -> Self {
        Self { blocks: std::iter::once(0..text.len()).collect(), longest: 0, title: None, machine: None }
    }

    /// Where the first line of BASIC is.
    pub fn top_end(&self, text: &[char]) -> usize {
        first_row(&text[..self.blocks[0].end], self.blocks[0].start).unwrap_or(self.blocks[0].start)
    }

    /// A block with the text that leads up to it. The last also has the rest of the page.
    pub fn surroundings(&self, index: usize, length: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.blocks[before].end);
        start..if index + 1 == self.blocks.len() { length } else { self.blocks[index].end }
    }

    pub fn warn_of_lines_outside(&self, text: &Text, notes: &mut Notes) {
        for row in rows(&text.chars) {
            let next = self.blocks.get(self.blocks.partition_point(|block| block.end <= row.first));
            let is_outside = next.is_none_or(|block| row.end <= block.start);
            if is_outside && line_start(&text.chars, row.first).is_some_and(|line| line.capitals) {
                notes.warn(text.offset(row.first), "This line is outside the page's listing, so it was left out.");
            }
        }
    }
}

/// The last Markdown heading in some prose.
pub fn heading_in(prose: &[char]) -> Option<String> {
    let row = rows(prose).into_iter().rfind(|&row| has_at(prose, row.first, "#") && !is_directive(prose, row))?;
    let heading = String::from_iter(&prose[row.first..row.end]);
    Some(heading.trim_matches(['#', ' ']).to_owned()).filter(|heading| !heading.is_empty())
}

/// Where the BASIC of a block begins, after any title or prose; or else its length.
pub fn first_line(block: &Text, notes: &mut Notes) -> usize {
    let chars = &block.chars[..];
    let first = first_row(chars, 0).or_else(|| first_in_prose(chars)).unwrap_or(chars.len());
    let first_number = integer(chars, skip_spaces(chars, first), 10).map_or(0, |found| found.0);
    for row in rows(&chars[..first]) {
        let (text, offset) = (&chars[row.first..row.end], block.offset(row.first));
        let statement = keyword::find_whole(text, 0).filter(|found| keyword::is_statement(found.word));
        // A title may begin with a keyword, but then it goes on in words.
        let is_title = |past| text.get(skip_spaces(text, past)).is_some_and(char::is_ascii_alphabetic);
        if statement.is_some_and(|it| text.iter().any(|&c| c == '=' || is_quote(c)) || it.capitals && !is_title(it.end))
        {
            notes.warn(offset, "This has no line number, so it was left out.");
        } else if integer(text, 0, 10).is_some_and(|(number, past)| number < first_number && has_at(text, past, " ")) {
            notes.warn(offset, "This has no keyword after its number, so it was left out.");
        } else if has_at(text, 0, "Var ") || has_at(text, 0, "Auto ") {
            notes.warn(offset, "This is not in the form of BASin's Auto or Var, so it was left out.");
        }
    }
    first
}

fn after_blanks(text: &[char], at: usize) -> usize {
    skip(text, at, |&c| c == ' ' || c == '\n')
}

/// Gives the index past it.
fn read_front_matter(text: &[char], page: &mut Page) -> Option<usize> {
    let open = after_blanks(text, 0);
    if !has_at(text, open, "---") || !has_at(text, after_blanks(text, open + 3), "title:") {
        return None;
    }
    let close = (open + 3..text.len()).find(|&at| has_at(text, at, "\n---") || has_at(text, at, " --- "))?;
    let matter = &text[..close];
    let title = skip_spaces(matter, after_blanks(text, open + 3) + "title:".len());
    let title = title + usize::from(matter.get(title).is_some_and(|&c| is_quote(c)));
    page.title = Some(matter[title..skip(matter, title, |&c| c != '\n' && !is_quote(c))].iter().collect());

    let tagged = |slug, other| search(matter, 0, slug).or(search(matter, 0, other)).is_some();
    page.machine = match (tagged("ts-2068", "ts2068"), tagged("ts-1000", "ts1000"), tagged("ts-1500", "ts1500")) {
        (true, false, false) => Some(Dialect::Ts2068),
        (false, true, _) => Some(Dialect::Ts1000),
        (false, false, true) => Some(Dialect::Ts1500),
        _ => None,
    };
    Some(close + 4)
}

/// The index past the heading that the archive puts over a listing. Prose above it may quote lines.
fn heading(text: &[char], mut from: usize) -> Option<usize> {
    let (mut row_first, mut searched) = (after_blanks(text, from), from);
    loop {
        let at = search(text, from, HEADING)?;
        if let Some(last) = text[searched..at].iter().rposition(|&c| c == '\n') {
            row_first = after_blanks(text, searched + last);
        }
        (searched, from) = (at, at + HEADING.len());
        let next = after_blanks(text, from);
        let in_basic = text[row_first].is_ascii_digit();
        if !in_basic && (has_at(text, next, FENCE) || text.get(next).is_some_and(char::is_ascii_digit)) {
            return Some(from);
        }
    }
}

/// Each fence that holds BASIC, and about how many lines.
fn fenced_blocks(chars: &[char], mut from: usize, edition: Edition) -> Vec<(Range<usize>, usize)> {
    let mut blocks = Vec::new();
    while let Some(open) = search(chars, from, FENCE) {
        let start = skip(chars, open, |&c| c == '`' || c.is_ascii_alphabetic());
        let is_close = |at| matches!(chars[at - 1], ' ' | '\n') && has_at(chars, at, FENCE);
        let end = (start..chars.len()).find(|&at| is_close(at)).unwrap_or(chars.len());
        let block = &chars[start..end];
        let is_labelled = edition.is_current() && labels::are_used(block, edition);
        let lines = rows(block).into_iter().filter(|row| is_labelled && !row.is_blank() || row.is_like_basic(block));
        blocks.extend(Some((start..end, inner_starts(block).len() + lines.count())).filter(|block| block.1 > 0));
        from = end + FENCE.len();
    }
    blocks
}

fn first_row(text: &[char], from: usize) -> Option<usize> {
    let text = &text[from..];
    rows(text).iter().find(|row| row.is_like_basic(text)).map(|row| from + row.start)
}

/// A flattened listing that has a title or prose before it on the same row.
fn first_in_prose(text: &[char]) -> Option<usize> {
    let starts = inner_starts(text);
    let rising = starts.windows(2).find(|pair| pair[0].capitals && pair[1].capitals && pair[0].number < pair[1].number);
    rising.map(|pair| pair[0].at)
}
