//! The report as a page of pictures.

use std::io::{Result, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_quoted_attribute as escape;
use tsplay_host::text::counted;

use super::report::{Report, Totals};
use crate::survey::row::Row;

const STYLE: &str = include_str!("gallery.css");
const SCRIPT: &str = include_str!("gallery.js");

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
    let extras =
        [("warnings", totals.with_warnings), ("changed", totals.changed)].into_iter().filter(|&(_, count)| count > 0);
    for (filter, count) in [("all", programs)].into_iter().chain(totals.statuses()).chain(extras) {
        let checked = if filter == "all" { " checked" } else { "" };
        writeln!(
            page,
            r#"<label class="{filter}"><input type="radio" name="filter" value="{filter}"{checked}>{filter} <b>{count}</b></label>"#
        )?;
    }
    writeln!(page, "</fieldset></form>\n</header>\n<main>")?;
    report.each_row(|row| card(row, report.change(row), page))?;
    writeln!(page, "</main>\n<script>{SCRIPT}</script>")
}

fn card(row: &Row, change: Option<String>, page: &mut dyn Write) -> Result<()> {
    let warned = if row.warnings.is_empty() { "" } else { " warnings" };
    writeln!(
        page,
        r#"<article class="all {}{warned}{}">"#,
        escape(&row.status),
        if change.is_some() { " changed" } else { "" }
    )?;
    let title = escape(&row.title);
    match &row.picture {
        Some(picture) => writeln!(
            page,
            r#"<img src="{}" alt="The screen of {title}" width="640" height="480" loading="lazy">"#,
            escape(picture)
        )?,
        None => writeln!(page, r#"<p class="blank">{}</p>"#, escape(row.error.as_deref().unwrap_or_default()))?,
    }
    let play =
        row.link.as_ref().map(|link| format!(r#"<a href="{}" aria-label="Play {title}">Play</a>"#, escape(link)));
    writeln!(page, "<div><h2>{title}</h2>{}</div>", play.unwrap_or_default())?;
    writeln!(
        page,
        r#"<p class="verdict">{} <span>{}</span></p>"#,
        escape(&row.verdict()),
        escape(row.machine.as_deref().unwrap_or_default())
    )?;
    for note in change.iter().map(|change| format!("Changed: {change}.")).chain(row.warnings.iter().cloned()) {
        writeln!(page, r#"<p class="note">{}</p>"#, escape(&note))?;
    }
    writeln!(page, "<details><summary>{}</summary><dl>", escape(row.file.rsplit('/').next().unwrap_or_default()))?;
    let program = row.number.zip(row.program.as_ref()).map(|(number, name)| format!("{number}: {name}"));
    let start = Some(row.start.join(" ")).filter(|start| !start.is_empty());
    let facts = [
        ("File", &Some(row.file.clone())),
        ("Member", &row.member),
        ("Program", &program),
        ("Start", &start),
        ("Keys", &row.keys),
    ];
    for (name, value) in facts {
        if let Some(value) = value {
            writeln!(page, "<dt>{name}</dt><dd>{}</dd>", escape(value))?;
        }
    }
    writeln!(page, "</dl></details>\n</article>")
}
