//! Machine code as it is in memory once the program has started.

use std::path::PathBuf;

use tsplay_host::files::read_input;
use tsplay_host::{Host, Input};
use tsplay_media::error::{Error, Result};
use tsplay_tools::Debuggable;

/// How much is shown if no end is given.
const USUAL_LENGTH: u16 = 255;

/// An address is a number, `$hex` or a name.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Otherwise the code that was loaded, or else where the CPU is.
    pub from: Option<String>,
    /// The last address at which an instruction may begin.
    pub to: Option<String>,
    /// A symbol file of pasmo's or sjasmplus's.
    pub symbols: Option<PathBuf>,
}

/// A line for each instruction.
pub fn disassemble(input: &Input, options: &Options, host: &Host) -> Result<Vec<String>> {
    let (bytes, start) = input.read(host)?;
    let mut emulator = host.open(bytes, start)?;
    host.warn(&emulator.plan().warnings);
    // Bare code is still to be loaded when the start is over.
    if emulator.plan().code_address.is_some() {
        emulator.run_seconds(0.5);
    }
    let usual = emulator.plan().code_address.unwrap_or(emulator.machine().cpu().pc);
    let mut debug = emulator.debug();
    if let Some(path) = &options.symbols {
        debug.load_symbols(&read_input(path)?)?;
    }
    let from = options.from.as_ref().map_or(Ok(usual), |text| debug.address(text))?;
    let to = options.to.as_ref().map_or(Ok(from.saturating_add(USUAL_LENGTH)), |text| debug.address(text))?;
    if to < from {
        return Err(Error::bad_input(format!("--to is {to}, which is before the start at {from}.")));
    }
    Ok(debug.disassemble(from, to).iter().map(ToString::to_string).collect())
}
