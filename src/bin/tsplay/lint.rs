//! `tsplay lint`.

use std::path::PathBuf;
use std::process::ExitCode;

use tsplay_commands::lint::{Options, lint};
use tsplay_host::{Host, Input};
use tsplay_machine::Model;
use tsplay_media::error::Result;

use crate::options::machine_parser;
use crate::terminal::{print_json, print_lines};

#[derive(clap::Args)]
pub struct Arguments {
    /// Listings, pages, tapes, disks, zips, URLs and links of the site; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<String>,
    /// Print one JSON array of the findings
    #[arg(long)]
    json: bool,
    /// Make the mends in a new file beside the input, and show what changed
    #[arg(long)]
    fix: bool,
    /// The file that --fix writes
    #[arg(short, long, value_name = "OUT", requires = "fix")]
    output: Option<PathBuf>,
    /// The machine that the programs are for, otherwise worked out for each
    #[arg(long, value_parser = machine_parser())]
    machine: Option<Model>,
    /// Only this file of a zip
    #[arg(long, value_name = "PATH")]
    member: Option<String>,
    /// Only this program, by name or counted from 1
    #[arg(long, value_name = "NAME|N")]
    program: Option<String>,
}

pub fn execute(arguments: Arguments, host: &Host) -> Result<ExitCode> {
    let Arguments { inputs, json, fix, output, machine, member, program } = arguments;
    let narrowed = Input { machine, member, program, ..Input::default() };
    let inputs: Vec<_> = inputs.into_iter().map(|location| Input { location, ..narrowed.clone() }).collect();
    let outcome = lint(&inputs, &Options { fix, output }, host);
    if json {
        outcome.written().for_each(|sentence| host.reporter.tell(&sentence));
        print_json(&outcome.findings())?;
    } else {
        print_lines(&outcome.lines())?;
    }
    Ok(if outcome.has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
