//! Whole computers. A [`Machine`] is plain `Clone` data, and the same [`Config`], media and timed [`Input`]s give the
//! same state however its run is sliced.

pub mod audio;
mod board;
mod boards;
mod comparison;
mod config;
mod decoding;
pub mod devices;
mod edit;
mod emitted;
mod expansion;
mod input;
pub mod inspection;
mod keyboard_layout;
mod low_ram;
mod mic;
mod model;
mod observed;
mod paper_text;
mod peripherals;
mod polls;
mod profile;
mod replacement;
mod roms;
mod running;
mod screen_text;
mod state;
mod stop;
mod ts1000;
mod ts2068;
pub mod video;
pub mod z80;

use std::any::Any;
use std::sync::Arc;

pub use boards::Boards;
pub use comparison::{Comparison, Operand};
pub use config::Config;
pub use edit::Edit;
pub use emitted::Emitted;
pub use input::Input;
pub use keyboard_layout::{KeyTimes, KeyboardLayout};
pub use low_ram::LowRam;
pub use mic::Mic;
pub use model::Model;
pub use observed::{BasicView, Observed, Report, Wait, Wanted};
pub use polls::{Poll, Watch};
pub use profile::BoardProfile;
pub use replacement::ReplacementRom;
pub use roms::{Rom, Roms};
pub use screen_text::ScreenText;
pub use stop::Stop;
pub use ts2068::Drive;

use crate::devices::{Joystick, Keys};
use crate::video::Frame;
use crate::z80::Cpu;
use board::Board;
use expansion::Joysticks;
use ts2068::{DiskInterface, Ts2068Board};
use tsplay_media::cartridge::Cartridge;
use tsplay_media::disk::{Disk, DiskChange};
use tsplay_media::error::{Error, Result};
use tsplay_media::saved::DosError;
use tsplay_media::screen::Screen;
use tsplay_media::snapshot::Snapshot;
use tsplay_media::tape::{Deck, File, Tape, catalogue};
use tsplay_media::time::Tstates;

/// A CPU on a board, with its keyboard, its tape deck and the devices on its expansion connector.
#[derive(Clone)]
pub struct Machine {
    config: Config,
    cartridge: Option<Arc<Cartridge>>,
    replacement: Option<Arc<ReplacementRom>>,
    cpu: Cpu,
    board: Box<dyn Board>,
}

impl Machine {
    /// A machine at the instant of power-on.
    pub fn new(config: Config, roms: &Roms, cartridge: Option<Arc<Cartridge>>) -> Result<Self> {
        Self::on(Boards::ALL, config, roms, cartridge)
    }

    /// The same, on one of these boards.
    pub fn on(boards: Boards, config: Config, roms: &Roms, cartridge: Option<Arc<Cartridge>>) -> Result<Self> {
        config.check()?;
        let board = boards.make(config, roms, cartridge.as_deref())?;
        let replacement = roms.replacement().filter(|_| !config.model.is_ts1000()).cloned();
        Ok(Self { config, cartridge, replacement, cpu: Cpu::new(), board })
    }

    /// Another of this kind at the instant of power-on, with the same cartridge and ROM.
    pub fn twin(&self, boards: Boards, roms: &Roms) -> Result<Self> {
        Self::on(boards, self.config, &roms.with(self.replacement()), self.cartridge.clone())
    }

    /// A machine with no ROM, halted for good.
    pub fn switched_off(boards: Boards) -> Self {
        let ((config, board), mut cpu) = ((boards.blank)(), Cpu::new());
        cpu.set_halted(true);
        Self { config, cartridge: None, replacement: None, cpu, board }
    }

    /// The machine that another emulator saved. `config` must be for a 2068, with either ROM.
    pub fn from_snapshot(config: Config, roms: &Roms, snapshot: &Snapshot) -> Result<Self> {
        let mut machine = Self::new(config, roms, Self::cartridge_in(snapshot))?;
        let (cpu, board) = machine.parts_of_2068().ok_or_else(|| only_on_a_2068("A snapshot"))?;
        board.restore_snapshot(cpu, snapshot);
        Ok(machine)
    }

    /// The cartridge that a snapshot holds, with any ROM of its own.
    pub fn cartridge_in(snapshot: &Snapshot) -> Option<Arc<Cartridge>> {
        ts2068::cartridge_in(snapshot).map(|dock| Arc::new(Cartridge::Dock(dock)))
    }

    /// The state as other emulators know it.
    pub fn to_snapshot(&self) -> Result<Snapshot> {
        let board = self.board_of_2068().ok_or_else(|| only_on_a_2068("An SZX snapshot"))?;
        Ok(board.to_snapshot(&self.cpu, self.config, self.cartridge.as_deref().and_then(Cartridge::dock)))
    }

    /// Puts a picture on the screen, and parks the CPU so that nothing overwrites it.
    pub fn show_screen(&mut self, screen: &Screen) -> Result<()> {
        self.parts_of_2068().ok_or_else(|| only_on_a_2068("A screen picture"))?.1.show_screen(screen);
        self.cpu.iff1 = false;
        self.cpu.set_halted(true);
        Ok(())
    }

