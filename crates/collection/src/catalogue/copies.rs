//! Each place that holds a program, with what its names say of it.

use percent_encoding::percent_decode_str;
use tsplay_basic::list_program;
use tsplay_engine::link::Link;
use tsplay_formats::file_name::FileName;
use tsplay_formats::fragment::pack_text;
use tsplay_media::error::Result;

use super::pages::Page;
use super::preview::Preview;
use super::previewer::take_preview;
use super::problems::Problem;
use super::words::words;
use crate::survey::row::{Fault, Play, Row, is_good};
use crate::survey::source::{Place, Source};
use crate::survey::store::{RESULTS, Store, digest};

/// A file with so many programs is a compilation, and not one program with its parts.
const COMPILATION: usize = 4;
/// With one of these words in its name, two programs are enough.
const CLUBS: [&str; 9] =
    ["library", "lib", "listlib", "club", "exchange", "collection", "compilation", "issue", "group"];

/// Seconds of play.
const SOON: f64 = 60.0;

/// How well a program works, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    Sound,
    /// It can be played, and some way of playing stops it.
    FailsLater,
    Broken,
}

/// Whether a stop comes with no choice made, or at a first answer behind which most of the program lies.
fn is_at_once(stop: &Fault, play: &Play) -> bool {
    let is_wait = |key: &&str| key.starts_with("{WAIT");
    let keys: String = stop.keys.split_inclusive('}').flat_map(split_at_brace).filter(|key| !is_wait(key)).collect();
    let answer = keys.trim_start_matches("{ENTER}");
    let is_first_answer = answer.strip_suffix("{ENTER}").is_some_and(|typed| !typed.contains('{'));
    let hides_most = play.reached.map(|reached| 2 * reached) < play.statements;
    (stop.seconds < SOON || play.noise) && (answer.is_empty() || is_first_answer && hides_most)
}

fn split_at_brace(keys: &str) -> [&str; 2] {
    keys.split_at(keys.rfind('{').unwrap_or(0)).into()
}

pub struct ProgramCopy<'a> {
    /// Of its file or its page, not encoded.
    pub path: String,
    pub row: Row,
    pub preview: Preview,
    /// What its file's name says.
    pub file: FileName,
    pub title: String,
    /// Whether a person gave that title, which then has more than the ten letters of a tape's.
    pub is_named: bool,
    pub year: Option<String>,
    pub publisher: Option<String>,
    pub is_in_compilation: bool,
    /// It follows a program that loads more, and so is probably not where to begin.
    pub is_later_part: bool,
    pub page: Option<&'a Page>,
}

impl ProgramCopy<'_> {
    pub fn health(&self) -> Health {
        let Row { status, first_screen, play, .. } = &self.row;
        let starts = first_screen.as_ref().is_some_and(|first| is_good(&first.status));
        match play.stop() {
            _ if self.preview.is_data => Health::Broken,
            _ if is_good(status) => Health::Sound,
            Some(stop) if starts && !is_at_once(stop, play) => Health::FailsLater,
            _ => Health::Broken,
        }
    }

    /// Whether a visitor can play it, if only for a while.
    pub fn runs(&self) -> bool {
        self.health() != Health::Broken
    }

    /// The query and fragment of the site's link.
    pub fn link(&self) -> &str {
        self.row.link.as_deref().unwrap_or_default()
    }

    /// Names its page for sharing. It depends only on where the copy is, so a shared link outlives a new catalogue.
    pub fn id(&self) -> String {
        let place = (base_name(&self.path), &self.row.member, self.row.number.unwrap_or(1));
        let is_listing = self.link().contains("#basic=");
        let folder = if is_listing { &self.path } else { self.link().split('&').next().unwrap_or_default() };
        digest(serde_json::json!([folder, place]).to_string().as_bytes())[..16].into()
    }
}

pub fn path_of(source: &str) -> String {
    match Link::is_address(source) {
        true => percent_decode_str(source.split('#').next().unwrap_or(source)).decode_utf8_lossy().into(),
        false => source.into(),
    }
}

/// The last part of a path, in lower case.
pub fn base_name(path: &str) -> String {
    path.rsplit('/').next().unwrap_or(path).to_lowercase()
}

/// `05-ON ERROR` is ON ERROR.
fn without_track(title: &str) -> &str {
    let rest = title.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_track = (1..=3).contains(&(title.len() - rest.len())) && rest.starts_with(['-', '_', '.', ' ']);
    Some(rest.trim_start_matches(['-', '_', '.', ' '])).filter(|rest| is_track && !rest.is_empty()).unwrap_or(title)
}

