//! Warns of each option that could not apply to what was opened.

use crate::contents::{Kind, Options, Plan};
use tsplay_machine::Model;

/// The options that were given.
#[derive(Default)]
pub(super) struct GivenOptions {
    member: bool,
    program: bool,
    cartridge: bool,
    machine: Option<Model>,
    hz: Option<u8>,
    memory: Option<u8>,
}

impl GivenOptions {
    pub fn of(options: &Options) -> Self {
        let &Options { machine, hz, memory, .. } = options;
        // Whatever is opened is its own first program.
        let program = options.program.as_deref().is_some_and(|program| !matches!(program, "" | "1"));
        Self { member: options.member.is_some(), program, cartridge: options.cartridge.is_some(), machine, hz, memory }
    }

    /// The unpacker has already warned of a member that was asked of a file that is not a zip.
    pub fn warn_of_unused(&self, plan: &mut Plan) {
        let (is_state, has_tape) = (plan.kind == Kind::State, matches!(plan.kind, Kind::Tape | Kind::Listing));
        let is_prompt = plan.kind == Kind::Prompt;
        for (option, is_unused, why) in [
            ("member", self.member && (is_state || is_prompt), "there is no zip"),
            ("program", self.program && !has_tape, "there is no tape"),
            ("cartridge", self.cartridge && !has_tape && !is_prompt, "it can only go beside a tape or a listing"),
            ("machine", is_state && self.machine.is_some_and(|model| model != plan.machine), ""),
            ("frame rate", is_state && self.hz.is_some_and(|hz| hz != plan.hz), ""),
            ("memory", self.memory.is_some_and(|size| size != plan.memory), "this machine has only one size"),
        ] {
            if is_unused {
                let why = if is_state { "a saved state settles that" } else { why };
                plan.warnings.push(["The choice of ", option, " was ignored, since ", why, "."].concat());
            }
        }
    }
}
