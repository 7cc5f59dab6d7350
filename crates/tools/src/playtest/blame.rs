//! Works out whose fault a mishap is, by playing it again with other answers and on another machine.

use tsplay_basic::keyword::{CLEAR, IN, OUT, PEEK, POKE, USR};
use tsplay_engine::Readers;
use tsplay_engine::assist::Session;
use tsplay_engine::game::{self, Origin};
use tsplay_engine::jobs::{Job, JobStep};
use tsplay_machine::{Machine, Roms};
use tsplay_media::error::Result;

use super::clock::SECOND;
use super::mishap::{Kind, Mishap};
use super::noise::is_noise;
use super::outcome::Blame;
use super::search::Search;
use super::tree::{Id, ROOT};
use super::turn::Pause;
use crate::second_opinion::{Failure, SecondOpinion};

const OUT_OF_MEMORY: u8 = 4;
/// Reports J and O, which a 2068 gives for a device that it lacks.
const NO_DEVICE: [u8; 2] = [19, 24];
/// The work of a step of a second opinion.
const OPINION_COST: f64 = SECOND;

pub struct Verdict {
    /// The way to the mishap.
    pub id: Id,
    pub cause: Blame,
    /// Why that is the cause.
    pub reason: String,
    pub choice: Option<(String, String)>,
}

pub struct Judge<'a> {
    pub search: &'a mut Search,
    pub origin: &'a Origin,
    pub roms: &'a Roms,
    pub readers: Readers,
}

impl Judge<'_> {
    /// None if it is no fault after all.
    pub async fn verdict(&mut self, mishap: Mishap) -> Result<Option<Verdict>> {
        self.search.clean(mishap).await;
        self.search.game.shorten(mishap).await;
        let (kind, id) = (mishap.0, self.search.game.mishaps.way_to(mishap));
        let verdict = |cause, reason: &str| Ok(Some(Verdict { id, cause, reason: reason.into(), choice: None }));
        if let Some(reason) = self.search.blame_nonsense(id) {
            return if kind.is_doubtful() { Ok(None) } else { verdict(Blame::Answer, &reason) };
        }
        let failed = self.search.game.session(id).await;
        if let Some(reason) = self.missing_device(mishap, failed.machine()) {
            return verdict(Blame::Machine, &reason);
        }
        // An array that a wild answer has made too large may just fit in the other machine.
        let guess = if kind.is_doubtful() { None } else { self.search.blame_guess(id, mishap, failed.machine()).await };
        if guess.is_none()
            && let Some((choice, reason)) = self.second_opinion(kind, id, failed.clone()).await?
        {
            return Ok(Some(Verdict { id, cause: Blame::Machine, reason, choice: Some(choice) }));
        }
        let tree = &self.search.game.tree;
        let is_after_tap = matches!(tree[tree[id].parent].pause, Pause::Unhooked(_)) && tree[id].action.frames() == 0;
        // A key at which machine code resets at once is its way to quit.
        if kind.is_doubtful() || kind == Kind::Crash && is_after_tap && failed.machine().observed().just_restarted {
            return Ok(None);
        }
        match guess {
            Some(reason) => verdict(Blame::Answer, &reason),
            None => verdict(Blame::Program, ""),
        }
    }

    fn missing_device(&self, (kind, site): Mishap, machine: &Machine) -> Option<String> {
        let polled = machine.unanswered().filter(|&(_, at)| machine.now() - at < machine.config().milliseconds(1000));
        let wants_drive = machine.disk().is_none() && self.search.game.programs.statement(site).needs_drive;
        match (kind, polled) {
            (Kind::Hang, Some((port, _))) => {
                Some(format!("It is waiting for hardware on port {port}, which TSPlay does not have."))
            }
            (Kind::Report(number), _) if NO_DEVICE.contains(&number) && machine.dos_error().is_some() => {
                Some(String::new())
            }
            (Kind::Report(number), _) if NO_DEVICE.contains(&number) => {
                Some("It uses a device that is not connected.".into())
            }
            _ => wants_drive.then(|| "It uses a disk drive that is not connected.".into()),
        }
    }

    /// The choice of a machine on which the same play goes further, and a sentence that says so.
    async fn second_opinion(
        &mut self,
        kind: Kind,
        id: Id,
        failed: Session,
    ) -> Result<Option<((String, String), String)>> {
        let game = &self.search.game;
        let may_matter = match kind {
            Kind::Crash | Kind::Report(OUT_OF_MEMORY) => true,
            _ if self.origin.plan.machine.is_ts1000() => failed.machine().may_lack_memory(),
            // The two BASICs differ only in where things are, and in the last bits of a sum.
            _ => game.programs.has_used(&[USR, PEEK, POKE, IN, OUT, CLEAR]),
        };
        if !may_matter || !game::Game::new(self.origin.clone(), failed.clone()).has_rival() {
            return Ok(None);
        }
        let failure = Failure::of_play(self.origin, self.roms, failed, game.tree.inputs(ROOT, id));
        let mut opinion = SecondOpinion::new(failure, None, self.readers)?;
        loop {
            match opinion.step_to_opinion()? {
                Ok(opinion) => {
                    let better = opinion.filter(|it| !is_noise(it.game.machine(), it.game.machine().drawing()));
                    return Ok(better.map(|it| ((it.choice.0.into(), it.choice.1), it.advice)));
                }
                Err(need @ JobStep::Needs { .. }) => opinion.supply(game.clock.ask(need).await),
                Err(_) => game.clock.spend(OPINION_COST).await,
            }
        }
    }
}
