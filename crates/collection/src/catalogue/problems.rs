//! What the curator should mend.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tsplay_host::atomic;
use tsplay_host::proofs::Remark;
use tsplay_host::text::{counted, one_line};
use tsplay_media::error::Result;

use super::CACHE;
use super::entries::Entry;

#[derive(Debug, Serialize)]
pub struct Problem {
    /// A page or a file.
    pub place: String,
    /// `page`, `download`, `member`, `listing`, `differs`, `file`, `override`, `fault` or `finding`.
    pub kind: &'static str,
    pub message: String,
    /// For a fault: a path under the catalogue's folder, and a link that plays it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
}

impl Problem {
    pub(super) fn new(place: &str, kind: &'static str, message: String) -> Self {
        Self { place: place.into(), kind, message, replay: None, link: None }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", one_line(&self.place), one_line(&self.message))
    }
}

/// What play and the proofreader have found in the copy that each entry plays. The faults come first.
pub fn of_programs(entries: &[Entry], site: &str) -> Vec<Problem> {
    let with_mend = |finding: &Remark| match &finding.fix {
        Some(fix) => format!("{finding} The mend: {fix}"),
        None => finding.to_string(),
    };
    let (mut faults, mut findings) = (Vec::new(), Vec::new());
    for copy in entries.iter().map(Entry::main) {
        let (row, place) = (&copy.row, copy.row.identity());
        if let Some(stop) = row.play.stop() {
            let words = [stop.message.clone()].into_iter().chain(row.findings_at(stop).take(1).map(with_mend));
            let (replay, link) = (format!("{CACHE}/{}", stop.replay), stop.link_from(&(site.to_owned() + copy.link())));
            faults.push(Problem {
                replay: Some(replay),
                link,
                ..Problem::new(&place, "fault", Vec::from_iter(words).join(" "))
            });
        } else if row.play.noise {
            faults.push(Problem::new(&place, "fault", "Its picture is only noise.".into()));
        }
        let errors: Vec<_> = row.findings.iter().filter(|finding| finding.is_error()).collect();
        let is_told = |error: &Remark| row.play.stop().and_then(|stop| row.findings_at(stop).next()) == Some(error);
        if let Some(first) = errors.iter().find(|error| !is_told(error)) {
            let message = format!("`tsplay lint` finds {}. {}", counted(errors.len(), "error"), with_mend(first));
            findings.push(Problem::new(&place, "finding", message));
        }
    }
    faults.into_iter().chain(findings).collect()
}

/// Gives the path of the form that is for people.
pub fn write(problems: &[Problem], out: &Path) -> Result<PathBuf> {
    atomic::write_with(&out.join("report.json"), &|file| Ok(serde_json::to_writer_pretty(file, problems)?))?;
    let path = out.join("report.txt");
    atomic::write_with(&path, &|file| problems.iter().try_for_each(|problem| writeln!(file, "{problem}")))?;
    Ok(path)
}
