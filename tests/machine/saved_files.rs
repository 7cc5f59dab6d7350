//! What SAVE gives a page to store, and what becomes of it on a later visit.

use std::collections::BTreeSet;

use tsplay::{Model, Options, Status, TapeFormat};
use tsplay_engine::assist::{Cassette, tape_file};
use tsplay_engine::contents::SavedFile;
use tsplay_engine::jobs::{Job, JobStep, Need, OpenJob, OpenOrder, SavedLabel};
use tsplay_engine::player::PlayEvent;
use tsplay_formats::{read_tzx, state, work_file};
use tsplay_media::tape::catalogue;
use tsplay_tools::{Emulator, READERS, Replays};

use super::disks::{oliger, program};
use super::page::Page;
use crate::common::read_rom;
use crate::driver::{AtTheKeyboard, on, open, prompt};

fn joined(files: &[&SavedFile]) -> Vec<u8> {
    files.iter().flat_map(|file| file.bytes.to_vec()).collect()
}

/// Opens a file with these disk files in storage. Also gives the key under which they were asked for.
fn visit(file: &[u8], order: OpenOrder, stored: &[&SavedFile]) -> (Page, String) {
    let (mut job, mut made, mut disk_key) = (OpenJob::new(Some(file.into()), order, READERS).unwrap(), vec![], None);
    loop {
        match job.step(&mut made).unwrap() {
            JobStep::Needs { what: Need::DiskChanges, key } => {
                disk_key = Some(key);
                job.supply(Some(joined(stored)));
            }
            JobStep::Needs { what, key } => job.supply((what == Need::Rom).then(|| read_rom(&key))),
            JobStep::Working { .. } => {}
            JobStep::Done { .. } => break,
        }
    }
    let mut page = Page::of(Emulator::default());
    page.player.play(&made[0], 1).unwrap();
    page.watch(0.5);
    (page, disk_key.unwrap_or_default())
}

#[test]
fn each_of_ninety_large_saves_is_given_once_and_whole() {
    let listing = b"10 FOR i=1 TO 90: POKE 30000,i: SAVE \"p\" CODE 16384,49000: NEXT i";
    let (mut page, mut serials) = (Page::of(open(listing, on(Model::Ts2068))), BTreeSet::new());
    for turn in 1..=90 {
        page.enter("y", 1.3);
        let saves: Vec<_> = page.events.drain(..).filter(|event| matches!(event, PlayEvent::Saved { .. })).collect();
        let [PlayEvent::Saved { file, serial }] = &saves[..] else { panic!("SAVE {turn} gave {}", saves.len()) };
        let tape = read_tzx(&file.bytes).unwrap();
        let data = catalogue(&tape)[0].data;
        assert_eq!((data.len(), data[30_000 - 16_384], &*file.name), (49_000, turn, "Code \"p\""));
        assert!(serials.insert(serial.clone()));
    }
}

#[test]
fn of_two_versions_the_newer_opens_and_the_older_is_still_on_the_tape() {
    for model in [Model::Ts2068, Model::Ts1000] {
        let mut page = Page::of(prompt(model));
        let any_key = if model.is_ts1000() { "" } else { "{WAIT 1}{ENTER}" };
        for word in ["OLD", "NEW"] {
            page.enter(&format!("10 print \"IT IS {word}\"{{ENTER}}save \"P\"{{ENTER}}{any_key}"), 8.0);
        }
        let [old, new] = &page.take_saved()[..] else { panic!("{model:?}") };
        assert!(old.slot.is_some() && old.slot == new.slot);
        let tzx = tape_file(read_tzx(&joined(&[old, new])).unwrap().blocks(), TapeFormat::Tzx).unwrap();
        for (program, word) in [(None, "IT IS NEW"), (Some("2".into()), "IT IS OLD")] {
            let mut opened = open(&tzx, Options { program, ..on(model) });
            opened.run_seconds(2.0);
            opened.assert_shows(word);
        }
    }
}

#[test]
fn a_program_finds_the_file_of_another_only_by_its_name() {
    let mut page = Page::of(prompt(Model::Ts2068));
    page.enter("10 print \"mine\"{ENTER}save \"a\" line 10{ENTER}{WAIT 1}{ENTER}", 5.0);
    let tape = read_tzx(&page.take_saved()[0].bytes).unwrap();
    let cassettes = vec![Cassette { tape: tape.into(), is_foreign: true }];
    let status_after = |listing: &str| {
        let mut emulator = open(listing.as_bytes(), on(Model::Ts2068));
        emulator.game.session.recording.set_cassettes(cassettes.clone());
        emulator.enter("y", 4.0);
        (emulator.text().contains("mine"), emulator.activity().status)
    };
    assert_eq!(status_after("10 PAUSE 0: LOAD \"a\""), (true, Status::Finished));
    assert_eq!(status_after("10 PAUSE 0: LOAD \"\""), (false, Status::NeedsTape));
}

