//! The boards that a machine can be built on.

use std::sync::Arc;

use crate::board::Board;
use crate::ts1000::Ts1000Board;
use crate::ts2068::Ts2068Board;
use crate::{Config, Model, Roms};
use tsplay_media::cartridge::Cartridge;
use tsplay_media::error::{Error, Result};

type Make = fn(Config, &Roms, Option<&Cartridge>) -> Result<Box<dyn Board>>;

/// One board or both. A program holds the code of only those that it names, and a model on any other gives
/// [`ErrorKind::NoReader`](tsplay_media::error::ErrorKind::NoReader).
#[derive(Clone, Copy)]
pub struct Boards {
    ts2068: Option<Make>,
    ts1000: Option<Make>,
    /// One with no ROM.
    pub(crate) blank: fn() -> (Config, Box<dyn Board>),
}

impl Boards {
    /// For every model.
    pub const ALL: Self = Self { ts1000: Some(ts1000), ..Self::TS2068 };
    /// For the 2068, with either ROM.
    pub const TS2068: Self = Self { ts2068: Some(ts2068), ts1000: None, blank: blank_ts2068 };
    /// For the TS1000 and the TS1500.
    pub const TS1000: Self = Self { ts2068: None, ts1000: Some(ts1000), blank: blank_ts1000 };

    pub(crate) fn make(self, config: Config, roms: &Roms, cartridge: Option<&Cartridge>) -> Result<Box<dyn Board>> {
        let make = if config.model.is_ts1000() { self.ts1000 } else { self.ts2068 };
        make.ok_or_else(Error::no_reader)?(config, roms, cartridge)
    }
}

impl Default for Boards {
    fn default() -> Self {
        Self::ALL
    }
}

fn misfit(kind: &str, config: Config) -> Error {
    Error::unsupported(format!("A {kind} cartridge does not fit the {}.", config.model.title()))
}

fn ts2068(config: Config, roms: &Roms, cartridge: Option<&Cartridge>) -> Result<Box<dyn Board>> {
    let rom = roms.get(config.model.roms()[0])?;
    if let Some(Cartridge::Ts1510(_)) = cartridge {
        return Err(misfit("TS1510", config));
    }
    let exrom = config.model.roms().get(1).map_or(Ok(&[][..]), |&exrom| roms.get(exrom))?;
    let mut board = Ts2068Board::new(config, rom, exrom, cartridge.and_then(Cartridge::dock));
    if roms.replacement().is_some() {
        board.trust_only_whole_basic();
    }
    Ok(board)
}

fn ts1000(config: Config, roms: &Roms, cartridge: Option<&Cartridge>) -> Result<Box<dyn Board>> {
    let mut board = Ts1000Board::new(config, roms.get(config.model.roms()[0])?);
    match cartridge {
        Some(Cartridge::Dock(_)) => return Err(misfit("2068", config)),
        Some(Cartridge::Ts1510(rom)) => board.insert_cartridge(Arc::new(rom.clone())),
        None => {}
    }
    Ok(board)
}

fn blank_ts2068() -> (Config, Box<dyn Board>) {
    let config = Config::new(Model::Ts2068);
    (config, Ts2068Board::new(config, &[], &[], None))
}

fn blank_ts1000() -> (Config, Box<dyn Board>) {
    let config = Config::new(Model::Ts1000);
    (config, Ts1000Board::new(config, &vec![0; 0x2000]))
}