fn suggests_club(name: &FileName) -> bool {
    let all = words(&format!("{} {}", name.title, name.media.as_deref().unwrap_or_default()));
    all.iter().any(|word| CLUBS.contains(&word.as_str()))
}

fn in_file<'a>(path: &str, rows: Vec<Row>, problems: &mut Vec<Problem>) -> Vec<ProgramCopy<'a>> {
    let (file, count) = (FileName::parse(path), rows.len());
    let is_in_compilation = count >= COMPILATION || count > 1 && suggests_club(&file);
    let mut copies: Vec<ProgramCopy> = Vec::new();
    for mut row in rows {
        let Some(preview) = take_preview(&mut row) else {
            let member = row.member.as_ref().map(|member| format!("#{member}")).unwrap_or_default();
            problems.push(Problem::new(&format!("{path}{member}"), "file", row.error.unwrap_or_default()));
            continue;
        };
        let member = row.member.as_deref().map(FileName::parse).unwrap_or_else(|| file.clone());
        let is_one_of_many = row.link.as_ref().is_some_and(|link| link.contains("&program="));
        let on_tape = row.program.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let is_whole = count == 1 || !is_in_compilation && row.number.is_none_or(|number| number == 1);
        let title = match (is_one_of_many, on_tape) {
            _ if count == 1 && file.is_tagged() => file.title.clone(),
            (true, Some(name)) if is_in_compilation => name.into(),
            (true, _) if !is_whole => {
                format!("{}: {}", member.title, on_tape.map_or(row.number.unwrap_or(1).to_string(), Into::into))
            }
            _ if is_in_compilation => without_track(&member.title).into(),
            _ => member.title.clone(),
        };
        // A club tape's year and publisher are the club's.
        let own = [&member, &file].into_iter().find(|name| name.is_tagged() && (!is_in_compilation || **name != file));
        let own = own.filter(|_| !is_in_compilation || !is_one_of_many);
        let loads_more =
            |last: &ProgramCopy| last.is_later_part || last.preview.seen.iter().any(|seen| seen == "two-part");
        copies.push(ProgramCopy {
            is_later_part: !is_in_compilation && !is_whole && copies.last().is_some_and(loads_more),
            path: path.into(),
            is_named: own.is_some(),
            year: own.unwrap_or(&file).year.clone(),
            publisher: own.and_then(|name| name.publisher.clone()),
            file: file.clone(),
            page: None,
            row,
            preview,
            title,
            is_in_compilation,
        });
    }
    copies
}

pub fn in_files<'a>(sources: &[Source], store: &Store, problems: &mut Vec<Problem>) -> Result<Vec<ProgramCopy<'a>>> {
    let mut copies = Vec::new();
    for source in sources {
        copies.extend(in_file(&path_of(&source.name), store.load(&source.name)?.rows, problems));
    }
    Ok(copies)
}

fn text_of(page: &Page) -> String {
    page.listing.as_ref().map(list_program).unwrap_or_default()
}

/// The pages' listings, as files to run.
pub fn listing_sources(pages: &[&Page], store: &Store) -> Result<Vec<Source>> {
    let source = |page: &&Page| {
        let kept = store.keep(RESULTS, "bas", text_of(page).as_bytes())?;
        let place = Place::Disk { path: store.path(&kept), relative: page.path.clone(), was_found: false };
        Ok(Source::new(format!("{}/{}", page.path, base_name(&kept)), place))
    };
    pages.iter().map(source).collect()
}

/// The path of the page that one of those came from.
pub fn page_of(source: &str) -> String {
    source.rsplit_once('/').unwrap_or_default().0.into()
}

pub fn in_listings<'a>(
    pages: &[&'a Page],
    sources: &[Source],
    store: &Store,
    problems: &mut Vec<Problem>,
) -> Result<Vec<ProgramCopy<'a>>> {
    let mut copies = Vec::new();
    for (&page, source) in pages.iter().zip(sources) {
        for mut copy in in_file(&page.path, store.load(&source.name)?.rows, problems) {
            let machine = copy.row.machine.as_deref().unwrap_or_default();
            let memory = copy.link().find("&memory=").map_or("", |at| &copy.link()[at..]);
            copy.row.link = Some(format!("?machine={machine}{memory}#basic={}", pack_text(&text_of(page))));
            (copy.row.file, copy.file.title, copy.page) = (page.path.clone(), "Its page's listing".into(), Some(page));
            copies.push(copy);
        }
    }
    Ok(copies)
}
