//! `tsplay info`, `convert` and `check`, on files made here and on a stand-in for archive.org on loopback.

use super::desk::{Desk, club, hello, tap};
use super::server::{Answer, Server};
use crate::common;
use crate::formats::make_zip::zip;
use serde_json::{Value, json};
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;
use tsplay_formats::{TapeFormat, write};
use tsplay_media::tape::{Block, Content, Header, Tape};

#[test]
fn info_shows_members_programs_blocks_damage_and_the_start() {
    let desk = Desk::new();
    let damaged = [club(), vec![3, 0, 0xFF, 1, 2]].concat();
    desk.put("a.zip", zip(&[("d/club.tap", &damaged), ("d/notes.txt", b"Read me\x1B[2J and a good deal more, so that one odd code does not make this binary to a reader of it.\n\n\n\n\n\n\n\n")]));
    let info: Value = serde_json::from_str(&desk.run("info a.zip --program second --json")).unwrap();
    assert_eq!(
        (&info["machine"], &info["member"], &info["program"]),
        (&json!("ts2068"), &json!("d/club.tap"), &json!(2))
    );
    assert_eq!(info["programs"], json!([{"number": 1, "name": "first"}, {"number": 2, "name": "second"}]));
    assert_eq!(
        (&info["blocks"][4]["damage"], &info["files"][1]["autostart"]),
        (&json!("has a bad checksum"), &json!(1))
    );
    let text = desk.run("info a.zip");
    for expected in ["* d/club.tap", "* 1 first", "Block 5 (Data, 1 bytes) has a bad checksum.", "\nStart\n", "Read me"]
    {
        assert!(text.contains(expected), "{text}");
    }
    assert!(!text.contains('\x1B'));
}

#[test]
fn info_needs_no_rom_to_say_what_a_tape_holds() {
    let desk = Desk::new();
    desk.put("a.tap", hello());
    let text = desk.run("info a.tap --roms .");
    assert!(text.contains("Program \"hello\"") && text.contains("--roms"), "{text}");
}

#[test]
fn convert_goes_through_every_format_and_back() {
    let desk = Desk::new();
    desk.put("a.tap", club());
    for step in
        ["a.tap b.wav", "b.wav c.TZX", "c.TZX d.pzx", "d.pzx e.csw", "e.csw f.tap", "a.tap g.tap --program second"]
    {
        desk.run(&format!("convert {step}"));
    }
    assert_eq!(fs::read(desk.path("f.tap")).unwrap(), club());
    assert_eq!(fs::read(desk.path("g.tap")).unwrap(), tap(&[("second", "40 PRINT x")]));
}

#[test]
fn a_listing_is_converted_as_it_is_made_even_from_inside_gzip() {
    let desk = Desk::new();
    let listing = "# name: game\n# autostart: 20\n10 CLS\n20 STOP\n";
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, listing.as_bytes()).unwrap();
    desk.put("a.bas.gz", packed.finish().unwrap());
    assert_eq!(desk.run("list a.bas.gz"), listing);
    desk.run("convert a.bas.gz a.tap");
    assert_eq!(fs::read(desk.path("a.tap")).unwrap()[4..18], *b"game      \x0C\0\x14\0");
    desk.run("convert a.bas.gz a.p");
    assert!(desk.run("list a.p").contains("# autostart: 20"));
}

#[test]
fn a_link_is_followed_as_the_site_follows_it() {
    let desk = Desk::new();
    let server = Server::start(|request| match &request.path[..] {
        "/play/tapes/a.tap" => Answer::ok(hello()),
        "/play/b.zip" => Answer::ok(zip(&[("a.tap", &hello()), ("ram.dck", &[0, 0, 0, 0, 0, 1, 0, 0, 0])])),
        _ => Answer::status(404),
    });
    let link = format!("{}/play/?url=tapes/a.tap", server.address);
    let info: Value = serde_json::from_str(&desk.run(&format!("info {link}&cart=b.zip%23ram.dck --json"))).unwrap();
    assert_eq!(info["cartridge"], true);
    assert!(
        desk.run(&format!("run {link}")).contains("0 OK") && !desk.run(&format!("run {link}&auto=0")).contains("hello")
    );
    let (status, message) = desk.fail(&format!("run {link}&machine=c64&hz=55"));
    assert!(status == 0 && message.contains("machine=c64 was ignored") && message.contains("hz=55"), "{message}");
}

#[test]
fn a_conversion_that_fails_leaves_the_old_file() {
    let desk = Desk::new();
    desk.put("a.tap", hello());
    desk.put("b.p", "precious");
    let (status, message) = desk.fail("convert a.tap b.p");
    assert!(status == 1 && message.contains("does not fit") && message.lines().count() == 1, "{message}");
    assert_eq!((desk.text("b.p"), desk.fail("convert a.tap b.mp3").0), ("precious".into(), 2));
}

