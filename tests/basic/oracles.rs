//! Against zmakebas and Fuse's listbasic, on the plain Spectrum BASIC that they get right.

use tsplay_basic::{Dialect, keywords, list};

use super::{program, programs_on};
use crate::common;

/// Every Spectrum keyword, every graphic and some numbers.
fn sample() -> String {
    let mut text = "# fractions: nearest\n".to_owned();
    let words = keywords(Dialect::Spectrum);
    let first_statement = words.iter().position(|&word| word == "DEF FN").unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for (index, word) in words.iter().enumerate().filter(|(_, word)| !["DEF FN", "VAL$", "BIN"].contains(word)) {
        let number = format!("{}.{}", random.u16(..), random.u16(1..999) * 10 + 1);
        text += &match *word {
            "RND" | "PI" | "INKEY$" => format!("{index}1 PRINT {word};{number}\n"),
            "OR" | "AND" | "TO" | "STEP" | "LINE" => format!("{index}1 PRINT 1 {word} {number}\n"),
            "THEN" => format!("{index}1 IF a<>b THEN PRINT a<=1,b>=BIN 101\n"),
            _ if index < first_statement => format!("{index}1 PRINT {word} a;{number}\n"),
            _ => format!("{index}1 {word}{}{}\n", if word.ends_with('#') { "" } else { " " }, random.u16(..)),
        };
    }
    text + "9000 PRINT \"\\a\\u\\ '\\''\\ .\\ :\\'.\\':\\.'\\:'\\..\\.:\\:.\\::\\*\\\\\"\n"
}

#[test]
fn zmakebas_makes_the_same_bytes_and_listbasic_prints_the_same_text() {
    let folder = tempfile::tempdir().unwrap();
    let (source, tape) = (folder.path().join("a.bas"), folder.path().join("a.tap"));
    std::fs::write(&source, sample()).unwrap();
    assert!(common::program("zmakebas").arg("-o").arg(&tape).arg(&source).status().unwrap().success());
    let theirs = programs_on(&std::fs::read(&tape).unwrap(), "a.tap").remove(0).lines;
    let ours = program(&sample(), Dialect::Spectrum).lines;
    assert_eq!(list(&theirs, Dialect::Spectrum), list(&ours, Dialect::Spectrum));
    assert_eq!(theirs, ours);

    let listed = String::from_utf8(common::program("listbasic").arg(&tape).output().unwrap().stdout).unwrap();
    let rows = |text: &str| {
        text.lines().filter(|row| !row.starts_with('#')).map(|row| row.trim().replace("  ", " ")).collect::<Vec<_>>()
    };
    assert_eq!(rows(&list(&ours, Dialect::Spectrum)), rows(&listed));
}
