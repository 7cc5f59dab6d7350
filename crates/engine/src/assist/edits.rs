//! Notices that the visitor has changed the BASIC at the prompt, and rescues their version when it goes again.

use super::Session;
use tsplay_machine::Wait;
use tsplay_machine::devices::Keys;

/// Watches one session, from its last jump on.
#[derive(Default)]
pub(crate) struct EditWatcher {
    /// The program as it was when the prompt last waited, unless it has run or been loaded since.
    at_prompt: Option<Vec<u8>>,
    last: Option<Signs>,
    /// A load has begun, and BASIC has not gone on from it yet.
    is_loading: bool,
    /// NEW has begun. Until the prompt is back, memory may still seem to hold a program.
    is_clearing: bool,
    /// The last moment at which nothing was under way that could take the visitor's version.
    safe: Option<Session>,
    /// Its `steps`, if the machine was at rest then. No later moment is worth having until those change.
    rested_at: Option<u32>,
}

#[derive(Clone, Copy)]
struct Signs {
    length: usize,
    block: usize,
    /// Statements and reports.
    steps: u32,
    /// Nothing has run since NEW or a cold start.
    is_fresh: bool,
}

impl EditWatcher {
    /// Call after each frame. If NEW, a LOAD or a crash has just taken the visitor's version, gives a moment that has it.
    pub fn on_frame(&mut self, session: &mut Session) -> Option<Session> {
        let machine = session.machine();
        let (basic, observed) = (machine.basic(), machine.observed());
        let now = Signs {
            length: basic.program.len(),
            block: machine.deck().position().0,
            steps: observed.statements.wrapping_add(observed.reports),
            is_fresh: observed.report.is_none() && observed.statement_at.is_none(),
        };
        let last = self.last.replace(now).unwrap_or(now);
        let (is_reading, has_run) = (now.block != last.block || session.is_loading(), now.steps != last.steps);
        // Any statement may be a disk's LOAD.
        let may_have_loaded = self.is_loading || is_reading || has_run && machine.disk().is_some();
        self.is_loading = is_reading || self.is_loading && !has_run;
        let is_back = observed.editor_is_idle(machine.now());
        self.is_clearing = now.is_fresh && (has_run || !last.is_fresh || self.is_clearing && !is_back);

        if self.is_clearing || now.length != last.length && (now.length == 0 || may_have_loaded) {
            (session.edited_from, self.at_prompt) = (None, None);
            return self.safe.take().map(hands_off);
        }
        if may_have_loaded || has_run && basic.line.is_some() {
            self.at_prompt = None;
        }
        let is_changed = machine.wait() == Some(Wait::Command) && self.at_prompt.as_deref() != Some(basic.program);
        let before = is_changed.then(|| self.at_prompt.replace(basic.program.into())).flatten();
        self.is_loading &= !is_changed;
        session.edited_from = session.edited_from.or(before.as_ref().map(|program| program.len() as u16));
        session.edited_from?;

        // The ROM lists a new line before it takes another, so that moment is safe even in the middle of a paste.
        let rests_at = is_at_rest(session).then_some(now.steps);
        if self.safe.is_none() || before.is_some() || rests_at.is_some() && rests_at != self.rested_at {
            (self.safe, self.rested_at) = (Some(session.clone()), rests_at);
        }
        None
    }
}

/// Whether the machine will do nothing until the visitor does.
fn is_at_rest(session: &Session) -> bool {
    let machine = session.machine();
    let waits = machine.editor_is_idle() || machine.wait() == Some(Wait::Key);
    waits && !session.is_typing() && machine.keys() == Keys::NONE
}

/// What was still to be typed is what took the program.
fn hands_off(mut session: Session) -> Session {
    (session.assistant.typist, session.assistant.presses) = Default::default();
    session.update_keys();
    session
}
