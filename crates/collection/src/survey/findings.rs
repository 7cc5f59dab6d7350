//! What the proofreader says of each program of a file.

use tsplay_basic::{Dialect, Listing, Program, compile_all};
use tsplay_engine::contents::{Contents, Medium};
use tsplay_formats::{self as formats, Media};
use tsplay_host::contents::{program_in, program_in_memory};
use tsplay_host::proofs::{Proofread, Remark};
use tsplay_tools::Emulator;

/// A listing or a page, which is proofread once for all its programs.
pub struct ProofreadText(Proofread, Listing);

impl ProofreadText {
    /// None unless the file is text.
    pub fn of(bytes: &[u8], name: &str, dialect: Option<Dialect>) -> Option<Self> {
        let Ok(Media::Text(text)) = formats::read(bytes, name) else { return None };
        Some(Self(Proofread::of_text(&text, dialect), compile_all(&text, dialect)))
    }

    /// Those of the program with this number, or of them all.
    pub fn findings(&self, number: Option<usize>) -> Vec<Remark> {
        let Self(proof, listing) = self;
        let is_wanted = |finding: &&_| number.is_none_or(|number| proof.part_of(finding, listing) + 1 == number);
        proof.findings.iter().filter(is_wanted).map(|finding| proof.remark(finding)).collect()
    }
}

/// Those of the program that was started, as it is stored.
pub fn of_stored(emulator: &Emulator, contents: &Contents) -> Vec<Remark> {
    let (plan, files) = (emulator.plan(), contents.medium.files());
    let program = match &contents.medium {
        Medium::Cartridge(cartridge) => cartridge.basic_lines().map(|it| Program::bare(Dialect::Ts2068, &it, &[])),
        Medium::Snapshot(_) => program_in_memory(emulator.game.origin.opened.session.machine()),
        _ => (files.iter().filter(|file| file.kind.is_program()))
            .nth(plan.program.unwrap_or(1).saturating_sub(1))
            .map(|file| program_in(file, Some(plan.machine.dialect()))),
    };
    program.filter(|program| !program.lines.is_empty()).map_or(Vec::new(), |it| Proofread::of_program(&it).remarks())
}
