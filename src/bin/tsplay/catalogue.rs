//! `tsplay catalogue`.

use std::path::PathBuf;

use tsplay_collection::catalogue::{Options, Summary, catalogue};
use tsplay_host::Host;
use tsplay_host::text::counted;
use tsplay_media::error::Result;

use crate::options::{SurveyArguments, web_address};
use crate::terminal::{print, print_lines};

const MOST_PROBLEMS_PRINTED: usize = 20;

#[derive(clap::Args)]
#[command(mut_arg("seconds", |seconds| seconds.help("Emulated seconds to run for each program's status")))]
pub struct Arguments {
    /// Folders, files, zips, URLs, text files that list URLs, and the address of an archive.org item
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the catalogue, beside the site. What an earlier run left there is not run again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The archive's pages, as Markdown with front matter
    #[arg(long, value_name = "DIR")]
    pages: Option<PathBuf>,
    /// The site of those pages, in place of the localhost in their addresses
    #[arg(long, value_name = "URL", default_value = "https://timexsinclair.com/", value_parser = web_address)]
    pages_url: String,
    /// A YAML file that changes titles, posters, machines and keys, or hides entries
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// The site that links point to. Without it, a shared link unfurls with no picture in some apps
    #[arg(long, value_name = "URL", value_parser = web_address)]
    site: Option<String>,
    #[command(flatten)]
    survey: SurveyArguments,
}

pub fn execute(arguments: Arguments, host: &Host) -> Result<()> {
    let Arguments { paths, out, pages, pages_url, overrides, site, survey } = arguments;
    let options = Options { paths, out, pages, pages_url, overrides, site, survey: survey.into() };
    let Summary { programs, files, tally, pages, problems, report } = catalogue(&options, host)?;

    let (programs, files, pages) = (counted(programs, "program"), counted(files, "file"), counted(pages, "page"));
    print(&format!("{programs} from {files} ({tally}) and {pages}\n"))?;
    print_lines(&problems[..problems.len().min(MOST_PROBLEMS_PRINTED)])?;
    print(&format!("{} to mend: see {}\n", counted(problems.len(), "thing"), report.display()))
}
