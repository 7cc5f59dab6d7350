//! MP3, FLAC, Ogg and AIFF. `ffmpeg` is the independent encoder.

use tsplay_formats::{Media, TapeFormat, read, write};
use tsplay_media::tape::Tape;
use tsplay_tools::READERS_WITH_CODECS;

use super::build::*;
use super::mutation::mutate;
use crate::common::read_shared;

/// A file's extension, and the options that make it.
const ENCODINGS: [(&str, &str); 13] = [
    ("mp3", "-b:a 128k -ac 2"),
    ("mp3", "-q:a 5"),
    ("mp3", "-b:a 96k -ar 22050 -id3v2_version 0 -write_xing 0"),
    ("mp3", "-b:a 64k -ar 11025 -id3v2_version 0"),
    ("flac", "-sample_fmt s16"),
    ("flac", "-sample_fmt s32 -ar 48000 -af pan=stereo|c1=0.1*c0"),
    ("ogg", "-c:a libvorbis -q:a 2"),
    ("ogg", "-c:a libvorbis -ac 2 -ar 48000"),
    ("oga", "-c:a flac"),
    ("aiff", "-c:a pcm_s16be"),
    ("aiff", "-c:a pcm_s8 -ar 22050"),
    ("aiff", "-c:a pcm_s16le -ac 2"),
    ("aiff", "-c:a pcm_f32be"),
];

fn encoded(wav: &[u8], extension: &str, options: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.wav"), folder.path().join(format!("out.{extension}")));
    std::fs::write(&input, wav).unwrap();
    let mut command = crate::common::program("ffmpeg");
    command.args(["-v", "error", "-nostdin", "-i"]).arg(input).args(options.split(' ')).arg(&output);
    assert!(command.status().unwrap().success(), "{options}");
    std::fs::read(output).unwrap()
}

fn sound_of(tape: &Tape) -> Vec<u8> {
    write(tape, TapeFormat::Wav).unwrap()
}

/// About a third of a second.
fn short_sound() -> Vec<u8> {
    sound_of(&tape(&tzx(
        &[[block(0x11, &[2168, 667, 735, 855, 1710, 500]), data_fields(&[0xFF, 1, 0xFE], 1)].concat()],
    )))
}

fn failure(file: &[u8]) -> String {
    match read(file, "a.mp3") {
        Ok(Media::Recording(recording)) => {
            recording.with_decoder(READERS_WITH_CODECS.decoder).finish().unwrap_err().to_string()
        }
        other => other.unwrap_err().to_string(),
    }
}

#[test]
fn a_tape_of_either_family_comes_back_from_each_encoding() {
    for original in [sample_2068(), sample_1000()] {
        let wav = sound_of(&original);
        for (extension, options) in ENCODINGS {
            let file = encoded(&wav, extension, options);
            let decoded = tape(&file);
            assert!(payloads(&decoded) == payloads(&original), "{extension} {options}");
            assert_eq!((decoded.blocks().len(), decoded.warnings()), (original.blocks().len(), &[][..]), "{options}");
        }
    }
}

#[test]
fn a_real_cassette_survives_mp3() {
    let file = encoded(&read_shared("corpus/ts1000/stocks.wav"), "mp3", "-b:a 128k");
    assert!(write(&tape(&file), TapeFormat::P81).unwrap() == read_shared("corpus/ts1000/stocks.p81"));
}

#[test]
fn a_tag_is_passed_over_even_if_its_picture_looks_like_sound() {
    let mp3 = encoded(&short_sound(), "mp3", "-id3v2_version 0");
    let flac = encoded(&sound_of(&sample_2068()), "flac", "-ar 22050");
    let length = [0, 0, (mp3.len() >> 7) as u8, mp3.len() as u8 & 0x7F];
    assert!(mp3.len() < 1 << 14);
    let tagged = [&b"ID3\x03\0\0"[..], &length, &mp3, &flac].concat();
    assert_eq!(payloads(&tape(&tagged)), payloads(&sample_2068()));
}

#[test]
fn a_file_that_is_cut_short_gives_its_first_blocks_and_a_warning() {
    let wav = sound_of(&sample_2068());
    for (extension, options) in [ENCODINGS[0], ENCODINGS[4], ENCODINGS[6], ENCODINGS[9]] {
        let file = encoded(&wav, extension, options);
        let decoded = tape(&file[..file.len() * 7 / 10]);
        assert_eq!(payloads(&decoded)[..2], payloads(&sample_2068())[..2], "{extension}");
        assert!(decoded.warnings().iter().any(|warning| warning.contains("cut short")), "{extension}");
        assert_eq!(failure(&file[..40]), "a.mp3 is a recording too damaged or cut short to decode.", "{extension}");
    }
}

#[test]
fn progress_never_goes_back() {
    let file = encoded(&sound_of(&sample_2068()), "flac", "-ac 2");
    let Ok(Media::Recording(recording)) = read(file, "a.flac") else { panic!() };
    let mut recording = recording.with_decoder(READERS_WITH_CODECS.decoder);
    let mut progress = vec![recording.progress()];
    while !recording.step() {
        progress.push(recording.progress());
    }
    assert!(progress.len() > 10 && progress.is_sorted() && progress[0] == 0 && recording.progress() == 1000);
}

#[test]
fn sound_that_cannot_be_decoded_is_named() {
    for (extension, options, name) in [("ogg", "-c:a libopus", "is Opus sound"), ("m4a", "-c:a aac", "M4A sound")] {
        let file = encoded(&short_sound(), extension, options);
        assert!(failure(&file).contains(name), "{}", failure(&file));
    }
}

#[test]
fn other_files_that_begin_as_an_mp3_does_are_still_themselves() {
    let screen = [&[0xFF, 0xFB, 0x90, 0x00][..], &noise(3, 6908)].concat();
    assert_eq!(kind(&read(screen, "a").unwrap()), "screen");
    assert_eq!(kind(&read(&b"ID3=1\n10 PRINT"[..], "a").unwrap()), "text");
}

#[test]
fn spoilt_files_give_a_tape_or_a_message() {
    for (extension, options) in [ENCODINGS[0], ENCODINGS[2], ENCODINGS[4], ENCODINGS[6], ENCODINGS[9], ENCODINGS[11]] {
        let file = encoded(&short_sound(), extension, options);
        mutate(&file, 120);
    }
}

#[test]
fn with_no_decoder_compressed_sound_asks_for_one() {
    let Ok(Media::Recording(recording)) = read(&b"fLaC and so on"[..], "a.flac") else { panic!() };
    assert_eq!(recording.finish().unwrap_err().kind, tsplay_media::error::ErrorKind::NoDecoder);
}
