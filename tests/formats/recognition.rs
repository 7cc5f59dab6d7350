//! Knowing files by their content, and what becomes of damage.

use super::build::*;
use crate::common::read_shared;
use tsplay_formats::{Media, TapeFormat, read, write, write_cartridge};
use tsplay_media::cartridge::{Bank, Cartridge};
use tsplay_media::error::ErrorKind;
use tsplay_media::tape::{Block, Family, FileKind, Header, PImage, Tape, catalogue};

#[test]
fn every_corpus_file_is_known_without_its_name() {
    let games = crate::common::corpus_index("games");
    let ts1000_games: Vec<_> = games.iter().filter(|row| row("machine") == "ts1000").map(|row| row("file")).collect();
    let kinds = [
        ("tape", &["tap", "tzx", "pzx", "p", "81", "p81"][..]),
        ("recording", &["wav"]),
        ("cartridge", &["dck"]),
        ("snapshot", &["z80", "sna"]),
        ("zip", &["zip"]),
        ("text", &["bas", "txt", "tsv"]),
    ];
    for (expected, extensions) in kinds {
        for file in corpus(extensions).into_iter().filter(|file| !file.ends_with("basic-128k.z80")) {
            let media = read(std::fs::read(&file).unwrap(), "").unwrap_or_else(|error| panic!("{file:?}: {error}"));
            assert_eq!(kind(&media), expected, "{file:?}");
            if let Media::Tape(tape) = media {
                let is_ts1000 = file.parent().unwrap().ends_with("ts1000")
                    || ts1000_games.iter().any(|game| file.ends_with(format!("games/{game}")));
                assert_eq!(tape.family(), if is_ts1000 { Family::Ts1000 } else { Family::Ts2068 }, "{file:?}");
                assert!(!catalogue(&tape).is_empty(), "{file:?}");
                assert_eq!(
                    tape.warnings().is_empty(),
                    !file.ends_with("majesticalc.tap"),
                    "{file:?} {:?}",
                    tape.warnings()
                );
            }
        }
    }
}

#[test]
fn both_zx81_layouts_of_block_19_give_their_programs() {
    for (file, names) in [("alien", &["ALIEN"][..]), ("smash", &["SMASH"]), ("hopper", &["HOPPER", "HOPPER"])] {
        let bytes = read_shared(&format!("corpus/ts1000/{file}.tzx"));
        let tape = tape(&bytes);
        let files = catalogue(&tape);
        assert_eq!(files.iter().map(|file| &file.name).collect::<Vec<_>>(), names);
        assert!(files.iter().all(|file| PImage::new(file.data).unwrap().is_orderly() && !file.damaged));
    }
}

#[test]
fn the_catalogue_describes_each_file() {
    let array = Header { file_type: 1, parameters: [0x8300, 0x8000], ..Header::code(b"\x10\x02sums", 8, 0) };
    let mut blocks = sample_2068().blocks().to_vec();
    blocks.extend(Block::file(&Header::code(b"picture", 6912, 16384), &[0; 6912]));
    blocks.extend(Block::file(&array, &[0; 8]));
    blocks
        .extend([Block::with_flag(0x42, &[7]), Block::with_flag(0, &Header::program(b"lost", 9, None, 4).to_bytes())]);
    let tape = Tape::new(blocks);
    let files = catalogue(&tape);
    let summary: Vec<_> = files.iter().map(|f| (f.kind, &*f.name, f.block, f.data.len(), f.damaged)).collect();
    let expected = [
        (FileKind::Program, "demo", 0, 6, false),
        (FileKind::Code, "bytes", 2, 300, false),
        (FileKind::Screen, "picture", 4, 6912, false),
        (FileKind::NumberArray, "sums", 6, 8, false),
        (FileKind::Headerless, "", 8, 1, false),
        (FileKind::Program, "lost", 9, 0, true),
    ];
    assert_eq!(summary, expected);
    assert_eq!((files[0].autostart, files[0].has_variables), (Some(10), false));
    assert_eq!((files[5].autostart, files[5].has_variables), (None, true));
    assert_eq!((files[1].address, files[3].array_letter()), (Some(40000), Some('c')));
}

