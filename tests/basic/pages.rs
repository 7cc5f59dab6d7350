//! The archive's own pages.

use tsplay_basic::{Dialect, Program, compile, lines, list};

use super::{programs_on, warns};
use crate::common;

fn page(name: &str) -> Program {
    let text = String::from_utf8(common::read_shared(&format!("corpus/pages/{name}"))).unwrap();
    compile(&text, None).unwrap_or_else(|errors| panic!("{name}: {}", errors[0]))
}

/// The numbers of the lines that differ from the repaired tape's, other than in how fractions were rounded.
fn differences(program: &Program, tape: &str) -> Vec<u16> {
    let repaired = programs_on(&common::read_shared(&format!("corpus/pages/{tape}")), tape).remove(0);
    let rows = |program: &Program| {
        let text = list(&program.lines, Dialect::Ts2068);
        text.lines().filter(|row| !row.starts_with('#')).map(str::to_owned).collect::<Vec<_>>()
    };
    let (ours, theirs) = (rows(program), rows(&repaired));
    assert_eq!(ours.len(), theirs.len());
    let differing = ours.iter().zip(&theirs).filter(|(ours, theirs)| ours != theirs);
    differing.map(|(row, _)| row.split(' ').next().unwrap().parse().unwrap()).collect()
}

#[test]
fn pelmanism_differs_from_its_repaired_tape_only_where_the_page_lost_something() {
    let whole = page("pelmanism.page.md");
    assert_eq!((whole.dialect, whole.name.as_deref()), (Dialect::Ts2068, Some("Pelmanism")));
    assert_eq!(whole.lines, page("pelmanism.published.bas").lines);
    assert_eq!(differences(&whole, "pelmanism.tap"), [10, 220, 250, 280, 410, 820, 830, 900]);
    assert!(warns(&whole, "no backslash") && warns(&whole, "run together"));
    assert_eq!(whole.warnings.len(), 2);
}

#[test]
fn pitcher_differs_from_its_repaired_tape_by_one_lost_space() {
    let whole = page("pitcher.page.txt");
    assert_eq!(whole.lines, page("pitcher.published.bas").lines);
    assert_eq!(differences(&whole, "pitcher.tap"), [9950]);
    let last = |program: &Program| lines(&program.lines, Dialect::Ts2068).last().unwrap().1.to_vec();
    assert_eq!(last(&whole)[1..], last(&page("pitcher.repaired.bas"))[2..]);
    assert_eq!(last(&whole).len(), 1 + 21 * 8);
    assert!(warns(&whole, "lost a space"));
}

#[test]
fn banners_is_a_ts1000_program_of_42_lines() {
    let banners = page("banners.published.bas");
    assert_eq!(banners.dialect, Dialect::Ts1000);
    let listed: Vec<_> = lines(&banners.lines, Dialect::Ts1000).collect();
    assert_eq!(listed.len(), 42);
    assert_eq!(listed.iter().find(|line| line.0 == 1000).unwrap().1, b"\xF8\x0B\x1D\x1C\x1C\x23\x9F\x0B");
}

#[test]
fn an_article_without_a_listing_is_refused() {
    let bytes = common::read_shared("corpus/pages/shell-game.page.md");
    assert!(compile(str::from_utf8(&bytes).unwrap(), None).unwrap_err()[0].message.contains("no BASIC"));
}
