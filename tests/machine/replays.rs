//! Replays: made from play, and played back to the same state.

use crc32fast::hash as crc32;
use tsplay::{Joystick, Keys, Model, Options};
use tsplay_tools::clip::Film;
use tsplay_tools::replay::{Excerpt, Form, LINK_PREFIX, Recorder};
use tsplay_tools::{Emulator, READERS, Replays};

use super::support::program;
use crate::common::read_shared;
use crate::driver::{AtTheKeyboard, on, open, roms};

/// Whatever is pressed, and when, changes all that follows.
const GAME: &[u8] = b"10 LET N=0\n20 LET N=N+RND\n30 LET K$=INKEY$\n40 IF K$=\"\" THEN GOTO 20\n\
    50 PRINT AT 0,0;K$;N\n60 IF K$=\"I\" OR CODE K$=105 THEN INPUT A$\n70 GOTO 20";

fn basic(name: &str, listing: &str) -> Vec<u8> {
    tsplay_formats::write(&tsplay_media::tape::Tape::new(program(name, listing, Some(10))), tsplay::TapeFormat::Tap)
        .unwrap()
}

fn press(emulator: &mut Emulator, key: &str, frames: u32) {
    for down in [true, false] {
        emulator.button(Keys::parse(key).unwrap(), down);
        // As in a browser, which runs whole frames.
        for _ in 0..if down { 5 } else { frames } {
            let length = emulator.machine().config().frame_length();
            emulator.run_until((emulator.machine().now() / length + 1) * length);
        }
    }
}

fn played(model: Model) -> Emulator {
    let mut emulator = open(GAME, Options { clock: Some(4321), ..on(model) });
    emulator.enter("ab{WAIT 3.21}i{WAIT 1}hello{ENTER}", 4.567);
    emulator.joystick(0, Joystick(17));
    for (count, key) in ["Q", "5", "Z", "Q"].into_iter().enumerate() {
        press(&mut emulator, key, 200 + count as u32);
    }
    emulator.joystick(0, Joystick(0));
    emulator.run_seconds(0.5);
    emulator
}

/// It goes by way of bytes, as it does to a Worker.
fn excerpt(emulator: &mut Emulator, from: f64) -> Excerpt {
    Excerpt::from_bytes(&emulator.excerpt(from).to_bytes().unwrap(), READERS).unwrap()
}

fn link_of(emulator: &mut Emulator, from: f64) -> String {
    String::from_utf8(Recorder::new(excerpt(emulator, from), Form::Link, from).finish().unwrap()).unwrap()
}

fn with_link(link: &str, name: &str) -> Options {
    Options { moment: Some(format!("{LINK_PREFIX}{link}")), ..Options::named(name) }
}

fn finished(mut emulator: Emulator) -> Vec<u8> {
    emulator.finish_replay(|_| Ok(())).unwrap();
    emulator.save_state().unwrap()
}

#[track_caller]
fn assert_plays_back(emulator: &mut Emulator) {
    let viewer = open(&emulator.save_replay().unwrap(), Options::default());
    assert!(finished(viewer) == emulator.save_state().unwrap());
}

fn refusal(bytes: &[u8], options: Options) -> String {
    Emulator::new(roms()).open(Some(bytes.to_vec()), options, |_| None).unwrap_err().to_string()
}

/// Changes the game's fields, and makes the checksum good.
fn altered(file: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let (epoch, start, game): (u8, &[u8], &[u8]) = postcard::from_bytes(&file[13..]).unwrap();
    let mut game = miniz_oxide::inflate::decompress_to_vec(game).unwrap();
    change(&mut game);
    let body = postcard::to_allocvec(&(epoch, start, miniz_oxide::deflate::compress_to_vec(&game, 1))).unwrap();
    [&file[..9], &crc32(&body).to_le_bytes(), &body].concat()
}

#[test]
fn a_file_and_a_link_reach_the_same_state_on_every_model() {
    for model in Model::ALL {
        let mut emulator = played(model);
        assert_plays_back(&mut emulator);
        for from in [0.0, emulator.game.earliest_seconds() + 7.3] {
            let viewer = open(GAME, with_link(&link_of(&mut emulator, from), ""));
            assert!(finished(viewer) == emulator.save_state().unwrap(), "{model:?} from {from}");
        }
    }
}

#[test]
fn it_survives_a_rewind_a_change_of_tape_and_a_restored_state() {
    let mut emulator = played(Model::Ts2068);
    emulator.rewind_to(20);
    emulator.enter("x{BREAK}", 1.0);
    emulator.insert(basic("next", "10 PRINT \"second tape\": GO TO 10"));
    emulator.enter("LOAD \"\"{ENTER}", 2.0);
    emulator.assert_shows("second tape");
    assert_plays_back(&mut emulator);

    let state = emulator.save_state().unwrap();
    emulator.open(Some(state), Options::default(), |_| None).unwrap();
    emulator.enter("y", 2.0);
    assert_plays_back(&mut emulator);
}

#[test]
fn a_viewer_scrubs_takes_over_and_shares_the_game_that_they_made_of_it() {
    let mut player = played(Model::Ts2068);
    let mut viewer = open(&player.save_replay().unwrap(), Options::default());
    let view = viewer.replay_view().unwrap();
    for time in [view.end, view.start + 0.5, view.start + 12.0] {
        while !viewer.seek_replay(time) {}
        assert!((viewer.replay_view().unwrap().now - time).abs() < 0.001);
        assert_eq!(viewer.text() == player.text(), time == view.end);
        assert_eq!(viewer.replay_view().unwrap().pressed.contains(&"A".into()), time < view.start + 1.0);
    }
    viewer.release_all();
    viewer.button(Keys::parse("Q").unwrap(), false);
    assert!(viewer.replay_view().unwrap().is_watched);
    press(&mut viewer, "M", 600);
    assert!(!viewer.replay_view().unwrap().is_watched && viewer.text().starts_with('m'));
    assert_plays_back(&mut viewer);

    while !viewer.seek_replay(view.start) {}
    assert!(finished(viewer) == player.save_state().unwrap());
}

