//! `tsplay check` and `catalogue`, when they play each program.

use super::desk::{Desk, tap};
use crate::common;
use serde_json::{Value, json};
use std::fs;

const PLAY: &str = "--effort 0.1 --seconds 1";
const MENU: &str = "10 LET total=1: PRINT \"1 Add  2 Show  3 Clear\": INPUT \"Which (1-3)? \";n\n\
    20 IF n=1 THEN LET total=total+1\n30 IF n=2 THEN PRINT total\n40 IF n=3 THEN PRINT tota1\n50 GO TO 10";
const SENSELESS: &str = "10 DIM a(3): INPUT \"Which (1-3)? \";n: PRINT a(n): GO TO 10";
/// The array fits only in the memory that a Spectrum has free.
const SPECTRUM: &str = "10 INPUT \"Go on (y/n)? \";a$: IF a$=\"y\" THEN DIM a(8000): PRINT \"ok\"\n20 GO TO 10";
/// A TS1000 that takes its characters from the ROM's instructions.
const NOISE: &str = "# machine: ts1000\n1 REM \\{62}\\{8}\\{237}\\{71}\\{201}\n10 RAND USR 16514\n20 GOTO 20";

fn collection() -> Desk {
    let desk = Desk::new();
    desk.put("in/a-sound.tap", tap(&[("sound", SENSELESS)]));
    desk.put("in/b-menu.tap", tap(&[("menu", MENU)]));
    desk.put("in/c-noise.bas", NOISE);
    desk
}

#[test]
fn the_verdict_comes_from_play_and_what_is_broken_comes_first() {
    let desk = collection();
    desk.put("in/d-unmade.bas", "10 PRINT \"a\n20 PRNT \"b\"");
    desk.run(&format!("check in --out out {PLAY}"));
    let rows = desk.rows("out", "status report first_screen faults findings noise reached");
    assert_eq!(desk.rows("out", "status"), json!([["waiting"], ["error"], ["crashed"], ["unreadable"]]));
    assert_eq!(rows[0][3][0]["cause"], "answer");
    let (menu, fault) = (&rows[1], &rows[1][3][0]);
    assert_eq!([&menu[1]["code"], &menu[1]["line"], &menu[2]["status"]], [&json!("2"), &json!(40), &json!("waiting")]);
    assert_eq!(menu[4][0]["fix"], "40 IF n=3 THEN PRINT total");
    assert!(menu[6].as_u64() > Some(5) && rows[2][5] == true && rows[3][4].as_array().unwrap().len() == 2);
    let replay = fault["replay"].as_str().unwrap();
    assert!(desk.run(&format!("run out/{replay} --seconds 0")).contains("2 Variable not found, 40:2"));

    let gallery = desk.text("out/index.html");
    let place = |text: &str| gallery.find(text).unwrap_or_else(|| panic!("no {text}"));
    assert!(["b-menu", "PRINT total", "c-noise", "d-unmade", "a-sound"].map(place).is_sorted());
    assert!(place("?url=b-menu.tap#replay=") < place(replay));
    assert!(
        desk.text("out/report.csv")
            .lines()
            .nth(2)
            .is_some_and(|row| row.contains(replay) && row.contains("PRINT total"))
    );
}

#[test]
fn shards_jobs_and_copies_change_no_result_and_a_lost_replay_is_made_again() {
    let desk = collection();
    desk.put("in/d-menu.tap", tap(&[("menu", MENU)]));
    desk.run(&format!("check in --out one --jobs 1 {PLAY}"));
    (1..=2).for_each(|part| _ = desk.run(&format!("check in --out part{part} --shard {part}/2 --jobs 4 {PLAY}")));
    desk.run("check --merge part1 part2 --out merged");
    assert_eq!(desk.text("merged/report.json"), desk.text("one/report.json"));
    let replay = desk.rows("one", "faults")[1][0][0]["replay"].as_str().unwrap().to_owned();
    assert_eq!(desk.rows("one", "faults")[3][0][0]["replay"], replay);
    fs::remove_file(desk.path("one").join(&replay)).unwrap();
    assert!(desk.run(&format!("check in --out one --against merged {PLAY}")).starts_with("Nothing has changed."));
    assert_eq!(fs::read(desk.path("one").join(&replay)).unwrap(), fs::read(desk.path("merged").join(&replay)).unwrap());
    assert!(desk.run("check in --out one --against one --effort 0").contains("now waiting"));
}

