//! The steps from a file's bytes to a machine that is ready to run.

use std::sync::Arc;

use super::boot::Boots;
use super::cached_start::CachedStart;
use super::search::Search;
use super::trial::Checkpoint;
use super::unpacker::Unpacker;
use crate::assist::{Assistant, Session};
use crate::contents::{Contents, Kind, Medium, Options};
use crate::readers::Readers;
use tsplay_machine::{Boards, Config, Input, Machine, Model, Rom, Roms};
use tsplay_media::cartridge::Cartridge;
use tsplay_media::error::{Error, Result};
use tsplay_media::snapshot::{self, Snapshot};

/// A program at the instant at which the visitor first sees it.
#[derive(Clone)]
pub struct Opened {
    /// What was opened. Its plan is complete.
    pub contents: Contents,
    /// The machine.
    pub session: Session,
    /// The block of the tape at which the program begins.
    pub first_block: usize,
    /// The cartridge that was put in beside it.
    pub side_cartridge: Option<Arc<Cartridge>>,
    /// Whether starting it was left to the visitor.
    pub manual: bool,
}

/// How far a [`Launcher`] has come.
pub enum Progress {
    /// Step again. What is going on is given in words, and in thousandths where that is known.
    Working(String, u32),
    /// Add this ROM, or call [`Launcher::do_without`], and step again.
    NeedsRom(Rom),
    /// Done.
    Ready(Box<Opened>),
}

impl Progress {
    /// `decoded` is as [`Unpacker::progress`] gives it.
    pub(crate) fn unpacking(decoded: Option<u32>) -> Self {
        Self::Working(
            if decoded.is_some() { "Listening to the recording" } else { "Unpacking" }.into(),
            decoded.unwrap_or(0),
        )
    }
}

enum Stage {
    Unpacking(Box<Unpacker>),
    Building(Box<Contents>),
    Searching(Box<Contents>, Box<Search>),
    Done,
}

impl Opened {
    /// No program, and a machine that is switched off.
    pub fn nothing(boards: Boards) -> Self {
        let session = Session::new(Machine::switched_off(boards), Assistant::default());
        Self { contents: Contents::nothing(""), session, first_block: 0, side_cartridge: None, manual: false }
    }
}

/// A file on its way to running.
pub struct Launcher {
    readers: Readers,
    options: Options,
    stage: Stage,
    side_cartridge: Option<Arc<Cartridge>>,
    unavailable: Vec<Rom>,
    checkpoints: Vec<Checkpoint>,
    /// One to follow; and once it is ready, the one for next time.
    pub(crate) cached_start: Option<CachedStart>,
}

/// Whether a model can be built.
enum Supply {
    Complete,
    Ask(Rom),
    Lacking(Rom),
}

impl Launcher {
    /// Opens a file, or with none, a machine at its prompt.
    pub fn new(readers: Readers, bytes: Option<Vec<u8>>, mut options: Options) -> Result<Self> {
        let side_cartridge = options.cartridge.take().map(|bytes| read_cartridge(readers, bytes)).transpose()?;
        let stage = match bytes {
            Some(bytes) => {
                let dialect = options.machine.map(Model::dialect);
                Stage::Unpacking(Box::new(Unpacker::new(readers, bytes, &options.name, options.member.take(), dialect)))
            }
            None => Stage::Building(Box::new(Contents::nothing(&options.name))),
        };
        Ok(Self {
            readers,
            options,
            stage,
            side_cartridge,
            unavailable: Vec::new(),
            checkpoints: Vec::new(),
            cached_start: None,
        })
    }

    /// Says that a ROM cannot be had.
    pub fn do_without(&mut self, rom: Rom) {
        self.unavailable.push(rom);
    }

    /// Once it is ready: moments of the program's future, if it is left alone, that are known from its trial.
    pub(crate) fn take_checkpoints(&mut self) -> Vec<Checkpoint> {
        std::mem::take(&mut self.checkpoints)
    }

    fn supply(&self, model: Model, roms: &Roms) -> Supply {
        let mut absent = model.roms().iter().copied().filter(|&rom| !roms.has(rom));
        match absent.clone().find(|rom| !self.unavailable.contains(rom)) {
            Some(rom) => Supply::Ask(rom),
            None => absent.next().map_or(Supply::Complete, Supply::Lacking),
        }
    }

