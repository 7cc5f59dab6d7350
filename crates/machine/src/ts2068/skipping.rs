//! Passes over a loop that changes nothing, such as a wait for a key, and ends exactly where running it would.
//!
//! If one lap leaves the registers and memory as it found them, and has no other effect, so does every lap until an
//! interrupt or an input. Only its length varies, with the point in a line at which it starts.

use super::Ts2068Board;
use super::bus::GUARDED;
use super::contention::{LINE, PAPER_TIME};
use crate::z80::{Cpu, Previous};
use tsplay_media::time::{NEVER, Tstates};

/// Instructions in a lap. A shorter loop goes round several times in one, or there would be little to save.
const SHORTEST_LAP: u32 = 24;
const LONGEST_LAP: u32 = 64;
/// When in a frame to look: after the ROM's interrupt routine.
const LOOK_AT: Tstates = 1500;
/// Frames until the next look, if the program is busy.
const BUSY_FRAMES: Tstates = 8;
/// Contention can make one lap at most this many times as long as another.
const MOST_STRETCH: Tstates = 7;

#[derive(Clone, Copy)]
struct Lap {
    length: u16,
    refreshes: u8,
    port_reads: u32,
}

impl Ts2068Board {
    /// Runs a few instructions, or if the CPU is in a wait loop, nearly to the limit.
    #[inline(never)]
    pub(super) fn skip_wait_loop(&mut self, cpu: &mut Cpu) {
        let mut frames = BUSY_FRAMES;
        if self.peripherals.now >= self.frame_start + LOOK_AT
            && !self.peripherals.deck.is_playing()
            && let Some(length) = self.try_lap(cpu)
        {
            self.skip_laps(cpu, length);
            frames = 1;
        }
        self.wait_loop.next_look = self.frame_start + frames * self.frame_length + LOOK_AT;
    }

    /// Runs until the registers come round again. False if they do not, or if the program has a look at R.
    fn step_through_lap(&mut self, cpu: &mut Cpu) -> bool {
        let (start, mut steps) = (cpu.clone(), 0);
        while steps < LONGEST_LAP && self.peripherals.now < self.peripherals.limit && cpu.previous != Previous::ReadIr {
            self.run_quietly(cpu, 0);
            steps += 1;
            if steps >= SHORTEST_LAP && cpu.is_like(&start) {
                return true;
            }
        }
        false
    }

    /// Runs a loop that is known to come round, for at least `least` and at full speed. None if the limit comes first.
    fn run_lap(&mut self, cpu: &mut Cpu, least: Tstates) -> Option<Lap> {
        let (start, began, reads) = (cpu.clone(), self.peripherals.now, self.peripherals.observed.port_reads);
        while self.peripherals.now < began + least || !cpu.is_like(&start) {
            if self.peripherals.now >= self.peripherals.limit {
                return None;
            }
            self.run_quietly(cpu, began + least);
        }
        Some(Lap {
            length: u16::try_from(self.peripherals.now - began).ok()?,
            refreshes: cpu.refreshes.wrapping_sub(start.refreshes),
            port_reads: self.peripherals.observed.port_reads.wrapping_sub(reads),
        })
    }

    /// The length of a lap, if it changes nothing.
    fn try_lap(&mut self, cpu: &mut Cpu) -> Option<Tstates> {
        // The first lap replaces what the interrupt left below the stack.
        if !self.step_through_lap(cpu) {
            return None;
        }
        let (began, flags) = (self.peripherals.now, self.page_flags);
        (self.page_flags, self.wait_loop.changes) = (flags.map(|flags| flags | GUARDED), Some(Vec::new()));
        let came_round = self.step_through_lap(cpu);
        let Some(changes) = self.wait_loop.changes.take() else {
            self.work_out_page_flags();
            return None;
        };
        self.page_flags = flags;
        let is_restored = |(place, &(addr, old)): (usize, &(u16, u8))| {
            self.memory.home[usize::from(addr)] == old || changes[..place].iter().any(|earlier| earlier.0 == addr)
        };
        (came_round && changes.iter().enumerate().all(is_restored)).then(|| self.peripherals.now - began)
    }

    /// Runs a lap from each point in a line once, and after that only counts it.
    fn skip_laps(&mut self, cpu: &mut Cpu, least: Tstates) -> Option<()> {
        // The last is for laps that stay clear of the paper.
        let mut laps = [None::<Lap>; LINE as usize + 1];
        // A whole turn of the loop must be left to run, since a hook in it notes the time.
        let end = self.peripherals.limit.saturating_sub(MOST_STRETCH * least);
        while self.peripherals.now < end {
            let (now, since) = (self.peripherals.now, self.peripherals.now.wrapping_sub(self.contention_start));
            let (point, holds_until) = match since {
                ..PAPER_TIME => (since % LINE, self.contention_start + PAPER_TIME),
                _ if now < self.contention_start => (LINE, self.contention_start),
                _ => (LINE, NEVER),
            };
            match laps[point as usize] {
                Some(lap) if now + Tstates::from(lap.length) <= holds_until.min(end) => {
                    self.peripherals.now += Tstates::from(lap.length);
                    let observed = &mut self.peripherals.observed;
                    observed.port_reads = observed.port_reads.wrapping_add(lap.port_reads);
                    cpu.refreshes = cpu.refreshes.wrapping_add(lap.refreshes);
                }
                _ => {
                    laps[point as usize] =
                        Some(self.run_lap(cpu, least)?).filter(|_| self.peripherals.now <= holds_until)
                }
            }
        }
        Some(())
    }
}
