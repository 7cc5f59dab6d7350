//! Faults that other people's programs brought to light, each with the right result.

use tsplay::{Model, Options, Status};
use tsplay_formats::{self as formats, TapeFormat};
use tsplay_media::tape::{Block, Content, Tape};

use super::support::{basic, code, program, tap};
use crate::driver::{AtTheKeyboard, on, open};

fn first_row(model: Model, listing: &str) -> String {
    let mut emulator = basic(model, listing);
    emulator.run_seconds(2.0);
    emulator.screen_text().swap_remove(0)
}

#[test]
fn a_program_starts_with_a_frame_count_that_a_real_machine_could_have() {
    for model in [Model::Ts2068, Model::Spectrum] {
        let frames = || first_row(model, "10 PRINT PEEK 23672+256*PEEK 23673");
        let count = frames();
        assert!(count.parse::<u16>().unwrap() >= 0x8000 && count == frames());
        assert_eq!(first_row(model, "10 RANDOMIZE : PAUSE RND*30: PRINT \"on\""), "on");
    }
}

#[test]
fn inverse_spaces_beside_inverse_writing_read_as_spaces() {
    let listing = r#"10 PRINT INVERSE 1;" PRESS  ENTER 1 2 ";INVERSE 0;"bar \::\::""#;
    let row = first_row(Model::Ts2068, listing);
    assert_eq!(row, " PRESS  ENTER 1 2 bar ██");
    // Inverse 1, space and 2; then a plain space and a black square.
    let listing = "10 PRINT CHR$ 157;CHR$ 128;CHR$ 158;\" \";CHR$ 128";
    assert_eq!(first_row(Model::Ts1000, listing), "1 2 █");
}

#[test]
fn an_ay_register_above_15_deselects_the_chip() {
    let listing = "10 OUT 245,0: OUT 246,7: OUT 245,16: OUT 246,9: PRINT IN 246;\" \";: OUT 245,0: PRINT IN 246";
    let row = first_row(Model::Ts2068, listing);
    assert_eq!(row, "255 7");
}

#[test]
fn a_part_that_lies_earlier_on_the_tape_loads_with_no_key_and_no_complaint() {
    let second = || Options { program: Some("main".into()), ..on(Model::Ts2068) };
    for (part, main) in [
        (program("part", "10 PRINT \"found 42\"", Some(10)), "10 LOAD \"part\""),
        (code("part", 40_000, &[42]), "10 LOAD \"part\" CODE : PRINT \"found \";PEEK 40000"),
    ] {
        let mut emulator = open(&tap(&[part, program("main", main, Some(10))]), second());
        emulator.run_seconds(2.0);
        emulator.assert_shows("found 42");
        assert_eq!(emulator.plan().notice, None);
    }

    let mut emulator = open(&tap(&[program("main", "10 LOAD \"main\"", Some(10))]), second());
    emulator.enter("", 2.0);
    assert_eq!(emulator.activity().status, Status::NeedsTape, "a loader must not take itself for its next part");
}

#[test]
fn a_select_block_is_offered_as_choices() {
    let menu = Block::new(Content::Select(vec![(1, "English".into()), (3, "Levels".into()), (5, "Spanish".into())]));
    let files = [program("en", "10 PAUSE 0", Some(10)), code("levels", 40_000, &[1]), program("es", "10 STOP", None)];
    let tzx = formats::write(&Tape::new([vec![menu], files.concat()].concat()), TapeFormat::Tzx).unwrap();
    let emulator = open(&tzx, Options::default());
    let choices = emulator.game.tape_choices();
    let offered: Vec<_> = choices.iter().map(|choice| (&*choice.label, choice.block, choice.program)).collect();
    assert_eq!(offered, [("English", 1, Some(1)), ("Levels", 3, None), ("Spanish", 5, Some(2))]);
}