    /// The Spectrum's ROM can stand in for the 2068's, as it did in many a real machine; but it starts no cartridge.
    fn stand_in(&self, model: Model, lacking: Rom, roms: &Roms, contents: &mut Contents) -> Result<Option<Rom>> {
        let has_cartridge =
            self.side_cartridge.is_some() || matches!(contents.medium, Medium::Cartridge(_) | Medium::Snapshot(_));
        match self.supply(Model::Spectrum, roms) {
            _ if model != Model::Ts2068 || has_cartridge || self.options.rom.is_some() => Err(lacking.missing()),
            Supply::Lacking(_) => Err(lacking.missing()),
            Supply::Ask(rom) => Ok(Some(rom)),
            Supply::Complete => {
                let consequence = "The Spectrum ROM stands in, so programs that need the 2068's own will not work.";
                contents.plan.warnings.push(format!("{} {consequence}", lacking.missing()));
                Ok(None)
            }
        }
    }

    /// Does a few milliseconds of work.
    pub fn step(&mut self, roms: &Roms, boots: &mut Boots) -> Result<Progress> {
        let roms = &roms.with(self.options.rom.as_ref());
        let (stage, progress) = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Unpacking(mut unpacker) => match (unpacker.step()?, unpacker.progress()) {
                (Some(contents), _) => (self.examine(Box::new(contents))?, starting()),
                (None, done) => (Stage::Unpacking(unpacker), Progress::unpacking(done)),
            },
            Stage::Building(contents) => self.build(contents, roms, boots)?,
            Stage::Searching(contents, search) => self.search(contents, search, roms, boots)?,
            Stage::Done => return Err(Error::bad_input("The file has already been opened.")),
        };
        self.stage = stage;
        Ok(progress)
    }

    fn examine(&mut self, mut contents: Box<Contents>) -> Result<Stage> {
        self.options.name.clone_from(&contents.name);
        let Some(tape) = contents.medium.tape().cloned() else { return Ok(Stage::Building(contents)) };
        let (medium, cartridge) = (&contents.medium, self.side_cartridge.clone());
        let mut search = Search::new(self.readers, medium, tape, cartridge, &self.options, &mut contents.plan)?;
        if let Some(cached_start) = self.cached_start.take() {
            search.follow(cached_start);
        }
        Ok(Stage::Searching(contents, Box::new(search)))
    }

    fn search(
        &mut self,
        mut contents: Box<Contents>,
        mut search: Box<Search>,
        roms: &Roms,
        boots: &mut Boots,
    ) -> Result<(Stage, Progress)> {
        let Some(model) = search.model() else {
            let first_block = search.first_block();
            // With a ROM missing, a better way may have been passed over.
            self.cached_start = search.cached_start.filter(|_| self.unavailable.iter().all(|&rom| roms.has(rom)));
            let (session, checkpoints) = search.finish(roms, boots, self.options.real_tape, &mut contents.plan)?;
            self.checkpoints = checkpoints;
            return Ok(self.ready(*contents, session, first_block, roms));
        };
        let progress = match self.supply(model, roms) {
            Supply::Complete => {
                search.step(roms, boots)?;
                search.session().filter(|session| session.is_loading()).map_or_else(starting, loading)
            }
            Supply::Ask(rom) => Progress::NeedsRom(rom),
            Supply::Lacking(_) if search.abandon_alternative(model) => starting(),
            Supply::Lacking(rom) => match self.stand_in(model, rom, roms, &mut contents)? {
                Some(rom) => Progress::NeedsRom(rom),
                None => {
                    search.substitute(model, Model::Spectrum);
                    starting()
                }
            },
        };
        Ok((Stage::Searching(contents, search), progress))
    }

    /// Everything but a tape or a disk starts in only one way.
    fn build(&self, mut contents: Box<Contents>, roms: &Roms, boots: &mut Boots) -> Result<(Stage, Progress)> {
        let usual = match &contents.medium {
            Medium::Snapshot(snapshot) => machine_of(snapshot),
            Medium::Cartridge(cartridge) => Config::new(model_for(cartridge)),
            Medium::Nothing => Config::new(self.side_cartridge.as_deref().map_or(Model::Ts2068, model_for)),
            _ => Config::new(Model::Ts2068),
        };
        let mut config = self
            .options
            .overriding(self.options.machine.filter(|&model| model != usual.model).map_or(usual, Config::new));
        let wanted = match self.supply(config.model, roms) {
            Supply::Complete => None,
            Supply::Ask(rom) => Some(rom),
            Supply::Lacking(rom) => {
                let model = std::mem::replace(&mut config.model, Model::Spectrum);
                self.stand_in(model, rom, roms, &mut contents)?
            }
        };
        if let Some(rom) = wanted {
            return Ok((Stage::Building(contents), Progress::NeedsRom(rom)));
        }

        let mut session = match &contents.medium {
            Medium::Snapshot(snapshot) => Session::new(
                (self.readers.extras()?.machine_of_snapshot)(config, roms, snapshot)?,
                Assistant::default(),
            ),
            Medium::Screen(screen) => {
                let mut machine = Machine::on(self.readers.boards, config, roms, None)?;
                (self.readers.extras()?.show_screen)(&mut machine, screen)?;
                contents.plan.notice = Some("This is a picture, and no program.".into());
                Session::new(machine, Assistant::default())
            }
            medium => {
                let own = if let Medium::Cartridge(cartridge) = medium { Some(cartridge) } else { None };
                let (session, step) = boots.boot(config, roms, own.or(self.side_cartridge.as_ref()), false)?;
                contents.plan.steps.extend(step);
                session
            }
        };
        contents.plan.steps.push(format!("Switched on the {}.", config.model.title()));
        session.apply(Input::FastLoad(!self.options.real_tape));
        Ok(self.ready(*contents, session, 0, roms))
    }

    fn ready(
        &self,
        mut contents: Contents,
        mut session: Session,
        first_block: usize,
        roms: &Roms,
    ) -> (Stage, Progress) {
        let plan = &mut contents.plan;
        plan.kind = contents.medium.kind();
        plan.set_machine(session.machine());
        plan.cartridge = self.side_cartridge.is_some() || plan.kind == Kind::Cartridge;
        plan.missing_roms =
            self.unavailable.iter().filter(|&&rom| !roms.has(rom)).map(|rom| rom.file_name().into()).collect();
        if self.options.manual {
            (plan.notice, plan.code_address) = (None, None);
        }
        plan.steps.extend(plan.rom.as_ref().map(|name| ["The ROM is \"", name, "\"."].concat()));
        session.drain_log();
        session.own_tape = contents.medium.tape().map(|tape| (tape.clone(), first_block));
        let (side_cartridge, manual) = (self.side_cartridge.clone(), self.options.manual);
        (Stage::Done, Progress::Ready(Box::new(Opened { contents, session, first_block, side_cartridge, manual })))
    }
}

