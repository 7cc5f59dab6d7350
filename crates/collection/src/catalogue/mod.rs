//! The library's static files. docs/catalogue.md is their manual.

mod copies;
mod entries;
mod front_matter;
mod index;
mod json;
mod kinds;
mod matching;
mod overrides;
mod pages;
mod preview;
mod previewer;
mod problems;
mod publish;
mod unfurl;
mod words;

use std::path::PathBuf;

use tsplay_host::Host;
use tsplay_media::error::{Error, Result};

use crate::LOCAL_SITE;
use crate::survey::gather::gather;
use crate::survey::source::Source;
use crate::survey::store::Store;
use crate::survey::versions::build_by_contents;
use crate::survey::{self, Survey, Tally};
use previewer::Previewer;
pub use problems::Problem;

/// What lets a run go on from the last. It is no part of the site.
const CACHE: &str = ".cache";

#[derive(Clone, Debug)]
pub struct Options {
    pub paths: Vec<PathBuf>,
    /// The folder for the catalogue. What an earlier run left there is not run again.
    pub out: PathBuf,
    /// A folder of the archive's pages, as Markdown with front matter.
    pub pages: Option<PathBuf>,
    /// The site of those pages, in place of the `localhost` in their addresses.
    pub pages_url: String,
    /// The curator's file of corrections.
    pub overrides: Option<PathBuf>,
    /// The site that links point to.
    pub site: Option<String>,
    pub survey: survey::Options,
}

/// What a catalogue came to.
pub struct Summary {
    pub programs: usize,
    pub files: usize,
    pub tally: Tally,
    pub pages: usize,
    pub problems: Vec<Problem>,
    /// The file that lists those problems for people.
    pub report: PathBuf,
}

/// Writes the catalogue. A file or a page that cannot be read is a [`Problem`], and no error.
pub fn catalogue(options: &Options, host: &Host) -> Result<Summary> {
    let overrides = options.overrides.as_deref().map(overrides::read).transpose()?.unwrap_or_default();
    let mut problems = Vec::new();
    let pages = options.pages.as_deref().map(|folder| pages::read_all(folder, &options.pages_url, &mut problems));
    let pages = pages.transpose()?.unwrap_or_default();
    let sources = gather(&options.paths, &options.out)?;
    if sources.is_empty() && pages.is_empty() {
        return Err(Error::bad_input("There are no files to catalogue there."));
    }
    let store = Store::create(&options.out.join(CACHE))?;
    // Two runs at once would remove each other's files.
    let _lock = store.lock()?;
    // A scheduled catalogue builds the command afresh each time, so its date says nothing.
    let build = build_by_contents();
    let run = |sources: &[Source], path_of| {
        let previewer = Previewer { store: &store, overrides: &overrides, path_of };
        let (options, build) = (&options.survey, build.as_deref());
        Survey { host, store: &store, options, build, extension: Some(&previewer) }.run(sources)
    };

    let tally = run(&sources, copies::path_of)?;
    let mut copies = copies::in_files(&sources, &store, &mut problems)?;
    let unmatched = matching::attach(&pages, &mut copies, &store, &mut problems)?;
    let listings = copies::listing_sources(&unmatched, &store)?;
    run(&listings, copies::page_of)?;
    copies.extend(copies::in_listings(&unmatched, &listings, &store, &mut problems)?);

    let entries = entries::merge(copies, &overrides, &store, &mut problems)?;
    let site =
        options.site.as_ref().map(|site| site.trim_end_matches("index.html").trim_end_matches('/').to_owned() + "/");
    publish::publish(&entries, &store, &options.out, site.as_deref())?;
    problems.extend(problems::of_programs(&entries, site.as_deref().unwrap_or(LOCAL_SITE)));
    let report = problems::write(&problems, &options.out)?;
    Ok(Summary { programs: entries.len(), files: sources.len(), tally, pages: pages.len(), problems, report })
}
