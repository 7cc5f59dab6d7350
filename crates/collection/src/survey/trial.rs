//! Runs each program of one file, and says what became of it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;
use tsplay_engine::assist::Status;
use tsplay_engine::assist::start::Unpacker;
use tsplay_engine::contents::{Contents, Kind, Options};
use tsplay_engine::link::encode;
use tsplay_host::contents::whole_plan;
use tsplay_host::{Host, Judge, pictures};
use tsplay_machine::Model;
use tsplay_machine::video::Frame;
use tsplay_media::error::{Error, Result};
use tsplay_tools::Emulator;
use tsplay_tools::READERS_WITH_CODECS;
use tsplay_tools::playtest::is_noise;
use tsplay_tools::way_back::describe_wait;

use super::extension::{Extension, ProgramPlace};
use super::findings::{self, ProofreadText};
use super::play::Playtests;
use super::poster::Poster;
use super::row::{Play, Row, Verdict, is_good, word_for};
use super::store::Store;
use super::subject::Subject;

/// It answers "press any key" and "press ENTER" alike, where SPACE would be BREAK.
const KEY: &str = "{ENTER}";
/// A program that has drawn nothing yet gets up to this many times as long.
const PATIENCE: u32 = 6;

pub struct Trials<'a> {
    pub host: &'a Host,
    pub store: &'a Store,
    pub playtests: Playtests<'a>,
    pub machine: Option<Model>,
    pub seconds: f64,
    pub extension: Option<&'a dyn Extension>,
}

/// One program, run.
struct Trial {
    /// As the first screen left it.
    emulator: Emulator,
    /// With which it was opened. They name the machine if that was not left to be worked out.
    options: Options,
    first: Verdict,
    warnings: Vec<String>,
    was_pressed: bool,
    poster: Poster,
    play: Play,
}

