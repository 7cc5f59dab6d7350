//! Files that are read otherwise than they once were, and the states and replays that were made of them then and now.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use tsplay::Options;
use tsplay_tools::replay::LINK_PREFIX;
use tsplay_tools::{Emulator, Replays};

use super::disks::duplicates;
use crate::common::read_shared;
use crate::driver::{AtTheKeyboard, open};

#[derive(Deserialize)]
struct Fixture {
    link: String,
    screen: String,
    replay: String,
    end: String,
}

fn kept(name: &str) -> std::io::Result<Vec<u8>> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/states/first-edition").join(name))
}

fn at(file: &[u8], moment: String) -> Emulator {
    open(file, Options { moment: Some(moment), ..Options::default() })
}

#[test]
fn links_and_replays_of_the_first_edition_go_on_as_they_did_until_a_restart() {
    let fixtures: BTreeMap<String, Fixture> = serde_json::from_slice(&kept("moments.json").unwrap()).unwrap();
    assert_eq!(fixtures.len(), 5);
    for (name, fixture) in fixtures {
        let file = kept(&name).unwrap_or_else(|_| read_shared(&format!("faults/{name}")));
        let old = at(&file, fixture.link);
        let (as_link, as_file) = (old.pack_moment().unwrap(), old.save_state().unwrap());
        for same in [old, at(&file, as_link), open(&as_file, Options::default())] {
            assert_eq!(same.text().trim_end(), fixture.screen, "{name}");
        }
        let mut viewer = at(&file, format!("{LINK_PREFIX}{}", fixture.replay));
        viewer.finish_replay(|_| Ok(())).unwrap();
        assert_eq!(viewer.text().trim_end(), fixture.end, "{name}");

        let mut restarted = open(&as_file, Options::default());
        restarted.restart(None, None).unwrap();
        let mut pair = [restarted, open(&file, Options { program: Some("1".into()), ..Options::default() })];
        pair.iter_mut().for_each(|emulator| emulator.enter("{WAIT 2}x", 3.0));
        assert_eq!(pair[0].text(), pair[1].text(), "{name}");
        assert_ne!(pair[0].text().trim_end(), fixture.end, "{name}");
    }
}

#[test]
fn each_file_that_was_misread_plays_and_goes_on_from_the_middle_of_its_loading() {
    for (name, wanted) in
        [("split-data.tzx", "11 33"), ("split-bits.tzx", "11 33"), ("packed.p", "PACKED"), ("taken-for-tap.p", "ZX81")]
    {
        let file = read_shared(&format!("faults/{name}"));
        let mut emulator = open(&file, Options { real_tape: true, ..Options::default() });
        assert_eq!(emulator.plan().warnings, [""; 0], "{name}");
        emulator.run_until(emulator.machine().now() + 30_000_000);
        let linked = at(&file, emulator.pack_moment().unwrap());
        for mut same in duplicates(emulator).into_iter().chain([linked]) {
            same.run_seconds(2.0);
            same.assert_shows(wanted);
        }
    }
}
