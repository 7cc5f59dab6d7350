//! WAV files, real and spoilt on purpose. `hound` is the independent reader and writer.

use super::build::*;
use super::pulses::ours;
use crate::common::read_shared;
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use std::io::Cursor;
use tsplay_formats::{Media, TapeFormat, read, write};
use tsplay_media::tape::{Tape, catalogue};

/// What a cassette and a sound card do to a tape.
#[derive(Clone, Copy, Debug)]
struct Abuse {
    rate: u32,
    bits: u16,
    is_float: bool,
    /// The gain of each channel.
    gains: &'static [f32],
    speed: f32,
    /// The depth of a slow waver in speed.
    wow: f32,
    /// The deviation of the noise, where the signal's amplitude is 1.
    noise: f32,
    /// The amplitude of 60 Hz hum, and of a slower wander in level and in loudness.
    drift: f32,
    /// The corners of the recorder's response, in hertz.
    band: (f32, f32),
}

const CLEAN: Abuse = Abuse {
    rate: 44_100,
    bits: 16,
    is_float: false,
    gains: &[0.25],
    speed: 1.0,
    wow: 0.0,
    noise: 0.0,
    drift: 0.0,
    band: (0.0, 1e9),
};

fn samples(tape: &Tape) -> Vec<f32> {
    let file = write(tape, TapeFormat::Wav).unwrap();
    WavReader::new(&file[..]).unwrap().samples::<i8>().map(|sample| f32::from(sample.unwrap()) / 104.0).collect()
}

