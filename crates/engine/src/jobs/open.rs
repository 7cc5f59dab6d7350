//! The jobs that make a game for [`Player::play`](crate::player::Player::play).

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsplay_formats::state::StoredState;
use tsplay_machine::{LowRam, Model, Rom, Roms};
use tsplay_media::error::{ErrorKind, Result};

use super::{CachedStart, Job, JobStep, Need};
use crate::assist::start::{Boots, Opened, Progress};
use crate::contents::Options;
use crate::emulator::Cause;
use crate::game::copy::{self, PackedGame};
use crate::game::{Game, Label, Opening, fingerprint};
use crate::readers::Readers;

/// What these jobs make.
#[derive(Serialize, Deserialize)]
pub struct NewGame {
    pub(crate) cause: Cause,
    pub(crate) game: PackedGame,
}

impl NewGame {
    /// What a job gives for a game.
    pub fn bytes(cause: Cause, game: &mut Game, roms: &Roms) -> Result<Vec<u8>> {
        Ok(copy::to_bytes(&Self { cause, game: game.pack(roms)? }))
    }
}

/// How a page asks for a file to be opened. Whatever is left out is worked out from the file itself.
#[derive(Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct OpenOrder {
    /// The file's name, or the zip's name, a slash and the member's.
    pub name: Option<String>,
    /// The file's address, the same for every way of linking to it. None for a file of the visitor's.
    pub address: Option<String>,
    /// One file of a zip.
    pub member: Option<String>,
    /// Whether the bytes are that member alone.
    pub unpacked: Option<bool>,
    /// A program's name, or its number counted from 1.
    pub program: Option<String>,
    /// The machine to use, and no other.
    pub machine: Option<Model>,
    /// 50 or 60. It is a float so that a large number gets a message of our own.
    pub hz: Option<f64>,
    /// A TS1000's RAM in kilobytes.
    pub memory: Option<f64>,
    /// What a TS1000 has from 8K to 16K.
    pub lowram: Option<LowRam>,
    /// What `readRom` has made of a replacement ROM.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array | undefined"))]
    pub rom: Option<ByteBuf>,
    /// Load from pulses at the speed of a cassette.
    pub real_tape: Option<bool>,
    /// False leaves the machine at its prompt.
    pub autostart: Option<bool>,
    /// A number for the ROM's frame counter.
    pub clock: Option<u16>,
    /// A cartridge to go beside the tape.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array | undefined"))]
    pub cartridge: Option<ByteBuf>,
    /// The value of a `#state=` link.
    pub state: Option<String>,
    /// The value of a `#replay=` link.
    pub replay: Option<String>,
    /// For a state that the page has kept: what it was filed under.
    pub saved: Option<SavedLabel>,
}

/// The part of a [`Label`] that a page keeps with a state.
#[derive(Clone, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedLabel {
    /// As in the label.
    pub title: String,
    /// As in the label.
    pub identity: String,
}

impl OpenOrder {
    /// What it asks of the engine.
    pub fn options(&self) -> Options {
        let is_in_zip = self.unpacked != Some(true) && self.saved.is_none();
        Options {
            name: self.name.clone().unwrap_or_default(),
            member: self.member.clone().filter(|_| is_in_zip),
            program: self.program.clone(),
            machine: self.machine,
            hz: self.hz.map(|hz| hz as u8),
            memory: self.memory.map(|kilobytes| kilobytes as u8),
            low_ram: self.lowram,
            rom: self.rom.as_ref().and_then(|rom| copy::from_bytes(rom).ok()),
            real_tape: self.real_tape == Some(true),
            manual: self.autostart == Some(false),
            cartridge: self.cartridge.as_ref().map(|bytes| bytes.to_vec()),
            moment: self.replay.as_ref().map(|value| format!("replay={value}")).or_else(|| self.state.clone()),
            clock: self.clock,
        }
    }
}

/// An opening, with the ROMs that it has been given.
pub struct StartSearch {
    opening: Opening,
    roms: Roms,
    boots: Boots,
    awaited: Option<Rom>,
}

impl StartSearch {
    /// Begins with these ROMs at hand.
    pub fn new(opening: Opening, roms: Roms, readers: Readers) -> Self {
        Self { opening, roms, boots: Boots::new(readers.boards), awaited: None }
    }

