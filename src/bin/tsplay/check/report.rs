//! The report's files. Rows are read from the store as they are written out, so a large collection takes no more
//! memory than a small one.

use super::changes::Earlier;
use super::gallery;
use super::row::{Row, STATUSES};
use super::store::Store;
use crate::atomic;
use std::collections::BTreeSet;
use std::io::{self, Write};
use tsplay::error::Result;

const COLUMNS: &str =
    "file,member,number,program,title,machine,status,report,line,statement,error,start,keys,warnings,picture,link";

/// The results of some files, ready to be written.
pub struct Report<'a> {
    pub store: &'a Store,
    pub files: &'a [String],
    /// The address that links start with.
    pub site: &'a str,
    pub earlier: Option<&'a Earlier>,
}

/// What the rows come to.
#[derive(Default)]
pub struct Totals {
    /// In the order of [`STATUSES`].
    by_status: [usize; STATUSES.len()],
    pub with_warnings: usize,
    pub changed: usize,
    /// A line for each row that is new, different or gone.
    pub changes: Vec<String>,
}

impl Totals {
    pub fn programs(&self) -> usize {
        self.by_status.iter().sum()
    }

    /// The statuses that occur, and how often.
    pub fn statuses(&self) -> impl Iterator<Item = (&'static str, usize)> {
        STATUSES.into_iter().zip(self.by_status).filter(|&(_, count)| count > 0)
    }
}

impl Report<'_> {
    /// Writes the JSON, the CSV and the gallery.
    pub fn write(&self) -> Result<Totals> {
        let totals = self.count().map_err(|cause| tsplay::error::Error::bad_input(cause.to_string()))?;
        atomic::write_with(&self.store.path("report.json"), |file| self.json(file))?;
        atomic::write_with(&self.store.path("report.csv"), |file| self.csv(file))?;
        atomic::write_with(&self.store.path("index.html"), |file| gallery::write(self, &totals, file))?;
        if self.earlier.is_none() {
            // One from an earlier run would be taken for part of this report. Usually there is none.
            let _ = std::fs::remove_file(self.store.path("changes.txt"));
        }
        Ok(totals)
    }

    /// Visits the rows in order, with their links complete.
    pub fn each_row(&self, mut visit: impl FnMut(&Row) -> io::Result<()>) -> io::Result<()> {
        let site = self.site.split('#').next().unwrap_or_default();
        let joint = if site.contains('?') { "&" } else { "?" };
        for name in self.files {
            for mut row in self.store.load(name).map_err(io::Error::other)?.rows {
                row.link = row.link.map(|query| format!("{site}{joint}{}", query.trim_start_matches('?')));
                visit(&row)?;
            }
        }
        Ok(())
    }

    fn count(&self) -> io::Result<Totals> {
        let mut totals = Totals::default();
        let mut gone: BTreeSet<&String> = self.earlier.iter().flat_map(|earlier| earlier.identities()).collect();
        self.each_row(|row| {
            totals.by_status[STATUSES.iter().position(|status| *status == row.status).unwrap_or(STATUSES.len() - 1)] +=
                1;
            totals.with_warnings += usize::from(!row.warnings.is_empty());
            totals.changes.extend(self.change(row).map(|change| format!("{}: {change}", row.identity())));
            gone.remove(&row.identity());
            Ok(())
        })?;
        totals.changed = totals.changes.len();
        totals.changes.extend(gone.into_iter().map(|identity| format!("{identity}: gone")));
        Ok(totals)
    }

    /// How a row differs from the earlier report, if there is one.
    pub fn change(&self, row: &Row) -> Option<String> {
        self.earlier?.change(row)
    }

    /// A row to a line, so that two reports can be compared with ordinary tools.
    fn json(&self, file: &mut dyn Write) -> io::Result<()> {
        file.write_all(b"[")?;
        let mut separator = "\n";
        self.each_row(|row| {
            file.write_all(std::mem::replace(&mut separator, ",\n").as_bytes())?;
            Ok(serde_json::to_writer(&mut *file, row)?)
        })?;
        file.write_all(b"\n]\n")
    }

    fn csv(&self, file: &mut dyn Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(file);
        table.write_record(COLUMNS.split(','))?;
        self.each_row(|row| {
            let report = row.report.as_ref();
            let cells = [
                Some(row.file.clone()),
                row.member.clone(),
                row.number.map(|number| number.to_string()),
                row.program.clone(),
                Some(row.title.clone()),
                row.machine.clone(),
                Some(row.status.clone()),
                report.map(|report| format!("{} {}", report.code, report.text)),
                report.map(|report| report.line.to_string()),
                report.map(|report| report.statement.to_string()),
                row.error.clone(),
                Some(row.start.join(" ")),
                row.keys.clone(),
                Some(row.warnings.join(" ")),
                row.picture.clone(),
                row.link.clone(),
            ];
            Ok(table.write_record(cells.map(|cell| as_text(cell.unwrap_or_default())))?)
        })?;
        table.flush()
    }
}

/// A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe comes first.
fn as_text(cell: String) -> String {
    if cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) {
        format!("'{cell}")
    } else {
        cell
    }
}
