//! The command line. Exit status: 0 done, whatever the emulated program did; 1 bad input; 2 bad usage.

mod atomic;
mod input;
mod list;
mod make;
mod pictures;
mod remote;
mod roms;
mod run;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tsplay::error::{Error, Result};

use roms::RomShelf;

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
    Run(run::Arguments),
    /// Print a program's BASIC as text that `make` turns back into the same bytes
    List(input::Input),
    /// Make a tape from a BASIC listing
    Make(make::Arguments),
    /// Fetch any ROMs that are missing, and show where each is
    Roms,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let shelf = RomShelf::new(arguments.roms);
    let done = match arguments.command {
        Command::Run(arguments) => run::run(&arguments, &shelf),
        Command::List(input) => list::list(&input, &shelf),
        Command::Make(arguments) => make::make(&arguments),
        Command::Roms => shelf.report(),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&shelf.with_remedy(error).message);
            ExitCode::FAILURE
        }
    }
}

/// Writes one line to standard error. Names from files stay text: they can neither break the line nor reach the
/// terminal as commands.
fn tell(message: &str) {
    let line: String = message.chars().map(|character| if character.is_control() { ' ' } else { character }).collect();
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "tsplay: {line}");
}

/// Writes to standard output. A reader that has gone away, as `head` does, is no error.
fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::bad_input(format!("Cannot write the output: {cause}.")))
        }
        _ => Ok(()),
    }
}