fn starting() -> Progress {
    Progress::Working("Starting".into(), 0)
}

fn loading(session: &Session) -> Progress {
    let deck = session.machine().deck();
    let (blocks, (block, thousandths)) = (deck.tape().map_or(1, |tape| tape.blocks().len().max(1)), deck.position());
    Progress::Working(session.activity(false).words, ((block * 1000 + thousandths as usize) / blocks) as u32)
}

pub(crate) fn read_cartridge(readers: Readers, bytes: Vec<u8>) -> Result<Arc<Cartridge>> {
    // It was given as a cartridge, so a bare ROM that is nothing else needs no mark to be a TS1510's.
    let as_named = |name| Unpacker::new(readers, bytes.clone(), name, None, None).finish();
    match as_named("cartridge.dck").or_else(|error| as_named("TS1510").map_err(|_| error))?.medium {
        Medium::Cartridge(cartridge) => Ok(cartridge),
        _ => Err(Error::bad_input("The file given as a cartridge is not one.")),
    }
}

/// A TS1510 cartridge fits the TS1000 too, but only the TS1500 starts it.
fn model_for(cartridge: &Cartridge) -> Model {
    match cartridge {
        Cartridge::Dock(_) => Model::Ts2068,
        Cartridge::Ts1510(_) => Model::Ts1500,
    }
}

fn machine_of(snapshot: &Snapshot) -> Config {
    let spectrum_rom = snapshot
        .rom
        .as_ref()
        .and_then(|rom| rom.get(..0x4000))
        .is_some_and(|rom| Roms::default().add(rom) == [Rom::Spectrum]);
    let timex = matches!(snapshot.model, snapshot::Model::Ts2068 | snapshot::Model::Tc2068);
    let model = if timex && !spectrum_rom { Model::Ts2068 } else { Model::Spectrum };
    Config { hz: if snapshot.model == snapshot::Model::Ts2068 { 60 } else { 50 }, ..Config::new(model) }
}
