//! One line of the report.

use serde::{Deserialize, Serialize};
use tsplay_engine::assist::ReportInWords;
use tsplay_host::proofs::Remark;

/// Every verdict, from best to worst.
pub const STATUSES: [&str; 8] =
    ["running", "waiting", "finished", "error", "needs-tape", "no-program", "crashed", UNREADABLE];
const UNREADABLE: &str = "unreadable";

/// What became of one program. docs/checking.md describes the fields.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    pub file: String,
    pub member: Option<String>,
    pub program: Option<String>,
    pub number: Option<usize>,
    pub title: String,
    pub machine: Option<String>,
    pub status: String,
    pub report: Option<Report>,
    /// What it did before it was played. None if it could not be started.
    pub first_screen: Option<Verdict>,
    pub error: Option<String>,
    pub start: Vec<String>,
    pub keys: Option<String>,
    pub warnings: Vec<String>,
    pub picture: Option<String>,
    /// In the store this is only the query, so that the site can change without a new check.
    pub link: Option<String>,
    pub text: Vec<String>,
    pub findings: Vec<Remark>,
    #[serde(flatten)]
    pub play: Play,
    /// Only from a survey that has an extension.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra: Option<Extra>,
}

/// What an extension has found out about a program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Extra {
    pub facts: serde_json::Value,
    /// Paths in the store. The program is run again if one of them has gone.
    pub files: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub code: String,
    pub text: String,
    pub line: u16,
    pub statement: u8,
}

impl From<ReportInWords> for Report {
    fn from(ReportInWords { code, text, line, statement }: ReportInWords) -> Self {
        Self { code, text: text.into(), line, statement }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    pub status: String,
    pub report: Option<Report>,
}

/// Whether a status says that the program works.
pub fn is_good(status: &str) -> bool {
    STATUSES[..3].contains(&status)
}

/// The word that `--json` has for a status or a cause.
pub fn word_for(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().into()
}

/// What a playtest has found. The counts are None if there was none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Play {
    pub faults: Vec<Fault>,
    pub noise: bool,
    pub statements: Option<u32>,
    pub reached: Option<u32>,
    pub unreached: Vec<u16>,
}

/// One way to make the program fail.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub cause: String,
    pub report: Option<Report>,
    pub message: String,
    pub keys: String,
    pub seconds: f64,
    pub choice: Option<(String, String)>,
    /// A path in the store.
    pub replay: String,
    /// In the store this is only the value of `#replay=`.
    pub link: Option<String>,
}

impl Fault {
    pub fn is_answer(&self) -> bool {
        self.cause == "answer"
    }

    /// The link that plays it back, given the program's own.
    pub fn link_from(&self, program: &str) -> Option<String> {
        let joint = if program.contains('#') { '&' } else { '#' };
        self.link.as_ref().map(|replay| format!("{program}{joint}replay={replay}"))
    }
}

impl Play {
    /// The soonest stop that sensible play comes to on this machine. Asking for a drive that nobody has is not one.
    pub fn stop(&self) -> Option<&Fault> {
        let stops = self.faults.iter().filter(|fault| fault.cause == "program" || fault.choice.is_some());
        stops.min_by(|one, other| one.seconds.total_cmp(&other.seconds))
    }

    /// The first stop that another machine does not have.
    pub fn stop_of_machine(&self) -> Option<&Fault> {
        self.faults.iter().find(|fault| fault.choice.is_some())
    }

    /// The verdict on a program that began so. `was_pressed` says that it had been given a key of ours.
    pub fn verdict(&self, first: &Verdict, was_pressed: bool) -> Verdict {
        let is_our_key = |fault: &Fault| was_pressed && fault.is_answer() && fault.report == first.report;
        let is_excused = first.status == "error" && self.faults.iter().any(is_our_key);
        let verdict = |status: &str, report| Verdict { status: status.into(), report };
        match self.stop() {
            _ if !is_good(&first.status) && !is_excused => first.clone(),
            Some(Fault { report: Some(report), .. }) => verdict("error", Some(report.clone())),
            Some(_) => verdict("crashed", None),
            None if self.noise => verdict("crashed", None),
            None if is_excused => verdict("waiting", None),
            None => first.clone(),
        }
    }
}

impl Row {
    pub fn unreadable(self, why: impl ToString) -> Self {
        Self { status: UNREADABLE.into(), error: Some(why.to_string()), ..self }
    }

    /// The status, with any report.
    pub fn verdict(&self) -> String {
        match &self.report {
            Some(Report { code, text, line: 0, .. }) => format!("{}: {code} {text}", self.status),
            Some(Report { code, text, line, .. }) => format!("{}: {code} {text}, line {line}", self.status),
            None if self.play.noise && self.status == "crashed" => "crashed: its picture is only noise".into(),
            None => self.status.clone(),
        }
    }

    /// The proofreader's findings in the line at which a fault stops.
    pub fn findings_at(&self, fault: &Fault) -> impl Iterator<Item = &Remark> {
        let line = fault.report.as_ref().map(|report| u32::from(report.line));
        self.findings.iter().filter(move |finding| line.is_some() && finding.line == line)
    }

    /// What tells this row from every other, in this report and the next.
    pub fn identity(&self) -> String {
        let member = self.member.as_ref().map(|member| format!("#{member}")).unwrap_or_default();
        let number = self.number.filter(|&number| number > 1).map(|number| format!(", program {number}"));
        format!("{}{member}{}", self.file, number.unwrap_or_default())
    }
}