#[test]
fn check_gives_each_program_a_verdict_and_bad_files_stop_nothing() {
    let desk = Desk::new();
    let waits = tap(&[("waits", "10 PRINT \"Press a key\": PAUSE 0: CLS: PRINT \"Go\"\n20 GO TO 20")]);
    desk.put(
        "in/a (1984)(TS2068).zip",
        zip(&[("d/a.tap", &hello()[..30]), ("d/a.tzx", &hello()), ("d/b.tap", &waits), ("d/a.txt", b"Hi")]),
    );
    desk.put("in/club.tap", club());
    desk.put("in/deep/empty.tap", "");
    desk.put("in/disks.zip", zip(&[("a.img", &[0; 99])]));
    desk.put("in/more.tap", tap(&[("more", "10 LOAD \"\" CODE")]));
    desk.put("in/shell.bas", "10 LET A=1\n20 SCROLL\n30 INPUT A");
    ["in/README.md", "in/index.tsv", "in/.hidden/x.tap"].iter().for_each(|name| desk.put(name, "Not a program"));
    let summary = desk.run("check in --out out --site https://example.org/play/");
    let expected = json!([
        ["in/a (1984)(TS2068).zip", "d/a.tzx", "hello", "ts2068", "finished", null],
        ["in/a (1984)(TS2068).zip", "d/b.tap", "waits", "ts2068", "running", "{ENTER}"],
        ["in/club.tap", null, "first", "ts2068", "finished", null],
        ["in/club.tap", null, "second", "ts2068", "error", null],
        ["in/deep/empty.tap", null, null, null, "unreadable", null],
        ["in/disks.zip", "a.img", null, null, "unreadable", null],
        ["in/more.tap", null, "more", "ts2068", "needs-tape", null],
        ["in/shell.bas", null, "SHELL", "ts1000", "waiting", null],
    ]);
    assert_eq!(desk.rows("out", "file member program machine status keys"), expected);
    let rows = desk.rows("out", "link report error picture text");
    assert_eq!(rows[0][0], "https://example.org/play/?zip=a%20%281984%29%28TS2068%29.zip&file=d/a.tzx");
    assert_eq!(rows[3][0], "https://example.org/play/?url=club.tap&program=2");
    assert_eq!(rows[3][1], json!({"code": "2", "text": "Variable not found", "line": 40, "statement": 1}));
    assert_eq!((&rows[4][2], rows[1][4][0].as_str().unwrap().trim()), (&json!("empty.tap is empty."), "Go"));
    assert!(summary.starts_with("8 programs"), "{summary}");

    // The poster is the screen before the key.
    desk.put("waits.tap", waits);
    desk.run("run waits.tap --png title.png");
    let poster = desk.path("out").join(rows[1][3].as_str().unwrap());
    assert!(common::pixels(&poster) == common::pixels(&desk.path("title.png")));
}

#[test]
fn check_gives_a_row_to_each_different_program_that_shares_a_name() {
    let desk = Desk::new();
    desk.put("a.bas", "10 PRINT \"ZX81\"");
    desk.put("a.tap", hello());
    ["a.bas a.p", "a.p p.tzx", "a.tap a.tzx"].iter().for_each(|step| drop(desk.run(&format!("convert {step}"))));
    let made = |name: &str| fs::read(desk.path(name)).unwrap();
    let members = [
        ("GAME.tap", hello()),
        ("GAME.p", made("a.p")),
        ("GAME.tzx", made("p.tzx")),
        ("other.tap", hello()),
        ("other.tzx", tap(&[("hello", "10 STOP")])),
        ("same.tap", hello()),
        ("same.tzx", made("a.tzx")),
        ("same.p", vec![1, 2, 3]),
        ("typed.bas", b"10 STOP".to_vec()),
    ];
    desk.put("a.zip", zip(&members.each_ref().map(|(name, bytes)| (*name, &bytes[..]))));
    desk.run("check a.zip --out out --seconds 1");
    let rows = desk.rows("out", "member machine warnings");
    let rows = rows.as_array().unwrap();
    let checked: Vec<_> = rows.iter().map(|row| row[0].as_str().unwrap()).collect();
    assert_eq!(checked, ["GAME.tap", "GAME.p", "other.tap", "other.tzx", "same.tap", "typed.bas"]);
    assert_eq!((&rows[0][1], &rows[1][1]), (&json!("ts2068"), &json!("ts1000")));
    assert!(rows[4][2][0].as_str().unwrap().contains("not checked: same.p is not a tape"), "{:?}", rows[4]);
}

