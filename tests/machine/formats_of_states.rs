//! States that a release wrote, and what a state may and may not depend on.

use std::path::{Path, PathBuf};

use crc32fast::hash as crc32;
use serde::Deserialize;
use tsplay::{ErrorKind, Model, Options, Rom};
use tsplay_tools::Emulator;

use super::support::{basic, code, program, tap};
use crate::driver::{AtTheKeyboard, on, open, roms};
use describe::describe;

#[path = "../states/describe.rs"]
mod describe;

/// The magic, the version and the checksum.
const HEAD: usize = 12;

#[derive(Deserialize)]
struct Fixture {
    program: String,
    cartridge: Option<String>,
    link: String,
    blanked: Vec<(usize, usize, String, usize)>,
    expected: Vec<String>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/states/format-1")
}

fn kept(name: &str) -> Vec<u8> {
    std::fs::read(folder().join(name)).unwrap()
}

fn fixture(name: &str) -> (Fixture, Vec<u8>) {
    let fixture: Fixture = serde_json::from_slice(&kept(&format!("{name}.json"))).unwrap();
    let (mut file, roms) = (kept(&format!("{name}.tsplay")), roms());
    // Last first, since a later run may cover zeros that an earlier one left.
    for (place, length, rom, from) in fixture.blanked.iter().rev() {
        let rom = Rom::ALL.into_iter().find(|known| known.file_name() == rom).unwrap();
        file[*place..][..*length].copy_from_slice(&roms.get(rom).unwrap()[*from..][..*length]);
    }
    (fixture, file)
}

fn from_file(file: &[u8]) -> Emulator {
    open(file, Options::default())
}

fn resealed(mut file: Vec<u8>) -> Vec<u8> {
    let checksum = crc32(&file[HEAD..]);
    file[HEAD - 4..HEAD].copy_from_slice(&checksum.to_le_bytes());
    file
}

fn with_chunks(file: &[u8], edit: impl FnOnce(&mut Vec<(u8, u8, Vec<u8>)>)) -> Vec<u8> {
    let mut chunks = postcard::from_bytes(&file[HEAD..]).unwrap();
    edit(&mut chunks);
    resealed([&file[..HEAD], &postcard::to_allocvec(&chunks).unwrap()].concat())
}

fn replaced(file: &[u8], old: &str, new: &str) -> Vec<u8> {
    let place = file.windows(old.len()).rposition(|bytes| bytes == old.as_bytes()).unwrap();
    resealed([&file[..place], new.as_bytes(), &file[place + old.len()..]].concat())
}

#[test]
fn busy_machines_of_format_1_go_on_as_they_did_and_so_do_their_copies_in_todays_format() {
    let paths = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = paths.filter_map(|name| Some(name.strip_suffix(".json")?.into())).collect();
    assert_eq!(names.len(), 12);
    for name in names {
        let (fixture, file) = fixture(&name);
        let from_link = |link: &str| {
            let (moment, cartridge) = (Some(link.into()), fixture.cartridge.as_deref().map(kept));
            open(&kept(&fixture.program), Options { moment, cartridge, ..Options::named(&fixture.program) })
        };
        let old = from_file(&file);
        let (new_file, new_link) = (old.save_state().unwrap(), old.pack_moment().unwrap());
        let all = [old, from_link(&fixture.link), from_file(&new_file), from_link(&new_link)];
        for (mut emulator, way) in all.into_iter().zip(["old file", "old link", "new file", "new link"]) {
            assert_eq!(describe(&mut emulator), fixture.expected, "{name}, {way}");
            assert_eq!(emulator.restart(None, None), Ok(()), "{name}, {way}");
        }
    }
}

