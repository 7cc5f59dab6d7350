//! Programs and variables that were saved with the byte that ends them.

use tsplay::{Model, Options};
use tsplay_engine::assist::start::Unpacker;
use tsplay_engine::readers::Readers;
use tsplay_formats::{self as formats, Media, TapeFormat};
use tsplay_media::end_marker::without_end_markers;
use tsplay_media::error::ErrorKind;
use tsplay_media::tape::{Block, Header, Tape, catalogue};

use super::disks::{File, aerco, duplicates, larken, oliger, program, run};
use super::support::tap;
use crate::common::read_shared;
use crate::driver::{AtTheKeyboard, on, open, open_corpus};

const MARKER: u8 = 0x80;
/// `a$`, whose only character looks like the marker.
const STRING: [u8; 4] = [0x41, 1, 0, MARKER];
const MAKES_ONE: &str = "10 LET n=7: PRINT \"n is \";n;\" and \";CODE a$";
const MADE: &str = "n is 7 and 128";

fn with_variables(name: &'static str, listing: &str, variables: &[u8]) -> File {
    let file = program(name, listing);
    File { data: [&file.data, variables].concat(), ..file }
}

fn marked() -> Vec<u8> {
    [&STRING[..], &[MARKER]].concat()
}

fn as_tap(File { name, parameters: [line, lines], data, .. }: &File) -> Vec<u8> {
    tap(&[Block::file(&Header::program(name.as_bytes(), data.len() as u16, Some(*line), *lines), data).into()])
}

/// Any of the six kinds in the 2068's manual. Half of its bytes look like the marker.
fn any_variable(random: &mut fastrand::Rng) -> Vec<u8> {
    let (letter, count) = (random.u8(1..=26), random.u8(1..4));
    let (head, length) = match random.u8(..6) {
        0 => (vec![0x60 | letter], 5),
        1 => (vec![0xA0 | letter, b'1', 0x80 | b'z'], 5),
        2 => (vec![0xE0 | letter], 18),
        3 => (vec![0x40 | letter, count - 1, 0], count - 1),
        4 => (vec![0x80 | letter, 3 + 5 * count, 0, 1, count, 0], 5 * count),
        _ => (vec![0xC0 | letter, 3 + count, 0, 1, count, 0], count),
    };
    head.into_iter().chain((0..length).map(|_| if random.bool() { MARKER } else { random.u8(..) })).collect()
}

#[test]
fn only_a_marker_between_variables_is_taken_out() {
    for seed in 0..2000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut parts: Vec<_> = (0..random.usize(..6)).map(|_| any_variable(&mut random)).collect();
        let plain = parts.concat();
        assert_eq!(without_end_markers(&plain), None, "seed {seed}");
        (0..random.usize(1..3)).for_each(|_| parts.insert(random.usize(..=parts.len()), vec![MARKER]));
        assert_eq!(without_end_markers(&parts.concat()), Some(plain), "seed {seed}");
        // Machine code among the variables must not move.
        assert_eq!(without_end_markers(&[parts.concat(), vec![0x21, 0, 0, 0xC9, MARKER]].concat()), None);
    }
}

#[test]
fn a_program_from_any_disk_can_make_a_variable_and_so_can_its_tape() {
    for variables in [&STRING[..], &marked()] {
        let files = || [with_variables("a.B1", MAKES_ONE, variables)];
        for image in [larken(&files()), oliger(None, &files()), aerco(&files())] {
            run(&image, None).assert_shows(MADE);
            let Ok(Media::Disk(disk)) = formats::read(image, "") else { panic!() };
            let tape = formats::disk::to_tape(&disk, None).unwrap().tape;
            assert_eq!(catalogue(&tape)[0].basic().unwrap()[1], STRING);
        }
    }
}

#[test]
fn each_way_of_loading_from_a_disk_leaves_the_marker_out() {
    let next = || with_variables("b.B1", MAKES_ONE, &marked());
    for command in ["PRINT #4: LOAD \"b.B1\"", "PRINT #4: VERIFY \"b.B1\": PRINT #4: MERGE \"b.B1\"", "LOAD \"b.B1\""] {
        run(&larken(&[program("a.B1", &format!("1 {command}: GO TO 10")), next()]), Some("a.B1")).assert_shows(MADE);
    }
    let file_type = tsplay_media::disk::AERCO_TYPES.iter().position(|(ending, _)| ending.eq_ignore_ascii_case("var"));
    let variables = File { name: "v", file_type: file_type.unwrap() as u8, parameters: [0, 0], data: marked() };
    run(&aerco(&[program("a", &format!("1 CAT \"v.var\",\n{MAKES_ONE}")), variables]), None).assert_shows(MADE);
}

