//! What differs from an earlier report.

use std::collections::BTreeMap;
use std::path::Path;

use tsplay_host::files::read_json;
use tsplay_media::error::Result;

use crate::survey::row::Row;

/// The rows of an earlier report, by identity.
pub struct Earlier(BTreeMap<String, Row>);

impl Earlier {
    /// `path` is a report, or the folder that holds one.
    pub fn read(path: &Path) -> Result<Self> {
        let rows: Vec<Row> = read_json(&if path.is_dir() { path.join("report.json") } else { path.into() })?;
        Ok(Self(rows.into_iter().map(|row| (row.identity(), Row { text: Vec::new(), ..row })).collect()))
    }

    /// How a row has changed, in words.
    pub fn change(&self, row: &Row) -> Option<String> {
        let Some(old) = self.0.get(&row.identity()) else { return Some(format!("new, {}", row.verdict())) };
        let machine = |row: &Row| row.machine.clone().unwrap_or_else(|| "no machine".into());
        let mut changes: Vec<String> = [(old.verdict(), row.verdict()), (machine(old), machine(row))]
            .into_iter()
            .filter(|(before, now)| before != now)
            .map(|(before, now)| format!("was {before}, now {now}"))
            .collect();
        if changes.is_empty() {
            changes.extend((old.picture != row.picture).then(|| "another picture".into()));
            changes.extend((old.warnings != row.warnings || old.error != row.error).then(|| "other warnings".into()));
            // An older report has neither, and that is no change in the program.
            let faults =
                |row: &Row| Vec::from_iter(row.play.faults.iter().map(|it| (it.cause.clone(), it.report.clone())));
            let were_played = old.play.reached.is_some() && row.play.reached.is_some();
            changes.extend((were_played && faults(old) != faults(row)).then(|| "other faults".into()));
            changes
                .extend((old.first_screen.is_some() && old.findings != row.findings).then(|| "other findings".into()));
        }
        (!changes.is_empty()).then(|| changes.join("; "))
    }

    pub fn identities(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }
}