#[test]
fn a_tap_of_another_formats_size_is_still_a_tape() {
    for size in [6144, 6912, 8201, 12288, 12289, 16384, 49179, 49182] {
        let headerless = Tape::new(vec![Block::with_flag(0xFF, &noise(3, size - 4))]);
        let length = size - 25;
        let named = Tape::new(Block::file(&Header::code(b"x", length as u16, 0), &vec![0; length]).into());
        for original in [headerless, named] {
            let file = write(&original, TapeFormat::Tap).unwrap();
            assert_eq!((file.len(), tape(&file)), (size, original));
        }
    }
}

#[test]
fn screens_are_known_by_size_whatever_they_show() {
    for (size, port_ff) in [(6144, 0), (6912, 0), (12288, 2), (12289, 0x3E)] {
        for mut bytes in [vec![0; size], vec![0xFF; size], vec![0x55; size], noise(4, size), [2, 0, 0, 0].repeat(size)]
        {
            bytes.resize(size - 1, 0);
            bytes.push(0x38);
            let Ok(Media::Screen(screen)) = read(&bytes, "") else { panic!("{size} bytes from {:?}", &bytes[..4]) };
            assert_eq!(
                (screen.port_ff, screen.primary.len(), &screen.primary[..6143]),
                (port_ff, 6912, &bytes[..6143])
            );
        }
    }
}

#[test]
fn text_is_read_in_any_usual_encoding() {
    let text = "10 PRINT \"£5\"\n";
    let wide = |order: fn(u16) -> [u8; 2], mark: &str| format!("{mark}{text}").encode_utf16().flat_map(order).collect();
    let files: [Vec<u8>; 6] = [
        text.into(),
        format!("\u{FEFF}{text}\x1A\x1A").into(),
        wide(u16::to_le_bytes, "\u{FEFF}"),
        wide(u16::to_be_bytes, "\u{FEFF}"),
        wide(u16::to_le_bytes, ""),
        gzip(text.as_bytes()),
    ];
    for file in files {
        assert!(matches!(read(&file, ""), Ok(Media::Text(found)) if found == text), "{file:?}");
    }
    assert!(matches!(read(b"10 PRINT \x93\xA35\x80\x94", ""), Ok(Media::Text(found)) if found == "10 PRINT “£5€”"));
    assert_eq!(kind(&read("10 REM 6912 x\n\n\n".repeat(432).as_bytes(), "").unwrap()), "text");
}

#[test]
fn what_cannot_be_played_is_named() {
    let padded = |start: &[u8], size| [start, &noise(5, size - start.len())].concat();
    let cases = [
        (Vec::new(), "is empty"),
        (b"\n<!DOCTYPE html><title>403</title>".to_vec(), "is a web page"),
        (padded(b"EXTENDED CPC DSK File", 4096), "is a DSK disk image"),
        (padded(&[0xFF, 0], 409_600), "is probably a raw disk image"),
        (padded(&[0xF3, 0xAF], 16384), "is a ROM image"),
        (padded(b"\0\0\0\x18ftypM4A ", 100), "is MP4 or M4A sound"),
        (padded(&[0, 0, 0, 0, 0, 2, 2, 0, 0], 9000), "is cut short"),
        (vec![0; 131_103], "is a snapshot of a 128K"),
        (b"ZXTape!\x1A\x01".to_vec(), "is a tape with nothing on it"),
        (gzip(&sample_tap())[..60].to_vec(), "is damaged or cut short"),
        (zip(&[("a.tap", &sample_tap())])[..200].to_vec(), "is a zip that is damaged"),
        (noise(6, 5000), "is not a tape"),
        (vec![0; 5000], "is not a tape"),
    ];
    for (bytes, expected) in cases {
        let message = refusal(&bytes, "folder/x.dck").to_string();
        assert!(message.starts_with(&format!("x.dck {expected}")), "{message}");
    }
}

#[test]
fn noise_is_refused() {
    for seed in 0..2000 {
        assert_eq!(refusal(&noise(seed, 100 + seed as usize * 2), "noise").kind, ErrorKind::BadInput);
    }
}

