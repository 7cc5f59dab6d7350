//! Sending to a real machine. The stand-in for one has no traps, and hears a sound that waits for nobody.

use std::sync::Arc;

use tsplay::{Model, Options};
use tsplay_basic::{Dialect, compile};
use tsplay_engine::contents::{SavedFile, tape_of_listing};
use tsplay_formats::{self as formats, TapeFormat};
use tsplay_machine::Input;
use tsplay_media::disk::{DiskChange, DiskFile, DiskFileKind};
use tsplay_media::tape::timing::TAPE_HZ;
use tsplay_media::tape::{Block, Content, Header, Signal, Tape};
use tsplay_tools::sending::{Preparation, Programs, Sending, SendingStep};
use tsplay_tools::{Debuggable, Emulator};

use super::disks;
use super::support::{basic, chunk, code, dck, program, tap};
use crate::common::read_shared;
use crate::driver::{AtTheKeyboard, on, open, open_corpus, prompt, roms};

/// A sample is then a whole number of tape clocks.
const RATE: u32 = 50_000;

fn finished(mut preparation: Preparation) -> Sending {
    std::iter::repeat_with(|| preparation.step()).flatten().next().unwrap()
}

fn programs(emulator: &Emulator) -> Programs {
    Programs::of(&emulator.game).unwrap()
}

fn prepared(emulator: &Emulator, place: usize) -> tsplay::Result<Sending> {
    programs(emulator).prepare(place, &emulator.game, emulator.roms()).map(finished)
}

fn sending(emulator: &Emulator) -> Sending {
    prepared(emulator, programs(emulator).offer.running).unwrap()
}

fn of_tape(files: &[Vec<Block>]) -> Sending {
    sending(&open(&formats::write(&Tape::new(files.concat()), TapeFormat::Tzx).unwrap(), on(Model::Ts2068)))
}

fn labels(sending: &Sending) -> Vec<&str> {
    sending.guide.parts.iter().map(|part| &part.label[..]).collect()
}

fn commands(sending: &Sending, part: usize) -> Vec<&str> {
    sending.guide.parts[part].steps.iter().filter_map(|step| step.command.as_deref()).collect()
}

fn says(sending: &Sending, words: &str) -> bool {
    sending.guide.parts[0].steps.iter().any(|step| step.text.contains(words))
}

fn press(real: &mut Emulator, step: &SendingStep) {
    for keys in &step.keys {
        let shifts = [("CAPS SHIFT", "CAPS"), ("SYMBL SHIFT", "SYM"), ("SYMBOL SHIFT", "SYM"), ("SHIFT", "CAPS")];
        let chord = shifts.iter().fold(keys.replace('.', "SYM"), |keys, (cap, name)| keys.replace(cap, name));
        real.enter(&format!("{{{chord}}}"), 0.6);
    }
}

fn hear(real: &mut Emulator, signal: Tape) {
    let seconds = signal.blocks().iter().map(Block::duration_ms).sum::<u64>() as f64 / 1000.0;
    [Input::Tape(Some(Arc::new(signal))), Input::Play].into_iter().for_each(|input| real.input(input));
    real.run_seconds(seconds);
    real.input(Input::Tape(None));
    real.run_seconds(1.0);
}

fn play(real: &mut Emulator, sending: &Sending, part: usize) {
    let levels: Vec<bool> = sending.sound(part, RATE).map(|sample| sample > 0.0).collect();
    assert!((levels.len() as f64 / f64::from(RATE) - sending.guide.parts[part].seconds).abs() < 0.01);
    let bytes = levels.chunks_exact(8).map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit)));
    hear(real, Tape::new(vec![Signal::samples(TAPE_HZ / RATE, bytes.collect(), 0).into()]));
}

fn switched_on(model: Model) -> Emulator {
    let mut real = prompt(model);
    real.input(Input::FastLoad(false));
    real
}

/// Follows the steps of the first part to the letter.
fn follow(mut real: Emulator, sending: &Sending) -> Emulator {
    for step in &sending.guide.parts[0].steps {
        press(&mut real, step);
        match step.command.as_deref() {
            Some("NEW") => real.run_seconds(5.0),
            _ if step.text.starts_with("Press Send") => play(&mut real, sending, 0),
            _ => {}
        }
    }
    real.run_seconds(1.0);
    real
}

fn sent(model: Model, sending: &Sending) -> Emulator {
    follow(switched_on(model), sending)
}

fn ts1000(name: &str, listing: &str, autostart: Option<u16>) -> Vec<Block> {
    tape_of_listing(&compile(listing, Some(Dialect::Ts1000)).unwrap(), name, autostart).unwrap().blocks().into()
}