#[test]
fn a_fault_of_our_machine_is_put_right_unless_the_machine_was_named() {
    let desk = Desk::new();
    desk.put("a.tap", tap(&[("a", SPECTRUM)]));
    desk.run("check a.tap --out first --effort 0");
    desk.run(&format!("check a.tap --out free {PLAY}"));
    desk.run(&format!("check a.tap --out named --machine ts2068 {PLAY}"));
    assert_eq!(desk.rows("first", "machine status"), json!([["ts2068", "waiting"]]));
    assert_eq!(desk.rows("free", "machine status"), json!([["spectrum", "waiting"]]));
    assert!(desk.rows("free", "link")[0][0].as_str().unwrap().ends_with("&machine=spectrum"));
    let named = &desk.rows("named", "machine status faults")[0];
    assert!(named[0] == "ts2068" && named[1] != "waiting" && named[2][0]["cause"] == "machine", "{named}");
}

#[test]
fn a_program_that_fails_at_its_first_answer_is_told_from_one_that_works() {
    let desk = Desk::new();
    let (tape, mut disk) =
        (common::read_shared("corpus/ts2068/easter.tap"), common::read_shared("corpus/disks/larken.img"));
    // The disk has the same program. Its line 400 now wants a variable that has no value.
    let line = disk.windows(8).position(|bytes| bytes == b"N=Y-1900").unwrap();
    disk[line + 2] = b'Z';
    desk.put("in/easter.tap", tape);
    desk.put("in/larken.img", disk);
    desk.run("check in --out out --effort 0.05 --seconds 1");
    let rows = desk.rows("out", "program status report unreached");
    let easters: Vec<_> = rows.as_array().unwrap().iter().filter(|row| row[0] == "easter.B1").collect();
    assert!(easters[0][1] != "error" && !easters[0][3].as_array().unwrap().contains(&json!(620)), "{}", easters[0]);
    assert_eq!(
        [&easters[1][1], &easters[1][2]["line"], &rows[1][1]],
        [&json!("error"), &json!(400), &json!("waiting")]
    );
}

#[test]
fn the_catalogue_keeps_what_is_broken_and_says_how_badly() {
    let desk = collection();
    desk.put("in/d-soon.tap", tap(&[("soon", "10 PRINT \"Title\": PAUSE 200: PRINT x")]));
    // These are one program, and only the copy that starts at line 1 works.
    desk.put("x.bas", "1 LET n=1\n10 INPUT \"Name? \";a$: PRINT n: GO TO 10");
    desk.run("make x.bas -o in/e-bad.tap --line 10 --name x");
    desk.run("make x.bas -o in/f-good.tap --line 1 --name x");
    desk.run(&format!("catalogue in --out out {PLAY}"));
    let read = |name: &str| serde_json::from_str::<Value>(&desk.text(&format!("out/{name}"))).unwrap();
    let (programs, cards) =
        (read("programs.json"), read(&format!("{}/cards-0.json", read("catalogue.json")["data"].as_str().unwrap())));
    let place = |title: &str| programs.as_array().unwrap().iter().position(|it| it["title"] == title).unwrap();
    let shown =
        |title| json!([programs[place(title)]["status"], cards[place(title)]["fault"], cards[place(title)]["caveat"]]);
    assert_eq!(shown("f-good"), json!(["waiting", null, null]));
    assert_eq!(shown("b-menu"), json!(["error", null, "May stop in play"]));
    assert_eq!(shown("d-soon"), json!(["error", "Stops with an error", null]));
    assert_eq!(shown("c-noise"), json!(["crashed", "Shows only noise", null]));
    assert_eq!((place("b-menu"), &programs[place("f-good")]["copies"][1]["status"]), (2, &json!("error")));
    assert!(desk.text("out/report.txt").contains("The mend: 40 IF n=3 THEN PRINT total"));
}