fn save(page: &mut Page, name: &str, value: u8) -> Vec<SavedFile> {
    page.enter(&format!("POKE 40000,{value}: SAVE /\"{name}\"CODE 40000,1{{ENTER}}"), 3.0);
    page.take_saved()
}

fn load(page: &mut Page, name: &str) -> u8 {
    page.enter(&format!("POKE 40000,0: LOAD /\"{name}\"CODE {{ENTER}}"), 3.0);
    page.player.emulator().machine().peek(40_000)
}

#[test]
fn only_what_a_save_wrote_is_written_to_a_disk() {
    let image = oliger(None, &[program("main", "10 PRINT 1")]);
    let [(mut one, key), (mut other, _)] = [0, 1].map(|_| visit(&image, OpenOrder::default(), &[]));
    let first = save(&mut one, "x", 1);
    let old_state = one.player.emulator().save_state().unwrap();
    let (second, third) = (save(&mut other, "x", 2), save(&mut one, "y", 3));
    assert_eq!([&first, &second, &third].map(Vec::len), [1; 3]);
    let stored = [&first[0], &second[0], &third[0]];

    let identity = one.player.emulator().game.origin.label.identity.clone();
    let named = OpenOrder { saved: Some(SavedLabel { title: "Disk".into(), identity }), ..OpenOrder::default() };
    for (file, order) in [(&image, OpenOrder::default()), (&old_state, named), (&old_state, OpenOrder::default())] {
        let (mut later, its_key) = visit(file, order, &stored);
        assert_eq!((load(&mut later, "x"), load(&mut later, "y"), &its_key), (2, 3, &key));
        assert!(later.take_saved().is_empty());
    }

    one.player.command().rewind_to(0);
    one.watch(0.2);
    assert!(one.take_saved().is_empty(), "going back writes nothing");
    let (mut viewer, _) = visit(&other.player.command().save_replay().unwrap(), OpenOrder::default(), &[]);
    viewer.watch(5.0);
    assert!(viewer.take_saved().is_empty() && viewer.player.emulator().game.saved_files() == ["x"]);
}

#[test]
fn a_save_in_the_first_moments_of_a_disk_program_is_given_too() {
    let image = oliger(None, &[program("main", "10 SAVE /\"x\"CODE 40000,1: FOR i=1 TO 50: NEXT i: PRINT 1")]);
    assert_eq!(visit(&image, OpenOrder::default(), &[]).0.take_saved().len(), 1);
}

#[test]
fn a_state_without_its_program_is_small_and_joins_to_the_same_machine() {
    let image = oliger(None, &[program("main", "10 PRINT 1")]);
    let emulator = open(&image, Options::default());
    let (opened, session) = (&emulator.game.origin.opened, &emulator.game.session);
    let apart = tsplay_engine::history::SavedState::to_file_with(opened, session, &[]).unwrap();
    assert!(apart.len() < 50_000);
    let restored = open(&state::with_program(&apart, image).unwrap(), Options::default());
    assert!(restored.save_state() == emulator.save_state());
}

#[test]
fn a_file_of_work_gives_back_its_parts_or_says_what_is_wrong() {
    let parts = [&b"index"[..], &[7; 100_000], &[]];
    let file = [work_file::header(), parts.iter().flat_map(|part| work_file::pack_part(part)).collect()].concat();
    let read = |file: &[u8]| {
        let mut reader = work_file::Reader::new(file.into())?;
        parts.iter().map(|_| reader.next_part()).collect::<tsplay::Result<Vec<_>>>()
    };
    assert!(read(&file).unwrap() == parts);
    for length in 0..file.len() {
        assert!(read(&file[..length]).is_err(), "cut to {length}");
        let mut spoilt = file.clone();
        spoilt[length] ^= 0x10;
        assert!(read(&spoilt).ok().is_none_or(|read| read == parts), "changed at {length}");
    }
    let refusal = Emulator::default().open(Some(file), Options::default(), |_| None).unwrap_err();
    assert!(refusal.message.contains("visitor's work"));
}
