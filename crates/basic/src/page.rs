//! Finds the listing in a file or a whole page of the archive, among front matter, prose and code fences.

use super::diagnostic::Notes;
use super::scan::{inner_starts, rows};
use super::text::{Text, has_at, is_quote, search, skip, skip_spaces};
use super::{Dialect, keyword, labels};

const FENCE: &str = "```";
const HEADING: &str = "Source Code";
/// The archive prints this straight after a listing.
const FOOTNOTE: &str = "Note: Type-in program listings";

/// Where a listing is, and what the page says of it.
#[derive(Default)]
pub struct Page {
    pub start: usize,
    pub end: usize,
    pub title: Option<String>,
    pub machine: Option<Dialect>,
}

/// Whether text holds numbered BASIC, so that [`compile`](super::compile) is worth trying.
pub fn looks_like_listing(text: &str) -> bool {
    let (text, mut notes) = (Text::new(text), Notes::default());
    let page = find(&labels::number_rows(&text, &mut notes).unwrap_or(text), &mut notes);
    page.start < page.end
}

pub fn find(text: &Text, notes: &mut Notes) -> Page {
    let chars = &text.chars[..];
    let mut page = Page { end: chars.len(), ..Page::default() };
    read_front_matter(chars, &mut page);
    // Whatever follows the first row of BASIC could be in a string or a REM.
    let before_basic = &chars[..first_row(chars, page.start).unwrap_or(page.end)];
    if let Some(heading) = heading(chars, page.start) {
        page.start = heading;
    }
    if search(before_basic, page.start, FENCE).is_some() || has_at(chars, after_blanks(chars, page.start), FENCE) {
        choose_fenced_block(text, &mut page, notes);
    }
    page.end = search(&chars[..page.end], page.start, FOOTNOTE)
        .filter(|&at| at > 0 && matches!(chars[at - 1], ' ' | '\n'))
        .unwrap_or(page.end);

    let chars = &chars[..page.end];
    let first = first_row(chars, page.start).or_else(|| first_in_prose(chars, page.start)).unwrap_or(page.end);
    for row in rows(&chars[page.start..first]) {
        let at = page.start + row.first;
        let statement = keyword::find_whole(chars, at).is_some_and(|found| keyword::is_statement(found.word));
        if statement && chars[at..page.start + row.end].iter().any(|&c| c == '=' || is_quote(c)) {
            notes.warn(text.offset(at), "This has no line number, so it was left out.");
        }
    }
    page.start = first;
    page
}

fn after_blanks(text: &[char], at: usize) -> usize {
    skip(text, at, |&c| c == ' ' || c == '\n')
}

fn read_front_matter(text: &[char], page: &mut Page) {
    let open = after_blanks(text, 0);
    if !has_at(text, open, "---") || !has_at(text, after_blanks(text, open + 3), "title:") {
        return;
    }
    let Some(close) = (open + 3..text.len()).find(|&at| has_at(text, at, "\n---") || has_at(text, at, " --- ")) else {
        return;
    };
    page.start = close + 4;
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

fn choose_fenced_block(text: &Text, page: &mut Page, notes: &mut Notes) {
    let chars = &text.chars[..];
    let (mut from, mut most, mut listings) = (page.start, 0, 0);
    while let Some(open) = search(chars, from, FENCE) {
        let start = skip(chars, open, |&c| c == '`' || c.is_ascii_alphabetic());
        let is_close = |at| matches!(chars[at - 1], ' ' | '\n') && has_at(chars, at, FENCE);
        let end = (start..chars.len()).find(|&at| is_close(at)).unwrap_or(chars.len());
        let block = &chars[start..end];
        let count = inner_starts(block).len() + rows(block).iter().filter(|row| row.is_like_basic(block)).count();
        listings += usize::from(count > 0);
        if count > most {
            (page.start, page.end, most) = (start, end, count);
        }
        from = end + FENCE.len();
    }
    if listings > 1 {
        notes.warn(text.offset(page.start), "There is more than one listing here. This one, the longest, was taken.");
    }
}

fn first_row(text: &[char], from: usize) -> Option<usize> {
    let text = &text[from..];
    rows(text).iter().find(|row| row.is_like_basic(text)).map(|row| from + row.start)
}

/// A flattened listing that has a title or prose before it on the same row.
fn first_in_prose(text: &[char], from: usize) -> Option<usize> {
    let starts = inner_starts(&text[from..]);
    let rising = starts.windows(2).find(|pair| pair[0].capitals && pair[1].capitals && pair[0].number < pair[1].number);
    rising.map(|pair| from + pair[0].at)
}