impl Trials<'_> {
    /// A row for each program. It is an error only if a picture cannot be stored.
    pub fn rows(&self, subject: &Subject, bytes: Vec<u8>) -> Result<Vec<Row>> {
        let dialect = self.machine.map(Model::dialect);
        let text = isolated(|| Ok(ProofreadText::of(&bytes, &subject.name, dialect))).ok().flatten();
        let in_text = |number| text.as_ref().map(|text| text.findings(number));
        let unreadable = |number, error| {
            Row { number, findings: in_text(number).unwrap_or_default(), ..subject.row() }.unreadable(error)
        };
        // Read once, since that may mean decoding a recording.
        let read = || Unpacker::new(READERS_WITH_CODECS, bytes, &subject.name, None, dialect).finish();
        let contents = match isolated(read) {
            Ok(contents) => contents,
            Err(error) => return Ok(vec![unreadable(None, error)]),
        };
        let files = contents.medium.files();
        let names: Vec<&str> = files.iter().filter(|file| file.kind.is_program()).map(|file| &*file.name).collect();
        let programs = names.len();
        let wanted: Vec<Option<usize>> = match programs {
            2.. if subject.program.is_none() => (1..=programs).map(Some).collect(),
            _ => vec![None],
        };
        let row = |&number: &Option<usize>| {
            let program = number.map(|number| number.to_string()).or(subject.program.clone());
            let (count, member) = (number.unwrap_or(1), subject.member.as_deref());
            let name = names.get(count - 1).unwrap_or(&"");
            let place = ProgramPlace { file: &subject.file, member, number: count, name };
            let machine = self.extension.and_then(|extension| extension.machine(&place)).or(self.machine);
            let options = Options { program, machine, ..Options::named(&contents.name) };
            let run = || {
                let trial = self.run(&contents, options)?;
                let findings = in_text(trial.emulator.plan().program);
                let findings = findings.unwrap_or_else(|| findings::of_stored(&trial.emulator, &contents));
                self.row(subject, &contents, &place, trial).map(|(row, poster)| (Row { findings, ..row }, poster))
            };
            match isolated(run) {
                Ok((row, poster)) => Ok(Row { picture: Some(self.store.save_picture(&poster)?), ..row }),
                Err(error) => Ok(unreadable(number, self.host.roms.with_remedy(error))),
            }
        };
        wanted.par_iter().map(row).collect()
    }

    /// Where play finds that the fault is the machine's, and nobody has named that, it is run again on the better one.
    fn run(&self, contents: &Contents, options: Options) -> Result<Trial> {
        let is_named = options.machine.is_some();
        let mut trial = self.start_and_play(contents, options)?;
        let Some(fault) = trial.play.stop_of_machine().cloned() else { return Ok(trial) };
        let (mut better, (name, value)) = (trial.options.clone(), fault.choice.unwrap_or_default());
        match name.as_str() {
            "machine" if !is_named => better.machine = value.parse().ok(),
            "memory" => better.memory = value.parse().ok(),
            _ => {
                trial.warnings.push(format!("It goes further with --{name} {value}."));
                return Ok(trial);
            }
        }
        let starts = |second: &Trial| is_good(&second.first.status) || !is_good(&trial.first.status);
        let goes_further = |second: &Trial| second.play.stop_of_machine().is_none_or(|it| it.seconds > fault.seconds);
        let second = self.start_and_play(contents, better).ok().filter(|second| starts(second) && goes_further(second));
        let Some(mut second) = second else { return Ok(trial) };
        let why = format!("Play found a fault of the first machine, so the link has {name}={value}. {}", fault.message);
        second.emulator.game.origin.plan.steps.insert(0, why);
        Ok(second)
    }

    fn start_and_play(&self, contents: &Contents, options: Options) -> Result<Trial> {
        let mut judge = Judge::new(self.host, options, true);
        let mut trial = loop {
            if let Some(trial) = self.start_on_one_machine(contents, &mut judge)? {
                break trial;
            }
        };
        match isolated(|| self.playtests.play(&trial.emulator, contents, &trial.options)) {
            Ok(play) => trial.play = play.unwrap_or(trial.play),
            Err(error) => trial.warnings.push(format!("The verdict is only that of the first screen. {error}")),
        }
        Ok(trial)
    }

    /// None if the judge has found a better one.
    fn start_on_one_machine(&self, contents: &Contents, judge: &mut Judge) -> Result<Option<Trial>> {
        let (mut poster, bytes, options) = (Poster::default(), contents.source.to_vec(), judge.options().clone());
        let (mut emulator, mut seconds) = self.host.open_with(|emulator| {
            emulator.open_ahead(
                bytes,
                options.clone(),
                |rom| self.host.roms.fetch(rom),
                self.seconds,
                |frame| poster.offer(frame),
            )
        })?;
        for _ in 0..PATIENCE {
            self.watch(&mut emulator, std::mem::replace(&mut seconds, self.seconds), |frame| poster.offer(frame));
            if !poster.frame.is_blank() || emulator.activity().status != Status::Running {
                break;
            }
        }
        let activity = emulator.activity();
        let was_pressed = activity.status == Status::Waiting && activity.editor.is_none();
        if was_pressed {
            emulator.type_keys(KEY)?;
            self.watch(&mut emulator, self.seconds, |frame| poster.offer_after_key(frame));
        }
        if judge.switches(&mut emulator)? {
            return Ok(None);
        }
        judge.explain(&mut emulator.game.origin.plan);
        let activity = emulator.activity();
        let first = Verdict { status: word_for(activity.status), report: activity.report.map(Into::into) };
        let dos_error = emulator.game.dos_error().map(|error| error.message);
        let hardware = emulator.game.session.missing_hardware().map(String::from).or(describe_wait(&emulator));
        let warnings = [dos_error, hardware, judge.advice()].into_iter().flatten().collect();
        // This stands only if there is no playtest.
        let shows_noise = |frame| is_noise(emulator.machine(), frame);
        let noise = emulator.plan().kind != Kind::Screen && shows_noise(emulator.frame()) && shows_noise(&poster.frame);
        let play = Play { noise, ..Play::default() };
        Ok(Some(Trial { emulator, options, first, warnings, was_pressed, poster, play }))
    }

    /// Runs for so many seconds, with a look at the screen after each fifth of the set time.
    fn watch(&self, emulator: &mut Emulator, seconds: f64, mut look: impl FnMut(&Frame)) {
        let looks = (5.0 * seconds / self.seconds).ceil().max(1.0);
        for _ in 0..looks as u32 {
            emulator.run_seconds(seconds / looks);
            look(emulator.frame());
        }
    }

    /// The row, and its poster as a PNG.
    fn row(
        &self,
        subject: &Subject,
        contents: &Contents,
        place: &ProgramPlace,
        trial: Trial,
    ) -> Result<(Row, Vec<u8>)> {
        let Trial {
            mut emulator,
            options: Options { machine, memory, .. },
            first,
            warnings,
            was_pressed,
            poster,
            play,
        } = trial;
        let (plan, text) = (whole_plan(&contents.plan, emulator.plan()), emulator.screen_text());
        let (extra, poster) = match self.extension {
            Some(extension) => extension.inspect(place, &mut emulator, contents).map(|(it, png)| (Some(it), png))?,
            None => (None, pictures::poster(&poster.frame)?),
        };
        let program = plan.programs.iter().find(|program| Some(program.number) == plan.program);
        let is_one_of_many = plan.programs.len() > 1;
        let mut parts = subject.link.clone();
        parts.extend(subject.member.clone().map(|member| ("file", member)));
        parts.extend(plan.program.filter(|_| is_one_of_many).map(|number| ("program", number.to_string())));
        parts.extend(machine.map(|machine| ("machine", machine.name().into())));
        parts.extend(memory.map(|size| ("memory", size.to_string())));
        let query: Vec<String> =
            parts.iter().map(|(name, value)| format!("{name}={}", encode(value).replace("%2F", "/"))).collect();
        let Verdict { status, report } = play.verdict(&first, was_pressed);
        let row = Row {
            file: subject.file.clone(),
            member: subject.member.clone(),
            program: program.map(|program| program.name.clone()),
            number: plan.program,
            title: match program.filter(|program| is_one_of_many && !program.name.is_empty()) {
                Some(program) => format!("{}: {}", plan.title, program.name),
                None => plan.title,
            },
            machine: Some(plan.machine.name().into()),
            status,
            report,
            first_screen: Some(first),
            error: None,
            start: plan.steps.into_iter().chain(plan.notice).collect(),
            keys: was_pressed.then(|| KEY.into()),
            warnings: plan.warnings.into_iter().chain(warnings).collect(),
            picture: None,
            link: Some(format!("?{}", query.join("&"))),
            text,
            findings: Vec::new(),
            play,
            extra,
        };
        Ok((row, poster))
    }
}

/// Even a fault of our own must not stop the run.
fn isolated<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::bad_input("TSPlay failed on this file. Please report it.")))
}
