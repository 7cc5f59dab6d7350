//! Whether a program that has failed would get further on another machine or with a cartridge, given the same keys.

mod lockstep;

use std::sync::Arc;

use tsplay_engine::assist::Session;
use tsplay_engine::assist::start::{Opened, explain_change};
use tsplay_engine::contents::Options;
use tsplay_engine::game::copy::{self, Moments, PackedMoments};
use tsplay_engine::game::{Game, Opening, Origin};
use tsplay_engine::jobs::{Job, JobStep, Need, NewGame, StartSearch};
use tsplay_engine::{Cause, Readers};
use tsplay_machine::{Config, Input, Model, Rom, Roms};
use tsplay_media::error::{Error, ErrorKind, Result};
use tsplay_media::time::Tstates;

use crate::Emulator;
use lockstep::Lockstep;

/// Play that has gone on for longer than this, in seconds, would take too long to go through twice.
const LONGEST_PLAY: u64 = 2 * 60 * 60;

/// A failure, and all that led to it.
#[derive(Clone)]
pub struct Failure {
    origin: Origin,
    roms: Roms,
    failed: Session,
    inputs: Vec<(Tstates, Input)>,
}

impl Failure {
    /// None unless [`Game::has_failed`], and every input since the start is still known.
    pub fn of(emulator: &mut Emulator) -> Option<Self> {
        let (roms, game) = (emulator.roms().clone(), &mut emulator.game);
        game.take_log();
        let start = &game.origin.opened.session;
        let is_short = game.machine().now().saturating_sub(start.machine().now()) < LONGEST_PLAY * game.second();
        let inputs = game.session.inputs_since(start, &game.log).filter(|_| game.has_failed() && is_short)?.to_vec();
        Some(Self { origin: game.origin.clone(), roms, failed: game.session.clone(), inputs })
    }

    /// The same for play that no emulator has seen. `inputs` are all those since the start.
    pub(crate) fn of_play(origin: &Origin, roms: &Roms, failed: Session, inputs: Vec<(Tstates, Input)>) -> Self {
        Self { origin: origin.clone(), roms: roms.clone(), failed, inputs }
    }

    /// For another thread.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let Origin { opened, plan, label, .. } = &self.origin;
        Ok(copy::to_bytes(&(PackedMoments::new(&self.roms, opened, &[&self.failed], &self.inputs)?, plan, label)))
    }

    /// Undoes that.
    pub fn from_bytes(bytes: &[u8], readers: Readers) -> Result<Self> {
        let (moments, plan, label): (PackedMoments, _, _) = copy::from_bytes(bytes)?;
        let Moments { roms, opened, mut sessions, log } = moments.unpack(readers)?;
        let failed = sessions.pop().ok_or_else(|| Error::bad_input("The copy has no game."))?;
        Ok(Self { origin: Origin::new(opened, plan, label), roms, failed, inputs: log })
    }
}

/// The machine on which the program gets further.
pub struct Opinion {
    /// The same play on that machine, at the moment at which it has got past the failure.
    pub game: Game,
    /// What a link or an option must say to choose it, such as `machine` and `spectrum`.
    pub choice: (&'static str, String),
    /// Says that it gets further there.
    pub advice: String,
}

enum Stage {
    Starting(Box<StartSearch>),
    Following(Box<Opened>, Box<Lockstep>),
}

/// The experiment, in steps.
pub struct SecondOpinion {
    failure: Failure,
    stage: Stage,
}

impl SecondOpinion {
    /// With a cartridge, that is tried in the place of another machine.
    pub fn new(failure: Failure, cartridge: Option<Vec<u8>>, readers: Readers) -> Result<Self> {
        let Opened { contents, session, manual, .. } = &*failure.origin.opened;
        let Config { model, hz, low_ram, .. } = session.machine().config();
        let same = Options {
            program: contents.plan.program.map(|number| number.to_string()),
            real_tape: !session.machine().fast_load(),
            manual: *manual,
            ..Options::named(&contents.name)
        };
        let options = match cartridge {
            Some(_) => Options { cartridge, machine: Some(Model::Ts2068), ..same },
            None => Options {
                machine: model.with_other_rom().or(Some(model)),
                hz: Some(if model == Model::Spectrum { 60 } else { hz }),
                memory: Some(48),
                low_ram: Some(low_ram).filter(|_| model.is_ts1000()),
                ..same
            },
        };
        let opening = Opening::new(Some(contents.source.to_vec()), options, readers)?;
        Ok(Self { stage: Stage::Starting(Box::new(StartSearch::new(opening, failure.roms.clone(), readers))), failure })
    }

