//! Programs that the visitor has typed or changed: editing them as they run, starting them afresh, and sharing them.

use tsplay::{Model, Options};
use tsplay_engine::game::copy;
use tsplay_engine::history::SavedState;
use tsplay_engine::player::PlayEvent;
use tsplay_formats::fragment::unpack_text;
use tsplay_tools::own_program::{self, EditedStart, Kinship, ListingLink, Made, kinship};
use tsplay_tools::{Debuggable, Emulator, READERS, Replays};

use super::disks;
use super::page::Page;
use super::support::{basic, code, program, tap};
use crate::common::read_shared;
use crate::driver::{AtTheKeyboard, finish, on, open, open_corpus, prompt};

/// The system variables, from the Spectrum's manual.
const UDG: u16 = 23_675;
const CHARS: u16 = 23_606;

fn packed(emulator: &Emulator) -> Vec<u8> {
    copy::to_bytes(&emulator.game.pack_present(emulator.roms()).unwrap())
}

fn edited_start(emulator: &Emulator, text: Option<&str>, made: Made) -> tsplay::Result<Vec<u8>> {
    Ok(finish(EditedStart::new(&packed(emulator), text, Vec::new(), made, READERS)?)?.remove(0))
}

fn restarted(emulator: &Emulator, text: Option<&str>) -> Emulator {
    let mut page = Page::of(Emulator::default());
    page.player.play(&edited_start(emulator, text, Made::Game).unwrap(), 1).unwrap();
    page.watch(1.0);
    std::mem::take(page.player.command())
}

fn listing_link(emulator: &Emulator) -> tsplay::Result<String> {
    let link = finish(ListingLink::new(&packed(emulator), READERS)?)?.remove(0);
    unpack_text(&String::from_utf8(link).unwrap())
}

fn pointed_at(emulator: &Emulator, pointer: u16, offset: u16, length: u16) -> Vec<u8> {
    let start = emulator.machine().peek_word(pointer) + offset;
    (start..start + length).map(|address| emulator.machine().peek(address)).collect()
}

#[test]
fn pitcher_keeps_its_sprites_when_a_line_grows_or_shrinks() {
    let mut emulator = open_corpus("pages/pitcher.tap");
    emulator.run_seconds(3.0);
    let (sprites, address) = (pointed_at(&emulator, UDG, 0, 168), emulator.machine().peek_word(UDG));
    for line in ["80 PRINT \"Your innings, and good luck to you\"", "80 REM", "5 REM a new line"] {
        assert_eq!(emulator.debug().warning_for_line(line).unwrap(), None);
        emulator.debug().enter_line(line).unwrap();
        assert_ne!(emulator.machine().peek_word(UDG), address);
        assert_eq!(pointed_at(&emulator, UDG, 0, 168), sprites, "{line}");
    }
}

#[test]
fn a_font_in_a_line_moves_with_it_even_when_that_line_is_the_one_that_changes() {
    let setting = "10 LET a=PEEK 23637+256*PEEK 23638+7-256: POKE 23606,a-256*INT (a/256): POKE 23607,INT (a/256)";
    let mut emulator = basic(Model::Ts2068, &format!("{setting}\n20 REM ..ABCDEFGH\n30 GO TO 30"));
    emulator.run_seconds(0.5);
    for line in ["5 REM before", "20 REM ....ABCDEFGH", "20 REM ....ABCDEFGHIJ", "25 REM after"] {
        emulator.debug().enter_line(line).unwrap();
        assert_eq!(pointed_at(&emulator, CHARS, 256, 8), b"ABCDEFGH", "{line}");
    }
}

