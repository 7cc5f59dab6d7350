//! Real programs, started with no options, beside the pictures that Fuse makes of them.

use tsplay::{Model, Status};
use tsplay_machine::video::Frame;
use tsplay_tools::Emulator;

use crate::common::{corpus_index, read_shared};
use crate::driver::{AtTheKeyboard, open_corpus};

/// A picture as colour numbers, with its width.
pub fn colour_numbers(file: Vec<u8>) -> (Vec<u8>, usize) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let number = |pixel: &[u8]| {
        let [red, green, blue] = if pixel.len() < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
        u8::from(blue > 99)
            | u8::from(red > 99) << 1
            | u8::from(green > 99) << 2
            | u8::from(red.max(green).max(blue) > 230) << 3
    };
    (bytes.chunks(info.color_type.samples()).map(number).collect(), info.width as usize)
}

/// Fuse draws bright black as black, and takes 512x192 to be bright; its large pictures are the ones in that mode.
pub fn differences(frame: &Frame, (picture, width): &(Vec<u8>, usize)) -> usize {
    let mask = if *width == 640 { 7 } else { 15 };
    let differs = |&(place, &theirs): &(usize, &u8)| {
        let ours = frame.colour_at(place % width * 640 / width, place / width * 320 / width);
        (if ours == 8 { 0 } else { ours }) & mask != theirs & mask
    };
    picture.iter().enumerate().filter(differs).count()
}

/// The closest that any of the next 65 frames comes, which allows for either phase of FLASH.
fn closest(emulator: &mut Emulator, picture: &str) -> usize {
    let picture = colour_numbers(read_shared(&format!("corpus/{picture}")));
    let mut least = usize::MAX;
    for _ in 0..65 {
        least = least.min(differences(emulator.frame(), &picture));
        if least > 0 {
            emulator.run_seconds(1.0 / 60.0);
        }
    }
    least
}

#[test]
fn still_tapes_and_cartridges_match_fuse_by_colour_number() {
    let (mut compared, mut failures) = (0, Vec::new());
    for row in corpus_index("ts2068") {
        let (file, motion) = (row("file"), row("last 65 frames"));
        // Fuse only loaded these two, where we go on to run them.
        let only_loaded = ["day-91.tap", "bookworm.tap"].contains(&&*file);
        let steady = motion == "still" || !file.ends_with(".tap") && motion != "moving";
        // Its colours come from RANDOMIZE, and so from how long the load took.
        let steady = steady && file != "wordplayi.tap";
        if !steady || only_loaded || !row("keys").is_empty() {
            continue;
        }
        let mut emulator = open_corpus(&format!("ts2068/{file}"));
        if file.ends_with(".tap") {
            emulator.run_seconds(55.0);
        } else {
            emulator.run_until((row("frame").parse::<u64>().unwrap() - 32) * 58_688);
        }
        compared += 1;
        match closest(&mut emulator, &format!("ts2068/{}", row("picture"))) {
            0 => {}
            pixels => failures.push(format!("{file}: {pixels} pixels")),
        }
    }
    assert!(compared >= 25, "only {compared} pictures were compared");
    assert_eq!(failures, [""; 0]);
}

#[test]
fn timex_video_under_the_spectrum_rom_matches_fuse() {
    for name in ["movida", "second-screen-test"] {
        let mut emulator = open_corpus(&format!("spectrum/{name}.tap"));
        emulator.run_seconds(20.0);
        assert_eq!(emulator.plan().machine, Model::Spectrum);
        assert_eq!(closest(&mut emulator, &format!("spectrum/{name}.fuse.png")), 0, "{name}");
    }
}

#[test]
fn the_monty_snapshots_reach_the_menu_that_fuse_shows() {
    for name in ["monty.sna", "monty-v1.z80", "monty-v1-raw.z80", "monty-v2.z80", "monty-v3.z80"] {
        let mut emulator = open_corpus(&format!("spectrum/{name}"));
        emulator.run_seconds(0.5);
        assert_eq!(closest(&mut emulator, "spectrum/monty-v3.fuse.png"), 0, "{name}");
    }
}

/// What does not reach a first screen of its own, as `docs/starting.md` lists it, and the status that it has.
const EXCEPTIONS: [(&str, Status); 3] =
    [("pt3-songs.tap", Status::Finished), ("quickfont-os64.tap", Status::Running), ("dock-ram.dck", Status::NoProgram)];

fn every_program_starts(folder: &str) {
    let mut failures = Vec::new();
    for file in corpus_index(folder).iter().map(|row| row("file")).filter(|file| file != "basic-128k.z80") {
        let mut emulator = open_corpus(&format!("{folder}/{file}"));
        let has_shown_something =
            |emulator: &Emulator| !emulator.frame().is_blank() || !emulator.text().trim().is_empty();
        emulator.run_seconds(3.0);
        for _ in 0..30 {
            if !has_shown_something(&emulator) {
                emulator.run_seconds(1.0);
            }
        }
        let (status, plan) = (emulator.activity().status, emulator.plan());
        let as_expected = match EXCEPTIONS.iter().find(|(name, _)| *name == file) {
            Some(&(_, expected)) => status == expected,
            None => {
                let is_basic_rom = status == Status::NoProgram && !file.ends_with(".tap");
                let stays_timex = folder != "ts2068" || plan.machine == Model::Ts2068;
                let runs = matches!(status, Status::Running | Status::Waiting | Status::Finished) || is_basic_rom;
                runs && stays_timex && plan.notice.is_none() && has_shown_something(&emulator)
            }
        };
        if !as_expected {
            failures.push(format!(
                "{file}: {status:?} on {:?}, {:?}, {:?}",
                plan.machine,
                plan.notice,
                emulator.activity().report
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_2068_program_reaches_a_first_screen() {
    every_program_starts("ts2068");
}

#[test]
fn every_ts1000_program_reaches_a_first_screen() {
    every_program_starts("ts1000");
}

#[test]
fn every_spectrum_program_reaches_a_first_screen() {
    every_program_starts("spectrum");
}
