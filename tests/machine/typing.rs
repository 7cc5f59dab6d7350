//! Every character arrives, in order, however a program reads its keys and however slowly.

use tsplay::{Keys, Model, Options};
use tsplay_engine::assist::HostKey;
use tsplay_engine::player::Pasted;
use tsplay_tools::Emulator;

use super::page::Page;
use super::support::basic;
use crate::driver::{AtTheKeyboard, open, open_corpus, prompt};

const TEXT: &str = "Hello, all: a bookkeeper's 1100 (++3)";
const TS1000_TEXT: &str = "HELLO,ALL:BOOKKEEPER.1100(+3)";

/// A listing that pokes machine code in, and calls it with the screen open.
fn calling(code: &[u8]) -> String {
    let bytes: Vec<_> = code.iter().map(u8::to_string).collect();
    let (last, data) = (code.len() - 1, bytes.join(","));
    format!("10 FOR n=0 TO {last}: READ b: POKE 40000+n,b: NEXT n: PRINT ;: RANDOMIZE USR 40000\n20 DATA {data}")
}

/// Programs that print each key, and then are deaf for a while.
fn readers() -> Vec<(Model, String)> {
    let ts2068 = [
        "10 POKE 23560,0\n20 IF NOT PEEK 23560 THEN GO TO 20\n30 PRINT CHR$ PEEK 23560;: BEEP .3,0: GO TO 10",
        "10 POKE 23560,0\n20 LET k=PEEK 23560: IF k THEN PRINT CHR$ k;: PAUSE 40: POKE 23560,0\n30 GO TO 20",
        "10 POKE 23560,0: FOR n=1 TO 9: NEXT n: LET k=PEEK 23560: IF NOT k THEN GO TO 10\n20 PRINT CHR$ k;: GO TO 10",
        "10 LET k$=INKEY$: IF k$=\"\" THEN GO TO 10\n20 PRINT k$;: FOR n=1 TO 1000: NEXT n: GO TO 10",
        "10 IF INKEY$<>\"\" THEN GO TO 10\n20 IF INKEY$=\"\" THEN GO TO 20\n30 PRINT INKEY$;: BEEP .2,0: GO TO 10",
        "10 PAUSE 0: PRINT CHR$ PEEK 23560;: FOR n=1 TO 60: NEXT n: GO TO 10",
        "10 PAUSE 0: PRINT INKEY$;: BEEP .3,1: GO TO 10",
        "10 IF PEEK 23556<>255 THEN GO TO 10\n20 IF PEEK 23556=255 THEN GO TO 20\n30 PRINT CHR$ PEEK 23560;: BEEP .2,1: GO TO 10",
    ];
    let machine_code: [&[u8]; 2] = [
        // Waits by the ROM's scan for all keys to be up and then for one, decodes it, prints it, and halts 20 times.
        &[
            0xCD, 0xB0, 0x02, 0x1C, 0x20, 0xFA, 0xCD, 0xB0, 0x02, 0x20, 0xFB, 0xCD, 0x5C, 0x03, 0x30, 0xF6, 0x5F, 0x16,
            0x08, 0x0E, 0x00, 0xCD, 0x71, 0x03, 0xD7, 0x06, 20, 0x76, 0x10, 0xFD, 0x18, 0xE0,
        ],
        // Waits for a new LAST_K, prints it, and then halts 90 times with a test for BREAK after each.
        &[
            0xFD, 0xCB, 0x01, 0xAE, 0xFD, 0xCB, 0x01, 0x6E, 0x28, 0xFA, 0x3A, 0x08, 0x5C, 0xD7, 0x06, 90, 0x76, 0x3E,
            0x7F, 0xDB, 0xFE, 0x1F, 0x38, 0x06, 0x3E, 0xFE, 0xDB, 0xFE, 0x1F, 0xD0, 0x10, 0xF0, 0x18, 0xDE,
        ],
    ];
    let ts1000 = [
        "10 LET K$=INKEY$\n20 IF K$=\"\" THEN GOTO 10\n30 PRINT K$;\n40 FOR N=1 TO 30\n50 NEXT N\n60 GOTO 10",
        "10 IF INKEY$<>\"\" THEN GOTO 10\n20 IF INKEY$=\"\" THEN GOTO 20\n30 PRINT INKEY$;\n40 GOTO 10",
        "10 PAUSE 40000\n20 PRINT INKEY$;\n30 GOTO 10",
    ];
    let ts2068 = ts2068.map(String::from).into_iter().chain(machine_code.map(calling));
    ts2068.map(|it| (Model::Ts2068, it)).chain(ts1000.map(|it| (Model::Ts1000, it.into()))).collect()
}

