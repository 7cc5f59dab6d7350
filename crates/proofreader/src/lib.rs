//! Finds the faults in a BASIC program without running it, and mends those that have one likely mend.

mod finding;

pub use finding::{Finding, Mend, Severity, mended};
use tsplay_basic::{Dialect, compile_all};

/// What was found in a text.
pub struct Proof {
    /// The machine that its main program is taken to be for.
    pub dialect: Dialect,
    /// In the order of the text.
    pub findings: Vec<Finding>,
}

/// A program as a tape or a machine holds it.
#[derive(Clone, Copy)]
pub struct StoredProgram<'a> {
    pub lines: &'a [u8],
    /// Those that were saved with it.
    pub variables: &'a [u8],
    pub dialect: Dialect,
    /// The line at which it starts itself.
    pub autostart: Option<u16>,
}

/// Proofreads each program of a listing or a page. Without a dialect it works out which machine each is for.
pub fn proofread(text: &str, dialect: Option<Dialect>) -> Proof {
    let listing = compile_all(text, dialect);
    let dialect = listing.parts[listing.main].dialect;
    let notes = listing.parts.into_iter().flat_map(|part| part.program.map_or_else(|notes| notes, |it| it.warnings));
    let finding = |note: tsplay_basic::Diagnostic| Finding {
        line: note.line,
        row: note.row,
        column: note.column,
        length: 1,
        severity: if note.severity == tsplay_basic::Severity::Error { Severity::Error } else { Severity::Warning },
        message: note.message,
        mend: None,
    };
    Proof { dialect, findings: notes.map(finding).collect() }
}

/// Proofreads a stored program. Gives its listing, to which the findings' places refer.
pub fn proofread_stored(program: StoredProgram) -> (String, Proof) {
    let text = tsplay_basic::list(program.lines, program.dialect);
    let proof = proofread(&text, Some(program.dialect));
    (text, proof)
}