#[test]
fn an_edit_that_moves_what_the_program_has_the_address_of_is_warned_of_first() {
    // On a TS1000 the first REM's text is at 16514.
    let warning = |user: &str, line: &str| {
        let listing = format!("2 REM \\{{1}}\\{{1}}\\{{0}}\\{{201}}\n5 LET A=16514\n10 {user}\n20 GOTO 20");
        let mut emulator = basic(Model::Ts1000, &listing);
        emulator.run_seconds(0.5);
        emulator.debug().warning_for_line(line).unwrap()
    };
    for user in ["PRINT USR 16514", "PRINT PEEK A", "POKE VAL \"16515\",1"] {
        assert!(warning(user, "1 REM").unwrap().contains("moves line 2, and line 10"), "{user}");
        assert_eq!(warning(user, "15 REM"), None, "{user}");
    }
    assert!(warning("PRINT USR (2*8257)", "1 REM").unwrap().contains("machine code"));
    assert_eq!(warning("PRINT A", "1 REM"), None);
}

#[test]
fn only_what_the_visitor_does_to_the_basic_counts_as_an_edit() {
    for model in Model::ALL {
        let mut emulator = basic(model, "10 REM XX\n20 PRINT 1");
        emulator.enter("{WAIT 1}print 2{ENTER}run{ENTER}", 1.0);
        assert_eq!(kinship(&emulator.game), Kinship::Same, "{model:?}");
        emulator.enter("20 print 3{ENTER}run{ENTER}", 1.0);
        let restored = open(&emulator.save_state().unwrap(), Options::default());
        assert_eq!([&emulator, &restored].map(|it| kinship(&it.game)), [Kinship::ChangedListing; 2], "{model:?}");
        emulator.rewind_to(0);
        assert_eq!(kinship(&emulator.game), Kinship::Same, "{model:?}");
        emulator.enter("{WAIT 1}30 stop{ENTER}new{ENTER}", 6.0);
        assert_eq!(emulator.game.session.edited_from, None, "{model:?}");
    }
    let poking = program("a", "10 REM xx\n20 POKE PEEK 23635+256*PEEK 23636+5,65: STOP\n30 LOAD \"\"", Some(10));
    let mut emulator = open(&tap(&[poking, program("b", "10 PRINT \"part two\"", Some(10))]), Options::default());
    emulator.run_seconds(1.0);
    assert_eq!(kinship(&emulator.game), Kinship::Same);
    emulator.enter("15 REM{ENTER}", 1.0);
    assert_eq!(kinship(&emulator.game), Kinship::ChangedFile);
    emulator.enter("GO TO 30{ENTER}", 3.0);
    emulator.assert_shows("part two");
    assert_eq!(kinship(&emulator.game), Kinship::Same);
}

#[test]
fn no_program_of_the_corpus_is_taken_for_edited_when_it_is_only_played() {
    for name in
        ["ts2068/kingdom.tap", "ts2068/taswordii.tap", "ts2068/vu-calc.tap", "games/pacman.p", "disks/larken.img"]
    {
        let mut emulator = open_corpus(name);
        emulator.enter("{WAIT 2}1{ENTER}{WAIT 2}{BREAK}{WAIT 1}{ENTER}", 2.0);
        assert_eq!(kinship(&emulator.game), Kinship::Same, "{name}");
    }
}

