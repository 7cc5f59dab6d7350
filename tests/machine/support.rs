//! Small programs and tapes, made on the spot.

use std::sync::Arc;

use tsplay::Model;
use tsplay_basic::{Dialect, compile};
use tsplay_formats::{self as formats, TapeFormat};
use tsplay_machine::video::Picture;
use tsplay_machine::{Config, Input, Machine};
use tsplay_media::cartridge::{Bank, CHUNK, Cartridge, Chunk, DockCartridge};
use tsplay_media::tape::{Block, Header, Tape};
use tsplay_media::time::Tstates;
use tsplay_tools::Emulator;

use crate::driver::{on, open, roms};

pub fn basic(model: Model, listing: &str) -> Emulator {
    open(listing.as_bytes(), on(model))
}

/// The two blocks of a 2068 program.
pub fn program(name: &str, listing: &str, autostart: Option<u16>) -> Vec<Block> {
    let compiled = compile(listing, Some(Dialect::Ts2068)).unwrap();
    let data = [&compiled.lines[..], &compiled.variables].concat();
    Block::file(&Header::program(name.as_bytes(), data.len() as u16, autostart, compiled.lines.len() as u16), &data)
        .into()
}

pub fn code(name: &str, address: u16, bytes: &[u8]) -> Vec<Block> {
    Block::file(&Header::code(name.as_bytes(), bytes.len() as u16, address), bytes).into()
}

pub fn tap(files: &[Vec<Block>]) -> Vec<u8> {
    formats::write(&Tape::new(files.concat()), TapeFormat::Tap).unwrap()
}

pub fn chunk(bank: Bank, index: u8, writable: bool, start: &[u8]) -> Chunk {
    let mut bytes = start.to_vec();
    bytes.resize(CHUNK, 0);
    Chunk { bank, index, writable, bytes }
}

/// A 2068 that runs `code` from address 0 in place of its ROM, with more chunks if wanted.
pub fn bare_2068(code: &[u8], more: Vec<Chunk>) -> Machine {
    let chunks = [vec![chunk(Bank::Home, 0, false, code)], more].concat();
    Machine::new(Config::new(Model::Ts2068), &roms(), Some(Arc::new(Cartridge::Dock(DockCartridge { chunks }))))
        .unwrap()
}

pub fn run_to(machine: &mut Machine, time: Tstates) -> Picture {
    let mut picture = Picture::default();
    while machine.now() < time {
        machine.run_until(time, &mut picture);
    }
    picture
}

pub fn poke(machine: &mut Machine, address: u16, bytes: &[u8]) {
    machine.apply(&Input::Poke(address, bytes.to_vec()));
}

/// Code from address 0 that takes exactly so many T-states, from 40 up, and leaves interrupts off.
pub fn delay(tstates: u32) -> Vec<u8> {
    // LD BC,n then n turns of DEC BC; LD A,B; OR C; JR NZ take 26n + 5. LD A,0 (7) and NOPs (4) make up the rest.
    let turns = (tstates - 5 - 21) / 26;
    let rest = tstates - 5 - 26 * turns;
    let sevens = (0..4).find(|sevens| (rest - 7 * sevens).is_multiple_of(4)).unwrap();
    let [low, high] = (turns as u16).to_le_bytes();
    let padding = [[0x3E, 0].repeat(sevens as usize), vec![0; (rest - 7 * sevens) as usize / 4]].concat();
    [&[0x01, low, high, 0x0B, 0x78, 0xB1, 0x20, 0xFB][..], &padding].concat()
}

pub fn dck(chunks: Vec<Chunk>) -> Vec<u8> {
    formats::write_cartridge(&Cartridge::Dock(DockCartridge { chunks }))
}
