//! Finding the running program's lines in a page's listings.

use tsplay_basic::{Dialect, PrintedListings, lines, list};

use super::{corpus, program, programs_on};
use crate::common::read_shared;

/// The listing that has each line of a program, and its text there, cut out as a page would cut it.
fn found(area: &[u8], dialect: Dialect, texts: &[&str]) -> Vec<(u16, Option<(usize, String)>)> {
    let mut listings = PrintedListings::new(texts.iter().map(|&text| text.to_owned()).collect());
    let units: Vec<Vec<u16>> = texts.iter().map(|text| text.encode_utf16().collect()).collect();
    let mut find = |number| {
        let span = listings.find(area, dialect, number)?;
        Some((span.listing, String::from_utf16(&units[span.listing][span.start..span.end]).unwrap()))
    };
    lines(area, dialect).map(|(number, _)| (number, find(number))).collect()
}

/// What lights for each line of `running`: the listing's index and the text, or a dash.
fn lit(running: &str, texts: &[&str]) -> Vec<String> {
    let shown =
        |(_, place): (u16, Option<(usize, String)>)| place.map_or("-".into(), |(at, text)| format!("{at}:{text}"));
    found(&program(running, Dialect::Ts2068).lines, Dialect::Ts2068, texts).into_iter().map(shown).collect()
}

#[test]
fn a_line_is_found_however_it_is_laid_out() {
    let own = |text| lit(text, &[text]);
    assert_eq!(own("0010 CLS\r\n0020 STOP\r\n"), ["0:0010 CLS", "0:0020 STOP"]);
    assert_eq!(
        own("10 PRINT \"YOU GET\n20 POINTS\"\n15 CLS\n20 STOP"),
        ["0:10 PRINT \"YOU GET\n20 POINTS\"", "0:15 CLS", "0:20 STOP"]
    );
    assert_eq!(
        own("90 FOR a=0 TO 160 STEP 40 100 IF a THEN CLS 160 NEXT a\n"),
        ["0:90 FOR a=0 TO 160 STEP 40", "0:100 IF a THEN CLS", "0:160 NEXT a"]
    );
    assert_eq!(own("Moiré 🎮\n  10 PRINT “£”\n  20 LET a=π"), ["0:10 PRINT “£”", "0:20 LET a=π"]);
}

#[test]
fn text_that_is_not_the_running_program_is_not_found() {
    let running = "10 CLS\n20 PRINT \"A\"\n30 LET n=3\n40 STOP";
    let changes = "10 CLS\n30 LET n=9\n40 STOP";
    assert_eq!(lit(running, &[changes, running]), ["1:10 CLS", "1:20 PRINT \"A\"", "1:30 LET n=3", "1:40 STOP"]);
    assert_eq!(lit(running, &[changes]), ["0:10 CLS", "-", "-", "0:40 STOP"]);
    assert_eq!(lit(running, &["10 CLS\n20 PRINT \"B\"", "10 LD A,5\n20 RET", ""]), ["-"; 4]);
    assert_eq!(lit("10 CLS", &["10 CLS", "10 CLS"]), ["0:10 CLS"]);
}

#[test]
fn a_fault_in_one_printed_line_leaves_the_others() {
    assert_eq!(
        lit("10 CLS\n20 PRINT 1\n30 STOP", &["10 CLS\n20 PRINT \\{999}\n30 STOP"]),
        ["0:10 CLS", "-", "0:30 STOP"]
    );
}

#[test]
fn a_change_to_the_program_is_followed() {
    let mut listings = PrintedListings::new(vec!["10 CLS".into(), "10 STOP".into()]);
    let mut find = |text, dialect| listings.find(&program(text, dialect).lines, dialect, 10).map(|span| span.listing);
    let [new, old] = [Dialect::Ts2068, Dialect::Ts1000];
    assert_eq!([find("10 CLS", new), find("10 STOP", new), find("10 RUN", new)], [Some(0), Some(1), None]);
    assert_eq!(find("10 STOP", old), Some(1));
}

#[test]
fn the_archives_pages_hold_every_line_of_their_tapes() {
    for (page, tape) in [("pelmanism.published.bas", "pelmanism.tap"), ("pitcher.page.txt", "pitcher.tap")] {
        let text = String::from_utf8(read_shared(&format!("corpus/pages/{page}"))).unwrap();
        let area = programs_on(&read_shared(&format!("corpus/pages/{tape}")), tape).remove(0).lines;
        let all: Vec<String> = found(&area, Dialect::Ts2068, &[&text])
            .into_iter()
            .map(|(number, place)| {
                let (_, line) = place.unwrap_or_else(|| panic!("{page} lacks line {number}"));
                assert!(line.starts_with(&format!("{number} ")), "{line}");
                line
            })
            .collect();
        // Between them, the lines are the whole listing.
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words(&text).contains(&words(&all.join(" "))), "{page}");
    }
}

#[test]
fn no_corpus_program_is_found_in_the_listing_of_the_next() {
    let programs: Vec<_> =
        corpus().into_iter().filter(|(_, one)| lines(&one.lines, one.dialect).count() > 10).collect();
    let count =
        |area: &[u8], dialect, text: &str| found(area, dialect, &[text]).iter().filter(|line| line.1.is_some()).count();
    for pair in programs.windows(2).filter(|pair| pair[0].0 != pair[1].0).step_by(5) {
        let [(name, running), (other_name, other)] = pair else { unreachable!() };
        assert!(count(&running.lines, running.dialect, &list(&running.lines, running.dialect)) > 10, "{name}");
        assert_eq!(
            count(&running.lines, running.dialect, &list(&other.lines, other.dialect)),
            0,
            "{name} in {other_name}"
        );
    }
}
