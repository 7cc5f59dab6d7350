//! `tsplay check`.

use std::path::PathBuf;

use tsplay_collection::LOCAL_SITE;
use tsplay_collection::check::{Options, Summary, Work, check};
use tsplay_collection::survey::Shard;
use tsplay_host::Host;
use tsplay_host::text::counted;
use tsplay_media::error::Result;

use crate::options::{SurveyArguments, web_address};
use crate::terminal::{print, print_lines};

#[derive(clap::Args)]
// Only a catalogue, which lies beside the site, can use a relative address.
#[command(mut_arg("base_url", |base_url| base_url.value_parser(web_address)))]
pub struct Arguments {
    /// Folders, files, zips, URLs, and text files that list URLs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the report. What an earlier run left there is not checked again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The site that links point to
    #[arg(long, value_name = "URL", default_value = LOCAL_SITE, value_parser = web_address)]
    site: String,
    #[command(flatten)]
    survey: SurveyArguments,
    /// Check only part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Join reports: each PATH is the --out of a finished run
    #[arg(long, conflicts_with_all = ["shard", "machine", "seconds", "base_url", "effort", "seed"])]
    merge: bool,
    /// List what differs from an earlier report: its folder or its report.json
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
}

pub fn execute(Arguments { paths, out, site, survey, shard, merge, against }: Arguments, host: &Host) -> Result<()> {
    let work = if merge { Work::Merge } else { Work::Run(survey.into(), shard) };
    let options = Options { paths, out, site, against, work };
    let Summary { files, tally, totals, gallery } = check(&options, host)?;

    if options.against.is_some() && totals.changes.is_empty() {
        print("Nothing has changed.\n")?;
    }
    print_lines(&totals.changes)?;
    let how = match tally {
        Some(tally) => tally.to_string(),
        None => format!("merged from {}", counted(options.paths.len(), "part")),
    };
    let (programs, files) = (counted(totals.programs(), "program"), counted(files, "file"));
    let verdicts: String = totals.statuses().map(|(status, count)| format!("{count:>7} {status}\n")).collect();
    print(&format!("{programs} in {files} ({how})\n{verdicts}See {}\n", gallery.display()))
}