/// 120 words a minute, by fingers that are often still on one key as they strike the next.
fn type_by_hand(page: &mut Page, text: &str) {
    let (mut random, mut events) = (fastrand::Rng::with_seed(7), Vec::new());
    let signs: Vec<char> = text.chars().collect();
    for (index, &sign) in signs.iter().enumerate() {
        let at = 2 + 6 * index + random.usize(..2);
        let is_again = signs[index + 1..].iter().take(2).any(|next| next.eq_ignore_ascii_case(&sign));
        let shift = sign.is_ascii_uppercase() && !page.player.emulator().machine().config().model.is_ts1000();
        let key = if sign == '\n' { "Enter".into() } else { sign.to_string() };
        events.extend([
            (at, key.clone(), shift, true),
            (at + random.usize(2..if is_again { 5 } else { 11 }), key, shift, false),
        ]);
        events.extend(
            [(at - 1, true), (at + 2, false)]
                .map(|(at, down)| (at, "Shift".into(), true, down))
                .into_iter()
                .filter(|_| shift),
        );
    }
    events.sort_by_key(|event| event.0);
    let mut now = 0;
    for (at, key, shift, down) in events {
        page.watch((at - std::mem::replace(&mut now, at)) as f64 / 60.0);
        let key = HostKey { code: &key.to_uppercase(), key: &key, shift, ..HostKey::default() };
        if !page.player.host_key(key, down) && down {
            page.player.command().paste(&String::from_iter(key.text()));
        }
    }
}

fn written(emulator: &mut Emulator) -> String {
    emulator.run_seconds(1.0);
    emulator.screen_text().iter().map(|row| format!("{row:32}")).collect::<String>().trim_end().into()
}

fn started(model: Model, listing: &str) -> Emulator {
    let mut emulator = basic(model, listing);
    emulator.run_seconds(2.0);
    emulator
}

#[test]
fn pasted_text_reaches_every_kind_of_reader() {
    for (model, listing) in readers() {
        let (mut emulator, text) = (started(model, &listing), if model.is_ts1000() { TS1000_TEXT } else { TEXT });
        assert_eq!(emulator.paste(text), [""; 0]);
        assert_eq!(written(&mut emulator), text, "{listing}");
    }
}

#[test]
fn so_does_text_typed_at_120_words_a_minute() {
    for (model, listing) in readers() {
        let (mut page, text) = (Page::of(started(model, &listing)), if model.is_ts1000() { TS1000_TEXT } else { TEXT });
        type_by_hand(&mut page, text);
        assert_eq!(written(page.player.command()), text, "{listing}");
    }
}

#[test]
fn answers_typed_far_ahead_each_reach_their_input() {
    let listing = "10 INPUT a$: PRINT a$;\"/\";: FOR n=1 TO 1200: NEXT n: GO TO 10";
    let mut page = Page::of(started(Model::Ts2068, listing));
    type_by_hand(&mut page, "Ada\n12 Main Street, in the Old Town\nthe third one\n");
    assert_eq!(written(page.player.command()), "Ada/12 Main Street, in the Old Town/the third one/");
}

#[test]
fn a_state_that_is_saved_in_mid_text_types_the_rest() {
    let mut page = Page::of(started(Model::Ts2068, &readers()[0].1));
    type_by_hand(&mut page, "abcdefghij");
    let state = page.player.command().save_state().unwrap();
    assert_eq!(written(&mut open(&state, Options::default())), "abcdefghij");
}

#[test]
fn tasword_takes_a_letter_by_hand_and_by_paste() {
    const TEXT_FILE: u16 = 33280;
    let text = "The quick brown fox jumps over, all 1100 [lazy] {dogs} ~ OK?";
    let ways: [fn(&mut Page, &str); 2] = [type_by_hand, |page, text| drop(page.player.command().paste(text))];
    for way in ways {
        let mut page = Page::of(open_corpus("ts2068/taswordii.tap"));
        page.watch(8.0);
        way(&mut page, &format!("{text}\n{text}"));
        page.player.command().enter("{SYM+A}", 1.0);
        let machine = page.player.emulator().machine();
        let file: String = (0..128).map(|offset| char::from(machine.peek(TEXT_FILE + offset))).collect();
        assert_eq!(file, format!("{text:64}{text:64}"));
    }
}

