//! Skipping the time in which a program only computes.

use std::ops::Range;

use tsplay::{Model, Options};
use tsplay_tools::{Debuggable, Emulator, Replays};

use super::page::Page;
use crate::common::{read_shared, shared};
use crate::driver::{AtTheKeyboard, on, open, roms};

const WORK: &str = "DIM A(60)\n30 FOR J=1 TO 12\n40 FOR I=1 TO 60\n50 LET A(I)=A(I)+RND\n60 NEXT I\n70 NEXT J";

fn seconds(emulator: &Emulator) -> f64 {
    emulator.machine().now() as f64 / f64::from(emulator.machine().config().clock_hz())
}

/// Plays as the page does for a visitor who takes every offer. Gives each stretch that was skipped, with a state from
/// its start.
fn skipping(emulator: &mut Emulator, seconds_watched: u32) -> Vec<(Range<f64>, Vec<u8>)> {
    let (mut page, mut skipped) = (Page::of(std::mem::take(emulator)), Vec::new());
    for _ in 0..10 * seconds_watched {
        page.watch(0.1);
        while page.player.warp() {}
        if page.player.view().can_skip_wait {
            let (start, state) = (seconds(page.player.emulator()), page.player.emulator().save_state().unwrap());
            page.player.skip_wait();
            while page.player.warp() {}
            skipped.push((start..seconds(page.player.emulator()), state));
        }
    }
    std::mem::swap(emulator, page.player.command());
    skipped
}

#[test]
fn work_is_skipped_to_the_state_that_waiting_gives() {
    for (model, first) in [(Model::Ts2068, "PRINT FLASH 1;\"WAIT\""), (Model::Ts1000, "FAST"), (Model::Ts1500, "SLOW")]
    {
        let listing = format!("10 {first}\n20 {WORK}\n80 PRINT \"READY\"\n90 INPUT A$");
        let mut emulator = open(listing.as_bytes(), on(model));
        assert_eq!(skipping(&mut emulator, 5).len(), 1, "{model:?}");
        emulator.assert_shows("READY");

        let mut patient = open(listing.as_bytes(), on(model));
        patient.run_until(emulator.machine().now());
        assert!(patient.save_state() == emulator.save_state(), "{model:?}");
        emulator.save_replay().unwrap();
    }
}

#[test]
fn titles_tunes_animations_and_timed_moves_are_not() {
    for during in [
        "FOR i=1 TO 5000: NEXT i",
        "FOR j=1 TO 50: FOR i=1 TO 100: NEXT i: NEXT j",
        "LET n=n+1: IF n<3000 THEN GO TO 20",
        "FOR i=1 TO 150: LET x=RND*RND: NEXT i",
        "PAUSE 900",
        "LET n=n+1: LET m=RND: PAUSE 20: GO TO 20",
        "LET n=n+1: LET m=RND: BEEP .01,0: FOR i=1 TO 100: LET m=m+1: LET n=n+1: NEXT i: GO TO 20",
        "SOUND 0,100;7,62;8,15: FOR i=1 TO 3000: LET m=RND: LET n=n+1: NEXT i",
        "LET n=n+1: LET m=RND: PLOT n/9,9: GO TO 20",
        "LET n=n+1: LET m=RND: IF INKEY$=\"\" THEN GO TO 20",
        "LET n=n+1: LET m=RND: IF PEEK 23560<>32 THEN GO TO 20",
        "LET n=n+1: LET m=RND: IF IN 65022<>1 THEN GO TO 20",
        "LET n=n+1: LET m=RND: IF NOT STICK (1,1) THEN GO TO 20",
        "LET n=n+1: LET m=PEEK 23672: GO TO 20",
    ] {
        let listing = format!("10 PRINT \"THE TITLE\": LET n=0\n20 {during}\n30 CLS");
        let mut emulator = open(listing.as_bytes(), on(Model::Ts2068));
        assert!(skipping(&mut emulator, 5).is_empty(), "{during}");
        emulator.assert_shows("THE TITLE");
    }
}

#[test]
fn a_screen_of_words_has_time_to_be_read_and_a_key_ends_the_skip() {
    let listing = format!("10 PRINT \"{}\"\n20 {WORK}", "rule ".repeat(15));
    let mut emulator = open(listing.as_bytes(), on(Model::Ts2068));
    emulator.preferences.skip_waits = true;
    let mut page = Page::of(emulator);
    page.watch(3.5);
    assert!(page.player.view().can_skip_wait && !page.player.warp());
    page.watch(3.0);
    assert!(!page.player.view().can_skip_wait && page.player.warp());
    page.player.command().type_keys("a").unwrap();
    assert!(!page.player.warp());
}

/// Prints each skip with its screen, for a person to judge whether it was a title.
#[test]
#[ignore = "it plays every program of the corpus"]
fn nothing_in_the_corpus_is_seen_or_heard_in_a_stretch_that_is_skipped() {
    let folders = ["pages", "spectrum", "ts1000", "ts2068"].map(|folder| shared(&format!("corpus/{folder}")));
    let (roms, mut counts) = (roms(), [0; 3]);
    for path in folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap()).map(|file| file.unwrap().path()) {
        let (name, mut emulator) = (path.file_name().unwrap().to_string_lossy(), Emulator::new(roms.clone()));
        let is_program =
            [".tap", ".tzx", ".p", ".dck", ".bas"].iter().any(|ending| name.to_lowercase().ends_with(ending));
        if !is_program || emulator.open(std::fs::read(&path).ok(), Options::named(&name), |_| None).is_err() {
            continue;
        }
        let mut skipped = Vec::new();
        for keys in ["{ENTER}", "1{ENTER}", "y{ENTER}", "5{ENTER}"] {
            skipped.extend(skipping(&mut emulator, 12));
            emulator.type_keys(keys).unwrap();
            emulator.run_seconds(0.0);
        }
        counts = [counts[0] + 1, counts[1] + usize::from(!skipped.is_empty()), counts[2] + skipped.len()];
        for (stretch, state) in skipped {
            let mut patient = open(&state, Options::default());
            let (line, text) = (patient.activity().line, patient.text());
            println!(
                "{name}: {:.0} s from line {line:?}: {}",
                stretch.end - stretch.start,
                text.split_whitespace().take(30).collect::<Vec<_>>().join(" ")
            );
            patient.preferences.reduced_motion = true;
            patient.set_audio(Some(8000), false);
            patient.run_seconds(0.3);
            let picture = patient.frame().clone();
            while seconds(&patient) < stretch.end - 0.1 {
                patient.clear_audio();
                patient.run_seconds(0.05);
                assert!(*patient.frame() == picture && patient.audio().iter().all(|it| it.abs() < 0.01), "{name}");
            }
        }
    }
    println!("{} programs, {} with a wait, {} waits", counts[0], counts[1], counts[2]);
    // The figures in docs/replays.md. They are our own output, so they only guard against change.
    assert_eq!(counts, [107, 8, 8]);
}

#[test]
fn one_skip_reaches_the_result_of_a_long_sum_even_in_the_debugger() {
    for is_debugged in [false, true] {
        let mut emulator = open(&read_shared("faults/long-wait.bas"), Options::default());
        if is_debugged {
            emulator.debug();
        }
        let skipped: Vec<_> = skipping(&mut emulator, 5).into_iter().map(|(stretch, _)| stretch).collect();
        assert_eq!(skipped.len(), 1, "{skipped:?}");
        // The sum of the first 600 squares is 600 * 601 * 1201 / 6.
        emulator.assert_shows("72180100");
    }
}
