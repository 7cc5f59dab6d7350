//! Changing memory, variables and lines while a program runs.

use tsplay_machine::{Input, Machine};
use tsplay_media::error::{Error, Result};

use super::Debugging;
use crate::debug::editing::{self, Change};
use crate::debug::{Motion, Place, moving};

impl Debugging<'_> {
    /// Writes to memory.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.apply(Change { pokes: vec![Input::Poke(address, bytes.into())], moves_memory: false });
    }

    fn apply(&mut self, change: Change) {
        self.emulator.take_over();
        self.finish_catching_up();
        let (debugger, session, _) = self.parts();
        change.pokes.into_iter().for_each(|poke| session.apply(poke));
        debugger.leave_changed_future(session);
        debugger.note_change(session.machine());
        self.show_stop();
    }

    /// Goes back to the beginning of the statement that is running, or that ran last.
    fn go_to_boundary(&mut self) -> Result<Place> {
        self.finish_catching_up();
        let (debugger, session, _) = self.parts();
        if !debugger.record.is_at_boundary(session.machine()) {
            self.search_back(Some(Motion::Statement));
            if !self.finish_search() {
                return Err(Error::bad_input("No line has begun lately, so there is nowhere to carry on from."));
            }
        }
        self.place().ok_or_else(|| Error::bad_input("No line is running."))
    }

    /// Gives a variable or an element a value. If it must, it goes back to the beginning of the statement first.
    pub fn set_variable(&mut self, name: &str, value: &str) -> Result<()> {
        let mut change = editing::set_variable(self.machine(), name, value)?;
        if change.moves_memory || self.machine().wait().is_none() {
            self.go_to_boundary()?;
            change = editing::set_variable(self.machine(), name, value)?;
        }
        self.apply(change);
        Ok(())
    }

    /// Takes a line as the prompt would, and keeps everything else. The statement that was running begins again.
    pub fn enter_line(&mut self, text: &str) -> Result<()> {
        self.set_program(&|machine| editing::with_line(machine, text))
    }

    /// The same for a whole listing, which takes the program's place.
    pub fn replace_listing(&mut self, text: &str) -> Result<()> {
        self.set_program(&|machine| editing::whole(machine, text))
    }

    /// What to tell the visitor before [`Debugging::enter_line`], if that may break the program.
    pub fn warning_for_line(&self, text: &str) -> Result<Option<String>> {
        Ok(moving::warning(self.machine(), &editing::with_line(self.machine(), text)?))
    }

    /// The same before [`Debugging::replace_listing`].
    pub fn warning_for_listing(&self, text: &str) -> Result<Option<String>> {
        Ok(moving::warning(self.machine(), &editing::whole(self.machine(), text)?))
    }

    fn set_program(&mut self, new: &dyn Fn(&Machine) -> Result<Vec<u8>>) -> Result<()> {
        // A faulty edit must not move the machine.
        editing::set_program(self.machine(), Place { line: 0, statement: 1 }, &new(self.machine())?)?;
        let place = self.go_to_boundary()?;
        let length = self.machine().basic().program.len() as u16;
        self.apply(editing::set_program(self.machine(), place, &new(self.machine())?)?);
        self.emulator.note_edit(length);
        Ok(())
    }
}
