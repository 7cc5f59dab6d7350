//! One line of the report.

use serde::{Deserialize, Serialize};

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
    pub error: Option<String>,
    pub start: Vec<String>,
    pub keys: Option<String>,
    pub warnings: Vec<String>,
    pub picture: Option<String>,
    /// In the store this is only the query, so that the site can change without a new check.
    pub link: Option<String>,
    pub text: Vec<String>,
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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub code: String,
    pub text: String,
    pub line: u16,
    pub statement: u8,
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
            None => self.status.clone(),
        }
    }

    /// What tells this row from every other, in this report and the next.
    pub fn identity(&self) -> String {
        let member = self.member.as_ref().map(|member| format!("#{member}")).unwrap_or_default();
        let number = self.number.filter(|&number| number > 1).map(|number| format!(", program {number}"));
        format!("{}{member}{}", self.file, number.unwrap_or_default())
    }
}