#[test]
fn five_minutes_of_pelmanism_fit_in_a_short_link() {
    let tape = read_shared("corpus/pages/pelmanism.tap");
    let mut emulator = open(&tape, Options::default());
    let (start, mut chance) = (emulator.machine().now(), 7_u32);
    let mut presses = 0;
    while emulator.machine().now() < start + emulator.machine().config().milliseconds(300_000) {
        chance = chance.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        let keys = ["8", "8", "8", "5", "5", "0"];
        press(&mut emulator, keys[(chance >> 16) as usize % keys.len()], 8 + (chance >> 24) % 95);
        presses += 1;
    }
    let link = link_of(&mut emulator, 0.0);
    println!("{presses} presses take {} characters", link.len());
    // The rest is for the site's address and the tape's.
    assert!(link.len() < 1800, "{}", link.len());
}

#[test]
fn one_that_goes_astray_stops_at_the_last_moment_that_is_right() {
    let mut player = played(Model::Ts2068);
    let file = player.save_replay().unwrap();
    // Z, which is pressed once after about 17 seconds, becomes CAPS SHIFT. It is bit 1 of the keys.
    let astray = altered(&file, |game| {
        let place = game.windows(2).position(|action| action == [0, 2]).unwrap();
        game[place + 1] = 1;
    });
    let mut viewer = open(&astray, Options::default());
    let message = viewer.finish_replay(|_| Ok(())).unwrap_err().to_string();
    assert!(message.starts_with("The replay goes astray after 0:10"), "{message}");
    let view = viewer.replay_view().unwrap();
    assert!((view.now - view.start - 10.0).abs() < 0.001);
}

#[test]
fn one_whose_tape_has_been_replaced_says_so() {
    let tape = |word: &str| basic("game", &format!("10 PRINT \"{word}\": PAUSE 0"));
    let mut player = open(&tape("old"), Options::default());
    player.enter("a", 1.0);
    let message = refusal(&tape("new"), with_link(&link_of(&mut player, 0.0), ""));
    assert!(message.ends_with("its tape has been changed since it was made."), "{message}");
}

#[test]
fn cut_oversized_and_spoilt_replays_are_refused() {
    let mut player = open(GAME, Options::default());
    player.enter("ab", 0.2);
    let (file, link) = (player.save_replay().unwrap(), link_of(&mut player, 0.0));
    for length in [8, 12, 200, file.len() - 1] {
        assert!(refusal(&file[..length], Options::default()).contains("cut short"), "{length}");
    }
    for length in [0, 1, 40, link.len() - 2] {
        assert!(refusal(GAME, with_link(&link[..length], "")).starts_with("The replay is"), "{length}");
    }
    let endless = altered(&file, |game| drop(game.splice(..0, [0xFF; 4])));
    assert_eq!(refusal(&endless, Options::default()), "The replay is longer than the limit of 4 hours.");
    let bomb = altered(&file, |game| game.resize(5 << 20, 0));
    assert_eq!(refusal(&bomb, Options::default()), "The replay unpacks to more than 4 MB.");
    let newer = [&file[..8], &[2], &file[9..]].concat();
    assert!(refusal(&newer, Options::default()).contains("from a newer TSPlay"));

    for seed in 0..150 {
        let spoilt = altered(&file, |game| {
            let place = seed % game.len();
            game[place] ^= (seed * 37 % 255 + 1) as u8;
        });
        let mut viewer = Emulator::new(roms());
        if viewer.open(Some(spoilt), Options::default(), |_| None).is_ok() {
            viewer.finish_replay(|_| Ok(())).unwrap();
            assert_eq!(viewer.text(), player.text(), "{seed}");
        }
    }
}

#[test]
fn a_film_has_every_frame_and_its_sound() {
    let mut emulator = open(b"10 FOR i=0 TO 7: BORDER i: PAUSE 60: NEXT i: BEEP 2,9: PAUSE 0", on(Model::Ts2068));
    emulator.run_seconds(12.0);
    let start = emulator.game.earliest_seconds();
    let (mut film, mut borders, mut sound) =
        (Film::new(excerpt(&mut emulator, start + 5.5), start + 5.5, start + 9.5), Vec::new(), Vec::new());
    while !film.is_over() {
        if let Some(shot) = film.step() {
            borders.push(shot.frame.colour_at(0, 0));
            sound.extend(shot.sound.iter().step_by(2).copied());
        }
    }
    assert!((240..=242).contains(&borders.len()) && sound.len().abs_diff(192_000) < 50);
    borders.dedup();
    assert_eq!(borders, [5, 6, 7]);
    // Nine semitones above middle C is 440 Hz.
    let cycles = sound[144_000..].windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    assert!(cycles.abs_diff(440) < 8, "{cycles}");
}

#[test]
fn replays_of_format_1_play_to_their_end() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/states/replays-1");
    for model in Model::ALL {
        let kept = |ending: &str| std::fs::read_to_string(folder.join(format!("{}.{ending}", model.name()))).unwrap();
        let mut viewer = open(GAME, with_link(&kept("link"), ""));
        viewer.finish_replay(|_| Ok(())).unwrap();
        assert_eq!(viewer.screen_text()[0].trim_end(), kept("txt").trim_end());
    }
}