#[test]
fn a_listing_loads_and_starts_on_each_model_with_the_keys_that_are_given() {
    for model in Model::ALL {
        let sending = sending(&basic(model, "10 PRINT \"SENT \";6*7"));
        assert_eq!(says(&sending, "Spectrum ROM"), model == Model::Spectrum);
        sent(model, &sending).assert_shows("SENT 42");
    }
}

#[test]
fn a_listing_starts_itself_only_if_it_asks_to_even_after_a_saved_state() {
    for (heading, shown) in [("", "one\ntwo"), ("# autostart: 20\n", "Program: program\ntwo")] {
        let listing = basic(Model::Ts2068, &format!("{heading}10 PRINT \"one\"\n20 PRINT \"two\""));
        let sending = sending(&open(&listing.save_state().unwrap(), Options::default()));
        let screen = sent(Model::Ts2068, &sending).text();
        assert!(screen.trim().starts_with(shown), "{screen}");
    }
}

#[test]
fn changed_and_typed_lines_are_what_is_sent() {
    let loader = program("game", "10 LOAD \"\" CODE\n20 PRINT \"old \";PEEK 40000", Some(10));
    let mut emulator = open(&tap(&[loader, code("bytes", 40_000, &[77])]), on(Model::Ts2068));
    emulator.run_seconds(1.0);
    for line in ["5 LET a=3", "20 PRINT \"new \";a+PEEK 40000"] {
        emulator.debug().enter_line(line).unwrap();
    }
    assert_eq!(programs(&emulator).offer.names, ["Program \"game\", with your changes"]);
    sent(Model::Ts2068, &sending(&emulator)).assert_shows("new 80");

    for model in [Model::Ts2068, Model::Ts1000] {
        let mut listing = basic(model, "10 PRINT \"FIRST\"");
        listing.run_seconds(1.0);
        listing.enter("5 PRINT \"ADDED\"{ENTER}", 5.0);
        sent(model, &sending(&listing)).assert_shows("ADDED\nFIRST");

        let mut typed = prompt(model);
        assert_eq!(programs(&typed).offer.refusal.unwrap(), "There is no program in memory to send.");
        typed.enter("5 PRINT \"TYPED\"{ENTER}", 5.0);
        sent(model, &sending(&typed)).assert_shows("TYPED");
    }
}

#[test]
fn a_busy_loader_gets_the_silence_that_it_needs_and_no_stop() {
    let loader = program("slow", "10 PAUSE 480: LOAD \"\" CODE : LOAD \"\"", Some(10));
    let files = [loader, code("bytes", 40_000, &[77]), program("main", "10 PRINT \"got \";PEEK 40000", Some(10))];
    let sending = of_tape(&files);
    assert_eq!((labels(&sending), sending.guide.next), (vec!["Program \"slow\" and 2 more"], None));
    sent(Model::Ts2068, &sending).assert_shows("got 77");

    let mut real = switched_on(Model::Ts2068);
    real.enter("LOAD \"\"{ENTER}", 2.0);
    hear(&mut real, Tape::new(files.concat()));
    assert!(!real.text().contains("got"), "as it is stored, the tape runs past the loader");
}

#[test]
fn there_is_a_stop_before_files_that_are_loaded_after_a_question() {
    for question in ["INPUT a$", "PAUSE 0", "IF INKEY$=\"\" THEN GO TO 20"] {
        let listing =
            format!("10 LOAD \"\" CODE\n20 {question}\n30 LOAD \"\" CODE : LOAD \"\" CODE : PRINT PEEK 40002");
        let [a, b, c] = [("a", 0), ("b", 1), ("c", 2)].map(|(name, place)| code(name, 40_000 + place, &[199]));
        let sending = of_tape(&[program("quiz", &listing, Some(10)), a, b, c]);
        assert_eq!(labels(&sending), ["Program \"quiz\" and 1 more", "Code \"b\" and 1 more"], "{question}");
        let mut real = sent(Model::Ts2068, &sending);
        real.enter("{ENTER}", 2.0);
        play(&mut real, &sending, 1);
        real.assert_shows("199");
    }
}

#[test]
fn a_program_that_does_not_start_itself_is_started_before_its_next_part() {
    let sending = of_tape(&[program("idle", "10 LOAD \"\" CODE : PRINT PEEK 40000", None), code("a", 40_000, &[199])]);
    assert_eq!(commands(&sending, 0), ["LOAD \"\"", "RUN"]);
    let mut real = sent(Model::Ts2068, &sending);
    play(&mut real, &sending, 1);
    real.assert_shows("199");
}

