use super::build::*;
use super::pulses::{assert_same, audible, ours, tape2pulses};
use tsplay_formats::{TapeFormat, write};
use tsplay_media::tape::Tape;

#[test]
fn tap_and_p81_files_are_written_back_byte_for_byte() {
    for (extension, format) in [("tap", TapeFormat::Tap), ("p81", TapeFormat::P81)] {
        for bytes in corpus(&[extension]).into_iter().map(|file| std::fs::read(file).unwrap()) {
            assert!(bytes.starts_with(b"ZXTape!") || bytes.starts_with(&write(&tape(&bytes), format).unwrap()));
        }
    }
    assert_eq!(write(&sample_1000(), TapeFormat::P).unwrap(), sample_p());
}

#[test]
fn tzx_and_pzx_keep_every_pulse_and_every_rom_block() {
    let files = corpus(&["tzx", "pzx"]).into_iter().map(|file| std::fs::read(file).unwrap());
    for (index, bytes) in files.chain([sample_tzx(), sample_tap(), sample_p()]).enumerate() {
        let original = tape(&bytes);
        for format in [TapeFormat::Tzx, TapeFormat::Pzx] {
            let copy = tape(&write(&original, format).unwrap());
            assert!(payloads(&copy) == payloads(&original), "tape {index} as {format:?}");
            // TZX counts pauses in milliseconds.
            let rounded = |tape| -> Vec<_> {
                ours(tape)
                    .into_iter()
                    .map(|(n, level)| (if n > 0xFFFF { n.div_ceil(3500) } else { n }, level))
                    .collect()
            };
            assert_same(&rounded(&copy), &rounded(&original), &format!("tape {index} as {format:?}"));
        }
    }
}

#[test]
fn libspectrum_hears_the_same_in_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    for (original, extension) in
        [(sample_tzx(), "tzx"), (sample_tzx(), "pzx"), (sample_tap(), "pzx"), (sample_tap(), "csw")]
    {
        let (original, file) = (tape(&original), folder.path().join(format!("tape.{extension}")));
        std::fs::write(&file, write(&original, TapeFormat::from_extension(extension).unwrap()).unwrap()).unwrap();
        let (theirs, ours) = (audible(tape2pulses(&file).unwrap().into_iter()), ours(&original));
        // A CSW has whole samples, and libspectrum rounds their length down from 79.4 clocks.
        let margin = |length: u64| if extension == "csw" { 80 + length / 200 } else { 0 };
        assert_eq!(theirs.len(), ours.len(), "{extension}");
        assert!(
            theirs.iter().zip(ours).all(|(theirs, ours)| theirs.0.abs_diff(ours.0) <= margin(ours.0)),
            "{extension}"
        );
    }
}

#[test]
fn audio2tape_loads_our_wav() {
    let folder = tempfile::tempdir().unwrap();
    let (wav, tzx) = (folder.path().join("a.wav"), folder.path().join("a.tzx"));
    std::fs::write(&wav, write(&sample_2068(), TapeFormat::Wav).unwrap()).unwrap();
    assert!(crate::common::program("audio2tape").arg("-r").arg(&wav).arg(&tzx).output().unwrap().status.success());
    assert_eq!(payloads(&tape(&std::fs::read(tzx).unwrap())), payloads(&sample_2068()));
}

#[test]
fn a_format_that_cannot_hold_the_tape_says_why() {
    let two = Tape::new([sample_1000().blocks(), sample_1000().blocks()].concat());
    let cases = [
        (tape(&sample_tzx()), TapeFormat::Tap, "Block 5 (Custom data, 3 bytes) does not fit: a TAP file holds only"),
        (sample_1000(), TapeFormat::Tap, "Block 1 (Program \"DEMO\""),
        (sample_2068(), TapeFormat::P, "a P file holds only what the TS1000's ROM can load"),
        (two, TapeFormat::P, "a P file holds only one program"),
        (Tape::new(Vec::new()), TapeFormat::Tzx, "nothing on it"),
        (tape(&tzx(&[block(0x24, &[100]), tone(65535, 65535), vec![0x25]])), TapeFormat::Wav, "over 256 MB"),
        (
            tape(&tzx(&[block(0x24, &[33_000]), standard_block(&[0xFF, 1, 0xFE]).repeat(2), vec![0x25]])),
            TapeFormat::Tap,
            "too many blocks",
        ),
    ];
    for (tape, format, expected) in cases {
        let message = write(&tape, format).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
