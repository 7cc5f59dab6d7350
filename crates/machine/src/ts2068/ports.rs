//! The 2068's ports.

use super::Ts2068Board;
use super::contention::is_contended;
use crate::audio::Voice;
use crate::board::Board;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Port {
    Paging,
    Control,
    Keyboard,
    AySelect,
    AyData,
    /// Any other is left to the devices on the connector.
    Expansion,
}

impl Ts2068Board {
    fn decode(&self, port: u16) -> Port {
        match port as u8 {
            0xF4 => Port::Paging,
            0xF5 => Port::AySelect,
            0xF6 => Port::AyData,
            0xFE => Port::Keyboard,
            0xFF => Port::Control,
            low if self.spectrum_ports && low & 0x01 == 0 => Port::Keyboard,
            _ => Port::Expansion,
        }
    }

    /// The first T-state of a port cycle.
    fn start_port_cycle(&mut self, port: u16) -> Port {
        self.peripherals.now =
            1 + if is_contended(port) { self.contended(self.peripherals.now) } else { self.peripherals.now };
        self.decode(port)
    }

    /// The other three.
    fn finish_port_cycle(&mut self, port: u16, device: Port) {
        self.peripherals.now = match device {
            Port::Paging | Port::Control | Port::Keyboard => self.contended(self.peripherals.now) + 3,
            _ if is_contended(port) => self.after_contended_idle(self.peripherals.now, 3),
            _ => self.peripherals.now + 3,
        };
    }

    pub(super) fn write_port_fe(&mut self, value: u8) {
        self.port_fe = value;
        self.scld.set_border(self.peripherals.now, &self.memory.home, value & 7);
        // The beeper and the tape output share a pin, so both BEEP and SAVE are heard.
        self.peripherals.emitted.sound.switch(self.peripherals.now, Voice::Beeper, (value >> 4 ^ value >> 3) & 1 != 0);
        self.peripherals.set_mic(value & 0x08 != 0);
    }

    fn read_expansion(&mut self, port: u16) -> u8 {
        let answer = self.peripherals.read_expansion_port(port);
        if answer.has_effect {
            self.wait_loop.note_effect();
        }
        answer.value
    }

    /// The joysticks pull on the pins of the AY's I/O port.
    fn read_ay(&mut self, port: u16) -> u8 {
        let pins = if self.ay.port_selected() { self.read_expansion(port) } else { 0xFF };
        self.ay.read(pins)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn input(&mut self, port: u16) -> u8 {
        let device = self.start_port_cycle(port);
        self.finish_port_cycle(port, device);
        match device {
            Port::Keyboard => {
                let (keys, ear) = self.peripherals.read_keys_and_ear(port, self.peripherals.now - 1);
                keys | u8::from(ear) << 6 ^ self.idle_bits
            }
            Port::Paging => self.memory.port_f4(),
            Port::Control => self.port_ff,
            Port::AyData => self.read_ay(port),
            Port::AySelect => 0xFF,
            Port::Expansion => self.read_expansion(port),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn output(&mut self, port: u16, value: u8) {
        let device = self.start_port_cycle(port);
        self.wait_loop.note_effect();
        match device {
            Port::Keyboard => self.write_port_fe(value),
            Port::Paging => self.set_controls(value, self.port_ff),
            Port::Control => self.set_controls(self.memory.port_f4(), value),
            Port::AySelect => self.ay.select(value),
            Port::AyData => self.ay.write(self.peripherals.now, value, &mut self.peripherals.emitted.sound),
            Port::Expansion => {
                if self.peripherals.write_expansion_port(port, value) {
                    self.map_memory();
                }
            }
        }
        self.finish_port_cycle(port, device);
    }
}
