//! `tsplay catalogue`.

use super::desk::{Desk, club, hello, tap};
use super::server::{Answer, Server};
use serde_json::{Value, json};

const MAZE: &str = "10 PRINT \"Stop the tape\": PAUSE 0: CLS\n20 FOR i=1 TO 6: CIRCLE INK i;128,88,9*i: NEXT i\n\
    30 BEEP .2,0: IF STICK (1,1) THEN LPRINT 1\n40 PAUSE 0: GO TO 30";

fn programs(desk: &Desk, fields: &str) -> Value {
    let all: Vec<Value> = serde_json::from_str(&desk.text("out/programs.json")).unwrap();
    all.iter().map(|program| fields.split(' ').map(|field| program[field].clone()).collect::<Value>()).collect()
}

fn page(fields: &str, listing: &str) -> String {
    format!("---\n{fields}\n---\n\nAbout it.\n\n## Source Code\n\n```\n{listing}\n```\n")
}

fn problems(desk: &Desk) -> Value {
    desk.rows("out", "place kind")
}

#[test]
fn copies_become_one_entry_with_its_best_picture_and_what_fails_comes_last() {
    let desk = Desk::new();
    desk.put("in/Maze (1984)(Maker, Some)(TS2068)(US)(Program).tap", tap(&[("maze", MAZE)]));
    desk.put("in/Club Library 1.tap", [club(), tap(&[("labyrinth", MAZE)])].concat());
    desk.put("in/junk.tap", [7; 99]);
    desk.run("catalogue in --out out --site https://example.org/play");
    assert_eq!(
        programs(&desk, "title status author year seen"),
        json!([
            ["Maze", "waiting", "Some Maker", "1984", ["sound", "joystick", "printer"]],
            ["first", "finished", null, null, []],
            ["second", "error", null, null, []]
        ])
    );
    let maze = &programs(&desk, "copies poster share")[0];
    assert_eq!(maze[0][1]["link"], "https://example.org/play/?url=Club%20Library%201.tap&program=3");
    let poster = maze[1].as_str().unwrap();
    // The circles have six inks, and "Stop the tape" has one.
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(desk.path("out").join(poster)).unwrap()));
    assert_eq!(reader.read_header_info().unwrap().size(), (640, 480));
    assert!(reader.read_info().unwrap().info().palette.as_ref().unwrap().len() >= 3 * 6);
    let shared = desk.text(&format!("out/{}", maze[2].as_str().unwrap()));
    assert!(shared.contains(&format!("og:image\" content=\"https://example.org/play/out/{poster}\"")), "{shared}");
    assert_eq!(problems(&desk), json!([["in/junk.tap", "file"], ["in/Club Library 1.tap, program 2", "finding"]]));
}

#[test]
fn pages_describe_programs_and_the_report_says_what_to_mend() {
    let desk = Desk::new();
    desk.put("in/hello.tap", hello());
    let fields = "title: \"Hi &amp; <b>\"\nurl: http://localhost/p/hi/\nexcerpt: It greets.\nprogrammers:\n  - name: A Writer\n\
        genre:\n  - name: Demo\ndownload_url: https://archive.org/download/x/hello.tap\ntsrun_member: gone.tap";
    desk.put("pages/a.md", format!("\u{FEFF}{}", page(fields, "10 PRINT \"hullo\"").replace('\n', "\r\n")));
    desk.put("pages/b.md", page("title: Typed in\nmodel:\n  - slug: ts-1000", "10 PRINT \"TYPED\""));
    desk.put("pages/c.md", page("title: Lost\ndownload_url: https://example.org/no.zip", "10 PRINT \"a\n20 STOP"));
    desk.put("pages/d.md", "---\ntitle: [\n---\n");
    desk.run("catalogue in --out out --pages pages");
    let mut found = programs(&desk, "title machine description author genres page link share");
    found.as_array_mut().unwrap().sort_by_key(|program| program[0].to_string());
    let described =
        json!(["Hi & <b>", "ts2068", "It greets.", "A Writer", ["Demo"], "https://timexsinclair.com/p/hi/"]);
    assert_eq!(found[0].as_array().unwrap()[..6], described.as_array().unwrap()[..]);
    assert!(!desk.text(&format!("out/{}", found[0][7].as_str().unwrap())).contains("<b>"));
    assert_eq!((&found[1][1], &found[2]), (&json!("ts1000"), &Value::Null));
    assert!(desk.run(&format!("run {}", found[1][6].as_str().unwrap())).starts_with("TYPED"));
    assert_eq!(
        problems(&desk),
        json!([["c.md", "listing"], ["d.md", "page"], ["a.md", "member"], ["a.md", "differs"], ["c.md", "download"]])
    );
    assert!(desk.text("out/report.txt").contains("differs from its tape in line 10."));
}