#[test]
fn a_tape_is_mended_with_a_warning_and_only_if_it_has_a_marker() {
    for (variables, warnings) in [(&STRING[..], 0), (&marked(), 1)] {
        let file = as_tap(&with_variables("a", MAKES_ONE, variables));
        let Ok(Media::Tape(tape)) = formats::read(&file, "") else { panic!() };
        for format in [TapeFormat::Tap, TapeFormat::Tzx, TapeFormat::Pzx, TapeFormat::Csw] {
            let file = formats::write(&tape, format).unwrap();
            let mut emulator = open(&file, on(Model::Ts2068));
            assert_eq!(emulator.plan().warnings.iter().filter(|it| it.contains("end marker")).count(), warnings);
            emulator.run_seconds(1.0);
            emulator.assert_shows(MADE);
        }
        let small = Unpacker::new(Readers::COMMON, file, "", None, None).finish();
        assert_eq!(small.err().map(|error| error.kind), Some(ErrorKind::NoReader));
    }
}

/// In a PZX, each pilot tone is a block of its own.
#[test]
fn a_mended_pzx_loads_from_its_pulses_and_so_does_a_state_of_it() {
    let mut spoilt = as_tap(&with_variables("a", MAKES_ONE, &STRING));
    *spoilt.last_mut().unwrap() ^= 1;
    for file in [as_tap(&with_variables("a", MAKES_ONE, &marked())), spoilt] {
        let Ok(Media::Tape(tape)) = formats::read(&file, "") else { panic!() };
        let file = formats::write(&tape, TapeFormat::Pzx).unwrap();
        let mut emulator = open(&file, Options { real_tape: true, ..on(Model::Ts2068) });
        emulator.run_until(emulator.machine().now() + 3_000_000);
        for mut same in duplicates(emulator) {
            same.run_seconds(1.0);
            same.assert_shows(MADE);
        }
    }
}

#[test]
fn a_later_part_stays_mended_in_a_state_and_so_does_a_tape_that_is_put_in_the_deck() {
    let second = as_tap(&with_variables("b", MAKES_ONE, &marked()));
    let first = as_tap(&program("a", "10 PAUSE 0: LOAD \"b\""));
    let mut changed = run(&first, None);
    changed.insert(second.clone());
    for emulator in [run(&[first, second].concat(), None), changed] {
        for mut same in duplicates(emulator) {
            same.enter("x", 3.0);
            same.assert_shows(MADE);
        }
    }
}

#[test]
fn the_real_easter_program_gives_its_date_from_the_disk_and_from_the_tape() {
    for (file, keys, year) in [("disks/larken.img", "{WAIT 1}j{WAIT 4}", 1990), ("ts2068/easter.tap", "", 1986)] {
        let mut emulator = open_corpus(file);
        emulator.enter(&format!("{keys}{{ENTER}}{{WAIT 2}}{year}{{ENTER}}"), 3.0);
        emulator.assert_shows(&format!("EASTER SUNDAY {year} IS"));
    }
}

#[test]
fn no_program_or_capture_on_a_real_disk_is_left_with_a_marker() {
    let mut programs = 0;
    for name in ["larken.img", "aerco-daisy.img", "aerco-smart-text.img", "oliger-bbs.img", "zebra.dsk", "zebra4.dsk"] {
        let Ok(Media::Disk(disk)) = formats::read(read_shared(&format!("corpus/disks/{name}")), "") else { panic!() };
        let tape: Tape = formats::disk::to_tape(&disk, None).unwrap().tape;
        let files = [disk.catalogue(), catalogue(&tape)].concat();
        for [_, variables] in files.iter().filter(|file| file.kind.is_program()).filter_map(|file| file.basic()) {
            let last = tsplay_basic::stored_variables(variables, tsplay_basic::Dialect::Ts2068).last();
            assert_eq!(last.map_or(0, |last| last.control.unwrap_or(last.value).end), variables.len(), "{name}");
            programs += 1;
        }
    }
    assert!(programs > 80, "{programs}");
}
