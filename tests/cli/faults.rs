//! The command line when the network, the disk or its reader lets it down.

use super::desk::{Desk, club, hello};
use super::server::{Answer, Server};
use serde_json::json;
use std::fs;
use std::io::Write;

fn assert_refused(desk: &Desk, arguments: &str, cause: &str) {
    let (status, message) = desk.fail(arguments);
    assert!(status == 1 && message.contains(cause) && message.lines().count() == 1, "{arguments}: {message}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn half_a_download_is_never_taken_for_the_file() {
    let desk = Desk::new();
    let server = Server::start(|request| match &request.path[..] {
        "/sized" => Answer::ok(club()).cut(),
        "/chunked" => Answer::ok(club()).chunked().cut(),
        _ => Answer::ok(gzip(&club())).header("Content-Encoding", "gzip").chunked().cut(),
    });
    desk.put("a.tap", "precious");
    std::thread::scope(|scope| {
        for path in ["sized", "chunked", "packed"] {
            let (desk, arguments) = (&desk, format!("convert {}/{path} a.tap", server.address));
            scope.spawn(move || assert_refused(desk, &arguments, "it stopped part of the way through"));
        }
    });
    assert_eq!((desk.text("a.tap"), server.times().len()), ("precious".into(), 3 * 4));
}

#[test]
fn a_download_that_never_ends_meets_a_time_limit() {
    let desk = Desk::new();
    let server = Server::start(|request| match &request.path[..] {
        "/silent.tap" => Answer::never(),
        _ => Answer::ok(vec![0; 60_000]).dripping(),
    });
    for name in ["silent.tap", "drips.tap"] {
        let mut command = desk.command(&format!("info {}/{name}", server.address));
        let message = String::from_utf8(command.env("TSPLAY_DOWNLOAD_SECONDS", "1").output().unwrap().stderr).unwrap();
        assert!(message.contains("it took longer than the limit of 1 s"), "{message}");
    }
    assert_eq!(server.times().len(), 2, "it is not tried again");
}

#[test]
fn input_past_the_limit_is_refused_however_it_comes() {
    const LIMIT: usize = 16 << 20;
    let desk = Desk::new();
    let server = Server::start(|request| match &request.path[..] {
        "/plain.tap" => Answer::ok(vec![0; LIMIT + 1]).chunked(),
        "/packed.tap" => Answer::ok(gzip(&vec![0; 2 * LIMIT])).header("Content-Encoding", "gzip"),
        _ => Answer::ok(format!("<table class=archext>{}</table>", "<tr><a x>a.tap</a><td>1".repeat(20_001))),
    });
    for (path, cause) in [
        ("plain.tap", "plain.tap is larger than the limit of 16 MB"),
        ("packed.tap", "packed.tap is larger than the limit of 16 MB"),
        ("download/item/a.zip", "more than 20000 members"),
    ] {
        assert_refused(&desk, &format!("info {}/{path}", server.address), cause);
    }
    desk.put("a.mp3", [&b"ID3\x03"[..], &vec![0; LIMIT]].concat());
    assert_refused(&desk, "run a.mp3", "a.mp3 is a recording too damaged");
    assert_refused(&desk, "run a.tap --seconds 3601 --wav a.wav", "limit of an hour");
}

#[test]
fn an_error_page_in_place_of_a_member_is_asked_for_the_other_way_and_again_next_time() {
    let desk = Desk::new();
    let server = Server::start(|request| match request.path.strip_prefix("/download/item/a.zip/") {
        Some("") => Answer::ok("<table class=archext><tr><td><a href=x>d/a.tap</a><td id=size>40</tr></table>"),
        Some("d%2Fa.tap") if request.number > 2 => Answer::ok(hello()).chunked(),
        _ => Answer::ok("<!DOCTYPE html><title>Error</title>"),
    });
    for status in ["unreadable", "finished"] {
        desk.run(&format!("check {}/download/item/a.zip --out out", server.address));
        assert_eq!(desk.rows("out", "status"), json!([[status]]));
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_spoils_no_earlier_output() {
    let desk = Desk::new();
    desk.put("in/a.tap", club());
    desk.put("a.bas", "10 LPRINT 1: SAVE \"a\"");
    desk.run("check in --out out");
    let reports = || ["report.json", "report.csv", "index.html"].map(|name| desk.text(&format!("out/{name}")));
    let before = reports();
    let outputs = ["png", "wav", "printer", "save-tape", "save-state"];
    let runs = outputs.map(|output| (0, format!("run a.bas --keys k --{output} b.wav")));
    let others = [
        (2, "convert in/a.tap b.wav"),
        (2, "make a.bas -o b.wav"),
        (0, "check in --out out --seconds 1"),
        (0, "check in --out out --site https://example.org/"),
    ];
    desk.put("b.wav", "precious");
    for (blocks, arguments) in others.map(|(blocks, arguments)| (blocks, arguments.to_owned())).iter().chain(&runs) {
        let mut shell = crate::common::program("sh");
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {arguments}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_tsplay")]);
        let output = shell.current_dir(&desk.folder).env("TSPLAY_ROMS", &desk.roms).output().unwrap();
        assert!(output.status.code() == Some(1) && output.stderr.starts_with(b"tsplay: Cannot write"), "{output:?}");
    }
    assert_eq!((desk.text("b.wav"), reports()), ("precious".into(), before));
    let folders = ["", "out", "out/results", "out/pictures"];
    let mut files = folders.iter().flat_map(|name| fs::read_dir(desk.path(name)).unwrap().flatten());
    assert!(!files.any(|file| file.file_name().to_string_lossy().starts_with('.')), "a draft was left");
    assert!(desk.run("check in --out out").starts_with("2 programs"));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    desk.put("a.tap", hello());
    desk.put("b.tzx", "private");
    fs::set_permissions(desk.path("b.tzx"), fs::Permissions::from_mode(0o600)).unwrap();
    desk.run("convert a.tap b.tzx");
    assert_eq!(fs::metadata(desk.path("b.tzx")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(unix)]
#[test]
fn a_reader_that_has_gone_is_no_error() {
    let desk = Desk::new();
    desk.put("a.tap", hello());
    for arguments in ["run a.tap --png /dev/stdout", "list a.tap", "info a.tap --json", "check a.tap --out out", "roms"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn standard_output_that_is_full_is_an_error() {
    let desk = Desk::new();
    desk.put("a.tap", hello());
    let output = desk.command("list a.tap").stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert!(output.status.code() == Some(1) && output.stderr.starts_with(b"tsplay: Cannot write"), "{output:?}");
}
