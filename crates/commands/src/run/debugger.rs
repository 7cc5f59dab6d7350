//! Breakpoints and the trace, for a run that nobody steers.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tsplay_host::files::{ignoring_broken_pipe, io_error, read_input};
use tsplay_media::error::Result;
use tsplay_tools::debug::{Traced, Trigger};
use tsplay_tools::{Debuggable, Emulator};

/// What the debugger is to do during a run.
#[derive(Clone, Debug, Default)]
pub struct DebugOptions {
    pub breakpoints: Vec<Breakpoint>,
    /// Whether to time each BASIC line.
    pub profile: bool,
    /// Where to write a trace, and of what. `-` is the run's standard output.
    pub trace: Option<(PathBuf, Traced)>,
    /// A symbol file of pasmo's or sjasmplus's.
    pub symbols: Option<PathBuf>,
}

impl DebugOptions {
    /// Whether a run needs no debugger.
    pub(super) fn is_idle(&self) -> bool {
        self.breakpoints.is_empty() && !self.profile && self.trace.is_none()
    }
}

#[derive(Clone, Debug)]
pub enum Breakpoint {
    Line(u16),
    /// A number, `$hex` or a name.
    Address(String),
}

/// Where a breakpoint has stopped the program.
#[derive(Serialize)]
pub struct StoppedAt {
    line: Option<u16>,
    statement: Option<u8>,
    address: u16,
    #[serde(skip)]
    pub words: String,
}

/// The debugger, open on a run.
pub struct Debugger<'a> {
    options: &'a DebugOptions,
    trace: Option<Trace<'a>>,
}

struct Trace<'a> {
    path: &'a Path,
    level: Traced,
    file: Box<dyn Write + 'a>,
}

impl<'a> Debugger<'a> {
    /// Sets the breakpoints, and goes back to before the program's first statement. None if it has nothing to do.
    pub fn open(
        emulator: &mut Emulator,
        options: &'a DebugOptions,
        link_line: Option<u16>,
        stdout: &'a mut dyn Write,
    ) -> Result<Option<Self>> {
        if options.is_idle() && link_line.is_none() {
            return Ok(None);
        }
        let mut debug = emulator.debug();
        if let Some(path) = &options.symbols {
            debug.load_symbols(&read_input(path)?)?;
        }
        let (mut lines, mut addresses) = (Vec::from_iter(link_line), Vec::new());
        for breakpoint in &options.breakpoints {
            match breakpoint {
                Breakpoint::Line(line) => lines.push(*line),
                Breakpoint::Address(address) => addresses.push((Trigger::Run, address, "")),
            }
        }
        debug.break_at_lines(&lines);
        debug.break_in_code(&addresses)?;
        debug.start_again();
        debug.trace(options.trace.as_ref().map(|&(_, level)| level));
        let trace = options.trace.as_ref().map(|(path, level)| Trace::create(path, *level, stdout)).transpose()?;
        Ok(Some(Self { options, trace }))
    }

    /// Call after each frame. A trace is written as it is made, since it can be far larger than memory.
    pub fn write_trace(&mut self, emulator: &mut Emulator) -> Result<()> {
        let Some(Trace { path, level, file }) = &mut self.trace else { return Ok(()) };
        let text = emulator.debug().trace(Some(*level));
        let written = file.write_all(text.as_bytes()).and_then(|()| file.flush());
        ignoring_broken_pipe(written).map_err(|cause| io_error("write", path, cause))
    }

    pub fn stopped(&self, emulator: &mut Emulator) -> Option<StoppedAt> {
        let mut debug = emulator.debug();
        let (words, place) = (debug.stopped()?.words, debug.place());
        let (line, statement) = place.map(|place| (place.line, place.statement)).unzip();
        Some(StoppedAt { line, statement, address: debug.machine().cpu().pc, words })
    }

    /// Warns of each breakpoint on a line that the program does not have.
    pub fn absent_lines(&self, emulator: &mut Emulator) -> Vec<String> {
        let lines = emulator.debug().lines();
        let absent = |breakpoint: &Breakpoint| match *breakpoint {
            Breakpoint::Line(line) if lines.iter().all(|found| found.number != line) => Some(line),
            _ => None,
        };
        let absent = self.options.breakpoints.iter().filter_map(absent);
        absent.map(|line| format!("The program has no line {line} to stop at.")).collect()
    }
}

impl<'a> Trace<'a> {
    fn create(path: &'a Path, level: Traced, stdout: &'a mut dyn Write) -> Result<Self> {
        let file: Box<dyn Write> = match path.as_os_str() == "-" {
            true => Box::new(stdout),
            false => Box::new(File::create(path).map_err(|cause| io_error("write", path, cause))?),
        };
        Ok(Self { path, level, file })
    }
}
