//! The one way into the emulator from other crates.

use crate::{Activity, Frame, Joystick, Keys, Options, Plan, Result, Rom, TapeFormat};

/// A television, a computer and a tape recorder. It starts switched off.
#[derive(Default)]
pub struct Emulator(tsplay_tools::Emulator);

impl Emulator {
    /// Opens a file or a saved state; or with none, a machine at its prompt. It calls `fetch_rom` for each ROM that it
    /// lacks. On failure nothing has changed.
    pub fn open(
        &mut self,
        bytes: Option<Vec<u8>>,
        options: Options,
        fetch_rom: impl FnMut(Rom) -> Option<Vec<u8>>,
    ) -> Result<()> {
        self.0.open(bytes, options, fetch_rom)
    }

    /// What is open, and how it was started.
    pub fn plan(&self) -> &Plan {
        self.0.plan()
    }

    /// Runs until every queued key has been typed, and then for so many emulated seconds. Those in which a tape is
    /// loading do not count, up to a limit.
    pub fn run_seconds(&mut self, seconds: f64) {
        self.0.run_seconds(seconds);
    }

    /// Queues keys, in which `{ENTER}`, `{BREAK}`, `{WAIT 2.5}` and the like are commands. Gives warnings.
    pub fn type_keys(&mut self, script: &str) -> Result<Vec<String>> {
        self.0.type_keys(script)
    }

    /// Presses keys or lets go of them. However short the press, it is one move.
    pub fn button(&mut self, keys: Keys, down: bool) {
        self.0.button(keys, down);
    }

    /// Moves stick 0 or 1.
    pub fn joystick(&mut self, number: u8, stick: Joystick) {
        self.0.joystick(number, stick);
    }

    /// The screen as 24 rows of text.
    pub fn screen_text(&self) -> Vec<String> {
        self.0.screen_text()
    }

    /// The newest whole frame.
    pub fn frame(&self) -> &Frame {
        self.0.frame()
    }

    /// What the machine is doing.
    pub fn activity(&self) -> Activity {
        self.0.activity()
    }

    /// Makes sound from now on, at so many samples a second; or with None, stops.
    pub fn set_audio(&mut self, sample_rate: Option<u32>, stereo: bool) {
        self.0.set_audio(sample_rate, stereo);
    }

    /// The samples made since [`Emulator::clear_audio`], left and right in turn.
    pub fn audio(&self) -> &[f32] {
        self.0.audio()
    }

    /// Forgets the samples made so far.
    pub fn clear_audio(&mut self) {
        self.0.clear_audio();
    }

    /// A file that [`Emulator::open`] restores, with the program inside it.
    pub fn save_state(&self) -> Result<Vec<u8>> {
        self.0.save_state()
    }

    /// What SAVE has recorded, as a file. A `.p` holds only the last program, and a TAP only the 2068's blocks.
    pub fn saved_tape(&self, format: TapeFormat) -> Result<Vec<u8>> {
        self.0.game.session.recording.to_file(format)
    }
}
