//! The states, replays and links that a release wrote. See `tests/released/README.md`.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use tsplay::Options;

use super::desk::Desk;
use super::server::{Answer, Server};
use crate::common::read_rom;
use crate::driver::{AtTheKeyboard, open};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    link: String,
    state_link: String,
    replay_link: String,
    screen: String,
    keys: String,
    seconds: u32,
    after: String,
}

/// A fixture as it was written: unpacked, and with the ROMs' bytes put back.
fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    if let Ok(bytes) = std::fs::read(folder.join(name)) {
        return bytes;
    }
    let (name, mut bytes) = (format!("{name}.gz"), Vec::new());
    flate2::read::GzDecoder::new(std::fs::File::open(folder.join(&name)).unwrap()).read_to_end(&mut bytes).unwrap();
    let runs: BTreeMap<String, Vec<(usize, usize, String, usize)>> =
        serde_json::from_slice(&fixture("rom-bytes.json")).unwrap();
    for (place, length, rom, from) in runs.get(&name).into_iter().flatten() {
        bytes[*place..][..*length].copy_from_slice(&read_rom(rom)[*from..][..*length]);
    }
    bytes
}

fn games() -> BTreeMap<String, Game> {
    let games: BTreeMap<_, _> = serde_json::from_slice(&fixture("games.json")).unwrap();
    assert_eq!(games.len(), 14);
    games
}

/// A stand-in for the archive, which serves the members of `Released.zip`.
fn archive() -> Server {
    Server::start(|request| match request.path.split_once("/Released.zip/") {
        Some((_, member)) if !member.is_empty() => Answer::ok(fixture(&format!("programs/{member}"))),
        _ => Answer::status(404),
    })
}

/// It shows the game's screen, and goes on as it did, both as it is and when it has been saved anew.
fn assert_resumes(desk: &Desk, source: &str, game: &Game) {
    let run = |arguments: String| desk.run(&format!("run {arguments}")).trim_end().to_owned();
    assert_eq!(run(format!("{source} --seconds 0 --save-state new.tsplay")), game.screen, "{source}");
    for start in [source, "new.tsplay"] {
        assert_eq!(run(format!("{start} --keys {} --seconds {}", game.keys, game.seconds)), game.after, "{source}");
    }
}

#[test]
fn states_and_replays_go_on_as_they_did() {
    let desk = Desk::new();
    for (name, game) in games() {
        let ends = ["tsplay", "tsreplay"].map(|ending| {
            let file = format!("{name}.{ending}");
            desk.put(&file, fixture(&format!("games/{file}")));
            assert_resumes(&desk, &file, &game);
            std::fs::read(desk.path("new.tsplay")).unwrap()
        });
        assert!(ends[0] == ends[1], "the replay of {name} does not end in its state");
    }
}

#[test]
fn states_and_replays_hold_their_programs() {
    for name in games().keys() {
        for ending in ["tsplay", "tsreplay"] {
            let mut emulator = open(&fixture(&format!("games/{name}.{ending}")), Options::default());
            emulator.restart(None, None).unwrap();
            emulator.run_seconds(2.0);
            // The capture was taken after a first key.
            let start = if name == "capture" { "TOTAL 9" } else { "TOTAL 0" };
            assert!(emulator.text().starts_with(start), "{name}.{ending}:\n{}", emulator.text());
        }
    }
}

#[test]
fn links_start_their_programs_and_resume_their_games() {
    let desk = Desk { mirror: archive().address, ..Desk::new() };
    let source = |link: &str| format!("{}/{link}", desk.mirror);
    for game in games().values() {
        assert!(desk.run(&format!("run {} --seconds 2", source(&game.link))).starts_with("TOTAL "), "{}", game.link);
        assert_resumes(&desk, &source(&game.state_link), game);
        assert_resumes(&desk, &source(&game.replay_link), game);
    }
}
