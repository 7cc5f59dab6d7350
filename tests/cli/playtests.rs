//! `tsplay playtest`, on programs of our own that each have a known fault. The reports are those of the ROMs' manuals.

use serde_json::{Value, json};

use super::desk::Desk;

fn desk_with(name: &str) -> Desk {
    let desk = Desk::new();
    desk.put("a.bas", std::fs::read(format!("{}/tests/playtest/{name}.bas", env!("CARGO_MANIFEST_DIR"))).unwrap());
    desk
}

fn json_of(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("{arguments} --json"))).unwrap()
}

/// Each fault that has this cause, as its report's code and line.
fn stops(outcome: &Value, cause: &str) -> Vec<String> {
    let faults = outcome["faults"].as_array().unwrap().iter().filter(|fault| fault["cause"] == cause);
    let stop = |report: &Value| format!("{} {}", report["code"].as_str().unwrap_or("none"), report["line"]);
    faults.map(|fault| stop(&fault["report"])).collect()
}

/// The program has just this fault, and its replay comes to the same report.
fn assert_finds(name: &str, effort: f64, stop: &str) -> Value {
    let desk = desk_with(name);
    let outcome = json_of(&desk, &format!("playtest a.bas --out out --effort {effort}"));
    assert_eq!((stops(&outcome, "program"), stops(&outcome, "machine")), (vec![stop.into()], vec![]), "{name}");
    let fault = &outcome["faults"][0];
    let replayed = json_of(&desk, &format!("run out/{} --seconds 0", fault["replay"].as_str().unwrap()));
    assert_eq!(replayed["report"], fault["report"], "{name}");
    outcome
}

#[test]
fn it_finds_the_fault_behind_the_third_menu_and_the_line_that_nothing_reaches() {
    let outcome = assert_finds("menus", 0.05, "2 220");
    assert_eq!(outcome["faults"][0]["keys"], "3y3{ENTER}");
    assert_eq!(
        [&outcome["statements"], &outcome["reached"], &outcome["unreached"]],
        [&json!(27), &json!(26), &json!([300])]
    );
    assert_finds("computed-menu", 0.05, "K 600");
}

#[test]
fn it_finds_the_right_pair_of_words() {
    assert_eq!(assert_finds("password", 0.02, "2 100")["faults"][0]["keys"], "open{ENTER}sesame{ENTER}");
    assert_finds("gate", 0.05, "B 900");
    assert_finds("typed-word", 0.1, "2 70");
}

#[test]
fn it_finds_the_winning_guess() {
    assert_finds("guess", 0.02, "2 110");
    // A wrong guess gets past the line, but not past the statement after its THEN.
    assert_finds("then", 0.02, "2 40");
    assert_finds("mastermind", 0.02, "P 60");
    assert_finds("hangman", 0.05, "B 60");
}

#[test]
fn it_lasts_until_the_ninth_round() {
    assert_finds("rounds", 0.05, "3 70");
    assert_finds("full-file", 0.05, "3 50");
}

#[test]
fn it_holds_keys_and_plays_by_ports_and_continue() {
    assert_finds("edge", 0.1, "5 20");
    assert_finds("port", 0.1, "2 10");
    assert_finds("continue", 0.02, "2 20");
}

#[test]
#[ignore = "it plays for some seconds"]
fn it_solves_a_small_adventure_and_gives_the_shortest_way() {
    let keys = "GO NORT,GO NORT,TAKE KEY,GO SOUT,GO SOUT,OPEN CHES,".replace(',', "{ENTER}");
    assert_eq!(assert_finds("words", 1.0, "B 160")["faults"][0]["keys"], keys);
    assert_finds("data", 1.0, "E 20");
}

#[test]
fn a_stop_that_needs_a_senseless_answer_or_a_wild_guess_is_not_the_programs() {
    let outcome = json_of(&desk_with("answers"), "playtest a.bas --effort 0.05");
    assert_eq!(stops(&outcome, "program"), [""; 0]);
    for stop in ["3 30", "2 50", "B 70"] {
        assert!(stops(&outcome, "answer").contains(&stop.into()), "{stop} in {outcome}");
    }
    let sound = json_of(&desk_with("sound"), "playtest a.bas --effort 0.05");
    assert_eq!((stops(&sound, "program"), &sound["unreached"]), (vec![], &json!([])));
    // A square that is off the board is a guess, and a name of the length that is offered is not.
    assert_finds("forms", 0.05, "3 60");
    // No prompt gives this range, but the program's own check does.
    assert_finds("own-range", 0.05, "3 40");
}

#[test]
fn a_stop_that_another_machine_gets_past_is_ours() {
    for (name, choice) in [("wrong-rom", ["machine", "spectrum"]), ("memory", ["memory", "48"])] {
        let desk = desk_with(name);
        let outcome = json_of(&desk, "playtest a.bas --effort 0.02");
        assert_eq!(
            [&outcome["faults"][0]["cause"], &outcome["faults"][0]["choice"]],
            [&json!("machine"), &json!(choice)]
        );
        let there = json_of(&desk, &format!("playtest a.bas --effort 0.02 --{}", choice.join(" ")));
        assert_eq!([stops(&there, "machine"), stops(&there, "program")], [[""; 0]; 2], "{name}");
    }
}

#[test]
fn a_picture_that_stays_noise_is_a_fault() {
    let outcome = json_of(&desk_with("noise"), "playtest a.bas --effort 0.1");
    assert_eq!((&outcome["noise"], stops(&outcome, "program")), (&json!(true), vec!["none null".into()]));
}

#[test]
fn a_seed_gives_the_same_play_and_the_same_files() {
    let desk = desk_with("rounds");
    let [one, again, other] =
        [7, 7, 8].map(|seed| desk.run(&format!("playtest a.bas --effort 0.02 --out out --seed {seed}")));
    assert_eq!(one, again);
    assert_ne!(one, other);
}

#[test]
fn its_text_names_the_cause_the_keys_and_the_replay() {
    let desk = desk_with("menus");
    let text = desk.run("playtest a.bas --effort 0.05 --out out");
    let rows = Vec::from_iter(text.lines());
    assert_eq!(rows[..2], ["The program's fault:", "  It stops with 2 Variable not found, line 220."]);
    assert!(
        rows[2].ends_with("with the keys 3y3{ENTER}") && rows[3].starts_with("    Replay: out/line-220-"),
        "{text}"
    );
    assert_eq!(rows.last(), Some(&"Lines that were never reached: 300"));

    assert_eq!(desk.run("playtest a.bas --effort 0"), "It was not played, since the effort is 0.\n");

    desk.put("file", "");
    assert_eq!(desk.fail("playtest a.bas --out file").0, 1);
    assert_eq!(desk.fail("playtest missing.tap").0, 1);
    assert_eq!(desk.fail("playtest a.bas --seed x").0, 2);
}
