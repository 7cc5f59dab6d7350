//! Starts every program of a collection, and reports on each. docs/checking.md is its manual.

mod card;
mod changes;
mod gallery;
mod report;
mod tables;

use std::fs;
use std::path::PathBuf;

use tsplay_host::{Host, atomic};
use tsplay_media::error::{Error, Result};

use crate::survey::gather::gather;
use crate::survey::store::Store;
use crate::survey::versions::build_by_date;
use crate::survey::{self, Shard, Survey, Tally};
use changes::Earlier;
use report::Report;
pub use report::Totals;

const GALLERY: &str = "index.html";

#[derive(Clone, Debug)]
pub struct Options {
    /// What to check, or the folders of the reports to merge.
    pub paths: Vec<PathBuf>,
    /// The folder for the report. What an earlier run left there is not checked again.
    pub out: PathBuf,
    /// The site that links point to.
    pub site: String,
    /// An earlier report to compare with: its folder or its `report.json`.
    pub against: Option<PathBuf>,
    pub work: Work,
}

/// Where the results come from.
#[derive(Clone, Debug)]
pub enum Work {
    /// From running the programs, or those of one shard.
    Run(survey::Options, Option<Shard>),
    /// From finished reports.
    Merge,
}

/// What a check came to.
pub struct Summary {
    pub files: usize,
    /// None for a merge.
    pub tally: Option<Tally>,
    pub totals: Totals,
    /// The page to open.
    pub gallery: PathBuf,
}

/// Writes the report. A file that cannot be read is a row of it, and no error.
pub fn check(options: &Options, host: &Host) -> Result<Summary> {
    // Read first: it may be the report that is about to be replaced.
    let earlier = options.against.as_deref().map(Earlier::read).transpose()?;
    let (files, tally) = match &options.work {
        Work::Run(how, shard) => run(options, how, *shard, host).map(|(files, tally)| (files, Some(tally)))?,
        Work::Merge => (merge(options)?, None),
    };
    let store = Store::at(&options.out);
    store.save_index(&files)?;
    let totals = write(&Report { store: &store, files: &files, site: &options.site, earlier: earlier.as_ref() })?;
    Ok(Summary { files: files.len(), tally, totals, gallery: store.path(GALLERY) })
}

/// Gives the names of the files.
fn run(options: &Options, how: &survey::Options, shard: Option<Shard>, host: &Host) -> Result<(Vec<String>, Tally)> {
    let mut sources = gather(&options.paths, &options.out)?;
    if sources.is_empty() {
        return Err(Error::bad_input("There are no files to check there."));
    }
    sources.retain(|source| shard.is_none_or(|shard| shard.holds(source)));
    let (store, build) = (Store::create(&options.out)?, build_by_date());
    let tally = Survey { host, store: &store, options: how, build: build.as_deref(), extension: None }.run(&sources)?;
    Ok((sources.into_iter().map(|source| source.name).collect(), tally))
}

/// Gives the names of the files.
fn merge(options: &Options) -> Result<Vec<String>> {
    let store = Store::create(&options.out)?;
    let mut files = Vec::new();
    for part in &options.paths {
        files.extend(store.absorb(&Store::at(part))?);
    }
    files.sort();
    files.dedup();
    Ok(files)
}

fn write(report: &Report) -> Result<Totals> {
    let (store, totals) = (report.store, report.totals()?);
    atomic::write_with(&store.path("report.json"), &|file| tables::json(report, file))?;
    atomic::write_with(&store.path("report.csv"), &|file| tables::csv(report, file))?;
    atomic::write_with(&store.path(GALLERY), &|file| gallery::write(report, &totals, file))?;
    let changes = store.path("changes.txt");
    if report.earlier.is_some() {
        atomic::write_with(&changes, &|file| totals.changes.iter().try_for_each(|line| writeln!(file, "{line}")))?;
    } else {
        // One from an earlier run would be taken for part of this report. Usually there is none.
        let _ = fs::remove_file(changes);
    }
    Ok(totals)
}
