//! Saved states, moments in links, rewind, undo and SZX.

use std::path::Path;

use tsplay::{Model, Options};
use tsplay_machine::Machine;
use tsplay_media::cartridge::Bank;
use tsplay_media::error::ErrorKind;
use tsplay_tools::Emulator;

use super::determinism::lively;
use super::support::{basic, chunk, dck, program, run_to, tap};
use crate::common::read_shared;
use crate::driver::{AtTheKeyboard, open, open_corpus, roms};

fn moment(link: &str) -> Options {
    Options { moment: Some(link.into()), ..Options::default() }
}

#[test]
fn saving_at_any_instruction_and_loading_is_the_same_as_running_on() {
    for seed in 0..16 {
        let (mut random, model) = (fastrand::Rng::with_seed(seed), Model::ALL[seed as usize % 4]);
        let mut original = lively(model, seed >= 8);
        original.type_keys("ab{WAIT 1}c").unwrap();
        original.run_until(original.machine().now() + random.u64(..30_000_000));
        let mut restored = open(&original.save_state().unwrap(), Options::default());
        assert!(restored.save_state() == original.save_state(), "seed {seed}: as loaded");

        let mut machines: [Machine; 2] = [&original, &restored].map(|emulator| emulator.machine().clone());
        let end = original.machine().now() + 3_000_000;
        let [heard, heard_again] = machines.each_mut().map(|machine| {
            machine.emitted().sound.listen(true);
            run_to(machine, end);
            machine.emitted().sound.edges.clone()
        });
        assert!(heard == heard_again && (model.is_ts1000() || !heard.is_empty()), "seed {seed}: sound");

        for later in [400_000, 9_000_000] {
            [&mut original, &mut restored].into_iter().for_each(|emulator| emulator.run_until(end - 3_000_000 + later));
            assert!(restored.save_state() == original.save_state(), "seed {seed}: state");
            assert!(restored.frame() == original.frame(), "seed {seed}: picture");
        }
    }
}

#[test]
fn a_state_keeps_cartridge_ram_and_another_tape_in_the_deck() {
    let cartridge = dck(vec![chunk(Bank::Dock, 5, true, &[])]);
    let listing = b"10 OUT 244,32: POKE 40960,77: OUT 244,0: PAUSE 0: OUT 244,32: PRINT PEEK 40960: OUT 244,0: PAUSE 0: LOAD \"\"";
    let mut emulator = open(listing, Options { cartridge: Some(cartridge), ..Options::default() });
    emulator.run_seconds(1.0);
    emulator.insert(tap(&[program("b", "10 PRINT \"second\"", Some(10))]));
    let mut restored = open(&emulator.save_state().unwrap(), Options::default());
    restored.enter("a", 0.5);
    restored.assert_shows("77");
    restored.enter("a", 1.0);
    restored.assert_shows("second");
}

#[test]
fn pelmanism_in_mid_play_fits_a_link_of_2000_characters() {
    let mut emulator = open_corpus("pages/pelmanism.tap");
    emulator.enter(" 080880880", 1.0);
    let link = emulator.pack_moment().unwrap();
    println!("the moment takes {} characters", link.len());
    // The rest of the link, which names the zip and the member, takes about 250.
    assert!(link.len() <= 1740, "{} characters", link.len());

    let mut tape = read_shared("corpus/pages/pelmanism.tap");
    let mut restored = open(&tape, Options { name: "pages/pelmanism.tap".into(), ..moment(&link) });
    assert!(restored.save_state() == emulator.save_state());
    restored.restart(None, None).unwrap();
    restored.run_seconds(2.0);
    restored.assert_shows("PRESS ANY KEY");

    let last = tape.len() - 1;
    (tape[100], tape[last]) = (tape[100] ^ 1, tape[last] ^ 1);
    let refusal = restored.open(Some(tape), moment(&link), |_| None).unwrap_err();
    assert!(refusal.message.contains("has changed since"), "{refusal}");
}

#[test]
fn a_cut_corrupt_or_newer_state_is_refused_and_the_game_goes_on() {
    let mut emulator = lively(Model::Ts2068, false);
    let (file, link) = (emulator.save_state().unwrap(), emulator.pack_moment().unwrap());
    let mut refuse = |bytes: Vec<u8>, options| emulator.open(Some(bytes), options, |_| None).unwrap_err();
    for length in [5, 8, 12, 100, file.len() - 1] {
        assert!(refuse(file[..length].to_vec(), Options::default()).message.contains("cut short"));
    }
    let changed = |place: usize| [&file[..place], &[file[place] + 1], &file[place + 1..]].concat();
    assert!(refuse(changed(3000), Options::default()).message.contains("corrupt"));
    let newer = refuse(changed(7), Options::default());
    assert!(newer.kind == ErrorKind::Unsupported && newer.message.contains("newer"));
    assert!(refuse(b"10 STOP".to_vec(), moment(&link[..link.len() / 2])).message.contains("cut short"));
    assert!(emulator.save_state().unwrap() == file);
}

