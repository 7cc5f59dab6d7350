//! What the debugger can tell.

use tsplay_machine::Machine;
use tsplay_media::error::Result;

use super::Debugging;
use crate::debug::{
    CodeView, Drawn, LineTime, LineView, Names, Place, Row, Symbols, Traced, VariableView, code, program, views,
};

impl Debugging<'_> {
    /// The statement that is running, or is about to.
    pub fn place(&mut self) -> Option<Place> {
        let (debugger, session, _) = self.parts();
        debugger.record.current(session.machine()).map(|begun| begun.place)
    }

    /// The GO SUBs that have yet to return, the latest first.
    pub fn go_subs(&self) -> Vec<Place> {
        self.machine().go_subs()
    }

    /// The time that each line has taken. A line that has not run is left out.
    pub fn profile(&mut self) -> Vec<LineTime> {
        self.finish_catching_up();
        let (debugger, session, _) = self.parts();
        debugger.record.profile(session.machine())
    }

    /// A line without its number, as LIST would show it.
    pub fn line_text(&self, line: u16) -> String {
        program::statements_of(self.machine(), line).concat()
    }

    /// The statement that last changed a character cell.
    pub fn drawn(&mut self, row: usize, column: usize) -> Option<Drawn> {
        self.finish_catching_up();
        let (debugger, session, _) = self.parts();
        debugger.record.drawn(session.machine(), row, column)
    }

    /// Says what to trace from now on, and gives the lines traced since the last call.
    pub fn trace(&mut self, traced: Option<Traced>) -> String {
        let trace = &mut self.debugger().trace;
        trace.traced = traced;
        std::mem::take(&mut trace.text)
    }

    /// Names addresses from a symbol file of pasmo's or sjasmplus's. Gives how many it has.
    pub fn load_symbols(&mut self, file: &[u8]) -> Result<usize> {
        self.debugger().symbols = Symbols::parse(file)?;
        Ok(self.debugger().symbols.count())
    }

    pub(crate) fn with_names<T>(&mut self, work: impl FnOnce(&Machine, &Names) -> T) -> T {
        let (debugger, session, _) = self.parts();
        work(session.machine(), &Names::of(session.machine(), &debugger.symbols))
    }

    /// Reads a number or a name.
    pub fn address(&mut self, text: &str) -> Result<u16> {
        self.with_names(|_, names| names.value_of(text))
    }

    /// The instructions that begin from one address to another.
    pub fn disassemble(&mut self, from: u16, to: u16) -> Vec<Row> {
        self.with_names(|machine, names| code::rows(from, machine, names).take_while(|row| row.address <= to).collect())
    }

    /// The program, statement by statement.
    pub fn lines(&self) -> Vec<LineView> {
        views::lines(self.machine())
    }

    /// The variables, with the elements of the arrays that are named.
    pub fn variables(&self, unfolded: &[String]) -> Vec<VariableView> {
        views::variables(self.machine(), unfolded)
    }

    /// The processor, with the code from `start` or else around PC, and the memory from `memory_start`.
    pub fn code(&mut self, start: Option<u16>, memory_start: u16) -> CodeView {
        self.with_names(|machine, names| views::code(machine, names, start, memory_start))
    }
}
