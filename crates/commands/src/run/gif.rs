//! A run as a GIF.

use tsplay_media::error::Result;
use tsplay_media::time::Tstates;
use tsplay_tools::Emulator;
use tsplay_tools::clip::Gif;

/// Films an emulator while a script runs it.
pub struct GifRecorder {
    gif: Gif,
    filmed_until: Tstates,
    is_empty: bool,
}

impl GifRecorder {
    /// Begins at the present moment.
    pub fn new(emulator: &Emulator) -> Result<Self> {
        Ok(Self { gif: Gif::new()?, filmed_until: emulator.machine().now(), is_empty: true })
    }

    /// Call from [`Emulator::run_script`], after each frame.
    pub fn on_frame(&mut self, emulator: &Emulator) -> Result<()> {
        let machine = emulator.machine();
        let passed = machine.now().saturating_sub(std::mem::replace(&mut self.filmed_until, machine.now()));
        self.is_empty = false;
        self.gif.add(emulator.frame(), passed as f64 / f64::from(machine.config().clock_hz()))
    }

    /// The file. If no time has passed, it is a still picture.
    pub fn finish(mut self, emulator: &Emulator) -> Result<Vec<u8>> {
        if self.is_empty {
            self.on_frame(emulator)?;
        }
        self.gif.finish()
    }
}
