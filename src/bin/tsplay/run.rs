//! `tsplay run`.

use std::io;
use std::path::PathBuf;

use tsplay_commands::run::{Breakpoint, DebugOptions, Options, Outputs, Traced, run};
use tsplay_host::Host;
use tsplay_media::error::Result;

use crate::options::{InputArguments, seconds};
use crate::terminal::{print, print_json};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    /// Typed once the program has started; also {ENTER}, {BREAK}, {DELETE} and {WAIT 2.5}
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    keys: String,
    /// Emulated seconds to run after the start and the keys; loading does not count
    #[arg(long, value_name = "S", default_value_t = 5.0, value_parser = seconds)]
    seconds: f64,
    /// Load from pulses, with no traps
    #[arg(long)]
    real_tape: bool,
    /// Write the picture, 640x480
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the run as an animated GIF, 640x480
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Write the sound, 48 kHz mono
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Write the printout of any printer, as a PNG or as .txt
    #[arg(long, value_name = "FILE")]
    printer: Option<PathBuf>,
    /// Write what SAVE recorded, as .tap, .tzx, .p or .wav
    #[arg(long, value_name = "FILE")]
    save_tape: Option<PathBuf>,
    /// Write the state at the end, which is an INPUT too; a name ending in .szx gives a snapshot for other emulators
    #[arg(long, value_name = "FILE")]
    save_state: Option<PathBuf>,
    /// Write the run as a replay, which is an INPUT too, and plays to its end before the keys and the seconds
    #[arg(long, value_name = "FILE")]
    save_replay: Option<PathBuf>,
    /// Stop before this BASIC line, or this @address, runs. It may be given more than once
    #[arg(long = "break", value_name = "LINE|@ADDR", value_parser = breakpoint)]
    breakpoints: Vec<Breakpoint>,
    /// Show the time that each BASIC line has taken
    #[arg(long)]
    profile: bool,
    /// Write a line for each statement, and for each instruction of the program's own machine code; - is standard output
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// What --trace writes
    #[arg(long, value_name = "WHAT", default_value = "program", requires = "trace")]
    trace_level: TraceLevel,
    /// A symbol file of pasmo's or sjasmplus's, whose names can then stand for addresses
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
    /// Print one JSON object in place of the screen
    #[arg(long)]
    json: bool,
}

fn breakpoint(text: &str) -> std::result::Result<Breakpoint, &'static str> {
    match text.trim().strip_prefix('@') {
        Some(address) => Ok(Breakpoint::Address(address.into())),
        None => text.trim().parse().map(Breakpoint::Line).map_err(|_| "give a line number, or @ and an address"),
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TraceLevel {
    /// BASIC's statements, and the instructions of the program's own machine code
    Program,
    /// Only the statements
    Statements,
    /// The statements and every instruction, the ROM's too
    Instructions,
}

impl From<TraceLevel> for Traced {
    fn from(level: TraceLevel) -> Self {
        match level {
            TraceLevel::Program => Self::Program,
            TraceLevel::Statements => Self::Statements,
            TraceLevel::Instructions => Self::Instructions,
        }
    }
}

pub fn execute(arguments: Arguments, host: &Host) -> Result<()> {
    let options = Options {
        keys: arguments.keys,
        seconds: arguments.seconds,
        real_tape: arguments.real_tape,
        controls: arguments.json,
        outputs: Outputs {
            png: arguments.png,
            gif: arguments.gif,
            wav: arguments.wav,
            printer: arguments.printer,
            tape: arguments.save_tape,
            state: arguments.save_state,
            replay: arguments.save_replay,
        },
        debug: DebugOptions {
            breakpoints: arguments.breakpoints,
            profile: arguments.profile,
            trace: arguments.trace.map(|path| (path, arguments.trace_level.into())),
            symbols: arguments.symbols,
        },
    };
    let outcome = run(&arguments.input.into(), &options, host, &mut io::stdout())?;
    if arguments.json {
        return print_json(&outcome);
    }
    host.warn(&outcome.warnings);
    host.warn(&outcome.findings);
    outcome.notice.iter().for_each(|notice| host.reporter.tell(notice));
    outcome.unread.iter().for_each(|unread| host.reporter.tell(unread));
    outcome.stopped.iter().for_each(|stopped| host.reporter.tell(&format!("{}.", stopped.words)));
    let table = outcome.profile.map(|profile| format!("\n{}", profile.table()));
    print(&(outcome.text.join("\n") + "\n" + &table.unwrap_or_default()))
}
