//! The AY-3-8912. It jumps from one audible change to the next, and ends in the same state whether heard or not.

use crate::audio::{Sound, Voice};
use tsplay_media::saved::saved_as;
use tsplay_media::time::Tstates;

/// T-states in one count of a tone. Noise and the envelope count at half that rate.
const TICK: Tstates = 16;

const MASKS: [u8; 16] =
    [0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF];
const MIXER: usize = 7;
const VOLUMES: usize = 8;
const SHAPE: usize = 13;
const PORT_A: usize = 14;
const USES_ENVELOPE: u8 = 0x10;

/// Output for each volume, from Matthew Westcott's measurements of a real chip.
const LEVELS: [u16; 16] = [
    0x0000, 0x0385, 0x053D, 0x0770, 0x0AD7, 0x0FD5, 0x15B0, 0x230C, 0x2B4C, 0x43C1, 0x5A4B, 0x732F, 0x9204, 0xAFF1,
    0xD921, 0xFFFF,
];

/// The counters, after those of the three tones.
const NOISE: usize = 3;
const ENVELOPE: usize = 4;

/// The sound chip, with the I/O port on which the 2068 has its joysticks.
#[derive(Clone, Debug)]
pub struct Ay {
    registers: [u8; 16],
    selected: u8,
    /// Ticks since power-on that have been run.
    ticks: u64,
    counters: [u32; 5],
    /// A bit for each tone's square wave.
    tones: u8,
    noise: u32,
    /// Steps since the shape was written: held at 16, or wrapping at 32 if the shape repeats.
    envelope: u8,
}

saved_as!(struct Ay => Ay { registers, selected, ticks, counters, tones, noise, envelope });

impl Ay {
    /// The chip just after a reset at `now`.
    pub fn new(now: Tstates) -> Self {
        Self { registers: [0; 16], selected: 0, ticks: now / TICK, counters: [0; 5], tones: 0, noise: 1, envelope: 0 }
    }

    /// Whether a state from outside can be run from `now`.
    pub fn is_at(&self, now: Tstates) -> bool {
        self.ticks == now / TICK && self.envelope < 32 && self.counters.iter().all(|&count| count < 1 << 18)
    }

    /// The selected register's number, and all sixteen.
    pub fn registers(&self) -> (u8, [u8; 16]) {
        (self.selected, self.registers)
    }

    /// Chooses the register that reads and writes reach. The top four bits are the chip's own address, so a number
    /// above 15 deselects it: until the next choice it takes no write and answers no read.
    pub fn select(&mut self, register: u8) {
        self.selected = register;
    }

    /// Whether a read would look at the I/O port.
    pub fn port_selected(&self) -> bool {
        usize::from(self.selected) == PORT_A
    }

    /// Reads the selected register. `pins` is what pulls on the I/O port, which wins even when that is an output.
    pub fn read(&self, pins: u8) -> u8 {
        let Some(&value) = self.registers.get(usize::from(self.selected)) else { return 0xFF };
        match (self.port_selected(), self.registers[MIXER] & 0x40 != 0) {
            (false, _) => value,
            (true, true) => value & pins,
            (true, false) => pins,
        }
    }

    /// Writes the selected register.
    pub fn write(&mut self, now: Tstates, value: u8, sound: &mut Sound) {
        self.advance(now, sound);
        let register = usize::from(self.selected);
        let Some(mask) = MASKS.get(register) else { return };
        self.registers[register] = value & mask;
        if register == SHAPE {
            (self.envelope, self.counters[ENVELOPE]) = (0, 0);
        }
        self.emit(now, sound);
    }

    /// Catches up with the clock.
    pub fn advance(&mut self, now: Tstates, sound: &mut Sound) {
        let periods = self.periods();
        let audible = if sound.listening() { self.audible() } else { 0 };
        while self.ticks < now / TICK {
            let mut step = (now / TICK - self.ticks).min(1 << 20) as u32;
            let mut left = audible;
            while left != 0 {
                let counter = left.trailing_zeros() as usize;
                step = step.min(self.ticks_to_fire(counter, periods[counter]));
                left &= left - 1;
            }
            self.run(step, &periods);
            self.emit(self.ticks * TICK, sound);
        }
    }

