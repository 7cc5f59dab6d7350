//! Plants faults in real programs, and looks for each with the playtester and with random keys for the same time.
//!
//! The arguments are the folder of ROMs, how many faults to plant in each program, and the programs. A listing that
//! begins `# fault: LINE` has its own. It prints one JSON object for each fault. benches/playtesting.mjs runs it.

use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use tsplay_basic::keyword::{self, DATA, DEF_FN, ON_ERR, REM, THEN};
use tsplay_basic::statements::statements;
use tsplay_basic::{Dialect, from_char, lines};
use tsplay_engine::assist::{ReportInWords, Status};
use tsplay_engine::contents::Options;
use tsplay_machine::devices::Keys;
use tsplay_machine::video::Picture;
use tsplay_tools::playtest::{Playtest, Settings};
use tsplay_tools::{Emulator, READERS};

/// A smaller program is a loader, or has nothing behind its first screen.
const FEWEST_STATEMENTS: usize = 40;
/// Seconds. A fault that shows so soon needs no play, and is not counted.
const FIRST_SCREEN: f64 = 10.0;
/// Digits and ENTER come up more often, as they would in a fair attempt at menus and INPUTs.
const KEYS: &str = "abcdefghijklmnopqrstuvwxyz0123456789012345\n\n\n\n\n\n\n\n\n\n ";

fn open(bytes: &[u8], name: &str, roms: &Path) -> Option<Emulator> {
    let mut emulator = Emulator::default();
    emulator.preferences.rewind = false;
    emulator
        .open(Some(bytes.to_vec()), Options::named(name), |rom| std::fs::read(roms.join(rom.file_name())).ok())
        .ok()?;
    emulator.run_seconds(FIRST_SCREEN);
    Some(emulator).filter(|it| matches!(it.activity().status, Status::Running | Status::Waiting))
}

/// The line of each statement, and where in the file its keyword is. On a TS1000 that is the one after any THEN.
fn keywords(file: &[u8], program: &[u8], dialect: Dialect) -> Vec<(u16, usize)> {
    let (mut found, mut searched) = (Vec::new(), 0);
    for (line, body) in lines(program, dialect).filter(|(_, body)| !body.is_empty()) {
        let Some(place) = file[searched..].windows(body.len()).position(|bytes| bytes == body) else { continue };
        let starts = match dialect.is_zx81() {
            true => {
                vec![body.iter().rposition(|&code| keyword::decode(code, dialect) == Some(THEN)).map_or(0, |at| at + 1)]
            }
            false => statements(body).map(|range| range.start).collect(),
        };
        let is_run = |word: u8| keyword::is_statement(word) && ![REM, DATA, DEF_FN].contains(&word);
        let starts = starts
            .into_iter()
            .filter(|&at| body.get(at).and_then(|&code| keyword::decode(code, dialect)).is_some_and(is_run));
        found.extend(starts.map(|at| (line, searched + place + at)));
        searched += place + body.len();
    }
    found
}

/// Turns a keyword into a letter, which is nonsense in BASIC as soon as it is reached. None for a file that is no TAP.
fn damaged(file: &[u8], place: usize, dialect: Dialect) -> Option<Vec<u8>> {
    let mut file = file.to_vec();
    let letter = from_char('Z', dialect).expect("a letter");
    let change = std::mem::replace(&mut file[place], letter) ^ letter;
    if !dialect.is_zx81() {
        let mut end = 0;
        while end <= place {
            end += 2 + usize::from(u16::from_le_bytes([file[end], file[end + 1]]));
        }
        *file.get_mut(end - 1)? ^= change;
    }
    Some(file)
}

/// Presses keys by chance, and starts again whenever the program ends.
fn random_keys_find(
    is_planted: &dyn Fn(&ReportInWords) -> bool,
    emulator: &Emulator,
    time: Duration,
    rng: &mut Rng,
) -> bool {
    let (start, began, mut picture) = (&emulator.game.session, Instant::now(), Picture::default());
    let mut session = start.clone();
    while began.elapsed() < time {
        let key = rng.choice(KEYS.as_bytes()).and_then(|&key| session.machine().keyboard().chord_for(key.into()));
        for (keys, frames) in [(key.unwrap_or_default(), rng.u32(6..24)), (Keys::NONE, 8)] {
            session.hold(keys);
            (0..frames).for_each(|_| session.run_frame(&mut picture));
        }
        session.discard_output();
        let status = session.status(false);
        if status == Status::Error && session.report().is_some_and(|report| is_planted(&report)) {
            return true;
        }
        // Once in about two minutes, in case it is stuck in some corner.
        if !matches!(status, Status::Running | Status::Waiting) || rng.u32(..300) == 0 {
            session = start.clone();
        }
    }
    false
}

fn hunt(path: &str, emulator: &Emulator, roms: &Path, is_planted: &dyn Fn(&ReportInWords) -> bool, rng: &mut Rng) {
    let began = Instant::now();
    let test = Playtest::new(&emulator.game.origin, emulator.roms(), READERS, Settings::default());
    let outcome = test.run(|rom| std::fs::read(roms.join(rom.file_name())).ok()).expect("a playtest");
    let time = began.elapsed();
    let cause =
        outcome.faults.iter().find(|fault| fault.report.as_ref().is_some_and(is_planted)).map(|fault| fault.cause);
    let by_chance = random_keys_find(is_planted, emulator, time, rng);
    println!("{}", serde_json::json!({ "path": path, "cause": cause, "byChance": by_chance }));
}

fn own_fault(file: &[u8]) -> Option<u16> {
    std::str::from_utf8(file).ok()?.lines().next()?.strip_prefix("# fault: ")?.parse().ok()
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|argument| argument != "--bench"));
    let [roms, count, paths @ ..] = &arguments[..] else { return };
    for path in paths {
        let (file, roms) = (std::fs::read(path).expect("a program"), Path::new(roms));
        let Some(sound) = open(&file, path, roms) else { continue };
        let (view, mut rng) = (sound.machine().basic(), Rng::with_seed(crc32fast::hash(&file).into()));
        if let Some(line) = own_fault(&file) {
            hunt(path, &sound, roms, &|report| report.line == line, &mut rng);
            continue;
        }
        let mut places = keywords(&file, view.program, view.dialect);
        // ON ERR would hide the fault from both.
        let catches = !view.dialect.is_zx81() && places.iter().any(|place| file[place.1] == ON_ERR);
        if places.len() < FEWEST_STATEMENTS || catches {
            continue;
        }
        rng.shuffle(&mut places);
        let planted =
            places.iter().filter_map(|&(line, at)| Some((line, open(&damaged(&file, at, view.dialect)?, path, roms)?)));
        for (line, emulator) in planted.take(count.parse().expect("a count")) {
            hunt(path, &emulator, roms, &|report| report.line == line && report.code == "C", &mut rng);
        }
    }
}
