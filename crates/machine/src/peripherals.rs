//! The clock and the peripherals, which both boards have alike.

use super::expansion::{Answer, Connector, Expansions};
use super::mic::Mic;
use super::{Config, Edit, Emitted, Observed, Stop};
use crate::audio::Voice;
use crate::devices::Keys;
use tsplay_media::tape::{Block, Deck};
use tsplay_media::time::Tstates;

/// A bulletin board takes the empty port for a caller, and then does little but send.
const MODEM_DATA: u8 = 0x73;

#[derive(Clone)]
pub(super) struct Peripherals {
    pub now: Tstates,
    /// When the inner loop ends. Setting it to 0 ends it after this instruction.
    pub limit: Tstates,
    /// Why the run must end early, if it must.
    pub stop: Option<Stop>,
    /// Whether a debugger wants a stop as the next statement or report begins. It is no part of the state.
    pub stops_at_statement: bool,
    /// The same for [`Stop::KeyRead`].
    pub stops_at_key_read: bool,
    /// The same for each comparison that BASIC makes.
    pub stops_at_comparison: bool,
    /// A fall of NMI that the CPU has yet to take.
    pub nmi: bool,
    pub keys: Keys,
    pub deck: Deck,
    pub mic: Mic,
    pub fast_load: bool,
    pub ear_held: Option<bool>,
    /// See [`Machine::load_dice`](crate::Machine::load_dice).
    pub dice: Option<u32>,
    pub expansions: Expansions,
    pub pending_edit: Option<Edit>,
    pub observed: Observed,
    /// See [`Machine::unanswered`](crate::Machine::unanswered). It is no part of the state.
    pub unanswered: Option<(u8, Tstates)>,
    pub emitted: Emitted,
}

impl Peripherals {
    pub fn new(config: Config) -> Self {
        Self {
            now: 0,
            limit: 0,
            stop: None,
            stops_at_statement: false,
            stops_at_key_read: false,
            stops_at_comparison: false,
            nmi: false,
            keys: Keys::NONE,
            deck: Deck::new(config.clock_hz()),
            mic: Mic::new(config),
            fast_load: true,
            ear_held: None,
            dice: None,
            expansions: Expansions::standard(config),
            pending_edit: None,
            observed: Observed::default(),
            unanswered: None,
            emitted: Emitted::default(),
        }
    }

    /// Ends the run after this instruction.
    pub fn stop_for(&mut self, reason: Stop) {
        (self.stop, self.limit) = (Some(reason), 0);
    }

    /// Call as BASIC begins a statement or a report.
    pub fn offer_statement_stop(&mut self) {
        if std::mem::take(&mut self.stops_at_statement) {
            self.stop_for(Stop::Statement);
        }
    }

    /// Call as BASIC's calculator begins to compare two values.
    pub fn offer_comparison_stop(&mut self) {
        if self.stops_at_comparison {
            self.stop_for(Stop::Watched);
        }
    }

    pub fn advance_deck(&mut self, now: Tstates) {
        if self.deck.next_edge() <= now {
            let sound = &mut self.emitted.sound;
            self.deck.advance(now, |time, level| sound.switch(time, Voice::Tape, level));
        }
    }

    /// Sets the level at the MIC socket.
    #[inline]
    pub fn set_mic(&mut self, level: bool) {
        if level != self.mic.level {
            self.mic.edge(self.now, self.observed.statements, &mut self.emitted.saved);
        }
    }

    pub fn settle_mic(&mut self) {
        self.mic.settle(self.now, &mut self.emitted.saved);
    }

    /// Records a block that the ROM is about to save. If the ROM goes on to play it, it is not recorded again.
    pub fn record_rom_block(&mut self, block: Block) {
        self.mic.finish(&mut self.emitted.saved);
        if !self.fast_load {
            self.mic.pass_over(&block, self.observed.statements);
        }
        self.emitted.saved.push(block);
    }

    /// Reads the five key bits and the tape's level.
    pub fn read_keys_and_ear(&mut self, port: u16, now: Tstates) -> (u8, bool) {
        self.advance_deck(now);
        self.observed.port_reads = self.observed.port_reads.wrapping_add(1);
        self.observed.last_port = port;
        (self.keys.scan(port), self.ear_held.unwrap_or(self.deck.level()))
    }

    #[cold]
    #[inline(never)]
    pub fn read_r(&mut self, r: u8) -> u8 {
        let Some(dice) = &mut self.dice else { return r };
        *dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        r & 0x80 | (*dice >> 25) as u8
    }

    fn connect(&mut self) -> (&mut Expansions, Connector<'_>) {
        (&mut self.expansions, Connector { now: self.now, observed: &mut self.observed, emitted: &mut self.emitted })
    }

    pub fn advance_expansions(&mut self) {
        let (expansions, mut connector) = self.connect();
        expansions.advance(&mut connector);
    }

    pub fn reset_expansions(&mut self) {
        let (expansions, mut connector) = self.connect();
        expansions.reset(&mut connector);
    }

    /// Offers a read to the devices. No floating bus is emulated, so a port that none claims gives FF.
    pub fn read_expansion_port(&mut self, port: u16) -> Answer {
        let (expansions, mut connector) = self.connect();
        expansions.read_port(port, &mut connector).unwrap_or_else(|| {
            self.unanswered = Some((port as u8, self.now));
            Answer { value: 0xFF, has_effect: false }
        })
    }

    /// Says whether the devices' overlays have changed.
    pub fn write_expansion_port(&mut self, port: u16, value: u8) -> bool {
        if port as u8 == MODEM_DATA {
            self.unanswered = Some((MODEM_DATA, self.now));
        }
        let (expansions, mut connector) = self.connect();
        expansions.write_port(port, value, &mut connector)
    }

    /// The byte that a device puts in place of the board's own.
    #[inline(always)]
    pub fn read_overlay(&self, addr: u16) -> Option<u8> {
        if self.expansions.is_overlaid(addr) { self.expansions.read_memory(addr) } else { None }
    }

    /// Offers the devices a write to a page that they overlay. Says whether one took it.
    #[cold]
    #[inline(never)]
    pub fn write_overlay(&mut self, addr: u16, value: u8) -> bool {
        let (expansions, mut connector) = self.connect();
        expansions.write_memory(addr, value, &mut connector)
    }
}
