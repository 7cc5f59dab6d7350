//! Proofreads listings and tapes, and writes mended copies of them.

mod destination;
mod fix;
mod plain;
mod sources;

use std::path::PathBuf;

use serde::Serialize;
use tsplay_host::proofs::Remark;
use tsplay_host::{Host, Input};
use tsplay_media::error::Error;

use fix::Fixed;
use sources::Source;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Write a copy with the mends made.
    pub fix: bool,
    /// Where to; otherwise beside the input.
    pub output: Option<PathBuf>,
}

/// A finding, and the program that it is in. As JSON, this is an item of `tsplay lint --json`.
#[derive(Serialize)]
pub struct Located {
    pub file: String,
    pub member: Option<String>,
    pub program: Option<String>,
    /// The program's place in its file, counted from 1.
    pub number: usize,
    #[serde(flatten)]
    pub remark: Remark,
    #[serde(skip)]
    is_one_of_many: bool,
}

/// What was found in one file or member, and what was made of it.
struct Item {
    findings: Vec<Located>,
    fixed: Option<Fixed>,
}

impl Item {
    fn left(&self) -> &[Located] {
        self.fixed.as_ref().map_or(&self.findings, |fixed| &fixed.left)
    }
}

/// What was found in all the inputs.
#[derive(Default)]
pub struct Outcome {
    items: Vec<Item>,
    programs: usize,
    /// Files that could not be read or written. Each has been told of.
    failures: usize,
    was_fixing: bool,
}

impl Outcome {
    /// Those of the inputs, whether or not they have been mended.
    pub fn findings(&self) -> Vec<&Located> {
        self.items.iter().flat_map(|item| &item.findings).collect()
    }

    /// A sentence for each file that was written.
    pub fn written(&self) -> impl Iterator<Item = String> {
        self.items.iter().flat_map(|item| &item.fixed).map(Fixed::sentence)
    }

    /// Whether an error is left, or a file could not be read or written.
    pub fn has_failed(&self) -> bool {
        self.failures > 0 || self.items.iter().flat_map(Item::left).any(|found| found.remark.is_error())
    }

    fn fail(&mut self, error: Error, host: &Host) {
        self.failures += 1;
        host.reporter.tell(&host.roms.with_remedy(error).message);
    }
}

/// A file that cannot be read is told of, and the work goes on.
pub fn lint(inputs: &[Input], options: &Options, host: &Host) -> Outcome {
    let (mut outcome, mut sources) = (Outcome { was_fixing: options.fix, ..Outcome::default() }, Vec::new());
    for input in inputs {
        sources::read(input, host, |source| match source {
            Ok(source) => sources.push(source),
            Err(error) => outcome.fail(error, host),
        });
    }
    let is_mended = |source: &Source| options.fix && source.has_mends();
    let is_ambiguous = options.output.is_some() && sources.iter().filter(|source| is_mended(source)).count() > 1;
    if is_ambiguous {
        let message =
            "There are several files to mend, and -o names one. Leave it out, or choose with --member or --program.";
        outcome.fail(Error::bad_input(message), host);
    }
    for source in &sources {
        let fixed = (is_mended(source) && !is_ambiguous).then(|| fix::fix(source, options.output.as_deref(), inputs));
        let fixed = fixed.and_then(|fixed| fixed.map_err(|error| outcome.fail(error, host)).ok());
        outcome.programs += source.programs();
        outcome.items.push(Item { findings: source.findings(), fixed });
    }
    outcome
}
