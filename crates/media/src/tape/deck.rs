//! The cassette player.

use super::block::Role;
use super::flow::Flow;
use super::signal::{Part, Place};
use super::timing::{MILLISECOND, TAPE_HZ};
use super::{Block, Content, Edge, Tape};
use crate::error::{Error, Result};
use crate::time::{NEVER, Tstates};
use std::sync::Arc;

use crate::saved::saved_as;

/// Steps that take no tape time are paid for by those that do, at one for so many clocks.
const CLOCKS_PER_IDLE_STEP: u32 = 16;
/// A tape that owes this many steps is going nowhere, and is treated as ended.
const MOST_IDLE_STEPS: u32 = 1 << 20;
/// How many blocks without data a trap looks past.
const LOOK_AHEAD: u32 = 4096;

/// Everything about a [`Deck`] but its tape.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeckState {
    clock_hz: u32,
    flow: Flow,
    place: Place,
    /// Tape clocks from the start of the block to the end of the current pulse.
    elapsed: u64,
    level: bool,
    /// Whether the current pulse is signal, which a loader can time only if an edge ends it.
    needs_edge: bool,
    /// When the current pulse ends, or [`NEVER`] while stopped.
    due: Tstates,
    /// While stopped, the T-states left of the current pulse.
    left: Tstates,
    /// The part of a T-state that rounding has held back, in units of 1 / [`TAPE_HZ`].
    carry: u32,
    idle_steps: u32,
}

saved_as!(struct DeckState => Deck {
    clock_hz, flow, place, elapsed, level, needs_edge, due, left, carry, idle_steps,
});

/// Plays a tape against a machine's clock.
///
/// Bring it up to date with [`Deck::advance`] before any other call. Only `advance` reports changes of level, so
/// read [`Deck::level`] again after working the controls.
#[derive(Clone, Debug)]
pub struct Deck {
    tape: Option<Arc<Tape>>,
    state: DeckState,
}

impl DeckState {
    fn stopped_at(block: u32, clock_hz: u32) -> Self {
        Self { clock_hz, flow: Flow::at(block), due: NEVER, ..Self::default() }
    }

    /// Begins the next pulse that has a length, or stops.
    fn begin_pulse(&mut self, tape: &Tape) {
        let blocks = tape.blocks();
        loop {
            if self.idle_steps > MOST_IDLE_STEPS {
                self.flow = Flow::at(blocks.len() as u32);
            }
            let content = self.flow.current(blocks).map(Block::content);
            let pulse = match content {
                Some(Content::Signal(signal)) => signal.next(&mut self.place, tape.rest()),
                _ => None,
            };
            if let Some((length, edge)) = pulse {
                self.level = edge.apply(self.level);
                if length > 0 {
                    self.needs_edge = self.place.part != Part::Done;
                    return self.hold(length);
                }
            } else {
                let stops = matches!(content, None | Some(Content::Stop));
                // Stopping lowers the level, which is no edge after a low pulse.
                if stops && std::mem::take(&mut self.needs_edge) && !self.level && tape.rest() == Edge::Toggle {
                    self.level = true;
                    return self.hold(MILLISECOND);
                }
                self.flow.step(blocks);
                (self.place, self.elapsed) = (Place::default(), 0);
                if stops {
                    (self.level, self.due, self.left) = (false, NEVER, 0);
                    return;
                }
            }
            self.idle_steps = self.idle_steps.saturating_add(1);
        }
    }

    fn hold(&mut self, length: u32) {
        let scaled = u64::from(length) * u64::from(self.clock_hz) + u64::from(self.carry);
        self.due = self.due.saturating_add(scaled / u64::from(TAPE_HZ));
        self.carry = (scaled % u64::from(TAPE_HZ)) as u32;
        self.elapsed = self.elapsed.saturating_add(length.into());
        self.idle_steps = self.idle_steps.saturating_sub(length / CLOCKS_PER_IDLE_STEP);
    }
}

impl Deck {
    /// An empty deck for a machine of this clock rate.
    pub fn new(clock_hz: u32) -> Self {
        Self { tape: None, state: DeckState::stopped_at(0, clock_hz) }
    }

    /// What to save, beside the tape.
    pub fn state(&self) -> &DeckState {
        &self.state
    }

    /// Takes up a saved state with its tape. If they do not fit this deck or each other, nothing changes.
    pub fn restore(&mut self, state: DeckState, tape: Option<Arc<Tape>>) -> Result<()> {
        let fits = match &tape {
            Some(tape) => state.flow.block as usize <= tape.blocks().len(),
            None => state.flow.block == 0 && state.due == NEVER,
        };
        if !fits || state.clock_hz != self.state.clock_hz || state.carry >= TAPE_HZ {
            return Err(Error::bad_input("The saved position does not fit the tape."));
        }
        *self = Self { tape, state };
        Ok(())
    }

