//! Warns of each option that could not apply to what was opened.

use crate::contents::{Kind, Options, Plan};
use tsplay_machine::{LowRam, Model};

/// The options that were given.
#[derive(Default)]
pub(super) struct GivenOptions {
    member: bool,
    program: bool,
    cartridge: bool,
    machine: Option<Model>,
    hz: Option<u8>,
    memory: Option<u8>,
    low_ram: Option<LowRam>,
    rom: bool,
}

impl GivenOptions {
    pub fn of(options: &Options) -> Self {
        let &Options { machine, hz, memory, low_ram, .. } = options;
        // Whatever is opened is its own first program.
        let program = options.program.as_deref().is_some_and(|program| !matches!(program, "" | "1"));
        let (member, cartridge, rom) = (options.member.is_some(), options.cartridge.is_some(), options.rom.is_some());
        Self { member, program, cartridge, machine, hz, memory, low_ram, rom }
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
            ("RAM at 8K", self.low_ram.is_some_and(|kind| kind != plan.low_ram), "it is for a TS1000"),
            ("ROM", self.rom && plan.rom.is_none(), "it is for a 2068"),
        ] {
            if is_unused {
                let why = if is_state { "a saved state settles that" } else { why };
                plan.warnings.push(["The choice of ", option, " was ignored, since ", why, "."].concat());
            }
        }
    }
}