    fn periods(&self) -> [u32; 5] {
        let word = |low: usize| u32::from(u16::from_le_bytes([self.registers[low], self.registers[low + 1]])).max(1);
        [word(0), word(2), word(4), 2 * u32::from(self.registers[6]).max(1), 2 * word(11)]
    }

    /// A bit for each counter whose firing could be heard.
    fn audible(&self) -> u8 {
        let volumes = &self.registers[VOLUMES..VOLUMES + 3];
        let loud = volumes.iter().rev().fold(0, |loud, &volume| loud << 1 | u8::from(volume != 0));
        let enabled = !self.registers[MIXER];
        let moving = self.envelope < 16 || self.envelope_repeats();
        let enveloped = volumes.iter().any(|volume| volume & USES_ENVELOPE != 0);
        loud & enabled | u8::from(loud & enabled >> 3 != 0) << NOISE | u8::from(enveloped && moving) << ENVELOPE
    }

    /// A counter fires on reaching its period, or on the next tick if a write has left it past that.
    #[inline(always)]
    fn ticks_to_fire(&self, counter: usize, period: u32) -> u32 {
        period.saturating_sub(self.counters[counter]).max(1)
    }

    fn run(&mut self, ticks: u32, periods: &[u32; 5]) {
        self.ticks += u64::from(ticks);
        for (counter, &period) in periods.iter().enumerate() {
            let Some(past) = ticks.checked_sub(self.ticks_to_fire(counter, period)) else {
                self.counters[counter] += ticks;
                continue;
            };
            let (again, left) = if past < period { (0, past) } else { (past / period, past % period) };
            self.counters[counter] = left;
            let firings = again + 1;
            match counter {
                NOISE => self.shift_noise(firings),
                ENVELOPE if self.envelope_repeats() => {
                    self.envelope = ((u32::from(self.envelope) + firings) % 32) as u8
                }
                ENVELOPE => self.envelope = (u32::from(self.envelope) + firings).min(16) as u8,
                tone => self.tones ^= (firings as u8 & 1) << tone,
            }
        }
    }

    /// Feedback takes 14 shifts to come round to a tap, so that many can be done at once.
    fn shift_noise(&mut self, mut shifts: u32) {
        while shifts > 0 {
            let count = shifts.min(14);
            let feedback = (self.noise ^ self.noise >> 3) & ((1 << count) - 1);
            self.noise = self.noise >> count | feedback << (17 - count);
            shifts -= count;
        }
    }

    fn envelope_repeats(&self) -> bool {
        self.registers[SHAPE] & 0b1001 == 0b1000
    }

    fn envelope_volume(&self) -> u8 {
        let [holds, alternates, attacks, continues] = [1, 2, 4, 8].map(|bit| self.registers[SHAPE] & bit != 0);
        let ramp = |rising| if rising { self.envelope & 15 } else { !self.envelope & 15 };
        match (self.envelope < 16, continues, holds) {
            (true, ..) => ramp(attacks),
            (false, false, _) => 0,
            (false, true, true) => 15 * u8::from(attacks != alternates),
            (false, true, false) => ramp(attacks != alternates),
        }
    }

    fn emit(&self, time: Tstates, sound: &mut Sound) {
        let mixer = self.registers[MIXER];
        let high = (self.tones | mixer) & ((7 * (self.noise as u8 & 1)) | mixer >> 3);
        for (channel, voice) in [Voice::AyA, Voice::AyB, Voice::AyC].into_iter().enumerate() {
            let setting = self.registers[VOLUMES + channel];
            let volume = if setting & USES_ENVELOPE == 0 { setting } else { self.envelope_volume() };
            sound.set(time, voice, if high >> channel & 1 == 0 { 0 } else { LEVELS[usize::from(volume & 15)] });
        }
    }
}