#[test]
fn an_edited_program_starts_afresh_with_the_code_that_its_loader_brought() {
    const MAIN: &str = "10 PRINT \"old \";USR 40000\n20 PAUSE 0: GO TO 20";
    // LD BC,42; RET
    let answer = code("c", 40_000, &[1, 42, 0, 0xC9]);
    let loader = program("l", "10 PRINT \"a key\": PAUSE 0: LOAD \"\"CODE : LOAD \"\"", Some(10));
    let tape = tap(&[loader, answer, program("m", MAIN, Some(10))]);
    let on_disk = "10 POKE 40000,1: POKE 40001,42: POKE 40003,201: PAUSE 0: LOAD /\"m\"";
    let disk = disks::oliger(Some(on_disk), &[disks::program("m", MAIN)]);
    for file in [tape, disk] {
        let mut emulator = open(&file, Options::default());
        emulator.enter("{WAIT 1}y", 3.0);
        emulator.assert_shows("old 42");
        let text = format!("5 PRINT \"first\"\n{MAIN}");
        assert!(own_program::is_version_of_file(&emulator.game, &text));
        assert!(!own_program::is_version_of_file(&emulator.game, "10 PRINT \"another program\""));
        ["first", "old 42"].into_iter().for_each(|row| restarted(&emulator, Some(&text)).assert_shows(row));

        emulator.debug().enter_line("10 PRINT \"changed \";USR 40000").unwrap();
        let restored = open(&emulator.save_state().unwrap(), Options::default());
        let mut again = restarted(&restarted(&restored, None), None);
        again.assert_shows("changed 42");
        again.save_replay().unwrap();
        assert!(listing_link(&emulator).is_err(), "the lines alone would lack their code");

        let link = String::from_utf8(edited_start(&emulator, None, Made::Link).unwrap()).unwrap();
        let mut received = open(&file, Options { moment: Some(link), ..Options::default() });
        received.run_seconds(1.0);
        received.assert_shows("changed 42");
        assert_eq!(kinship(&received.game), Kinship::ChangedFile);
    }
}

#[test]
fn real_programs_start_afresh_with_a_line_added_and_their_links_are_short() {
    for name in ["pages/pitcher.tap", "pages/pelmanism.tap", "ts2068/kingdom.tap", "games/aeroporto.p"] {
        let mut emulator = open_corpus(name);
        emulator.run_seconds(2.0);
        emulator.debug().enter_line("9998 REM MINE").unwrap();
        let fresh = restarted(&emulator, None);
        assert!(own_program::text_for_editing(&fresh.game).contains("9998 REM MINE"), "{name}");
        assert!(fresh.activity().report.is_none(), "{name}: {}", fresh.text());
        let link = edited_start(&emulator, None, Made::Link).unwrap();
        assert!(link.len() < 2000, "{name}: {}", link.len());
    }
}

#[test]
fn a_typed_program_is_shared_as_its_listing_unless_that_would_not_run() {
    for model in Model::ALL {
        let mut emulator = prompt(model);
        assert_eq!(kinship(&emulator.game), Kinship::Same);
        emulator.enter("10 let a=6{ENTER}20 let b=7{ENTER}30 print a*b{ENTER}", 1.0);
        assert_eq!(kinship(&emulator.game), Kinship::Other);
        let mut received = open(listing_link(&emulator).unwrap().as_bytes(), on(model));
        received.run_seconds(1.0);
        received.assert_shows("42");

        emulator.enter("10{ENTER}let a=6{ENTER}", 1.0);
        assert!(listing_link(&emulator).is_err(), "{model:?}: the variable is in no line");
    }
}

#[test]
fn the_editor_gets_the_whole_text_that_was_opened() {
    let text = read_shared("suites/ocr/pelmanism.ocr.txt");
    let emulator = open(&text, Options::default());
    assert!(emulator.plan().warnings.iter().any(|warning| warning.contains("left out")));
    assert!(own_program::text_for_editing(&emulator.game).as_bytes().ends_with(&text));

    let for_both = "10 PRINT 1";
    assert_eq!(own_program::text_for_editing(&basic(Model::Ts1000, for_both).game), "# machine: ts1000\n10 PRINT 1");
}

/// Each moment that the page is given for BASIC that has gone, opened and left to run.
fn rescued(page: &mut Page, keys: &str) -> Vec<Emulator> {
    let mut moments = Vec::new();
    page.player.command().type_keys(keys).unwrap();
    for _ in 0..8 {
        // A page that is warping hears the news only now and then.
        page.player.command().run_seconds(2.0);
        page.update();
        for event in std::mem::take(&mut page.events) {
            let PlayEvent::EditLost { moment } = event else { continue };
            let (opened, session) = (&page.player.emulator().game.origin.opened, page.player.moment(moment).unwrap());
            let state = SavedState::to_file_with(opened, session, &opened.contents.source).unwrap();
            moments.push(open(&state, Options::default()));
        }
    }
    moments.iter_mut().for_each(|emulator| emulator.run_seconds(5.0));
    moments
}

