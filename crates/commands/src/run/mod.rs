//! Starts a program as the site would, and runs it for a while.

mod controls;
mod debugger;
mod findings;
mod gif;
mod outputs;
mod profile;
mod sound;

use std::collections::BTreeMap;
use std::io::Write;

use serde::Serialize;
use tsplay_engine::assist::{ReportInWords, Status};
use tsplay_engine::controls::Place;
use tsplay_host::proofs::Remark;
use tsplay_host::{Host, Input, Judge};
use tsplay_machine::Model;
use tsplay_media::error::Result;
use tsplay_tools::debug::Value;
use tsplay_tools::other_names::other_names;
use tsplay_tools::way_back::describe_wait;
use tsplay_tools::{Debuggable, Emulator, Replays};

pub use controls::Controls;
use debugger::Debugger;
pub use debugger::{Breakpoint, DebugOptions, StoppedAt};
pub use outputs::Outputs;
use outputs::Recorder;
pub use profile::Profile;
pub use tsplay_tools::debug::Traced;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Typed once the program has started.
    pub keys: String,
    /// Emulated seconds to run after the start and the keys.
    pub seconds: f64,
    /// Load from pulses, with no traps.
    pub real_tape: bool,
    /// Find the controls, which takes longer than most runs.
    pub controls: bool,
    pub outputs: Outputs,
    pub debug: DebugOptions,
}

/// What became of a program. As JSON, this is `tsplay run --json`.
#[derive(Serialize)]
pub struct Outcome {
    pub machine: Model,
    pub status: Status,
    pub report: Option<ReportInWords>,
    pub text: Vec<String>,
    /// What those rows leave out.
    pub unread: Option<&'static str>,
    pub warnings: Vec<String>,
    /// The proofreader's, for the line at which a listing has stopped with an error.
    pub findings: Vec<Remark>,
    /// How it was started, in sentences.
    pub steps: Vec<String>,
    /// What a visitor would be told to make sense of the screen.
    pub notice: Option<String>,
    /// The boards and other fittings that the program has used, and a cartridge player.
    pub add_ons: Vec<&'static str>,
    pub controls: Controls,
    pub stopped: Option<StoppedAt>,
    pub variables: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
}

/// `stdout` is for a trace that is sent to `-`.
pub fn run(input: &Input, options: &Options, host: &Host, stdout: &mut dyn Write) -> Result<Outcome> {
    if options.outputs.wav.is_some() {
        sound::check_length(options.seconds)?;
    }
    let link_line = input.link()?.and_then(|link| link.line);
    let (bytes, mut judge) = input.read_to_run(host, options.debug.is_idle() && link_line.is_none())?;
    if options.real_tape {
        judge.use_real_tape();
    }
    loop {
        let emulator = judge.open(bytes.clone())?;
        if let Some(outcome) = play(emulator, options, link_line, &mut judge, host, stdout)? {
            return Ok(outcome);
        }
    }
}

/// None if the judge has found a better machine, on which to begin again.
fn play(
    mut emulator: Emulator,
    options: &Options,
    link_line: Option<u16>,
    judge: &mut Judge,
    host: &Host,
    stdout: &mut dyn Write,
) -> Result<Option<Outcome>> {
    let mut recorder = Recorder::new(&mut emulator, &options.outputs)?;
    emulator.finish_replay(|emulator| recorder.on_frame(emulator))?;
    let mut debugger = Debugger::open(&mut emulator, &options.debug, link_line, stdout)?;
    // The debugger has gone back to before the start, and that time counts for neither the keys nor the seconds.
    if debugger.is_some() {
        emulator.debug().run_to_present();
    }
    let mut warnings = emulator.type_keys(&options.keys)?;
    let ran = emulator.run_script(options.seconds, |emulator| {
        debugger.iter_mut().try_for_each(|debugger| debugger.write_trace(emulator))?;
        recorder.on_frame(emulator)?;
        if judge.switches(emulator)? { Err(None) } else { Ok(()) }
    });
    if let Err(error) = ran {
        return error.map_or(Ok(None), Err);
    }

    let mut stopped = None;
    if let Some(debugger) = &mut debugger {
        debugger.write_trace(&mut emulator)?;
        stopped = debugger.stopped(&mut emulator);
        if stopped.is_none() {
            warnings.extend(debugger.absent_lines(&mut emulator));
        }
    }
    let profile = options.debug.profile.then(|| Profile::of(&mut emulator));
    warnings.extend(recorder.write_files(&mut emulator)?);
    let missing = &emulator.plan().missing_roms;
    warnings
        .extend((!missing.is_empty()).then(|| format!("{} was wanted. {}", missing.join(" and "), host.roms.remedy())));
    warnings.extend(other_names(&emulator).map(|others| others.words));
    warnings.extend(judge.advice());
    warnings.extend(describe_wait(&emulator));

    let place = if options.controls { Place::of(emulator.machine()) } else { Place::default() };
    let (plan, activity) = (emulator.plan().clone(), emulator.activity().knowing(place.is_in_play()));
    let screen = emulator.machine().read_screen();
    let dos_error = emulator.game.dos_error().map(|error| error.message);
    Ok(Some(Outcome {
        machine: plan.machine,
        status: activity.status,
        report: activity.report,
        text: screen.rows(),
        unread: screen.caveat(),
        warnings: plan.warnings.into_iter().chain(dos_error).chain(warnings).collect(),
        findings: findings::at_stop(&emulator),
        steps: plan.steps,
        notice: emulator.game.session.missing_hardware().map(Into::into).or(plan.notice),
        add_ons: emulator.machine().add_ons(),
        controls: place.controls.into(),
        stopped,
        variables: emulator.variables(),
        profile,
    }))
}
