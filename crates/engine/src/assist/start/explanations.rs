//! What the visitor is told of a search.

use super::trial::Verdict;
use tsplay_machine::{Config, Model};

pub(super) fn fault_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Crashed | Verdict::Unstarted => "crashed",
        Verdict::Failed => "stopped with an error",
        _ => "did not work",
    }
}

/// Says why one machine has taken another's place. `fault` is what the program did on the first, such as "crashed".
pub fn explain_change(first: Config, fault: &str, chosen: Config) -> String {
    match (first.model, chosen.model) {
        (Model::Ts2068, Model::Spectrum) => {
            let rate = if first.hz == chosen.hz { "" } else { ", at 50 Hz" };
            format!("It {fault} under the 2068's ROM, so the Spectrum ROM is in use{rate}.")
        }
        (Model::Spectrum, Model::Ts2068) => format!("It {fault} under the Spectrum ROM, so the 2068's is in use."),
        _ if first.hz != chosen.hz => format!("It {fault} at {} Hz, so it runs at {} Hz.", first.hz, chosen.hz),
        _ => format!("It {fault} with {}K of memory, so it has {}K.", first.memory, chosen.memory),
    }
}

pub(super) fn warn_of(verdict: Verdict, report: Option<&str>, config: Config) -> Option<String> {
    Some(match (verdict, report) {
        (Verdict::Crashed, _) => {
            "The program resets or hangs the machine. It may need hardware that is not here.".into()
        }
        (Verdict::Unstarted, _) => "The program loaded, but did not survive being started. It is there to LIST.".into(),
        (Verdict::Lifeless, Some(_)) => {
            "The program ended without showing anything. It may be meant to be called from another.".into()
        }
        (Verdict::Lifeless, None) if config.model.board().cpu_draws_picture => {
            "There is no picture at first. A TS1000 shows none while it computes in FAST mode.".into()
        }
        (Verdict::Lifeless, None) => {
            "The program shows nothing new at first. It may be slow to start, or need hardware that is not here.".into()
        }
        (Verdict::NeedsTape, _) => "The program wants to load something that is not on this tape.".into(),
        _ => return None,
    })
}