#[test]
fn info_names_the_members_that_are_neither_played_nor_shown() {
    let desk = Desk::new();
    let inner = zip(&[("a.tap", &hello()), ("b.tap", &club()), ("keys.txt", b"Press Q")]);
    desk.put("a.zip", zip(&[("in.zip", &inner), ("Manual.pdf", b"%PDF-"), ("b.trd", &[0]), ("__MACOSX/x", &[0])]));
    let text = desk.run("info a.zip");
    for expected in ["Left in the zip: Manual.pdf, b.trd.", "Left in the zip: b.tap.", "Press Q"] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn convert_takes_out_an_end_marker_and_says_what_it_leaves_out() {
    let desk = Desk::new();
    let lines = [0, 10, 2, 0, 0xE2, 0x0D];
    let blocks = |data: &[u8]| Block::file(&Header::program(b"a", data.len() as u16, None, 6), data).to_vec();
    let marked = [blocks(&[&lines[..], &[0x80]].concat()), vec![Block::new(Content::Text("By me".into()))]].concat();
    desk.put("a.tzx", write(&Tape::new(marked), TapeFormat::Tzx).unwrap());
    let (status, message) = desk.fail("convert a.tzx b.tap");
    assert!(status == 0 && message.contains("end marker") && message.contains("notes were left out"), "{message}");
    assert_eq!(fs::read(desk.path("b.tap")).unwrap(), write(&Tape::new(blocks(&lines)), TapeFormat::Tap).unwrap());
}

#[test]
fn names_stay_text_in_the_csv_and_the_gallery() {
    let desk = Desk::new();
    let member = "=1+1,\"<img src=x onerror=alert(1)>.tap";
    desk.put("a.zip", zip(&[(member, &tap(&[("@<b>&", "10 STOP")]))]));
    desk.run("check a.zip --out out");
    let row = csv::Reader::from_path(desk.path("out/report.csv")).unwrap().records().next().unwrap().unwrap();
    assert_eq!((&row[1], &row[3]), (&*format!("'{member}"), "'@<b>&"));
    let page = desk.text("out/index.html");
    assert!(page.contains("&lt;img src=x") && page.contains("@&lt;b&gt;&amp;") && !page.contains("<img src=x"));
}

#[test]
fn a_second_run_checks_only_what_changed_and_lists_it() {
    let desk = Desk::new();
    ["a", "b", "c"].iter().for_each(|name| desk.put(&format!("in/{name}.tap"), hello()));
    assert!(desk.run("check in --out in/out").contains("(3 checked, 0 unchanged)"));
    assert!(
        desk.run("check in --out in/out --against in/out")
            .starts_with("Nothing has changed.\n3 programs in 3 files (0 checked")
    );
    desk.put("in/a.tap", tap(&[("hello", "20 RETURN")]));
    fs::rename(desk.path("in/c.tap"), desk.path("in/d.tap")).unwrap();
    assert!(desk.run("check in --out in/out --against in/out/report.json").contains("(2 checked, 1 unchanged)"));
    let expected = "in/a.tap: was finished: 0 OK, line 10, now error: 7 RETURN without GOSUB, line 20\n\
                    in/d.tap: new, finished: 0 OK, line 10\nin/c.tap: gone\n";
    assert_eq!(desk.text("in/out/changes.txt"), expected);
    assert!(desk.run("check in --out in/out --seconds 1").contains("(3 checked"));
    assert!(!desk.path("in/out/changes.txt").exists());
}

#[test]
fn shards_merge_into_the_report_of_a_single_run() {
    let desk = Desk::new();
    (0..9).for_each(|n| desk.put(&format!("in/{n}.tap"), tap(&[("n", &format!("10 PRINT {n}"))])));
    desk.run("check in --out whole --seconds 1 --jobs 1");
    let sizes = [1, 2, 3].map(|part| {
        desk.run(&format!("check in --out p{part} --seconds 1 --shard {part}/3"));
        desk.rows(&format!("p{part}"), "file").as_array().unwrap().len()
    });
    assert!(sizes.iter().sum::<usize>() == 9 && !sizes.contains(&9), "{sizes:?}");
    desk.run("check --merge p3 p1 p2 --out merged");
    for name in ["report.json", "report.csv", "index.html"] {
        assert_eq!(desk.text(&format!("merged/{name}")), desk.text(&format!("whole/{name}")));
    }
    assert_eq!(fs::read_dir(desk.path("merged/pictures")).unwrap().count(), 9);
    assert_eq!((desk.fail("check in --out x --shard 4/3").0, desk.fail("check nowhere --out x").0), (2, 1));
}

#[test]
fn from_the_archive_only_listings_and_needed_members_are_fetched() {
    let desk = Desk::new();
    let server = Server::start(|request| match request.path.strip_prefix("/download/item/A%20%26%20B.zip") {
        Some("/") => Answer::ok(
            "<table class=\"archext\"><tr><th>file<th>size</tr><tr><td><a href=\"x\">d/</a><td><td id=\"size\"></tr>\
             <tr><td><a href=\"x\">d/a &amp; b.wav</a><td><td>2023-11-07 10:00<td id=\"size\">9000000</tr>\
             <tr><td><a href=\"x\">d/a &amp; b.tap</a><td><td>2023-11-07 10:00<td id=\"size\">40</tr></table>",
        ),
        Some("/d/a%20%26%20b.tap") => Answer::status(302).header("Location", "/storage"),
        _ if request.path == "/storage" => Answer::ok(hello()),
        _ => Answer::status(403),
    });
    desk.put(
        "list.txt",
        format!("# The archive\n{0}/download/item/A%20%26%20B.zip\n\n{0}/withheld.tap\n", server.address),
    );
    desk.run("check list.txt --out out");
    let rows = desk.rows("out", "member status error");
    assert_eq!(rows[0], json!(["d/a & b.tap", "finished", null]));
    assert!(rows[1][2].as_str().unwrap().ends_with("the server withholds it (HTTP 403)."));
    let zip = "/download/item/A%20%26%20B.zip/";
    assert_eq!(server.take_paths(), [zip, &format!("{zip}d/a%20%26%20b.tap"), "/storage", "/withheld.tap"]);
    assert!(desk.run("check list.txt --out out").contains("(1 checked, 1 unchanged)"));
    assert_eq!(server.take_paths(), [zip, "/withheld.tap"]);
}

#[test]
fn a_list_may_come_from_a_spreadsheet_and_the_site_may_have_a_query() {
    let desk = Desk::new();
    let server = Server::start(|_| Answer::ok(hello()));
    desk.put("list.csv", format!("Address\r{0}/a.tap\r\"{0}/b,c.tap\"\r", server.address));
    desk.run("check list.csv --out out --site https://example.org/?crt=1#top");
    assert_eq!(server.take_paths(), ["/a.tap", "/b,c.tap"]);
    assert!(desk.rows("out", "link")[0][0].as_str().unwrap().starts_with("https://example.org/?crt=1&url=http"));
}

#[test]
fn downloads_go_four_at_a_time() {
    static ACTIVE: AtomicUsize = AtomicUsize::new(0);
    static MOST: AtomicUsize = AtomicUsize::new(0);
    let desk = Desk::new();
    let server = Server::start(|_| {
        MOST.fetch_max(ACTIVE.fetch_add(1, SeqCst) + 1, SeqCst);
        super::server::wait_until(|| MOST.load(SeqCst) >= 4);
        // Time for a fifth to arrive, if one were allowed.
        std::thread::sleep(Duration::from_millis(100));
        ACTIVE.fetch_sub(1, SeqCst);
        Answer::status(404)
    });
    desk.put("list.txt", (0..12).map(|n| format!("{}/{n}.tap\n", server.address)).collect::<String>());
    desk.run("check list.txt --out out --jobs 12");
    assert_eq!(MOST.load(SeqCst), 4);
}

#[test]
fn retry_after_is_honoured_a_cut_download_is_repeated_and_an_etag_saves_the_next() {
    let desk = Desk::new();
    let server = Server::start(|request| match request.number {
        0 => Answer::status(429).header("Retry-After", "2"),
        1 => Answer::ok(hello()).cut(),
        _ if request.head.contains("if-none-match: \"v1\"") => Answer::status(304),
        _ => Answer::ok(hello()).header("ETag", "\"v1\""),
    });
    let command = format!("check {}/a.tap --out out", server.address);
    desk.run(&command);
    assert_eq!(desk.rows("out", "status warnings"), json!([["finished", []]]));
    let times = server.times();
    assert!(times.len() == 3 && times[1] - times[0] >= Duration::from_secs(2));
    assert!(desk.run(&command).contains("1 unchanged"));
}

#[test]
fn a_run_that_is_killed_goes_on_where_it_was() {
    let desk = Desk::new();
    let server = Server::start(|request| if request.number == 0 { Answer::never() } else { Answer::ok(hello()) });
    (0..3).for_each(|n| desk.put(&format!("a/{n}.tap"), hello()));
    let command = format!("check a {}/last.tap --out out --jobs 1", server.address);
    let mut child = desk.command(&command).spawn().unwrap();
    super::server::wait_until(|| !server.times().is_empty());
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!desk.path("out/report.json").exists());
    assert!(desk.run(&command).starts_with("4 programs in 4 files (1 checked, 3 unchanged)"));
}
