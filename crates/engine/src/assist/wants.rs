//! Signs that a program wants more than this machine has.

use tsplay_media::tape::Block;

use super::Session;

/// Fewer writes to nothing than this are a test of the memory, and not a use of it.
const LOST_WRITES: u32 = 256;
/// How the words begin with which a program asks for memory.
const MEMORY_WORDS: [&str; 7] = ["MEMOR", "RAM ", "SPEICHER", "32K", "48K", "56K", "64K"];
/// "Invalid file name", as one of more than ten letters is.
const REPORT_F: u8 = 15;

/// A TS-Pico takes such a name, given to SAVE or LOAD, as a command.
fn is_for_pico(name: &[u8]) -> bool {
    name.first_chunk::<4>().is_some_and(|start| start.eq_ignore_ascii_case(b"tpi:"))
}

impl Session {
    /// Whether a TS1000's program has used memory that is not there, or speaks of memory on the screen. It is only a
    /// reason to try more.
    pub fn may_lack_memory(&self) -> bool {
        let machine = self.machine();
        let speaks = |row: &String| {
            let words: String = row.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { ' ' }).collect();
            let words = [" ", &words, " "].concat();
            MEMORY_WORDS.iter().any(|word| words.contains(&[" ", word].concat()))
        };
        machine.config().model.is_ts1000()
            && (machine.lost_writes() >= LOST_WRITES || machine.screen_text().iter().any(speaks))
    }

    /// Call once a frame, and with whatever has been saved.
    pub(super) fn watch_for_pico(&mut self, saved: &[Block]) {
        let (machine, observed) = (self.machine(), self.machine().observed());
        let is_refused = observed.report.is_some_and(|report| report.number == REPORT_F);
        self.wants_pico = self.wants_pico
            || saved.iter().any(|block| block.header().is_some_and(|header| is_for_pico(&header.name)))
            || observed.wanted.as_ref().is_some_and(|wanted| is_for_pico(&wanted.name))
            || is_refused && machine.basic().program.split(|&code| code == b'"').any(is_for_pico);
    }

    /// What to tell the visitor, once the program has called on hardware that is not here.
    pub fn missing_hardware(&self) -> Option<&'static str> {
        self.wants_pico.then_some("The program has given a command to a TS-Pico. It needs one, and TSPlay has none.")
    }
}
