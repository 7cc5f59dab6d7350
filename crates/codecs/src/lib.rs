//! From MP3, FLAC, Ogg or AIFF to a WAV, through Symphonia.

mod failure;
mod wav;

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

pub use failure::Failure;
use wav::Wav;

/// A few milliseconds of work.
const SAMPLES_PER_STEP: usize = 1 << 17;
/// What a packet counts as even if it gives no sound.
const SAMPLES_PER_PACKET: usize = 64;
/// As many as are listened to in a WAV.
const MOST_CHANNELS: usize = 8;

/// Decodes one file, in short steps.
pub struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    stated_frames: u64,
    /// Whether the file itself shows that it is cut short. An Ogg states no length, but marks its last page.
    lacks_end: bool,
    file_length: usize,
    bytes_read: usize,
    packet: Vec<i16>,
    wav: Wav,
}

impl Decoder {
    /// The WAV will have no more than `limit` bytes.
    pub fn new(file: Vec<u8>, limit: usize) -> Result<Self, Failure> {
        unless_it_panics(|| Self::open(file, limit))
    }

    fn open(mut file: Vec<u8>, limit: usize) -> Result<Self, Failure> {
        file.drain(..tags_length(&file));
        let file_length = file.len();
        let is_last_page = |start: &[u8]| start.starts_with(b"OggS\0") && start[5] & 4 != 0;
        let lacks_end = file.starts_with(b"OggS") && !file.windows(6).rev().any(is_last_page) || mend_aiff(&mut file);
        let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Hint::new(), stream, Default::default(), Default::default())
            .map_err(|_| Failure::Damaged)?;
        let track = reader.default_track(TrackType::Audio).ok_or(Failure::Unsupported)?;
        let parameters = track.codec_params.as_ref().and_then(|all| all.audio()).ok_or(Failure::Unsupported)?;
        let channels = parameters.channels.as_ref().map_or(0, |channels| channels.count());
        if !(1..=MOST_CHANNELS).contains(&channels) {
            return Err(Failure::Unsupported);
        }
        Ok(Self {
            codec: symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?,
            track: track.id,
            stated_frames: track.num_frames.unwrap_or(0),
            wav: Wav::new(parameters.sample_rate.ok_or(Failure::Damaged)?, channels, limit),
            reader,
            lacks_end,
            file_length,
            bytes_read: 0,
            packet: Vec::new(),
        })
    }

    /// How much is done, in thousandths.
    pub fn progress(&self) -> u32 {
        (self.bytes_read as u64 * 1000 / self.file_length.max(1) as u64).min(1000) as u32
    }

    /// Gives the WAV after the last step. A packet that is damaged is left out, as a dropout on the tape would be.
    pub fn step(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        unless_it_panics(|| self.decode_some())
    }

    fn decode_some(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        let mut work = 0;
        while work < SAMPLES_PER_STEP {
            let Ok(Some(packet)) = self.reader.next_packet() else { return self.finish().map(Some) };
            self.bytes_read += packet.data.len();
            work += SAMPLES_PER_PACKET;
            if packet.track_id == self.track
                && let Ok(sound) = self.codec.decode(&packet)
                && sound.num_planes() == self.wav.channels
            {
                sound.copy_to_vec_interleaved(&mut self.packet);
                self.wav.push(&self.packet)?;
                work += self.packet.len();
            }
        }
        Ok(None)
    }

    fn finish(&mut self) -> Result<Vec<u8>, Failure> {
        // An MP3's length may be only an estimate.
        let frames = self.wav.frames() as u64;
        let is_cut = self.lacks_end || self.stated_frames > frames + frames / 50 + u64::from(self.wav.rate / 10);
        if frames == 0 { Err(Failure::Damaged) } else { Ok(self.wav.finish(is_cut)) }
    }
}

/// A fault in the library must cost one file, and not the check of a whole collection.
fn unless_it_panics<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Failure::Damaged))
}

/// Symphonia refuses an AIFF whose lengths are wrong, as they are if it was cut short or written to a pipe. This
/// corrects them, and says whether it was cut.
fn mend_aiff(file: &mut [u8]) -> bool {
    let &[b'F', b'O', b'R', b'M', a, b, c, d, ..] = &*file else { return false };
    let (stated, length) = (u32::from_be_bytes([a, b, c, d]) as usize, file.len());
    if stated == 0 || stated > length - 8 {
        for chunk in [0].into_iter().chain(file.windows(8).position(|head| head.starts_with(b"SSND"))) {
            file[chunk + 4..chunk + 8].copy_from_slice(&((length - chunk - 8) as u32).to_be_bytes());
        }
    }
    stated > length
}

/// The ID3 tags at the start of a file. They are passed over unread, since a picture in one can look like sound.
fn tags_length(file: &[u8]) -> usize {
    let mut end = 0;
    while let Some(&[b'I', b'D', b'3', _, _, _, a, b, c, d, ..]) = file.get(end..) {
        end += 10 + [a, b, c, d].iter().fold(0, |length, &digit| length << 7 | usize::from(digit & 0x7F));
    }
    end.min(file.len())
}
