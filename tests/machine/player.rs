//! What a page is told, and what it asks.

use tsplay::{Keys, Model};
use tsplay_engine::game::fingerprint;
use tsplay_engine::jobs::{OpenOrder, RestartJob};
use tsplay_engine::player::{Mapping, Pasted, PlayEvent};
use tsplay_engine::{Cause, game::copy};
use tsplay_tools::{Emulator, READERS};

use super::page::Page;
use super::support::{program, tap};
use crate::driver::{AtTheKeyboard, finish, on, open, prompt};

fn page_with(listing: &str) -> Page {
    let mut page = Page::of(Emulator::default());
    page.open(listing.as_bytes(), OpenOrder { machine: Some(Model::Ts2068), ..OpenOrder::default() }, 1);
    page
}

#[test]
fn each_thing_that_happens_is_told_once() {
    let mut page = page_with("10 INPUT a: SAVE \"p\": LPRINT 1: LPRINT 2: PRINT x");
    assert_eq!(page.take_kinds(), ["started", "status", "tape-changed", "program-changed"]);
    page.enter("1{ENTER}{WAIT 0.5}y", 6.0);
    let mut kinds = page.take_kinds();
    kinds.retain(|kind| kind != "status");
    assert_eq!(kinds, ["saved", "printed", "report"]);
    page.enter("20 STOP{ENTER}", 1.0);
    assert!(page.take_kinds().contains(&"program-changed".into()));

    // Nothing is sent between views, and a view in which only the clock has moved needs no drawing.
    page.player.command();
    assert!(!page.player.update().unwrap().is_changed && page.player.update().is_none());
}

#[test]
fn a_game_has_the_keys_that_the_released_page_filed_it_under() {
    // FNV-1a's published value for "foobar".
    assert_eq!(fingerprint(b"foobar"), format!("6-{}", 0xBF9C_F968_u32));
    let tape = tap(&[program("one", "10 PAUSE 0", Some(10)), program("two", "10 PAUSE 0", Some(10))]);
    let label_of = |order| {
        let mut page = Page::of(Emulator::default());
        page.open(&tape, order, 7);
        let PlayEvent::Started { label, plan, .. } = page.events.remove(0) else { panic!() };
        (label.identity, label.disk_key, plan.warnings.join(""))
    };
    let print = fingerprint(&tape);
    assert_eq!(label_of(OpenOrder::default()), (format!("{print}||1"), format!("{print}|"), String::new()));
    let linked = |program: &str| OpenOrder {
        address: Some("https://a.example/z.zip".into()),
        member: Some("t.tap".into()),
        unpacked: Some(true),
        program: Some(program.into()),
        ..OpenOrder::default()
    };
    let (identity, disk_key, _) = label_of(linked("two"));
    assert_eq!([identity, disk_key], ["https://a.example/z.zip|t.tap|2", "https://a.example/z.zip|t.tap"]);
    let (identity, _, warning) = label_of(linked("three"));
    assert!(identity.ends_with("|1") && warning.ends_with("started from its beginning."), "{warning}");
}

#[test]
fn a_restored_game_is_restarted_by_a_job() {
    let mut page = page_with("10 INPUT a: PRINT \"got \";a: PAUSE 0");
    page.enter("5{ENTER}", 1.5);
    page.open(&page.player.emulator().save_state().unwrap(), OpenOrder::default(), 2);
    let emulator = page.player.emulator();
    assert!(emulator.game.lacks_start());
    let packed = copy::to_bytes(&emulator.game.pack_present(emulator.roms()).unwrap());
    page.player.play(&finish(RestartJob::new(&packed, None, None, READERS).unwrap()).unwrap()[0], 3).unwrap();
    page.events.clear();
    page.watch(0.5);
    assert!(matches!(page.events[0], PlayEvent::Started { cause: Cause::Restart, .. }));
    assert!(!page.player.emulator().text().contains("got") && !page.player.emulator().game.lacks_start());
}

#[test]
fn above_real_speed_a_tap_is_one_move_and_a_hold_repeats() {
    let moves = |held: f64| {
        let mut emulator =
            open(b"10 LET n=0\n20 IF INKEY$=\"k\" THEN LET n=n+1\n30 PRINT AT 0,0;n: GO TO 20", on(Model::Ts2068));
        emulator.preferences.speed = 8.0;
        let mut page = Page::of(emulator);
        page.watch(0.1);
        page.player.button(Keys::bearing('k').unwrap(), true);
        page.watch(held);
        page.player.button(Keys::bearing('k').unwrap(), false);
        page.watch(0.5);
        page.player.emulator().screen_text()[0].parse::<u32>().unwrap()
    };
    assert_eq!(moves(0.2), 1);
    assert!(moves(0.6) > 10);
}

#[test]
fn a_mapping_keeps_its_good_entries_and_names_the_others() {
    let parsed = Mapping::parse("left:5, Up:caps-7,,fire:stick,down:5-6,jump:x,buttons:5.q.5.sym-m,right,buttons:5.??");
    assert_eq!(parsed.bad, ["down:5-6", "jump:x", "right", "buttons:5.??"]);
    assert_eq!(parsed.mapping.format(), "up:CAPS-7,left:5,fire:stick,buttons:5.Q.SYM-M");
}

#[test]
fn pasted_text_is_opened_or_typed() {
    let kind = |page: &Page, text: &str| page.player.classify_paste(text, |_| Ok(false)).unwrap();
    let (two_lines, address) = ("10 PRINT 1\r\n20 PRINT 2\n", " https://a.example/t.tap\n");
    let mut page = Page::of(prompt(Model::Ts2068));
    assert_eq!([two_lines, address].map(|text| kind(&page, text)), [Pasted::Program, Pasted::Address]);
    assert_eq!(["10 PRINT 1", &"word ".repeat(99)].map(|text| kind(&page, text)), [Pasted::Keys; 2]);
    page.enter("5 INPUT a${ENTER}", 1.0);
    assert_eq!([two_lines, &two_lines.repeat(20)].map(|text| kind(&page, text)), [Pasted::Keys, Pasted::Program]);
    page.enter("RUN{ENTER}", 1.0);
    assert_eq!([two_lines, address].map(|text| kind(&page, text)), [Pasted::Keys; 2]);
}

#[test]
fn a_short_listing_with_a_title_a_fence_or_a_comment_is_opened() {
    let page = Page::of(prompt(Model::Ts2068));
    let kind = |text| page.player.classify_paste(text, |text| Ok(tsplay_basic::compile(text, None).is_ok())).unwrap();
    for text in ["My game\n\n10 PRINT 1\n20 GO TO 10", "```basic\n10 PRINT 1\n```", "10 PRINT 1\n# note\n20 STOP"] {
        assert_eq!(kind(text), Pasted::Program, "{text}");
    }
    assert_eq!(["10 PRINT 1\nRUN", "CLS\nPRINT 1"].map(kind), [Pasted::Keys; 2]);
}
