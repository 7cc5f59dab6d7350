//! Notices that the visitor has changed the BASIC at the prompt, and that their version has gone again.

use super::Session;
use tsplay_machine::Wait;

/// Watches one session, from its last jump on.
#[derive(Default)]
pub(crate) struct EditWatcher {
    /// The program as it was when the prompt last waited, unless it has run or been loaded since.
    at_prompt: Option<Vec<u8>>,
    last: Option<Signs>,
    /// A load has begun, and BASIC has not gone on from it yet.
    is_loading: bool,
}

#[derive(Clone, Copy)]
struct Signs {
    length: usize,
    block: usize,
    /// Statements and reports.
    steps: u32,
}

impl EditWatcher {
    /// Call after each frame.
    pub fn on_frame(&mut self, session: &mut Session) {
        let (machine, observed) = (session.machine(), session.machine().observed());
        let (basic, steps) = (machine.basic(), observed.statements.wrapping_add(observed.reports));
        let now = Signs { length: basic.program.len(), block: machine.deck().position().0, steps };
        let last = self.last.replace(now).unwrap_or(now);
        let (is_reading, has_run) = (now.block != last.block || session.is_loading(), now.steps != last.steps);
        // Any statement may be a disk's LOAD.
        let may_have_loaded = self.is_loading || is_reading || has_run && machine.disk().is_some();
        self.is_loading = is_reading || self.is_loading && !has_run;

        let mut edited_from = session.edited_from;
        if may_have_loaded || has_run && basic.line.is_some() {
            self.at_prompt = None;
        }
        if now.length != last.length && (now.length == 0 || may_have_loaded) {
            (edited_from, self.at_prompt) = (None, None);
        } else if machine.wait() == Some(Wait::Command) && self.at_prompt.as_deref() != Some(basic.program) {
            let before = self.at_prompt.replace(basic.program.into());
            edited_from = edited_from.or(before.map(|program| program.len() as u16));
            self.is_loading = false;
        }
        session.edited_from = edited_from;
    }
}
