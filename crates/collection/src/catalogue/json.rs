//! Entries as the library and other people's scripts read them.

use serde_json::{Value, json};

use super::copies::{Health, ProgramCopy, base_name};
use super::entries::Entry;
use super::index::Index;
use super::kinds::{KINDS, kinds_of};
use super::preview::Text;
use super::unfurl;

const CARDS_ON_A_SHELF: usize = 10;
const SHELVES: usize = 5;

/// A listing's link is too long for a wall of posters, which goes by way of its page.
fn short_link<'a>(copy: &'a ProgramCopy) -> Option<&'a str> {
    Some(copy.link()).filter(|link| !link.contains("#basic="))
}

pub fn card(place: usize, entry: &Entry) -> Value {
    let main = entry.main();
    json!({
        "place": place, "id": main.id(), "title": entry.title, "authors": entry.authors, "year": entry.year,
        "machine": main.row.machine, "fault": (!main.runs()).then(|| fault(main)), "link": short_link(main),
        "thumbnail": entry.thumbnail, "clip": entry.clip, "copies": entry.copies.len(),
        "caveat": (main.health() == Health::FailsLater).then(|| caveat(main)),
    })
}

fn fault(copy: &ProgramCopy) -> &'static str {
    match copy.row.status.as_str() {
        "error" => "Stops with an error",
        "needs-tape" => "Needs another tape",
        "crashed" if copy.row.play.noise => "Shows only noise",
        "crashed" => "Crashes",
        _ => "Does not start",
    }
}

fn caveat(copy: &ProgramCopy) -> &'static str {
    if copy.row.status == "error" { "May stop in play" } else { "May crash in play" }
}

/// The stop that spoilt a copy's verdict.
fn stop(copy: &ProgramCopy, site: &str) -> Option<Value> {
    let fault = copy.row.play.stop()?;
    Some(json!({ "message": fault.message, "report": fault.report, "keys": fault.keys, "seconds": fault.seconds,
        "link": fault.link_from(&(site.to_owned() + copy.link())) }))
}

pub fn details(entry: &Entry, text: &Text) -> Value {
    let copy = |copy: &ProgramCopy| {
        let is_listing = short_link(copy).is_none();
        json!({ "id": copy.id(), "title": copy.title, "holder": copy.file.title, "link": short_link(copy),
            "file": (!is_listing).then(|| base_name(&copy.path)) })
    };
    let page = entry.page;
    json!({
        "description": page.and_then(|page| page.description.as_ref()), "page": page.and_then(|page| page.url.as_ref()),
        "genres": page.map_or(&[][..], |page| &page.genres), "prose": page.map_or(&[][..], |page| &page.prose),
        "screen": text.screen, "basic": text.basic, "copies": entry.copies.iter().map(copy).collect::<Vec<_>>(),
    })
}

pub fn facets(entry: &Entry, text: &Text) -> Vec<(&'static str, String)> {
    let (main, genres) = (entry.main(), entry.page.map_or(&[][..], |page| &page.genres));
    let is_on_club_tape = entry.copies.iter().any(|copy| copy.is_in_compilation);
    let kinds = kinds_of(genres, &entry.title, text, main.preview.is_cartridge, is_on_club_tape);
    (main.row.machine.iter().map(|machine| ("machine", machine.clone())))
        .chain(kinds.into_iter().map(|kind| ("kind", kind.into())))
        .chain(entry.year.iter().map(|year| ("year", year.clone())))
        .chain(main.preview.seen.iter().map(|seen| ("seen", seen.clone())))
        .collect()
}

/// An object of `programs.json`, which other people's scripts read.
pub fn program(entry: &Entry, facets: &[(&str, String)], site: &str) -> Value {
    let all = |name: &str| facets.iter().filter(|facet| facet.0 == name).map(|facet| &facet.1).collect::<Vec<_>>();
    let copy = |copy: &ProgramCopy| {
        json!({ "file": copy.row.file, "member": copy.row.member, "program": copy.row.program, "number": copy.row.number,
            "status": copy.row.status, "link": site.to_owned() + copy.link() })
    };
    let (main, page) = (entry.main(), entry.page);
    json!({
        "title": entry.title, "machine": main.row.machine, "status": main.row.status, "poster": entry.poster,
        "first_screen": main.row.first_screen, "playable": main.runs(), "fault": stop(main, site), "noise": main.row.play.noise,
        "clip": entry.clip, "link": site.to_owned() + main.link(), "share": unfurl::path_of(main),
        "author": Some(entry.authors.join(", ")).filter(|authors| !authors.is_empty()), "year": entry.year,
        "description": page.and_then(|page| page.description.as_ref()), "page": page.and_then(|page| page.url.as_ref()),
        "genres": page.map_or(&[][..], |page| &page.genres), "kinds": all("kind"), "seen": all("seen"),
        "copies": entry.copies.iter().map(copy).collect::<Vec<_>>(),
    })
}

pub fn shelves(entries: &[Entry], index: &Index) -> Vec<Value> {
    let shelf = |&(kind, title, _): &(&str, &str, &str)| {
        let places = index.holders(&format!(":kind:{kind}"));
        let running = places.iter().filter(|&&place| entries[place].main().runs());
        let cards: Vec<_> = running.take(CARDS_ON_A_SHELF).map(|&place| card(place, &entries[place])).collect();
        (!cards.is_empty()).then(|| json!({ "kind": kind, "title": title, "count": places.len(), "cards": cards }))
    };
    KINDS[..SHELVES].iter().filter_map(shelf).collect()
}
