//! Which program each page is about.

use std::collections::HashMap;

use tsplay_host::files::read_json;
use tsplay_media::error::Result;

use super::copies::{ProgramCopy, base_name, path_of};
use super::pages::Page;
use super::preview::{Text, basic_digest, basic_lines};
use super::problems::Problem;
use super::words::as_one_word;
use crate::survey::store::Store;

/// A tape cuts a name to ten characters, so one of this many may be only the start of the title.
const CUT_NAME: usize = 8;

fn grouped(copies: &[ProgramCopy], key: impl Fn(&ProgramCopy) -> Option<String>) -> HashMap<String, Vec<usize>> {
    let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, copy) in copies.iter().enumerate() {
        key(copy).into_iter().for_each(|key| groups.entry(key).or_default().push(place));
    }
    groups
}

fn is_called(copy: &ProgramCopy, title: &str) -> bool {
    let names = [Some(&copy.title), copy.row.program.as_ref()].into_iter().flatten().map(|name| as_one_word(name));
    names.into_iter().any(|name| name == title || name.len() >= CUT_NAME && title.starts_with(&name))
}

/// Gives each page to its program. Returns those that have none, but have a listing that can be one.
pub fn attach<'a>(
    pages: &'a [Page],
    copies: &mut [ProgramCopy<'a>],
    store: &Store,
    problems: &mut Vec<Problem>,
) -> Result<Vec<&'a Page>> {
    let by_file = grouped(copies, |copy| Some(base_name(&copy.path)));
    let by_basic = grouped(copies, |copy| copy.preview.basic.clone());
    let by_title = grouped(copies, |copy| Some(as_one_word(&copy.title)));
    let referred: HashMap<&String, &Page> =
        pages.iter().flat_map(|page| page.references.iter().map(move |name| (name, page))).collect();
    let mut unmatched = Vec::new();
    for page in pages {
        let mut report = |kind, message| problems.push(Problem::new(&page.path, kind, message));
        let compilation = page.compilations.iter().find_map(|name| referred.get(name)?.download.as_ref());
        let download = page.download.as_ref().or(compilation).map(|address| path_of(address));
        let mut held = download.as_ref().and_then(|path| by_file.get(&base_name(path))).cloned().unwrap_or_default();
        if let Some(path) = download.as_ref().filter(|_| held.is_empty() && page.download.is_some()) {
            report("download", format!("Its download leads to no program among the files: {path}"));
        }
        let is_member = |place: &usize| {
            let named = copies[*place].row.member.as_ref().zip(page.member.as_ref());
            named.is_some_and(|(own, wanted)| {
                own.eq_ignore_ascii_case(wanted) || base_name(own) == wanted.to_lowercase()
            })
        };
        let pinned: Vec<usize> = held.iter().copied().filter(is_member).collect();
        if let Some(member) = page.member.as_ref().filter(|_| pinned.is_empty() && !held.is_empty()) {
            report("member", format!("Its tsrun_member leads to no program in its download: {member}"));
        }
        let is_pinned = !pinned.is_empty();
        held.sort_by_key(|place| !pinned.contains(place));

        let lines =
            page.listing.as_ref().map(|listing| basic_lines(&listing.lines, listing.dialect)).unwrap_or_default();
        let (title, listed) = (as_one_word(&page.title), basic_digest(&lines));
        let same_basic = listed.as_ref().and_then(|digest| by_basic.get(digest));
        let is_about_whole = |&place: &usize| {
            page.compilations.is_empty() && (!copies[place].is_in_compilation || is_pinned && pinned.len() == 1)
        };
        // An article may share a program's title, but has no download.
        let namesake = by_title.get(&title).filter(|it| it.len() == 1 && held.is_empty() && page.download.is_some());
        let found = (held.iter().find(|&&place| is_called(&copies[place], &title)))
            .or(held.iter().find(|place| same_basic.is_some_and(|same| same.contains(place))))
            .or(held.first().filter(|place| is_about_whole(place)))
            .or(same_basic.or(namesake).and_then(|places| places.first()));
        let Some(&place) = found else {
            unmatched.extend(page.listing.is_some().then_some(page));
            continue;
        };
        let copy = &mut copies[place];
        if listed.is_some() && listed != copy.preview.basic {
            let on_tape = read_json::<Text>(&store.path(&copy.preview.text))?.basic;
            report("differs", format!("Its listing differs from its tape {}.", difference(&lines, &on_tape)));
        }
        copy.page.get_or_insert(page);
    }
    Ok(unmatched)
}

/// Such as "in lines 10, 40". Spaces do not count.
fn difference(one: &[String], other: &[String]) -> String {
    const MOST_NAMED: usize = 8;
    let plain = |lines: &[String]| -> std::collections::BTreeSet<(u16, String)> {
        let parts = lines.iter().filter_map(|line| line.split_once(' '));
        parts.map(|(number, text)| (number.parse().unwrap_or(0), text.replace(' ', ""))).collect()
    };
    let mut numbers: Vec<_> = plain(one).symmetric_difference(&plain(other)).map(|line| line.0.to_string()).collect();
    numbers.dedup();
    let more = numbers.len().checked_sub(MOST_NAMED + 1).map(|count| format!(" and {} more", count + 1));
    numbers.truncate(MOST_NAMED);
    match &numbers[..] {
        [] => "in the order of its lines".into(),
        [line] => format!("in line {line}"),
        lines => format!("in lines {}{}", lines.join(", "), more.unwrap_or_default()),
    }
}
