//! `tsplay playtest`.

use std::path::PathBuf;

use tsplay_commands::playtest::{Options, playtest};
use tsplay_host::Host;
use tsplay_media::error::Result;
use tsplay_tools::playtest::Settings;

use crate::options::InputArguments;
use crate::terminal::{print_json, print_lines};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    /// Write a replay of each fault in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 1.0)]
    effort: f64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn execute(Arguments { input, out, seed, effort, json }: Arguments, host: &Host) -> Result<()> {
    let options = Options { out, settings: Settings { seed, effort } };
    let outcome = playtest(&input.into(), &options, host)?;
    if json {
        return print_json(&outcome);
    }
    host.warn(&outcome.warnings);
    print_lines(&outcome.lines(&options))
}
