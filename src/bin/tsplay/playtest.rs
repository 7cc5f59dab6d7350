//! `tsplay playtest`.

use std::path::PathBuf;

use tsplay_commands::playtest::{Options, playtest};
use tsplay_host::Host;
use tsplay_media::error::Result;

use crate::options::{InputArguments, PlayArguments};
use crate::terminal::{print_json, print_lines};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    /// Write a replay of each fault in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    play: PlayArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn execute(Arguments { input, out, play, json }: Arguments, host: &Host) -> Result<()> {
    let options = Options { out, settings: play.into() };
    let outcome = playtest(&input.into(), &options, host)?;
    if json {
        return print_json(&outcome);
    }
    host.warn(&outcome.warnings);
    print_lines(&outcome.lines(&options))
}
