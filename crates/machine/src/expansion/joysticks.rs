//! Two joysticks, on whichever ports the model has for them.

use super::{Answer, Connector, Device};
use crate::decoding::Decoding;
use crate::devices::Joystick;
use crate::model::JoystickPorts;
use tsplay_media::saved::{self, ChunkError, Chunks};

/// The 2068 passes on a read of the AY's data port while the chip's I/O port is selected.
const TIMEX: Decoding = Decoding { lines: 0x00FF, levels: 0x00F6 };
const KEMPSTON: Decoding = Decoding { lines: 0x0020, levels: 0 };

#[derive(Clone)]
pub struct Joysticks {
    ports: JoystickPorts,
    pub sticks: [Joystick; 2],
}

impl Joysticks {
    pub(super) fn new(ports: JoystickPorts) -> Self {
        Self { ports, sticks: Default::default() }
    }
}

impl Device for Joysticks {
    fn copy(&self) -> Box<dyn Device> {
        Box::new(self.clone())
    }

    fn save(&self, chunks: &mut Chunks) {
        chunks.put(&saved::Joysticks([self.sticks[0].0, self.sticks[1].0]));
    }

    fn restore(&mut self, chunks: &mut Chunks) -> Result<(), ChunkError> {
        {
            let saved::Joysticks([first, second]) = chunks.take()?;
            self.sticks = [Joystick(first), Joystick(second)];
            Ok(())
        }
    }

    fn read_port(&mut self, port: u16, connector: &mut Connector) -> Option<Answer> {
        let value = if self.ports.timex && TIMEX.matches(port) {
            // The ROM's start-up reads this port too, with other bits in the high byte.
            connector.observed.read_joystick |= matches!(port >> 8, 1..=3);
            // A8 and A9 each connect one stick.
            let pins = |number: usize| if port >> 8 >> number & 1 == 0 { 0xFF } else { self.sticks[number].timex() };
            pins(0) & pins(1)
        } else if self.ports.kempston && KEMPSTON.matches(port) {
            connector.observed.read_kempston = true;
            self.sticks[0].kempston()
        } else {
            return None;
        };
        Some(Answer { value, has_effect: false })
    }
}