    /// Does every step, calling `fetch_rom` for each ROM that is lacking.
    pub fn run(mut self, mut fetch_rom: impl FnMut(Rom) -> Option<Vec<u8>>) -> Result<Option<Opinion>> {
        loop {
            match self.step_to_opinion()? {
                Ok(opinion) => return Ok(opinion),
                Err(JobStep::Needs { what: Need::Rom, key }) => {
                    self.supply(Rom::ALL.into_iter().find(|rom| rom.file_name() == key).and_then(&mut fetch_rom))
                }
                Err(_) => {}
            }
        }
    }

    /// Gives the result, or else how far it has come.
    pub(crate) fn step_to_opinion(&mut self) -> Result<Result<Option<Opinion>, JobStep>> {
        match &mut self.stage {
            Stage::Starting(search) => match search.step() {
                Ok(Ok(other)) => {
                    let (Failure { origin, failed, inputs, .. }, roms) = (&self.failure, search.roms().clone());
                    // With a ROM missing, the one that has failed stands in for it.
                    if other.side_cartridge.is_none() && other.session.machine().config() == failed.machine().config() {
                        return Ok(Ok(None));
                    }
                    let lockstep = Lockstep::new(&origin.opened.session, inputs, failed, &other.session);
                    (self.stage, self.failure.roms) = (Stage::Following(other, Box::new(lockstep)), roms);
                }
                Ok(Err(step)) => return Ok(Err(step)),
                // The other machine cannot even open it, as when a listing has keywords that its BASIC lacks.
                Err(error) if error.kind != ErrorKind::NoReader => return Ok(Ok(None)),
                Err(error) => return Err(error),
            },
            Stage::Following(other, lockstep) => {
                if let Some(further) = lockstep.step() {
                    return Ok(Ok(further.map(|session| opinion(&self.failure, (**other).clone(), session))));
                }
            }
        }
        Ok(Err(JobStep::working(0.0)))
    }
}

fn opinion(failure: &Failure, mut other: Opened, session: Session) -> Opinion {
    let (config, was) = (session.machine().config(), failure.failed.machine().config());
    let (choice, there) = match config.model {
        // Only the caller knows where the cartridge is from.
        _ if other.side_cartridge.is_some() => (("cart", String::new()), "the zip's cartridge".into()),
        Model::Spectrum => (("machine", config.model.name().into()), "the Spectrum ROM".into()),
        Model::Ts2068 => (("machine", config.model.name().into()), "the 2068's ROM".into()),
        _ => (("memory", config.memory.to_string()), format!("{}K of memory", config.memory)),
    };
    // What the zip held and what was wrong with the file are known only to the first reading.
    let (first, plan) = (&failure.origin.plan, &mut other.contents.plan);
    (plan.title, plan.member, plan.members) = (first.title.clone(), first.member.clone(), first.members.clone());
    (plan.others, plan.notes, plan.warnings) = (first.others.clone(), first.notes.clone(), first.warnings.clone());
    let change = match plan.cartridge {
        true => format!("It failed in play, so {there} is in the slot."),
        false => explain_change(was, "failed in play", config),
    };
    plan.steps.insert(0, plan.change.insert(change).clone());
    let plan = plan.clone();
    Opinion {
        game: Game::new(Origin::new(Arc::new(other), plan, failure.origin.label.clone()), session),
        choice,
        advice: format!("Given the same keys, the program gets further with {there}."),
    }
}

/// If another machine does better, the outputs are the part of a link that chooses it, the advice, and the game.
impl Job for SecondOpinion {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        match self.step_to_opinion()? {
            Ok(Some(Opinion { mut game, choice: (name, value), advice })) => {
                let game = NewGame::bytes(Cause::Open, &mut game, &self.failure.roms)?;
                outputs.extend([format!("{name}={value}").into(), advice.into(), game]);
            }
            Ok(None) => {}
            Err(step) => return Ok(step),
        }
        Ok(JobStep::done())
    }

    fn supply(&mut self, bytes: Option<Vec<u8>>) {
        if let Stage::Starting(search) = &mut self.stage {
            search.supply_rom(&bytes.unwrap_or_default());
        }
    }
}
