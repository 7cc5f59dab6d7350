//! Plays one program unattended, and says where it fails.

use std::path::PathBuf;

use serde::Serialize;
use tsplay_host::atomic::write;
use tsplay_host::files::io_error;
use tsplay_host::{Host, Input};
use tsplay_machine::Model;
use tsplay_media::error::Result;
use tsplay_tools::READERS_WITH_CODECS;
use tsplay_tools::playtest::{self, Blame, Playtest, Settings};

/// More keys than this are cut short in the text. The replay has what matters.
const LONGEST_KEYS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The folder for the replays.
    pub out: Option<PathBuf>,
    pub settings: Settings,
}

/// docs/playtesting.md describes the fields.
#[derive(Serialize)]
pub struct Outcome {
    pub machine: Model,
    pub faults: Vec<Fault>,
    pub left_out: u32,
    pub statements: u32,
    pub reached: u32,
    pub unreached: Vec<u16>,
    pub needs_tape: Vec<u16>,
    pub noise: bool,
    pub seconds: f64,
    pub seed: u64,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct Fault {
    #[serde(flatten)]
    pub found: playtest::Fault,
    /// A path under the folder, if there is one.
    pub replay: Option<String>,
}

pub fn playtest(input: &Input, options: &Options, host: &Host) -> Result<Outcome> {
    let (bytes, judge) = input.read_to_run(host, true)?;
    let emulator = judge.open(bytes)?;
    if let Some(out) = &options.out {
        std::fs::create_dir_all(out).map_err(|cause| io_error("create", out, cause))?;
    }
    let test = Playtest::new(&emulator.game.origin, emulator.roms(), READERS_WITH_CODECS, options.settings);
    let playtest::Outcome { faults, left_out, statements, reached, unreached, needs_tape, noise, seconds } =
        test.run(|rom| host.roms.fetch(rom))?;
    let keep = |found: playtest::Fault| {
        let name = found.file_name();
        let replay =
            options.out.as_ref().map(|out| write(&out.join(&name), &found.replay).map(|()| name)).transpose()?;
        Ok(Fault { found, replay })
    };
    let (faults, plan, seed) =
        (faults.into_iter().map(keep).collect::<Result<_>>()?, emulator.plan(), options.settings.seed);
    Ok(Outcome {
        machine: plan.machine,
        faults,
        left_out,
        statements,
        reached,
        unreached,
        needs_tape,
        noise,
        seconds,
        seed,
        warnings: plan.warnings.clone(),
    })
}

impl Outcome {
    /// For a terminal.
    pub fn lines(&self, options: &Options) -> Vec<String> {
        if options.settings.effort == 0.0 {
            return vec!["It was not played, since the effort is 0.".into()];
        }
        let mut lines = Vec::new();
        for faults in self.faults.chunk_by(|one, other| one.found.cause == other.found.cause) {
            lines.push(String::from(match faults[0].found.cause {
                Blame::Program => "The program's fault:",
                Blame::Machine => "The fault of the machine that it was given:",
                Blame::Answer => "The fault of an answer:",
            }));
            lines.extend(faults.iter().flat_map(|fault| fault.lines(options)));
            lines.push(String::new());
        }
        if self.faults.is_empty() {
            lines.push("No fault was found.".into());
        } else if options.out.is_none() {
            lines.push("Add --out DIR for a replay of each.".into());
        }
        lines.extend((self.left_out > 0).then(|| format!("Other stops that are left out: {}", self.left_out)));
        let Self { seconds, reached, statements, .. } = self;
        lines.push(match statements {
            0 => format!("It was played for {seconds} seconds, and ran no BASIC."),
            _ => format!(
                "It was played for {seconds} seconds, and {reached} of its {statements} statements were reached."
            ),
        });
        let list = |heading: &str, numbers: &[u16]| {
            let numbers = Vec::from_iter(numbers.iter().map(u16::to_string));
            (!numbers.is_empty()).then(|| format!("{heading}: {}", numbers.join(", ")))
        };
        lines.extend(match self.needs_tape[..] {
            [0] => Some("It wanted a tape that is not here.".into()),
            _ => list("Lines that wanted a tape which is not here", &self.needs_tape),
        });
        lines.extend(list("Lines that were never reached", &self.unreached));
        lines
    }
}

impl Fault {
    fn lines(&self, options: &Options) -> Vec<String> {
        let playtest::Fault { message, keys, seconds, choice, .. } = &self.found;
        let advice = choice.as_ref().map(|(name, value)| format!(" Try --{name} {value}.")).unwrap_or_default();
        let keys = match keys.char_indices().nth_back(LONGEST_KEYS) {
            _ if keys.is_empty() => "no keys".into(),
            Some((start, _)) => format!("keys that end in {}", &keys[start..]),
            None => format!("the keys {keys}"),
        };
        let replay = options.out.as_ref().zip(self.replay.as_ref()).map(|(out, name)| out.join(name));
        let lines = [format!("  {message}{advice}"), format!("    After {seconds} seconds, with {keys}")];
        lines.into_iter().chain(replay.map(|path| format!("    Replay: {}", path.display()))).collect()
    }
}