    /// Puts in a tape, rewound and stopped.
    pub fn insert(&mut self, tape: Arc<Tape>) {
        *self = Self { tape: Some(tape), ..Self::new(self.state.clock_hz) };
    }

    /// Takes the tape out.
    pub fn eject(&mut self) {
        *self = Self::new(self.state.clock_hz);
    }

    /// The tape in the deck.
    pub fn tape(&self) -> Option<&Arc<Tape>> {
        self.tape.as_ref()
    }

    fn blocks(&self) -> &[Block] {
        self.tape.as_deref().map_or(&[], Tape::blocks)
    }

    /// Starts from where the tape stopped, even in mid-pulse. Does nothing if the tape has run out.
    pub fn play(&mut self, now: Tstates) {
        if !self.is_playing() && self.state.flow.current(self.blocks()).is_some() {
            self.state.due = now.saturating_add(std::mem::take(&mut self.state.left));
        }
    }

    /// Stops the tape.
    pub fn stop(&mut self, now: Tstates) {
        self.advance(now, |_, _| {});
        if self.is_playing() {
            self.state.left = std::mem::replace(&mut self.state.due, NEVER) - now;
        }
    }

    /// Winds to the start of a block, counted from 0, and stops.
    pub fn seek(&mut self, block: usize) {
        self.state = DeckState::stopped_at(block.min(self.blocks().len()) as u32, self.state.clock_hz);
    }

    /// Whether the tape is moving.
    pub fn is_playing(&self) -> bool {
        self.state.due != NEVER
    }

    /// Whether nothing but silence is left. An empty deck is at its end too.
    pub fn at_end(&self) -> bool {
        self.next_payload(Part::Tail).is_none()
    }

    /// The current block and the thousandths of it that have passed. After the last, the block is their number.
    pub fn position(&self) -> (usize, u32) {
        let clocks = self.state.flow.current(self.blocks()).map_or(0, Block::clocks);
        let passed = self.state.elapsed.saturating_mul(1000).checked_div(clocks).unwrap_or(0);
        (self.state.flow.block as usize, passed.min(1000) as u32)
    }

    /// The earliest time at which the level can change, or [`NEVER`] while stopped.
    #[inline]
    pub fn next_edge(&self) -> Tstates {
        self.state.due
    }

    /// The level at the EAR socket. A stopped tape gives low.
    #[inline]
    pub fn level(&self) -> bool {
        self.state.level && self.is_playing()
    }

    /// Plays up to and including `now`, reporting the time and the new level of each change.
    #[inline]
    pub fn advance(&mut self, now: Tstates, mut on_change: impl FnMut(Tstates, bool)) {
        if self.state.due <= now {
            self.play_until(now, &mut on_change);
        }
    }

    fn play_until(&mut self, now: Tstates, on_change: &mut dyn FnMut(Tstates, bool)) {
        let Some(tape) = self.tape.as_deref() else { return };
        let state = &mut self.state;
        while state.due <= now && state.due != NEVER {
            let (time, before) = (state.due, state.level);
            state.begin_pulse(tape);
            if state.level != before {
                on_change(time, state.level);
            }
        }
    }

    /// The next block with something to load. The current one counts only until its part `last` is over.
    fn next_payload(&self, last: Part) -> Option<(Flow, &Block)> {
        let mut flow = self.state.flow;
        if self.state.place.part > last {
            flow.step(self.blocks());
        }
        // If the search is given up, the block that it reached is no ROM's, so the caller plays the pulses.
        for _ in 0..LOOK_AHEAD {
            if flow.current(self.blocks())?.is_payload() {
                break;
            }
            flow.step(self.blocks());
        }
        Some((flow, flow.current(self.blocks())?))
    }

    /// The block that a loader starting now would meet. A ROM cannot pick up its own format in mid-data.
    fn next_to_load(&self) -> Option<(Flow, &Block)> {
        let is_custom = self.state.flow.current(self.blocks())?.role == Role::Custom;
        self.next_payload(if is_custom { Part::Tail } else { Part::Lead })
    }

    /// The flag, data and checksum of the next block, if the 2068's ROM can read it.
    pub fn next_rom_block(&self) -> Option<&[u8]> {
        self.next_to_load()?.1.rom_bytes()
    }

    /// The name and data of the next block, if the TS1000's ROM can read it; see [`Block::ts1000_program`].
    pub fn next_ts1000_program(&self) -> Option<(&[u8], &[u8])> {
        self.next_to_load()?.1.ts1000_program()
    }

    /// Winds past the next block with something to load, to the start of its pause.
    pub fn skip_block(&mut self) {
        let Some((flow, block)) = self.next_to_load() else { return };
        let elapsed = block.clocks() - block.signal().map_or(0, |signal| signal.pause.into());
        let place = Place::start_of(Part::Pause);
        self.state = DeckState { flow, place, elapsed, left: 0, needs_edge: false, ..self.state };
    }
}
