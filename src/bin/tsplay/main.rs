//! The command line: parses options, calls the library and prints.
//!
//! Exit status: 0 done, whatever the emulated program did; 1 bad input, or a file that cannot be read or written;
//! 2 bad usage.

mod catalogue;
mod check;
mod lint;
mod options;
mod playtest;
mod run;
mod terminal;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tsplay_commands::convert::{Output, convert};
use tsplay_commands::disassemble::{self, disassemble};
use tsplay_commands::info::info;
use tsplay_commands::list::list;
use tsplay_commands::make::{self, TapeFile, make};
use tsplay_host::{Host, RomFolder};
use tsplay_machine::{Model, Rom};
use tsplay_media::error::Result;

use options::{InputArguments, machine_parser, tape_file, tape_or_text};
use terminal::{Terminal, print, print_json, print_lines};

const ROM_MANIFEST: &str = include_str!("../../../roms/manifest.json");

/// Runs Timex Sinclair 2068, 1000 and 1500 software.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The folder of ROM images, in place of the per-user cache
    #[arg(long, global = true, value_name = "DIR", env = "TSPLAY_ROMS")]
    roms: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a program as the site would, and print its screen as text
    Run(Box<run::Arguments>),
    /// Print a program's BASIC as text that `make` turns back into the same bytes; or a word processor's text
    List(InputArguments),
    /// Make a tape from a BASIC listing
    Make {
        /// BASIC as text, or a page of the archive that holds some; - is standard input
        listing: PathBuf,
        /// The tape to write: .tap, .tzx or .wav, or .p for a TS1000
        #[arg(short, long, value_name = "OUT", value_parser = tape_file)]
        output: TapeFile,
        /// The name on tape; otherwise the listing's own, or the output file's
        #[arg(long)]
        name: Option<String>,
        /// The line at which the program starts itself; otherwise the listing's own, or none
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=9999))]
        line: Option<u16>,
        /// One program of a listing that has several, by name or number; otherwise as many as the tape can hold
        #[arg(long, value_name = "NAME|N")]
        program: Option<String>,
        /// The machine that it is for, otherwise worked out from the listing
        #[arg(long, value_parser = machine_parser())]
        machine: Option<Model>,
    },
    /// Proofread listings and tapes; the exit status is 1 if there is an error
    Lint(lint::Arguments),
    /// Show what a file holds, any damage, and how it would be started
    Info {
        #[command(flatten)]
        input: InputArguments,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Convert a tape to another format, WAV included
    Convert {
        #[command(flatten)]
        input: InputArguments,
        /// The file to write: .tap, .tzx, .pzx, .csw, .p, .81, .p81 or .wav; or .txt for what `list` prints
        #[arg(value_name = "OUT", value_parser = tape_or_text)]
        output: Output,
    },
    /// Play a program unattended, and say where it fails and whose fault that is
    Playtest(playtest::Arguments),
    /// Start every program of a collection, and write a report with pictures
    Check(check::Arguments),
    /// Make the library's catalogue of a collection: pictures, descriptions and a search
    Catalogue(catalogue::Arguments),
    /// Print machine code as it is in memory once the program has started
    Disassemble {
        #[command(flatten)]
        input: InputArguments,
        /// Where to begin: a number, $hex or a name [default: the code that was loaded, or else where the CPU is]
        #[arg(long, value_name = "ADDR")]
        from: Option<String>,
        /// The last address at which an instruction may begin [default: 255 bytes on]
        #[arg(long, value_name = "ADDR")]
        to: Option<String>,
        /// A symbol file of pasmo's or sjasmplus's
        #[arg(long, value_name = "FILE")]
        symbols: Option<PathBuf>,
    },
    /// Fetch any ROMs that are missing, and show where each is
    Roms,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let host = Host::new(RomFolder::new(arguments.roms, ROM_MANIFEST), Box::<Terminal>::default());
    match execute(arguments.command, &host) {
        Ok(status) => status,
        Err(error) => {
            host.reporter.tell(&host.roms.with_remedy(error).message);
            ExitCode::FAILURE
        }
    }
}

fn execute(command: Command, host: &Host) -> Result<ExitCode> {
    let done = match command {
        Command::Lint(arguments) => return lint::execute(arguments, host),
        Command::Run(arguments) => run::execute(*arguments, host),
        Command::List(input) => print(&list(&input.into(), host)?),
        Command::Make { listing, output, name, line, program, machine } => {
            make(&listing, &make::Options { output, name, line, program, machine }, host)
        }
        Command::Info { input, json: true } => print_json(&info(&input.into(), host)?),
        Command::Info { input, json: false } => print(&info(&input.into(), host)?.text()),
        Command::Convert { input, output } => convert(&input.into(), &output, host),
        Command::Playtest(arguments) => playtest::execute(arguments, host),
        Command::Check(arguments) => check::execute(arguments, host),
        Command::Catalogue(arguments) => catalogue::execute(arguments, host),
        Command::Disassemble { input, from, to, symbols } => {
            print_lines(&disassemble(&input.into(), &disassemble::Options { from, to, symbols }, host)?)
        }
        Command::Roms => show_roms(&host.roms),
    };
    done.map(|()| ExitCode::SUCCESS)
}

fn show_roms(roms: &RomFolder) -> Result<()> {
    print(&format!("{}\n", roms.path().display()))?;
    for rom in Rom::ALL {
        print(&format!("  {:<16}{}\n", rom.file_name(), if roms.fetch(rom).is_some() { "ok" } else { "missing" }))?;
    }
    roms.fetch_all()
}
