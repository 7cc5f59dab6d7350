//! Each limit, at its value and one past it.

use super::build::*;
use tsplay_formats::members::{self, Member};
use tsplay_formats::{FileReader, Media, limits::*, read};
use tsplay_media::error::{ErrorKind, Result};

fn accept(bytes: Vec<u8>) -> Result<()> {
    match read(bytes, "")? {
        Media::Zip(zip) => zip.extract("0").map(drop),
        _ => Ok(()),
    }
}

fn assert_limit(limit: usize, file: impl Fn(usize) -> Vec<u8>) {
    assert_eq!(accept(file(limit)), Ok(()));
    assert_eq!(accept(file(limit + 1)).map_err(|error| error.kind), Err(ErrorKind::TooLarge));
}

/// Zeros after a start. Until they are read they take no memory.
fn padded(start: &[u8], size: usize) -> Vec<u8> {
    let mut bytes = vec![0; size];
    bytes[..start.len()].copy_from_slice(start);
    bytes
}

#[test]
fn the_size_of_an_image_plain_or_packed() {
    let image = |size| padded(&sample_tap(), size);
    assert_limit(IMAGE_BYTES, image);
    assert_limit(IMAGE_BYTES, |size| gzip(&image(size)));
    assert_limit(IMAGE_BYTES, |size| zip(&[("0", &image(size))]));
}

#[test]
fn the_size_of_a_recording() {
    assert_limit(RECORDING_BYTES, |size| padded(&wav(&[]), size));
    assert_eq!(accept(gzip(&padded(&wav(&[]), IMAGE_BYTES + 1))), Ok(()));
}

#[test]
fn a_member_that_lies_about_its_size_is_refused() {
    let mut file = zip(&[("0", &vec![0; 1 << 20])]);
    let directory = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[directory + 24..directory + 28].copy_from_slice(&100u32.to_le_bytes());
    assert_eq!(accept(file).unwrap_err().kind, ErrorKind::BadInput);
}

#[test]
fn blocks_on_a_tape() {
    assert_limit(BLOCKS, |count| [3, 0, 0xFF, 1, 0xFE].repeat(count));
    assert_limit(BLOCKS, |count| tzx(&[vec![0x22; count]]));
    assert_limit(BLOCKS, |count| [b"PZXT\x02\0\0\0\x01\0".to_vec(), b"STOP\0\0\0\0".repeat(count)].concat());
}

#[test]
fn blocks_and_pulses_from_loops() {
    assert_limit(PLAYED_BLOCKS, |count| {
        let (turns, rest) = ((count - 1) / 1000, (count - 1) % 1000);
        tzx(&[block(0x24, &[turns as u16]), vec![0x22; 999], vec![0x25], vec![0x22; rest]])
    });
    assert_limit(PULSES, |count| {
        tzx(&[block(0x24, &[(count / 60_000) as u16]), tone(0, 60_000), vec![0x25], tone(0, (count % 60_000) as u16)])
    });
    let endless_call = tzx(&[block(0x26, &[1, 0])]);
    assert_eq!(accept(endless_call).unwrap_err().kind, ErrorKind::TooLarge);
}

#[test]
fn pulses_stored_one_by_one() {
    assert_limit(STORED_PULSES, |count| csw(2, &zlib(&vec![1; count])));
    assert_eq!(accept(csw(2, &zlib(&vec![0; IMAGE_BYTES + 1]))).unwrap_err().kind, ErrorKind::TooLarge);
}

#[test]
fn members_of_a_zip() {
    assert_limit(MEMBERS, |count| {
        let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
        for index in 0..count {
            let name = index.to_string();
            let (mut entry, config) = archive.new_file(name.as_str()).start().unwrap();
            let (_, descriptor) = config.wrap(&mut entry).finish().unwrap();
            entry.finish(descriptor).unwrap();
        }
        archive.finish().unwrap()
    });
}

#[test]
fn the_path_of_a_member() {
    assert_limit(PATH_BYTES, |length| zip(&[("0", b""), (&"a".repeat(length), b"")]));
}

#[test]
fn what_a_byte_or_two_declares_is_bounded_too() {
    // Block 19 with one symbol of data, from an alphabet of 256 that have no pulses.
    let alphabet = sized_block(0x19, &[&words(&[0, 0, 0, 0, 1, 0, 0])[..], &[0; 257]].concat());
    assert_eq!(accept(tzx(&[alphabet.repeat(4000)])).unwrap_err().kind, ErrorKind::TooLarge);
    let banks_of_ram = [0, 1, 1, 1, 1, 1, 1, 1, 1].repeat(100);
    assert!(accept(banks_of_ram).unwrap_err().message.contains("not a valid cartridge"));

    // A pilot of a thousand entries, each to be played no times.
    let pilot = [&words(&[0, 1000, 0])[..], &[1, 1], &[0; 6], &[0, 1, 0], &[0; 3000]].concat();
    assert_eq!(tape(&tzx(&[sized_block(0x19, &pilot)])).pulses().count(), 0);
}

#[test]
fn the_search_of_a_zip_counts_what_its_members_unpack_to() {
    let many_pulses = csw(2, &zlib(&vec![1; STORED_PULSES]));
    for large in [gzip(&padded(&sample_tap()[..200], IMAGE_BYTES)), many_pulses] {
        let all: Vec<_> = (0..9).map(|n| Member { name: format!("{n}.tap"), size: large.len() as u64 }).collect();
        let mut fetched = 0;
        let best = members::best(&all, &members::order(&all).playable, "", FileReader::ALL, &mut |_| {
            fetched += 1;
            Ok(large.clone())
        });
        assert!(best.unwrap().0 == 0 && fetched <= 2, "{fetched}");
    }
}
