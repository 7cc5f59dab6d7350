//! What a front end can offer a visitor who would otherwise be stuck.

use std::sync::Arc;

use serde::Serialize;

use super::Game;
use crate::assist::Status;
use crate::contents::Kind;
use tsplay_basic::{self as basic, Dialect};
use tsplay_machine::Model;
use tsplay_media::tape::{Content, Tape, catalogue};

/// The reports that the visitor causes: BREAK, STOP in INPUT, and BREAK into program.
const INTERRUPTIONS: [&str; 3] = ["D", "H", "L"];
/// PEEK, USR and POKE, through which alone BASIC can depend on a ROM's addresses.
const ADDRESS_KEYWORDS: [u8; 3] = [0xBE, 0xC0, 0xF4];

/// One entry of a menu that is stored on the tape, as a TZX select block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TapeChoice {
    /// What the tape calls it.
    pub label: String,
    /// The block to wind to, counted from 0.
    pub block: u32,
    /// The number of the program that begins there, if one does. It is then better opened than wound to.
    pub program: Option<usize>,
}

impl Game {
    /// The same computer with its other ROM, if the program has failed in a way that the wrong ROM would explain.
    /// The unseen trial catches that only in a program's first seconds.
    pub fn other_rom_to_try(&self) -> Option<Model> {
        let (session, plan) = (&self.session, &self.origin.opened.contents.plan);
        let other = plan.machine.with_other_rom().filter(|_| matches!(plan.kind, Kind::Tape | Kind::Listing))?;
        let is_explained = match (session.status(false), session.report()) {
            (Status::Crashed, _) => true,
            (Status::Error, Some(report)) if report.line != 0 && !INTERRUPTIONS.contains(&&*report.code) => {
                uses_addresses(self.machine().basic().program)
            }
            _ => false,
        };
        Some(other).filter(|_| is_explained && !plan.cartridge && self.machine().dos_error().is_none())
    }

    /// The menu that the tape has last played past, or else its first. Left alone, the deck goes straight on.
    pub fn tape_choices(&self) -> Vec<TapeChoice> {
        let deck = self.machine().deck();
        let Some(tape) = deck.tape() else { return Vec::new() };
        let mut menu: &[(u32, String)] = &[];
        for (index, block) in tape.blocks().iter().enumerate() {
            match block.content() {
                Content::Select(choices) if menu.is_empty() || index <= deck.position().0 + 1 => menu = choices,
                _ => {}
            }
        }
        if menu.is_empty() { Vec::new() } else { self.choices_in(menu, tape) }
    }

    fn choices_in(&self, menu: &[(u32, String)], tape: &Arc<Tape>) -> Vec<TapeChoice> {
        let is_own_tape = self.origin.opened.contents.medium.tape().is_some_and(|own| Arc::ptr_eq(own, tape));
        let files = catalogue(tape);
        let choice = |(block, label): &(u32, String)| {
            let (before, after) = files.split_at(files.partition_point(|file| file.block < *block as usize));
            let starts_program = is_own_tape && after.first().is_some_and(|file| file.kind.is_program());
            let program = starts_program.then(|| 1 + before.iter().filter(|file| file.kind.is_program()).count());
            TapeChoice { label: label.clone(), block: *block, program }
        };
        menu.iter().map(choice).collect()
    }
}

fn uses_addresses(program: &[u8]) -> bool {
    const NUMBER: u8 = 0x0E;
    basic::lines(program, Dialect::Ts2068).any(|(_, line)| {
        let mut codes = line.iter();
        while let Some(code) = codes.next() {
            match code {
                // The five bytes of a number can be anything.
                &NUMBER => drop(codes.nth(4)),
                code if ADDRESS_KEYWORDS.contains(code) => return true,
                _ => {}
            }
        }
        false
    })
}
