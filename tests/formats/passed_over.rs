//! What is not played is named: a whole file by its format, and a part of one in a warning.

use super::build::*;
use tsplay_formats::{FileReader, Media, TapeFormat, read, szx, write};
use tsplay_media::error::ErrorKind;

/// 10 REM on a ZX80: its system variables, the line and the end marker.
fn zx80() -> Vec<u8> {
    let pointers = words(&[0xFFFE, 0x402D, 10, 0x402C, 0x402D, 0x402F, 0x4030, 0x4031]);
    [&[0xFF, 0x84][..], &pointers, &[0; 22], &[0, 10, 0xFE, 0x76, 0x80]].concat()
}

fn hobeta() -> Vec<u8> {
    let header = [&b"boot    B"[..], &words(&[100, 100]), &[0, 1]].concat();
    let sum = (0..).zip(&header).fold(0u16, |sum, (place, &byte)| sum.wrapping_add(u16::from(byte) * 257 + place));
    [header, words(&[sum]), noise(1, 256)].concat()
}

/// One sector, which is the start of a file.
fn plus_3_disk() -> Vec<u8> {
    let mut image = vec![0; 1024];
    let parts: [(usize, &[u8]); 5] = [
        (0, b"MV - CPCEMU"),
        (0x30, &[1, 1, 0, 3]),
        (256, b"Track-Info"),
        (256 + 0x14, &[2, 1]),
        (512, b"PLUS3DOS\x1A"),
    ];
    parts.iter().for_each(|(at, bytes)| image[*at..][..bytes.len()].copy_from_slice(bytes));
    image
}

fn jupiter_ace() -> Vec<u8> {
    let block = |data: &[u8]| [&words(&[data.len() as u16 + 1]), data, &[tsplay_media::tape::checksum(data)]].concat();
    [block(&[&b"\0game      "[..], &words(&[5, 0x3C51]), &[0; 10]].concat()), block(&[1, 2, 3, 4, 5])].concat()
}

#[test]
fn a_format_that_is_known_and_not_played_is_named_bare_or_in_a_zip() {
    let padded = |start: &[u8], size: usize| [start, &noise(5, size - start.len())].concat();
    let cases = [
        (zx80(), "ZX80"),
        ([zx80(), vec![0; 83]].concat(), "ZX80"),
        (padded(b"RZX!\0\x0D\0\0\0\0", 900), "RZX"),
        (padded(b"PLUS3DOS\x1A\x01\0", 128 + 6912), "+3DOS"),
        (plus_3_disk(), "+3DOS disk"),
        (hobeta(), "Hobeta"),
        (jupiter_ace(), "Jupiter Ace"),
        (padded(b"SP\0\xC0\0\x40", 38 + 0xC000), "SP snapshot"),
        (padded(b"\x0C\0\0\0\x40\0\0\0\xFF\xFF\xFF\xFF", 200), "Warajevo"),
        (b"[MACHINE]\nMODEL ZX81\n[CPU]\nPC 0207\n".to_vec(), "Z81 snapshot"),
        (padded(b"TD\0\x55\x15\0", 3000), "Teledisk"),
        (padded(b"Creative Voice File\x1A", 3000), "VOC"),
        (padded(b"C64-TAPE-RAW\x01", 3000), "Commodore 64"),
        (padded(&[&[b'a'; 1][..], &[0; 256], b"ustar\0"].concat(), 10_240), "tar archive"),
    ];
    for (bytes, format) in cases {
        let error = refusal(&bytes, "x");
        assert!(error.kind == ErrorKind::Unsupported && error.message.contains(format), "{format}: {error}");
        assert!(!is_common(&bytes, "x"));
        let Ok(Media::Zip(zip)) = read(zip(&[("x", &bytes), ("read.txt", b"Hi")]), "a.zip") else { panic!() };
        assert_eq!(zip.choose(FileReader::ALL).unwrap_err(), error);
        // The readers of these headers take any part of one.
        (1..bytes.len().min(300)).for_each(|length| drop(read(&bytes[..length], "x")));
    }
}

#[test]
fn text_that_begins_as_one_of_them_does_is_still_text() {
    for start in ["SPACE", "TD", "FDI", "SCP", "BZh", "RZX!", "CAPS", "PLUS3DOS", "A -lh5-"] {
        assert_eq!(kind(&read(format!("{start} game\n10 STOP\n").as_bytes(), "").unwrap()), "text", "{start}");
    }
}

#[test]
fn each_part_of_a_tape_that_is_passed_over_gets_a_warning() {
    let with_block = |block: &[u8]| tzx(&[standard_block(&[0xFF, 1, 0xFE]), block.to_vec()]);
    let pzx = write(&sample_2068(), TapeFormat::Pzx).unwrap();
    let t81 = [format!("EO81{:\0<32}{:\0<16}", "one", sample_p().len()).as_bytes(), &sample_p()].concat();
    let cases = [
        (with_block(b"\x35POKEs           \x02\0\0\0ab"), "POKEs, in a block of type 35 after block 1"),
        (with_block(b"\x40\0\x03\0\0abc"), "A snapshot in a block of type 40 after block 1"),
        ([&pzx[..], b"xtra\x02\0\0\0ab"].concat(), "A block of unknown type xtra"),
        ([sample_p(), noise(1, 700)].concat(), "700 bytes after block 1 are no program"),
        ([vec![0xA6], sample_p(), noise(1, 128)].concat(), "128 bytes after block 1 are no program"),
        ([t81, noise(1, 60)].concat(), "60 bytes after block 1 are no program"),
    ];
    for (bytes, expected) in cases {
        is_common(&bytes, "a");
        assert!(matches!(tape(&bytes).warnings(), [only] if only.contains(expected)), "{:?}", tape(&bytes).warnings());
    }
    assert_eq!(tape(&[sample_p(), vec![0x1A; 700]].concat()).warnings(), [""; 0]);
}

#[test]
fn a_snapshot_says_that_its_tape_is_not_restored() {
    let file = [&szx::write(&super::snapshots::sample())[..], b"TAPE\x02\0\0\0ab"].concat();
    let Ok(Media::Snapshot(snapshot)) = read(file, "") else { panic!() };
    assert_eq!(snapshot.warnings, ["The snapshot also holds a tape, which TSPlay does not restore."]);
}
