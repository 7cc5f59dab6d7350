//! What a front end can offer a visitor who would otherwise be stuck.

use std::sync::Arc;

use serde::Serialize;

use super::Game;
use crate::assist::Status;
use crate::contents::Kind;
use tsplay_media::tape::{Content, Tape, catalogue};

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
    /// Whether the program has failed, and the same play could be tried on another machine. The unseen trial catches
    /// that only in a program's first seconds.
    pub fn has_failed(&self) -> bool {
        let (session, machine, start) = (&self.session, self.machine(), self.origin.opened.session.machine());
        self.has_rival()
            && match session.status(false) {
                Status::Crashed => true,
                // A jump into the wrong ROM may land in NEW.
                Status::NoProgram => machine.observed().statements != start.observed().statements,
                Status::Error => machine.observed().report.is_some_and(|report| report.line != 0 && !report.is_break()),
                Status::Finished | Status::Waiting => machine.may_lack_memory(),
                _ => false,
            }
    }

    /// Whether there is another machine on which the same play could be tried.
    pub fn has_rival(&self) -> bool {
        let plan = &self.origin.plan;
        let is_as_it_came = matches!(plan.kind, Kind::Tape | Kind::Listing) && self.session.edited_from.is_none();
        let has_choice = (!plan.machine.is_ts1000() || plan.memory < 48) && !plan.cartridge && plan.rom.is_none();
        is_as_it_came && has_choice && !self.lacks_start() && self.machine().dos_error().is_none()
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
