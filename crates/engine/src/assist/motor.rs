//! Runs the tape only while a loader listens.
//!
//! A loader is known by what it does and not by where it is: it times the tape's level in a tight loop. That is tested
//! on copies of the machine, so a game that merely waits for a key never starts the tape.

use tsplay_machine::video::Picture;
use tsplay_machine::z80::Pair;
use tsplay_machine::{Input, Machine};
use tsplay_media::saved::saved_as;

/// Reads of the tape port in a frame. A loader makes hundreds, and the ROM's keyboard scan eight.
const BUSY_READS: u32 = 64;
/// Frames for which one test holds good, as long as the reads go on.
const TRUST: u8 = 8;
/// Frames for which a loader may look away, as the ROM's does for a second when it first hears a signal.
const LONGEST_ABSENCE: u8 = 90;
/// Instructions run in a test, and the reads that one IN must make among them.
const TEST_STEPS: usize = 400;
const TEST_READS: usize = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Motor {
    port_reads: u32,
    /// Whether the last test found a loader, and the frames until the next.
    verdict: (bool, u8),
    /// Frames until a loader that has looked away is known to be back.
    grace: u8,
    /// Frames until it may look ahead again, so that a loader that keeps giving up cannot slow everything down.
    disappointed: u8,
    loading: bool,
    /// Frames for which a loader has listened with no tape left.
    starved: u8,
    /// The visitor has pressed Play or Stop, and the tape stays as it was put.
    overruled: bool,
}

saved_as!(struct Motor => Motor { port_reads, verdict, grace, disappointed, loading, starved, overruled });

impl Motor {
    pub fn is_loading(&self) -> bool {
        self.loading
    }

    /// Whether a loader is listening, with or without a tape to hear.
    pub fn hears_loader(&self) -> bool {
        self.verdict.0
    }

    /// Whether a loader has gone on listening after the tape ran out.
    pub fn is_out_of_tape(&self) -> bool {
        self.starved > TRUST
    }

    /// Another tape is in the deck, or this one has been wound back.
    pub fn note_more_tape(&mut self) {
        self.starved = 0;
    }

    pub fn overrule(&mut self, input: &Input) {
        self.overruled = matches!(input, Input::Play | Input::Stop);
    }

    pub fn on_frame(&mut self, machine: &Machine) -> Option<Input> {
        let (reads, deck) = (machine.observed().port_reads, machine.deck());
        let busy = reads.wrapping_sub(std::mem::replace(&mut self.port_reads, reads)) >= BUSY_READS;
        self.verdict = match self.verdict {
            _ if !busy => (false, 0),
            (_, 0) => (is_timing_the_tape(machine), TRUST),
            (verdict, frames) => (verdict, frames - 1),
        };
        if self.hears_loader() {
            self.grace = 0;
        } else if self.grace == 0 && self.loading && deck.is_playing() && self.disappointed == 0 {
            self.grace = frames_until_loader_returns(machine);
            self.disappointed = if self.grace == 0 { LONGEST_ABSENCE } else { 0 };
        } else {
            self.grace = self.grace.saturating_sub(1);
        }
        self.disappointed = self.disappointed.saturating_sub(1);
        self.starved = if self.hears_loader() && deck.at_end() { self.starved.saturating_add(1) } else { 0 };
        let wanted = self.hears_loader() || self.grace > 0;
        let order = match (self.overruled, deck.is_playing()) {
            (false, false) if wanted && !deck.at_end() => Some(Input::Play),
            (false, true) if !wanted => Some(Input::Stop),
            _ => None,
        };
        self.loading = wanted && (deck.is_playing() || order.is_some());
        // Stop holds only against the loader that was listening; Play holds until the tape stops.
        self.overruled &= deck.is_playing() || self.hears_loader() && !deck.at_end();
        order
    }
}

/// Looks into the future. Gives 0 if no loader is there.
fn frames_until_loader_returns(machine: &Machine) -> u8 {
    let (mut future, mut picture) = (machine.clone(), Picture::default());
    let length = machine.config().frame_length();
    for frames in 1..=LONGEST_ABSENCE {
        let (reads, end) = (future.observed().port_reads, (future.now() / length + 1) * length);
        while future.now() < end {
            future.run_until(end, &mut picture);
        }
        if future.observed().port_reads.wrapping_sub(reads) >= BUSY_READS && is_timing_the_tape(&future) {
            return frames + TRUST;
        }
    }
    0
}

/// Whether the tape's level changes where the program goes, in a loop that counts as it reads.
fn is_timing_the_tape(machine: &Machine) -> bool {
    let [(low_trail, low_counts), (high_trail, high_counts)] =
        [false, true].map(|level| follow(machine.with_ear_held(level)));
    low_trail != high_trail && (low_counts || high_counts)
}

/// Gives a hash of the addresses run, and whether one IN was repeated with a register changing each time.
fn follow(mut machine: Machine) -> (u32, bool) {
    let (mut trail, mut run, mut longest) = (0_u32, 0, 0);
    let mut last_read = (0, [0; 5]);
    for _ in 0..TEST_STEPS {
        let reads = machine.observed().port_reads;
        machine.step();
        let cpu = machine.cpu();
        trail = trail.wrapping_mul(31).wrapping_add(cpu.pc.into());
        if machine.observed().port_reads != reads {
            let read = (cpu.pc, [Pair::BC, Pair::DE, Pair::HL, Pair::IX, Pair::IY].map(|pair| cpu.pair(pair)));
            run = if read.0 == last_read.0 && read.1 != last_read.1 { run + 1 } else { 1 };
            (longest, last_read) = (longest.max(run), read);
        }
    }
    (trail, longest >= TEST_READS)
}
