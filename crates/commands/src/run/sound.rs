//! A run as a WAV.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use tsplay_media::error::{Error, Result};
use tsplay_tools::Emulator;

const SAMPLE_RATE: u32 = 48_000;
/// An hour of sound is 350 MB as a WAV.
const MOST_SECONDS: u32 = 3600;

/// Refuses a recording that is too long.
pub fn check_length(seconds: f64) -> Result<()> {
    match seconds > f64::from(MOST_SECONDS) {
        true => Err(Error::too_large("The sound is longer than the limit of an hour for --wav.")),
        false => Ok(()),
    }
}

/// Listens to an emulator while a script runs it.
pub struct SoundRecorder {
    samples: Vec<i16>,
}

impl SoundRecorder {
    pub fn new(emulator: &mut Emulator) -> Self {
        emulator.set_audio(Some(SAMPLE_RATE), false);
        Self { samples: Vec::new() }
    }

    /// Call after each frame.
    pub fn on_frame(&mut self, emulator: &mut Emulator) -> Result<()> {
        self.samples.extend(emulator.audio().iter().step_by(2).map(|sample| (sample * 32768.0) as i16));
        emulator.clear_audio();
        check_length(f64::from(self.samples.len() as u32 / SAMPLE_RATE))
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        wav(&self.samples).map_err(|cause| Error::bad_input(format!("Cannot make a WAV: {cause}.")))
    }
}

fn wav(sound: &[i16]) -> hound::Result<Vec<u8>> {
    let spec = WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec)?;
    sound.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok(file.into_inner())
}
