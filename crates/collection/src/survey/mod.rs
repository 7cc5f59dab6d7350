//! A pass over a collection: runs each program that has no result yet, and keeps a row for it in a store.

mod archive_item;
mod examine;
pub(crate) mod extension;
mod findings;
pub(crate) mod gather;
mod play;
mod poster;
pub(crate) mod row;
mod shard;
pub(crate) mod source;
pub(crate) mod store;
mod subject;
mod trial;
mod twins;
pub(crate) mod versions;

use std::fmt;
use std::num::NonZeroUsize;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tsplay_host::remote::Downloader;
use tsplay_host::{Host, Progress};
use tsplay_machine::{Model, Rom};
use tsplay_media::error::{Error, Result};
use tsplay_tools::playtest::Settings;

use examine::Examiner;
use extension::Extension;
use play::Playtests;
pub use shard::Shard;
use source::{Place, Source};
use store::{Store, digest};
use trial::Trials;

/// How the programs are run.
#[derive(Clone, Debug)]
pub struct Options {
    /// Where the files on disk are on the web, for links.
    pub base_url: Option<String>,
    /// Emulated seconds to run after the start, and again after a key.
    pub seconds: f64,
    /// For every program; otherwise it is worked out for each.
    pub machine: Option<Model>,
    /// How each is playtested. At an effort of 0, none is.
    pub play: Settings,
    /// How many programs to run at once; otherwise one for each core.
    pub jobs: Option<NonZeroUsize>,
}

/// How much work a pass was, in files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub checked: usize,
    pub unchanged: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} checked, {} unchanged", self.checked, self.unchanged)
    }
}

pub(crate) struct Survey<'a> {
    pub host: &'a Host,
    pub store: &'a Store,
    pub options: &'a Options,
    /// Results from another build are not used.
    pub build: Option<&'a str>,
    pub extension: Option<&'a dyn Extension>,
}

impl Survey<'_> {
    /// Brings the store up to date.
    pub fn run(&self, sources: &[Source]) -> Result<Tally> {
        let &Self { host, store, options, extension, .. } = self;
        let (conditions, pool, downloader) = (self.conditions()?, self.threads(sources)?, &Downloader::default());
        let playtests = Playtests::new(host, store, options.play, &conditions);
        let trials = &Trials { host, store, playtests, machine: options.machine, seconds: options.seconds, extension };
        let examine = |source: &Source| {
            host.reporter.progress(Progress::FileBegun { name: &source.name });
            let own = extension.map(|extension| extension.conditions(&source.name)).unwrap_or_default();
            let (conditions, base_url) = (format!("{conditions}{own}"), options.base_url.as_deref());
            let was_unchanged = Examiner { store, trials, downloader, conditions, base_url }.examine(source)?;
            host.reporter.progress(Progress::FileDone);
            Ok(usize::from(was_unchanged))
        };
        host.reporter.progress(Progress::Files { count: sources.len() });
        let unchanged = pool.install(|| sources.par_iter().with_max_len(1).map(examine).sum::<Result<usize>>());
        host.reporter.progress(Progress::Ended);
        unchanged.map(|unchanged| Tally { checked: sources.len() - unchanged, unchanged })
    }

    fn threads(&self, sources: &[Source]) -> Result<ThreadPool> {
        // A thread that is downloading leaves its core idle.
        let has_downloads = sources.iter().any(|source| matches!(source.place, Place::Web));
        let waiting = if has_downloads { Downloader::AT_ONCE } else { 0 };
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let pool = ThreadPoolBuilder::new().num_threads(self.options.jobs.map_or(cores + waiting, NonZeroUsize::get));
        pool.build().map_err(|cause| Error::io(format!("Cannot start the threads: {cause}.")))
    }

    /// Everything but the file that a result depends on.
    fn conditions(&self) -> Result<String> {
        let roms = Rom::ALL.map(|rom| self.host.roms.fetch(rom).is_some());
        if !roms.contains(&true) {
            return Err(Rom::ALL[0].missing());
        }
        let options =
            (self.options.machine.map(Model::name), self.options.seconds, &self.options.base_url, self.options.play);
        Ok(digest(format!("{} {:?} {roms:?} {options:?}", env!("CARGO_PKG_VERSION"), self.build).as_bytes()))
    }
}
