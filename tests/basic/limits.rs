//! The proofreader's limits on numbers are those at which each ROM stops.

use tsplay::Model;
use tsplay_proofreader::{Severity, proofread};

use crate::driver::{on, open};

/// A statement, and for each end of its range the last good number and the first bad one.
type Case = (&'static str, &'static [(&'static str, &'static str)]);

const FOR_ALL: [Case; 9] = [
    ("PRINT CHR$ #", &[("255", "256"), ("255.4", "255.6"), ("0", "-1")]),
    ("PRINT PEEK #", &[("65535", "65536"), ("0", "-1")]),
    ("POKE #,0", &[("65535", "65536"), ("0", "-1")]),
    ("POKE 0,#", &[("255", "256"), ("-255", "-256")]),
    ("PAUSE #", &[("65535", "65536"), ("0", "-1")]),
    ("PRINT V(#)", &[("1", "0"), ("3", "4")]),
    ("PRINT AT #,0", &[("21", "24"), ("-21", "-24")]),
    ("PRINT AT 0,#", &[("31", "32"), ("-31", "-32")]),
    ("GO TO #", &[("9999", "65536"), ("0", "-1")]),
];
const ACROSS: &[(&str, &str)] = &[("255", "256"), ("-255", "-256")];
const UP: &[(&str, &str)] = &[("175", "176"), ("-175", "-176")];
const IN_COLOUR: [Case; 14] = [
    ("INK #", &[("9", "10"), ("0", "-1")]),
    ("PAPER #", &[("9", "10"), ("0", "-1")]),
    ("BORDER #", &[("7", "8"), ("0", "-1")]),
    ("FLASH #", &[("8", "9"), ("0", "-1")]),
    ("BRIGHT #", &[("8", "9"), ("0", "-1")]),
    ("PLOT #,0", ACROSS),
    ("PLOT 0,#", UP),
    ("CIRCLE #,0,0", ACROSS),
    ("CIRCLE 0,#,0", UP),
    ("PRINT POINT (#,0)", ACROSS),
    ("PRINT POINT (0,#)", UP),
    ("OUT 1,#", &[("255", "256"), ("-255", "-256")]),
    ("BEEP #,0", &[("10.4", "10.6"), ("0", "-1")]),
    ("BEEP .01,#", &[("69.8", "70"), ("-60", "-60.1")]),
];
const TIMEX: [Case; 2] =
    [("PRINT STICK (#,1)", &[("2", "3"), ("1", "0")]), ("PRINT STICK (1,#)", &[("2", "3"), ("1", "0")])];
const TS1000: [Case; 4] = [
    ("PLOT #,0", &[("63", "64"), ("-63", "-64")]),
    ("PLOT 0,#", &[("43", "44"), ("-43", "-44")]),
    ("UNPLOT #,0", &[("63", "64"), ("-63", "-64")]),
    ("UNPLOT 0,#", &[("43", "44"), ("-43", "-44")]),
];

#[test]
fn each_limit_is_the_roms() {
    let mut differences = Vec::new();
    for (model, cases) in [
        (Model::Ts2068, [&FOR_ALL[..], &IN_COLOUR, &TIMEX].concat()),
        (Model::Spectrum, [&FOR_ALL[..], &IN_COLOUR].concat()),
        (Model::Ts1000, [&FOR_ALL[..], &TS1000].concat()),
    ] {
        for (statement, ends) in cases {
            for (number, is_bad) in ends.iter().flat_map(|&(good, bad)| [(good, false), (bad, true)]) {
                let line = statement.replace('#', number);
                let text = format!("10 DIM V(3)\n20 {line}\n");
                let mut emulator = open(text.as_bytes(), on(model));
                emulator.run_seconds(0.5);
                let stops = emulator.machine().observed().report.is_some_and(|it| it.number != 0);
                let is_error =
                    proofread(&text, Some(model.dialect())).findings.iter().any(|it| it.severity == Severity::Error);
                if (stops, is_error) != (is_bad, is_bad) {
                    differences.push(format!("{model:?}: {line}: stops {stops}, is an error {is_error}"));
                }
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