#[test]
fn a_state_whose_checksum_hides_nonsense_cannot_panic_or_hang() {
    for model in [Model::Ts2068, Model::Ts1000] {
        let mut emulator = lively(model, true);
        emulator.run_until(emulator.machine().now() + 6_000_000);
        let (file, mut random) = (emulator.save_state().unwrap(), fastrand::Rng::with_seed(3));
        let mut accepted = 0;
        for _ in 0..120 {
            let mut bytes = file.clone();
            bytes[random.usize(12..330)] = [random.u8(..), 0xFF, 0x7F][random.usize(..3)];
            let checksum = crc32fast::hash(&bytes[12..]);
            bytes[8..12].copy_from_slice(&checksum.to_le_bytes());
            if emulator.open(Some(bytes), Options::default(), |_| None).is_ok() {
                accepted += 1;
                emulator.run_until(emulator.machine().now() + 500_000);
                emulator.activity();
            }
        }
        assert!((1..120).contains(&accepted));
    }
}

/// These were made by the first release, and must open in every later one. Never make them again.
/// The 2068's copy of EXROM code in RAM was zeroed first, so that they hold nothing of a ROM.
#[test]
fn states_of_format_1_still_open() {
    let kept =
        |name: &str| std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/states").join(name)).unwrap();
    for (name, model) in [("v1-ts2068", Model::Ts2068), ("v1-ts1000", Model::Ts1000)] {
        let link = String::from_utf8(kept(&format!("{name}.link"))).unwrap();
        for (bytes, options) in
            [(kept(&format!("{name}.tsplay")), Options::default()), (kept("count.bas"), moment(&link))]
        {
            let mut emulator = open(&bytes, options);
            assert_eq!(emulator.plan().machine, model);
            emulator.assert_shows("TOTAL 42");
            emulator.enter("8{ENTER}", 3.0);
            emulator.assert_shows("TOTAL 50");
        }
    }
}

#[test]
fn rewind_reaches_back_a_minute_and_restart_goes_to_the_beginning() {
    let mut emulator = basic(Model::Ts2068, "10 CLS : FOR i=1 TO 999: PRINT AT 0,0;\"second \";i: PAUSE 59: NEXT i");
    let second = |emulator: &Emulator| emulator.screen_text()[0]["second ".len()..].parse::<u32>().unwrap();
    emulator.run_seconds(90.0);
    let (before, points) = (second(&emulator), emulator.game.rewind_points());
    assert!(points[0] >= 60.0 && points.len() < 130);
    emulator.rewind_to(0);
    let then = second(&emulator);
    assert!((before - then).abs_diff(points[0] as u32) <= 2);

    emulator.restart(None, None).unwrap();
    emulator.run_seconds(0.5);
    assert_eq!(second(&emulator), 1);
}

const STRIPED: &str =
    "10 BORDER 2: CLS : FOR i=0 TO 21: PRINT PAPER i-8*INT (i/8); INK 9;\"row \";i,: NEXT i: CIRCLE 128,88,60: PAUSE 0";

#[test]
fn our_szx_opens_again_with_its_timex_state() {
    for model in [Model::Ts2068, Model::Spectrum] {
        let mut emulator =
            basic(model, &STRIPED.replace("PAUSE 0", "OUT 255,62: PAUSE 0: OUT 255,0: PRINT AT 0,0;\"on\""));
        emulator.run_seconds(4.0);
        let mut again = open(&emulator.game.export_szx().unwrap(), Options::default());
        again.run_seconds(0.1);
        assert!(again.plan().machine == model && again.frame() == emulator.frame());
        again.enter("a", 0.5);
        again.assert_shows("on");
    }
}

#[test]
fn fuse_shows_the_same_picture_from_our_szx() {
    let roms = roms();
    for model in [Model::Ts2068, Model::Spectrum] {
        let mut emulator = basic(model, STRIPED);
        emulator.run_seconds(4.0);
        let folder = tempfile::tempdir().unwrap();
        let put = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
        put("tc2068-0.rom", roms.get(tsplay::Rom::Ts2068Home).unwrap());
        put("tc2068-1.rom", roms.get(tsplay::Rom::Ts2068Exrom).unwrap());
        put("ours.szx", &emulator.game.export_szx().unwrap());
        let run = |program: &str, arguments: &[&str]| {
            let mut command = crate::common::program("timeout");
            command.arg("60").arg(crate::common::program(program).get_program()).args(arguments).current_dir(&folder);
            let output = command.env("HOME", folder.path()).env("SDL_VIDEODRIVER", "dummy").output().unwrap();
            assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
        };
        let script = "break time 0 if spectrum:frames == 20\ncommands 1\nexit 0\nend";
        run(
            "fuse-sdl",
            &[
                "--machine",
                "ts2068",
                "--no-sound",
                "--no-statusbar",
                "--no-confirm-actions",
                "--movie-start",
                "m.fmf",
                "--debugger-command",
                script,
                "ours.szx",
            ],
        );
        run("fmfconv", &["-q", "--png", "-f", "raw", "-C", "0-15", "m.fmf", "f.png"]);
        let shots = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let last = shots.filter(|path| path.extension().is_some_and(|extension| extension == "png")).max().unwrap();
        let picture = super::corpus::colour_numbers(std::fs::read(last).unwrap());
        assert_eq!(super::corpus::differences(emulator.frame(), &picture), 0, "{model:?}");
    }
}
