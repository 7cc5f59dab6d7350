//! Does the work of a disk's DOS, at the moment when BASIC begins a statement.
//!
//! The ROM still evaluates each argument and prints each character. It is called with the start of a statement as its
//! return address, so the same hook carries on from there. Everything that is in hand meanwhile is part of the state.

mod arguments;
mod captures;
mod commands;
mod files;
mod request;
mod syntax;

use super::interface::{CALL_DOS, DiskInterface, PAGE_IN, PAGE_OUT};
use crate::ts2068::Ts2068Board;
use crate::ts2068::firmware::area;
use crate::ts2068::system_variables::*;
use crate::z80::{Cpu, Pair, Reg};
use tsplay_basic::statements::{ENTER, significant};
use tsplay_media::disk::{DiskFile, Dos};
use tsplay_media::edition::Edition;
use tsplay_media::saved::{Argument, Awaited, DosError};

/// The routines of a BASIC ROM that the DOS calls.
#[derive(Clone, Copy)]
struct Routines {
    is_spectrum: bool,
    begin_statement: u16,
    /// Checks for BREAK, and goes on to the next statement or to a line that has been jumped to.
    end_statement: u16,
    clear_workspace: u16,
    evaluate: u16,
    open_stream: u16,
    /// What HL' must hold while BASIC runs.
    calculator_return: u16,
}

const TS2068: Routines = Routines {
    is_spectrum: false,
    begin_statement: 0x1A45,
    end_statement: 0x1AB9,
    clear_workspace: 0x134E,
    evaluate: 0x2854,
    open_stream: 0x1230,
    calculator_return: 0x2B16,
};
const SPECTRUM: Routines = Routines {
    is_spectrum: true,
    begin_statement: 0x1B29,
    end_statement: 0x1B76,
    clear_workspace: 0x16BF,
    evaluate: 0x24FB,
    open_stream: 0x1601,
    calculator_return: 0x2758,
};
const PRINT_CHARACTER: u16 = 0x0010;
/// Takes the report's number, less one, in L.
const RAISE_REPORT: u16 = 0x0055;
/// Far longer than any command.
const LONGEST_STATEMENT: u16 = 1024;
const SCREEN_STREAM: u8 = 2;

const ATTR: u8 = 0xAB;
const LPRINT: u8 = 0xE0;
const NEW: u8 = 0xE6;

// In the place of a keyword, as the verb of a command.
const ONLY_CHECKING: u8 = 0;
const FROM_DECK: u8 = 1;
const LARKEN_PREFIX: u8 = 2;

/// Why a command was not carried out.
enum Refusal {
    /// An error that the real DOS would give too, and that ON ERR may catch: its report, and a sentence.
    Error(u8, String),
    /// TSPlay cannot do what the words name.
    Unserved(String),
    /// A capture needs the other ROM. The number is its program's.
    OtherRom(String, u32),
}

type Done = Result<(), Refusal>;

impl From<area::NoRoom> for Refusal {
    fn from(_: area::NoRoom) -> Self {
        Self::Error(4, "The file does not fit in memory.".into())
    }
}

/// The board, its drive and the CPU, for one turn of the DOS.
struct Turn<'a> {
    board: &'a mut Ts2068Board,
    drive: &'a mut DiskInterface,
    cpu: &'a mut Cpu,
    rom: Routines,
}

/// Call at a statement, or at one of a DOS's own addresses. True if the DOS was in the middle of a statement.
pub(super) fn serve(board: &mut Ts2068Board, cpu: &mut Cpu) -> bool {
    let Some(mut drive) = board.peripherals.expansions.get::<DiskInterface>().cloned() else { return false };
    let is_spectrum = cpu.pc == SPECTRUM.begin_statement;
    let (rom, was_paged_in) = (if is_spectrum { SPECTRUM } else { TS2068 }, drive.state.is_paged_in);
    // After an error in an argument, the ROM has thrown the DOS's return address away.
    let is_continuing = !matches!(drive.state.awaited, Awaited::Nothing) && board.word(cpu.sp) == rom.end_statement;
    let mut turn = Turn { board, drive: &mut drive, cpu, rom };
    let done = match turn.cpu.pc {
        address if address != rom.begin_statement => turn.called_at(address),
        _ if is_continuing => turn.carry_on(),
        _ => turn.begin_statement(),
    };
    if let Err(refusal) = done {
        turn.refuse(refusal);
    }
    let is_paged_in = drive.state.is_paged_in;
    board.peripherals.expansions.replace(drive);
    if is_paged_in != was_paged_in {
        board.peripherals.expansions.find_overlays();
        board.work_out_page_flags();
    }
    is_continuing
}

