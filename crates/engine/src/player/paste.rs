//! What pasted text is meant as.

use serde::Serialize;
use tsplay_machine::Wait;
use tsplay_media::error::Result;

use super::Player;
use crate::emulator::Supervisor;

/// More characters than anyone would type as one command or answer.
const LONG_TEXT: usize = 300;

/// What to do with pasted text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Pasted {
    /// Open the file that it leads to.
    Address,
    /// Open it as a listing, in place of what is running.
    Program,
    /// Type it: it is an answer, or a few lines for the program in memory.
    Keys,
}

impl<S: Supervisor> Player<S> {
    /// `compiles` is asked only about a text that is not plainly one thing or the other.
    pub fn classify_paste(&self, text: &str, compiles: impl FnOnce(&str) -> Result<bool>) -> Result<Pasted> {
        let (machine, trimmed) = (self.emulator.machine(), text.trim());
        let is_answer = machine.wait() == Some(Wait::Input);
        let rest = trimmed.strip_prefix("http://").or(trimmed.strip_prefix("https://"));
        if !is_answer && rest.is_some_and(|rest| !rest.is_empty() && !rest.contains(char::is_whitespace)) {
            return Ok(Pasted::Address);
        }
        let rows = || trimmed.split(['\r', '\n']).filter(|row| !row.is_empty());
        let numbered = rows().filter(|row| is_numbered(row)).count();
        let is_program = if !self.emulator.is_on {
            true
        } else if text.chars().count() > LONG_TEXT {
            numbered > 1 || compiles(text)?
        } else {
            let is_adding = machine.wait() == Some(Wait::Command) && !machine.basic().program.is_empty();
            // A title, a fence or a comment row cannot be typed. A command after the last line can.
            let is_dressed = rows().next().is_some_and(|row| !is_numbered(row))
                || rows().any(|row| row.trim_start().starts_with(['#', '`']));
            match numbered {
                _ if is_answer => false,
                1.. if is_dressed => compiles(text)?,
                _ => numbered > 1 && numbered == rows().count() && !is_adding,
            }
        };
        Ok(if is_program { Pasted::Program } else { Pasted::Keys })
    }
}

fn is_numbered(row: &str) -> bool {
    let row = row.trim_start();
    let rest = row.trim_start_matches(|sign: char| sign.is_ascii_digit());
    rest.len() < row.len() && rest.trim_start().starts_with(|sign: char| sign.is_ascii_alphabetic())
}
