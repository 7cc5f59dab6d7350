//! Starts a file afresh, and puts the visitor's lines in the place of its own as they are about to run.
//!
//! So an edited program has the code, the variables and the loader that came with it, on any medium.

use tsplay_basic::lines;
use tsplay_engine::assist::Session;
use tsplay_engine::game::Game;
use tsplay_engine::jobs::{Job, JobStep, NewGame, RestartJob};
use tsplay_engine::{Cause, Readers};
use tsplay_machine::devices::Keys;
use tsplay_machine::video::Picture;
use tsplay_machine::{Input, Roms};
use tsplay_media::error::{Error, Result};

use super::original_length;
use crate::debug::{Place, editing};

const FRAMES_IN_A_STEP: u32 = 60;
/// Steps in which the program may be reached, and the same with those in which a tape is loading.
const MOST_STEPS: u32 = 60;
const MOST_STEPS_WITH_LOADS: u32 = 25 * 60;

/// What an [`EditedStart`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Made {
    /// A game to play.
    Game,
    /// The value of a `#state=` link to that game's first moment, as ASCII.
    Link,
}

/// The job that does so.
pub struct EditedStart {
    restart: RestartJob,
    lines: Vec<u8>,
    /// The program is known by this, when it is met.
    original_length: usize,
    chance: Vec<Input>,
    made: Made,
    /// Once the way to start the file is known: the fresh game, with a session from before its first statement.
    fresh: Option<Game>,
    steps: [u32; 2],
}

impl EditedStart {
    /// Begins on the bytes of [`Game::pack_present`]. With no `text`, the lines are those in that game's memory.
    pub fn new(copy: &[u8], text: Option<&str>, chance: Vec<Input>, made: Made, readers: Readers) -> Result<Self> {
        let restart = RestartJob::new(copy, None, None, readers)?;
        let machine = restart.game().machine();
        let lines = text.map_or_else(|| Ok(machine.basic().program.into()), |text| editing::whole(machine, text))?;
        let original_length = original_length(restart.game());
        Ok(Self { restart, lines, original_length, chance, made, fresh: None, steps: [0; 2] })
    }

    /// Runs for a step, or until a statement of the original is about to begin.
    fn run_to_original(&mut self, session: &mut Session) -> Option<Place> {
        let mut picture = Picture::default();
        let end = session.machine().now() + u64::from(FRAMES_IN_A_STEP) * session.machine().config().frame_length();
        while session.machine().now() < end {
            session.machine_mut().stop_at_next_statement(true);
            session.run_until(end, &mut picture);
            let is_at_statement = !session.machine_mut().stop_at_next_statement(false);
            let place = session.machine().beginning_statement().filter(|_| is_at_statement);
            if place.is_some() && session.machine().basic().program.len() == self.original_length {
                return place;
            }
        }
        self.steps = [self.steps[0] + u32::from(!session.is_loading()), self.steps[1] + 1];
        // A loader may be waiting at its title.
        if let Some(enter) = Keys::parse("ENTER").filter(|_| !session.is_loading() && !session.is_typing()) {
            [true, false].into_iter().for_each(|down| session.button(enter, down));
        }
        None
    }

    fn put_in(&self, session: &mut Session, mut place: Place) -> Result<()> {
        let view = session.machine().basic();
        // RUN starts at a line that has been added before the first, too.
        if lines(view.program, view.dialect).next().is_some_and(|(line, _)| place == Place { line, statement: 1 }) {
            place.line = 0;
        }
        let pokes = editing::set_program(session.machine(), place, &self.lines)?.pokes;
        session.forget_keys();
        pokes.into_iter().chain(self.chance.clone()).for_each(|input| session.apply(input));
        session.edited_from = Some(self.original_length as u16);
        Ok(())
    }

    /// The ROMs at hand.
    pub(crate) fn roms(&self) -> &Roms {
        self.restart.roms()
    }

    /// Gives the game, or else how far it has come.
    pub(crate) fn step_to_game(&mut self) -> Result<Result<Game, JobStep>> {
        let Some(mut game) = self.fresh.take() else {
            return Ok(Err(self.restart.step_to_game()?.map_or_else(
                |step| step,
                |mut game| {
                    let changes = game.machine().disk_changes().into();
                    game.session = game.origin.opened.session.clone();
                    // A link leaves out the files that the visitor has saved.
                    if game.machine().disk().is_some() && self.made == Made::Game {
                        game.session.apply(Input::DiskChanges(changes));
                    }
                    self.fresh = Some(game);
                    JobStep::working(0.0)
                },
            )));
        };
        let Some(place) = self.run_to_original(&mut game.session) else {
            if self.steps[0] > MOST_STEPS || self.steps[1] > MOST_STEPS_WITH_LOADS {
                return Err(Error::unsupported("A fresh start does not come to the lines that were changed."));
            }
            self.fresh = Some(game);
            return Ok(Err(JobStep::working(0.0)));
        };
        self.put_in(&mut game.session, place)?;
        Ok(Ok(Game::new(game.origin, game.session)))
    }
}

impl Job for EditedStart {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        let (mut game, roms) = match self.step_to_game()? {
            Ok(game) => (game, self.roms()),
            Err(step) => return Ok(step),
        };
        outputs.push(match self.made {
            Made::Game => NewGame::bytes(Cause::Restart, &mut game, roms)?,
            Made::Link => game.pack_moment(roms)?.into_bytes(),
        });
        Ok(JobStep::done())
    }

    fn supply(&mut self, bytes: Option<Vec<u8>>) {
        self.restart.supply(bytes);
    }
}