impl Turn<'_> {
    fn dos(&self) -> Dos {
        self.drive.disk.dos
    }

    /// Whether it must do just what it did for an old replay, and so know no more than it knew then.
    fn is_first_edition(&self) -> bool {
        self.drive.disk.edition == Edition::First
    }

    fn push(&mut self, value: u16) {
        self.cpu.sp = self.cpu.sp.wrapping_sub(2);
        self.board.set_word(self.cpu.sp, value);
    }

    fn pop(&mut self) -> u16 {
        self.cpu.sp = self.cpu.sp.wrapping_add(2);
        self.board.word(self.cpu.sp.wrapping_sub(2))
    }

    fn call(&mut self, routine: u16, awaited: Awaited) -> Done {
        self.push(self.rom.begin_statement);
        (self.cpu.pc, self.drive.state.awaited) = (routine, awaited);
        Ok(())
    }

    fn finish(&mut self) -> Done {
        (self.cpu.pc, self.drive.state.awaited) = (self.pop(), Awaited::Nothing);
        Ok(())
    }

    fn bytes(&self, start: u16, length: usize) -> Vec<u8> {
        (0..length).map(|offset| self.board.read_paged(start.wrapping_add(offset as u16))).collect()
    }

    /// The rest of the line, from where the ROM has got to.
    fn text(&self) -> Vec<u8> {
        self.bytes(self.board.word(CH_ADD), LONGEST_STATEMENT.into())
    }

    fn pass(&mut self, length: usize) {
        self.board.set_word(CH_ADD, self.board.word(CH_ADD).wrapping_add(length as u16));
    }

    fn raise(&mut self, report: u8) {
        self.cpu.set_reg(Reg::L, report.wrapping_sub(1));
        self.cpu.set_pair(Pair::IY, SYSTEM_VARIABLES);
        (self.cpu.pc, self.drive.state.awaited) = (RAISE_REPORT, Awaited::Nothing);
    }

    fn refuse(&mut self, refusal: Refusal) {
        const INVALID_DEVICE: u8 = 19;
        let is_ours = !matches!(refusal, Refusal::Error(..));
        let (report, message, program) = match refusal {
            Refusal::Error(report, message) => (report, message, None),
            Refusal::Unserved(what) => {
                (INVALID_DEVICE, format!("TSPlay cannot serve {what} of the {} DOS.", self.dos().title()), None)
            }
            Refusal::OtherRom(message, number) => (INVALID_DEVICE, message, Some(number)),
        };
        // The program's own ON ERR would hide the message.
        if is_ours && self.board.word(CHANS) != SPECTRUM_CHANNELS {
            self.board.set_word(ERRLN, 0);
        }
        (self.drive.state.error, self.drive.state.is_paged_in) = (Some(DosError { message, program }), false);
        self.raise(report);
    }

    fn called_at(&mut self, address: u16) -> Done {
        let (dos, is_paged_in) = (self.dos(), self.drive.state.is_paged_in);
        match address {
            PAGE_IN if dos == Dos::OligerV2 => self.drive.state.is_paged_in = true,
            PAGE_OUT if is_paged_in => self.drive.state.is_paged_in = false,
            CALL_DOS if is_paged_in => {
                return Err(Refusal::Unserved(format!("the routine at {}", self.pop().wrapping_sub(1))));
            }
            CALL_DOS if dos == Dos::Larken => self.drive.state.takes_next_statement = true,
            _ if dos == Dos::Larken && address != PAGE_IN || dos == Dos::OligerV1 && address == PAGE_IN => {
                return Err(Refusal::Unserved(format!("the routine at {address}")));
            }
            _ => return Ok(()),
        }
        self.cpu.pc = self.pop();
        Ok(())
    }

    fn begin_statement(&mut self) -> Done {
        let is_running = self.board.byte(FLAGS) & RUNNING != 0;
        self.drive.state.awaited = Awaited::Nothing;
        if is_running {
            self.drive.state.error = None;
        }
        let Some((verb, length)) = self.command_here(is_running) else { return Ok(()) };
        self.board.write_guarded(SUBPPC, self.board.byte(SUBPPC).wrapping_add(1));
        self.push(self.rom.end_statement);
        // A line that is only being checked is gone through too, since that gives its numbers their hidden values.
        self.drive.state.verb = if is_running { verb } else { ONLY_CHECKING };
        self.pass(length);
        self.drive.state.arguments.clear();
        self.call(self.rom.clear_workspace, Awaited::Workspace)
    }

    fn carry_on(&mut self) -> Done {
        match self.drive.state.awaited {
            Awaited::Printing => return self.print_next(),
            Awaited::Value if self.drive.state.verb != ONLY_CHECKING => {
                let value = self.take_value();
                self.drive.state.arguments.push(value);
            }
            Awaited::Value => self.drive.state.arguments.push(Argument::Number(0)),
            _ => {}
        }
        self.next_argument()
    }

    /// Prints, and then ends the statement.
    fn print(&mut self, stream: u8, text: &[u8]) -> Done {
        self.drive.state.unprinted = text.iter().rev().copied().collect();
        self.cpu.set_reg(Reg::A, stream);
        self.call(self.rom.open_stream, Awaited::Printing)
    }

    fn print_next(&mut self) -> Done {
        let Some(character) = self.drive.state.unprinted.pop() else { return self.finish() };
        self.cpu.set_reg(Reg::A, character);
        self.call(PRINT_CHARACTER, Awaited::Printing)
    }
}