    fn parts(&mut self) -> (&mut Cpu, &mut dyn Board) {
        (&mut self.cpu, &mut *self.board)
    }

    fn board_of_2068(&self) -> Option<&Ts2068Board> {
        (&*self.board as &dyn Any).downcast_ref()
    }

    fn parts_of_2068(&mut self) -> Option<(&mut Cpu, &mut Ts2068Board)> {
        Some((&mut self.cpu, (&mut *self.board as &mut dyn Any).downcast_mut()?))
    }

    /// Lets the outside world in.
    pub fn apply(&mut self, input: &Input) {
        let (cpu, board) = self.parts();
        let [frames, seed] = board.frames_and_seed();
        let peripherals = board.peripherals_mut();
        match input {
            Input::Keys(keys) => peripherals.keys = *keys,
            Input::Joystick(number, stick) => {
                if let Some(joysticks) = peripherals.expansions.get_mut::<Joysticks>() {
                    joysticks.sticks[usize::from(number & 1)] = *stick;
                }
            }
            Input::Edit(edit) => peripherals.pending_edit = Some(edit.clone()),
            Input::FastLoad(on) => peripherals.fast_load = *on,
            Input::Play => peripherals.deck.play(peripherals.now),
            Input::Stop => peripherals.deck.stop(peripherals.now),
            Input::Seek(block) => peripherals.deck.seek(*block as usize),
            Input::Tape(Some(tape)) => peripherals.deck.insert(tape.clone()),
            Input::Tape(None) => peripherals.deck.eject(),
            Input::Drive(drive) => {
                peripherals.deck.insert(drive.cassette().clone());
                if let Some((_, board)) = self.parts_of_2068() {
                    drive.connect(board);
                }
            }
            Input::DiskChanges(changes) => {
                if let Some(interface) = peripherals.expansions.get_mut::<DiskInterface>() {
                    interface.changes = changes.to_vec();
                }
            }
            Input::Nmi => peripherals.nmi = true,
            Input::Reset => {
                *cpu = Cpu::new();
                peripherals.reset_expansions();
                board.reset();
            }
            Input::Poke(start, bytes) => poke_all(board, *start, bytes),
            // Bit 15 of the TS1000's counter must stay set, or the ROM takes it for a PAUSE.
            Input::Clock(value) => poke_all(board, frames, &(value | 0x8000).to_le_bytes()),
            Input::Seed(value) => poke_all(board, seed, &value.to_le_bytes()),
            Input::IdleBits(bits) => board.change_idle_bits(cpu, *bits),
            Input::PrinterInterface(interface) => board.fit_printer(cpu, *interface),
        }
    }

    /// What this machine is.
    pub fn config(&self) -> Config {
        self.config
    }

    /// The cartridge, as it was when inserted.
    pub fn cartridge(&self) -> Option<&Arc<Cartridge>> {
        self.cartridge.as_ref()
    }

    /// The ROM that it has in the place of its own.
    pub fn replacement(&self) -> Option<&Arc<ReplacementRom>> {
        self.replacement.as_ref()
    }

    /// Whether the ROM has the routines by which BASIC is followed and its editor is worked.
    pub fn knows_basic(&self) -> bool {
        self.board_of_2068().is_none_or(Ts2068Board::knows_basic)
    }

