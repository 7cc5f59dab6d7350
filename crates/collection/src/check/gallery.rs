//! The report as a page of pictures.

use std::io::{Result, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use tsplay_host::proofs::Remark;
use tsplay_host::text::counted;

use super::card::card;
use super::report::{Report, Totals};
use crate::survey::row::{Row, is_good};

const STYLE: &str = include_str!("gallery.css");
const SCRIPT: &str = include_str!("gallery.js");
const SOUND: u8 = 3;

pub fn write(report: &Report, totals: &Totals, page: &mut dyn Write) -> Result<()> {
    // A browser hashes the text with its line ends made plain, whatever a checkout on Windows gave them.
    let hash = |source: &str| BASE64_STANDARD.encode(hmac_sha256::Hash::hash(source.replace('\r', "").as_bytes()));
    let (programs, style, script) = (totals.programs(), hash(STYLE), hash(SCRIPT));
    let files = counted(report.files.len(), "file");
    writeln!(
        page,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' file: data:; style-src 'sha256-{style}'; script-src 'sha256-{script}'">
<title>TSPlay check</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
<header>
<h1>TSPlay check</h1>
<p><output>{programs}</output> of {programs} programs, from {files}. <a href="report.csv">CSV</a> <a href="report.json">JSON</a></p>
<form><input type="search" name="words" placeholder="Search" aria-label="Search"><fieldset aria-label="Verdict">"#
    )?;
    let extras = totals.marks().chain([("changed", totals.changed)]).filter(|&(_, count)| count > 0);
    for (filter, count) in [("all", programs)].into_iter().chain(totals.statuses()).chain(extras) {
        let checked = if filter == "all" { " checked" } else { "" };
        writeln!(
            page,
            r#"<label class="{filter}"><input type="radio" name="filter" value="{filter}"{checked}>{filter} <b>{count}</b></label>"#
        )?;
    }
    writeln!(page, "</fieldset></form>\n</header>\n<main>")?;
    // A pass for each, since the rows are never all in memory.
    for wanted in 0..=SOUND {
        report.each_row(|row| if health(row) == wanted { card(row, report.change(row), page) } else { Ok(()) })?;
    }
    writeln!(page, "</main>\n<script>{SCRIPT}</script>")
}

/// From 0 for a program that is broken, to [`SOUND`] for one in which nothing is known to be wrong.
fn health(row: &Row) -> u8 {
    match row.status.as_str() {
        "error" | "crashed" => 0,
        status if !is_good(status) => 1,
        _ if row.findings.iter().any(Remark::is_error) || row.play.faults.iter().any(|it| !it.is_answer()) => 2,
        _ => SOUND,
    }
}