#[test]
fn vu_calc_keeps_what_is_typed_while_it_prints() {
    for frames in 0..16 {
        let mut page = Page::of(open_corpus("ts2068/vu-calc.tap"));
        page.watch(2.0);
        type_by_hand(&mut page, "#p\n");
        page.watch(f64::from(frames) / 60.0);
        type_by_hand(&mut page, "#s\nbudget\n");
        assert!(written(page.player.command()).contains("press any key"), "{frames}");
    }
}

#[test]
fn text_waits_for_a_prompt_that_is_long_in_coming_and_impatience_does_not() {
    for next in ["30 PAUSE 0: PRINT INKEY$;: GO TO 30", "30 INPUT a$: PRINT a$: GO TO 30"] {
        for (text, wanted) in [("xword\n", "word"), ("xx\nx ", "")] {
            let mut page = Page::of(started(Model::Ts2068, &format!("10 PAUSE 0\n20 BEEP 5,0\n{next}")));
            type_by_hand(&mut page, text);
            assert_eq!(written(page.player.command()).get(..4).unwrap_or("").trim(), wanted, "{next}");
        }
    }
}

#[test]
fn a_key_that_is_struck_just_before_a_pause_is_not_forgotten() {
    for padding in 0..30 {
        let listing =
            format!("10 LET n=0\n20 CLS : PRINT n;\"{}\"\n30 PAUSE 0: LET n=n+1: GO TO 20", "x".repeat(padding));
        let mut page = Page::of(started(Model::Ts2068, &listing));
        for (count, key) in ["a", "b", "c"].into_iter().enumerate() {
            let is_shown = |page: &Page| page.player.emulator().screen_text()[0].starts_with(&count.to_string());
            assert!((0..60).any(|_| is_shown(&page) || (page.watch(1.0 / 60.0), false).1), "{padding}");
            for down in [true, false] {
                page.player.host_key(HostKey { code: key, key, ..HostKey::default() }, down);
            }
        }
        assert!(written(page.player.command()).starts_with('3'), "{padding}");
    }
}

fn hold(page: &mut Page, key: &str, down: bool) -> Keys {
    page.player.host_key(HostKey { code: key, key, ..HostKey::default() }, down);
    page.player.emulator().machine().keys()
}

#[test]
fn a_game_after_its_menu_gets_held_keys_at_once_and_none_from_its_tune() {
    let still = "40 IF IN 64510=30 THEN PRINT \"q\";\n50 IF IN 57342=30 THEN PRINT \"p\";\n60 GO TO 40";
    let moving = "40 PLOT RND*255,RND*99: IF INKEY$=\"q\" THEN PRINT \"q\";\n60 GO TO 40";
    for game in [still, moving] {
        let listing = format!("10 IF INKEY$=\"\" THEN GO TO 10\n20 BEEP 2,0\n{game}");
        let mut page = Page::of(started(Model::Ts2068, &listing));
        type_by_hand(&mut page, "xqqq");
        page.watch(3.0);
        assert_eq!(page.player.emulator().screen_text()[0], "", "{game}");
        assert_eq!(hold(&mut page, "q", true).names(), ["Q"], "{game}");
        assert_eq!(hold(&mut page, "p", true).names(), ["Q", "P"], "{game}");
    }
}

#[test]
fn a_key_that_is_held_at_a_reader_stays_down_and_repeats() {
    let listing = "10 POKE 23560,0\n20 IF NOT PEEK 23560 THEN GO TO 20\n30 PRINT CHR$ PEEK 23560;: GO TO 10";
    let mut page = Page::of(started(Model::Ts2068, listing));
    hold(&mut page, "x", true);
    for _ in 0..60 {
        page.watch(2.0 / 60.0);
        assert_eq!(page.player.emulator().machine().keys().names(), ["X"]);
    }
    hold(&mut page, "x", false);
    // The ROM repeats after 35 frames, and then after every 5.
    assert_eq!(written(page.player.command()), "x".repeat(1 + 1 + (118 - 35) / 5));
}

#[test]
fn caps_lock_gives_capitals_in_text_but_not_in_a_game() {
    let game = "10 PLOT RND*255,RND*99: IF INKEY$=\"q\" THEN PRINT \"q\": STOP\n20 GO TO 10";
    for (listing, wanted) in [(&*readers()[0].1, "Q"), (&readers()[3].1, "Q"), (game, "q")] {
        let mut page = Page::of(started(Model::Ts2068, listing));
        [true, false].into_iter().for_each(|down| _ = hold(&mut page, "Q", down));
        assert!(written(page.player.command()).starts_with(wanted), "{listing}");
    }
}