fn record(source: &[f32], abuse: Abuse) -> Vec<u8> {
    let sample_format = if abuse.is_float { SampleFormat::Float } else { SampleFormat::Int };
    let spec = WavSpec {
        channels: abuse.gains.len() as u16,
        sample_rate: abuse.rate,
        bits_per_sample: abuse.bits,
        sample_format,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    let (mut position, mut seconds) = (0f64, 0f64);
    let [bass, treble] =
        [abuse.band.0, abuse.band.1].map(|hz| 1.0 - (-std::f32::consts::TAU * hz / abuse.rate as f32).exp());
    let (mut dulled, mut centre) = (0.0, 0.0);
    while (position as usize) < source.len() - 16 {
        let wave = |hz: f64| (seconds * hz * std::f64::consts::TAU).sin() as f32;
        let step = f64::from(abuse.speed * (1.0 + abuse.wow * wave(2.0))) * 44_100.0 / f64::from(abuse.rate);
        let level = (0..4).map(|part| source[(position + step * f64::from(part) / 4.0) as usize]).sum::<f32>() / 4.0;
        dulled += (level - dulled) * treble;
        centre += (dulled - centre) * bass;
        let hiss = (0..3).map(|_| 2.0 * random.f32() - 1.0).sum::<f32>() * abuse.noise;
        let value =
            (dulled - centre) * (1.0 + abuse.drift * wave(0.7)) + hiss + abuse.drift * (wave(60.0) / 2.0 + wave(0.3));
        for gain in abuse.gains {
            let value = (value * gain).clamp(-0.99, 0.99);
            match abuse.is_float {
                true => writer.write_sample(value).unwrap(),
                false => writer.write_sample((value * 2f32.powi(i32::from(abuse.bits) - 1)) as i32).unwrap(),
            }
        }
        (position, seconds) = (position + step, seconds + 1.0 / f64::from(abuse.rate));
    }
    writer.finalize().unwrap();
    file.into_inner()
}

fn assert_survives(abuses: &[Abuse]) {
    for original in [sample_2068(), sample_1000()] {
        let source = samples(&original);
        for &abuse in abuses {
            let decoded = tape(&record(&source, abuse));
            let labels: Vec<_> = (0..decoded.blocks().len()).map(|index| decoded.label(index)).collect();
            let is_exact = payloads(&decoded) == payloads(&original) && labels.len() == original.blocks().len();
            assert!(is_exact && decoded.warnings().is_empty(), "{abuse:?}: {labels:?} {:?}", decoded.warnings());
        }
    }
}

#[test]
fn a_tape_comes_back_from_its_wav_block_for_block() {
    assert_eq!(tape(&write(&sample_2068(), TapeFormat::Wav).unwrap()), sample_2068());
    assert_eq!(payloads(&tape(&write(&sample_1000(), TapeFormat::Wav).unwrap())), payloads(&sample_1000()));
}

#[test]
fn noise_speed_inversion_and_drift_are_survived() {
    let worn = Abuse { noise: 0.2, wow: 0.02, drift: 0.4, ..CLEAN };
    assert_survives(&[
        Abuse { noise: 0.3, ..CLEAN },
        Abuse { speed: 1.05, ..CLEAN },
        Abuse { speed: 0.95, ..CLEAN },
        Abuse { gains: &[-0.25], ..CLEAN },
        Abuse { speed: 1.05, gains: &[-0.25], ..worn },
        Abuse { speed: 0.95, gains: &[0.01], ..worn },
        Abuse { band: (100.0, 1200.0), noise: 0.03, ..CLEAN },
        Abuse { band: (1500.0, 8000.0), noise: 0.05, ..CLEAN },
        Abuse { speed: 1.1, ..CLEAN },
        Abuse { speed: 0.9, gains: &[3.0], ..CLEAN },
    ]);
}

#[test]
fn any_usual_rate_depth_and_channels_are_read() {
    let hissy = Abuse { noise: 0.05, ..CLEAN };
    assert_survives(&[
        Abuse { rate: 8000, bits: 8, ..hissy },
        Abuse { rate: 11_025, bits: 8, ..hissy },
        Abuse { rate: 22_050, gains: &[0.25, -0.25], ..hissy },
        Abuse { rate: 48_000, bits: 24, gains: &[0.0, 0.25], ..hissy },
        Abuse { rate: 32_000, bits: 32, ..hissy },
        Abuse { rate: 96_000, bits: 32, is_float: true, ..hissy },
    ]);
}

#[test]
fn samples_of_24_bits_may_take_four_bytes() {
    let spec = WavSpec { channels: 1, sample_rate: 44_100, bits_per_sample: 24, sample_format: SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new_with_spec_ex(&mut file, hound::WavSpecEx { spec, bytes_per_sample: 4 }).unwrap();
    samples(&sample_2068()).iter().for_each(|sample| writer.write_sample((sample * 4e6) as i32).unwrap());
    writer.finalize().unwrap();
    // As ALSA's recorder does, give 24 and not 32 as the size of a sample.
    file.get_mut()[34] = 24;
    assert_eq!(payloads(&tape(file.get_ref())), payloads(&sample_2068()));
}

#[test]
fn stocks_wav_is_stocks_p81() {
    let wav = read_shared("corpus/ts1000/stocks.wav");
    let tape = tape(&wav);
    assert!(write(&tape, TapeFormat::P81).unwrap() == read_shared("corpus/ts1000/stocks.p81"));
    assert_eq!(tape.warnings(), [""; 0]);
}

#[test]
fn the_three_spectrum_recordings_hold_one_program() {
    let mut decoded = Vec::new();
    for name in ["test-program", "test-program-float", "test-program-lowpass"] {
        let wav = read_shared(&format!("corpus/spectrum/{name}.wav"));
        let tape = tape(&wav);
        let files: Vec<_> =
            catalogue(&tape).into_iter().map(|f| (f.name, f.data.len(), f.autostart, f.damaged)).collect();
        assert_eq!((files, tape.blocks().len()), (vec![("test".into(), 93, None, false)], 2), "{name}");
        decoded.push(payloads(&tape));
    }
    assert!(decoded.iter().all(|blocks| *blocks == decoded[0]));
}

#[test]
fn a_custom_loaders_signal_is_kept_as_pulses() {
    let original =
        tape(&tzx(&[standard_block(&[0xFF, 1, 0xFE]), turbo_block(&noise(8, 200)), standard_block(&[0xFF, 2, 0xFD])]));
    for format in [TapeFormat::Wav, TapeFormat::Csw] {
        let decoded = tape(&write(&original, format).unwrap());
        assert_eq!((payloads(&decoded), decoded.blocks().len()), (payloads(&original), 3));
        let turbo = |tape: &Tape| -> Vec<u64> {
            let lengths = ours(&Tape::new(vec![tape.blocks()[1].clone()])).into_iter().map(|pulse| pulse.0);
            lengths
                .skip_while(|length| !(2000..2400).contains(length))
                .skip_while(|&length| length > 2000)
                .take(3202)
                .collect()
        };
        let (heard, sent) = (turbo(&decoded), turbo(&original));
        assert!(heard.len() == sent.len() && heard.iter().zip(sent).all(|(heard, sent)| heard.abs_diff(sent) < 110));
    }
}

#[test]
fn a_block_ends_at_its_headers_length_though_a_tone_like_its_bits_follows() {
    let file = &payloads(&sample_2068())[..2];
    let unpaused = |bytes: &Vec<u8>| [&block(0x10, &[0, bytes.len() as u16]), &bytes[..]].concat();
    let original = tape(&tzx(&[unpaused(&file[0]), unpaused(&file[1]), tone(1700, 2000)]));
    let decoded = tape(&write(&original, TapeFormat::Wav).unwrap());
    assert_eq!((&payloads(&decoded)[..], decoded.label(2)), (file, "Recorded sound".into()));
}

#[test]
fn pulses_of_under_three_samples_are_all_kept() {
    let original =
        tape(&tzx(&[[block(0x11, &[1700, 450, 450, 200, 400, 2000]), data_fields(&noise(8, 500), 9)].concat()]));
    let count = |tape: &Tape| ours(tape).iter().filter(|pulse| pulse.0 < 600).count();
    assert_eq!(count(&tape(&write(&original, TapeFormat::Wav).unwrap())), count(&original));
}

#[test]
fn a_dropout_is_reported_and_spares_the_other_blocks() {
    for (original, from_end) in [(sample_2068(), 2.0), (sample_1000(), 10.0)] {
        let mut source = samples(&original);
        let at = source.len() - (from_end * 44_100.0) as usize;
        source[at..at + 4000].fill(0.0);
        let decoded = tape(&record(&source, CLEAN));
        let last = original.blocks().len() - 1;
        assert_eq!(payloads(&decoded)[..last], payloads(&original)[..last]);
        assert!(decoded.warnings()[0].starts_with(&format!("Block {} ", last + 1)), "{:?}", decoded.warnings());
    }
}

#[test]
fn decoding_goes_in_steps_with_progress_and_hiss_is_no_tape() {
    let Ok(Media::Recording(mut recording)) = read(wav(&noise(9, 600_000)), "hiss.wav") else { panic!() };
    let mut progress = vec![recording.progress()];
    while !recording.step() {
        progress.push(recording.progress());
    }
    assert!(progress.len() > 6 && progress.is_sorted() && progress[0] == 0 && recording.progress() == 1000);
    assert_eq!(
        recording.finish().unwrap_err().message,
        "hiss.wav is a recording in which no tape signal can be heard."
    );
}