#[test]
fn a_damaged_tap_loads_what_is_there_and_names_the_block() {
    let intact = sample_tap();
    let mut flipped = intact.clone();
    flipped[100] ^= 1;
    let cases = [
        ([&intact[..], &[0; 101]].concat(), 4, "101 bytes of padding around block 4 were ignored."),
        (intact[..intact.len() - 100].to_vec(), 4, "Block 4 (Data of \"bytes\", 200 bytes) is cut short."),
        (flipped, 4, "Block 4 (Data of \"bytes\", 300 bytes) has a bad checksum."),
        ([&[1, 0, 9][..], &intact].concat(), 5, "Block 1 (Data, 0 bytes) is too short to hold anything."),
    ];
    for (bytes, blocks, warning) in cases {
        let tape = tape(&bytes);
        assert_eq!((tape.blocks().len(), tape.warnings()), (blocks, &[warning.to_owned()][..]));
        assert_eq!(catalogue(&tape).iter().find(|file| file.kind.is_program()).map(|file| file.damaged), Some(false));
    }
}

#[test]
fn a_damaged_tzx_loads_what_is_there_and_names_the_block() {
    let good = standard_block(&[0xFF, 1, 0xFE]);
    let cases = [
        (standard_block(&[0xFF; 50])[..17].to_vec(), "Block 2 (Data, 10 bytes) is cut short."),
        (vec![0; 9], "9 bytes of padding or junk after block 1 were ignored."),
        (sized_block(0x77, b"abc"), "A block of unknown type 77 after block 1 was ignored."),
        (
            [&b"\x35POKEs           \xFF\xFF\0\0"[..], &good].concat(),
            "The file is cut short, or has a wrong length, after block 1.",
        ),
    ];
    for (rest, warning) in cases {
        let tape = tape(&tzx(&[good.clone(), rest]));
        assert_eq!((&payloads(&tape)[0][..], tape.warnings()), (&[0xFF, 1, 0xFE][..], &[warning.to_owned()][..]));
    }
}

#[test]
fn a_cut_between_blocks_is_told_by_the_stated_length() {
    let whole = write(&sample_2068(), TapeFormat::Pzx).unwrap();
    let mut cut = vec![[&whole[..], b"xtra\xFF\0\0\0STOP"].concat()];
    for (format, lost) in [(TapeFormat::Csw, 5), (TapeFormat::Wav, 1000)] {
        let whole = write(&sample_2068(), format).unwrap();
        assert_eq!(tape(&whole).warnings(), [""; 0]);
        cut.push(whole[..whole.len() - lost].to_vec());
    }
    for file in cut {
        let tape = tape(&file);
        assert!(tape.warnings().iter().any(|warning| warning.contains("cut short")), "{:?}", &file[..4]);
    }
    assert_eq!(tape(&[&whole[..], &[0; 5]].concat()).warnings(), [""; 0]);
}

#[test]
fn a_p_file_takes_its_name_from_the_file_and_may_be_padded_or_cut() {
    let image = sample_p();
    let Ok(Media::Tape(padded)) = read([&image[..], &[9; 37]].concat(), "a/Tarot 2 (1983).p") else { panic!() };
    let file = &catalogue(&padded)[0];
    assert_eq!((&*file.name, file.data, file.autostart, file.damaged), ("TAROT 2", &image[..], Some(20), false));
    let cut = tape(&image[..500]);
    assert_eq!(cut.warnings(), [format!("Block 1 (Program \"TEST\", {} bytes) is cut short.", image.len())]);
}

#[test]
fn a_p81_file_may_hold_several_programs() {
    let tape = tape(&[&[0xA6][..], &sample_p(), &[0x27, 0xA8], &sample_p()].concat());
    assert_eq!(catalogue(&tape).iter().map(|file| &file.name).collect::<Vec<_>>(), ["A", "BC"]);
}

#[test]
fn a_built_p_file_has_the_layout_that_the_rom_keeps() {
    let line = [0, 10, 2, 0, 0xE3, 0x76];
    let bytes = PImage::build(&line, &[0x66, 0x81, 0, 0, 0, 0], None).unwrap();
    let image = PImage::new(&bytes).unwrap();
    assert_eq!((bytes.len(), image.length()), (116 + 6 + 793 + 7, bytes.len()));
    assert_eq!((image.program(), image.autostart(), image.has_variables()), (&line[..], None, true));
    assert_eq!(PImage::build(&vec![0; 15_600], &[], None).unwrap().len(), 116 + 15_600 + 25 + 1);
    assert_eq!(PImage::build(&vec![0; 40_000], &[], None).unwrap_err().kind, ErrorKind::TooLarge);
    let fourier = read_shared("corpus/ts1000/fourier.p");
    assert!(PImage::new(&fourier).unwrap().ram_needed() > 16384);
}

