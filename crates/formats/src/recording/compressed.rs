//! Knows MP3, FLAC, Ogg and AIFF by their content.

use tsplay_media::error::{Error, Result};

/// Frames in a row that show an MP3 with no tag. Its first two bytes alone could begin a picture or a snapshot.
const FRAMES_TO_BE_SURE: usize = 4;

/// Goes by the first twelve bytes.
pub fn may_be_compressed(start: &[u8]) -> bool {
    match start {
        [b'f', b'L', b'a', b'C', ..] | [b'O', b'g', b'g', b'S', ..] | [b'I', b'D', b'3', 2..=4, ..] => true,
        [b'F', b'O', b'R', b'M', _, _, _, _, b'A', b'I', b'F', b'F' | b'C', ..] => true,
        [0xFF, kind, ..] => kind & 0xE6 == 0xE2,
        _ => false,
    }
}

/// Call if [`may_be_compressed`]. Refuses what the decoder is known to lack, so that a zip's other members get a turn.
pub fn is_compressed(file: &[u8]) -> Result<bool> {
    const FIRST_OGG_PACKET: usize = 28;
    if file.get(FIRST_OGG_PACKET..).is_some_and(|packet| packet.starts_with(b"OpusHead")) {
        return Err(Error::unsupported("The file is Opus sound, which TSPlay cannot decode. Convert it to WAV first."));
    }
    let after_frame = |rest: &[u8]| mp3_frame_length(rest).filter(|&length| length <= rest.len());
    let mut frames =
        (0..FRAMES_TO_BE_SURE).scan(0, |start, _| after_frame(&file[*start..]).map(|length| *start += length));
    Ok(file.first() != Some(&0xFF) || frames.nth(FRAMES_TO_BE_SURE - 1).is_some())
}

/// From the header of a frame of MPEG Layer III.
fn mp3_frame_length(frame: &[u8]) -> Option<usize> {
    /// In units of 8 kbit/s, for MPEG-1 and for the later versions.
    const BIT_RATES: [[u8; 14]; 2] =
        [[4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40], [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20]];
    let &[0xFF, kind, rates, ..] = frame else { return None };
    let (table, samples, divisor) = match kind & 0xFE {
        0xFA => (0, 1152, 1),
        0xF2 => (1, 576, 2),
        0xE2 => (1, 576, 4),
        _ => return None,
    };
    let bytes_a_second = 1000 * usize::from(*BIT_RATES[table].get(usize::from(rates >> 4).checked_sub(1)?)?);
    let sample_rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / divisor;
    Some(samples * bytes_a_second / sample_rate + usize::from(rates >> 1 & 1))
}
