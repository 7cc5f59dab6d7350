//! What the proofreader says of the line at which a listing has stopped.

use tsplay_basic::compile_all;
use tsplay_engine::assist::Status;
use tsplay_host::contents;
use tsplay_host::proofs::{Proofread, Remark};
use tsplay_host::text::counted;
use tsplay_tools::Emulator;

/// Nothing, unless a listing has stopped with an error.
pub fn at_stop(emulator: &Emulator) -> Vec<String> {
    let activity = emulator.activity();
    let Some(report) = activity.report.filter(|_| activity.status == Status::Error) else { return Vec::new() };
    let Some(text) = contents::listing(&emulator.game.origin.opened.contents) else { return Vec::new() };
    let (plan, dialect) = (emulator.plan(), Some(emulator.plan().machine.dialect()));
    let part = plan.program.unwrap_or(1).saturating_sub(1);
    let findings = Proofread::of_text(&text, dialect).only_part(part, &compile_all(&text, dialect)).remarks();
    let (here, elsewhere): (Vec<_>, Vec<_>) = findings.into_iter().partition(|it| it.line == Some(report.line.into()));
    let errors = elsewhere.into_iter().filter(Remark::is_error).count();
    let more = (errors > 0).then(|| format!("`tsplay lint` finds {} in other lines.", counted(errors, "error")));
    here.iter().map(Remark::to_string).chain(more).collect()
}
