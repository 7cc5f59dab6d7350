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
    let playtest::Outcome { faults, left_out, statements, reached, unreached, noise, seconds } =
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
        noise,
        seconds,
        seed,
        warnings: plan.warnings.clone(),
    })
}

impl Outcome {
    /// For a terminal. `out` is the folder of the replays.
    pub fn lines(&self, options: &Options) -> Vec<String> {
        let mut lines = Vec::new();
        for faults in self.faults.chunk_by(|one, other| one.found.cause == other.found.cause) {
            lines.push(String::from(match faults[0].found.cause {
                Blame::Program => "The program's fault:",
                Blame::Machine => "The fault of the machine that it was given:",
                Blame::Answer => "The fault of an answer:",
            }));
            for Fault { found, replay } in faults {
                let advice = found.choice.as_ref().map(|(name, value)| format!(" Try --{name} {value}."));
                lines.push(format!("  {}{}", found.message, advice.unwrap_or_default()));
                let skipped = found.keys.chars().count().saturating_sub(LONGEST_KEYS);
                lines.push(match found.keys.is_empty() {
                    true => format!("    After {} seconds, with no keys", found.seconds),
                    false => format!(
                        "    After {} seconds, with the keys {}{}",
                        found.seconds,
                        if skipped > 0 { "... " } else { "" },
                        String::from_iter(found.keys.chars().skip(skipped))
                    ),
                });
                lines.extend(
                    options
                        .out
                        .as_ref()
                        .zip(replay.as_ref())
                        .map(|(out, name)| format!("    Replay: {}", out.join(name).display())),
                );
            }
            lines.push(String::new());
        }
        if self.faults.is_empty() {
            lines.push("Nothing stopped it.".into());
        } else if options.out.is_none() {
            lines.push("Add --out DIR for a replay of each.".into());
        }
        lines.extend((self.left_out > 0).then(|| format!("Other stops that are left out: {}", self.left_out)));
        lines.push(match self.statements {
            0 => format!("It was played for {} seconds, and ran no BASIC.", self.seconds),
            _ => format!(
                "It was played for {} seconds, and {} of its {} statements were reached.",
                self.seconds, self.reached, self.statements
            ),
        });
        let unreached = Vec::from_iter(self.unreached.iter().map(u16::to_string));
        lines.extend(
            (!unreached.is_empty()).then(|| format!("Lines that were never reached: {}", unreached.join(", "))),
        );
        lines
    }
}
