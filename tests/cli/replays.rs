//! Clips and replays on the command line.

use crate::common;

use super::desk::Desk;

/// Each frame of a GIF in RGB, and the hundredths of a second that it stays, as ffmpeg reads them.
fn frames_of(desk: &Desk, name: &str) -> (Vec<Vec<u8>>, Vec<u32>) {
    let output = |program: &str, arguments: String| {
        let output = common::program(program).current_dir(&desk.folder).args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    };
    let pixels = output("ffmpeg", format!("-v error -i {name} -fps_mode passthrough -f rawvideo -pix_fmt rgb24 -"));
    let delays = output("ffprobe", format!("-v error -show_entries packet=duration -of csv=p=0 {name}"));
    let delays = String::from_utf8(delays).unwrap().lines().map(|delay| delay.parse().unwrap()).collect();
    (pixels.chunks(640 * 480 * 3).map(<[u8]>::to_vec).collect(), delays)
}

#[test]
fn a_gif_shows_each_change_for_as_long_as_the_machine_did() {
    let desk = Desk::new();
    desk.put("a.bas", "10 FOR i=1 TO 4: PRINT AT i,5*i; INK i;i: PAUSE 30: NEXT i\n20 GO TO 20");
    desk.run("run a.bas --seconds 3 --gif a.gif --png a.png");
    let (frames, delays) = frames_of(&desk, "a.gif");
    assert_eq!(frames.last(), Some(&common::pixels(&desk.path("a.png")).1));
    assert_eq!(delays.iter().sum::<u32>(), 300);
    // PAUSE 30 is half a second.
    assert_eq!(delays.iter().filter(|delay| (48..=53).contains(*delay)).count(), 3, "{delays:?}");

    desk.run("run a.bas --seconds 0 --gif still.gif");
    assert_eq!(frames_of(&desk, "still.gif").0.len(), 1);
}

#[test]
fn a_gif_keeps_time_when_every_frame_differs() {
    let desk = Desk::new();
    desk.put("a.bas", "10 FOR i=0 TO 6: BORDER i: PAUSE 1: NEXT i: GO TO 10");
    desk.run("run a.bas --seconds 1 --gif a.gif");
    let (_, delays) = frames_of(&desk, "a.gif");
    assert!(delays.len() >= 47 && delays.iter().all(|&delay| delay >= 2), "{delays:?}");
    assert!((100..=102).contains(&delays.iter().sum::<u32>()), "{delays:?}");
}

#[test]
fn a_replay_plays_to_its_end_before_the_keys_and_the_seconds() {
    let desk = Desk::new();
    desk.put("a.bas", "10 INPUT a$: PRINT a$;RND;PEEK 23672: GO TO 10");
    let first = desk.run("run a.bas --keys one{ENTER} --seconds 11 --save-replay a.tsreplay --save-state a.tsplay");
    assert_eq!(desk.run("run a.tsreplay --seconds 0 --save-state b.tsplay"), first);
    assert!(std::fs::read(desk.path("a.tsplay")).unwrap() == std::fs::read(desk.path("b.tsplay")).unwrap());
    assert_eq!(desk.run("run a.tsreplay --keys two{ENTER}"), desk.run("run a.tsplay --keys two{ENTER}"));
}

#[test]
#[ignore = "it runs five emulated hours"]
fn a_replay_of_over_four_hours_says_what_it_leaves_out() {
    let desk = Desk::new();
    desk.put("a.bas", "10 PAUSE 0");
    let outcome = desk.run("run a.bas --seconds 18000 --save-replay a.tsreplay --json");
    assert!(outcome.contains("The replay leaves out the first 3600 seconds."), "{outcome}");
}

#[test]
fn a_run_says_nothing_of_a_whole_replay_and_warns_of_a_tape_that_is_not_whole() {
    let desk = Desk::new();
    // LD IX,0; LD DE,1; LD A,FF; CALL SA-BYTES; JR back
    desk.put("a.bas", "10 FOR i=0 TO 13: READ b: POKE 40000+i,b: NEXT i: RANDOMIZE USR 40000\n20 DATA 221,33,0,0,17,1,0,62,255,205,194,4,24,242");
    let outcome =
        desk.run("run a.bas --machine spectrum --seconds 0.2 --save-replay a.tsreplay --save-tape a.tzx --json");
    assert!(outcome.contains("The tape leaves out the first files") && !outcome.contains("The replay"), "{outcome}");
}
