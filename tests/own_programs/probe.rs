//! The timing probe, on our 2068 and on Fuse's machines.

use std::process::Stdio;
use std::time::Duration;

use serde::Deserialize;
use tsplay::{Model, TapeFormat};
use tsplay_media::tape::{Block, Header, Tape};

use super::{listing, path};
use crate::common::read_rom;
use crate::driver::{AtTheKeyboard, on, open};

/// What the site says that TSPlay gives.
#[derive(Deserialize)]
struct Published {
    code: String,
    figures: Vec<(String, String)>,
}

fn published() -> Published {
    serde_json::from_slice(&std::fs::read(path("probe.json")).unwrap()).unwrap()
}

/// The names of the published figures that a screen does not show.
fn differences(screen: &str) -> Vec<String> {
    let shows = |(name, value): &(String, String)| {
        screen.lines().any(|row| row.strip_prefix(name).is_some_and(|rest| rest.trim() == value))
    };
    published().figures.into_iter().filter(|figure| !shows(figure)).map(|figure| figure.0).collect()
}

/// Fuse's printer gives the last screen as text.
fn screen_in_fuse(machine: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, bytes: Vec<u8>| std::fs::write(folder.path().join(name), bytes).unwrap();
    for (ours, theirs) in [("ts2068-0", "tc2068-0"), ("ts2068-1", "tc2068-1"), ("spectrum48", "48")] {
        put(&format!("{theirs}.rom"), read_rom(&format!("{ours}.rom")));
    }
    let printing = listing("probe").replace("560 PAUSE 0: GO TO 560", "560 COPY : LPRINT \"THE END\"");
    let lines = tsplay_basic::compile(&printing, None).unwrap().lines;
    let blocks = Block::file(&Header::program(b"probe", lines.len() as u16, Some(1), lines.len() as u16), &lines);
    put("probe.tap", tsplay_formats::write(&Tape::new(blocks.to_vec()), TapeFormat::Tap).unwrap());
    let options =
        "--no-sound --speed 1000000 --rate 60 --auto-load --printer --zxprinter --textfile paper.txt probe.tap";
    let mut fuse = crate::common::program("fuse-sdl");
    fuse.args(["--machine", machine]).args(options.split(' ')).current_dir(&folder).stdout(Stdio::null());
    fuse.env("HOME", folder.path()).env("XDG_CONFIG_HOME", folder.path()).env("SDL_VIDEODRIVER", "dummy");
    let mut fuse = fuse.stderr(Stdio::null()).spawn().unwrap();
    let paper = (0..2400).find_map(|_| {
        std::thread::sleep(Duration::from_millis(50));
        let paper = std::fs::read(folder.path().join("paper.txt")).unwrap_or_default();
        Some(String::from_utf8_lossy(&paper).into_owned()).filter(|paper| paper.contains("THE END"))
    });
    fuse.kill().unwrap();
    fuse.wait().unwrap();
    paper.expect("Fuse runs the probe to its end")
}

#[test]
fn our_2068_gives_what_the_site_says() {
    let mut emulator = open(listing("probe").as_bytes(), on(Model::Ts2068));
    emulator.run_seconds(50.0);
    assert_eq!(differences(&emulator.text()), [""; 0]);
    emulator.assert_shows(&published().code);
}

#[test]
fn fuses_2068_gives_the_same_and_its_spectrum_does_not() {
    let [timex, spectrum] = ["ts2068", "48"].map(screen_in_fuse);
    assert_eq!(differences(&timex), [""; 0]);
    assert_eq!(differences(&spectrum), ["Frame length", "First delay at", "Delays, port 00FF", "Unattached port"]);
    // The 48K Spectrum's well-known figures.
    assert!(spectrum.contains(" 69888") && spectrum.contains(" 14335"), "{spectrum}");
}
