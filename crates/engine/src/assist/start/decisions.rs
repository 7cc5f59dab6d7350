//! The start-up search as two tables: what to try next, and which attempt to keep. `docs/starting.md` has them in words.

use super::trial::Verdict::{self, Crashed, Doubtful, Failed, Good, Lifeless, NeedsTape, Unstarted};

/// How an attempt starts the program.
#[derive(Clone, Copy)]
pub(super) enum Start {
    /// It is left to start itself, or is a listing with its own command. This comes first on each machine.
    AsLoaded,
    Run,
    /// GO TO a line that is a guess.
    GoTo,
}

pub(super) enum Next {
    /// Nothing could do better.
    Finish,
    /// Try RUN and GO TO on this machine.
    TryCommands,
    /// It runs here after a fashion, so no more lines are guessed at. A RUN that wants a tape may only be repeating a
    /// LOAD that was followed by a failure.
    OtherMachine,
    /// Take the next attempt, be it a command or a machine.
    GoOn,
}

#[rustfmt::skip]
pub(super) fn next_after(start: Start, verdict: Verdict) -> Next {
    match (start, verdict) {
        (_,                             Good)               => Next::Finish,
        (Start::AsLoaded,               NeedsTape)          => Next::Finish,
        (Start::Run | Start::GoTo,      NeedsTape)          => Next::OtherMachine,
        (_,                             Doubtful)           => Next::OtherMachine,
        (Start::Run,                    Lifeless)           => Next::OtherMachine,
        (Start::AsLoaded | Start::GoTo, Lifeless)           => Next::GoOn,
        (Start::AsLoaded,               Failed | Unstarted) => Next::TryCommands,
        (Start::Run | Start::GoTo,      Failed | Unstarted) => Next::GoOn,
        (_,                             Crashed)            => Next::GoOn,
    }
}

/// The best attempt so far, as a new one sees it.
pub(super) enum Rival {
    SameMachine(Start),
    OtherMachine,
}

/// Whether a new verdict displaces the best so far. Another machine, or a guess that comes after RUN, must do well
/// and not merely less badly.
#[rustfmt::skip]
pub(super) fn is_better(new: Verdict, rival: Rival, best: Verdict) -> bool {
    new > best && match (rival, new) {
        (_,                              Good)                 => true,
        (Rival::SameMachine(Start::Run), _)                    => false,
        (Rival::SameMachine(_),          _)                    => true,
        (Rival::OtherMachine,            NeedsTape | Doubtful) => best < Doubtful,
        (Rival::OtherMachine,            _)                    => false,
    }
}
