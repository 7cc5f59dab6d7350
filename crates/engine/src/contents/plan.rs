//! What the visitor asked for, and what was done about it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use tsplay_formats::file_name::short_title;
use tsplay_machine::{Config, LowRam, Machine, Model, ReplacementRom};

/// How to open a file. The defaults work everything out from the file itself.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Options {
    /// The file's name or path, which gives the title and any tag for the machine.
    pub name: String,
    /// One file of a zip.
    pub member: Option<String>,
    /// One program of a tape: its name, or its number counted from 1.
    pub program: Option<String>,
    /// The machine to use, and no other.
    pub machine: Option<Model>,
    /// 50 or 60.
    pub hz: Option<u8>,
    /// A TS1000's RAM in kilobytes.
    pub memory: Option<u8>,
    /// What a TS1000 has from 8K to 16K.
    pub low_ram: Option<LowRam>,
    /// A ROM to use in the place of the 2068's.
    pub rom: Option<Arc<ReplacementRom>>,
    /// Load from pulses, with no traps.
    pub real_tape: bool,
    /// Put the tape in the deck, and leave the machine at its prompt.
    pub manual: bool,
    /// A cartridge to go beside the tape, as the bytes of its file.
    pub cartridge: Option<Vec<u8>>,
    /// The value of a `#state=` link, to restore on top of the file that it was made from. For a `#replay=` link, it
    /// is `replay=` and the value.
    pub moment: Option<String>,
    /// A number from the host for the ROM's frame counter, so that RANDOMIZE differs from one visit to the next.
    pub clock: Option<u16>,
}

impl Options {
    /// The defaults for a file of this name.
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// `config` with whatever the visitor insists on.
    pub(crate) fn overriding(&self, config: Config) -> Config {
        let memory = self.memory.filter(|_| config.model.memory_sizes().len() > 1);
        let low_ram = self.low_ram.filter(|_| config.model.is_ts1000()).unwrap_or(config.low_ram);
        Config { hz: self.hz.unwrap_or(config.hz), memory: memory.unwrap_or(config.memory), low_ram, ..config }
    }
}

/// What sort of thing was opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Nothing: the machine is at its prompt.
    Prompt,
    /// A tape image, a recording or a disk image.
    Tape,
    /// A cartridge.
    Cartridge,
    /// Another emulator's snapshot.
    Snapshot,
    /// One of our saved states.
    State,
    /// A picture.
    Screen,
    /// BASIC as text.
    Listing,
}

/// A file in a zip.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MemberInfo {
    /// Its full path.
    pub path: String,
    /// Its unpacked size.
    pub size: u64,
    /// What its name says that it is.
    pub kind: MemberKind,
}

/// What a member is good for, beside a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum MemberKind {
    /// A tape image.
    Tape,
    /// A cartridge.
    Cartridge,
    /// Text.
    Note,
    /// A PDF, a picture or the like.
    Manual,
    /// Anything else.
    Other,
}

/// Text that came with the program.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Note {
    /// Where it is from.
    pub name: String,
    /// What it says.
    pub text: String,
}

/// Something on a tape that can be started.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ProgramInfo {
    /// Counted from 1.
    pub number: usize,
    /// As on the tape.
    pub name: String,
}

/// What was opened, and how it was started.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// What sort of thing it is.
    pub kind: Kind,
    /// For a heading.
    pub title: String,
    /// The machine that it runs on.
    pub machine: Model,
    /// That machine's frame rate.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "50 | 60"))]
    pub hz: u8,
    /// Its RAM in kilobytes.
    pub memory: u8,
    /// What a TS1000 has from 8K to 16K.
    pub low_ram: LowRam,
    /// The name of the ROM that it has in the place of its own.
    pub rom: Option<String>,
    /// The member of a zip that is in use.
    pub member: Option<String>,
    /// Every member that could be, best first.
    pub members: Vec<MemberInfo>,
    /// The rest of the zip: its manuals, its pictures and so on.
    pub others: Vec<MemberInfo>,
    /// A zip's text files, and a tape's own descriptions.
    pub notes: Vec<Note>,
    /// The programs on the tape; or, if it has none, its other files.
    pub programs: Vec<ProgramInfo>,
    /// The number of the one that was started.
    pub program: Option<usize>,
    /// What was done, in sentences.
    pub steps: Vec<String>,
    /// The one of them that tells of a change of machine, if the likeliest failed.
    pub change: Option<String>,
    /// What the visitor must be told to make sense of the screen.
    pub notice: Option<String>,
    /// Damage, and guesses.
    pub warnings: Vec<String>,
    /// Where bare code was loaded, if it might be run.
    pub code_address: Option<u16>,
    /// Whether a cartridge is in.
    pub cartridge: bool,
    /// ROMs that were wanted and could not be had.
    pub missing_roms: Vec<String>,
}

impl Plan {
    /// For a file of this name, of which nothing is known yet.
    pub fn new(name: &str) -> Self {
        Self {
            kind: Kind::Prompt,
            title: short_title(name),
            machine: Model::Ts2068,
            hz: 60,
            memory: 48,
            low_ram: LowRam::None,
            rom: None,
            member: None,
            members: Vec::new(),
            others: Vec::new(),
            notes: Vec::new(),
            programs: Vec::new(),
            program: None,
            steps: Vec::new(),
            change: None,
            notice: None,
            warnings: Vec::new(),
            code_address: None,
            cartridge: false,
            missing_roms: Vec::new(),
        }
    }

    pub(crate) fn set_machine(&mut self, machine: &Machine) {
        Config { model: self.machine, hz: self.hz, memory: self.memory, low_ram: self.low_ram } = machine.config();
        self.rom = machine.replacement().map(|rom| rom.name().into());
    }
}