#[test]
fn a_key_still_ends_a_pause_that_leads_elsewhere() {
    let mut page = Page::of(started(Model::Ts2068, "10 PAUSE 0\n20 PAUSE 500\n30 PRINT \"on\": PAUSE 0"));
    for _ in 0..2 {
        type_by_hand(&mut page, "x");
        page.watch(0.5);
    }
    page.player.emulator().assert_shows("on");
}

#[test]
fn what_the_machine_lacks_is_mapped_or_named() {
    let cases = [
        (Model::Ts2068, 0, "“Café’s” — e\u{301} Straße… []\\ Да", "\"Cafe's\" - e Strasse... []\\", Some(": Д а")),
        (Model::Ts2068, 4, "[a]{b}~ž▚", "(a)(b)-z", Some(": ▚")),
        (Model::Ts1000, 11, "[2^3]é!", "(2**3)E", Some(": !")),
    ];
    for (model, reader, text, wanted, named) in cases {
        let mut emulator = started(model, &readers()[reader].1);
        let warnings = emulator.paste(text);
        assert_eq!(written(&mut emulator), wanted);
        assert_eq!(warnings.iter().map(|it| &it[it.find(':').unwrap()..]).next(), named);
    }
    let mut emulator = basic(Model::Ts1000, "10 INPUT A\n20 PRINT A");
    emulator.enter("2^3{ENTER}", 2.0);
    assert_eq!(emulator.screen_text()[0], "8");
    assert!(emulator.paste(&"x".repeat(50_001))[0].contains("50,000") && !emulator.game.session.is_typing());
}

#[test]
fn a_line_that_is_pasted_at_the_prompt_may_use_the_notation_of_listings() {
    let cases: [(_, _, &[u8]); 2] = [
        (Model::Ts2068, "125 PRINT \"\\::\\a\\\\%\"\n", &[0xF5, b'"', 0x8F, 0x90, b'\\', b'%', b'"', 0x0D]),
        (Model::Ts1000, "125 PRINT \"\\::%A\"\n", &[0xF5, 0x0B, 0x80, 0xA6, 0x0B, 0x76]),
    ];
    for (model, line, bytes) in cases {
        let mut emulator = prompt(model);
        assert_eq!(emulator.paste(line), [""; 0]);
        emulator.run_seconds(1.0);
        assert_eq!(&emulator.machine().basic().program[4..], bytes);
    }
}

#[test]
fn delete_home_and_end_work_in_the_editor() {
    for model in [Model::Ts2068, Model::Ts1000] {
        let mut emulator = basic(model, "10 INPUT A$\n20 PRINT A$");
        emulator.paste("XBC⇱⌦A⇲⌦D\n");
        assert!(written(&mut emulator).starts_with("ABCD "), "{model:?}");
    }
}

#[test]
fn a_letter_with_numbered_rows_is_typed_and_a_page_with_a_listing_is_opened() {
    let page = Page::of(started(Model::Ts2068, &readers()[0].1));
    let kind =
        |text: &str| page.player.classify_paste(text, |text| Ok(tsplay_basic::compile(text, None).is_ok())).unwrap();
    let body = "Thank you for the tape, which came this morning and loads well.\n".repeat(6);
    let rows =
        ["12 Main Street\n5 March 1985\n", "10 New Road\n20 Print Works\n", "1 return the tape\n2 save the receipt\n"];
    for rows in rows {
        for letter in [format!("{rows}\nDear Sir,\n{body}"), format!("Dear Sir,\n{body}{rows}Yours")] {
            assert_eq!(kind(&letter), Pasted::Keys, "{letter}");
        }
    }
    assert_eq!(kind(rows[0]), Pasted::Keys);
    assert_eq!(
        kind(&format!("{body}\n{}", (1..9).map(|line| format!("{line} PRINT {line}\n")).collect::<String>())),
        Pasted::Program
    );
}

#[test]
fn keys_do_not_wait_for_ever_at_an_editor_that_has_hung() {
    // With D_FILE in the ROM, the editor never finishes its listing.
    let mut emulator = basic(Model::Ts1000, "10 POKE 16397,0");
    emulator.type_keys("{WAIT 1}A").unwrap();
    emulator.run_until(emulator.machine().now() + 70 * emulator.game.second());
    assert!(!emulator.game.session.is_typing());
}
