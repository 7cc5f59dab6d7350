//! Playtests each program, and keeps the result so that an identical copy need not be played.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tsplay_engine::contents::{Contents, Kind, Options};
use tsplay_formats::members::stem_and_extension;
use tsplay_host::Host;
use tsplay_media::error::Result;
use tsplay_tools::playtest::{self, Outcome, Playtest, Settings};
use tsplay_tools::{Emulator, READERS_WITH_CODECS};

use super::row::{Fault, Play, Row, word_for};
use super::store::{REPLAYS, Record, Store, digest};

pub struct Playtests<'a> {
    host: &'a Host,
    store: &'a Store,
    settings: Settings,
    /// See [`Record::conditions`].
    conditions: &'a str,
    /// A copy waits here while its twin is being played.
    turns: Mutex<HashMap<String, Arc<Mutex<()>>>>,
}

impl<'a> Playtests<'a> {
    pub fn new(host: &'a Host, store: &'a Store, settings: Settings, conditions: &'a str) -> Self {
        Self { host, store, settings, conditions, turns: Mutex::default() }
    }

    /// Plays the emulator's program from its start. At an effort of 0, or for a picture, nothing is played.
    pub fn play(&self, emulator: &Emulator, contents: &Contents, options: &Options) -> Result<Option<Play>> {
        if self.settings.effort == 0.0 || emulator.plan().kind == Kind::Screen {
            return Ok(None);
        }
        let renamed = self.under_its_own_name(emulator, contents, options);
        let (name, emulator) = renamed.as_ref().map_or((&contents.name, emulator), |(name, it)| (name, it));
        let key = format!("\0play {} {name} {}", digest(&contents.source), start_of(emulator));
        let turn = self.turns.lock().unwrap_or_else(PoisonError::into_inner).entry(key.clone()).or_default().clone();
        let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(row) = self.store.reusable(&key, self.conditions).and_then(|mut record| record.rows.pop()) {
            return Ok(Some(row.play));
        }
        let test = Playtest::new(&emulator.game.origin, emulator.roms(), READERS_WITH_CODECS, self.settings);
        let play = self.kept(test.run(|rom| self.host.roms.fetch(rom))?)?;
        let rows = vec![Row { play: play.clone(), ..Row::default() }];
        self.store.save(&key, &Record { version: Some(String::new()), conditions: self.conditions.into(), rows })?;
        Ok(Some(play))
    }

    /// A replay holds its file's name. So the file is named after the program, and the replay then serves every copy.
    /// None if that would start it differently, or if it is a listing, whose name goes on its tape.
    fn under_its_own_name(
        &self,
        emulator: &Emulator,
        contents: &Contents,
        options: &Options,
    ) -> Option<(String, Emulator)> {
        let plan = Some(emulator.plan()).filter(|plan| plan.kind != Kind::Listing)?;
        let own = plan.programs.iter().find(|it| Some(it.number) == plan.program && !it.name.is_empty());
        let name =
            format!("{}.{}", own.map_or("program", |it| &it.name), stem_and_extension(&contents.name).1.to_lowercase());
        let renamed = self.host.open(Some(contents.source.to_vec()), Options { name: name.clone(), ..options.clone() });
        renamed.ok().filter(|renamed| start_of(renamed) == start_of(emulator)).map(|renamed| (name, renamed))
    }

    fn kept(&self, outcome: Outcome) -> Result<Play> {
        let fault = |fault: playtest::Fault| {
            Ok(Fault {
                cause: word_for(fault.cause),
                report: fault.report.map(Into::into),
                message: fault.message,
                keys: fault.keys,
                seconds: fault.seconds,
                choice: fault.choice,
                replay: self.store.keep(REPLAYS, "tsreplay", &fault.replay)?,
                link: fault.link,
            })
        };
        Ok(Play {
            faults: outcome.faults.into_iter().map(fault).collect::<Result<_>>()?,
            noise: outcome.noise,
            statements: Some(outcome.statements),
            reached: Some(outcome.reached),
            unreached: outcome.unreached,
        })
    }
}

/// All that sets apart two starts of one file.
fn start_of(emulator: &Emulator) -> String {
    let (plan, machine) = (emulator.plan(), emulator.game.origin.opened.session.machine());
    format!("{:?}", (plan.program, machine.config(), machine.now(), plan.steps.last()))
}
