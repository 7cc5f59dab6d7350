//! Works an `Emulator` as a person at the machine would.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::sync::OnceLock;

use tsplay::{Model, Options, Rom};
use tsplay_engine::controls::Controls;
use tsplay_engine::jobs::{Job, JobStep, Need, TapeJob};
use tsplay_machine::Roms;
use tsplay_tools::{Emulator, READERS};

use crate::common::{read_rom, read_shared};

/// Every ROM.
pub fn roms() -> Roms {
    static ROMS: OnceLock<Roms> = OnceLock::new();
    let read = || {
        let mut roms = Roms::default();
        for rom in Rom::ALL {
            assert_eq!(roms.add(&read_rom(rom.file_name())), [rom]);
        }
        roms
    };
    ROMS.get_or_init(read).clone()
}

/// A byte of the 2068's ROM that nothing uses.
pub const MARK: usize = 15610;

/// Timex's HOME ROM, with a version number there.
pub fn marked_rom(version: u8) -> Vec<u8> {
    let mut home = read_rom("ts2068-0.rom");
    home[MARK] = version;
    home
}

pub fn on(model: Model) -> Options {
    Options { machine: Some(model), ..Options::default() }
}

pub fn open(bytes: &[u8], options: Options) -> Emulator {
    let mut emulator = Emulator::new(roms());
    emulator.open(Some(bytes.to_vec()), options, |_| None).unwrap();
    emulator
}

/// A file of the corpus, started with no options.
pub fn open_corpus(path: &str) -> Emulator {
    open(&read_shared(&format!("corpus/{path}")), Options::named(path))
}

pub fn prompt(model: Model) -> Emulator {
    let mut emulator = Emulator::new(roms());
    emulator.open(None, on(model), |_| None).unwrap();
    emulator
}

/// Runs a job to its end, with every ROM and nothing stored. Gives its outputs.
pub fn finish(mut job: impl Job) -> tsplay::Result<Vec<Vec<u8>>> {
    let mut outputs = Vec::new();
    loop {
        match job.step(&mut outputs)? {
            JobStep::Working { .. } => {}
            JobStep::Needs { what, key } => job.supply((what == Need::Rom).then(|| read_rom(&key))),
            JobStep::Done { .. } => return Ok(outputs),
        }
    }
}

pub trait AtTheKeyboard {
    /// Types as `--keys` does, then lets so many seconds pass.
    fn enter(&mut self, keys: &str, seconds: f64);
    fn text(&self) -> String;
    fn controls(&self) -> Controls;
    /// Changes the tape.
    fn insert(&mut self, file: Vec<u8>);
    #[track_caller]
    fn assert_shows(&self, wanted: &str) {
        assert!(self.text().contains(wanted), "no {wanted:?} in:\n{}", self.text());
    }
}

impl AtTheKeyboard for Emulator {
    fn controls(&self) -> Controls {
        Controls::of(self.machine())
    }

    fn insert(&mut self, file: Vec<u8>) {
        self.insert_tape(&finish(TapeJob::new(file, "", READERS)).unwrap()[0]).unwrap();
    }

    fn enter(&mut self, keys: &str, seconds: f64) {
        assert_eq!(self.type_keys(keys).unwrap(), [""; 0]);
        self.run_seconds(seconds);
    }

    fn text(&self) -> String {
        self.screen_text().join("\n")
    }
}
