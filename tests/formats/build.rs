//! Small files made by hand from the formats' specifications.

use std::io::Write;
use std::path::PathBuf;
use tsplay_formats::{self as formats, FileReader, Media, TapeFormat};
use tsplay_media::error::{Error, ErrorKind};
use tsplay_media::tape::{Block, Header, PImage, Tape, ts1000_name};
use tsplay_tools::READERS_WITH_CODECS;

pub fn tape(bytes: &[u8]) -> Tape {
    match formats::read(bytes, "test").unwrap() {
        Media::Tape(tape) => tape,
        Media::Recording(recording) => recording.with_decoder(READERS_WITH_CODECS.decoder).finish().unwrap(),
        _ => panic!("not a tape"),
    }
}

pub fn refusal(bytes: &[u8], name: &str) -> Error {
    match formats::read(bytes, name) {
        Err(error) => error,
        Ok(media) => panic!("{name} was read as a {}", kind(&media)),
    }
}

/// Whether the small build's reader knows the file. If it does, it must say just what the full one says.
pub fn is_common(bytes: &[u8], name: &str) -> bool {
    match (FileReader::COMMON.read(bytes, name), formats::read(bytes, name)) {
        (Err(error), _) if error.kind == ErrorKind::NoReader => return false,
        (Err(common), Err(full)) => assert_eq!(common, full),
        (Ok(Media::Tape(common)), Ok(Media::Tape(full))) => assert!(common == full, "{name}"),
        (Ok(Media::Cartridge(common)), Ok(Media::Cartridge(full))) => assert!(common == full, "{name}"),
        (common, full) => panic!("{name}: {:?} and {:?}", common.as_ref().map(kind), full.as_ref().map(kind)),
    }
    true
}

pub fn kind(media: &Media) -> &'static str {
    match media {
        Media::Tape(_) => "tape",
        Media::Captures(..) => "tape with a capture",
        Media::Disk(_) => "disk",
        Media::Recording(_) => "recording",
        Media::Cartridge(_) => "cartridge",
        Media::Snapshot(_) => "snapshot",
        Media::Screen(_) => "screen",
        Media::Zip(_) => "zip",
        Media::Text(_) => "text",
    }
}

/// Every file of the corpus with one of these extensions.
pub fn corpus(extensions: &[&str]) -> Vec<PathBuf> {
    let root = crate::common::shared("corpus");
    let folders = std::fs::read_dir(root).unwrap().flat_map(|folder| std::fs::read_dir(folder.unwrap().path()));
    let mut files: Vec<_> = folders.flatten().map(|file| file.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted)));
    files.sort();
    assert!(!files.is_empty());
    files
}

pub fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| random.u8(..)).collect()
}

/// A program that starts at line 10, then 300 bytes of code.
pub fn sample_2068() -> Tape {
    let program = [0, 10, 2, 0, 0xE2, 0x0D];
    let [first, second] = Block::file(&Header::program(b"demo", 6, Some(10), 6), &program);
    let [third, fourth] = Block::file(&Header::code(b"bytes", 300, 40000), &noise(1, 300));
    Tape::new(vec![first, second, third, fourth])
}

/// A REM of noise at line 10 and STOP at line 20, where it starts.
pub fn sample_p() -> Vec<u8> {
    let program = [&[0, 10, 42, 0, 0xEA][..], &noise(2, 40), &[0x76, 0, 20, 2, 0, 0xE3, 0x76]].concat();
    PImage::build(&program, &[], Some(20)).unwrap()
}

pub fn sample_1000() -> Tape {
    Tape::new(vec![Block::ts1000(&ts1000_name::encode("demo"), &sample_p())])
}

pub fn sample_tap() -> Vec<u8> {
    formats::write(&sample_2068(), TapeFormat::Tap).unwrap()
}