#[test]
fn a_state_opens_though_its_listing_no_longer_compiles_and_only_restart_complains() {
    let (_, old_file) = fixture("ts2068-mid-note");
    let new_file = from_file(&old_file).save_state().unwrap();
    for file in [old_file, new_file] {
        let mut emulator = from_file(&replaced(&file, "30 PRINT \"done\": PAUSE 0", "99999 PRINT \"\": PAUSE 0 "));
        emulator.run_seconds(6.0);
        emulator.assert_shows("done");
        assert!(emulator.restart(None, None).unwrap_err().message.contains("up to 9999"));
        emulator.assert_shows("done");
    }
}

#[test]
fn a_link_in_mid_load_does_not_depend_on_what_its_listing_compiles_to() {
    let real_tape = Options { real_tape: true, ..on(Model::Ts2068) };
    let mut emulator = open(b"10 PRINT \"as it was\"", real_tape);
    emulator.run_until(emulator.machine().now() + 10_000_000);
    let moment = Options { moment: Some(emulator.pack_moment().unwrap()), ..Options::default() };
    let mut restored = open(b"10 PRINT \"as it is now\"", moment);
    restored.run_seconds(1.0);
    restored.assert_shows("as it was");
    restored.restart(None, None).unwrap();
    restored.run_seconds(1.0);
    restored.assert_shows("as it is now");
}

#[test]
fn a_link_survives_a_change_to_another_file_on_its_tape() {
    let tape = |other: u8| {
        tap(&[program("ours", "10 PRINT \"a line of some length\"", Some(10)), code("x", 40_000, &[other])])
    };
    let mut emulator = open(&tape(1), Options::default());
    emulator.run_seconds(1.0);
    let moment = Options { moment: Some(emulator.pack_moment().unwrap()), ..Options::default() };
    open(&tape(2), moment).assert_shows("a line of some length");
}

#[test]
fn guesses_can_be_dropped_but_a_device_that_is_unknown_or_newer_is_refused() {
    let (_, file) = fixture("ts2068-mid-load");
    let file = from_file(&file).save_state().unwrap();
    let is_guess = |chunk: &(u8, u8, Vec<u8>)| chunk.0.is_ascii_lowercase();
    for lacking in [
        with_chunks(&file, |chunks| chunks.retain(|chunk| !is_guess(chunk))),
        with_chunks(&file, |chunks| chunks.iter_mut().filter(|chunk| is_guess(chunk)).for_each(|chunk| chunk.1 = 9)),
        with_chunks(&file, |chunks| chunks.push((b'q', 1, vec![1, 2, 3]))),
    ] {
        let mut emulator = from_file(&lacking);
        emulator.run_seconds(2.0);
        emulator.assert_shows("sum 149");
    }

    let mut emulator = basic(Model::Ts2068, "10 STOP");
    let mut refusal = |file| emulator.open(Some(file), Options::default(), |_| None).unwrap_err().kind;
    assert_eq!(refusal(with_chunks(&file, |chunks| chunks.push((b'!', 1, Vec::new())))), ErrorKind::Unsupported);
    for tag in *b"MZSAKJPTGR" {
        let newer = with_chunks(&file, |chunks| chunks.iter_mut().find(|chunk| chunk.0 == tag).unwrap().1 = 9);
        assert_eq!(refusal(newer), ErrorKind::Unsupported, "{}", tag as char);
        let without = with_chunks(&file, |chunks| chunks.retain(|chunk| chunk.0 != tag));
        assert_eq!(refusal(without), ErrorKind::BadInput, "{}", tag as char);
    }
}

#[test]
fn links_of_format_2_go_on_as_the_states_that_they_were_made_from() {
    let links: std::collections::BTreeMap<String, String> = serde_json::from_slice(&kept("../format-2.json")).unwrap();
    assert_eq!(links.len(), 12);
    for (name, link) in links {
        let (fixture, _) = fixture(&name);
        let (moment, cartridge) = (Some(link), fixture.cartridge.as_deref().map(kept));
        let options = Options { moment, cartridge, ..Options::named(&fixture.program) };
        assert_eq!(describe(&mut open(&kept(&fixture.program), options)), fixture.expected, "{name}");
    }
}