#[test]
fn a_cartridge_has_banks_of_rom_and_ram() {
    let file = [&[0, 1, 0, 0, 0, 2, 0, 0, 0][..], &[7; 8192], &[0xFF, 3, 0, 0, 0, 0, 0, 0, 0], &[8; 8192]].concat();
    let Ok(Media::Cartridge(cartridge)) = read(file, "") else { panic!() };
    let chunks: Vec<_> =
        cartridge.dock().unwrap().chunks.iter().map(|c| (c.bank, c.index, c.writable, c.bytes[8191])).collect();
    assert_eq!(chunks, [(Bank::Dock, 0, true, 0), (Bank::Dock, 4, false, 7), (Bank::Home, 0, true, 8)]);
    assert!(matches!(read(write_cartridge(&cartridge), ""), Ok(Media::Cartridge(again)) if again == cartridge));
    assert!(read(&[0, 4, 0, 0, 0, 0, 0, 0, 0][..], "").is_err());
}

#[test]
fn a_ts1510_rom_lies_at_8k_and_goes_on_at_32k() {
    let file = [&[1; 8192][..], &[2; 1024]].concat();
    let Ok(Media::Cartridge(Cartridge::Ts1510(rom))) = read(file, "") else { panic!() };
    let bytes = [0x1FFF, 0x2000, 0x3FFF, 0x4000, 0x8000, 0x8400, 0xA000].map(|address| rom.read(address));
    assert_eq!(bytes, [None, Some(1), Some(1), None, Some(2), Some(0xFF), None]);
}

#[test]
fn the_common_reader_reads_its_own_formats_as_the_full_one_does_and_no_others() {
    let share = |extensions: &[&str]| {
        let files = corpus(extensions);
        files.iter().filter(|file| is_common(&std::fs::read(file).unwrap(), "a")).count() as f64 / files.len() as f64
    };
    assert_eq!(share(&["tzx", "dck"]), 1.0);
    // A packed program has no sure mark, and a TAP that begins with no header may be one.
    assert!(share(&["tap"]) > 0.95);
    assert!(share(&["p", "81", "p81"]) > 0.9);
    assert_eq!(share(&["zip", "pzx", "wav", "z80", "sna", "bas", "txt", "img", "dsk"]), 0.0);
}

#[test]
fn gzip_with_anything_after_its_first_member_is_refused() {
    let member = gzip(&sample_tap());
    for file in [[&member[..], &member].concat(), [&member[..], &[0; 4]].concat()] {
        assert!(refusal(&file, "").message.contains("does not unpack"));
    }
}

#[test]
fn a_t81_gives_its_programs_with_or_without_tape_names() {
    let entry =
        |label: &str, length: usize, data: &[u8]| [format!("{label:\0<32}{length:\0<16}").as_bytes(), data].concat();
    let (bare, named) = (sample_p(), [&[0x26, 0xA7][..], &sample_p()].concat());
    let (pause, own) = (entry("<Silence>", 5000, &[]), entry("<Tool>", 3, b"abc"));
    let file =
        [b"EO81".to_vec(), pause, entry("one", bare.len(), &bare), own, entry("x", named.len(), &named)].concat();
    let whole = tape(&file);
    let files: Vec<_> = catalogue(&whole).into_iter().map(|file| (file.name, file.data)).collect();
    assert_eq!(files, [("ONE".into(), &bare[..]), ("AB".into(), &bare[..])]);
    assert!(tape(&file[..file.len() - 5]).warnings()[0].contains("cut short"));
    assert_eq!(whole.warnings(), ["3 bytes after block 1 are no program, and were ignored."]);
    assert!(refusal(&[&b"EO81"[..], &entry("x", 40, &[0; 40])].concat(), "").message.contains("T81"));
}
