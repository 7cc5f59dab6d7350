//! One entry for each distinct program, best first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tsplay_engine::link::encode;
use tsplay_media::error::Result;

use super::copies::ProgramCopy;
use super::overrides::Override;
use super::pages::Page;
use super::problems::Problem;
use crate::survey::store::{PICTURES, Store};

pub struct Entry<'a> {
    pub title: String,
    pub authors: Vec<String>,
    pub year: Option<String>,
    pub page: Option<&'a Page>,
    /// Paths in the store.
    pub poster: String,
    pub thumbnail: String,
    pub clip: Option<String>,
    /// The first is the one that is played.
    pub copies: Vec<ProgramCopy<'a>>,
}

impl ProgramCopy<'_> {
    fn is_named_by(&self, change: &Override) -> bool {
        let (number, name) = (self.row.number.unwrap_or(1), self.row.program.as_deref().unwrap_or_default());
        let paths = [Some(&self.path), self.page.map(|page| &page.path)];
        paths.into_iter().flatten().any(|path| change.names(path))
            && change.choice.holds(self.row.member.as_deref(), number, name)
    }
}

impl<'a> Entry<'a> {
    pub fn main(&self) -> &ProgramCopy<'a> {
        &self.copies[0]
    }

    fn of(mut copies: Vec<ProgramCopy<'a>>) -> Self {
        copies.sort_by_key(|copy| (copy.health(), copy.page.is_none(), !copy.is_named, copy.is_in_compilation));
        let page = copies.iter().find_map(|copy| copy.page);
        let (main, named) = (&copies[0], copies.iter().find(|copy| copy.is_named).unwrap_or(&copies[0]));
        let authors = page.map(|page| page.authors.clone()).filter(|authors| !authors.is_empty());
        Self {
            title: page.map_or(&named.title, |page| &page.title).clone(),
            authors: authors.unwrap_or_else(|| named.publisher.iter().cloned().collect()),
            year: page.and_then(|page| page.year.clone()).or(named.year.clone()),
            poster: main.row.picture.clone().unwrap_or_default(),
            thumbnail: main.preview.thumbnail.clone(),
            clip: main.preview.clip.clone(),
            page,
            copies,
        }
    }

    fn apply(&mut self, change: &Override, store: &Store) -> Result<()> {
        if let Some(title) = &change.title {
            self.title.clone_from(title);
        }
        if let Some((bytes, extension)) = &change.poster {
            self.poster = store.keep(PICTURES, extension, bytes)?;
            (self.thumbnail, self.clip) = (self.poster.clone(), None);
        }
        // The copy that the curator has had run in another way is the one to play.
        if let Some(place) = self.copies.iter().position(|copy| change.changes_run() && copy.is_named_by(change)) {
            self.copies[..=place].rotate_right(1);
        }
        for (copy, keys) in self.copies.iter_mut().filter_map(|copy| Some((copy, change.keys.as_ref()?))) {
            let (query, fragment) = copy.link().split_at(copy.link().find('#').unwrap_or(copy.link().len()));
            copy.row.link = Some(format!("{query}&keys={}{fragment}", encode(keys)));
        }
        Ok(())
    }
}

pub fn merge<'a>(
    copies: Vec<ProgramCopy<'a>>,
    overrides: &[Override],
    store: &Store,
    problems: &mut Vec<Problem>,
) -> Result<Vec<Entry<'a>>> {
    let mut same: BTreeMap<String, Vec<ProgramCopy>> = BTreeMap::new();
    copies.into_iter().for_each(|copy| same.entry(copy.preview.identity.clone()).or_default().push(copy));
    let mut entries: Vec<_> = same.into_values().map(|copies| (Entry::of(copies), false)).collect();
    for change in overrides {
        let mut is_used = false;
        for (entry, is_hidden) in &mut entries {
            if entry.copies.iter().any(|copy| copy.is_named_by(change)) {
                entry.apply(change, store)?;
                (is_used, *is_hidden) = (true, *is_hidden || change.hide);
            }
        }
        problems.extend((!is_used).then(|| Problem::new(&change.file, "override", "It names no program.".into())));
    }
    let mut entries: Vec<Entry> = entries.into_iter().filter(|(_, is_hidden)| !is_hidden).map(|it| it.0).collect();
    // A program that somebody has written a page about is more likely to be worth a visit.
    let worth = |entry: &Entry| entry.main().preview.poster_score * (1 + u32::from(entry.page.is_some()));
    entries.sort_by_cached_key(|entry| {
        let main = entry.main();
        (!main.runs(), main.is_later_part, main.health(), Reverse(worth(entry)), entry.title.to_lowercase())
    });
    Ok(entries)
}