#[test]
fn saved_variables_are_kept_by_the_command_that_is_given() {
    let lines = compile("10 PRINT \"kept \";a", None).unwrap().lines;
    // The variable a, with the whole number 9, as the manual lays it out.
    let data = [&lines[..], &[0x61, 0, 0, 9, 0, 0]].concat();
    let file = Block::file(&Header::program(b"vars", data.len() as u16, None, lines.len() as u16), &data);
    sent(Model::Ts2068, &of_tape(&[file.into()])).assert_shows("kept 9");
}

#[test]
fn the_start_command_is_the_one_that_worked_here() {
    let set_up = "100 LET a=1: LET b=2: LET c=3\n110 LET d=4: LET e=5: LET f=6\n120 GO TO 10";
    let sending = of_tape(&[program("late", &format!("10 PRINT \"sum \";a+f\n20 GO TO 20\n30 STOP\n{set_up}"), None)]);
    sent(Model::Ts2068, &sending).assert_shows("sum 7");
}

#[test]
fn a_cartridge_beside_the_tape_is_started_first() {
    let cartridge = Some(read_shared("corpus/ts2068/spectrum-emulator-dock.dck"));
    let sending =
        sending(&open(&tap(&[program("any", "10 PRINT 1", Some(10))]), Options { cartridge, ..on(Model::Ts2068) }));
    assert_eq!(commands(&sending, 0), ["OUT 244,3", "LOAD \"\""]);
    // The keys are tried with no cartridge in, where they leave the command on the screen.
    let (mut real, mut step) = (prompt(Model::Ts2068), sending.guide.parts[0].steps[2].clone());
    step.keys.pop();
    press(&mut real, &step);
    real.assert_shows("OUT 244,3");
}

#[test]
fn a_tape_stops_at_its_own_stop_block_and_its_loops_are_played() {
    let loader = program("two", "10 LOAD \"\" CODE : LOAD \"\" CODE", Some(10));
    let [stop, repeat, end] = [Content::Stop, Content::LoopStart(2), Content::LoopEnd].map(|it| vec![Block::new(it)]);
    let sending = of_tape(&[loader, stop.clone(), repeat, code("a", 40_000, &[1]), end, stop]);
    assert_eq!(labels(&sending), ["Program \"two\"", "Code \"a\" and 1 more"]);
}

#[test]
fn one_program_of_a_compilation_is_sent_with_its_own_files() {
    let game = |name, listing| program(name, listing, Some(10));
    let files = [
        game("one", "10 LOAD \"absent\" CODE"),
        game("two", "10 LOAD \"\" CODE : PRINT PEEK 40000\n20 GO TO 20"),
        code("a", 40_000, &[199]),
        game("three", "10 PRINT 3"),
    ];
    let emulator = open(&tap(&files), Options { program: Some("two".into()), ..on(Model::Ts2068) });
    let second = sending(&emulator);
    assert_eq!((labels(&second), second.guide.next), (vec!["Program \"two\" and 1 more"], Some(2)));
    sent(Model::Ts2068, &second).assert_shows("199");
    // The first passes over all the others in its search.
    let first = prepared(&emulator, 0).unwrap();
    assert_eq!((labels(&first), first.guide.next), (vec!["Program \"one\""], Some(1)));
}

#[test]
fn a_ts1000_program_is_sent_with_those_that_it_loads() {
    let of_first = |listing| {
        let tape = Tape::new([ts1000("a", listing, Some(10)), ts1000("b", "10 PRINT \"SECOND\"", Some(10))].concat());
        sending(&open(&formats::write(&tape, TapeFormat::P81).unwrap(), Options::named("two.p81")))
    };
    let alone = of_first("10 GOTO 10");
    assert_eq!((labels(&alone), alone.guide.next), (vec!["Program \"A\""], Some(1)));
    let loader = of_first("10 PAUSE 600\n20 LOAD \"\"");
    assert_eq!((labels(&loader), loader.guide.next), (vec!["Program \"A\" and 1 more"], None));
    sent(Model::Ts1000, &loader).assert_shows("SECOND");
}

#[test]
fn a_ts1000s_steps_name_the_memory_that_it_takes() {
    let of_size = |bytes: usize| {
        let lines: String = (2..bytes / 100).map(|line| format!("{line} REM {}\n", "X".repeat(94))).collect();
        sending(&basic(Model::Ts1000, &format!("1 PRINT \"TOP \";PEEK 16389\n{lines}")))
    };
    assert!(says(&of_size(500), "loads in 2K") && says(&of_size(3000), "needs 16K"));
    let large = of_size(17_000);
    assert!(says(&large, "needs 32K"));
    let mut real = Emulator::new(roms());
    real.open(None, Options { memory: Some(32), ..on(Model::Ts1000) }, |_| None).unwrap();
    real.input(Input::FastLoad(false));
    follow(real, &large).assert_shows("TOP 192");
}

