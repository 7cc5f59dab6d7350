//! What the proofreader says of the line at which a listing has stopped.

use tsplay_basic::compile_all;
use tsplay_engine::assist::Status;
use tsplay_host::contents;
use tsplay_host::proofs::{Proofread, Remark};
use tsplay_tools::Emulator;

/// Nothing, unless a listing has stopped with an error.
pub fn at_stop(emulator: &Emulator) -> Vec<Remark> {
    let activity = emulator.activity();
    let Some(report) = activity.report.filter(|_| activity.status == Status::Error) else { return Vec::new() };
    let Some(text) = contents::listing(&emulator.game.origin.opened.contents) else { return Vec::new() };
    let (plan, dialect) = (emulator.plan(), Some(emulator.plan().machine.dialect()));
    let part = plan.program.unwrap_or(1).saturating_sub(1);
    let mut findings = Proofread::of_text(&text, dialect).only_part(part, &compile_all(&text, dialect)).remarks();
    findings.retain(|finding| finding.line == Some(report.line.into()));
    findings
}