/// The bytes of each block that a ROM can read.
pub fn payloads(tape: &Tape) -> Vec<Vec<u8>> {
    let bytes = |block: &Block| {
        block.rom_bytes().map(<[u8]>::to_vec).or(block.ts1000_program().map(|(name, data)| [name, data].concat()))
    };
    tape.blocks().iter().filter_map(bytes).collect()
}

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn tzx(blocks: &[Vec<u8>]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14".to_vec(), blocks.concat()].concat()
}

/// A TZX block whose fields are all words.
pub fn block(id: u8, fields: &[u16]) -> Vec<u8> {
    [vec![id], words(fields)].concat()
}

/// A TZX block that starts with its length in four bytes.
pub fn sized_block(id: u8, body: &[u8]) -> Vec<u8> {
    [&[id][..], &(body.len() as u32).to_le_bytes(), body].concat()
}

pub fn tone(length: u16, count: u16) -> Vec<u8> {
    block(0x12, &[length, count])
}

pub fn standard_block(bytes: &[u8]) -> Vec<u8> {
    [&block(0x10, &[1000, bytes.len() as u16]), bytes].concat()
}

/// The fields that blocks 11 and 14 end with.
pub fn data_fields(bytes: &[u8], pause: u16) -> Vec<u8> {
    [&[8][..], &pause.to_le_bytes(), &(bytes.len() as u32).to_le_bytes()[..3], bytes].concat()
}

pub fn turbo_block(bytes: &[u8]) -> Vec<u8> {
    [block(0x11, &[2168, 667, 735, 500, 1000, 3000]), data_fields(bytes, 500)].concat()
}

/// One of each kind of TZX block.
pub fn sample_tzx() -> Vec<u8> {
    let generalized = [
        &words(&[10, 2, 0])[..],
        &[2, 2],
        &words(&[5, 0]),
        &[2, 4],
        &[0, 100, 0, 0, 0, 0, 110, 0, 120, 0],
        &[0, 3, 0, 1, 2, 0],
        &[0, 10, 0, 0, 0, 0, 20, 0, 21, 0, 2, 30, 0, 0, 0, 3, 40, 0, 41, 0],
        &[0b0001_1011, 0b0100_0000],
    ];
    tzx(&[
        b"\x30\x05Hello".to_vec(),
        b"\x32\x07\x00\x01\x02\x04Anon".to_vec(),
        b"\x21\x04Part".to_vec(),
        standard_block(&[0xFF, 1, 0xFE]),
        turbo_block(&[1, 2, 3]),
        vec![0x22],
        block(0x24, &[3]),
        tone(500, 3),
        vec![0x13, 2, 1, 1, 2, 2],
        vec![0x25],
        [block(0x14, &[400, 800]), data_fields(&[0xA5], 0)].concat(),
        [block(0x15, &[79, 0]), vec![4, 2, 0, 0, 0xF0, 0xA0]].concat(),
        sized_block(0x19, &generalized.concat()),
        sized_block(0x2B, &[1]),
        block(0x23, &[2]),
        tone(999, 9),
        block(0x20, &[5]),
        tone(700, 2),
    ])
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::GzBuilder::new().filename("inner").write(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A CSW 2 file at 44.1 kHz. `compression` is 1 for plain and 2 for zlib.
pub fn csw(compression: u8, data: &[u8]) -> Vec<u8> {
    [&b"Compressed Square Wave\x1A\x02\x00\x44\xAC\0\0\0\0\0\0"[..], &[compression, 1, 0], &[0; 16], data].concat()
}

/// A WAV of 8-bit mono samples at 44.1 kHz.
pub fn wav(samples: &[u8]) -> Vec<u8> {
    let format = words(&[16, 0, 1, 1, 44100, 0, 44100, 0, 1, 8]);
    [&b"RIFF\0\0\0\0WAVEfmt "[..], &format, b"data", &(samples.len() as u32).to_le_bytes(), samples].concat()
}

pub use super::make_zip::zip;