    /// Gives what is ready, or else how far it has come.
    pub fn step(&mut self) -> Result<Result<Box<Opened>, JobStep>> {
        Ok(match self.opening.step(&self.roms, &mut self.boots)? {
            Progress::Ready(opened) => Ok(opened),
            Progress::Working(words, done) => Err(JobStep::Working { words, fraction: f64::from(done) / 1000.0 }),
            Progress::NeedsRom(rom) => {
                self.awaited = Some(rom);
                Err(JobStep::Needs { what: Need::Rom, key: rom.file_name().into() })
            }
        })
    }

    /// The ROMs at hand.
    pub fn roms(&self) -> &Roms {
        &self.roms
    }

    /// Answers a step that needs a ROM.
    pub fn supply_rom(&mut self, bytes: &[u8]) {
        self.roms.add(bytes);
        self.awaited.take().into_iter().for_each(|rom| self.opening.do_without(rom));
    }
}

enum Stage {
    AskingForCachedStart,
    Searching,
    /// With the changes to its disk, once they have come.
    Opened(Box<Opened>, Label, Vec<u8>),
}

/// Opens a file, or with none, a machine at its prompt.
pub struct OpenJob {
    order: OpenOrder,
    readers: Readers,
    /// The file's address, or its fingerprint. A state's own file has neither.
    origin: Option<String>,
    cache_key: Option<String>,
    /// The file again, in case the program that was named is not on it.
    spare: Option<Vec<u8>>,
    warning: Option<String>,
    search: StartSearch,
    stage: Stage,
}

impl OpenJob {
    /// Begins on a file.
    pub fn new(bytes: Option<Vec<u8>>, order: OpenOrder, readers: Readers) -> Result<Self> {
        let (options, print) = (order.options(), bytes.as_deref().map(fingerprint));
        let is_plain = options.cartridge.is_none() && options.moment.is_none() && order.saved.is_none();
        let options_hash = tsplay_media::checksum::crc32(&copy::to_bytes(&Options { clock: None, ..options.clone() }));
        let cache_key = print.as_ref().filter(|_| is_plain).map(|print| format!("{print}-{options_hash}"));
        Ok(Self {
            origin: order.address.clone().or(print.filter(|_| !bytes.as_deref().is_some_and(StoredState::is_file))),
            stage: if cache_key.is_some() { Stage::AskingForCachedStart } else { Stage::Searching },
            spare: bytes.as_ref().filter(|_| order.program.is_some()).cloned(),
            search: StartSearch::new(Opening::new(bytes, options, readers)?, Roms::default(), readers),
            warning: None,
            order,
            readers,
            cache_key,
        })
    }

    fn label(&self, opened: &Opened) -> Label {
        let (order, source, mut plan) = (&self.order, &opened.contents.source, opened.contents.plan.clone());
        if order.unpacked == Some(true) {
            plan.member.clone_from(&order.member);
        }
        // A state's file belongs to the program inside it.
        let origin = self.origin.clone().or((!source.is_empty()).then(|| fingerprint(source)));
        let (restored, is_chosen) = (order.state.is_some() || order.replay.is_some(), order.program.is_some());
        let label = Label { restored, is_chosen, ..Label::of(&plan, origin.as_deref()) };
        match order.saved.clone() {
            Some(SavedLabel { title, identity }) => {
                Label { title, is_unnamed: false, identity, restored: true, ..label }
            }
            None => label,
        }
        .with_disk_key()
    }

    fn search(&mut self) -> Result<JobStep> {
        match self.search.step() {
            Ok(Err(step)) => return Ok(step),
            Ok(Ok(opened)) => {
                // Someone else's moment has the disk as they had it.
                let is_own = self.order.state.is_none() && self.order.replay.is_none();
                let (label, has_drive) = (self.label(&opened), opened.session.machine().disk().is_some());
                let key = label.disk_key.clone();
                self.stage = Stage::Opened(opened, label, Vec::new());
                if has_drive && is_own {
                    return Ok(JobStep::Needs { what: Need::DiskChanges, key });
                }
            }
            // A name that is not on the tape gives way to the tape's first program.
            Err(error) if error.kind == ErrorKind::NoSuchProgram && self.spare.is_some() => {
                let options = Options { program: None, ..self.order.options() };
                self.search.opening = Opening::new(self.spare.take(), options, self.readers)?;
                self.warning = Some(format!("{error} The tape was started from its beginning."));
                self.cache_key = None;
            }
            Err(error) => return Err(error),
        }
        Ok(JobStep::working(0.0))
    }

