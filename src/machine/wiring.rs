//! The clock and the peripherals, which both boards have alike.

use super::{Config, Edit, Observed};
use crate::audio::{Sound, Voice};
use crate::devices::{DotRow, Joystick, Keys, Printer};
use crate::tape::{Block, Deck};
use crate::time::Tstates;

/// What leaves a machine for good. It is no part of the state.
#[derive(Clone, Debug, Default)]
pub struct Emitted {
    /// Changes of level.
    pub sound: Sound,
    /// Rows from the printer.
    pub paper: Vec<DotRow>,
    /// Blocks that SAVE wrote.
    pub saved: Vec<Block>,
}

#[derive(Clone)]
pub(super) struct Wiring {
    pub now: Tstates,
    /// When the inner loop ends. Setting it to 0 ends it after this instruction.
    pub limit: Tstates,
    /// A fall of NMI that the CPU has yet to take.
    pub nmi: bool,
    pub keys: Keys,
    pub joysticks: [Joystick; 2],
    pub deck: Deck,
    pub fast_load: bool,
    pub ear_held: Option<bool>,
    pub printer: Printer,
    pub pending_edit: Option<Edit>,
    pub observed: Observed,
    pub emitted: Emitted,
}

impl Wiring {
    pub fn new(config: Config) -> Self {
        Self {
            now: 0,
            limit: 0,
            nmi: false,
            keys: Keys::NONE,
            joysticks: Default::default(),
            deck: Deck::new(config.clock_hz()),
            fast_load: true,
            ear_held: None,
            printer: Printer::default(),
            pending_edit: None,
            observed: Observed::default(),
            emitted: Emitted::default(),
        }
    }

    pub fn advance_deck(&mut self, now: Tstates) {
        if self.deck.next_edge() <= now {
            let sound = &mut self.emitted.sound;
            self.deck.advance(now, |time, level| sound.switch(time, Voice::Tape, level));
        }
    }

    /// Reads the five key bits and the tape's level.
    pub fn read_keys_and_ear(&mut self, port: u16, now: Tstates) -> (u8, bool) {
        self.advance_deck(now);
        self.observed.port_reads = self.observed.port_reads.wrapping_add(1);
        self.observed.last_port = port;
        (self.keys.scan(port), self.ear_held.unwrap_or(self.deck.level()))
    }

    pub fn read_printer(&mut self) -> u8 {
        self.printer.read(&mut self.emitted.paper)
    }

    pub fn write_printer(&mut self, value: u8) {
        self.printer.write(value, &mut self.emitted.paper);
    }
}
