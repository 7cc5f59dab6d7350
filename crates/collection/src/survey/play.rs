//! Playtests each program, and keeps the result so that an identical copy need not be played.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tsplay_engine::contents::{Contents, Kind};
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
    pub fn play(&self, emulator: &Emulator, contents: &Contents) -> Result<Option<Play>> {
        let plan = emulator.plan();
        if self.settings.effort == 0.0 || plan.kind == Kind::Screen {
            return Ok(None);
        }
        // A listing's title is its name on tape, which the program may see.
        let title = Some(&plan.title).filter(|_| plan.kind == Kind::Listing);
        let start = (plan.program, emulator.game.origin.opened.session.machine().config(), &plan.steps, title);
        let key = format!("\0play {} {start:?}", digest(&contents.source));
        let turn = self.turns.lock().unwrap_or_else(PoisonError::into_inner).entry(key.clone()).or_default().clone();
        let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);

        // A replay holds its file's name, so a result that has one serves only copies of that name.
        let keys = [format!("{key} {}", contents.name), key];
        if let Some(row) = keys.iter().find_map(|key| self.store.reusable(key, self.conditions)?.rows.pop()) {
            return Ok(Some(row.play));
        }
        let test = Playtest::new(&emulator.game.origin, emulator.roms(), READERS_WITH_CODECS, self.settings);
        let play = self.kept(test.run(|rom| self.host.roms.fetch(rom))?)?;
        let rows = vec![Row { play: play.clone(), ..Row::default() }];
        let record = Record { version: Some(String::new()), conditions: self.conditions.into(), rows };
        self.store.save(&keys[usize::from(play.faults.is_empty())], &record)?;
        Ok(Some(play))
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