    /// The names of the add-ons that are fitted.
    pub fn add_ons(&self) -> Vec<&'static str> {
        let mut titles = self.board.peripherals().expansions.titles();
        titles.extend(self.board.fitting());
        titles
    }

    /// Whether a TS1000's program has used memory that is not there, or speaks of memory on the screen. It is only a
    /// reason to try more.
    pub fn may_lack_memory(&self) -> bool {
        self.board.may_lack_memory()
    }

    /// At a [`Stop::KeyRead`]: a value for [`Input::IdleBits`] with which the program would read the keys better.
    pub fn better_idle_bits(&mut self) -> Option<u8> {
        self.board.better_idle_bits(&self.cpu)
    }

    /// Call once a frame. A value for [`Input::PrinterInterface`], if the program is waiting for one.
    pub fn awaited_printer(&mut self) -> Option<[u8; 2]> {
        self.board.awaited_printer(&self.cpu)
    }

    /// The last read of a port that nothing answered, or write to a modem: the low byte of its address, and its time.
    pub fn unanswered(&self) -> Option<(u8, Tstates)> {
        self.board.peripherals().unanswered
    }

    fn disk_interface(&self) -> Option<&DiskInterface> {
        self.board.peripherals().expansions.get()
    }

    /// The disk in the drive.
    pub fn disk(&self) -> Option<&Arc<Disk>> {
        self.disk_interface().map(|interface| &interface.disk)
    }

    /// What programs have saved beside that disk, or erased from it.
    pub fn disk_changes(&self) -> &[DiskChange] {
        self.disk_interface().map_or(&[], |interface| &interface.changes)
    }

    /// The files on the tape in the deck. Those of a disk's cassette have the names and kinds that the disk gives them.
    pub fn files_in_deck(&self) -> Vec<File<'_>> {
        match (self.deck().tape(), self.disk_interface()) {
            (Some(tape), Some(interface)) if *tape == interface.cassette => interface.disk.catalogue_of(tape),
            (tape, _) => tape.map_or(Vec::new(), |tape| catalogue(tape)),
        }
    }

    /// The cassette that came with the disk, wherever it is now.
    pub fn disk_cassette(&self) -> Option<&Arc<Tape>> {
        self.disk_interface().map(|interface| &interface.cassette)
    }

    /// Why the DOS has stopped the program, if it has.
    pub fn dos_error(&self) -> Option<&DosError> {
        self.disk_interface()?.state.error.as_ref().filter(|_| self.observed().report.is_some())
    }

    /// The clock.
    pub fn now(&self) -> Tstates {
        self.board.peripherals().now
    }

    /// The processor.
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// Reads memory as the CPU sees it, with no effect.
    pub fn peek(&self, addr: u16) -> u8 {
        self.board.peek(addr)
    }

    /// Whether an address lies where the machine's own ROM does.
    pub fn is_firmware(&self, addr: u16) -> bool {
        addr < self.config.model.board().rom_end
    }

    /// The tape deck.
    pub fn deck(&self) -> &Deck {
        &self.board.peripherals().deck
    }

    /// Whether the ROM's LOAD and SAVE are done in an instant.
    pub fn fast_load(&self) -> bool {
        self.board.peripherals().fast_load
    }

    /// The keys that are down.
    pub fn keys(&self) -> Keys {
        self.board.peripherals().keys
    }

    /// Stick 0 or 1.
    pub fn joystick(&self, number: u8) -> Joystick {
        let joysticks = self.board.peripherals().expansions.get::<Joysticks>();
        joysticks.map_or(Joystick::default(), |joysticks| joysticks.sticks[usize::from(number & 1)])
    }

    /// What the program has been seen to do.
    pub fn observed(&self) -> &Observed {
        &self.board.peripherals().observed
    }

    /// What the ROM is waiting for, if anything.
    pub fn wait(&self) -> Option<Wait> {
        self.observed().wait_at(self.now())
    }

    /// Whether the ROM's editor has dealt with every key so far and is asking for another.
    pub fn editor_is_idle(&self) -> bool {
        let peripherals = self.board.peripherals();
        peripherals.pending_edit.is_none() && peripherals.observed.editor_is_idle(peripherals.now)
    }

    /// BASIC's program, variables and editor, as they are in memory.
    pub fn basic(&self) -> BasicView<'_> {
        self.board.basic()
    }

    /// What PRINT could have put on the screen, as 24 rows with no trailing spaces. It is quick, and decisions go by it.
    pub fn screen_text(&self) -> Vec<String> {
        self.board.screen_text(false).rows()
    }

    /// The frame being drawn. Below the beam it is still the last one.
    pub fn drawing(&self) -> &Frame {
        self.board.drawing()
    }

    /// Sound, printout and saved blocks, for the caller to take away.
    pub fn emitted(&mut self) -> &mut Emitted {
        &mut self.board.peripherals_mut().emitted
    }

    /// What has yet to be taken away.
    pub fn unread(&self) -> &Emitted {
        &self.board.peripherals().emitted
    }

    /// Stops FLASH in the picture. The program cannot tell.
    pub fn set_steady(&mut self, steady: bool) {
        self.board.set_steady(steady);
    }

    /// T-states between the last two vertical syncs. Only a TS1000's can vary, or be missing.
    pub fn frame_period(&self) -> Option<Tstates> {
        self.board.frame_period()
    }

    /// A copy to experiment on, whose tape input is stuck at one level.
    pub fn with_ear_held(&self, level: bool) -> Self {
        let mut copy = self.clone();
        copy.board.peripherals_mut().ear_held = Some(level);
        copy
    }

    /// For a copy to experiment on. Games take their chance from the R register, which any key shifts; from now on it
    /// reads as a fixed series of numbers, so that two copies differ only by what their keys mean.
    pub fn load_dice(&mut self) {
        self.board.peripherals_mut().dice = Some(1);
    }

    /// The SAVE that is being overheard, if any.
    pub fn mic(&self) -> &Mic {
        &self.board.peripherals().mic
    }

    /// Takes up where another machine's was.
    pub fn set_mic(&mut self, mic: Mic) {
        self.parts().1.peripherals_mut().mic = mic;
    }
}

fn poke_all(board: &mut dyn Board, start: u16, bytes: &[u8]) {
    for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
        board.poke(start.wrapping_add(offset), byte);
    }
}

fn only_on_a_2068(what: &str) -> Error {
    Error::unsupported(format!("{what} is for the 2068 and the Spectrum, not the TS1000 or TS1500."))
}