    fn finish(&mut self, opened: Opened, label: Label, disk_changes: &[u8]) -> Result<Game> {
        let mut game = self.search.opening.finish(opened, disk_changes)?;
        let plan = &mut game.origin.plan;
        plan.warnings.splice(..0, self.warning.take());
        if self.order.unpacked == Some(true) {
            plan.member.clone_from(&self.order.member);
        }
        game.origin.label = label;
        Ok(game)
    }
}

impl Job for OpenJob {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        match std::mem::replace(&mut self.stage, Stage::Searching) {
            Stage::AskingForCachedStart => {
                Ok(JobStep::Needs { what: Need::CachedStart, key: self.cache_key.clone().unwrap_or_default() })
            }
            Stage::Searching => self.search(),
            Stage::Opened(opened, label, disk_changes) => {
                outputs.push(NewGame::bytes(
                    Cause::Open,
                    &mut self.finish(*opened, label, &disk_changes)?,
                    &self.search.roms,
                )?);
                let found = self.cache_key.take().zip(self.search.opening.cached_start());
                let cached_start =
                    found.map(|(key, value)| CachedStart { key, value: ByteBuf::from(value.to_le_bytes()) });
                Ok(JobStep::Done { warnings: Vec::new(), cached_start })
            }
        }
    }

    fn supply(&mut self, bytes: Option<Vec<u8>>) {
        let bytes = bytes.unwrap_or_default();
        if let Stage::Opened(_, _, disk_changes) = &mut self.stage {
            *disk_changes = bytes;
        } else if self.search.awaited.is_some() {
            self.search.supply_rom(&bytes);
        } else if let Ok(cached) = bytes.try_into() {
            self.search.opening.use_cached_start(u32::from_le_bytes(cached));
        }
    }
}

/// Starts afresh a game that came from a saved state, whose start has yet to be found.
pub struct RestartJob {
    game: Game,
    roms: Roms,
    search: Option<StartSearch>,
    chance: [Option<u16>; 2],
}

impl RestartJob {
    /// Begins on the bytes of [`Game::pack_present`]. `clock` and `seed` are as for [`Game::restarted`].
    pub fn new(copy: &[u8], clock: Option<u16>, seed: Option<u16>, readers: Readers) -> Result<Self> {
        let (game, roms) = copy::from_bytes::<PackedGame>(copy)?.unpack(readers)?;
        let search =
            game.search_for_start(readers).transpose()?.map(|opening| StartSearch::new(opening, roms.clone(), readers));
        Ok(Self { game, roms, search, chance: [clock, seed] })
    }

    /// The game that it began on.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The ROMs at hand.
    pub fn roms(&self) -> &Roms {
        self.search.as_ref().map_or(&self.roms, |search| &search.roms)
    }

    /// Gives the fresh game, or else how far it has come.
    pub fn step_to_game(&mut self) -> Result<Result<Game, JobStep>> {
        let found = match self.search.as_mut().map(StartSearch::step).transpose()? {
            Some(Err(step)) => return Ok(Err(step)),
            Some(Ok(opened)) => Some(*opened),
            None => None,
        };
        let [clock, seed] = self.chance;
        self.game.restarted(found, clock, seed).map(Ok)
    }
}

impl Job for RestartJob {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        match self.step_to_game()? {
            Ok(mut game) => outputs.push(NewGame::bytes(Cause::Restart, &mut game, self.roms())?),
            Err(step) => return Ok(step),
        }
        Ok(JobStep::done())
    }

    fn supply(&mut self, bytes: Option<Vec<u8>>) {
        self.search.iter_mut().for_each(|search| search.supply_rom(bytes.as_deref().unwrap_or_default()));
    }
}
