//! `rustzx-core` as a 48K Spectrum, making RGBA and 48 kHz sound as TSPlay does.

use rustzx_core::host::{
    BufferCursor, Duration, FrameBuffer, FrameBufferSource, Host, HostContext, Stopwatch, StubDebugInterface,
    StubIoExtender, Tape,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};
use wasm_bindgen::prelude::*;

struct Pixels {
    width: usize,
    rgba: Vec<u32>,
}

static PALETTE: [u32; 16] = {
    let mut palette = [0; 16];
    let mut colour = 0;
    while colour < 16 {
        let [red, green, blue] = tsplay_machine::video::PALETTE[colour];
        palette[colour] = u32::from_le_bytes([red, green, blue, 0xFF]);
        colour += 1;
    }
    palette
};

impl FrameBuffer for Pixels {
    type Context = ();

    fn new(width: usize, height: usize, _: FrameBufferSource, (): ()) -> Self {
        Self { width, rgba: vec![0; width * height] }
    }

    fn set_color(&mut self, x: usize, y: usize, colour: ZXColor, brightness: ZXBrightness) {
        self.rgba[y * self.width + x] = PALETTE[colour as usize + 8 * brightness as usize];
    }
}

struct Bench;

impl Stopwatch for Bench {
    fn new() -> Self {
        Self
    }

    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}

impl HostContext<Self> for Bench {
    fn frame_buffer_context(&self) {}
}

impl Host for Bench {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Pixels;
    type EmulationStopwatch = Self;
    type IoExtender = StubIoExtender;
    type DebugInterface = StubDebugInterface;
}

#[wasm_bindgen]
pub struct Spectrum {
    emulator: Emulator<Bench>,
    samples: Vec<f32>,
}

#[wasm_bindgen]
impl Spectrum {
    /// Starts a TAP.
    #[wasm_bindgen(constructor)]
    pub fn new(tape: Vec<u8>) -> Self {
        let settings = RustzxSettings {
            machine: ZXMachine::Sinclair48K,
            emulation_mode: EmulationMode::FrameCount(1),
            tape_fastload_enabled: true,
            kempston_enabled: false,
            mouse_enabled: false,
            beeper_enabled: true,
            sound_enabled: true,
            sound_volume: 100,
            sound_sample_rate: 48_000,
            load_default_rom: true,
            autoload_enabled: true,
        };
        let mut emulator = Emulator::new(settings, Bench).expect("the settings are sound");
        emulator.load_tape(Tape::Tap(BufferCursor::new(tape))).expect("the tape is sound");
        Self { emulator, samples: Vec::new() }
    }

    /// Runs one frame, and gives its T-states.
    pub fn frame(&mut self) -> u32 {
        self.emulator.emulate_frames(Duration::MAX).expect("a frame cannot fail");
        self.samples.clear();
        while let Some(sample) = self.emulator.next_audio_sample() {
            self.samples.extend([sample.left, sample.right]);
        }
        69_888
    }

    /// A hash of the picture, to show that the program is drawing.
    pub fn picture_hash(&self) -> u32 {
        self.emulator.screen_buffer().rgba.iter().fold(0, |hash, &pixel| hash.wrapping_mul(31).wrapping_add(pixel))
    }
}
