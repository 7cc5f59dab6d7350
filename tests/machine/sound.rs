//! Sound, measured from its samples.

use tsplay::Model;
use tsplay_machine::audio::{Sound, Voice};
use tsplay_machine::devices::Ay;
use tsplay_tools::Emulator;

use super::support::basic;

pub const RATE: u32 = 48_000;

/// Left and right for half a second, a little after the start.
pub fn listen(mut emulator: Emulator, rate: u32, stereo: bool) -> [Vec<f32>; 2] {
    emulator.set_audio(Some(rate), stereo);
    emulator.run_seconds(0.3);
    emulator.clear_audio();
    emulator.run_seconds(0.5);
    [0, 1].map(|side| emulator.audio().iter().skip(side).step_by(2).copied().collect())
}

pub fn frequency(samples: &[f32], rate: u32) -> f64 {
    let peak = samples.iter().copied().fold(0.0, f32::max);
    let (mut high, mut rises) = (true, Vec::new());
    for (place, &sample) in samples.iter().enumerate() {
        if !high && sample > peak / 3.0 {
            rises.push(place);
        }
        high = if high { sample > -peak / 3.0 } else { sample > peak / 3.0 };
    }
    (rises.len() - 1) as f64 * f64::from(rate) / (rises[rises.len() - 1] - rises[0]) as f64
}

pub fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

fn tone(period: u16) -> Emulator {
    basic(Model::Ts2068, &format!("10 SOUND 0,{};1,{};7,62;8,15: PAUSE 0", period % 256, period / 256))
}

#[test]
fn beep_1_0_is_middle_c_at_any_sample_rate() {
    for rate in [22_050, 44_100, RATE, 192_000] {
        let emulator = basic(Model::Ts2068, "10 BEEP 1,0");
        let [left, _] = listen(emulator, rate, false);
        assert!(left.len().abs_diff(rate as usize / 2) <= 2);
        let measured = frequency(&left, rate);
        println!("BEEP 1,0 at {rate}: {measured:.2} Hz");
        assert!((measured / 261.63 - 1.0).abs() < 0.01, "{measured} Hz");
    }
}

#[test]
fn an_ay_tone_is_110250_over_its_period() {
    for period in [30, 251, 1000] {
        let emulator = tone(period);
        let measured = frequency(&listen(emulator, RATE, false)[0], RATE);
        println!("period {period}: {measured:.2} Hz");
        assert!((measured * f64::from(period) / 110_250.0 - 1.0).abs() < 0.001, "{measured} Hz");
    }
}

#[test]
fn a_tone_above_hearing_does_not_fold_down_into_it() {
    let [audible, ultrasonic] = [251, 3].map(tone);
    let [audible, ultrasonic] = [audible, ultrasonic].map(|emulator| loudness(&listen(emulator, RATE, false)[0]));
    assert!(audible > 0.05 && ultrasonic < audible / 30.0, "{audible} and {ultrasonic}");
}

#[test]
fn stereo_puts_the_first_channel_on_the_left() {
    let emulator = tone(251);
    let [left, right] = listen(emulator, RATE, true);
    assert!(loudness(&left) > 2.0 * loudness(&right));
}

/// Channel A's level at each of `count` times, `spacing` apart, after some writes at time 0.
fn levels(writes: &[(u8, u8)], spacing: u64, count: u64) -> Vec<u16> {
    let (mut ay, mut sound) = (Ay::new(0), Sound::default());
    sound.listen(true);
    for &(register, value) in writes {
        ay.select(register);
        ay.write(0, value, &mut sound);
    }
    ay.advance(spacing * count, &mut sound);
    let level_at = |time| sound.edges.iter().rfind(|edge| edge.voice == Voice::AyA && edge.time <= time).unwrap().level;
    (0..count).map(|step| level_at(step * spacing)).collect()
}

#[test]
fn every_envelope_has_the_shape_in_the_data_sheet() {
    let shapes = [
        "\\__", "\\__", "\\__", "\\__", "/__", "/__", "/__", "/__", "\\\\\\", "\\__", "\\/\\", "\\--", "///", "/--",
        "/\\/", "/__",
    ];
    for (shape, expected) in (0..).zip(shapes) {
        let drawn: String = levels(&[(7, 0x3F), (8, 16), (11, 5), (13, shape)], 32 * 5, 48)
            .chunks(16)
            .map(|ramp| match ramp {
                _ if ramp.is_sorted_by(|a, b| a < b) => '/',
                _ if ramp.is_sorted_by(|a, b| a > b) => '\\',
                _ if ramp == [0; 16] => '_',
                _ if ramp == [0xFFFF; 16] => '-',
                _ => '?',
            })
            .collect();
        assert_eq!(drawn, expected, "shape {shape}");
    }
}

#[test]
fn noise_follows_the_17_bit_register() {
    let register = std::iter::successors(Some(1_u32), |bits| Some(bits >> 1 | ((bits ^ bits >> 3) & 1) << 16));
    let expected: Vec<_> = register.take(500).map(|bits| (bits & 1) as u16 * 0xFFFF).collect();
    assert_eq!(levels(&[(6, 3), (7, 0x37), (8, 15)], 32 * 3, 500), expected);
}