fn rescued_listings(page: &mut Page, keys: &str) -> Vec<String> {
    let lines = |text: String| text.lines().filter(|row| !row.starts_with('#')).collect::<Vec<_>>().join("\n");
    rescued(page, keys).iter().map(|it| lines(own_program::text_for_editing(&it.game).to_uppercase())).collect()
}

#[test]
fn typed_lines_are_rescued_whole_however_soon_new_follows_them() {
    for model in Model::ALL {
        let mut page = Page::of(prompt(model));
        page.watch(0.1);
        for pause in ["", "{WAIT 0.02}", "{WAIT 0.1}", "{WAIT 1}"] {
            let keys = "10 rem a{ENTER}20 rem b{ENTER}~new{ENTER}30 rem c{ENTER}print 1{ENTER}~new{ENTER}";
            let listings = rescued_listings(&mut page, &keys.replace('~', pause));
            assert_eq!(listings, ["10 REM A\n20 REM B", "30 REM C"], "{model:?} {pause}");
        }
        rescued(&mut page, "10 rem seen{ENTER}");
        page.player.command().type_keys("new{ENTER}").unwrap();
        page.player.command().run_seconds(3.0);
        page.update();
        page.events.clear();
        let picture = page.player.moment(0).unwrap().machine().screen_text().concat().to_uppercase();
        assert!(picture.contains("REM SEEN"), "{model:?}: the moment is from before the line was listed");

        assert_eq!(rescued_listings(&mut page, "10 new{ENTER}run{ENTER}"), ["10 NEW"], "{model:?}");
        let reset = if model.board().cpu_draws_picture { "rand usr 0" } else { "randomize usr 0" };
        assert_eq!(
            rescued_listings(&mut page, &format!("10 rem d{{ENTER}}{reset}{{ENTER}}")),
            ["10 REM D"],
            "{model:?}"
        );
    }
}

#[test]
fn a_rescued_program_has_the_answers_that_were_typed_into_it() {
    for model in Model::ALL {
        let mut page = Page::of(prompt(model));
        page.watch(0.1);
        let mut moments = rescued(&mut page, "10 input a{ENTER}run{ENTER}4321{ENTER}");
        moments.extend(rescued(&mut page, "new{ENTER}"));
        let [emulator] = &mut moments[..] else { panic!("{model:?}: {} moments", moments.len()) };
        emulator.enter("print a+1{ENTER}", 3.0);
        emulator.assert_shows("4322");
    }
}

#[test]
fn a_change_from_outside_the_prompt_is_rescued_from_a_load_and_an_unchanged_program_is_not() {
    let parts = [program("a", "10 PAUSE 0: LOAD \"\"", Some(10)), program("b", "10 PRINT \"part two\"", Some(10))];
    let mut page = Page::of(open(&tap(&parts), Options::default()));
    page.watch(0.5);
    page.player.command().debug().enter_line("5 REM mine").unwrap();
    page.player.command().debug().go(None);
    let listings = rescued_listings(&mut page, "{WAIT 0.1}x");
    page.player.emulator().assert_shows("part two");
    assert_eq!(listings, ["5 REM MINE\n10 PAUSE 0: LOAD \"\""]);
    assert_eq!(rescued_listings(&mut page, "new{ENTER}"), [""; 0]);
    for model in Model::ALL {
        let mut page = Page::of(basic(model, "10 REM THEIRS"));
        assert_eq!(rescued_listings(&mut page, "{WAIT 1}new{ENTER}"), [""; 0], "{model:?}");
    }
}