#[test]
fn overrides_change_or_hide_an_entry_and_only_what_they_change_is_run_again() {
    let desk = Desk::new();
    desk.put("in/club.tap", club());
    desk.put("in/hello.tap", hello());
    assert!(desk.run("catalogue in --out out").contains("2 checked, 0 unchanged"));
    let before = desk.text("out/catalogue.json");
    assert!(desk.run("catalogue in --out out").contains("0 checked, 2 unchanged"));
    assert_eq!(desk.text("out/catalogue.json"), before);

    desk.put("bad.yml", "- file: club.tap\n  hidd: true");
    assert!(desk.fail("catalogue in --out out --overrides bad.yml").1.contains("hidd"));
    assert_eq!(desk.text("out/catalogue.json"), before);

    desk.run("run in/hello.tap --png own.png");
    let overrides = "- {file: club.tap, program: second, hide: true}\n- {file: club.tap, program: '1', poster: own.png}\n\
        - {file: hello.tap, title: Greeting, machine: spectrum, keys: 'left:5'}\n- {file: gone.tap, hide: true}";
    desk.put("o.yml", overrides);
    assert!(desk.run("catalogue in --out out --overrides o.yml").contains("1 checked, 1 unchanged"));
    let found = programs(&desk, "title link poster");
    assert_eq!(found[0][0], "Greeting");
    assert_eq!(found[0][1], "http://127.0.0.1:8068/?url=hello.tap&machine=spectrum&keys=left%3A5");
    let read = |name: &str| std::fs::read(desk.path(name)).unwrap();
    assert!(read(&format!("out/{}", found[1][2].as_str().unwrap())) == read("own.png") && found[2].is_null());
    assert_eq!(problems(&desk), json!([["gone.tap", "override"]]));
    assert_eq!(std::fs::read_dir(desk.path("out/p")).unwrap().count(), 3, "two pages and their script");
}

#[test]
fn an_item_is_listed_and_a_file_whose_checksum_is_the_same_is_not_fetched_again() {
    let desk = Desk::new();
    let server = Server::start(|request| match &request.path[..] {
        "/metadata/item/files" => Answer::ok(
            json!({"result": [{"name": "hello.tap", "source": "original", "md5": "1"},
                {"name": "scan.pdf", "source": "original"}, {"name": "copy.tap", "source": "derivative"}]})
            .to_string(),
        ),
        "/download/item/hello.tap" if request.number <= 1 => Answer::ok(hello()),
        _ => Answer::status(404),
    });
    let command = format!("catalogue {}/details/item --out out", server.address);
    assert!(desk.run(&command).contains("1 program from 1 file (1 checked"));
    assert!(desk.run(&command).contains("1 program from 1 file (0 checked"));
}

#[test]
fn a_run_that_is_killed_leaves_the_old_catalogue_whole() {
    let desk = Desk::new();
    desk.put("in/hello.tap", hello());
    desk.run("catalogue in --out out");
    (0..6).for_each(|n| {
        desk.put(&format!("in/{n}.tap"), tap(&[("n", &format!("10 PRINT {n};: POKE 23692,9: GO TO 10"))]))
    });
    let results = || std::fs::read_dir(desk.path("out/.cache/results")).unwrap().count();
    let (before, mut child) = (results(), desk.command("catalogue in --out out --jobs 1").spawn().unwrap());
    while results() < before + 3 {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let manifest: Value = serde_json::from_str(&desk.text("out/catalogue.json")).unwrap();
    assert!(desk.text(&format!("out/{}/cards-0.json", manifest["data"].as_str().unwrap())).contains("hello"));
    let again = desk.run("catalogue in --out out");
    assert!(again.starts_with("7 programs") && !again.contains("6 checked"), "{again}");
}
