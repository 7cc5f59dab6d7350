//! The debugger on the command line.

use crate::common;
use std::collections::BTreeMap;

use super::desk::Desk;
use serde_json::{Value, json};
use tsplay::TapeFormat;
use tsplay_media::tape::{Block, Header, Tape};

const SUMS: &str = "10 LET N=0\n15 LET A$=\"HI\"\n20 FOR I=1 TO 3\n30 LET N=N+I/2\n40 NEXT I\n50 PRINT N";

fn json_of(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.run(arguments)).unwrap()
}

#[test]
fn a_break_stops_before_its_line_from_the_first_statement_on() {
    let desk = Desk::new();
    desk.put("a.bas", SUMS);
    for machine in ["ts2068", "spectrum", "ts1000", "ts1500"] {
        let at = |line: u16| json_of(&desk, &format!("run a.bas --json --machine {machine} --break {line}"));
        assert_eq!((&at(10)["stopped"]["line"], &at(10)["variables"]), (&json!(10), &json!({})), "{machine}");
        assert_eq!(at(40)["variables"], json!({"n": 0.5, "a$": "HI", "i": 1}), "{machine}");
        let passed = at(45);
        assert_eq!((&passed["stopped"], &passed["variables"]["n"]), (&Value::Null, &json!(3)));
        assert!(passed["warnings"][0].as_str().unwrap().contains("45"));
    }
    desk.put("b.bas", "10 POKE 40000,201: RANDOMIZE USR 40000");
    let stopped = &json_of(&desk, "run b.bas --json --break @$9C40")["stopped"];
    assert_eq!(stopped, &json!({"line": 10, "statement": 2, "address": 40_000}));
    assert_eq!(desk.fail("run a.bas --break ten").0, 2);
    assert_eq!(desk.fail("run a.bas --break @nowhere").0, 1);
}

#[test]
fn a_profile_times_each_line_and_a_trace_has_each_statement() {
    let desk = Desk::new();
    desk.put("a.bas", "10 FOR i=1 TO 2\n20 PAUSE 60\n30 NEXT i: STOP\n40 REM");
    let profile = &json_of(&desk, "run a.bas --json --profile --trace a.txt")["profile"];
    let seconds = |line: u16| profile.as_array().unwrap().iter().find(|it| it["line"] == line)?["seconds"].as_f64();
    assert!((seconds(20).unwrap() - 2.0).abs() < 0.05 && seconds(40).is_none(), "{profile}");
    let trace = desk.text("a.txt");
    assert_eq!(["FOR", "PAUSE", "NEXT", "STOP"].map(|word| trace.matches(word).count()), [1, 2, 2, 1], "{trace}");
}

/// Lower case, with no spaces and every number in decimal.
fn plain(text: &str) -> String {
    let text = text.to_lowercase();
    let pieces = text.split_inclusive([' ', '\t', ',', '(', ')', '+', '-']);
    let piece = |piece: &str| {
        let (word, rest) = piece.split_at(piece.find([' ', '\t', ',', '(', ')', '+', '-']).unwrap_or(piece.len()));
        let digits = word.strip_prefix('$').or(word.strip_suffix('h').filter(|it| it.starts_with(char::is_numeric)));
        let number = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok());
        number.map_or(word.into(), |number| number.to_string()) + rest.trim()
    };
    pieces.map(piece).collect()
}

#[test]
fn every_opcode_is_disassembled_as_z80dasm_does() {
    const START: usize = 0x8000;
    const SLOT: usize = 8;
    let desk = Desk::new();
    let prefixes: [&[u8]; 7] = [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 0xF5], &[0xFD, 0xCB, 0x05]];
    let slot = |prefix: &[u8], opcode: u8| [prefix, &[opcode, 0x12, 0x04, 0, 0, 0, 0, 0]].concat()[..SLOT].to_vec();
    let code: Vec<u8> = prefixes.iter().flat_map(|prefix| (0..=255).flat_map(|opcode| slot(prefix, opcode))).collect();
    let blocks = Block::file(&Header::code(b"code", code.len() as u16, START as u16), &code);
    desk.put("a.tap", tsplay_formats::write(&Tape::new(blocks.to_vec()), TapeFormat::Tap).unwrap());
    desk.put("a.bin", &code);
    let ours = desk.run(&format!("disassemble a.tap --from {START} --to {}", START + code.len() - 1));
    let theirs = common::program("z80dasm").args(["-a", "-u", "-g", "32768"]).arg(desk.path("a.bin")).output().unwrap();
    let theirs = String::from_utf8(theirs.stdout).unwrap();
    let ours: BTreeMap<&str, &str> = ours.lines().filter_map(|row| Some((row.get(..4)?, row.get(19..)?))).collect();
    let (mut compared, mut differences) = (0, Vec::new());
    for row in theirs.lines().filter(|row| row.starts_with('\t') && row.contains(';')) {
        let (address, mut text) = (&row[row.len() - 4..], row.split(';').next().unwrap());
        // It writes an undocumented instruction as bytes, with the mnemonic as a comment.
        if text.contains("defb") {
            text = row.split(';').nth(1).unwrap();
        }
        let at = usize::from_str_radix(address, 16).unwrap();
        if at % SLOT != 0 || text.contains("illegal") {
            continue;
        }
        let distance = text.split_once('$').map(|(_, distance)| distance.trim().parse::<isize>().unwrap());
        let target = distance.map(|distance| at.wrapping_add_signed(distance).to_string()).unwrap_or_default();
        // Undocumented instructions have no standard spelling: `rlc (ix+1) & ld b,(ix+1)` is our `RLC (IX+1),B`.
        let text = match text.split_once("& ld") {
            // BIT copies to no register, though z80dasm names one.
            Some((first, _)) if first.contains("bit") => first.into(),
            Some((first, copy)) => format!("{first},{}", copy.split(',').next().unwrap()),
            None => text.into(),
        };
        let text = text.replace("sli", "sll");
        let expected = plain(text.split('$').next().unwrap()) + &target;
        let found = plain(ours[&*address.to_uppercase()].split(';').next().unwrap());
        differences.extend((found != expected).then(|| format!("{address} {found} {expected}")));
        compared += 1;
    }
    assert_eq!(differences, [""; 0]);
    assert!(compared > 1200, "{compared}");
}
