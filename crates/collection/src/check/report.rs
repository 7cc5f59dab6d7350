//! The results of a check. Rows are read from the store as they are wanted, so a large collection takes no more memory
//! than a small one.

use std::collections::BTreeSet;
use std::io;

use tsplay_host::text::one_line;
use tsplay_media::error::Result;

use super::changes::Earlier;
use crate::survey::row::{Fault, Row, STATUSES};
use crate::survey::store::Store;

/// A name for the rows that pass a test.
type Mark = (&'static str, fn(&Row) -> bool);

/// What the gallery can filter by, beside the verdict.
pub const MARKS: [Mark; 3] = [
    ("findings", |row| !row.findings.is_empty()),
    ("senseless-answers", |row| row.play.faults.iter().any(Fault::is_answer)),
    ("warnings", |row| !row.warnings.is_empty()),
];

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
    /// In the order of [`MARKS`].
    by_mark: [usize; MARKS.len()],
    pub changed: usize,
    /// A line for each row that is new, different or gone.
    pub changes: Vec<String>,
}

impl Totals {
    pub fn programs(&self) -> usize {
        self.by_status.iter().sum()
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = (&'static str, usize)> {
        MARKS.into_iter().map(|(mark, _)| mark).zip(self.by_mark)
    }

    /// The statuses that occur, and how often.
    pub fn statuses(&self) -> impl Iterator<Item = (&'static str, usize)> {
        STATUSES.into_iter().zip(self.by_status).filter(|&(_, count)| count > 0)
    }
}

impl Report<'_> {
    /// The rows of one file, with their links complete.
    fn rows_of(&self, file: &str) -> Result<Vec<Row>> {
        let site = self.site.split('#').next().unwrap_or_default();
        let joint = if site.contains('?') { "&" } else { "?" };
        let mut rows = self.store.load(file)?.rows;
        for row in &mut rows {
            let Some(link) = &mut row.link else { continue };
            *link = format!("{site}{joint}{}", link.trim_start_matches('?'));
            row.play.faults.iter_mut().for_each(|fault| fault.link = fault.link_from(link));
        }
        Ok(rows)
    }

    /// Visits the rows in order, to write them out.
    pub fn each_row(&self, mut visit: impl FnMut(&Row) -> io::Result<()>) -> io::Result<()> {
        for file in self.files {
            self.rows_of(file).map_err(io::Error::other)?.iter().try_for_each(&mut visit)?;
        }
        Ok(())
    }

    pub fn totals(&self) -> Result<Totals> {
        let mut totals = Totals::default();
        let mut gone: BTreeSet<&String> = self.earlier.iter().flat_map(|earlier| earlier.identities()).collect();
        for file in self.files {
            for row in self.rows_of(file)? {
                let status = STATUSES.iter().position(|status| *status == row.status).unwrap_or(STATUSES.len() - 1);
                totals.by_status[status] += 1;
                totals.by_mark.iter_mut().zip(MARKS).for_each(|(count, (_, has))| *count += usize::from(has(&row)));
                totals
                    .changes
                    .extend(self.change(&row).map(|change| one_line(&format!("{}: {change}", row.identity()))));
                gone.remove(&row.identity());
            }
        }
        totals.changed = totals.changes.len();
        totals.changes.extend(gone.into_iter().map(|identity| one_line(&format!("{identity}: gone"))));
        Ok(totals)
    }

    /// How a row differs from the earlier report, if there is one.
    pub fn change(&self, row: &Row) -> Option<String> {
        self.earlier?.change(row)
    }
}
