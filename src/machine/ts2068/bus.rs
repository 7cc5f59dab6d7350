//! What each machine cycle does on the 2068: contention, memory and ports.

use super::Board;
use crate::audio::Voice;
use crate::z80::{Bus, Fetch};

/// The wait before an access, by the T-state counted from just before the first pixel. The pattern is the 48K
/// Spectrum's, as in Fuse; an oscilloscope has confirmed only its outline on a real SCLD.
static DELAYS: [u8; 192 * 224] = {
    let mut delays = [0; 192 * 224];
    let mut time = 0;
    while time < delays.len() {
        if time % 224 < 128 {
            delays[time] = [6, 5, 4, 3, 2, 1, 0, 0][time % 8];
        }
        time += 1;
    }
    delays
};

#[inline(always)]
pub(super) fn is_contended(addr: u16) -> bool {
    addr >> 14 == 1
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Port {
    Paging,
    Control,
    Keyboard,
    AySelect,
    AyData,
    Kempston,
    Printer,
    Nothing,
}

impl Board {
    #[inline(always)]
    fn contend(&mut self) {
        let since = self.wiring.now.wrapping_sub(self.contention_start);
        if since < DELAYS.len() as u64 {
            self.wiring.now += u64::from(DELAYS[since as usize]);
        }
    }

    #[inline(always)]
    fn access(&mut self, addr: u16, tstates: u64) {
        if is_contended(addr) {
            self.contend();
        }
        self.wiring.now += tstates;
    }

    #[inline(never)]
    fn idle_contended(&mut self, mut tstates: u8) {
        while tstates > 0 {
            self.contend();
            self.wiring.now += 1;
            tstates -= 1;
        }
    }

    #[inline(never)]
    pub(super) fn write_guarded(&mut self, addr: u16, value: u8) {
        if !self.memory.is_home_ram(usize::from(addr >> 13)) {
            self.memory.write_paged(addr, value);
        } else if self.memory.home[usize::from(addr)] != value {
            self.scld.before_write(self.wiring.now, &self.memory.home, addr);
            self.memory.home[usize::from(addr)] = value;
        }
    }

    fn decode(&self, port: u16) -> Port {
        match port as u8 {
            0xF4 => Port::Paging,
            0xF5 => Port::AySelect,
            0xF6 => Port::AyData,
            0xFE => Port::Keyboard,
            0xFF => Port::Control,
            low if self.spectrum_ports && low & 0x01 == 0 => Port::Keyboard,
            low if low & 0x84 == 0x80 => Port::Printer,
            low if self.spectrum_ports && low & 0x20 == 0 => Port::Kempston,
            _ => Port::Nothing,
        }
    }

    /// The last three T-states of a port cycle.
    fn finish_port_cycle(&mut self, port: u16, device: Port) {
        if matches!(device, Port::Paging | Port::Control | Port::Keyboard) {
            self.contend();
            self.wiring.now += 3;
        } else {
            self.idle(port, 3);
        }
    }

    pub(super) fn write_port_fe(&mut self, value: u8) {
        self.port_fe = value;
        self.scld.set_border(self.wiring.now, &self.memory.home, value & 7);
        // The beeper and the tape output share a pin, so both BEEP and SAVE are heard.
        self.wiring.emitted.sound.switch(self.wiring.now, Voice::Beeper, (value >> 4 ^ value >> 3) & 1 != 0);
    }

    /// A8 and A9 each connect a stick to the AY's port.
    fn read_ay(&mut self, port: u16) -> u8 {
        // The ROM's start-up reads this port too, with other bits in the high byte.
        self.wiring.observed.read_joystick |= self.ay.port_selected() && matches!(port >> 8, 1..=3);
        let pins =
            |number: usize| if port >> 8 >> number & 1 == 0 { 0xFF } else { self.wiring.joysticks[number].timex() };
        self.ay.read(pins(0) & pins(1))
    }
}

impl Bus for Board {
    #[inline(always)]
    fn fetch(&mut self, pc: u16, _ir: u16, _kind: Fetch) -> u8 {
        self.access(pc, 4);
        self.memory.read(pc)
    }

    #[inline(always)]
    fn read(&mut self, addr: u16) -> u8 {
        self.access(addr, 3);
        self.memory.read(addr)
    }

    #[inline(always)]
    fn write(&mut self, addr: u16, value: u8) {
        self.access(addr, 3);
        if self.guarded[usize::from(addr >> 8)] {
            self.write_guarded(addr, value);
        } else {
            self.memory.home[usize::from(addr)] = value;
        }
    }

    #[inline(always)]
    fn idle(&mut self, addr: u16, tstates: u8) {
        if is_contended(addr) {
            self.idle_contended(tstates);
        } else {
            self.wiring.now += u64::from(tstates);
        }
    }

    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        let device = self.decode(port);
        self.access(port, 1);
        self.finish_port_cycle(port, device);
        match device {
            Port::Keyboard => {
                let (keys, ear) = self.wiring.read_keys_and_ear(port, self.wiring.now - 1);
                keys | u8::from(ear) << 6 | if self.spectrum_ports { 0xA0 } else { 0 }
            }
            Port::Paging => self.memory.port_f4(),
            Port::Control => self.port_ff,
            Port::AyData => self.read_ay(port),
            Port::Printer => self.wiring.read_printer(),
            Port::Kempston => {
                self.wiring.observed.read_kempston = true;
                self.wiring.joysticks[0].kempston()
            }
            // No floating bus is emulated.
            Port::AySelect | Port::Nothing => 0xFF,
        }
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8) {
        let device = self.decode(port);
        self.access(port, 1);
        match device {
            Port::Keyboard => self.write_port_fe(value),
            Port::Paging => self.set_controls(value, self.port_ff),
            Port::Control => self.set_controls(self.memory.port_f4(), value),
            Port::AySelect => self.ay.select(value),
            Port::AyData => self.ay.write(self.wiring.now, value, &mut self.wiring.emitted.sound),
            Port::Printer => self.wiring.write_printer(value),
            Port::Kempston | Port::Nothing => {}
        }
        self.finish_port_cycle(port, device);
    }

    fn int_ack(&mut self, _pc: u16, _ir: u16) -> u8 {
        self.wiring.now += 6;
        0xFF
    }

    #[inline(always)]
    fn int(&self) -> bool {
        self.wiring.now < self.int_until
    }

    #[inline(always)]
    fn take_nmi(&mut self) -> bool {
        std::mem::take(&mut self.wiring.nmi)
    }
}