#[test]
fn each_kind_of_saved_file_loads_with_the_keys_that_are_given() {
    let emulator = prompt(Model::Ts2068);
    let load = |file: SavedFile, check: &str| {
        let preparation = Preparation::of_saved(&file.bytes, file.is_on_disk, &emulator.game, emulator.roms());
        let mut real = sent(Model::Ts2068, &finished(preparation.unwrap()));
        real.enter(&format!("{{ENTER}}{{WAIT 1}}PRINT \"is \";{check}{{ENTER}}"), 4.0);
        real
    };
    let on_tape = |blocks: &[Block]| SavedFile::on_tape(blocks).unwrap();
    load(on_tape(&code("bytes", 40_000, &[77])), "PEEK 40000").assert_shows("is 77");
    // One dimension, of two characters, called b$.
    let header = Header { file_type: 2, parameters: [0xC200, 0], ..Header::code(b"array", 5, 0) };
    load(on_tape(&Block::file(&header, &[1, 2, 0, b'h', b'i'])), "b$").assert_shows("is hi");
    let file = DiskFile::new("disk".into(), DiskFileKind::Code, [40_000, 0], vec![78]);
    load(SavedFile::on_disk(&DiskChange { file: file.into(), is_erased: false, drive: 0 }), "PEEK 40000")
        .assert_shows("is 78");
}

#[test]
fn a_picture_is_sent_as_a_screen() {
    let picture = [vec![0x55; 6144], vec![0x16; 768]].concat();
    let real = sent(Model::Ts2068, &sending(&open(&picture, Options::named("art.scr"))));
    assert!((0x4000..0x5B00).map(|address| real.machine().peek(address)).eq(picture));
}

#[test]
fn a_disks_program_is_sent_with_its_parts_and_its_changes_and_needs_no_dos() {
    let files = [
        disks::program("other", "10 PRINT \"no\""),
        disks::program("two", "10 PRINT \"part two \";PEEK 40000"),
        disks::program("first", "10 PAUSE 0: LOAD /\"two\""),
    ];
    let mut emulator =
        open(&disks::oliger(None, &files), Options { program: Some("first".into()), ..Options::default() });
    emulator.run_seconds(1.0);
    emulator.debug().enter_line("5 POKE 40000,9").unwrap();
    let sending = sending(&emulator);
    assert_eq!(labels(&sending), ["Program \"first\"", "Program \"two\""]);
    let mut real = sent(Model::Ts2068, &sending);
    real.enter("{ENTER}", 1.0);
    play(&mut real, &sending, 1);
    real.assert_shows("part two 9");
}

#[test]
fn a_disks_menu_gives_way_to_the_program_that_it_has_loaded() {
    let disk = disks::oliger(Some("10 PAUSE 0: LOAD /\"game\""), &[disks::program("game", "10 PRINT \"playing\"")]);
    let mut emulator = open(&disk, Options::default());
    emulator.run_seconds(1.0);
    assert!(sending(&emulator).guide.caution.unwrap().contains("what starts the disk"));
    emulator.enter("{ENTER}", 2.0);
    assert_eq!(labels(&sending(&emulator)), ["Program \"game\""]);
}

#[test]
fn a_ts1000_game_of_two_programs_asks_for_the_memory_of_the_larger() {
    let sending = sending(&open_corpus("ts1000/hopper.tzx"));
    assert!(says(&sending, "needs 16K"));
    sent(Model::Ts1000, &sending).assert_shows("HOP ACROSS THE ROAD");
}

#[test]
fn a_damaged_tape_is_sent_mended() {
    let mut file = tap(&[program("worn", "10 PRINT \"whole\"", Some(10))]);
    *file.last_mut().unwrap() ^= 1;
    sent(Model::Ts2068, &sending(&open(&file, on(Model::Ts2068)))).assert_shows("whole");
}

#[test]
fn what_cannot_be_a_tape_says_so() {
    let snapshot = basic(Model::Ts2068, "10 GO TO 10").game.export_szx().unwrap();
    let cartridge = dck(vec![chunk(tsplay_media::cartridge::Bank::Dock, 0, false, &[0, 1, 5, 0, 0xFE, 0x18, 0xFE])]);
    for (file, what) in [(snapshot, "A snapshot"), (cartridge, "A cartridge")] {
        let offer = programs(&open(&file, Options::default())).offer;
        assert!(offer.names.is_empty() && offer.refusal.unwrap().starts_with(what));
    }
    let disk = open_corpus("disks/larken.img");
    let capture = programs(&disk).offer.names.iter().position(|name| name.contains("AUTOSTART")).unwrap();
    assert!(prepared(&disk, capture).err().unwrap().message.contains("memory capture"));
}
