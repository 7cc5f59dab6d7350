//! What a playtest has found.

use serde::Serialize;
use tsplay_engine::assist::ReportInWords;

/// Whose fault a stop is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Blame {
    /// Sensible play stops it.
    Program,
    /// The same play goes further on the other ROM, or with more memory.
    Machine,
    /// It takes a senseless answer.
    Answer,
}

/// One way to make the program fail.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fault {
    pub cause: Blame,
    /// None for a crash, or for a picture that is only noise.
    pub report: Option<ReportInWords>,
    /// What happens, and why it is put down to that cause, in whole sentences.
    pub message: String,
    /// What was pressed from the start, in the form of `--keys`. It is for people: only the replay is exact.
    pub keys: String,
    /// How long the play had lasted.
    pub seconds: f64,
    /// What a link or an option must say to choose the better machine, such as `machine` and `spectrum`.
    pub choice: Option<(String, String)>,
    /// A replay file, which begins shortly before the stop and ends at it.
    #[serde(skip)]
    pub replay: Vec<u8>,
    /// The same, as the value of a `#replay=` link, if it fits in one.
    #[serde(skip)]
    pub link: Option<String>,
}

impl Fault {
    /// For its replay. It differs for each, so that many programs can share a folder.
    pub fn file_name(&self) -> String {
        let place = self.report.as_ref().map_or("crash".into(), |report| format!("line-{}", report.line));
        format!("{place}-{:08x}.tsreplay", crc32fast::hash(&self.replay))
    }
}

/// The result of a playtest.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// In the order of [`Blame`], and then the soonest first.
    pub faults: Vec<Fault>,
    /// How many more stops there were than are worth telling, or than there was time to look into.
    pub left_out: u32,
    /// How many the program has, apart from REM, DATA and DEF FN.
    pub statements: u32,
    /// How many of them were run.
    pub reached: u32,
    /// The lines of which nothing was run.
    pub unreached: Vec<u16>,
    /// The lines at which play ended for want of a tape. It is 0 for a program with no BASIC.
    pub needs_tape: Vec<u16>,
    /// Whether one of the faults is a picture that is only noise, and stays so whatever is pressed.
    pub noise: bool,
    /// Emulated seconds of play, in all.
    pub seconds: f64,
}
