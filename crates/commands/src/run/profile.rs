//! The time that each BASIC line has taken.

use serde::Serialize;
use tsplay_host::text::one_line;
use tsplay_tools::debug::LineTime;
use tsplay_tools::{Debuggable, Emulator};

const WIDEST_TEXT: usize = 60;

#[derive(Serialize)]
#[serde(transparent)]
pub struct Profile {
    times: Vec<LineTime>,
    /// The text of each of those lines.
    #[serde(skip)]
    texts: Vec<String>,
}

impl Profile {
    pub(super) fn of(emulator: &mut Emulator) -> Self {
        let times = emulator.debug().profile();
        Self { texts: times.iter().map(|time| emulator.debug().line_text(time.line)).collect(), times }
    }

    /// The slowest line comes first.
    pub fn table(&self) -> String {
        let mut lines: Vec<_> = self.times.iter().zip(&self.texts).collect();
        lines.sort_by(|(one, _), (other, _)| other.seconds.total_cmp(&one.seconds));
        let total = lines.iter().map(|(time, _)| time.seconds).sum::<f64>().max(f64::MIN_POSITIVE);
        let mut table = String::from(" Line     Runs   Seconds  Share\n");
        for (LineTime { line, runs, seconds, .. }, text) in lines {
            let (text, share) = (one_line(text), 100.0 * seconds / total);
            table += &format!("{line:>5} {runs:>8} {seconds:>9.3} {share:>5.1}%  {:.WIDEST_TEXT$}\n", text.trim());
        }
        table
    }
}
